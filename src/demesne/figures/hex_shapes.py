"""Where hexes lie in a picture."""

from collections.abc import Iterable

from demesne.engine.kit.hexes import Layout, Position

Point = tuple[int, int]

LONG, SHORT = 80, 70  # a hex from corner to corner, and from side to side
_FLAT_CORNERS = ((40, 0), (20, 35), (-20, 35), (-40, 0), (-20, -35), (20, -35))


def centre(layout: Layout, place: Position) -> Point:
    line, along = place if layout.tops == "flat" else place[::-1]
    return _turned(layout, (line * LONG * 3 // 4, along * SHORT + layout.is_shifted(place) * SHORT // 2))


def corners(layout: Layout) -> list[Point]:
    """From a hex's centre."""
    return [_turned(layout, corner) for corner in _FLAT_CORNERS]


def size(layout: Layout) -> Point:
    """A hex's width and height."""
    return _turned(layout, (LONG, SHORT))


def outline(layout: Layout, places: Iterable[Position]) -> str:
    """The sides that only one of these hexes has, as the data of an SVG path."""
    sides: set[tuple[Point, ...]] = set()
    for x, y in (centre(layout, place) for place in places):
        points = [(x + across, y + down) for across, down in corners(layout)]
        sides ^= {tuple(sorted((point, points[n - 1]))) for n, point in enumerate(points)}
    return "".join(f"M{start[0]} {start[1]}L{end[0]} {end[1]}" for start, end in sorted(sides))


def _turned(layout: Layout, point: Point) -> Point:
    """Pointed tops are flat tops with the axes swapped."""
    return point if layout.tops == "flat" else point[::-1]
