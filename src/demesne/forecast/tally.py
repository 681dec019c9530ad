"""What many futures add up to. Tallies hold only whole numbers, so they merge alike in any order."""

import bisect
import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

# A stat that takes more values than this in one turn is counted to a few digits, so that memory stays bounded.
MOST_VALUES = 500
DIGITS = 3
MOST_ROUNDINGS_KEPT = 50_000


class _Roundings(dict[int, int]):
    def __missing__(self, value: int) -> int:
        if len(self) > MOST_ROUNDINGS_KEPT:
            self.clear()
        self[value] = rounded = round(value, DIGITS - len(str(abs(value))))
        return rounded


_rounded = _Roundings().__getitem__


def _coarse(exact: Counter[int]) -> Counter[int]:
    counts: dict[int, int] = {}
    for value, count in zip(map(_rounded, exact), exact.values(), strict=True):
        counts[value] = counts.get(value, 0) + count
    return Counter(counts)


@dataclass
class Histogram:
    """One stat at the end of one turn."""

    counts: Counter[int] = field(default_factory=Counter)
    coarse: bool = False
    total: int = 0
    ending_total: int = 0  # of the futures that ended in this turn

    def add(self, values: list[int]) -> None:
        self.total += sum(values)
        self.counts.update(map(_rounded, values) if self.coarse else values)
        self._coarsen(len(self.counts) > MOST_VALUES)

    def merge(self, other: "Histogram") -> None:
        self.total += other.total
        self.ending_total += other.ending_total
        self._coarsen(other.coarse)
        self.counts.update(_coarse(other.counts) if self.coarse and not other.coarse else other.counts)
        self._coarsen(len(self.counts) > MOST_VALUES)

    def _coarsen(self, needed: bool) -> None:
        if needed and not self.coarse:
            self.counts, self.coarse = _coarse(self.counts), True

    def percentiles(self, shares: tuple[int, ...]) -> list[int]:
        """For each share, the least value that so many in a hundred do not exceed."""
        values = sorted(self.counts)
        up_to = list(itertools.accumulate(map(self.counts.__getitem__, values)))
        return [values[bisect.bisect_left(up_to, share * up_to[-1] / 100)] for share in shares]


@dataclass
class Cases:
    """Futures of one kind, by the turn in which they became so, with the first as an example."""

    by_turn: Counter[int] = field(default_factory=Counter)
    example: int | None = None

    def add(self, turn: int, future: int) -> None:
        self.by_turn[turn] += 1
        self.example = self.example or future

    def add_all(self, turns: Sequence[int], futures: range) -> None:
        """Each future's turn, which is 0 if it never became so."""
        self.by_turn.update(filter(None, turns))
        self.example = self.example or next(itertools.compress(futures, turns), None)

    def merge(self, other: "Cases") -> None:
        self.by_turn.update(other.by_turn)
        self.example = min(filter(None, (self.example, other.example)), default=None)


@dataclass
class Tally:
    histograms: list[list[Histogram]]  # by stat, then by turn
    met: list[Cases]  # by goal: where its condition held
    runs: int = 0
    turns_played: int = 0
    ruins: dict[str, Cases] = field(default_factory=dict)  # by why the domain ended
    ended_by: Counter[tuple[str, str]] = field(default_factory=Counter)  # why, and the rule that did it
    troubles: Counter[tuple[str, str]] = field(default_factory=Counter)  # why, and an event that was running
    refused: Counter[tuple[int, str]] = field(default_factory=Counter)  # a plan's order, and why not
    finals: dict[int, tuple[int, ...]] = field(
        default_factory=dict
    )  # to compare futures pair by pair: stats, then goals
    failure: tuple[int, str] | None = None  # the first future in which a rule raised an error, and the error

    @classmethod
    def empty(cls, stats: int, goals: int, turns: int) -> "Tally":
        return cls([[Histogram() for _ in range(turns)] for _ in range(stats)], [Cases() for _ in range(goals)])

    def merge(self, other: "Tally") -> None:
        self.runs += other.runs
        self.turns_played += other.turns_played
        for ours, theirs in zip(self.histograms, other.histograms, strict=True):
            for histogram, more in zip(ours, theirs, strict=True):
                histogram.merge(more)
        for cases, others in zip(self.met, other.met, strict=True):
            cases.merge(others)
        for why, others in other.ruins.items():
            self.ruins.setdefault(why, Cases()).merge(others)
        self.ended_by.update(other.ended_by)
        self.troubles.update(other.troubles)
        self.refused.update(other.refused)
        self.finals |= other.finals
        self.failure = min(filter(None, (self.failure, other.failure)), default=None)
