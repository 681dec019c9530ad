"""Draws a hex map in the terminal, and lists what is written on it."""

import itertools
from collections.abc import Iterator

from rich.padding import Padding
from rich.text import Text

from demesne.cli.output import console, show, table, text
from demesne.engine.kit.maps.drawing import writing
from demesne.engine.sheet import HexMap, MapHex

TERRAIN_COLOURS = {
    "plains": "green",
    "hill": "yellow",
    "hills": "yellow",
    "forest": "cyan",
    "heavy_forest": "cyan",
    "foothills": "yellow",
    "jungle": "cyan",
    "marsh": "magenta",
    "mountain": "white",
    "mountains": "white",
    "desert": "bright_yellow",
    "aquatic": "blue",
    "water": "blue",
}
TOKEN_MARKS = {"rumour": "?", "party": "P", "ours": "A", "enemy": "E"}
MARK_WIDTH = 3


def show_map(block: HexMap) -> None:
    if not block.hexes:
        show(text("  The map is empty.", "dim"))
        return
    show(*_lines(block))
    signs = "".join(dict.fromkeys(f", {TOKEN_MARKS[token.kind]} {token.kind}" for token in block.tokens))
    show(Padding(text(f"Hexes held are in [brackets]. {block.legend}{signs}.", "dim"), (0, 0, 0, 2), expand=False))
    if rows := writing(block):
        show("", table([], rows))


def _lines(block: HexMap) -> Iterator[Text]:
    """A wide map comes in strips. A hex takes two lines, so that a column can sit half a hex lower."""
    name_width = max(3, *(len(hex.name) for hex in block.hexes))
    width, is_flat = name_width + MARK_WIDTH + 3, block.layout.tops == "flat"
    across = max(1, (console().width - 2 - (0 if is_flat else width // 2)) // width)
    marks: dict[str, str] = {}
    for token in block.tokens:
        marks[token.hex] = marks.get(token.hex, "").replace(TOKEN_MARKS[token.kind], "") + TOKEN_MARKS[token.kind]
    hexes = sorted(block.hexes, key=lambda hex: hex.column)
    first = hexes[0].column
    for _, strip in itertools.groupby(hexes, lambda hex: (hex.column - first) // across):
        lines: dict[int, Text] = {}
        for hex in strip:
            is_shifted = block.layout.is_shifted((hex.column, hex.row))
            top = 2 * hex.row + (is_shifted and is_flat)
            left = 2 + (hex.column - first) % across * width + (is_shifted and not is_flat) * width // 2
            for number, cell in enumerate(_cell(hex, marks.get(hex.name, ""), name_width), top):
                line = lines.setdefault(number, Text())
                line.pad_right(left - line.cell_len)
                line.append_text(cell)
        for number in sorted(lines):
            lines[number].rstrip()
            yield lines[number]
            if number + 1 not in lines:
                yield Text()


def _cell(hex: MapHex, tokens: str, name_width: int) -> tuple[Text, Text]:
    colour = "dim" if hex.standing == "unknown" else TERRAIN_COLOURS.get(hex.terrain, "")
    left, right = "[]" if hex.standing == "held" else "  "
    style = f"bold {colour}" if hex.standing == "held" else colour
    top = f"{hex.name:<{name_width}} {tokens + hex.mark:<{MARK_WIDTH}.{MARK_WIDTH}}"
    bottom = text(f" {hex.label or hex.place or hex.terrain}", colour)
    bottom.truncate(len(top) + 2)
    return text(f"{left}{top}{right}", style), bottom
