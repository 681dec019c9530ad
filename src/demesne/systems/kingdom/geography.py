"""Where hexes lie. A cavern takes the name of the hex above it and a "u": C7u.

A kingdom that moved in may hold hexes that are on no map. They have no neighbours, and the GM vouches
for whatever depends on position.
"""

from collections.abc import Callable
from functools import cache

from demesne.engine.hexes import beside, reach
from demesne.systems.kingdom.state import Hex, Kingdom

UNMAPPED = "unmapped"
CAVERN = "u"
WORKS = ("mine", "quarry", "sawmill")
ROADS = ("road", "highway")
STRONGHOLDS = ("fort", "watchtower")


def mapped(name: str) -> bool:
    return not name.startswith(UNMAPPED)


def partly_unmapped(kingdom: Kingdom) -> bool:
    """Unmapped hexes are always added last, so the last hex tells."""
    return not mapped(next(reversed(kingdom.hexes), ""))


@cache
def _beside(name: str) -> list[str]:
    surface = name.removesuffix(CAVERN)
    if name == surface:
        return [*beside(name), name + CAVERN]
    return [*(other + CAVERN for other in beside(surface)), surface]


def neighbours(kingdom: Kingdom, name: str) -> list[str]:
    return [other for other in _beside(name) if other in kingdom.hexes]


def linked(kingdom: Kingdom, start: str, through: Callable[[Hex], object]) -> list[str]:
    """The hexes that can be reached from one, through claimed hexes of a kind."""
    passable = {name for name, hex in kingdom.hexes.items() if hex.claimed and through(hex)}
    return reach([start], lambda name: neighbours(kingdom, name), passable)


def holds(hex: Hex, *kinds: str) -> bool:
    """Whether the hex has any of these improvements or features."""
    return any(kind in hex.improvements or kind in hex.features for kind in kinds)


def rivals(kind: str) -> tuple[str, ...]:
    """The improvements of which a hex can have only one, this among them."""
    return next((group for group in (WORKS, ROADS, STRONGHOLDS) if kind in group), (kind,))


def has_water(hex: Hex) -> bool:
    return hex.terrain in ("water", "marsh") or holds(hex, "river", "lake", "coast", "canal")


def hexes_with(kingdom: Kingdom, *kinds: str) -> list[str]:
    return [name for name, hex in kingdom.hexes.items() if hex.claimed and holds(hex, *kinds)]


def town_in(kingdom: Kingdom, name: str) -> str:
    """The id of the settlement in a hex, free or not, if there is one."""
    return next((town.id for town in kingdom.settlements.values() if town.hex == name), "")


def called(kingdom: Kingdom, name: str) -> str:
    """A hex as the log names it: "C7 (hills, river)"."""
    hex, town = kingdom.hexes[name], town_in(kingdom, name)
    facts = [kingdom.settlements[town].name] if town else [hex.terrain, *hex.features]
    known = ", ".join(filter(None, facts)).replace("_", " ") if hex.explored else "unexplored"
    where = name if mapped(name) else name.replace("_", " hex ")
    return f"{where} ({known})" if known else where
