"""A table while it is being read. It holds the cells that it is made of, so that the rest can be named."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from demesne.exchange.tables.ranges import Rolls, reach, weight

UNNUMBERED = "The rows have no numbers, so each is as likely as the next."
_PERCENTAGE = re.compile(r"\b[0-9]{1,2}(?:[.,][0-9]{1,2})? ?%")


@dataclass(eq=False)
class Cell:
    """A cell of a grid, a line of prose or a value in JSON."""

    text: str
    line: int
    column: int = 0
    indent: int = 0
    heading: bool = False  # by its markup
    fault: str = ""  # why its row could not be used


@dataclass
class Wording:
    """Text that grows only by taking in cells."""

    text: str = ""
    cells: list[Cell] = field(default_factory=list)

    def add(self, cell: Cell, words: str, joint: str = "\n") -> None:
        self.text += joint * bool(self.text and words) + words
        self.cells.append(cell)

    def reject(self, why: str) -> None:
        for cell in self.cells:
            cell.fault = why


@dataclass
class DraftRow:
    rolls: Rolls
    wording: Wording  # its first cell is where the row begins
    description: Wording = field(default_factory=Wording)

    @property
    def line(self) -> int:
        return self.wording.cells[0].line


@dataclass(eq=False)
class Draft:
    rows: list[DraftRow]
    name: str = ""
    dice: str = ""  # as the table states them, if it does
    headings: list[Cell] = field(default_factory=list)  # its title, and the names of its columns
    guesses: list[str] = field(default_factory=list)  # where it may be no random table, or another one
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    loose: bool = False  # mere lines, which count as a list only where the page has nothing better

    @property
    def cells(self) -> list[Cell]:
        return [*self.headings, *(cell for row in self.rows for cell in row.wording.cells + row.description.cells)]

    @property
    def is_sure(self) -> bool:
        return not self.guesses and UNNUMBERED not in self.notes

    def number_evenly(self) -> None:
        """A list has a row for each total of its dice, if it names any."""
        totals = reach(self.dice)
        for roll, row in enumerate(self.rows, totals[0] if len(totals) == len(self.rows) else 1):
            row.rolls = Rolls.of(roll, roll)
        if self.dice:
            self.notes.remove(UNNUMBERED)


@dataclass
class Page:
    """A file, or one sheet of a workbook."""

    name: str
    unit: str  # what its lines are called
    cells: list[Cell]
    drafts: list[Draft] = field(default_factory=list)


def weighted(rows: Sequence[tuple[int | Fraction, Wording]], *, percent: bool = False) -> Draft:
    """The rows take their turns on one die."""
    scale, total = math.lcm(*(share.denominator for share, _ in rows)), sum(share for share, _ in rows)
    draft, reached = Draft([]), 0
    for share, wording in rows:
        draft.rows.append(DraftRow(Rolls.of(reached + 1, reached + int(share * scale)), wording))
        reached = draft.rows[-1].rolls.high
    if percent and not 99 <= total <= 101:  # three thirds may be written as 99
        draft.guesses.append(f"The percentages add up to {float(total):g}, so they are taken for weights.")
    return draft


def even_list(items: list[Wording], *, loose: bool = False) -> Draft:
    """Unless each item has its own share, as in `Rain (10%)`."""
    shares = [weight(found[0]) or 0 for item in items if (found := _PERCENTAGE.search(item.text))]
    all_have_one = len(shares) == len(items) and all(shares)
    if all_have_one and 99 <= sum(shares) <= 101:
        return weighted(list(zip(shares, items, strict=True)))
    guesses = ["The rows' percentages do not add up to 100, so they are taken for text."] if all_have_one else []
    return Draft(weighted([(1, item) for item in items]).rows, guesses=guesses, notes=[UNNUMBERED], loose=loose)
