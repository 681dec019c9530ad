"""Forecasts, advice, comparisons and sweeps for one domain of a campaign, which none of them changes."""

import secrets
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path

import msgspec
from msgspec import structs

from demesne.campaign.campaign import Campaign
from demesne.campaign.commands import GM, Actor
from demesne.campaign.situation import Situation
from demesne.engine.typed import counted, percent, whole_number
from demesne.errors import Refusal
from demesne.forecast import advice, sweeps
from demesne.forecast.futures import Futures, Job
from demesne.forecast.goals import goals_of, read_aim
from demesne.forecast.luck import silent_turn
from demesne.forecast.plans import Plan, PlanFile, read_plan
from demesne.forecast.ranking import Comparison, Ranking
from demesne.forecast.results import Forecast, summed_up
from demesne.forecast.tally import Tally
from demesne.forecast.workers import Progress, Workers

MOST_TURNS = 1200
MOST_RUNS = 100_000_000
MOST_WORKERS = 61  # Windows allows no more


class Forecaster:
    """Reads the campaign once, as `actor` knows it. docs/forecasts.md explains the rest."""

    def __init__(
        self,
        campaign: Campaign,
        actor: Actor = GM,
        domain: str = "",
        *,
        turns: int = 24,
        runs: int = 1000,
        seed: int | None = None,
        goals: Iterable[str] = (),
        workers: int | None = 1,
        cluster: str = "",
        progress: Progress | None = None,
    ) -> None:
        self._situation = situation = campaign._situation(actor, domain)
        if situation.domain.ended:
            raise Refusal(f"{situation.domain.name} has ended ({situation.domain.ended}), so it has no future.")
        self._turns = whole_number(str(turns), "The number of turns", 1, MOST_TURNS)
        self._runs = whole_number(str(runs), "The number of runs", 1, MOST_RUNS)
        self._goals = [goals] if isinstance(goals, str) else list(goals)
        goals_of(situation.system, self._goals)
        count = None if workers is None else whole_number(str(workers), "The number of workers", 1, MOST_WORKERS)
        self._workers = Workers(count, cluster, progress)
        self.seed = secrets.randbelow(1_000_000) if seed is None else whole_number(str(seed), "The seed", 0)

    def forecast(self) -> Forecast:
        job = self._job(self._situation)
        return summed_up(self._situation, job, *self._workers.run([job], self._runs))

    def open_future(self, number: int, path: str | PathLike[str]) -> Campaign:
        """One of the forecast's futures as a campaign of its own, with a log to read. It starts from today."""
        situation, number = self._situation, whole_number(str(number), "The future's number", 1, MOST_RUNS)
        luck = silent_turn(situation.system, situation.world, self.seed, number, paired=False)
        return Campaign._play_out(Path(path), situation, luck, self._turns, f"Future {number} of seed {self.seed}.")

    def advise(self, action: str = "", fields: Mapping[str, object] | None = None, *, aim: str = "") -> Comparison:
        """Ranks the answers to the open question, or the actions on offer, or the ways to take one action."""
        situation = self._situation
        if situation.question and not action:
            subject, plans = situation.question.prompt, advice.answers(situation.question)
        else:
            domain, window = advice.at_next_window(situation, Futures(self._job(situation)).begin(0))
            subject = "Each option is taken first, and the steward does the rest."
            if action:
                plans = advice.ways_to_take(situation, domain, action, fields or {})
            else:
                plans = advice.one_of_each_action(situation, domain, window)
        if len(plans) < 2:
            raise Refusal("There is nothing to choose now. Play on first.")
        result = self._compare(plans[: advice.MOST_OPTIONS], aim, strict=False)[0]
        if left_out := plans[advice.MOST_OPTIONS :]:
            result.warnings.append(f"{counted(len(left_out), 'more option')} went untried. Compare them as plans.")
        return structs.replace(result, subject=subject, options=sorted(result.options, key=lambda option: option.rank))

    def compare(self, *plans: str | PlanFile | Plan, aim: str = "") -> Comparison:
        """A single plan is compared with the steward's own."""
        if not 0 < len(plans) <= sweeps.MOST_CELLS:
            raise Refusal(f"Give from 1 to {sweeps.MOST_CELLS} plans to compare.")
        read = [plan if isinstance(plan, Plan) else read_plan(self._situation, plan) for plan in plans]
        return self._compare(read if len(read) > 1 else [*read, advice.STEWARDS_WAY], aim)[0]

    def sweep(self, vary: sweeps.Vary, *, aim: str = "") -> Comparison:
        grid, plans = sweeps.plans(self._situation, vary)
        result, tallies = self._compare(plans, aim)
        return structs.replace(result, varied=grid, warnings=result.warnings + sweeps.idle_warnings(grid, tallies))

    def _job(self, situation: Situation) -> Job:
        return Job(
            system=situation.system.id,
            state=msgspec.json.encode(situation.world),
            unfinished=situation.unfinished,
            domain=situation.domain_id,
            turns=self._turns,
            seed=self.seed,
            goals=self._goals,
        )

    def _compare(self, plans: list[Plan], typed_aim: str, strict: bool = True) -> tuple[Comparison, list[Tally]]:
        aim = read_aim(self._situation.system, typed_aim)
        if self._runs < 2:
            raise Refusal("Telling a difference from noise takes at least 2 runs.")
        goals = [*self._goals, aim.name] if aim.is_goal else self._goals
        situations = [plan.applied_to(self._situation) for plan in plans]
        jobs = [
            structs.replace(self._job(situation), orders=plan.orders, goals=goals, paired=True)
            for plan, situation in zip(plans, situations, strict=True)
        ]
        tallies = self._workers.run(jobs, self._runs)
        warnings = [line for plan, tally in zip(plans, tallies, strict=True) for line in _unmet(plan, tally, strict)]
        forecasts = [summed_up(*each) for each in zip(situations, jobs, tallies, strict=True)]
        return Ranking(aim, plans, forecasts, tallies).comparison(warnings), tallies


def _unmet(plan: Plan, tally: Tally, strict: bool) -> Iterable[str]:
    for place, order in enumerate(plan.orders):
        reasons = sorted((-count, reason) for (at, reason), count in tally.refused.items() if at == place)
        share = -sum(count for count, _ in reasons) / tally.runs
        if share == 1 and strict:
            raise Refusal(f"The plan '{plan.name}' can never '{order}'. {reasons[0][1]}")
        if share:
            yield f"'{order}' was not allowed in {percent(share)} of futures, which went on without it. {reasons[0][1]}"
