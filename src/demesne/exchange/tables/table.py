"""A random table, as it is first read and once it is understood."""

import re
import textwrap
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct

from demesne.exchange.tables.ranges import Rolls

LONGEST_TITLE = 60
UNNUMBERED = "The rows have no numbers, so each is as likely as the next."


class Row(Struct):
    low: int
    high: int
    text: str
    line: int  # or the row of a sheet, or the place among a RollTable's results
    description: str = ""  # a paragraph further down that begins with this row's text

    @property
    def rolls(self) -> str:
        return spelt(self.low, self.high)

    @property
    def title(self) -> str:
        """Its name, if it begins with one, or else its first words."""
        opening = re.split(r":\s| \[|(?<=[!?]) |(?<=\w{3})\. | [–—] |\n", self.text, maxsplit=1)[0].rstrip(".:")
        return textwrap.shorten(opening, LONGEST_TITLE, placeholder="…").lstrip("…") or self.text[:LONGEST_TITLE]

    @property
    def wording(self) -> str:
        return f"{self.text}: {self.description}" if self.description else self.text


class RandomTable(Struct):
    name: str
    dice: str
    rows: list[Row]  # in the order of their rolls
    warnings: list[str]  # what may be wrong with it
    notes: list[str]  # what was taken for granted in reading it
    tables: list[str]  # the names of all that the file holds, this one included

    @property
    def numbered(self) -> bool:
        return UNNUMBERED not in self.notes


class DraftRow(NamedTuple):
    rolls: Rolls
    text: str
    line: int
    description: str = ""


@dataclass
class Draft:
    name: str
    dice: str  # as the table states them, if it does
    rows: list[DraftRow]
    unit: str = "line"
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def warn(self, line: int, why: str) -> None:
        self.warnings.append(f"{self.unit.capitalize()} {line}: {why}")


def spelt(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}" if low >= 0 else f"{low} to {high}"


def weighted(rows: list[tuple[int, str, int]]) -> list[DraftRow]:
    """Rows given as weight, text and line take their turns on one die."""
    drafted, reached = [], 0
    for weight, text, line in rows:
        if weight > 0:
            drafted.append(DraftRow(Rolls.of(reached + 1, reached + weight), text, line))
            reached += weight
    return drafted
