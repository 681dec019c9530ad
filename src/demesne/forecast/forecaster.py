"""Forecasts, advice, comparisons and sweeps for one domain of a campaign, which none of them changes."""

import secrets
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import structs

from demesne.campaign.campaign import Campaign
from demesne.campaign.commands import GM, Actor
from demesne.campaign.founding import play_out
from demesne.campaign.frozen import frozen
from demesne.campaign.snapshot import Snapshot
from demesne.engine.typed import counted, percent, whole_number
from demesne.errors import Refusal
from demesne.forecast import advice, sweeps
from demesne.forecast.future_dice import silent_turn
from demesne.forecast.futures import Futures, Job
from demesne.forecast.goals import goals_of, read_aim
from demesne.forecast.planned_actions import PlannedAction
from demesne.forecast.plans import Plan, PlanFile, read_plan
from demesne.forecast.ranking import Comparison, Ranking, Refused
from demesne.forecast.results import Forecast, summed_up
from demesne.forecast.tally import Tally
from demesne.forecast.workers import Progress, Workers

MOST_TURNS = 1200
MOST_RUNS = 100_000_000
MOST_REASONS = 5
MOST_WORKERS = 61  # Windows allows no more


class Trial(NamedTuple):
    """A plan that has been played."""

    plan: Plan
    forecast: Forecast
    tally: Tally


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
        campaign = frozen(campaign)
        self._snapshot = snapshot = campaign._snapshot(actor, domain)
        if snapshot.domain.ended:
            raise Refusal(f"{snapshot.domain.name} has ended ({snapshot.domain.ended}), so it has no future.")
        self._drafted = len(campaign.view(actor, domain).drafted)
        self._turns = whole_number(str(turns), "The number of turns", 1, MOST_TURNS)
        self._runs = whole_number(str(runs), "The number of runs", 1, MOST_RUNS)
        self._goals = [goals] if isinstance(goals, str) else list(goals)
        goals_of(snapshot.system, self._goals, snapshot.world)
        count = None if workers is None else whole_number(str(workers), "The number of workers", 1, MOST_WORKERS)
        self._workers = Workers(count, cluster, progress)
        self.seed = secrets.randbelow(1_000_000) if seed is None else whole_number(str(seed), "The seed", 0)

    def forecast(self) -> Forecast:
        job = self._job(self._snapshot)
        result = summed_up(self._snapshot, job, *self._workers.run([job], self._runs))
        if self._drafted:
            result.assumptions.insert(1, f"It leaves out the draft's {counted(self._drafted, 'order')}.")
        return result

    def open_future(self, number: int, path: str | PathLike[str]) -> Campaign:
        """One of the forecast's futures as a campaign of its own, with a log to read. It starts from today."""
        snapshot, number = self._snapshot, whole_number(str(number), "The future's number", 1, MOST_RUNS)
        roller = silent_turn(snapshot.system, snapshot.world, self.seed, number, paired=False)
        play_out(Path(path), snapshot, roller, self._turns, f"Future {number} of seed {self.seed}.")
        return Campaign(path)

    def advise(self, action: str = "", fields: Mapping[str, object] | None = None, *, aim: str = "") -> Comparison:
        """Ranks the answers to the open question, or the actions on offer, or the ways to take one action."""
        snapshot = self._snapshot
        if fields and not action:
            raise Refusal("Name the action that those fields belong to.")
        if snapshot.question and not action:
            subject, plans = snapshot.question.prompt, advice.answers(snapshot.question)
        else:
            domain, window = advice.at_next_window(snapshot, Futures(self._job(snapshot)).begin(0))
            subject = "Each option is taken first, and the steward does the rest."
            if action:
                plans = advice.ways_to_take(snapshot, domain, action, fields or {})
            else:
                plans = advice.one_of_each_action(snapshot, domain, window)
        if len(plans) < 2:
            raise Refusal("There is nothing to choose now. Play on first.")
        result = self._compare(plans[: advice.MOST_OPTIONS], aim)[0]
        if left_out := plans[advice.MOST_OPTIONS :]:
            result.warnings.append(f"{counted(len(left_out), 'more option')} went untried. Compare them as plans.")
        return structs.replace(result, subject=subject, options=sorted(result.options, key=lambda option: option.rank))

    def compare(self, *plans: str | PlanFile | Plan, aim: str = "") -> Comparison:
        """A single plan is compared with the steward's own. One that cannot be played is among the `refused`."""
        if not 0 < len(plans) <= sweeps.MOST_CELLS:
            raise Refusal(f"Give from 1 to {sweeps.MOST_CELLS} plans to compare.")
        read = [plan if isinstance(plan, Plan) else read_plan(self._snapshot, plan) for plan in plans]
        return self._compare(read, aim, strict=True, fallback=advice.STEWARDS_WAY)[0]

    def sweep(self, vary: sweeps.Vary, *, aim: str = "") -> Comparison:
        grid, plans = sweeps.plans(self._snapshot, vary)
        result, trials = self._compare(plans, aim)
        idle = sweeps.idle_warnings(grid, [(trial.plan, trial.tally) for trial in trials])
        return structs.replace(result, varied=grid, warnings=result.warnings + idle)

    def _job(self, snapshot: Snapshot) -> Job:
        return Job(
            system=snapshot.system.id,
            state=msgspec.json.encode(snapshot.world),
            unfinished=snapshot.unfinished,
            domain=snapshot.domain_id,
            turns=self._turns,
            seed=self.seed,
            goals=self._goals,
        )

    def _compare(
        self, plans: list[Plan], typed_aim: str, *, strict: bool = False, fallback: Plan | None = None
    ) -> tuple[Comparison, list[Trial]]:
        """If `strict`, a plan is refused for an order that is never allowed. A lone plan meets the `fallback`."""
        aim = read_aim(self._snapshot.system, typed_aim, self._snapshot.world)
        if self._runs < 2:
            raise Refusal("Telling a difference from noise takes at least 2 runs.")
        goals = [*self._goals, aim.name] if aim.is_goal else self._goals
        # Where it is known in time, the fallback is played with the rest, under one progress bar.
        extra = [fallback] if fallback and len(plans) == 1 and not plans[0].fault else []
        trials, refused = self._try([*plans, *extra], goals, strict)
        if refused and all(trial.plan is advice.STEWARDS_WAY for trial in trials):
            raise Refusal(_none_can_be_played(refused))
        if fallback and len(trials) == 1 and not trials[0].plan.changes_nothing:
            trials += self._try([fallback], goals, strict)[0]
        warnings = [
            f"'{order}' was not allowed in {percent(share)} of futures, which went on without it. {reason}"
            for trial in trials
            for order, share, reason in _unmet(trial.plan, trial.tally)
        ]
        ranking = Ranking(aim, [t.plan for t in trials], [t.forecast for t in trials], [t.tally for t in trials])
        return ranking.comparison(warnings, refused), trials

    def _try(self, plans: list[Plan], goals: list[str], strict: bool) -> tuple[list[Trial], list[Refused]]:
        situations, faults = {}, {}
        for place, plan in enumerate(plans):
            try:
                situations[place] = plan.applied_to(self._snapshot)
            except Refusal as refusal:
                faults[place] = str(refusal)
        jobs = [
            structs.replace(self._job(snapshot), orders=plans[place].orders, goals=goals, paired=True)
            for place, snapshot in situations.items()
        ]
        trials, tallies = [], self._workers.run(jobs, self._runs) if jobs else []
        for place, job, tally in zip(situations, jobs, tallies, strict=True):
            if fault := _fault(plans[place], tally, strict):
                faults[place] = fault
            else:
                trials.append(Trial(plans[place], summed_up(situations[place], job, tally), tally))
        return trials, [Refused(plans[place].name, faults[place], plans[place].cell) for place in sorted(faults)]


def _fault(plan: Plan, tally: Tally, strict: bool) -> str:
    if tally.failure:
        return f"A rule failed in future {tally.failure[0]:,} ({tally.failure[1]})."
    never = (f"It can never '{order}'. {why}" for order, share, why in _unmet(plan, tally) if share == 1 and strict)
    return next(never, "")


def _unmet(plan: Plan, tally: Tally) -> Iterable[tuple[PlannedAction, float, str]]:
    """The orders that were refused, in what share of futures, and most often why."""
    for place, order in enumerate(plan.orders):
        if reasons := sorted((-count, reason) for (at, reason), count in tally.refused.items() if at == place):
            yield order, -sum(count for count, _ in reasons) / tally.runs, reasons[0][1]


def _none_can_be_played(refused: list[Refused]) -> str:
    firsts: dict[str, str] = {}
    for each in refused:
        firsts.setdefault(each.why, f"{each.name}: {each.why}")
    return " ".join(list(firsts.values())[:MOST_REASONS])
