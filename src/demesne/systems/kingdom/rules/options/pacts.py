"""What embassies, treaties and alliances mean in war."""

from demesne.engine.state import GM
from demesne.engine.turn import Turn
from demesne.systems.kingdom.moments import YEAR, next_event_phase
from demesne.systems.kingdom.rules.checks import check
from demesne.systems.kingdom.rules.diplomacy import gain_renown
from demesne.systems.kingdom.rules.neighbours.goodwill import note_deed
from demesne.systems.kingdom.rules.war.muster import dismiss
from demesne.systems.kingdom.state import Kingdom, Neighbour, Relation
from demesne.systems.kingdom.tables import LOYALTY

# The dice for Infamy and for Unrest alike, if the Loyalty check passes and if it fails.
BETRAYALS = {"treaty": ("1d2", "1d4"), "alliance": ("1d4", "2d4")}


def lent_armies(kingdom: Kingdom, realm: Neighbour) -> list[str]:
    """An ally's armies march and fight among the kingdom's own, at the ally's cost."""
    return [name for name, army in kingdom.armies.items() if kingdom.neighbours.get(army.realm) is realm]


def send_home(kingdom: Kingdom, turn: Turn, realm: Neighbour) -> None:
    for name in lent_armies(kingdom, realm):
        turn.tell(f"{dismiss(kingdom, name).name} goes home to {realm.name}.")


def fall_back(kingdom: Kingdom, turn: Turn, neighbour: Neighbour, relation: Relation) -> None:
    """End every pact with it, and with `none` the embassy too."""
    neighbour.relation, neighbour.shares = relation, {}
    neighbour.residence = "" if relation == "none" else neighbour.residence
    kingdom.invalidate_policies()
    send_home(kingdom, turn, neighbour)


def is_betrayal(kingdom: Kingdom, name: str) -> bool:
    """Whether attacking this realm has a price. It is paid once for a year's fighting."""
    bound = name in kingdom.neighbours and kingdom.neighbours[name].relation != "none"
    return bound and kingdom.rulings.pacts_at_war == "on" and not kingdom.has(f"betrayed:{name}")


def betrayed_by_fighting(kingdom: Kingdom, enemies: list[str]) -> list[str]:
    """The partners whose armies these are. One that invades or raids the kingdom has struck first."""
    armies = [kingdom.enemies[name] for name in enemies]
    peaceful = (army.realm for army in armies if army.aim == "hold" or army.hex not in kingdom.territory)
    return [realm for realm in dict.fromkeys(peaceful) if is_betrayal(kingdom, realm)]


def price_in_words(realm: Neighbour) -> str:
    attack = f"Attacking {realm.name} in spite of the {realm.relation}"
    if dice := BETRAYALS.get(realm.relation):
        return f"{attack} raises Infamy and Unrest by {dice[0]} each, or by {dice[1]} if a Loyalty check fails."
    return f"{attack} raises Infamy by 1, and Unrest too if a Loyalty check fails."


def attack_partner(kingdom: Kingdom, turn: Turn, name: str) -> None:
    """The price at home of attacking a realm, if the kingdom has an embassy there or more."""
    note_deed(kingdom, name, "attacks")
    if not is_betrayal(kingdom, name):
        return
    neighbour = kingdom.neighbours[name]
    turn.highlight(f"{kingdom.name} attacks {neighbour.name}, in spite of their {neighbour.relation}.")
    failed = not check(kingdom, turn, LOYALTY, purpose=f"for attacking {neighbour.name}").passed
    if dice := BETRAYALS.get(neighbour.relation):
        infamy, unrest = turn.roll(dice[failed], "Infamy"), turn.roll(dice[failed], "Unrest")
    else:
        infamy, unrest = 1, int(failed)
    gain_renown(kingdom, "infamy", infamy)
    kingdom.stir(unrest)
    if turn.confirm("pacts_end", f"Does {neighbour.name} end its {neighbour.relation} with {kingdom.name}?", to=GM):
        fall_back(kingdom, turn, neighbour, "none")
        turn.tell(f"{neighbour.name} breaks off all relations.")
    else:
        note = f"Fighting {neighbour.name} brings no more Infamy"
        turn.affect(f"betrayed:{name}", until=next_event_phase(turn, YEAR), note=note)
