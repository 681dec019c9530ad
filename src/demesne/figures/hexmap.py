"""Draws a hex map as SVG, for the browser and for files. It uses no style sheet, but a page may restyle its classes."""

import math
from collections.abc import Iterator
from html import escape

from demesne.engine.hexes import Position
from demesne.engine.sheet import HexMap, MapHex

RADIUS = 30
HALF_HEIGHT = 26
CORNERS = [(30, 0), (15, 26), (-15, 26), (-30, 0), (-15, -26), (15, -26)]
OUTLINE = "M30 0 15 26H-15L-30 0-15-26H15Z"
MARGIN = 14
INK, PAPER, FOG, BORDER = "#2a251d", "#fbf7ec", "#e6dfcd", "#a3291c"
LONGEST_LABEL = 16

# By how a terrain's name begins: its colour, and a sign for those who cannot tell the colours apart.
_WAVES = "M-9-3q3-3 6 0t6 0t6 0M-9 3q3-3 6 0t6 0t6 0"
_TREES = "M-9 4l4-9 4 9zM1 4l4-9 4 9z"
TERRAINS = {
    "plain": ("#dde3a6", "M-8 3v-4M-5 3v-6M-2 3v-4M5 1v-4M8 1v-3"),
    "hill": ("#dcc48e", "M-10 4q5-11 10 0M-1 1q5-9 11 3"),
    "mountain": ("#bfb5aa", "M-10 5l7-12 7 12M1 0l3-5 6 10"),
    "forest": ("#9cc28a", _TREES),
    "jungle": ("#72b48d", "M0 6v-8M0-2q-5-5-9 1M0-2q5-5 9 1M0-2q-2-5-5-5M0-2q2-5 5-5"),
    "marsh": ("#a9c4b4", "M-9 4h18M-4 4l-2-7M0 4v-9M4 4l2-7"),
    "desert": ("#f3dfa4", "M-9 3q5-6 10-1M0 5q5-5 9-1M5-5h1"),
    "cavern": ("#aaa2b4", "M-8 5q0-11 8-11t8 11M-3 5q0-5 3-5t3 5"),
    "water": ("#9cc6e0", _WAVES),
    "aquatic": ("#9cc6e0", _WAVES),
}


def hex_map_svg(block: HexMap) -> str:
    across, down = zip(*[centre(hex.column, hex.row) for hex in block.hexes] or [(0, 0)], strict=True)
    left, top = min(across) - RADIUS - MARGIN, min(down) - HALF_HEIGHT - MARGIN
    width, height = max(across) + RADIUS + MARGIN - left, max(down) + HALF_HEIGHT + MARGIN - top
    held = {(hex.column, hex.row) for hex in block.hexes if hex.standing == "held"}
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="hex-map" viewBox="{left} {top} {width} {height}"'
        f' width="{width}" height="{height}" role="img" aria-label="{_text(block.title)}" text-anchor="middle"'
        f' font-family="sans-serif" font-size="7.5" fill="{INK}" stroke-linejoin="round" stroke-linecap="round">'
        f"{''.join(map(_hex, block.hexes))}"
        f'<path class="border" d="{"".join(_border(held))}" fill="none" stroke="{BORDER}" stroke-width="3"/>'
        f'<g class="labels" font-family="serif" font-size="12" font-weight="bold" stroke="{PAPER}" stroke-width="3"'
        f' paint-order="stroke">{"".join(_label(hex) for hex in block.hexes if hex.label)}</g></svg>'
    )


def centre(column: int, row: int) -> tuple[int, int]:
    return RADIUS * 3 // 2 * column, HALF_HEIGHT * (2 * row + (column + 1) % 2)


def described(hex: MapHex) -> str:
    standing = {"held": "held", "known": "", "unknown": "unexplored" * (not hex.terrain) or "hidden"}[hex.standing]
    facts = ", ".join(filter(None, [hex.label, hex.terrain, standing, *hex.features])).replace("_", " ")
    return f"{hex.name}: {facts}" if facts else hex.name


def look(terrain: str) -> tuple[str, str]:
    return next((look for start, look in TERRAINS.items() if terrain.startswith(start)), (PAPER, ""))


def _hex(hex: MapHex) -> str:
    (x, y), (colour, sign) = centre(hex.column, hex.row), look(hex.terrain)
    unknown = hex.standing == "unknown"
    parts = [
        f"<title>{_text(described(hex))}</title>",
        f'<path d="{OUTLINE}" fill="{FOG if unknown and not hex.terrain else colour}" stroke="{PAPER}"/>',
        f'<text y="-15" fill-opacity=".75">{_text(hex.name)}</text>',
    ]
    if hex.mark:
        parts.append(f'<text y="6" font-size="14" font-weight="bold">{_text(hex.mark)}</text>')
    elif sign:
        parts.append(f'<path class="sign" d="{sign}" fill="none" stroke="{INK}" stroke-opacity=".5"/>')
    classes, faint = hex.standing + " bare" * (not sign), ' fill-opacity=".4"' * bool(unknown and hex.terrain)
    return (
        f'<g class="{classes}" data-hex="{_text(hex.name)}" transform="translate({x} {y})"{faint}>{"".join(parts)}</g>'
    )


def _border(held: set[Position]) -> Iterator[str]:
    """Each side of a held hex that has no held hex beyond it."""
    centres = {centre(*place) for place in held}
    for x, y in sorted(centres):
        for (x1, y1), (x2, y2) in zip(CORNERS, [*CORNERS[1:], CORNERS[0]], strict=True):
            if (x + x1 + x2, y + y1 + y2) not in centres:
                yield f"M{x + x1} {y + y1}L{x + x2} {y + y2}"


def _label(hex: MapHex) -> str:
    x, y = centre(hex.column, hex.row)
    label = hex.label if len(hex.label) <= LONGEST_LABEL else f"{hex.label[: LONGEST_LABEL - 1]}…"
    size = min(12, math.ceil(120 / len(label)))
    return f'<text x="{x}" y="{y + 20}" font-size="{size}">{_text(label)}</text>'


def _text(text: str) -> str:
    """Control characters have no place in XML."""
    return escape("".join(letter if letter.isprintable() else " " for letter in text))
