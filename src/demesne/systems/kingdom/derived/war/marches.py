"""Armies on the map: what the players can see of the enemy, and how long a march takes (ruling W7)."""

import heapq
from collections.abc import Sequence

from demesne.systems.kingdom.derived.armies import forages, marks, station
from demesne.systems.kingdom.derived.geography import CAVERN, ROADS, STRONGHOLDS, holds, mapped, neighbours
from demesne.systems.kingdom.state import Army, Kingdom

OPEN_GROUND, DIFFICULT_GROUND = 2, 4  # in half points, so that an army at half speed still has a whole number a day
DETOUR = 1000  # any way round is better than water, or the land of a neighbour with whom there is peace
SWIMMERS = ("amphibious", "aquatic", "flight", "incorporeal", "teleportation")


def in_sight(kingdom: Kingdom, hex: str) -> bool:
    """Our land, our armies and the party see their own hex and the next. A Fort or Watchtower sees two."""
    scouts = {station(kingdom, army) for army in kingdom.armies.values()}
    scouts |= {marker.hex for marker in kingdom.atlas.markers.values() if marker.kind == "party"}
    near = neighbours(kingdom, hex)
    if any(name in kingdom.territory or name in scouts for name in (hex, *near)):
        return True
    further = {other for name in near for other in neighbours(kingdom, name)} & kingdom.territory.keys()
    return any(holds(kingdom.hexes[name], *STRONGHOLDS) for name in further)


def seen_enemies(kingdom: Kingdom) -> dict[str, Army]:
    return {name: army for name, army in kingdom.enemies.items() if army.spotted or in_sight(kingdom, army.hex)}


def days_left(kingdom: Kingdom, army: Army) -> int:
    return max(0, kingdom.tables.numbers["days_in_turn"] - army.days)


def pace(army: Army) -> int:
    """Half points a day."""
    return army.speed * (1 if forages(army) else 2)


def effort(kingdom: Kingdom, name: str) -> int:
    """Half points to enter a hex. Unexplored land is trackless, so a route tells nothing of it."""
    hex = kingdom.hexes[name]
    easy = hex.terrain == "plains" or any(kind in ROADS and kind not in hex.damaged for kind in hex.improvements)
    return OPEN_GROUND if hex.explored and easy else DIFFICULT_GROUND


def days_for(kingdom: Kingdom, army: Army, route: Sequence[str]) -> int:
    if "teleportation" in marks(kingdom, army):
        return 1
    return -(-sum(effort(kingdom, name) for name in route) // pace(army))


def swims(kingdom: Kingdom, army: Army) -> bool:
    return not marks(kingdom, army).isdisjoint(SWIMMERS)


def known_water(kingdom: Kingdom, army: Army, name: str) -> bool:
    """An enemy knows the land that our scouts do not."""
    hex = kingdom.hexes[name]
    return hex.terrain == "water" and (hex.explored or any(army is each for each in kingdom.enemies.values()))


def known_owner(kingdom: Kingdom, name: str) -> str:
    """The neighbour whose land a hex is known to be."""
    hex = kingdom.hexes[name]
    return kingdom.atlas.realms.get(name, "") if hex.explored and not hex.claimed else ""


def route_to(kingdom: Kingdom, army: Army, *stops: str) -> list[str] | None:
    """The quickest way through these hexes, without the one where it stands. None if the map shows no way."""
    start = station(kingdom, army)
    if not all(name and mapped(name) for name in (start, *stops)):
        return None
    if "teleportation" in marks(kingdom, army):
        return [stops[-1]]
    route = [start]
    for stop in stops:
        if (leg := _quickest(kingdom, army, route[-1], stop)) is None:
            return None
        route += leg
    return route[1:]


def _quickest(kingdom: Kingdom, army: Army, start: str, goal: str) -> list[str] | None:
    dry = not swims(kingdom, army)
    open_to_it = {"", army.realm, known_owner(kingdom, goal)}
    open_to_it |= {name for name, realm in kingdom.neighbours.items() if realm.relation == "alliance"}
    came_from, ahead = {start: ""}, [(0, start)]
    while ahead and goal not in came_from:
        spent, here = heapq.heappop(ahead)
        for name in neighbours(kingdom, here):
            # A hex costs the same from every side, so the first way into it is the best.
            if name not in came_from and (kingdom.hexes[name].explored or not name.endswith(CAVERN)):
                barriers = 2 * (dry and known_water(kingdom, army, name)) + (
                    known_owner(kingdom, name) not in open_to_it
                )
                came_from[name] = here
                heapq.heappush(ahead, (spent + effort(kingdom, name) + DETOUR * barriers, name))
    if goal not in came_from:
        return None
    way = [goal]
    while way[-1] != start:
        way.append(came_from[way[-1]])
    return way[-2::-1]


def in_battle(kingdom: Kingdom, name: str) -> bool:
    return bool(kingdom.battle and not kingdom.battle.over and name in kingdom.battle.armies)
