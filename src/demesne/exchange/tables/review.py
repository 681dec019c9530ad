"""Settles which dice a table is rolled with, and finds its gaps and overlaps."""

import bisect
import itertools
import re
from collections.abc import Iterator

from demesne import dice
from demesne.engine.typed import listed
from demesne.errors import Refusal
from demesne.exchange.tables.table import Draft, RandomTable, Row, spelt

MOST_RESULTS = 1_000
LONGEST_RESULT = 4_000
MOST_WARNINGS = 30
SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100)
DICE = r"(?:[1-9][0-9]?)?[dD](?:[1-9][0-9]{0,3}|%)(?: ?[-+−] ?(?:[0-9]?[dD])?[1-9][0-9]?(?![0-9]))?"


def reach(stated: str) -> tuple[int, int] | None:
    """The lowest and highest totals of simple dice."""
    try:
        thrown = dice.parse(stated)
    except Refusal:
        return None
    return thrown.total_when(thrown.showing[0]), thrown.total_when(thrown.showing[-1])


def reviewed(draft: Draft, source: str, names: list[str]) -> RandomTable:
    if sum(len(row.rolls.spans) for row in draft.rows) > MOST_RESULTS:
        raise Refusal(f"{source}: the table has more than {MOST_RESULTS:,} rows.")
    for row in draft.rows:
        if len(row.text) + len(row.description) > LONGEST_RESULT:
            draft.warn(row.line, f"a campaign keeps only the first {LONGEST_RESULT:,} characters of a row.")
        if row.rolls.from_date:
            guess = spelt(row.rolls.low, row.rolls.high)
            draft.warn(row.line, f"a spreadsheet has turned the range into a date. It is taken for {guess}.")
        if not row.text:
            draft.warn(row.line, "the row has no text.")
    rows = [Row(*span, row.text, row.line, row.description) for row in draft.rows for span in row.rolls.spans]
    _read_zero(rows, draft)
    thrown, totals = _dice(draft, rows, source)
    _stretch(rows, draft, totals)
    rows.sort(key=lambda row: (row.low, row.line))
    warnings = [*draft.warnings, *_faults(rows, draft.unit, thrown, totals)]
    if len(warnings) > MOST_WARNINGS:
        warnings[MOST_WARNINGS:] = [f"There are {len(warnings) - MOST_WARNINGS:,} more warnings."]
    return RandomTable(draft.name[:200], thrown, rows, warnings, draft.notes, names)


def _read_zero(rows: list[Row], draft: Draft) -> None:
    """In a table from 00 to 99, or from 0 to 9 on a d10, the zero is the top face."""
    first, top = min(rows, key=lambda row: row.low), max(row.high for row in rows) + 1
    if first.low == 0 and (_plain(draft.dice) == f"1d{top}" if draft.dice else top == 100):
        rows.append(Row(top, top, first.text, first.line, first.description))
        first.low = 1
        if not first.high:
            rows.remove(first)


def _plain(stated: str) -> str:
    text = re.sub(r"\s", "", stated).lower().replace("d%", "d100").replace("−", "-")
    return "d66" if text in ("d66", "1d66") else re.sub("^d", "1d", text)


def _dice(draft: Draft, rows: list[Row], source: str) -> tuple[str, list[int]]:
    if draft.dice:
        try:
            return _plain(draft.dice), _totals(_plain(draft.dice))
        except Refusal as refusal:
            draft.warnings.append(f"The table's own dice cannot be used. {refusal}")
    guess = _implied(rows, draft)
    try:
        totals = _totals(guess)
    except Refusal as refusal:
        raise Refusal(f"{source}: the rows would need {guess}. {refusal}") from None
    draft.notes.append(f"No dice are named, so they are taken to be {guess}.")
    return guess, totals


def _totals(thrown: str) -> list[int]:
    return sorted(dice.odds(thrown).chances)


def _implied(rows: list[Row], draft: Draft) -> str:
    low, high = min(row.low for row in rows), max(row.high for row in rows)
    if low >= 11 and high == 66 and all(re.fullmatch("[1-6]{4}", f"{row.low}{row.high}") for row in rows):
        return "d66"
    if any(row.rolls.open_below for row in draft.rows) and low > 1:
        low = 2 if any(row.rolls.open_above for row in draft.rows) and high == 12 else 1
    if 1 < low <= 6 and high % low == 0 and high // low in SIDES[1:-2]:
        return f"{low}d{high // low}"
    if low >= 1 and (high in SIDES or low == 1):
        return "1d33*2+1d2-2" if high == 66 else f"1d{high}"  # d66 is two dice read as digits
    return f"1d{high - low + 1}{low - 1:+}"


def _stretch(rows: list[Row], draft: Draft, totals: list[int]) -> None:
    """An open end goes as far as the dice do."""
    below = {(row.line, row.rolls.low) for row in draft.rows if row.rolls.open_below}
    above = {(row.line, row.rolls.high) for row in draft.rows if row.rolls.open_above}
    for row in rows:
        row.low = min(row.low, totals[0]) if (row.line, row.low) in below else row.low
        row.high = max(row.high, totals[-1]) if (row.line, row.high) in above else row.high


def _faults(rows: list[Row], unit: str, thrown: str, totals: list[int]) -> Iterator[str]:
    def between(low: int, high: int) -> list[int]:
        return totals[bisect.bisect_left(totals, low) : bisect.bisect_right(totals, high)]

    def gap(low: int, high: int, where: str) -> Iterator[str]:
        if missing := between(low, high):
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
    if beyond := [row.rolls for row in rows if not between(row.low, row.high)]:
        some = listed(beyond[:5] + [f"{len(beyond) - 5} more"] * (len(beyond) > 5))
        yield f"{thrown} never rolls {some} without a modifier."
