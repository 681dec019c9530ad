"""Writes a spreadsheet's rows into a moving-in sheet, each with the place that it came from."""

import re
from collections.abc import Iterator
from typing import Any

from demesne.engine.form import Form
from demesne.engine.listings import Listing
from demesne.engine.system import System
from demesne.engine.typed import listed
from demesne.errors import slug
from demesne.exchange.grids import Grid, GridRow
from demesne.exchange.lists.headers import Header, misspelt, totals

EXAMPLE = "e.g. "  # a row that begins so is the template's own
_NOTHING = re.compile(r"[-–—]|n/a|#n/a", re.IGNORECASE)
_YES, _NO = ("yes", "y", "true", "x", "✓", "✔", "1"), ("no", "n", "false", "0")

Cells = dict[str, Form]


def read_totals(grid: Grid, header: Header, system: System[Any], sheet: Form) -> None:
    paths = {slug(name): blank.path for blank in totals(system) for name in (blank.label, blank.path)}
    for row in _rows(grid, header):
        label, value = (row.cell(header.columns.index(column)) for column in ("total", "value"))
        if label and slug(label) != "total" and value and not _NOTHING.fullmatch(value):
            section, _, name = paths.get(slug(label), label.rstrip(":")).rpartition(".")
            form = Form(value, grid.at(row), f"'{label}'", sheet.warnings)
            _put(_thing(sheet, section, form) if section else sheet, name, form)


def read_list(grid: Grid, header: Header, listing: Listing, sheet: Form) -> None:
    columns, key, holder = _columns(grid, header, listing, sheet), listing.columns[0], None
    for row in _rows(grid, header):
        at = Form(None, grid.at(row), f"The {key}", sheet.warnings)
        cells = _cells(row, columns, at, grid, listing)
        above, holder = holder, cells.pop(listing.holder[0], None) if listing.holder else None
        if key not in cells:
            holder = holder or above
            if cells:
                at.fail(f"the row names no {key}.")
            continue
        name = cells.pop(key).text()
        if slug(name) in ("total", "totals", "sum"):
            continue
        at.name = f"'{name}'"
        if listing.shape == "words":
            at.value = [word for column, cell in cells.items() for word in _words(column, cell, listing)] or None
            _put(_section(sheet, listing.section, at), name, at)
            if holder:
                where = Form(name, at.place, at.name, at.warnings)
                _put(_owner(sheet, listing, holder), key, where, agreeing=True)
            continue
        if above and not holder:
            holder = above
            at.warn(
                f"No {listing.holder and listing.holder[0]} is given, so it is {holder.text()}, as in the row above."
            )
        section = _section(_owner(sheet, listing, holder), listing.section, at)
        (_add_count if listing.shape == "counts" else _add_details)(section, name, cells, at, listing)


def _owner(sheet: Form, listing: Listing, holder: Form | None) -> Form:
    return (
        _thing(_section(sheet, listing.holder[1], holder), holder.text(), holder)
        if holder and listing.holder
        else sheet
    )


def _rows(grid: Grid, header: Header) -> Iterator[GridRow]:
    for row in grid.rows:
        first = next(filter(None, row.cells))
        if row.number > header.row.number and row.cells != header.row.cells and not first.startswith((EXAMPLE, "# ")):
            yield row


def _columns(grid: Grid, header: Header, listing: Listing, sheet: Form) -> list[str]:
    """In a list of words, a column of ticks stands for its own heading: Road, Farm, Claimed."""
    at, columns, ignored = Form(None, grid.at(header.row), "", sheet.warnings), list(header.columns), []
    for place, heading in enumerate(header.row.cells):
        filled = {row.cell(place).lower() for row in _rows(grid, header)} - {"", "-"}
        if columns[place] and columns[place] in columns[:place] and listing.shape != "words":
            at.fail(f"two columns are for '{columns[place]}'.")
        elif columns[place] or not filled:
            continue
        elif (meant := misspelt(heading, listing)) and meant not in columns:
            at.fail(f"There is no column '{heading}'. Did you mean '{meant}'?")
        elif listing.shape == "words" and slug(heading) and filled <= {*_YES, *_NO}:
            columns[place] = slug(heading)
        else:
            ignored.append(f"'{heading}'" if heading else "one with no heading")
    if listing.columns[0] not in columns:
        at.fail(f"A list of {listing.section} needs a column '{listing.columns[0]}'.")
    if ignored:
        at.warn(f"Columns left out: {listed(ignored)}. Those of {listing.section} are {listed(listing.columns)}.")
    return columns


