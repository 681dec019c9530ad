"""A grid whose cells are handed out once each. Whatever no reader has taken is named in a warning."""

import itertools
import re
from collections.abc import Iterable

from demesne.engine.form import Document, Form
from demesne.engine.typed import counted, listed
from demesne.errors import Problem
from demesne.exchange.grids import Grid, letters

MOST_ROWS_NAMED = 50
Spot = tuple[int, int]  # a row's number, and a column

_NOTHING = re.compile(r"[-–—]|n/a", re.IGNORECASE)
_NUMBER = re.compile(r"[+−–-]? ?\d[\d,. ]*%?")
_TICKS = ("yes", "y", "true", "x", "✓", "✔", "✅", "☑", "☒", "√", "🗸", "•", "●", "[x]")
_CROSSES = ("no", "n", "false", "✗", "✘", "❌", "☐", "[ ]")


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def tick(text: str) -> bool | None:
    """Whether a box is ticked, if that is what the text says."""
    mark = text.lower().removesuffix("\N{VARIATION SELECTOR-16}")
    return True if mark in _TICKS else False if mark in _CROSSES else None


class Cells:
    def __init__(self, grid: Grid, sheet: Document, problems: list[Problem]) -> None:
        self.grid, self.sheet, self.problems = grid, sheet, problems
        self._reserved: set[Spot] = set()
        self._unread = {
            (row.number, column): text
            for row in grid.rows
            for column, text in enumerate(row.cells)
            if text and not _NOTHING.fullmatch(text)
        }

    def __getitem__(self, spot: Spot) -> str:
        """A look at a cell that is still to be read. A failed look-up is no value, and is left to be warned of."""
        text = self._unread.get(spot, "")
        return "" if text.upper() == "#N/A" or spot in self._reserved else text

    def place(self, spot: Spot) -> str:
        return self.grid.at_cell(*spot)

    def take(self, spot: Spot, name: str = "") -> Form:
        text = self._unread.pop(spot) if self[spot] else ""
        return Form(text.replace("\n", ", ") or None, self.place(spot), name, self.sheet.warnings)

    def correct(self, spot: Spot, text: str) -> None:
        self._unread[spot] = text

    def take_all(self, spots: Iterable[Spot]) -> None:
        """For cells that have done their job, as headings have, or that a warning has named."""
        for spot in spots:
            self._unread.pop(spot, None)

    def reserve(self, spots: Iterable[Spot]) -> None:
        """Hide cells from the readers, until `release`."""
        self._reserved.update(spots)

    def release(self) -> None:
        self._reserved.clear()

    def warn_of_the_rest(self) -> None:
        rows = [(number, list(spots)) for number, spots in itertools.groupby(self._unread, lambda spot: spot[0])]
        for number, spots in rows[:MOST_ROWS_NAMED]:
            place = self.place(spots[0]) if len(spots) == 1 else f"{self.grid.place}, {self.grid.unit} {number}"
            cells = [self._quoted(spot) + f" ({letters(spot[1])})" * (len(spots) > 1) for spot in spots]
            self.sheet.warnings.append(f"{place}: Left out: {listed(cells)}.")
        if rest := rows[MOST_ROWS_NAMED:]:
            place = f"{self.grid.place}, {self.grid.unit}s {rest[0][0]} to {rest[-1][0]}"
            self.sheet.warnings.append(f"{place}: Left out: {counted(sum(len(s) for _, s in rest), 'more cell')}.")
        self._unread.clear()

    def _quoted(self, spot: Spot) -> str:
        text = " ".join(self._unread[spot].split())
        return f"'{text[:60]}{'...' * (len(text) > 60)}'"
