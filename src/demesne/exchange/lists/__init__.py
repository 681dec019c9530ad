"""Moving in from a YAML sheet, from spreadsheets, or from both: they all become the one form that a system reads."""

from collections.abc import Iterable, Mapping
from typing import Any

from demesne.engine.form import Document, Form
from demesne.engine.system import System
from demesne.engine.typed import listed
from demesne.errors import FileProblems, Problem, Refusal, slug
from demesne.exchange.grids import read_grids
from demesne.exchange.lists.cells import Cells
from demesne.exchange.lists.headers import Block, Layout
from demesne.exchange.lists.labels import Labels
from demesne.exchange.lists.merging import noting
from demesne.exchange.lists.rows import ListReader
from demesne.exchange.lists.templates import pages
from demesne.exchange.lists.totals import TotalsReader
from demesne.exchange.sources import Source
from demesne.exchange.yaml_form import parse_form

MOST_FILES = 20


def read_sheet(
    system: System[Any],
    sources: Iterable[Source],
    typed: Form | None = None,
    corrections: Mapping[str, str] | None = None,
) -> Document:
    """`typed` is what has been typed in already. The rows' problems wait in the result, to be told with the rest."""
    sources = sorted(sources, key=lambda source: source.is_spreadsheet)
    if len(sources) > MOST_FILES:
        raise Refusal(f"Moving in takes {MOST_FILES} files at most.")
    problems: list[Problem] = []
    unreadable: list[Problem] = []
    sheet = Document({}, sources[0].name if sources else "The sheet", corrections=corrections or {})
    grids: list[tuple[Cells, list[Block]]] = []
    for source in sources:
        try:
            if source.is_spreadsheet:
                grids += _laid_out(system, source, sheet, problems)
            elif typed is None:
                typed = parse_form(source.text, source.name)
            else:
                raise Refusal(
                    f"{source.name} would be a second sheet. Only lists, as CSV, xlsx or ods, can be added to one."
                )
        except Refusal as refusal:
            unreadable.append(Problem("", str(refusal)))
    if typed is not None:
        typed.warnings += sheet.warnings
        sheet.value, sheet.place, sheet.warnings = typed.value, typed.place, typed.warnings
        problems += typed.problems if isinstance(typed, Document) else []
    _read(system, grids)
    if unreadable:
        raise FileProblems(unreadable + [problem for problem in problems if problem.refuses])
    sheet.problems = problems
    return sheet


def _laid_out(
    system: System[Any], source: Source, sheet: Document, problems: list[Problem]
) -> list[tuple[Cells, list[Block]]]:
    found = []
    for grid in read_grids(source, hidden_too=True):
        if grid.hidden:
            sheet.warnings.append(f"{grid.place} is hidden, and is left out.")
            continue
        cells, layout = Cells(grid, sheet, problems), Layout(system, grid)
        blocks = layout.blocks()
        has_totals = not blocks and TotalsReader(cells, system).is_of_totals
        if has_totals or (blocks := blocks or layout.bare_list()):
            found.append((cells, blocks))
        else:
            sheet.warnings.append(f"{grid.place} has no headings that Demesne knows, and is left out.")
    if not found:
        needs = [f"'{each.columns[0]}' for {each.section}" for each in system.lists] + ["'value' for totals"]
        raise Refusal(
            f"{source.name} has no row of headings that Demesne knows. It needs a column {listed(needs, 'or')}."
        )
    return found


def _read(system: System[Any], grids: list[tuple[Cells, list[Block]]]) -> None:
    lists, labels = [(cells, block) for cells, blocks in grids for block in blocks], Labels(system)
    for cells, block in lists:
        cells.reserve((row.number, place) for row in (block.header.row, *block.rows) for place in block.header.span)
    readers = [TotalsReader(cells, system) for cells, _ in grids]
    for reader in sorted(readers, key=lambda reader: not reader.is_plain):
        reader.read()
        reader.cells.release()
    # Where a thing is listed in its own right, that list decides its spelling and its order.
    for cells, block in sorted(lists, key=lambda each: bool(each[1].listing.holder)):
        with noting(cells.problems):
            ListReader(cells, block, labels).read()
    titles = {slug(words) for name, page in pages(system).items() for words in (name, page.hint)}
    for cells, _ in grids:
        for row in cells.grid.rows:
            if all(slug(text) in titles for text in row.cells if text):
                cells.take_all((row.number, column) for column in range(len(row.cells)))
        cells.warn_of_the_rest()
