"""A part of a moving-in sheet that a GM may keep as a list in a spreadsheet, with a row for each thing."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Listing:
    """The first column names the thing. `shape` says what the others become in the sheet:

    - details: `leaders: {ruler: {name: Ysolde, level: 6}}`, a detail for each column;
    - words: `hexes: {C4: [plains, farm]}`, whichever column they are in;
    - counts: `buildings: {house: [c3, 2]}`, from the column `count` and from the places in any other.
    """

    section: str
    columns: Sequence[str]
    examples: Sequence[Sequence[str]]  # rows for the template
    shape: Literal["details", "words", "counts"] = "details"
    hint: str = ""  # above the template's header
    # A column, and the section of the things that it names. Words say where that thing is; the rest belongs to it.
    holder: tuple[str, str] | None = None
    synonyms: Mapping[str, str] = field(default_factory=dict)  # other headings, and the column that each means
    absent: Collection[str] = ()  # in the second column, such a word stands for the whole row
