"""The lines that rivers, roads and borders take across a map.

A path that was drawn has its course. Of a hex that merely has a river or a Road, the course is worked out.
"""

from collections.abc import Collection, Iterator

from demesne.engine.kit.hexes import Layout, Position, around, distance
from demesne.engine.sheet import HexMap
from demesne.figures.hex_shapes import centre

Links = dict[Position, list[Position]]
Crossing = tuple[Position, list[Position]]  # a hex, and the neighbours that one line joins it to

OPEN_WATER = ("water", "aquatic")
BUILT = {"road", "highway"}


def path_data(block: HexMap, kind: str) -> str:
    """For an SVG path: the lines of one kind of `Path`."""
    layout, crossings = block.layout, list(_drawn(block, kind))
    if kind == "river":
        drawn = {place for place, _ in crossings}
        loose = [(hex.column, hex.row) for hex in block.hexes if "river" in hex.features]
        crossings += river_links(layout, [place for place in loose if place not in drawn], drawn).items()
    shown = {
        (hex.column, hex.row)
        for hex in block.hexes
        if (block.brushes or hex.standing != "unknown") and not (kind == "river" and hex.terrain in OPEN_WATER)
    }
    return _data(layout, [crossing for crossing in crossings if crossing[0] in shown])


def built_data(block: HexMap, kind: str) -> str:
    """The same for the hexes that have a Road, a Highway or a tunnel."""
    joined = BUILT if kind in BUILT else {kind}
    features = {(hex.column, hex.row): hex.features for hex in block.hexes if joined.intersection(hex.features)}
    links = _road_links(block.layout, features)
    return _data(block.layout, [(place, links[place]) for place in features if kind in features[place]])


def _drawn(block: HexMap, kind: str) -> Iterator[Crossing]:
    for path in block.paths:
        places = [block.layout.place(hex) for hex in path.hexes] if path.kind == kind else []
        for n, place in enumerate(places):
            yield place, [*places[max(0, n - 1) : n], *places[n + 1 : n + 2]]


def _data(layout: Layout, crossings: list[Crossing]) -> str:
    """A line curves through a hex from side to side. One that ends there runs to that curve, or to the centre."""

    def towards(place: Position, others: list[Position], share: float) -> str:
        (x, y), points = centre(layout, place), [centre(layout, other) for other in others]
        return f"{x + share * sum(p[0] - x for p in points):g} {y + share * sum(p[1] - y for p in points):g}"

    curves = {place: ends for place, ends in crossings if len(ends) == 2}
    strokes = []
    for place, ends in crossings:
        sides = [towards(place, [end], 1 / 2) for end in ends]
        if len(sides) == 2:
            strokes.append(f"M{sides[0]}Q{towards(place, [], 0)} {sides[1]}")
        elif sides:
            strokes += [f"M{side}L{towards(place, curves.get(place, []), 1 / 8)}" for side in sides]
        elif place not in curves:
            strokes.append(f"M{towards(place, [], 0)}m-25 10q14-16 25-10t25-10")
    return "".join(strokes)


def _road_links(layout: Layout, places: Collection[Position]) -> Links:
    """Neighbours are joined, unless a third already joins them: a Road through three hexes is no triangle."""
    links: Links = {place: [] for place in sorted(places)}
    for place, joined in links.items():
        for other in layout.around(place):
            if other in links and other > place and not set(joined) & set(links[other]):
                joined.append(other)
                links[other].append(place)
    return links


def river_links(layout: Layout, loose: Collection[Position], drawn: Collection[Position] = ()) -> Links:
    """Joins hexes into rivers that never loop, keep apart when side by side, and flow into those that are `drawn`."""
    original = {layout.upright(place): place for place in (*drawn, *loose)}
    links: Links = {place: [] for place in original}
    rivers = {place: {place} for place in original}
    fixed = set(map(layout.upright, drawn))
    network = set(fixed)
    rivers |= dict.fromkeys(fixed, network)

    def join(one: Position, other: Position) -> None:
        links[one].append(other)
        links[other].append(one)
        smaller, larger = sorted((rivers[one], rivers[other]), key=len)
        larger |= smaller
        rivers.update(dict.fromkeys(smaller, larger))

    def doubles_back(end: Position, to: Position) -> bool:
        return len(links[end]) == 1 and distance(links[end][0], to) == 1

    for patch in _patches(links.keys() - fixed):
        for pair in max((_flowing(patch, heading) for heading in range(3)), key=len):
            join(*pair)
    for end in sorted(links.keys() - fixed):
        for other in sorted(links.keys() & around(*end), key=lambda place: (len(links[place]), place)):
            is_free = len(links[end]) < 2 and rivers[end] is not rivers[other]
            if is_free and not (doubles_back(end, other) or doubles_back(other, end)):
                join(end, other)
    tributaries = {original[place]: [original[end] for end in ends] for place, ends in links.items()}
    return {place: ends for place, ends in tributaries.items() if ends or place not in drawn}


def _patches(places: set[Position]) -> Iterator[set[Position]]:
    while places:
        patch = [places.pop()]
        for place in patch:
            patch += (joined := places.intersection(around(*place)))
            places -= joined
        yield set(patch)


def _flowing(patch: set[Position], heading: int) -> list[tuple[Position, Position]]:
    """As many links as can be made downstream, one in and one out of each hex, along one of the grid's three axes."""

    def axes(place: Position) -> tuple[int, int]:
        slant = place[1] - (place[0] - 1) // 2
        cube = (place[0], slant, -place[0] - slant)
        return cube[heading], cube[heading - 1]

    pairs = []
    fed: set[Position] = set()
    for place in sorted(patch, key=axes):
        onward = [other for other in patch.intersection(around(*place)) - fed if axes(other)[0] > axes(place)[0]]
        if onward:
            pairs.append((place, other := min(onward, key=axes)))
            fed.add(other)
    return pairs
