"""Finds which lines of prose begin rows.

A line that starts with a number may be a row, a title, a row of a table inside a row, or the rest of a sentence. Only
its neighbours tell. So a table is followed from its first row, through the lines that are numbered in the same style.
"""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from demesne.exchange.tables.draft import Cell
from demesne.exchange.tables.ranges import DICE, HEADER, SIDES, SPELLING, STATED, Rolls, meanings, reach

ALONE, BARE = "alone", "bare"  # the rolls have a line to themselves; or only a space, if that, follows them
SIGHT = 60  # numbered lines among which the next row is looked for

_OPENING = re.compile(r"(?:[-*+•] )?(On an? |Roll |[(\[#]?)")
_CLOSING = re.compile(r"(?: ?%)?(?:(?:[)\]]? ?[-–—=|→]|\.\)|[)\]]?[.:]?)(?: |$)|[)\]:]|\.(?![0-9])|[-–—](?=[A-Z]))")
_COMMA = re.compile(", ")  # closes only `On a 7-9, they wait`
_GLUED = re.compile(rf"{DICE}[A-Z]|[0-9]+(?:[-–][0-9]+)?[A-Z][a-z ]|[0-9]+[-–][0-9]{{2,}}d[0-9]")


class Start(NamedTuple):
    """One way to read a line as the start of a row."""

    place: int  # among the lines
    rolls: Rolls
    style: str
    rest: str
    indent: int
    awkward: bool  # it would split dice, take a minus sign for a dash, or read `3 - 3 bears` as a range

    @property
    def mid_sentence(self) -> bool:
        return self.style == BARE and self.rest[:1].islower()

    def is_like(self, other: "Start") -> bool:
        # Numbers may be lined up on the right.
        return self.style == other.style and abs(self.indent - other.indent) < 2 + (self.rolls.low == 100)


