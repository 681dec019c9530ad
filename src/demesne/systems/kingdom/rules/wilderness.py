"""Generates a map. The odds here are ours."""

from random import Random

from demesne.engine.kit.hexes import Position, around, distance, hex_name
from demesne.systems.kingdom.state import Hex

TERRAIN_ODDS = {"plains": 34, "hills": 24, "forest": 24, "marsh": 7, "mountains": 7, "water": 4}
FEATURE_ODDS = {"": 86, "resource": 5, "landmark": 3, "lair": 2, "ruin": 2, "lake": 2}
HEXES_A_REGION = 4
HEXES_A_RIVER = 70


def draw(odds: dict[str, int], rng: Random) -> str:
    return rng.choices(list(odds), list(odds.values()))[0]


def generate(columns: int, rows: int, rng: Random) -> dict[str, Hex]:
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
        _run_river(hexes, crossing, rng)
    return {hex_name(*place): hex for place, hex in hexes.items()}


def _run_river(hexes: dict[Position, Hex], crossing: Position, rng: Random) -> None:
    """Wander east and west from one hex, as far as open water or the map's edge."""
    for heading in (-1, 1):
        place = crossing
        while place in hexes and hexes[place].terrain != "water":
            if "river" not in hexes[place].features:
                hexes[place].features.append("river")
            onward = [other for other in around(*place) if other[0] == place[0] + heading]
            place = rng.choice(onward) if onward else (0, 0)
