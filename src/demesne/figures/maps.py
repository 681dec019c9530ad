"""The hex map as SVG, for the browser and for a file.

It has no style sheet and no script. Colours are presentation attributes, which a page's own CSS can override.
"""

import html
import math
import re
import textwrap
from collections.abc import Collection, Iterable, Iterator

from demesne.engine.kit.hexes import Position, around
from demesne.engine.sheet import HexMap, MapHex

WIDTH, HEIGHT = 80, 70  # of a hex, from corner to corner and from side to side
CORNERS = ((40, 0), (20, 35), (-20, 35), (-40, 0), (-20, -35), (20, -35))
MARGIN = 12
PAPER, INK, FAINT, BORDER, WATER, ROAD = "#faf6ec", "#2f2a22", "#cfc6b2", "#9c2f24", "#4a86b8", "#8a6238"
UNKNOWN = "#efe9da"
TERRAIN = {
    "plains": "#dfe3a6",
    "hills": "#dcc68e",
    "forest": "#a3c48f",
    "jungle": "#86bb94",
    "marsh": "#b2c7b4",
    "mountains": "#c2b9ae",
    "desert": "#f0dca8",
    "water": "#a9cde6",
    "cavern": "#b7aec0",
}
TERRAIN |= {"hill": TERRAIN["hills"], "mountain": TERRAIN["mountains"], "aquatic": TERRAIN["water"]}
GLYPHS = {
    "plains": "M-14 3l-2-5m5 5v-7m3 7l2-5M8 3l-2-5m5 5v-7m3 7l2-5",
    "hills": "M-18 5q9-16 18 0M-3 0q10-16 21 5",
    "forest": "M-9 8v-4h-7l7-13 7 13h-7M9 8v-4h-7l7-13 7 13h-7",
    "jungle": "M0 9q2-8 0-14q-8-4-13 3M0-5q8-4 13 3M0-5q-3-7-9-6M0-5q3-7 9-6",
    "marsh": "M-16 4h32M-8 8h16M0 4v-11M-4 4l-4-8M4 4l4-8",
    "mountains": "M-19 7l11-18 11 18M0 2l7-10 11 15",
    "desert": "M-18 3q8-7 16 0M0-1q8-7 17 0M-4 8h1m7-1h1m7 1h1",
    "water": "M-16-3q4-5 8 0t8 0 8 0 8 0M-16 5q4-5 8 0t8 0 8 0 8 0",
    "cavern": "M-14 7q2-17 14-17t14 17M-5 7q1-8 5-8t5 8",
}
GLYPHS |= {"hill": GLYPHS["hills"], "mountain": GLYPHS["mountains"], "aquatic": GLYPHS["water"]}
TOWN = "M-11 7v-16h4v3h5v-3h4v3h5v-3h4v16h-8v-6h-6v6z"
WORLD = "M-8-1a8 8 0 1 0 16 0a8 8 0 1 0-16 0"  # a place with no terrain round it
WAYS = {
    "river": f'stroke="{WATER}" stroke-width="4"',
    "road": f'stroke="{ROAD}" stroke-width="2" stroke-dasharray="5 4"',
    "highway": f'stroke="{ROAD}" stroke-width="3"',
}
JOINS = {"river": {"river"}, "road": {"road", "highway"}, "highway": {"road", "highway"}}
HALO = f'stroke="{PAPER}" stroke-width="3" stroke-linejoin="round" paint-order="stroke"'
LONGEST_LINE = 12  # letters, in the lower half of a hex
LETTER, LINE = 6.5, 16  # room for the legend's text


