"""Decides what each column of a list is for, and names those that are left out."""

from typing import NamedTuple

from demesne.engine.form import LEAVE_OUT
from demesne.engine.typed import listed
from demesne.errors import Problem, slug
from demesne.exchange.grids import GridRow, letters
from demesne.exchange.lists.cells import Cells, is_number, tick
from demesne.exchange.lists.headers import Block, misspelt
from demesne.exchange.lists.labels import Labels
from demesne.exchange.lists.merging import find

# Figures that a list of buildings has, which nobody would take for how many there are.
_NOT_COUNTS = {"cost", "price", "bp", "gp", "value", "district", "level", "year", "turn", "week", "id", "defense", ""}


class Columns(NamedTuple):
    meant: dict[int, str]  # one of the listing's columns
    ticks: dict[int, str]  # in a list of words, a column of ticks stands for its heading: Road, Farm, Claimed
    holders: dict[int, str]  # in a list of counts, a column may be headed by the settlement that has them


def read_columns(cells: Cells, block: Block, rows: list[GridRow], labels: Labels) -> Columns:
    (_, top, meanings), listing = block.header, block.listing
    columns, ignored = Columns({}, {}, {}), []
    for place in block.header.span:
        heading, meant, at = top.cell(place), meanings[place], cells.place((top.number, place))
        filled = [text for row in rows if (text := cells[row.number, place])]
        if meant and meant in columns.meant.values() and listing.shape != "words":
            cells.problems.append(Problem(at, f"Two columns are for '{meant}'."))
        elif meant:
            columns.meant[place] = meant
        elif not filled:
            continue
        elif listing.shape == "counts" and _is_holder(cells, block, heading):
            columns.holders[place] = heading
        elif doubt := _doubt(block, heading, filled, labels):
            chosen = cells.sheet.corrections.get(heading, "")
            doubt.place, doubt.refuses = at, chosen not in (*listing.columns, LEAVE_OUT)
            if not doubt.refuses:
                doubt.why = f"The column '{heading}' is " + (
                    "left out." if chosen == LEAVE_OUT else f"taken as '{chosen}'."
                )
            cells.problems.append(doubt)
            if chosen == LEAVE_OUT:
                cells.take_all((row.number, place) for row in rows)
            else:
                columns.meant[place] = doubt.likely if doubt.refuses else chosen
        elif listing.shape == "words" and slug(heading) and _are_ticks(heading, filled):
            columns.ticks[place] = heading
        elif heading:
            ignored.append(f"'{heading}' ({letters(place)})")
            cells.take_all((row.number, place) for row in rows)
        cells.take((top.number, place))
    if ignored:
        why = f"Columns left out: {listed(ignored)}. Those of {listing.section} are {listed(listing.columns)}."
        cells.sheet.warnings.append(f"{cells.grid.at(top)}: {why}")
    return columns


def _doubt(block: Block, heading: str, filled: list[str], labels: Labels) -> Problem | None:
    """To leave out such a column would probably be to misread the list."""
    listing, meanings = block.listing, block.header.columns
    free = [column for column in listing.columns if column not in meanings]
    if (meant := misspelt(heading, listing)) in free:
        return Problem("", f"There is no column '{heading}'. Did you mean '{meant}'?", heading, free, meant)
    is_figure = bool(labels.path(heading) or _NOT_COUNTS & set(slug(heading).split("_")))
    if "count" in free and not is_figure and all(text.isdecimal() or tick(text) is not None for text in filled):
        why = f"Does '{heading}' say how many there are? If so, head it 'Count'. If not, add a column 'Count'."
        return Problem("", why, heading, ["count"], "count")
    return None


def _are_ticks(heading: str, filled: list[str]) -> bool:
    marks = [
        tick(text) is not None or (is_number(text) and len(text) == 1) or slug(text) == slug(heading) for text in filled
    ]
    return 2 * sum(marks) >= len(marks)


def _is_holder(cells: Cells, block: Block, heading: str) -> bool:
    holders = find(cells.sheet, block.listing.holder[1]) if block.listing.holder else None
    return holders is not None and slug(heading) in (slug(name) for name, _ in holders.named_entries())