class Numbering:
    def __init__(self, lines: list[Cell]) -> None:
        self.lines = lines
        glued = sum(bool(_GLUED.match(line.text)) + bool(re.match(f"{DICE}[A-Z]", line.text)) for line in lines) > 1
        self.numbered = [starts for n, line in enumerate(lines) if (starts := list(_starts(n, line, glued)))]

    def runs(self) -> Iterator[list[Start]]:
        """The rows of each table."""
        index, refused = 0, set[int]()
        while index < len(self.numbered):
            if index not in refused:
                run = self._follow(index)
                if self._convinces([*run.values()], skipped=max(run) - index + 1 - len(run)):
                    yield [*run.values()]
                    index = max(run)
                refused.update(run)
            index += 1

    def _above(self, start: Start) -> Cell:
        nearest = reversed(self.lines[max(0, start.place - 3) : start.place])
        return next((line for line in nearest if line.text), Cell("", 0))

    def _stated(self, start: Start) -> range:
        """The totals of the dice that the line above names, if the table could begin here."""
        totals = reach([*STATED.findall(self._above(start).text), ""][0])
        return totals if totals and (start.rolls.low == totals[0] or start.rolls.open_below) else range(0)

    def _read(self, index: int, last: Start | None) -> Start:
        """Of the ways to read a line, the one that best meets the rows before and after."""

        def merit(start: Start) -> tuple[bool, ...]:
            placed = start.rolls.follows(last.rolls) if last else start.rolls.low == 1
            leads = self._leads_on(index, start)
            return placed, bool(last and start.is_like(last)), leads, not start.awkward, start.rolls.high in SIDES

        starts = self.numbered[index]
        return max(starts, key=merit) if len(starts) > 1 else starts[0]

    def _leads_on(self, index: int, start: Start) -> bool:
        return any(s.rolls.follows(start.rolls) for starts in self.numbered[index + 1 : index + 2] for s in starts)

    def _follow(self, index: int) -> dict[int, Start]:
        run = {index: self._read(index, None)}
        while found := self._next(run, next(reversed(run))):
            run[found[0]] = found[1]
        return run

    def _next(self, run: dict[int, Start], index: int) -> tuple[int, Start] | None:
        first, last = _ends(run)
        ahead = ((n, self._read(n, last)) for n in range(index + 1, min(index + SIGHT, len(self.numbered))))
        odd, inner = None, list[Start]()
        for n, start in ahead:
            follows = start.rolls.follows(last.rolls)
            wrapped = start.mid_sentence and not (first.mid_sentence or last.mid_sentence)
            if wrapped or not start.is_like(last):
                if follows and (n == index + 1 or wrapped) and not odd and self._may_stray(n, start, run):
                    odd = n, start
            elif self._is_inner(start, last, inner):
                inner.append(start)
            elif follows:
                return n, start
            elif odd or not self._is_misnumbered(n, start, run):
                break
            else:
                return n, start
        return odd

    def _may_stray(self, index: int, start: Start, run: dict[int, Start]) -> bool:
        """Whether a row that is numbered rightly, but in another style, is a row all the same."""
        first, last = _ends(run)
        if start.indent > last.indent + 1 or (last.style == ALONE and start.place == last.place + 1):
            return False
        tops = self._stated(first)[-1:] or SIDES
        ends_sentence = not re.search(r"[\w,]$", self.lines[start.place - 1].text)
        never_wraps = start.place - first.place == len(run) > 2
        if not start.mid_sentence or ends_sentence or never_wraps:
            return True
        return self._leads_on(index, start) or start.rolls.high in tops

    def _is_inner(self, start: Start, last: Start, inner: list[Start]) -> bool:
        """Whether it is a row of a table that the last row tells the reader to roll on."""
        totals = reach([*re.findall(rf"(?i)\broll\b.{{0,20}}?({DICE})", last.rest), ""][0])
        if inner:
            return start.rolls.follows(inner[-1].rolls) and (not totals or start.rolls.high in totals)
        calls = bool(totals) or last.rest.endswith(":")
        return calls and start.rolls.low == 1 and self._above(start) is self.lines[last.place]

    def _is_misnumbered(self, index: int, start: Start, run: dict[int, Start]) -> bool:
        """Whether a line that does not follow on is still a row of this table, and not the first of another."""
        first, last = _ends(run)
        between, above = self.lines[last.place + 1 : start.place], self._above(start)
        next_line = above is self.lines[last.place]
        if any(line.heading for line in between) or len(between) > SIGHT or (self._stated(start) and not next_line):
            return False
        if start.rolls.low > last.rolls.high:  # but a year or a page number is no row
            near = start.rolls.low <= max(2 * last.rolls.high + 10, *self._stated(first)[-1:], 0)
            return near or self._leads_on(index, start) or start.style != BARE or not start.rolls.is_one_number
        if start.rolls.low == last.rolls.low and next_line:
            return True
        if start.rolls.low <= first.rolls.low:
            taken = any(start.rolls.low == other.rolls.low for other in run.values())
            return next_line and not (taken or (len(run) == 1 and self._leads_on(index, start)))
        return next_line or start.rolls.low >= last.rolls.low or all(line.text for line in between)

    def _convinces(self, run: list[Start], skipped: int) -> bool:
        """Two lines of a plain list may well begin `2 wolves` and `3 bears`, and chapters are numbered too."""
        first, count = run[0], len(run)
        if skipped > count * (1 if self.lines[first.place].heading else 3) and not self._stated(first):
            return False
        if count > 1 and len({start.rolls for start in run}) == 1 and "%" not in first.style:
            return False  # Markdown lets every item be number 1
        if self._stated(first) and HEADER.fullmatch(self._above(first).text):
            return count > 1 or not first.mid_sentence
        if count == 1:
            return sum(bool(line.text) for line in self.lines[:9]) == len(self.lines[:9]) == 1 + (first.style == ALONE)
        if first.style != BARE or not all(start.rolls.is_one_number for start in run):
            return True
        steps = sum(b.follows(a) for a, b in itertools.pairwise(sorted(start.rolls for start in run)))
        if not any(start.mid_sentence for start in run):
            return first.rolls.low == 1 or 2 * steps >= count
        others = sum(line.text[:1].isupper() for line in self.lines[first.place : run[-1].place])
        return 2 * others < count - 1 and steps >= max(1 if first.rolls.low == 1 else 3, count // 2)


def _ends(run: dict[int, Start]) -> tuple[Start, Start]:
    return next(iter(run.values())), next(reversed(run.values()))


def _starts(place: int, line: Cell, glued: bool) -> Iterator[Start]:
    """Longest first: `1-22d6 Orcs` may be 1-22, 1-2 or 1."""
    opening = _OPENING.match(line.text)
    if not opening or (glued and re.match(rf"1{DICE}[A-Z]|{DICE}[A-Z]", line.text)):
        return
    text = line.text[opening.end() :]
    longest = SPELLING.match(text)
    for end in range(longest.end() if longest else 0, 0, -1):
        closing = _CLOSING.match(text, end) or (_COMMA.match(text, end) if opening[1].startswith("On") else None)
        if closing or glued:
            rest = text[closing.end() if closing else end :]
            marks = "#" * line.heading + opening[1] + re.sub("[–—]", "-", (closing[0] if closing else "").strip())
            awkward = re.search(r" [-−–][0-9]", text[:end]) if closing else re.match(r"[dD][0-9]|[-–] ?[0-9]| ", rest)
            for rolls in meanings(text[:end]):
                awkward = awkward or (rolls.is_one_number and re.search(" [-–—] ", text[:end])) or None
                yield Start(place, rolls, (marks or BARE) if rest else ALONE, rest, line.indent, bool(awkward))
