"""Hex geometry. Hexes stand in columns, and every second column sits half a hex lower."""

import re
from collections.abc import Callable, Container, Iterable
from functools import cache

from demesne.errors import Refusal

Position = tuple[int, int]  # column and row, from 1


def hex_name(column: int, row: int) -> str:
    """Columns are lettered as in a spreadsheet: C7, AB12."""
    letters = ""
    while column:
        column, place = divmod(column - 1, 26)
        letters = chr(ord("A") + place) + letters
    return f"{letters}{row}"


@cache
def position(name: str) -> Position | None:
    found = re.fullmatch(r"([A-Z]{1,2})([1-9][0-9]{0,2})", name)
    if not found:
        return None
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return column, int(found[2])


def hex_id(typed: str) -> str:
    name = "".join(typed.split()).upper()
    if position(name) is None:
        raise Refusal(f"'{typed}' does not name a hex. Write its column and row, as in C7.")
    return name


def around(column: int, row: int) -> list[Position]:
    other = row - 1 if column % 2 else row + 1
    ring = [(column, row - 1), (column, row + 1)]
    ring += [(column + side, level) for side in (-1, 1) for level in (row, other)]
    return [(column, row) for column, row in ring if column > 0 and row > 0]


@cache
def beside(name: str) -> tuple[str, ...]:
    """The names of the hexes around this one; none, if it is not on a map."""
    at = position(name)
    return tuple(hex_name(*other) for other in around(*at)) if at else ()


def distance(one: Position, other: Position) -> int:
    across = other[0] - one[0]
    slant = (other[1] - (other[0] - 1) // 2) - (one[1] - (one[0] - 1) // 2)
    return max(abs(across), abs(slant), abs(across + slant))


def reach(starts: Iterable[str], neighbours: Callable[[str], Iterable[str]], within: Container[str]) -> list[str]:
    """The starts, and every hex that can be reached from them without leaving `within`, nearest first."""
    found = list(starts)
    seen = set(found)
    for name in found:
        for neighbour in neighbours(name):
            if neighbour not in seen and neighbour in within:
                seen.add(neighbour)
                found.append(neighbour)
    return found
