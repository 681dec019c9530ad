"""Options side by side. All meet the same dice, so each future is compared with its twin."""

import math
from statistics import NormalDist
from typing import NamedTuple

from msgspec import Struct

from demesne.engine.typed import counted, figure, listed, percent
from demesne.forecast.goals import Aim
from demesne.forecast.plans import Plan
from demesne.forecast.results import Forecast
from demesne.forecast.tally import Tally

MOST_DIFFERENCES = 3


class Option(Struct):
    name: str
    rank: int
    score: float  # the aim's mean at the last turn, or its chance
    behind: float  # the best, by the aim
    margin: float  # how far off `behind` could be, with 95% confidence for all the options together
    within_noise: bool
    verdict: str
    same_as: str  # an earlier option with the same figures in every future
    answer: str | None
    orders: list[str]
    cell: dict[str, str]  # its place in a sweep's grid
    forecast: Forecast


class Comparison(Struct):
    aim: str  # in words
    aimed_at: str  # the stat or outcome
    aim_is_chance: bool
    runs: int
    turns: int
    seed: int
    turns_played: int
    verdict: str
    options: list[Option]
    warnings: list[str]
    assumptions: list[str]
    subject: str = ""  # what advice is about
    varied: dict[str, list[str]] = {}  # a sweep's grid, in whose order the options then are


class Gap(NamedTuple):
    mean: float
    margin: float

    @property
    def real(self) -> bool:
        return abs(self.mean) > self.margin


def _gap(one: Tally, other: Tally, column: int, comparisons: int) -> Gap:
    """The more comparisons are made, the wider each margin, or some would stand out by luck."""
    gaps = [one.finals[future][column] - row[column] for future, row in other.finals.items()]
    runs, total = len(gaps), sum(gaps)
    variance = (runs * sum(gap * gap for gap in gaps) - total * total) / (runs * (runs - 1))
    return Gap(total / runs, NormalDist().inv_cdf(1 - 0.025 / comparisons) * math.sqrt(variance / runs))


