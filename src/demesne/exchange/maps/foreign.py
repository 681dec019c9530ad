"""Another program's hex map, in its own words and numbers."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from demesne.errors import Refusal

MOST_HEXES = 5_000
MOST_PATHS = 2_000

Cell = tuple[int, int]  # column and row, as that program prints them


@dataclass
class ForeignHex:
    words: list[str] = field(default_factory=list)  # its colour, terrain and icons, from the lowest to the topmost
    labels: list[str] = field(default_factory=list)
    secrets: list[str] = field(default_factory=list)  # what only the GM was to see


class ForeignPath(NamedTuple):
    word: str  # such as "river"
    cells: list[Cell]  # it runs straight from each to the next
    label: str
    place: str  # in the file


@dataclass
class ForeignMap:
    source: str
    program: str
    pointed: bool = False
    shifted: int = 0  # 0 if the even columns sit lower, or the even rows to the right; 1 if the odd ones do
    digits: int = 2
    separator: str = ""
    row_first: bool = False
    hexes: dict[Cell, ForeignHex] = field(default_factory=lambda: defaultdict(ForeignHex))
    paths: list[ForeignPath] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def moved_along(self) -> Self:
        """The same map, numbered from one column and one row further on."""
        hexes = {(column + 1, row + 1): hex for (column, row), hex in self.hexes.items()}
        paths = [path._replace(cells=[(column + 1, row + 1) for column, row in path.cells]) for path in self.paths]
        return replace(self, shifted=1 - self.shifted, hexes=hexes, paths=paths)

    def must_fit(self, hexes: int) -> None:
        for count, most, what in ((hexes, MOST_HEXES, "hexes"), (len(self.paths), MOST_PATHS, "rivers and roads")):
            if count > most:
                raise Refusal(f"{self.source} has {count:,} {what}, and a map can have {most:,}. Save a part of it.")
