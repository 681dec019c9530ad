"""Settles which dice a table is rolled with, and so what its zeros and open ends stand for."""

import re

from demesne import dice
from demesne.errors import Refusal
from demesne.exchange.tables.draft import Draft
from demesne.exchange.tables.ranges import SIDES, Rolls


def settled(draft: Draft, source: str) -> tuple[str, list[int]]:
    """The dice, and every total that they can give."""
    stated = re.sub(r"\s", "", draft.dice).lower().replace("d%", "d100").replace("−", "-").replace("df", "dF")
    stated = re.sub("^d", "1d", stated)
    _read_zero(draft, stated)
    rolls = [row.rolls for row in draft.rows]
    if stated:
        try:
            return _with_totals(stated, rolls)
        except Refusal as refusal:
            draft.warnings.append(f"The table's own dice cannot be used. {refusal}")
    guess = _implied(rolls)
    try:
        guess, totals = _with_totals(guess, rolls)
    except Refusal as refusal:
        raise Refusal(f"{source}: the rows would need {guess}. {refusal}") from None
    # Rows that start above 1 and fit no dice are as likely to be quantities, or part of a table.
    remarks = draft.guesses if re.fullmatch(r"1d[0-9]+\+[0-9]+", guess) else draft.notes
    remarks.append(f"No dice are named, so they are taken to be {guess}.")
    return guess, totals


def _read_zero(draft: Draft, stated: str) -> None:
    """In a table from 00 to 99, or from 0 to 9 on a d10, the zero is the top face."""
    first, top = min(draft.rows, key=lambda row: row.rolls.low), max(row.rolls.high for row in draft.rows) + 1
    if first.rolls.low == 0 and (stated or "1d100") == f"1d{top}":
        spans = [(max(low, 1), high) for low, high in first.rolls.spans if high]
        first.rolls = first.rolls._replace(spans=(*spans, (top, top)))


def _with_totals(thrown: str, rolls: list[Rolls]) -> tuple[str, list[int]]:
    """The rows show whether a d66 is two dice read as digits, or has 66 sides."""
    if thrown in ("1d44", "1d66", "1d88", "1d666"):
        face, lows = thrown[-1], [each.low for each in rolls]
        fitting = [low for low in lows if re.fullmatch(f"[1-{face}]" * thrown.count(face), str(low))]
        if 2 * len(fitting) > len(lows) and min(lows) > 10:
            thrown = thrown[1:] if face == "6" else f"1d{face}*10+1d{face}"
        elif thrown == "1d66":
            thrown = "1d33*2+1d2-2"
    return thrown, sorted(dice.odds(thrown).chances)


def _implied(rolls: list[Rolls]) -> str:
    low, high = min(each.low for each in rolls), max(each.high for each in rolls)
    if any(each.open_below for each in rolls) and low > 1:
        if any(each.open_above for each in rolls) and 10 <= high <= 12:
            return "2d6"
        low = 1
    if (low, high) == (-4, 4):
        return "4dF"
    if 1 < low <= 6 and high % low == 0 and high // low in SIDES[1:-2]:
        return f"{low}d{high // low}"
    if low == 1 or (low > 1 and high in (*SIDES, 66, 666)):
        return f"1d{high}"
    return f"1d{high - low + 1}{low - 1:+}"
