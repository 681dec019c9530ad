"""Random tables, in whatever shape people have them."""

import re

from demesne.errors import Refusal, lookup
from demesne.exchange.grids import MOST_ROWS, SEPARATORS, Grid, read_grids, separated, tidy
from demesne.exchange.sources import Source
from demesne.exchange.tables.foundry import roll_tables
from demesne.exchange.tables.gridded import grid_table, markdown_grids, role, stacked
from demesne.exchange.tables.pasted import pasted_tables
from demesne.exchange.tables.ranges import cell_meanings
from demesne.exchange.tables.review import reviewed
from demesne.exchange.tables.table import Draft, RandomTable

MOST_TABLES = 200


def read_table(source: Source, which: str = "") -> RandomTable:
    """Of several tables in one file, the one with that name or number, or else the longest."""
    drafts = [draft for draft in _drafts(source) if draft.rows]
    if not drafts:
        raise Refusal(f"{source.name} holds no table.")
    if len(drafts) > MOST_TABLES:
        raise Refusal(f"{source.name} holds more than {MOST_TABLES} tables.")
    names = {str(number): draft.name for number, draft in enumerate(drafts, 1)}
    draft = drafts[int(lookup(which, names, "table")) - 1] if which else max(drafts, key=lambda d: len(d.rows))
    if len(drafts) > 1 and not which:
        draft.warnings.append(f"The file holds {len(drafts)} tables, and this is the longest.")
    return reviewed(draft, source.name, list(names.values()))


def _drafts(source: Source) -> list[Draft]:
    if source.is_spreadsheet:
        return [draft for grid in read_grids(source) for draft in _from_cells(grid)]
    if source.ending == ".json" or re.match(r'\s*(?:\{\s*"|\[\s*[{"])', source.text):
        return roll_tables(source)
    if grids := markdown_grids(source.text, source.stem, source.name):
        return [draft for grid in grids for draft in _from_cells(grid, has_header=True)]
    if _has_cells(source.text):
        return _from_cells(separated(source))
    spaced = tidy(enumerate((line.split(maxsplit=1) for line in source.text.split("\n", MOST_ROWS)), 1))
    if any(len(row.cells) == 2 and [*map(role, row.cells)] == ["weight", "text"] for row in spaced[:3]):
        return _from_cells(Grid(source.stem, source.name, "line", spaced))
    return pasted_tables(source.text, source.stem, source.name)


def _has_cells(text: str) -> bool:
    """Whether a paste is CSV or the like: below any title, one separator parts the cells of nearly every line."""
    lines = [line.strip() for line in text.split("\n", 500)[:500] if line.strip()]
    for separator in SEPARATORS:
        body = lines[next((n for n, line in enumerate(lines[:4]) if separator in line), 0) :]
        split = [[cell.strip('" ') for cell in line.split(separator)] for line in body if separator in line]
        if len(split) >= max(2, 0.9 * len(body)):
            headed = any(role(cell) not in ("", "text") for cells in split[:2] for cell in cells)
            # In `13,14 Wolves`, the comma is between two rolls.
            rolls = [cell_meanings(a) and not (separator == "," and re.match("[0-9]+ ", b)) for a, b, *_ in split[1:]]
            if headed or 2 * sum(map(bool, rolls)) > len(rolls):
                return True
    return False


def _from_cells(grid: Grid, has_header: bool = False) -> list[Draft]:
    """Cells with no column of numbers are read as the lines that they would be in a paste."""
    if found := [draft for draft in map(grid_table, stacked(grid)) if draft]:
        return found
    rows = grid.rows[1:] if has_header or (grid.rows and all(map(role, grid.rows[0].cells))) else grid.rows
    lines = [""] * max((row.number for row in rows), default=0)
    for row in rows:
        joint = f"{grid.separator} " if grid.separator in (",", ";") else ": "
        lines[row.number - 1] = joint.join(filter(None, row.cells)).replace("\n", " ")
    drafts = pasted_tables("\n".join(lines), grid.name, grid.place)
    for each in drafts:
        each.unit = grid.unit
    return drafts
