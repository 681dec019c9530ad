"""The sheet, the history and the ledger as a workbook."""

import re

from demesne.campaign.views.trends import trends
from demesne.engine.sheet import HexMap
from demesne.engine.state import GM
from demesne.exchange.books import Book, Sheet
from demesne.exchange.exports.blocks import Plain, plain, plot, the_map
from demesne.exchange.exports.edition import Edition


def workbook(edition: Edition) -> bytes:
    book = Book()
    _sheet(book.sheet("Sheet"), edition)
    _history(book.sheet("History"), edition)
    _ledger(book.sheet("Ledger"), edition)
    if block := the_map(edition.view):
        _list(book, "Map", plain(block, edition.view))
    _list(book, "Plot", plot(edition.view))
    return book.finished()


def _list(book: Book, name: str, table: Plain) -> None:
    if table.rows:
        sheet = book.sheet(name)
        sheet.head(table.columns)
        for row in table.rows:
            sheet.add(row)


def _sheet(sheet: Sheet, edition: Edition) -> None:
    for view in edition.views:
        sheet.add([view.name], "title", fitted=False)
        sheet.add(
            [f"{view.date}, turn {view.turn + 1}." + f" It has ended: {view.ended}." * bool(view.ended)],
            "aside",
            fitted=False,
        )
        for table in (plain(block, view) for block in view.sheet() if not isinstance(block, HexMap)):
            sheet.add([])
            if table.title:
                sheet.add([table.title], "title", fitted=False)
            if table.columns:
                sheet.add(table.columns, "heading")
            for row in table.rows:
                sheet.add(
                    [_number(cell) for cell in row],
                    fitted=len(row) > (1 if table.columns else 2) or isinstance(row[-1], int),
                )
        sheet.add([])


def _number(cell: str | int) -> str | int:
    """So that it can be added up. `0304` is a name."""
    is_number = isinstance(cell, str) and re.fullmatch(r"[-+]?(0|[1-9][0-9]{0,2}(,?[0-9]{3}){0,4})", cell)
    return int(str(cell).replace(",", "")) if is_number else cell


def _history(sheet: Sheet, edition: Edition) -> None:
    sheet.head(["After turn", "Date", "Domain", *edition.view.stat_titles.values()])
    for view in edition.views:
        history = trends(edition.campaign, view)
        for place, turn in enumerate(history.turns):
            date = view.date_of(turn) + " (so far)" * (turn > view.turn) if place else "At the start"
            sheet.add([turn, date, view.name, *(values[place] for values in history.stats.values())])


def _ledger(sheet: Sheet, edition: Edition) -> None:
    view = edition.view
    names = {holder.id: holder.name for holder in view.holders()}
    sheet.head(["Turn", "Date", "Phase", "Domain", "Rule", "What happened", "Changes", "Who", "Why", "When (UTC)"])
    for entry in edition.entries():
        if entry.lines or entry.shifts:
            text = "\n".join("Secret: " * (line.audience == GM) + line.text for line in entry.lines)
            where = (entry.turn, view.date_of(entry.turn), entry.phase, names.get(entry.domain, ""), entry.title)
            when = entry.when.replace("T", " ").removesuffix("+00:00")
            sheet.add([*where, text, edition.moved(entry.shifts), entry.who, entry.why, when])
