"""A table's dice and a row's rolls, as people and spreadsheets write them. One spelling can have several meanings."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from demesne import dice
from demesne.errors import Refusal

SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100)
DICE = r"(?:[1-9][0-9]?)?[dD](?:[1-9][0-9]{0,3}|%|F(?![a-z]))(?: ?[-+−] ?(?:[0-9]?[dD])?[1-9][0-9]?(?![0-9]))?"
STATED = re.compile(rf"(?<![\w-]){DICE}(?![0-9a-z])")
HEADER = re.compile(rf"(?i:(?:roll|dice):? ?)?\(?({DICE})\)?(?![0-9a-z])[ :.–—-]*(.{{0,80}})")

# The last three are a dash that has been through the wrong encoding.
_DASH = r" ?(?:--?|[‐‑‒–—―−~]|to|\.{2,3}|…|â€[“”]|‚Ä[ìî]|\ufffd) ?"
_NUMBER = r"[-−–+]?[0-9]{1,5}"
_UP = r" ?\+| (?:or|and) (?:more|higher|above|over|greater|up)"
_DOWN = r" (?:or|and) (?:less|lower|below|under|fewer)|[-−–](?=$|[,:] )"
_ONE = rf"(?:([<>]=?|[≤≥]) ?)?({_NUMBER})(?:{_DASH}({_NUMBER})|({_UP})|({_DOWN}))?"
_PART = re.compile(_ONE, re.IGNORECASE)
SPELLING = re.compile(rf"{_ONE}(?:, ?{_ONE}){{0,11}}", re.IGNORECASE)

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


class Rolls(NamedTuple):
    spans: tuple[tuple[int, int], ...]  # ascending, and not touching
    open_below: bool = False
    open_above: bool = False
    from_date: bool = False

    @classmethod
    def of(cls, low: int, high: int) -> "Rolls":
        return cls(((low, high),))

    @property
    def low(self) -> int:
        return self.spans[0][0]

    @property
    def high(self) -> int:
        return self.spans[-1][1]

    @property
    def is_one_number(self) -> bool:
        return self.low == self.high and not (self.open_below or self.open_above)

    def on(self, totals: list[int]) -> Iterator[tuple[int, int]]:
        """Its spans, with each open end as far out as the dice go."""
        bottom = min(self.low, totals[0]) if self.open_below else self.low
        top = max(self.high, totals[-1]) if self.open_above else self.high
        return ((bottom if low == self.low else low, top if high == self.high else high) for low, high in self.spans)

    def follows(self, other: "Rolls") -> bool:
        """On dice that are read as digits, 21 follows 16 and 211 follows 166."""
        if self.low <= other.high + 1:
            return self.low == other.high + 1
        carry = re.fullmatch("([1-6]*[1-5])(6+)", str(other.high))
        return bool(carry and str(self.low) == f"{int(carry[1]) + 1}{'1' * len(carry[2])}")


@lru_cache(maxsize=256)
def reach(stated: str) -> range:
    """From the lowest total of simple dice to the highest. Empty if they are not dice."""
    try:
        thrown = dice.parse(stated)
    except Refusal:
        return range(0)
    return range(thrown.total_when(thrown.showing[0]), thrown.total_when(thrown.showing[-1]) + 1)


def meanings(spelling: str) -> list[Rolls]:
    """The likeliest first. There are none if it does not spell rolls."""
    if not SPELLING.fullmatch(spelling):
        return []
    if tops := {"0": (0, 10), "00": (100, 0), "000": (1000, 0)}.get(spelling):  # unless the table starts there
        return [Rolls.of(n, n) for n in tops]
    spans: list[tuple[int, int]] = []
    below = above = False
    for part in spelling.split(","):
        found = _PART.fullmatch(part.strip())
        assert found
        sign, first, last, up, down = found.groups("")
        low = _number(first, spans[-1][1] if spans else 0) + {"<": -1, ">": 1}.get(sign, 0)
        high = _number(last, low) if last else low
        if high < low or (spans and low <= spans[-1][1]):
            return []
        below, above = below or bool(down) or sign[:1] in ("<", "≤"), bool(up) or sign[:1] in (">", "≥")
        spans.append((spans.pop()[0] if spans and low == spans[-1][1] + 1 else low, high))
    return [Rolls(tuple(spans), below, above)]


def _number(digits: str, after: int) -> int:
    if after > 0 and not digits.strip("0") and after <= 10 ** len(digits):
        return int(f"1{digits}")  # 96-00
    return int(re.sub("[−–]", "-", digits))


def as_figure(cell: str) -> str:
    """A number as a spreadsheet may format it, such as `2.00` or `2.0E+00`, in plain digits."""
    if re.fullmatch(r"\d{1,6}(?:[.,]\d{1,15})?(?:[eE][-+]?0?\d)?", cell) and not re.fullmatch(r"\d+,[1-9]\d*", cell):
        return cell if cell.isascii() and cell.isdigit() else f"{float(cell.replace(',', '.')):.10g}"
    return cell


def weight(cell: str) -> Fraction | None:
    """A row's share of the rolls: `3`, `12.5%`, `1/6` or `1 in 6`."""
    found = re.fullmatch(r"([0-9]{1,6}(?:[.,][0-9]{1,15})?)(?: ?%|(?:/|[ -]in[ -])([1-9][0-9]{0,2}))?", as_figure(cell))
    return round(Fraction(found[1].replace(",", ".")), 4) / int(found[2] or 1) if found else None


def is_figure(cell: str) -> bool:
    return bool(cell) and (bool(cell_meanings(cell)) or weight(cell) is not None)


def cell_meanings(cell: str) -> list[Rolls]:
    """A cell holds nothing but the rolls, perhaps in brackets, or as the date that a spreadsheet took them for."""
    bare = re.sub(r"^[('\[#]+|[).:\]%]+$", "", as_figure(cell)[:80].replace("%", "")).strip()
    return (
        meanings(bare)
        or _dates(cell.lower())
        or meanings(re.sub(r"(?:,? (?:or|and) | ?[&;/] ?)(?=[-−+]?[0-9])", ",", bare))
    )


def _dates(cell: str) -> list[Rolls]:
    if found := re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)(?:[ t]00:00:00)?", cell):
        year, month, day = map(int, found.groups())
        pairs = [(month, day)] + [(month, year % 100 or 100)] * (day == 1)
    elif found := re.fullmatch(r"(\d\d?)[/.](\d\d?)[/.](\d{4}|\d\d)", cell):
        one, other, year = map(int, found.groups())
        pairs = [(one, other)] + [(max(one, other), year % 100 or 100)] * (1 in (one, other))
    elif found := re.fullmatch(r"(\d\d?)\.?[- ]([a-z]{3})|([a-z]{3})[- ](\d\d?)", cell):
        name, number = found[2] or found[3], int(found[1] or found[4])
        pairs = [(_MONTHS.index(name) + 1, number or 100)] if name in _MONTHS else []
    else:
        pairs = []
    return [Rolls.of(min(pair), max(pair))._replace(from_date=True) for pair in pairs]


def likeliest(rows: list[list[Rolls]]) -> list[Rolls]:
    """Of each row's meanings, the one that best meets the rows above and below."""
    chosen: list[Rolls] = []
    for options, below in zip(rows, [*rows[1:], []], strict=False):
        start, lows = chosen[-1].high + 1 if chosen else None, [rolls.low for rolls in below]
        chosen.append(max(options, key=lambda rolls: (rolls.low == start, rolls.high + 1 in lows)))
    return chosen
