"""Options side by side. All meet the same dice, so each future is compared with its twin."""

import math
from statistics import NormalDist
from typing import NamedTuple

from msgspec import Struct

from demesne.engine.conditions import ENDED, SIGN
from demesne.engine.typed import counted, figure, listed, percent
from demesne.forecast.goals import Aim
from demesne.forecast.plans import Plan
from demesne.forecast.results import Forecast, interval
from demesne.forecast.scores import columns_of, finals, scored
from demesne.forecast.tally import Tally

MOST_DIFFERENCES = 3


class Option(Struct):
    name: str
    rank: int
    score: float  # the aim's mean at the last turn, or its chance, with ruin counted against it
    low: float  # a chance's 95% confidence interval, or where nine tenths of the futures' scores lie
    high: float
    behind: float  # the best, by the aim
    margin: float  # how far off `behind` could be, with 95% confidence for all the options together
    within_noise: bool
    verdict: str
    same_as: str  # an earlier option with the same figures in every future
    answer: str | None
    orders: list[str]
    cell: dict[str, str]  # its place in a sweep's grid
    forecast: Forecast


class Refused(Struct):
    """A plan that could not be played."""

    name: str
    why: str
    cell: dict[str, str]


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
    refused: list[Refused]
    ruin_counts_as: int | None  # in the scores, if that changed any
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


def _gap(one: list[int], other: list[int], comparisons: int) -> Gap:
    """The more comparisons are made, the wider each margin, or some would stand out by luck."""
    gaps = [ours - theirs for ours, theirs in zip(one, other, strict=True)]
    runs, total = len(gaps), sum(gaps)
    variance = (runs * sum(gap * gap for gap in gaps) - total * total) / (runs * (runs - 1))
    return Gap(total / runs, NormalDist().inv_cdf(1 - 0.025 / comparisons) * math.sqrt(variance / runs))


class Ranking:
    def __init__(self, aim: Aim, plans: list[Plan], forecasts: list[Forecast], tallies: list[Tally]) -> None:
        self.aim, self.plans, self.forecasts, self.tallies = aim, plans, forecasts, tallies
        self.first = first = forecasts[0]
        self.columns = columns_of(first)
        self.column = self.columns.index((aim.name, aim.is_goal))
        self.scores, self.ruin = scored(aim, forecasts, tallies)
        self.means = [sum(scores) / len(scores) for scores in self.scores]
        self.order = sorted(range(len(plans)), key=self._merit, reverse=True)

    def _merit(self, place: int) -> tuple[float, float, int]:
        """Between equal scores, the safer option is the better, and then the one that lasts longer."""
        forecast = self.forecasts[place]
        return self.aim.sign * self.means[place], forecast.standing[-1], forecast.turns_played

    def comparison(self, warnings: list[str], refused: list[Refused]) -> Comparison:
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
            verdict=self._verdict([options[place] for place in self.order]),
            options=options,
            refused=refused,
            ruin_counts_as=self.ruin,
            warnings=warnings,
            assumptions=["Every option meets the same dice.", *self._ruin_rule(), *shared],
        )

    def _value(self, place: int, column: int) -> float:
        if column == self.column:
            return self.means[place]
        (name, is_goal), forecast = self.columns[column], self.forecasts[place]
        return forecast.outcomes[name].chance if is_goal else forecast.stats[name].mean[-1]

    def _title(self, column: int) -> str:
        name, is_goal = self.columns[column]
        if not is_goal:
            return self.first.stats[name].title
        title = self.first.outcomes[name].title
        if SIGN.search(name) and title != name:
            return f"chance that {title}"
        return "chance of ruin" if name == ENDED else f"chance of {name.replace('_', ' ')}"

    def _shown(self, place: int, column: int) -> str:
        return (percent if self.columns[column][1] else figure)(self._value(place, column))

    def _behind(self, place: int) -> Gap:
        return _gap(self.scores[self.order[0]], self.scores[place], max(1, len(self.plans) - 1))

    def _differ(self, place: int, other: int, column: int, comparisons: int) -> bool:
        return _gap(finals(self.tallies[place], column), finals(self.tallies[other], column), comparisons).real

    def _span(self, place: int) -> tuple[float, float]:
        scores = sorted(self.scores[place])
        if self.aim.is_goal:
            return interval(sum(scores), len(scores))
        return scores[math.ceil(len(scores) * 5 / 100) - 1], scores[math.ceil(len(scores) * 95 / 100) - 1]

    def _option(self, place: int) -> Option:
        plan, best, gap = self.plans[place], self.order[0], self._behind(place)
        low, high = self._span(place)
        return Option(
            name=plan.name,
            rank=self.order.index(place) + 1,
            score=self._value(place, self.column),
            low=low,
            high=high,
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
            if differs and self._differ(place, best, column, len(watched)):
                found.setdefault(self._signature(place, best, column), column)
        return list(found.values())[1 : MOST_DIFFERENCES + 1]

    def _signature(self, place: int, best: int, column: int) -> tuple[bool, float]:
        """Alike for two columns that say one thing, as 'collapse' and 'never ended' may."""
        return self.columns[column][1], round(abs(self._value(place, column) - self._value(best, column)), 9)

    def _verdict(self, ranked: list[Option]) -> str:
        best, close = ranked[0], [option for option in ranked if option.within_noise and not option.same_as]
        if len(ranked) == 1:
            return f"Only '{best.name}' was played, with {self._title(self.column)} {self._shown(0, self.column)}."
        if self.ruin is not None and not any(forecast.standing[-1] for forecast in self.forecasts):
            return "Every option ends in ruin in every future. They are ranked by how long they last."
        if all(self.tallies[place].finals == self.tallies[0].finals for place in self.order):
            return "It makes no difference: every option ends the same in every future."
        lead = f"'{best.name}' does best, with {self._title(self.column)} {self._shown(self.order[0], self.column)}"
        lead += "" if self.ruin is None else f", counting ruin as {self._ruin_in_words()}"
        if not close:
            return f"{lead}. Its lead is more than noise."
        names = [f"'{option.name}'" for option in close]
        rivals = listed(names) if len(names) <= MOST_DIFFERENCES else counted(len(names), "other option")
        more = " More runs might tell them apart." if any(option.margin for option in close) else ""
        return f"{lead}, but its lead over {rivals} is within the noise.{more}"

    def _ruin_in_words(self) -> str:
        return "a failure" if self.aim.is_goal else f"{self.ruin:,}"

    def _ruin_rule(self) -> list[str]:
        rule = "In the ranking, a future that ends in ruin counts as {}. Other means keep its last figures."
        return [] if self.ruin is None else [rule.format(self._ruin_in_words())]