class Ranking:
    def __init__(self, aim: Aim, plans: list[Plan], forecasts: list[Forecast], tallies: list[Tally]) -> None:
        self.aim, self.plans, self.forecasts, self.tallies = aim, plans, forecasts, tallies
        self.first = first = forecasts[0]
        self.columns = [(name, False) for name in first.stats] + [(name, True) for name in first.outcomes]
        self.column = self.columns.index((aim.name, aim.is_goal))
        self.order = sorted(range(len(plans)), key=lambda place: -aim.sign * self._value(place, self.column))

    def comparison(self, warnings: list[str]) -> Comparison:
        """With the options in the order given."""
        first, options = self.first, [self._option(place) for place in range(len(self.plans))]
        aim = f"{'lower' if self.aim.sign < 0 else 'higher'} {self._title(self.column)}"
        shared = [line for line in first.assumptions if all(line in other.assumptions for other in self.forecasts)]
        return Comparison(
            aim=f"a {aim}" if self.aim.is_goal else f"{aim} after {counted(first.turns, 'turn')}",
            aimed_at=self.aim.name,
            aim_is_chance=self.aim.is_goal,
            runs=first.runs,
            turns=first.turns,
            seed=first.seed,
            turns_played=sum(forecast.turns_played for forecast in self.forecasts),
            verdict=self._verdict([options[place] for place in self.order]) + self._risk(),
            options=options,
            warnings=warnings,
            assumptions=["Every option meets the same dice.", *shared],
        )

    def _value(self, place: int, column: int) -> float:
        (name, is_goal), forecast = self.columns[column], self.forecasts[place]
        return forecast.outcomes[name].chance if is_goal else forecast.stats[name].mean[-1]

    def _title(self, column: int) -> str:
        name, is_goal = self.columns[column]
        if not is_goal:
            return self.first.stats[name].title
        return "chance of ruin" if name == "ended" else f"chance of {name.replace('_', ' ')}"

    def _shown(self, place: int, column: int) -> str:
        return (percent if self.columns[column][1] else figure)(self._value(place, column))

    def _behind(self, place: int, column: int) -> Gap:
        return _gap(self.tallies[self.order[0]], self.tallies[place], column, max(1, len(self.plans) - 1))

    def _option(self, place: int) -> Option:
        plan, best, gap = self.plans[place], self.order[0], self._behind(place, self.column)
        return Option(
            name=plan.name,
            rank=self.order.index(place) + 1,
            score=self._value(place, self.column),
            behind=abs(gap.mean),
            margin=gap.margin,
            within_noise=place != best and not gap.real,
            verdict="" if place == best else self._against_best(place, gap),
            same_as=self._twin(place),
            answer=plan.answer,
            orders=[str(order) for order in plan.orders],
            cell=plan.cell,
            forecast=self.forecasts[place],
        )

    def _twin(self, place: int) -> str:
        finals = self.tallies[place].finals
        return next((self.plans[n].name for n in range(place) if self.tallies[n].finals == finals), "")

    def _against_best(self, place: int, gap: Gap) -> str:
        best = self.order[0]
        if self.tallies[place].finals == self.tallies[best].finals:
            return "It ends the same as the best in every future."
        figures = (
            f"{self._title(self.column)} {self._shown(place, self.column)} against {self._shown(best, self.column)}"
        )
        words = f"{'Worse' if gap.real else 'Within the noise'}: {figures}."
        others = [
            f"{self._title(column)} {self._shown(place, column)} against {self._shown(best, column)}"
            for column in self._other_differences(place, best)
        ]
        return f"{words} It {'also ' * gap.real}differs in {listed(others)}." if others else words

    def _other_differences(self, place: int, best: int) -> list[int]:
        """Those that are not noise: outcomes first, then the headline stats."""
        watched = [n for n, (name, is_goal) in enumerate(self.columns) if is_goal or self.first.stats[name].headline]
        found: dict[object, int] = {self._signature(place, best, self.column): self.column}
        for column in sorted(watched, key=lambda column: not self.columns[column][1]):
            differs = self._shown(place, column) != self._shown(best, column)
            if differs and _gap(self.tallies[best], self.tallies[place], column, len(watched)).real:
                found.setdefault(self._signature(place, best, column), column)
        return list(found.values())[1 : MOST_DIFFERENCES + 1]

    def _signature(self, place: int, best: int, column: int) -> tuple[bool, float]:
        """Alike for two columns that say one thing, as 'collapse' and 'never ended' may."""
        return self.columns[column][1], round(abs(self._value(place, column) - self._value(best, column)), 9)

    def _verdict(self, ranked: list[Option]) -> str:
        best, close = ranked[0], [option for option in ranked if option.within_noise and not option.same_as]
        if all(self.tallies[place].finals == self.tallies[0].finals for place in self.order):
            return "It makes no difference: every option ends the same in every future."
        lead = f"'{best.name}' does best, with {self._title(self.column)} {self._shown(self.order[0], self.column)}"
        if not close:
            return f"{lead}. Its lead is more than noise."
        names = [f"'{option.name}'" for option in close]
        rivals = listed(names) if len(names) <= MOST_DIFFERENCES else counted(len(names), "other option")
        more = " More runs might tell them apart." if any(option.margin for option in close) else ""
        return f"{lead}, but its lead over {rivals} is within the noise.{more}"

    def _risk(self) -> str:
        """A future that ends keeps its last figures, so the best by the aim may well be the deadliest."""
        ruin, best = self.columns.index(("ended", True)), self.order[0]
        safest = min(self.order, key=lambda place: self._value(place, ruin))
        if not self._behind(safest, ruin).real:
            return ""
        return (
            f" But it ends in ruin in {self._shown(best, ruin)} of futures, "
            f"against {self._shown(safest, ruin)} for '{self.plans[safest].name}'."
        )
