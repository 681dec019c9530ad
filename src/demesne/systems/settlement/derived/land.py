"""Where everything lies. The map pictures the sheets, and no roll depends on it.

Only what the GM has changed is stored. The rest follows from the state, so every campaign has a map.
"""

import itertools
from collections.abc import Iterator
from functools import lru_cache
from random import Random

from msgspec import Struct

from demesne.engine.kit.hexes import Position
from demesne.systems.settlement.state import Ground, Highlands, Settlement
from demesne.systems.settlement.tables import STRUCTURES

MINING = "mining"
SIGHT = 3  # in hexes, from a settlement
MARGIN = 1  # of unknown land, beyond what can be seen
HIGHLAND = ["mountains"] * 4 + ["hills"] * 4 + ["forest"] * 2
LOWLAND = ["hills"] * 3 + ["forest"] * 4 + ["plains"] * 4 + ["marsh"]


class Vein(Struct):
    hex: str
    tunnel: str  # the hex between it and the hall
    rank: int  # of mining, from which it is worked


class Workings(Struct):
    """A settlement's own ground, two hexes deep."""

    veins: list[Vein]  # those that are worked, and the next
    plots: dict[str, str]  # the hex of each structure in the catalogue, built or not
    hexes: list[str]


def sites(world: Highlands) -> dict[str, str]:
    """The hex of every place. Settlements go two abreast, and outsiders along the western and northern edges."""
    layout = world.atlas.layout
    found = {name: hex for name, hex in world.sites.items() if name in world.domains or name in world.outsiders}
    for places, slot in ((world.domains, _hall), (world.outsiders, _edge)):
        for number, name in enumerate(places):
            if name not in found:
                column, row = slot(number)
                hexes = (layout.name(column, row + down) for down in itertools.count())
                found[name] = next(hex for hex in hexes if hex not in found.values())
    return found


def _hall(number: int) -> Position:
    return 7 + 6 * (number % 2), 7 + 6 * (number // 2)


def _edge(number: int) -> Position:
    along = 3 * (number // 2)
    return (9 + along, 3) if number % 2 else (3, 8 + along)


def within(world: Highlands, hex: str, steps: int) -> list[str]:
    """Nearest first."""
    hexes = [hex]
    for _ in range(steps):
        hexes = list(dict.fromkeys(itertools.chain(hexes, *map(world.atlas.layout.beside, hexes))))
    return hexes


def workings(settlement: Settlement, hall: str) -> Workings:
    """Veins lie at the six corners, and each rank of mining opens another. Structures have the hexes between."""
    world, beside = settlement.world, settlement.world.atlas.layout.beside
    hexes, inner = within(world, hall, 2), beside(hall)
    ways = {hex: [each for each in inner if each in beside(hex)] for hex in hexes[1 + len(inner) :]}
    corners = [hex for hex in ways if len(ways[hex]) == 1]
    last = min(settlement.ranks.get(MINING, 0) + 1, settlement.tables.enhancement.top_rank)
    veins = [Vein(hex, ways[hex][0], rank) for rank, hex in enumerate(corners) if rank <= last]
    structures = [name for name, item in world.catalogue.items() if item.kind in STRUCTURES]
    plots = [hex for hex in reversed(hexes) if hex not in corners and hex != hall]
    return Workings(veins, dict(zip(structures, itertools.cycle(plots))), hexes)


def always_known(world: Highlands) -> set[str]:
    """The players know of every place, and can read every settlement's sheet."""
    at = sites(world)
    return {*at.values(), *(hex for name in world.domains for hex in within(world, at[name], 2))}


def _usually_known(world: Highlands, beyond: int = 0) -> Iterator[str]:
    for name, hex in sites(world).items():
        yield from within(world, hex, beyond + (SIGHT if name in world.domains else 1))


def country(world: Highlands) -> dict[str, Ground]:
    """Every hex of the map, with the GM's changes."""
    layout, at = world.atlas.layout, sites(world)
    high = {hex for name in world.domains for hex in within(world, at[name], 2)}
    certain, known, hexes = always_known(world), set(_usually_known(world)), {}
    for hex in sorted({*_usually_known(world, MARGIN), *world.land}):
        ground = world.land.get(hex, Ground())
        terrain = ground.terrain or _terrain(layout.place(hex), hex in high)
        explored = hex in certain or (hex in known if ground.explored is None else ground.explored)
        hexes[hex] = Ground(terrain, explored)
    return hexes


@lru_cache(maxsize=4096)
def _terrain(place: Position, is_high: bool) -> str:
    return Random(str(place)).choice(HIGHLAND if is_high else LOWLAND)


def hide_unexplored(world: Highlands) -> None:
    """In a side's copy of the world. Fog is kept only where they would otherwise see."""
    if world.land or world.atlas.hexes():
        explored, usual = {hex for hex, it in country(world).items() if it.explored}, set(_usually_known(world))
        kept = sorted(world.land.keys() & (explored | usual))
        world.land = {hex: world.land[hex] if hex in explored else Ground(explored=False) for hex in kept}
        world.atlas = world.atlas.as_known(explored)
