"""The hex map as SVG, for the browser and for a file.

It has no style sheet and no script. Colours are presentation attributes, which a page's own CSS can override.
"""

import html
import itertools
import math
import re
import textwrap
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from demesne.engine.kit.hexes import Layout, Position
from demesne.engine.sheet import HexMap, MapHex, Token
from demesne.figures import hex_shapes, map_paths
from demesne.figures.hex_shapes import LONG, centre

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
    "heavy_forest": "#7fa876",
    "foothills": "#cdb98f",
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
GLYPHS |= {
    "heavy_forest": GLYPHS["forest"] + "M0-2v-3h-6l6-11 6 11h-6",
    "foothills": "M-18 6q8-14 16 0M-4 2l9-14 12 18",
}
TOWN = "M-11 7v-16h4v3h5v-3h4v3h5v-3h4v16h-8v-6h-6v6z"
WORLD = "M-8-1a8 8 0 1 0 16 0a8 8 0 1 0-16 0"  # a place with no terrain round it
PATHS = {
    "river": f'stroke="{WATER}" stroke-width="4"',
    "road": f'stroke="{ROAD}" stroke-width="2" stroke-dasharray="1 5"',
    "border": 'stroke="#5d4a78" stroke-width="2.5" stroke-dasharray="9 5 1 5"',
}
ROADS = {
    "road": f'stroke="{ROAD}" stroke-width="2" stroke-dasharray="5 4"',
    "highway": f'stroke="{ROAD}" stroke-width="3"',
    "tunnel": f'stroke="{INK}" stroke-width="7" stroke-opacity=".35"',
}
REALMS = ("#6a3d9a", "#d95f02", "#0f6e78", "#b0307a", "#3a4fb0", "#6b6b12")
TOKENS = {"rumour": ("?", "#a87400"), "party": ("P", "#1f6f43"), "ours": ("A", "#1f5fa8"), "enemy": ("E", BORDER)}
TOKEN_WORDS = {"rumour": "a rumour", "party": "the party", "ours": "an army of ours", "enemy": "an enemy"}
HALO = f'stroke="{PAPER}" stroke-width="3" stroke-linejoin="round" paint-order="stroke"'
LONGEST_LINE = 12  # letters, in the lower half of a hex
LETTER, LINE = 6.5, 16  # room for the legend's text


class Underlay(NamedTuple):
    """A picture under the hexes."""

    address: str
    box: tuple[float, float, float, float]  # its left, top, width and height
    hexes: Collection[Position]  # those that let it show through


def map_svg(
    block: HexMap,
    *,
    drafted: Collection[str] = (),
    lit: Collection[str] = (),
    blanks: Iterable[Position] = (),
    framed: bool = False,
    under: Underlay | None = None,
) -> str:
    """`blanks` are empty places to paint on. `framed` adds the title and the legend, as a file needs."""
    layout, hexes = block.layout, {(hex.column, hex.row): hex for hex in block.hexes}
    pictured = under.hexes if under else ()
    blanks = [*blanks, *sorted(pictured)] if block.brushes else blanks
    empty = {at: MapHex(layout.name(*at), *at, "", "", "unknown") for at in blanks if at not in hexes}
    xs, ys = zip(*(centre(layout, place) for place in [*hexes, *empty] or [(1, 1)]), strict=True)
    across, down = hex_shapes.size(layout)
    left, top = min(xs) - across // 2 - MARGIN, min(ys) - down // 2 - MARGIN
    width, height = max(xs) - min(xs) + across + 2 * MARGIN, max(ys) - min(ys) + down + 2 * MARGIN
    parts, tokens = [_definitions(block), _image(under) if under else ""], _tokens_by_hex(block)
    crossed = _crossed(block)
    for place, hex in (empty | hexes).items():
        classes: list[str] = ["blank" if place in empty else hex.standing]
        classes += (
            ["drafted"] * (hex.name in drafted) + ["lit"] * (hex.name in lit) + ["pictured"] * (place in pictured)
        )
        parts.append(_hex(layout, hex, classes, tokens.get(hex.name, []), named=hex.name not in crossed))
    # These lie over the hexes, and let clicks through to them.
    parts += ['<g pointer-events="none">', *_realms(block), *_paths(block), _border(block)]
    parts += [*(_name_on_top(layout, hex) for hex in crossed.values()), *_path_names(block)]
    parts += [*(_names(layout, hex) for hex in block.hexes), *(_tokens(layout, *each) for each in tokens.items())]
    parts.append("</g>")
    size = ""
    if framed:
        width, top = max(width, 6 * LONG), top - 2 * LINE
        legend = textwrap.wrap(key(block), int(width / LETTER))
        parts += _frame(block.title, legend, left + MARGIN, top, top + height + 2 * LINE)
        height += (3 + len(legend)) * LINE
        parts.insert(0, f'<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{PAPER}"/>')
        size = f' xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
    return (
        f'<svg class="hexmap"{size} viewBox="{left} {top} {width} {height}" aria-label="{_text(block.title)}"'
        f' font-family="Georgia, serif" font-size="10" text-anchor="middle" fill="{INK}">{"".join(parts)}</svg>'
    )


