"""Finds a table's gaps and overlaps, and names what was left out."""

import bisect
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from demesne.engine.kit.importers import numbered
from demesne.engine.typed import listed
from demesne.errors import Refusal
from demesne.exchange.tables.columns import role
from demesne.exchange.tables.draft import UNNUMBERED, Cell, Draft, Page
from demesne.exchange.tables.markup import OTHER_TABLE
from demesne.exchange.tables.ranges import DICE
from demesne.exchange.tables.table import RandomTable, Row, spelt
from demesne.exchange.tables.throws import settled

MOST_RESULTS = 1_000
LONGEST_RESULT = 4_000
MOST_WARNINGS = 30
MOST_QUOTED = 10  # stretches that are left out. The rest are named by their lines alone


def reviewed(draft: Draft, pages: list[Page], source: str, *, asked_for: bool) -> RandomTable:
    if sum(len(row.rolls.spans) for row in draft.rows) > MOST_RESULTS:
        raise Refusal(f"{source}: the table has more than {MOST_RESULTS:,} rows.")
    page = next(page for page in pages if draft in page.drafts)
    thrown, totals = settled(draft, source)
    rows = [Row(*span, r.wording.text, r.line, r.description.text) for r in draft.rows for span in r.rolls.on(totals)]
    rows.sort(key=lambda row: (row.low, row.line))
    faults = [*draft.warnings, *_odd_rows(draft, page.unit), *_faults(rows, page.unit, thrown, totals)]
    if len(faults) > MOST_WARNINGS:
        faults[MOST_WARNINGS:] = [f"There are {len(faults) - MOST_WARNINGS:,} more warnings about its rows."]
    names = [each.name for page in pages for each in page.drafts]
    others = [f"The file holds {len(names)} tables. {_others(draft, pages)}"] if names[1:] else []
    left_out = [line for each in pages for line in _left_out(each, _unit(each, pages))]
    if headings := [cell for cell in draft.headings if not _is_understood(cell.text, draft)]:
        quoted = listed(f"'{cell.text}'" for cell in sorted(headings, key=lambda cell: cell.line))
        draft.notes.insert(0, f"Taken for headings, on {_lines(headings, page.unit)}: {quoted}.")
    hits = Counter(total for row in rows for total in _between(totals, row.low, row.high))
    doubts = {
        "The file holds other tables, and none was chosen.": others and not asked_for,
        "Part of the file is left out.": left_out,
        "Part of its layout is a guess.": draft.guesses,
        "It has no numbers and names no dice.": UNNUMBERED in draft.notes,
        "It has only one row.": len(rows) == 1,
        "Most rolls have no row, or several.": 2 * sum(count == 1 for count in hits.values()) < len(totals),
    }
    warnings = [*others * (not asked_for), *draft.guesses, *left_out, *faults]
    notes = draft.notes + others * asked_for
    return RandomTable(draft.name[:200], thrown, rows, warnings, notes, names, [d for d in doubts if doubts[d]])


def _is_understood(heading: str, draft: Draft) -> bool:
    """Whether it says no more than the table's name, its dice, or what a column is for."""
    rest = re.sub(DICE, "", heading.replace(draft.name, "")).strip(" ():-–")
    return not rest or bool(role(rest) or role(heading))


def _unit(page: Page, pages: list[Page]) -> str:
    return f"{page.name}, {page.unit}" if len(pages) > 1 else page.unit


def _lines(cells: Iterable[Cell], unit: str) -> str:
    return numbered(unit, (cell.line for cell in cells))


def _others(draft: Draft, pages: list[Page]) -> str:
    held = ((page, [cell for other in page.drafts if other is not draft for cell in other.cells]) for page in pages)
    return f"The rest are left out: {'; '.join(_lines(cells, _unit(page, pages)) for page, cells in held if cells)}."


def _left_out(page: Page, unit: str) -> Iterator[str]:
    """Every cell that is in no table."""
    held = {cell for draft in page.drafts for cell in draft.cells}
    filled = sorted((cell for cell in page.cells if cell.text or cell.fault), key=lambda cell: cell.line)
    faults = {cell.line: cell.fault for cell in filled if cell.fault and cell not in held}
    groups = itertools.groupby(filled, lambda cell: None if cell in held else cell.line in faults and cell.line)
    stretches = [list(cells) for key, cells in groups if key is not None]
    for cells in stretches[:MOST_QUOTED]:
        words = " ".join(" ".join(cell.text for cell in cells[:20]).split())
        why = faults.get(cells[0].line) or f"left out, as no part of a table: '{words[:60]}{'…' * (len(words) > 60)}'"
        place = _lines(cells, unit)
        yield f"{place[0].upper()}{place[1:]}: {why}"
    if rest := [cell for cells in stretches[MOST_QUOTED:] for cell in cells]:
        yield f"Also left out: {_lines(rest, unit)}."


def _odd_rows(draft: Draft, unit: str) -> Iterator[str]:
    for row in draft.rows:
        text, rolls = row.wording.text + row.description.text, spelt(row.rolls.low, row.rolls.high)
        oddities = {
            f"a campaign keeps only the first {LONGEST_RESULT:,} characters of a row.": len(text) > LONGEST_RESULT,
            f"a spreadsheet has turned the range into a date. It is taken for {rolls}.": row.rolls.from_date,
            "the row has no text.": not text,
            "it rolls on another table, which is not followed. Its name is kept.": OTHER_TABLE in text,
        }
        yield from (f"{unit.capitalize()} {row.line}: {oddity}" for oddity in oddities if oddities[oddity])


def _between(totals: list[int], low: int, high: int) -> list[int]:
    return totals[bisect.bisect_left(totals, low) : bisect.bisect_right(totals, high)]


def _faults(rows: list[Row], unit: str, thrown: str, totals: list[int]) -> Iterator[str]:
    def gap(low: int, high: int, where: str) -> Iterator[str]:
        if missing := _between(totals, low, high):
            yield f"Gap {where}: no row has {spelt(missing[0], missing[-1])}, which would be rolled again."

    yield from gap(totals[0], rows[0].low - 1, f"before {unit} {rows[0].line}")
    highest = rows[0]
    for row in itertools.islice(rows, 1, None):
        yield from gap(highest.high + 1, row.low - 1, f"after {unit} {highest.line}")
        if row.low <= highest.high:
            shared = spelt(row.low, min(row.high, highest.high))
            yield f"Overlap of {unit}s {highest.line} and {row.line}: both have {shared}, and would come up together."
        highest = max(highest, row, key=lambda each: each.high)
    yield from gap(highest.high + 1, totals[-1], f"after {unit} {highest.line}")
    if beyond := [row.rolls for row in rows if not _between(totals, row.low, row.high)]:
        some = listed(beyond[:5] + [f"{len(beyond) - 5} more"] * (len(beyond) > 5))
        yield f"{thrown} never rolls {some} without a modifier."
