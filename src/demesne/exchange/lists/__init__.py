"""Moving in from a YAML sheet, from spreadsheets, or from both: they all become the one form that a system reads."""

from collections.abc import Iterable
from typing import Any

from demesne.engine.form import Form
from demesne.engine.system import System
from demesne.engine.typed import listed
from demesne.errors import Refusal
from demesne.exchange.grids import read_grids
from demesne.exchange.lists.headers import find_header
from demesne.exchange.lists.rows import read_list, read_totals
from demesne.exchange.sources import Source
from demesne.exchange.yaml_form import parse_form

MOST_FILES = 20


def read_sheet(system: System[Any], sources: Iterable[Source], sheet: Form | None = None) -> Form:
    """`sheet` is what has been typed in already, if anything."""
    sources = sorted(sources, key=lambda source: source.is_spreadsheet)
    if len(sources) > MOST_FILES:
        raise Refusal(f"Moving in takes {MOST_FILES} files at most.")
    for source in sources:
        if source.is_spreadsheet:
            sheet = sheet or Form({}, source.name)
            _add_spreadsheet(system, source, sheet)
        elif sheet is None:
            sheet = parse_form(source.text, source.name)
        else:
            raise Refusal(
                f"{source.name} would be a second sheet. Only lists, as CSV, xlsx or ods, can be added to one."
            )
    return sheet or Form({}, "The sheet")


def _add_spreadsheet(system: System[Any], source: Source, sheet: Form) -> None:
    headers = [(grid, find_header(system, grid)) for grid in read_grids(source)]
    if not any(header for _, header in headers):
        needs = listed(
            [f"'{each.columns[0]}' for {each.section}" for each in system.lists] + ["'value' for totals"], "or"
        )
        raise Refusal(f"{source.name} has no row of headings that Demesne knows. It needs a column {needs}.")
    # Where a thing is listed in its own right, that list decides its spelling and its order.
    for grid, header in sorted(headers, key=lambda each: bool(each[1] and each[1].listing and each[1].listing.holder)):
        if header is None:
            sheet.warnings.append(f"{grid.place} has no headings that Demesne knows, and is left out.")
        elif header.listing:
            read_list(grid, header, header.listing, sheet)
        else:
            read_totals(grid, header, system, sheet)
