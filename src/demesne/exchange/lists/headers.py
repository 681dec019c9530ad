"""Finds a list's row of headings, and from it what the list is of."""

import difflib
from collections.abc import Iterator
from typing import Any, NamedTuple

from demesne.engine.form import Blank
from demesne.engine.listings import Listing
from demesne.engine.system import System
from demesne.engine.typed import plural
from demesne.errors import slug
from demesne.exchange.grids import Grid, GridRow

LOWEST_HEADER = 30  # rows from the top
TOTALS = ("total", "value", "example")
_COMMON = dict.fromkeys(("quantity", "qty", "number", "amount"), "count")
_TOTALS = {name: name for name in TOTALS} | dict.fromkeys(("item", "stat", "name", "field", "what"), "total")


class Header(NamedTuple):
    listing: Listing | None  # none for the totals
    row: GridRow
    columns: list[str]  # what each heading means; empty if it is not known


def headings(listing: Listing) -> dict[str, str]:
    """Every spelling of a heading, and the column that it means."""
    known = {**listing.synonyms, **{name: to for name, to in _COMMON.items() if to in listing.columns}}
    known |= {column: column for column in listing.columns}
    return {form: to for name, to in known.items() for form in (plural(name), name.removesuffix("s"))} | known


def misspelt(heading: str, listing: Listing) -> str:
    known = headings(listing)
    close = difflib.get_close_matches(slug(heading[:40]), known, n=1, cutoff=0.8)
    return known[close[0]] if close else ""


def totals(system: System[Any]) -> list[Blank]:
    """The blanks that no list fills, each with a label of its own."""
    listed = {listing.section for listing in system.lists}
    blanks = [(section, blank) for section, each in system.blanks.items() for blank in each]
    found: dict[str, Blank] = {}
    for section, blank in blanks:
        if blank.path.split(".")[0] not in listed:
            label = f"{section}: {blank.label.lower()}" if blank.label in found else blank.label
            found[label] = blank._replace(label=label)
    return list(found.values())


def find_header(system: System[Any], grid: Grid) -> Header | None:
    """The row with most known headings. The sheet's name settles a tie, and then whose first column comes first."""

    def merit(header: Header) -> tuple[int, ...]:
        section, key = (header.listing.section, header.listing.columns[0]) if header.listing else ("totals", "total")
        known, titles = set(filter(None, header.columns)), [grid.name, *grid.rows[0].cells[:1]]
        own = key in map(slug, header.row.cells)
        named = any(section in slug(title) for title in titles)
        return len(known), named, own, next(filter(None, header.columns)) == key, header.row.number

    best = max(_headers(system, grid), key=merit, default=None)
    return best if best and sum(map(bool, best.columns)) > 1 else _bare_totals(system, grid) or best


def _headers(system: System[Any], grid: Grid) -> Iterator[Header]:
    known = [(listing, headings(listing)) for listing in system.lists]
    for row in grid.rows[:LOWEST_HEADER]:
        names = [slug(cell[:40]) for cell in row.cells]
        if {"total", "value"} <= set(columns := [_TOTALS.get(name, "") for name in names]):
            yield Header(None, row, columns)
        for listing, spellings in known:
            columns, key = [spellings.get(name, "") for name in names], listing.columns[0]
            if key in columns:
                # Beside a column `planet`, one called `name` is something else.
                others = [
                    column == key and name != key and key in names for name, column in zip(names, columns, strict=True)
                ]
                yield Header(
                    listing, row, [column * (not other) for column, other in zip(columns, others, strict=True)]
                )
            elif sum(map(bool, columns)) > 0 and any(misspelt(name, listing) == key for name in names):
                yield Header(listing, row, columns)


def _bare_totals(system: System[Any], grid: Grid) -> Header | None:
    """Totals need no headings: `Size, 30` says what it is."""
    labels = {slug(name) for blank in totals(system) for name in (blank.path, blank.label)}
    first = min((next(n for n, cell in enumerate(row.cells) if cell) for row in grid.rows), default=0)
    if sum(slug(row.cell(first)[:40]) in labels and bool(row.cell(first + 1)) for row in grid.rows[:200]) < 2:
        return None
    return Header(None, GridRow(0, []), [""] * first + ["total", "value"])
