"""A spreadsheet as rows of text, whether it was saved as CSV, xlsx or ods."""

import csv
import datetime
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from demesne.errors import Refusal
from demesne.exchange.sources import Source
from demesne.exchange.workbooks import MOST_COLUMNS as MOST_COLUMNS
from demesne.exchange.workbooks import MOST_ROWS as MOST_ROWS
from demesne.exchange.workbooks import worksheets

SEPARATORS = "\t|;,"
_END = "\N{END OF TEXT}"


class Figure(str):
    """The text of a cell that was kept as a number."""


class GridRow(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Grid(NamedTuple):
    name: str
    place: str  # "book.xlsx, sheet Hexes"
    unit: str  # what its rows are called
    rows: list[GridRow]  # without the empty ones
    separator: str = ""
    hidden: bool = False

    def at(self, row: GridRow) -> str:
        return f"{self.place}, {self.unit} {row.number}"

    def at_cell(self, number: int, column: int) -> str:
        cell = f"cell {letters(column)}{number}" if self.unit == "row" else f"line {number}, column {letters(column)}"
        return f"{self.place}, {cell}"


def letters(column: int) -> str:
    """A spreadsheet's name for a column, where A is 0."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def read_grids(source: Source, *, hidden_too: bool = False) -> list[Grid]:
    if not source.is_workbook:
        return [separated(source)]
    grids = [
        Grid(name, f"{source.name}, sheet {name}", "row", tidy(enumerate(rows, 1)), hidden=hidden)
        for name, rows, hidden in worksheets(source)
        if hidden_too or not hidden
    ]
    return [grid for grid in grids if grid.rows]


def separated(source: Source) -> Grid:
    """The separator is the one that splits most lines; or, of two such, the one that comes sooner in them."""
    # Excel reads a first line that names the separator, so some programs write one.
    text = re.sub(r'(?i)^"?sep=.?"?(?=\n)', "", source.text)
    lines = [line for line in text.split("\n") if line.strip()]
    if len(lines) > MOST_ROWS:
        raise Refusal(f"{source.name} has more than {MOST_ROWS:,} lines.")
    bare = [re.sub(r'"[^"]*"', "", line) for line in lines]

    def merit(separator: str) -> tuple[int, int]:
        places = [line.index(separator) for line in bare if separator in line]
        return len(places), -sum(places)

    separator = max(SEPARATORS, key=merit)
    rows = tidy(_records(text, separator, source.name))
    if any(len(row.cells) > MOST_COLUMNS for row in rows):
        raise Refusal(f"{source.name} has more than {MOST_COLUMNS} columns.")
    return Grid(source.stem, source.name, "line", rows, separator)


def _records(text: str, separator: str, name: str) -> list[tuple[int, list[str]]]:
    def read(text: str, *, strict: bool = False) -> Iterator[tuple[int, list[str]]]:
        reader, done = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict), 0
        for cells in reader:
            yield done + 1, cells
            done = reader.line_num

    with suppress(csv.Error):
        return list(read(text, strict=True))
    if separator in "\t|":  # between these, a quotation mark is as likely to be speech
        return [(number, line.split(separator)) for number, line in enumerate(text.split("\n"), 1)]
    try:
        *records, (line, last) = read(f"{text}\n{_END}")
    except csv.Error as error:
        raise Refusal(f"{name} cannot be read as CSV: {error}.") from None
    if last != [_END]:
        raise Refusal(f"{name}, line {line}: a quotation mark is never closed.")
    return records


def tidy(rows: Iterable[tuple[int, Iterable[object]]]) -> list[GridRow]:
    kept = []
    for number, row in rows:
        cells = [_text(cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells and not re.fullmatch(r"```\w*", "".join(cells)):  # as a chat wraps a file
            kept.append(GridRow(number, cells))
    return kept


def _text(cell: object) -> str:
    match cell:
        case "":
            return ""
        case bool():
            return "yes" if cell else "no"
        case float():
            return Figure(f"{cell:.15g}")
        case int():
            return Figure(cell)
        case datetime.date():
            return cell.isoformat()[:10]
    return "\n".join(filter(None, map(spaced, str(cell).splitlines())))


def spaced(text: str) -> str:
    """With single spaces, and without what cannot be seen."""
    return " ".join(
        re.sub(
            r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u2060\ufeff]",
            "",
            unicodedata.normalize("NFC", text),
        ).split()
    )
