"""A random table, as it is understood."""

import re
import textwrap

from msgspec import Struct

LONGEST_TITLE = 60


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
    doubts: list[str]  # why it may not be the table that was meant


def spelt(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}" if low >= 0 else f"{low} to {high}"