def _cells(row: GridRow, columns: list[str], at: Form, grid: Grid, listing: Listing) -> Cells:
    cells: Cells = {}
    if len(row.cells) > len(columns) and grid.separator:
        at.fail(
            f"the row has more cells than there are headings. Put quotation marks round text with '{grid.separator}'."
        )
    for column, cell in zip(columns, row.cells, strict=False):
        if column and cell and not _NOTHING.fullmatch(cell):
            text = ", ".join(filter(None, [cells[column].text() if column in cells else "", *cell.split("\n")]))
            ticked = text in ("x", "X", "✓", "✔") and column not in listing.columns[:2]
            cells[column] = Form("yes" if ticked else text, at.place, f"'{column}'", at.warnings)
    return cells


def _words(column: str, cell: Form, listing: Listing) -> list[Form]:
    if column in listing.columns:
        return _split(cell)
    if cell.text().lower() in _YES:
        return [Form(column, cell.place, cell.name, cell.warnings)]
    # Not to be claimed is to be unclaimed, and that is a word too.
    return [Form(f"un{column}", cell.place, cell.name, cell.warnings)] * (column.endswith("ed") and column[:2] != "un")


def _split(cell: Form) -> list[Form]:
    return Form(re.sub(r"[;/+&]| and ", ",", cell.text()), cell.place, cell.name, cell.warnings).entries()


def _add_details(section: Form, name: str, cells: Cells, at: Form, listing: Listing) -> None:
    second = cells.get(listing.columns[1])
    if second and second.says(*listing.absent):
        _put(section, name, second)
        return
    held = _find(section, name)
    if held is not None and held.place.rpartition(", ")[0] == at.place.rpartition(", ")[0]:
        at.fail(f"'{name}' is given twice.")
    entry = _thing(section, name, at)
    for column, cell in cells.items():
        _put(entry, column, cell, agreeing=True)
    entry.value = entry.value or None


def _add_count(section: Form, name: str, cells: Cells, at: Form, listing: Listing) -> None:
    """A count includes the places that are given. The same thing may be in many rows."""
    count = cells.pop("count", at)
    places = [place for cell in cells.values() for place in _split(cell)]
    unplaced = count.number(len(places) or 1, low=len(places)) - len(places)
    if (entry := _find(section, name)) is None:
        entry = section.parts()[name] = at
    else:
        earlier = entry.entries() or [Form("1", entry.place)]
        unplaced += sum(each.number() for each in earlier if each.text().isdecimal())
        places = [each for each in earlier if not each.text().isdecimal()] + places
    rest = Form(str(unplaced), at.place, at.name, at.warnings)
    entry.value = [*places, *[rest] * bool(unplaced)] if places else rest.value


def _find(form: Form, name: str) -> Form | None:
    parts = form.parts()
    if name in parts or len(parts) > 500:  # a system finds twins in so long a list by itself
        return parts.get(name)
    return next((part for key, part in parts.items() if slug(key) == slug(name)), None)


def _section(form: Form, name: str, at: Form) -> Form:
    """Made if it is not there, and with its things by name however they were typed."""
    section = _part(form, name, at)
    if not isinstance(section.value, dict):
        section.value = dict(section.named_entries())
    return section


def _thing(section: Form, name: str, at: Form) -> Form:
    """Made if it is not there. A bare word that was typed for it cannot be joined with details."""
    thing = _part(section, name, at)
    if not isinstance(thing.value, dict | None):
        at.fail(f"'{name}' is given twice: here, and in {thing.place}.")
    thing.value = thing.value or {}
    return thing


def _part(form: Form, name: str, at: Form) -> Form:
    part = _find(form, name)
    return form.parts().setdefault(name, Form({}, at.place, f"'{name}'", at.warnings)) if part is None else part


def _put(form: Form, name: str, part: Form, *, agreeing: bool = False) -> None:
    held = _find(form, name)
    if held is None:
        form.parts()[name] = part
    elif not (agreeing and isinstance(part.value, str) and held.says(slug(part.value))):
        part.fail(f"'{name}' is given twice: here, and in {held.place}.")
