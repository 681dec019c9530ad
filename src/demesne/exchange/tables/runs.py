"""Finds which lines of a paste begin rows.

A line that starts with a number may be a row, a heading, a row of a table inside a row, or the rest of a sentence.
Only its neighbours tell. So lines are first strung into runs that count upwards without a fault, and a run that is
taken up again holds whatever came in between. Then runs that only a gap or an overlap parted are joined.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from demesne.exchange.tables.ranges import SPELLING, Rolls, meanings
from demesne.exchange.tables.review import DICE, SIDES, reach

ALONE, BARE = "alone", "bare"  # the rolls have a line to themselves; or only a space, if that, follows them
SIGHT = 4  # how many numbered lines ahead can settle a doubt
MOST_OPEN = 30  # runs that can still be taken up
FARTHEST = 60  # lines between the two sides of a gap
HEADER = re.compile(rf"(?i:(?:roll|dice):? ?)?\(?({DICE})\)?(?![0-9a-z])[ :.–—-]*(.{{0,80}})")

_OPENING = re.compile(r"(?:[-*•] )?([(\[#]?)")
_CLOSING = re.compile(r"(?:[)\]]? ?[-–—=|]|\.\)|[)\]]?[.:]?)(?: |$)|[)\]:]|\.(?![0-9])|[-–—](?=[A-Z])")
_GLUED = re.compile(rf"{DICE}[A-Z]|[0-9]+(?:[-–][0-9]+)?[A-Z][a-z ]|[0-9]+[-–][0-9]{{2,}}d[0-9]")


class Line(NamedTuple):
    text: str
    indent: int


class Start(NamedTuple):
    """One way to read a line as the start of a row."""

    line: int  # counted from 0
    rolls: Rolls
    style: str
    rest: str
    indent: int
    glued: bool = False

    @property
    def mid_sentence(self) -> bool:
        return self.style == BARE and not self.rest[:1].isupper() and not self.rest[:1].isdigit()


@dataclass
class Run:
    starts: list[Start]
    top: int | None  # of the dice that the line above names
    headed: bool
    nested: bool = False

    @property
    def first(self) -> Start:
        return self.starts[0]

    @property
    def last(self) -> Start:
        return self.starts[-1]

    @property
    def capitalised(self) -> bool:
        return not any(start.mid_sentence for start in self.starts[-3:])

    def fit(self, start: Start) -> tuple[bool, bool, bool]:
        unfinished = self.top is None or self.last.rolls.high < self.top
        return start.style == self.last.style, abs(start.indent - self.last.indent) < 2, unfinished


def runs_in(lines: list[Line]) -> list[Run]:
    """In the order of their first lines."""
    glued = sum(bool(_GLUED.match(line.text)) + bool(re.match(f"{DICE}[A-Z]", line.text)) for line in lines) > 1
    numbered = [starts for n, line in enumerate(lines) if (starts := list(_starts(n, line, glued)))]
    runs: list[Run] = []
    open_runs: list[Run] = []
    for place, starts in enumerate(numbered):
        ahead = numbered[place + 1 : place + 1 + SIGHT]
        start = max(starts, key=lambda start: _merit(start, open_runs, ahead))
        run = _continued(start, open_runs)
        if _is_text(start, run, open_runs, ahead, lines):
            continue
        if run is None:
            runs.append(_begin(start, lines))
            open_runs = [*open_runs[-MOST_OPEN:], runs[-1]]
            continue
        while open_runs[-1] is not run:
            open_runs.pop().nested = True
        run.starts.append(start)
    return _joined(runs)


def _starts(number: int, line: Line, glued: bool) -> Iterator[Start]:
    """Longest first: `1-22d6 Orcs` may be 1-22, 1-2 or 1."""
    opening = _OPENING.match(line.text)
    assert opening
    text = line.text[opening.end() :]
    longest = SPELLING.match(text)
    for end in range(longest.end() if longest else 0, 0, -1):
        closing = _CLOSING.match(text, end)
        if closing or glued:
            rest = text[closing.end() if closing else end :]
            marks = opening[1] + re.sub("[–—]", "-", (closing[0] if closing else "").strip())
            for rolls in meanings(text[:end]):
                yield Start(number, rolls, (marks or BARE) if rest else ALONE, rest, line.indent, not closing)


def _follows(start: Start, last: Start) -> bool:
    low, high = start.rolls.low, last.rolls.high
    return low == high + 1 or (low == high + 5 and high % 10 == 6 and high < 60)  # on d66, 21 follows 16


def _continued(start: Start, open_runs: list[Run]) -> Run | None:
    runs = [
        run
        for run in reversed(open_runs)
        if _follows(start, run.last) and (start.style == run.last.style or start.line - run.last.line <= 3)
    ]
    return max(runs, key=lambda run: run.fit(start), default=None)


def _soon(start: Start, ahead: list[list[Start]]) -> int:
    """How soon the next row would come, if this were one: 0 for not in sight."""
    return next((SIGHT - n for n, starts in enumerate(ahead) if any(_follows(s, start) for s in starts)), 0)


def _merit(start: Start, open_runs: list[Run], ahead: list[list[Start]]) -> tuple[int, ...]:
    run = _continued(start, open_runs)
    placed = 1 + (start.style == run.last.style) if run else start.rolls.low == 1
    halves_dice = start.glued and bool(re.match(r"[dD][0-9]|[-–] ?[0-9]| ", start.rest))
    return placed, _soon(start, ahead), not halves_dice, start.rolls.high in (*SIDES, run and run.top)


def _is_text(start: Start, run: Run | None, open_runs: list[Run], ahead: list[list[Start]], lines: list[Line]) -> bool:
    if start.glued and run is None and HEADER.fullmatch(lines[start.line].text):
        return True
    newest = open_runs[-1].last if open_runs else None
    if newest and newest.style == ALONE != start.style and newest.line == start.line - 1:
        return True  # the row's own first cell
    if run is None:
        return start.glued and not (start.rest[:1].isupper() or _soon(start, ahead))
    wrapped = start.mid_sentence and run.capitalised and re.search(r"[\w,]$", lines[start.line - 1].text)
    if not wrapped and start.style == run.last.style:
        return False
    claimed_later = any(s.rolls.low == start.rolls.low and s.style == run.last.style for each in ahead for s in each)
    return claimed_later or not (_soon(start, ahead) or start.rolls.high in ((run.top,) if run.top else SIDES))


def _begin(start: Start, lines: list[Line]) -> Run:
    above = next((line.text for line in reversed(lines[max(0, start.line - 3) : start.line]) if line.text), "")
    named = re.findall(DICE, above)
    span = reach(named[-1]) if named else None
    top = span[1] if span and (span[0] == start.rolls.low or start.rolls.open_below) else None
    return Run([start], top, headed=top is not None and bool(HEADER.fullmatch(above)))


def _joined(runs: list[Run]) -> list[Run]:
    kept: list[Run] = []
    for run in sorted(runs, key=lambda run: run.nested):
        near = [other for other in kept[-MOST_OPEN:] if other.first.line < run.first.line]
        if earlier := next((other for other in reversed(near) if _belongs(run, other)), None):
            for between in near:
                between.nested |= between.first.line > earlier.last.line and not run.nested
            earlier.starts = sorted(earlier.starts + run.starts) if run.nested else earlier.starts + run.starts
        else:
            kept.append(run)
    return sorted(kept, key=lambda run: run.first.line)


def _belongs(run: Run, other: Run) -> bool:
    first, last = run.first, other.last
    if run.headed or other.nested or first.style != last.style or first.line - last.line > FARTHEST:
        return False
    lone = len(run.starts) == 1
    if lone and first.mid_sentence and other.capitalised and first.rolls.low == first.rolls.high:
        return False
    if first.rolls.low > max(2 * last.rolls.high + 10, 0 if lone else 100, other.top or 0):
        return False  # a year, or a page number
    if not run.nested and first.rolls.low > other.first.rolls.low and first.rolls.high >= last.rolls.low:
        return True
    # Rows out of order, whose rolls nothing else has.
    low, high = first.rolls.low, run.last.rolls.high
    free = all(top < low or high < bottom for start in other.starts[-200:] for bottom, top in start.rolls.spans)
    return free and (lone or len(other.starts) > 1) and low <= last.rolls.high + 1
