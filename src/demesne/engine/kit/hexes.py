"""Hex geometry and names. A hex's name is also its id in the state, so every message uses the GM's numbering."""

import itertools
import re
from collections.abc import Callable, Container, Iterable, Sequence
from functools import cache
from typing import Literal

from msgspec import Struct

from demesne.errors import Refusal

Position = tuple[int, int]  # column and row, as a hex's name counts them; either can be 0 or less
Numbering = Literal["C7", "A02", "0307", "10.19", "03.07"]

MOST_AT_ONCE = 10_000  # hexes in one command
_LETTERED = re.compile(r"(-?[A-Z]{1,2})(-?[0-9]{1,3})")
_NUMBERED = re.compile(r"(-?[0-9]{1,3})\.(-?[0-9]{1,3})|(-?[0-9]{2})(-?[0-9]{2})")


class Layout(Struct, frozen=True, cache_hash=True):
    """How a map's hexes lie, and what they are called."""

    tops: Literal["flat", "pointed"] = "flat"  # flat tops stand in columns, and pointed tops in rows
    shifted: Literal["even", "odd"] = "even"  # the columns that sit half a hex lower, or the rows half a hex right
    numbering: Numbering = "C7"
    first: Literal["column", "row"] = "column"  # in a name

    def name(self, column: int, row: int) -> str:
        one, other = (column, row) if self.first == "column" else (row, column)
        if self.numbering == "10.19":
            return f"{one}.{other}"
        if self.numbering in ("C7", "A02"):
            return letters(one) + (str(other) if self.numbering == "C7" else _padded(other))
        dotted = self.numbering == "03.07" or max(abs(one), abs(other)) > 99
        return _padded(one) + "." * dotted + _padded(other)

    def position(self, name: str) -> Position | None:
        """None for a hex that is on no map."""
        return _position(self, name)

    def named(self, typed: str, former: Iterable["Layout"] = ()) -> str | None:
        """The hex that someone means, whatever their capitals, spaces and leading zeros; or meant, in `former`."""
        places = (_parse(layout, "".join(typed.split()).upper()) for layout in (self, *former))
        return next((self.name(*place) for place in places if place), None)

    def clashes_with(self, other: "Layout") -> bool:
        """Whether a name in the other's numbering would be taken for a different hex in this one."""
        return _parse(self, other.name(3, 7)) not in (None, (3, 7))

    def read(self, typed: str) -> str:
        if name := self.named(typed):
            return name
        order = "column and row" if self.first == "column" else "row and column"
        raise Refusal(f"'{typed}' does not name a hex. Write its {order}, as in {self.name(3, 7)}.")

    def read_many(self, typed: str) -> list[str]:
        """Hexes with spaces or commas between. C7:F9 is the block with those corners."""
        if name := self.named(typed):
            return [name]
        names: dict[str, None] = {}
        for word in re.sub(r"\s*:\s*", ":", typed).replace(",", " ").split() or [typed]:
            corners = [self.place(self.read(corner)) for corner in word.split(":", 1)]
            columns, rows = (range(min(side), max(side) + 1) for side in zip(*corners, strict=True))
            if len(names) + len(columns) * len(rows) > MOST_AT_ONCE:
                raise Refusal(f"Give at most {MOST_AT_ONCE:,} hexes at once.")
            names |= dict.fromkeys(itertools.starmap(self.name, itertools.product(columns, rows)))
        return list(names)

    def place(self, name: str) -> Position:
        """Of a hex that is known to be on the map."""
        if at := _position(self, name):
            return at
        raise Refusal(f"'{name}' is on no map.")

    def around(self, place: Position) -> list[Position]:
        return [self._from_upright(other) for other in around(*self.upright(place))]

    @property
    def beside(self) -> Callable[[str], tuple[str, ...]]:
        """Gives the names of the hexes around one; none, if it is on no map. It remembers, so a loop can keep it."""
        return _beside(self)

    def apart(self, one: str, other: str) -> int | None:
        """How many steps lie between two hexes, if both are on the map."""
        here, there = _position(self, one), _position(self, other)
        return distance(self.upright(here), self.upright(there)) if here and there else None

    def route(self, stops: Sequence[str]) -> list[str]:
        """The stops, and the hexes on a straight line from each to the next."""
        names = list(stops[:1])
        for stop in stops[1:]:
            line = _line(self.upright(self.place(names[-1])), self.upright(self.place(stop)))
            names += [self.name(*self._from_upright(place)) for place in line]
            if len(names) > MOST_AT_ONCE:
                raise Refusal(f"A path can run through at most {MOST_AT_ONCE:,} hexes.")
        return names

    def is_shifted(self, place: Position) -> bool:
        return self.upright(place)[0] % 2 == 0

    def upright(self, place: Position) -> Position:
        """The same place on the grid of `around` and `distance`: flat tops, with even columns lower."""
        column, row = place if self.tops == "flat" else place[::-1]
        return column + (self.shifted == "odd"), row

    def _from_upright(self, place: Position) -> Position:
        column, row = place[0] - (self.shifted == "odd"), place[1]
        return (column, row) if self.tops == "flat" else (row, column)


def letters(number: int) -> str:
    """As in a spreadsheet: 1 is A and 27 is AA. Before A come -A, -B and so on."""
    if number < 1:
        return f"-{letters(1 - number)}"
    higher, last = divmod(number - 1, 26)
    return (letters(higher) if higher else "") + chr(ord("A") + last)


def _counted(lettered: str) -> int:
    if lettered.startswith("-"):
        return 1 - _counted(lettered[1:])
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(lettered)))


def _padded(number: int) -> str:
    return f"{number:0{2 + (number < 0)}}"


def _parse(layout: Layout, text: str) -> Position | None:
    lettered = layout.numbering in ("C7", "A02")
    found = (_LETTERED if lettered else _NUMBERED).fullmatch(text)
    if not found:
        return None
    one, other = filter(None, found.groups())
    place = _counted(one) if lettered else int(one), int(other)
    return place if layout.first == "column" else place[::-1]


@cache
def _position(layout: Layout, name: str) -> Position | None:
    place = _parse(layout, name)
    return place if place and layout.name(*place) == name else None


@cache
def _beside(layout: Layout) -> Callable[[str], tuple[str, ...]]:
    @cache
    def beside(name: str) -> tuple[str, ...]:
        at = layout.position(name)
        return tuple(filter(layout.position, itertools.starmap(layout.name, layout.around(at)))) if at else ()

    return beside


def around(column: int, row: int) -> list[Position]:
    other = row - 1 if column % 2 else row + 1
    ring = [(column, row - 1), (column, row + 1)]
    return ring + [(column + side, level) for side in (-1, 1) for level in (row, other)]


def distance(one: Position, other: Position) -> int:
    across = other[0] - one[0]
    slant = (other[1] - (other[0] - 1) // 2) - (one[1] - (one[0] - 1) // 2)
    return max(abs(across), abs(slant), abs(across + slant))


def _line(start: Position, end: Position) -> list[Position]:
    """Without its start. Each step comes nearer to the end, and strays least from the straight line."""

    def stray(place: Position) -> int:
        (x, y), (far_x, far_y) = (
            (column - start[0], 2 * (row - start[1]) + start[0] % 2 - column % 2) for column, row in (place, end)
        )
        return abs(x * far_y - y * far_x)

    line = [start]
    for left in reversed(range(distance(start, end))):
        line.append(min((place for place in around(*line[-1]) if distance(place, end) == left), key=stray))
    return line[1:]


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
