"""How a war with a neighbour ends."""

from demesne.engine.state import GM
from demesne.engine.turn import Turn
from demesne.engine.typed import listed
from demesne.systems.kingdom.derived.armies import armies_in
from demesne.systems.kingdom.derived.geography import border, called, mapped
from demesne.systems.kingdom.rules import territory
from demesne.systems.kingdom.rules.diplomacy import gain_renown, size_of
from demesne.systems.kingdom.rules.neighbours import forces, hostilities
from demesne.systems.kingdom.rules.war import invasion
from demesne.systems.kingdom.state import Army, Kingdom

SHORT_TRUCE, LONG_TRUCE = 3, 12  # turns: after a raid, and by agreement
HEXES_A_BP = 5


def offer_terms(kingdom: Kingdom, turn: Turn, realm: str) -> None:
    """It has been beaten."""
    neighbour, mind = kingdom.neighbours[realm], kingdom.dispositions[realm]
    turn.highlight(f"{neighbour.name} is beaten.")
    hostilities.end_war(kingdom, turn, realm)
    if not turn.confirm("sue_for_peace", f"Does {neighbour.name} sue for peace? If not, it musters again.", to=GM):
        hostilities.muster(kingdom, turn, realm)
        return
    tribute = max(1, size_of(kingdom, turn, neighbour) // HEXES_A_BP)
    lost = [hex for hex in mind.taken if hex in kingdom.hexes and not kingdom.hexes[hex].claimed]
    returned = [f"the return of {listed(called(kingdom, hex) for hex in lost)}"] if lost else []
    terms = listed([*returned, f"{tribute} BP", f"a truce of {LONG_TRUCE} turns"])
    options = {"accept": "Accept", "refuse": "Refuse: Infamy +1, and it musters again"}
    if turn.choose("peace_terms", f"{neighbour.name} offers {terms}.", options) == "refuse":
        turn.highlight(f"{kingdom.name} refuses the peace that {neighbour.name} offers.")
        gain_renown(kingdom, "infamy", 1)
        hostilities.muster(kingdom, turn, realm)
        return
    turn.highlight(f"Peace is made with {neighbour.name}, for {terms}.")
    kingdom.treasury += tribute
    neighbour.attitude, mind.goodwill, mind.truce, mind.taken = "unfriendly", 0, turn.world.now + LONG_TRUCE, []
    for hex in lost:
        territory.regain(kingdom, turn, hex)
        if not mapped(hex) and neighbour.size:  # the map sees to the others
            neighbour.size -= 1


def occupiers(kingdom: Kingdom, realm: str) -> dict[str, Army]:
    """By the hex of ours that each holds."""
    return {army.hex: army for army in forces.in_the_field(kingdom, realm).values() if army.hex in kingdom.occupied}


def agree_truce(kingdom: Kingdom, turn: Turn, realm: str) -> None:
    """Each side keeps what it holds."""
    mind = kingdom.dispositions[realm]
    turn.highlight(f"{kingdom.neighbours[realm].name} agrees to a truce of {LONG_TRUCE} turns.")
    for hex, army in occupiers(kingdom, realm).items():
        if hex in kingdom.territory and not invasion.defenders(kingdom, hex):
            invasion.annex(kingdom, turn, hex, army)
    for hex in (hex for hex in border(kingdom) if kingdom.atlas.realms.get(hex) == realm):
        if invasion.defenders(kingdom, hex) and not armies_in(kingdom, kingdom.enemies, hex):
            territory.claim(kingdom, turn, hex)
    hostilities.end_war(kingdom, turn, realm, LONG_TRUCE)
    mind.taken = []