def _text(words: str) -> str:
    """XML has no way to write a control character."""
    return html.escape(re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", words))


def _image(under: Underlay) -> str:
    box = 'x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"'.format(*under.box)
    return f'<image {box} preserveAspectRatio="none" href="{html.escape(under.address)}"/>'


def _definitions(block: HexMap) -> str:
    outline = " ".join(f"{x},{y}" for x, y in hex_shapes.corners(block.layout))
    glyphs = "".join(
        f'<path id="map-{terrain}" d="{GLYPHS[terrain]}" fill="none" stroke="{INK}" stroke-opacity=".4"/>'
        for terrain in sorted({hex.terrain for hex in block.hexes} & set(GLYPHS))
    )
    return f'<defs><polygon id="map-hex" points="{outline}"/>{glyphs}</defs>'


def _hex(layout: Layout, hex: MapHex, classes: list[str], tokens: list[Token], *, named: bool) -> str:
    x, y = centre(layout, (hex.column, hex.row))
    facts = [hex.label, hex.place, hex.terrain, *hex.features, "held" * (hex.standing == "held"), hex.realm]
    about = ", ".join(filter(None, [*facts, *(token.described for token in tokens), hex.note]))
    fill = TERRAIN.get(hex.terrain, UNKNOWN if hex.standing == "unknown" else PAPER)
    faded = ' fill-opacity=".45"' * bool(hex.standing == "unknown" and hex.terrain)
    if "pictured" in classes:  # what the players do not know is veiled
        faded = f' fill-opacity="{0.3 * bool(hex.terrain) + 0.3 * (hex.standing == "unknown"):g}"'
    raised = ' y="-5"' * (len(_contents(hex)) > 1)
    glyph = f'<use href="#map-{hex.terrain}"{raised}/>' if hex.terrain in GLYPHS and not hex.label else ""
    name = f'<text y="-23" opacity=".65">{_text(hex.name)}</text>' * named
    return (
        f'<g class="hex {" ".join(classes)}" data-hex="{_text(hex.name)}" transform="translate({x} {y})">'
        f"<title>{_text(f'{hex.name}: {about}' if about else hex.name)}</title>"
        f'<use class="ground" href="#map-hex" fill="{fill}"{faded} stroke="{FAINT}"/>{glyph}{name}</g>'
    )


def _line(name: str, data: str, style: str) -> str:
    return f'<path class="{name}" d="{data}" fill="none" stroke-linecap="round" {style}/>' * bool(data)


def _paths(block: HexMap) -> Iterator[str]:
    yield from (_line(f"path {kind}", map_paths.path_data(block, kind), style) for kind, style in PATHS.items())
    yield from (_line(kind, map_paths.built_data(block, kind), style) for kind, style in ROADS.items())


def _crossed(block: HexMap) -> dict[str, MapHex]:
    """The hexes with a line through them. Their names are written over it, so as not to be struck through."""
    drawn, lines = {name for path in block.paths for name in path.hexes}, {*PATHS, *ROADS}
    return {hex.name: hex for hex in block.hexes if hex.name in drawn or lines.intersection(hex.features)}


def _name_on_top(layout: Layout, hex: MapHex) -> str:
    x, y = centre(layout, (hex.column, hex.row))
    return f'<text x="{x}" y="{y - 23}" fill-opacity=".8" {HALO}>{_text(hex.name)}</text>'


def _path_names(block: HexMap) -> Iterator[str]:
    """Each near its path's middle, where no settlement stands and no other path runs."""
    crowd = Counter(name for path in block.paths for name in set(path.hexes))
    crowd.update({hex.name: 2 for hex in block.hexes if hex.label})
    for path in (path for path in block.paths if path.name):
        *_, name = min((crowd[name], abs(n - len(path.hexes) // 2), name) for n, name in enumerate(path.hexes))
        crowd[name] += 2
        x, y = centre(block.layout, block.layout.place(name))
        colour = "#235a88" if path.kind == "river" else INK
        yield f'<text x="{x}" y="{y - 9}" font-style="italic" fill="{colour}" {HALO}>{_text(path.name)}</text>'


def _border(block: HexMap) -> str:
    held = [(hex.column, hex.row) for hex in block.hexes if hex.standing == "held"]
    return _line("border", hex_shapes.outline(block.layout, held), f'stroke="{BORDER}" stroke-width="3"')


def _realms(block: HexMap) -> Iterator[str]:
    """Each is tinted and outlined, and named near its middle."""
    lands: dict[str, list[Position]] = {}
    for hex in (hex for hex in block.hexes if hex.realm):
        lands.setdefault(hex.realm, []).append((hex.column, hex.row))
    for (realm, places), colour in zip(sorted(lands.items()), itertools.cycle(REALMS)):
        points = [centre(block.layout, place) for place in places]
        middle = [sum(side) / len(points) for side in zip(*points, strict=True)]
        x, y = min(points, key=lambda point: math.dist(point, middle))
        tint = "".join(f'<use href="#map-hex" x="{across}" y="{down}"/>' for across, down in points)
        yield f'<g class="realm" fill="{colour}"><g fill-opacity=".16">{tint}</g>'
        yield _line("outline", hex_shapes.outline(block.layout, places), f'stroke="{colour}" stroke-width="2.5"')
        yield f'<text x="{x}" y="{y - 6}" font-size="15" font-weight="bold" {HALO}>{_text(realm)}</text></g>'


def _names(layout: Layout, hex: MapHex) -> str:
    """A settlement's sign and name; or else what is in the hex."""
    x, y = centre(layout, (hex.column, hex.row))
    star = f'<text x="{x - 24}" y="{y + 2}" font-size="18" {HALO}>*</text>' * bool(hex.note or hex.secret)
    if hex.label:
        size = max(7, min(12, math.floor(1.9 * LONG / len(hex.label))))
        mark = f'<text x="19" y="3" {HALO}>{_text(hex.mark)}</text>' * (not hex.terrain)
        return (
            f'<g class="place" transform="translate({x} {y})"><path d="{TOWN if hex.terrain else WORLD}"/>{mark}'
            f'<text y="21" font-size="{size}" font-weight="bold" {HALO}>{_text(hex.label)}</text></g>{star}'
        )
    lines, named, slant = _contents(hex), _wrapped(hex.place), ' font-style="italic" font-weight="bold"'
    return star + "".join(
        f'<text x="{x}" y="{y + down}" font-size="9.5"{slant * (line in named)} {HALO}>{_text(line)}</text>'
        for down, line in zip((13, 24) if len(lines) > 1 else (19,), lines, strict=False)
    )


def _tokens_by_hex(block: HexMap) -> dict[str, list[Token]]:
    tokens: dict[str, list[Token]] = {}
    for token in block.tokens:
        tokens.setdefault(token.hex, []).append(token)
    return tokens


def _tokens(layout: Layout, hex: str, tokens: list[Token]) -> str:
    """One disc for each kind, down the hex's right side, with a count if it stands for several."""
    (x, y), discs = centre(layout, layout.place(hex)), []
    for n, (kind, count) in enumerate(Counter(token.kind for token in tokens).items()):
        (sign, colour), across, down = TOKENS[kind], x + 21 - 42 * (n // 2), y - 10 + 20 * (n % 2)
        times = f'<tspan font-size="7">×{count}</tspan>' * (count > 1)  # "A2" would read as a hex
        discs.append(
            f'<g class="token {kind}" transform="translate({across} {down})">'
            f'<circle r="10" fill="{colour}" stroke="{PAPER}" stroke-width="1.5"/>'
            f'<text y="4" font-size="11" font-weight="bold" fill="#fff">{sign}{times}</text></g>'
        )
    return "".join(discs)


def _contents(hex: MapHex) -> list[str]:
    """At most two lines that stay inside the hex. What does not fit is counted."""
    things = [feature.replace("_", " ") for feature in hex.features if feature not in (*PATHS, *ROADS)]
    if hex.place:
        return [*_wrapped(hex.place), *_wrapped(", ".join(things), 1)][:2]
    if not things:
        return [hex.mark] if hex.mark and not hex.features else []
    if len(together := ", ".join(things)) <= LONGEST_LINE:
        return [together]
    if len(things) == 1:
        return _wrapped(together)
    lines = things if len(things) == 2 else [things[0], f"+{len(things) - 1} more"]
    return [line if len(line) <= LONGEST_LINE else f"{line[: LONGEST_LINE - 1]}…" for line in lines]


def _wrapped(words: str, lines: int = 2) -> list[str]:
    return textwrap.wrap(words, LONGEST_LINE, max_lines=lines, placeholder="…")


def key(block: HexMap) -> str:
    """A terminal's map is all marks, which the legend explains. Here land is told in words."""
    marked = any(hex.mark and not (hex.terrain and (hex.features or hex.label)) for hex in block.hexes)
    rest = block.legend if marked else "Rivers are blue and roads brown. A bare name is unknown land"
    signs = {"A dotted line is an old road": any(path.kind == "road" for path in block.paths)}
    signs["Dots and dashes are a border"] = any(path.kind == "border" for path in block.paths)
    signs["A wide grey line is a tunnel"] = any("tunnel" in hex.features for hex in block.hexes)
    signs["A star marks a note"] = any(hex.note or hex.secret for hex in block.hexes)
    signs |= {f"{TOKENS[token.kind][0]} is {TOKEN_WORDS[token.kind]}": True for token in block.tokens}
    return " ".join([f"A red line runs round what is held. {rest}.", *(f"{sign}." for sign in signs if signs[sign])])


def _frame(title: str, legend: list[str], left: int, top: int, bottom: int) -> Iterator[str]:
    yield f'<g text-anchor="start"><text x="{left}" y="{top + 28}" font-size="20">{_text(title)}</text>'
    for number, line in enumerate(legend, 1):
        yield f'<text x="{left}" y="{bottom + number * LINE}" font-size="12">{_text(line)}</text>'
    yield "</g>"
