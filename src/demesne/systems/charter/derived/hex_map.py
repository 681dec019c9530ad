"""The map, as the players know it and as the GM has charted it."""

import itertools
from collections.abc import Collection, Iterator

from demesne.engine.kit.hexes import beside, position
from demesne.engine.sheet import Brush, HexMap, MapHex, Standing
from demesne.engine.typed import titled
from demesne.systems.charter.state import Charter
from demesne.systems.charter.tables import NODE, ROAD, TERRAINS, UPGRADED_NODE

LEGEND = "A bare name is unscouted. # settlement, n node, N upgraded node, * project, - Road, ! threat"
BRUSHES = [
    Brush("Reveal", "chart", {"scouted": True}),
    Brush("Hide", "chart", {"scouted": False}),
    Brush("Threat", "chart", {"threat": True}),
    Brush("No threat", "chart", {"threat": False}),
    *(Brush(titled(terrain), "chart", {"terrain": terrain}, terrain) for terrain in TERRAINS),
]


def known_map(charter: Charter) -> list[HexMap]:
    hexes = list(_drawn(charter, [name for name, hex in charter.hexes.items() if hex.scouted]))
    return [HexMap("Map", hexes, LEGEND)] if hexes else []


def atlas(charter: Charter) -> HexMap:
    return HexMap(
        "Map", list(_drawn(charter, charter.hexes)) or [MapHex("A1", 1, 1, "", "", "unknown")], LEGEND, BRUSHES
    )


def _drawn(charter: Charter, shown: Collection[str]) -> Iterator[MapHex]:
    """These hexes, and a blank ring around them."""
    for name in dict.fromkeys(itertools.chain(shown, *map(beside, shown))):
        if place := position(name):
            yield _hex(charter, name, *place) if name in shown else MapHex(name, *place, "", "", "unknown")


def _hex(charter: Charter, name: str, column: int, row: int) -> MapHex:
    hex, holdings = charter.hexes[name], charter.holdings
    town, kinds = holdings.towns.get(name), holdings.at[name]
    filled = (
        "#" if town else "N" if UPGRADED_NODE in kinds else "n" if NODE in kinds else "*" * (name in holdings.occupants)
    )
    mark = filled + "-" * (ROAD in kinds) + "!" * hex.threat
    features = ([] if town else [kind.replace("_", " ") for kind in kinds]) + ["threat"] * hex.threat
    standing: Standing = "held" if name in charter.territory else "known" if hex.scouted else "unknown"
    return MapHex(name, column, row, hex.terrain, mark, standing, town.name if town else "", features)