def map_svg(
    block: HexMap,
    *,
    drafted: Collection[str] = (),
    lit: Collection[str] = (),
    blanks: Iterable[Position] = (),
    framed: bool = False,
) -> str:
    """`blanks` are empty places to paint on. `framed` adds the title and the legend, as a file needs."""
    hexes = {(hex.column, hex.row): hex for hex in block.hexes}
    empty = {
        place: MapHex(block.layout.name(*place), *place, "", "", "unknown") for place in blanks if place not in hexes
    }
    xs, ys = zip(*map(_centre, [*hexes, *empty] or [(1, 1)]), strict=True)
    left, top = min(xs) - WIDTH // 2 - MARGIN, min(ys) - HEIGHT // 2 - MARGIN
    width, height = max(xs) - min(xs) + WIDTH + 2 * MARGIN, max(ys) - min(ys) + HEIGHT + 2 * MARGIN
    parts = [_definitions(hexes.values())]
    for place, hex in (empty | hexes).items():
        classes = ["blank" if place in empty else hex.standing]
        parts.append(_hex(hex, classes + ["drafted"] * (hex.name in drafted) + ["lit"] * (hex.name in lit)))
    # These lie over the hexes, and let clicks through to them.
    parts += ['<g pointer-events="none">', *_ways(hexes), _border(hexes), *map(_names, hexes.values()), "</g>"]
    size = ""
    if framed:
        width, top = max(width, 6 * WIDTH), top - 2 * LINE
        legend = textwrap.wrap(key(block), int(width / LETTER))
        parts += _frame(block.title, legend, left + MARGIN, top, top + height + 2 * LINE)
        height += (3 + len(legend)) * LINE
        parts.insert(0, f'<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{PAPER}"/>')
        size = f' xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
    return (
        f'<svg class="hexmap"{size} viewBox="{left} {top} {width} {height}" aria-label="{_text(block.title)}"'
        f' font-family="Georgia, serif" font-size="10" text-anchor="middle" fill="{INK}">{"".join(parts)}</svg>'
    )


def _centre(place: Position) -> tuple[int, int]:
    column, row = place
    return column * WIDTH * 3 // 4, row * HEIGHT + (column % 2 == 0) * HEIGHT // 2


