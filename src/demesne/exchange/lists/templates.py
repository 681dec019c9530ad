"""Empty lists for a GM to fill in: one workbook, or a CSV file for one list."""

import csv
import io
from typing import Any, NamedTuple

from demesne.engine.system import System
from demesne.engine.typed import listed
from demesne.errors import Refusal, lookup
from demesne.exchange.lists.labels import totals
from demesne.exchange.lists.rows import EXAMPLE

TOTALS = ("total", "value", "example")
SKIPPED = f"Rows that begin with '{EXAMPLE.strip()}' are skipped."


class Page(NamedTuple):
    hint: str
    headings: list[str]
    rows: list[list[str]]


def pages(system: System[Any]) -> dict[str, Page]:
    blanks = [[blank.label, "", blank.example] for blank in totals(system)]
    found = {"totals": Page("Today's figures. Leave empty what you do not know.", [*map(_heading, TOTALS)], blanks)}
    for listing in system.lists:
        examples = [[EXAMPLE + first, *rest] for first, *rest in listing.examples]
        found[listing.section] = Page(f"{listing.hint} {SKIPPED}".strip(), [*map(_heading, listing.columns)], examples)
    return found


def _heading(column: str) -> str:
    return column.replace("_", " ").capitalize()


def template(system: System[Any], file_name: str) -> bytes:
    wanted, (stem, _, ending) = pages(system), file_name.rpartition(".")
    if not (system.lists or system.blanks):
        raise Refusal(f"The {system.id} rules have no lists to fill in.")
    if lookup(ending, ("xlsx", "csv"), "kind of template that ends in") == "xlsx":
        return _workbook(wanted)
    page = next((page for name, page in wanted.items() if name in stem.lower()), None)
    if page is None:
        raise Refusal(f"A CSV file holds one list, so name it {listed([f'{name}.csv' for name in wanted], 'or')}.")
    file = io.StringIO()
    csv.writer(file).writerows([page.headings, *page.rows])
    return file.getvalue().encode("utf-8-sig")


def _workbook(wanted: dict[str, Page]) -> bytes:
    from demesne.exchange.books import Book  # slow to import

    book = Book()
    for name, page in wanted.items():
        sheet = book.sheet(_heading(name), typed=True)
        sheet.add([page.hint], "aside", fitted=False)
        sheet.head(page.headings)
        for row in page.rows:
            sheet.add(row, "aside" if row[0].startswith(EXAMPLE) else "plain")
    return book.finished()
