"""What embassies, treaties and alliances mean in war."""

from demesne.engine.state import GM
from demesne.engine.turn import Turn
from demesne.systems.kingdom.rules.checks import check
from demesne.systems.kingdom.rules.diplomacy import gain_renown
from demesne.systems.kingdom.state import Kingdom, Neighbour, Relation
from demesne.systems.kingdom.tables import LOYALTY

# The dice for Infamy and for Unrest alike, if the Loyalty check passes and if it fails.
BETRAYALS = {"treaty": ("1d2", "1d4"), "alliance": ("1d4", "2d4")}


def fall_back(kingdom: Kingdom, neighbour: Neighbour, relation: Relation) -> None:
    """End every pact with it, and with `none` the embassy too."""
    neighbour.relation, neighbour.shares = relation, {}
    neighbour.residence = "" if relation == "none" else neighbour.residence
    kingdom.invalidate_policies()


def attack_partner(kingdom: Kingdom, turn: Turn, name: str) -> None:
    """The price at home of attacking a realm, if the kingdom has an embassy there or more."""
    neighbour = kingdom.neighbours[name]
    if kingdom.rulings.pacts_at_war == "off" or neighbour.relation == "none":
        return
    turn.highlight(f"{kingdom.name} attacks {neighbour.name}, in spite of their {neighbour.relation}.")
    failed = not check(kingdom, turn, LOYALTY, purpose=f"for attacking {neighbour.name}").passed
    if dice := BETRAYALS.get(neighbour.relation):
        infamy, unrest = turn.roll(dice[failed], "Infamy"), turn.roll(dice[failed], "Unrest")
    else:
        infamy, unrest = 1, int(failed)
    gain_renown(kingdom, "infamy", infamy)
    kingdom.stir(unrest)
    if turn.confirm("pacts_end", f"Does {neighbour.name} end its {neighbour.relation} with {kingdom.name}?", to=GM):
        fall_back(kingdom, neighbour, "none")
        turn.tell(f"{neighbour.name} breaks off all relations.")
