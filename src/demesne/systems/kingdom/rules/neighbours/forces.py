"""A neighbour's armies: where they come from, where they go, and when they are spent."""

from collections.abc import Collection

from demesne.engine.tables import bracket
from demesne.engine.turn import Turn
from demesne.systems.kingdom.derived.geography import apart, mapped, neighbours, town_in
from demesne.systems.kingdom.derived.war.marches import in_battle, route_to
from demesne.systems.kingdom.derived.war.scouting import unused_name
from demesne.systems.kingdom.rules.diplomacy import size_of
from demesne.systems.kingdom.rules.war import muster
from demesne.systems.kingdom.rules.war.clashes import is_fit
from demesne.systems.kingdom.rules.war.marching import move_to, watched
from demesne.systems.kingdom.state import Army, Kingdom

ARMY_SIZES = {"0": "medium", "11": "large", "26": "huge", "51": "gargantuan", "101": "colossal"}  # from this Size up
SOLDIERS = "army_medium"  # human fighters 2
MUSTERED = "muster"  # what raised an army that is not the GM's own
SIDES_OF_A_HEX = 6


def armies_of(kingdom: Kingdom, realm: str) -> dict[str, Army]:
    return {name: army for name, army in kingdom.enemies.items() if army.realm == realm}


def attackers(kingdom: Kingdom, realm: str) -> list[Army]:
    return [army for army in armies_of(kingdom, realm).values() if army.aim != "hold"]


def in_the_field(kingdom: Kingdom, realm: str) -> dict[str, Army]:
    """Those that the war is fought with. The GM's garrisons count only once the kingdom has attacked."""
    defending = kingdom.dispositions[realm].defending
    return {name: army for name, army in armies_of(kingdom, realm).items() if defending or army.aim != "hold"}


def usual_army(kingdom: Kingdom, size: int) -> Army:
    return muster.ready_made(kingdom, SOLDIERS, size=bracket(ARMY_SIZES, size))


def raise_army(kingdom: Kingdom, turn: Turn, realm: str, hex: str) -> Army:
    neighbour, troops = kingdom.neighbours[realm], kingdom.dispositions[realm].troops
    army = muster.ready_made(kingdom, troops) if troops else usual_army(kingdom, size_of(kingdom, turn, neighbour))
    mustered = [each for each in armies_of(kingdom, realm).values() if each.raised_by]
    army.name = unused_name(kingdom, f"{army.name if troops else 'Army'} of {neighbour.name}", mustered)
    army.raised_by = MUSTERED
    muster.place_enemy(kingdom, army, hex, realm)
    return army


def can_march(kingdom: Kingdom, name: str) -> bool:
    return is_fit(kingdom, name) and not in_battle(kingdom, name)


def call_up(kingdom: Kingdom, turn: Turn, realm: str, count: int, hex: str) -> list[Army]:
    """So many armies in a hex: the nearest that it has on the map, and then new ones."""
    fit = [army for name, army in armies_of(kingdom, realm).items() if can_march(kingdom, name)]
    called = sorted(fit, key=lambda army: distance(kingdom, army.hex, [hex]))[:count]
    for army in called:
        army.route = []
        move_to(kingdom, army, hex)
    return called + [raise_army(kingdom, turn, realm, hex) for _ in range(count - len(called))]


def send_home(kingdom: Kingdom, turn: Turn, realm: str) -> None:
    """The mustered disperse. The GM's own armies wait in its land, if that is on the map."""
    with watched(kingdom, turn):
        for name, army in in_the_field(kingdom, realm).items():
            if army.raised_by == MUSTERED:
                del kingdom.enemies[name]
            else:
                army.aim, army.route = "hold", []
                move_to(kingdom, army, nearest(kingdom, land(kingdom, realm), [army.hex]) or army.hex)


def land(kingdom: Kingdom, realm: str) -> list[str]:
    return [hex for hex in kingdom.atlas.land_of(realm) if hex in kingdom.hexes and not kingdom.hexes[hex].claimed]


def distance(kingdom: Kingdom, hex: str, goals: Collection[str]) -> float:
    """To the nearest of them. What is off the map is further than anything on it."""
    known = (apart(kingdom.atlas.layout, hex, goal) for goal in goals if mapped(goal) and mapped(hex))
    return min(known, default=float("inf"))


def nearest(kingdom: Kingdom, hexes: Collection[str], goals: Collection[str]) -> str:
    return min(hexes, key=lambda hex: distance(kingdom, hex, goals), default="")


def town_hexes(kingdom: Kingdom) -> list[str]:
    """The capital's is last, so that it is struck last when nothing else decides."""
    return [town.hex for town in sorted(kingdom.towns.values(), key=lambda town: town.id == kingdom.capital)]


def border_with(kingdom: Kingdom, realm: str) -> list[str]:
    """Our dry hexes that are nearest its land, or, if that is not on the map, all along the kingdom's edge."""
    ours = [name for name, hex in kingdom.territory.items() if hex.terrain != "water"] or [*kingdom.territory]
    if (theirs := land(kingdom, realm)) and any(map(mapped, ours)):
        away = {hex: distance(kingdom, hex, theirs) for hex in ours}
        least = min(away.values())
        return [hex for hex in ours if away[hex] == least]
    return [hex for hex in ours if _is_edge(kingdom, hex)] or ours


def _is_edge(kingdom: Kingdom, hex: str) -> bool:
    if not mapped(hex):
        return not town_in(kingdom, hex)
    return sum(name in kingdom.territory for name in neighbours(kingdom, hex)) < SIDES_OF_A_HEX


def next_objective(kingdom: Kingdom, army: Army) -> str:
    """The first hex of ours on its way to the nearest settlement. Off the map, that is the settlement itself."""
    goal = nearest(kingdom, town_hexes(kingdom) or kingdom.territory, [army.hex])
    route = route_to(kingdom, army, goal) if goal else None
    return next((hex for hex in route or () if hex in kingdom.territory), goal)
