"""Generates a map. The odds here are ours."""

from random import Random

from demesne.engine.kit.hexes import Position, around, distance
from demesne.engine.kit.maps.atlas import Atlas, Path
from demesne.systems.kingdom.state import Hex

TERRAIN_ODDS = {"plains": 34, "hills": 24, "forest": 24, "marsh": 7, "mountains": 7, "water": 4}
FEATURE_ODDS = {"": 86, "resource": 5, "landmark": 3, "lair": 2, "ruin": 2, "lake": 2}
HEXES_A_REGION = 4
HEXES_A_RIVER = 70


def draw(odds: dict[str, int], rng: Random) -> str:
    return rng.choices(list(odds), list(odds.values()))[0]


def generate(columns: int, rows: int, rng: Random, atlas: Atlas) -> dict[str, Hex]:
    """Patches of terrain crossed by rivers. The middle is plains on a river, explored with the ring around it."""
    places = [(column, row) for column in range(1, columns + 1) for row in range(1, rows + 1)]
    middle = (columns + 1) // 2, (rows + 1) // 2
    regions = {seed: draw(TERRAIN_ODDS, rng) for seed in rng.sample(places, len(places) // HEXES_A_REGION)}
    regions[middle] = "plains"
    hexes = {}
    for place in places:
        terrain = regions[min(regions, key=lambda seed: distance(seed, place))]
        feature = "" if terrain == "water" else draw(FEATURE_ODDS, rng)
        hexes[place] = Hex(
            terrain=terrain, features=[feature] if feature else [], explored=distance(place, middle) <= 1
        )
    for crossing in [middle, *rng.sample(places, len(places) // HEXES_A_RIVER)]:
        west, east = (_run_river(hexes, crossing, heading, rng) for heading in (-1, 1))
        if course := [*reversed(west), *east[1:]]:
            atlas.add_path(Path("river", [atlas.layout.name(*place) for place in course]))
    return {atlas.layout.name(*place): hex for place, hex in hexes.items()}


def _run_river(hexes: dict[Position, Hex], place: Position, heading: int, rng: Random) -> list[Position]:
    """Wander east or west from one hex, as far as open water or the map's edge."""
    course = []
    while place in hexes and hexes[place].terrain != "water":
        course.append(place)
        if "river" not in hexes[place].features:
            hexes[place].features.append("river")
        onward = [other for other in around(*place) if other[0] == place[0] + heading and min(other) > 0]
        place = rng.choice(onward) if onward else (0, 0)
    return course + [place] * (bool(course) and place in hexes)