def _text(words: str) -> str:
    """XML has no way to write a control character."""
    return html.escape(re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", words))


def _definitions(hexes: Iterable[MapHex]) -> str:
    outline = " ".join(f"{x},{y}" for x, y in CORNERS)
    glyphs = "".join(
        f'<path id="map-{terrain}" d="{GLYPHS[terrain]}" fill="none" stroke="{INK}" stroke-opacity=".4"/>'
        for terrain in sorted({hex.terrain for hex in hexes} & set(GLYPHS))
    )
    return f'<defs><polygon id="map-hex" points="{outline}"/>{glyphs}</defs>'


def _hex(hex: MapHex, classes: list[str]) -> str:
    x, y = _centre((hex.column, hex.row))
    about = ", ".join(filter(None, [hex.label, hex.terrain, *hex.features, "held" * (hex.standing == "held")]))
    fill = TERRAIN.get(hex.terrain, UNKNOWN if hex.standing == "unknown" else PAPER)
    faded = ' fill-opacity=".45"' * bool(hex.standing == "unknown" and hex.terrain)
    raised = ' y="-5"' * (len(_contents(hex)) > 1)
    glyph = f'<use href="#map-{hex.terrain}"{raised}/>' if hex.terrain in GLYPHS and not hex.label else ""
    return (
        f'<g class="hex {" ".join(classes)}" data-hex="{_text(hex.name)}" transform="translate({x} {y})">'
        f"<title>{_text(f'{hex.name}: {about}' if about else hex.name)}</title>"
        f'<use class="ground" href="#map-hex" fill="{fill}"{faded} stroke="{FAINT}"/>{glyph}'
        f'<text y="-23" opacity=".65">{_text(hex.name)}</text></g>'
    )


def _ways(hexes: dict[Position, MapHex]) -> Iterator[str]:
    """A river or a road runs from the middle of its hex towards each neighbour that has one."""
    for way, stroke in WAYS.items():
        strokes, links = [], _links([place for place, hex in hexes.items() if JOINS[way] & set(hex.features)])
        for place in (place for place, hex in hexes.items() if way in hex.features):
            x, y = _centre(place)
            ends = [_centre(other) for other in links[place]]
            for far_x, far_y in ends or [(x - 50, y + 20), (x + 50, y - 20)]:
                across, down = (far_x - x) / 2, (far_y - y) / 2
                bend = 0.25 if way == "river" else 0
                strokes.append(
                    f"M{x} {y}q{across / 2 - down * bend:g} {down / 2 + across * bend:g} {across:g} {down:g}"
                )
        if strokes:
            yield f'<path class="{way}" d="{"".join(strokes)}" fill="none" stroke-linecap="round" {stroke}/>'


def _links(places: list[Position]) -> dict[Position, list[Position]]:
    """Neighbours are joined, unless a third already joins them: a river through three hexes is no triangle."""
    links: dict[Position, list[Position]] = {place: [] for place in sorted(places)}
    for place, joined in links.items():
        for other in around(*place):
            if other in links and other > place and not set(joined) & set(links[other]):
                joined.append(other)
                links[other].append(place)
    return links


def _border(hexes: dict[Position, MapHex]) -> str:
    """The sides that only one held hex has."""
    sides: set[tuple[tuple[int, int], ...]] = set()
    for x, y in (_centre(place) for place, hex in hexes.items() if hex.standing == "held"):
        corners = [(x + across, y + down) for across, down in CORNERS]
        sides ^= {tuple(sorted((corner, corners[n - 1]))) for n, corner in enumerate(corners)}
    path = "".join(f"M{start[0]} {start[1]}L{end[0]} {end[1]}" for start, end in sorted(sides))
    return f'<path class="border" d="{path}" fill="none" stroke="{BORDER}" stroke-width="3" stroke-linecap="round"/>'


def _names(hex: MapHex) -> str:
    """A place's sign and name; or else what is in the hex."""
    x, y = _centre((hex.column, hex.row))
    if hex.label:
        size = max(7, min(12, math.floor(1.9 * WIDTH / len(hex.label))))
        mark = f'<text x="19" y="3" {HALO}>{_text(hex.mark)}</text>' * (not hex.terrain)
        return (
            f'<g class="place" transform="translate({x} {y})"><path d="{TOWN if hex.terrain else WORLD}"/>{mark}'
            f'<text y="21" font-size="{size}" font-weight="bold" {HALO}>{_text(hex.label)}</text></g>'
        )
    lines = _contents(hex)
    return "".join(
        f'<text x="{x}" y="{y + down}" font-size="9.5" {HALO}>{_text(line)}</text>'
        for down, line in zip((13, 24) if len(lines) > 1 else (19,), lines, strict=False)
    )


def _contents(hex: MapHex) -> list[str]:
    """At most two lines that stay inside the hex. What does not fit is counted."""
    things = [feature.replace("_", " ") for feature in hex.features if feature not in WAYS]
    if not things:
        return [hex.mark] if hex.mark and not hex.features else []
    if len(together := ", ".join(things)) <= LONGEST_LINE:
        return [together]
    if len(things) == 1:
        return textwrap.wrap(together, LONGEST_LINE, max_lines=2, placeholder="…")
    lines = things if len(things) == 2 else [things[0], f"+{len(things) - 1} more"]
    return [line if len(line) <= LONGEST_LINE else f"{line[: LONGEST_LINE - 1]}…" for line in lines]


def key(block: HexMap) -> str:
    """A terminal's map is all marks, which the legend explains. Here land is told in words."""
    marked = any(hex.mark and not (hex.terrain and (hex.features or hex.label)) for hex in block.hexes)
    rest = block.legend if marked else "Rivers are blue and roads brown. A bare name is unknown land"
    return f"A red line runs round what is held. {rest}."


def _frame(title: str, legend: list[str], left: int, top: int, bottom: int) -> Iterator[str]:
    yield f'<g text-anchor="start"><text x="{left}" y="{top + 28}" font-size="20">{_text(title)}</text>'
    for number, line in enumerate(legend, 1):
        yield f'<text x="{left}" y="{bottom + number * LINE}" font-size="12">{_text(line)}</text>'
    yield "</g>"
