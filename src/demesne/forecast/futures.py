"""Plays futures. This is all that a worker runs."""

import dataclasses
import itertools
from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct

from demesne.campaign.desk import Desk, OpenMove
from demesne.campaign.tape import RecordedTurn
from demesne.engine import play
from demesne.engine.copies import copier
from demesne.engine.registry import load_system
from demesne.engine.silent import SilentTurn
from demesne.engine.state import STEWARD, Domain
from demesne.forecast.goals import Goal, goals_of
from demesne.forecast.luck import silent_turn
from demesne.forecast.orders import Deputy, Order
from demesne.forecast.tally import Cases, Tally


class Job(Struct, kw_only=True, frozen=True):
    """All that a future depends on, but for its number."""

    system: str
    state: bytes
    unfinished: list[OpenMove]
    domain: str
    turns: int
    seed: int
    goals: list[str] = []
    orders: list[Order] = []
    paired: bool = False


def play_futures(job: Job, numbers: range) -> Tally:
    return Futures(job).play(numbers)


class Futures:
    def __init__(self, job: Job) -> None:
        system = load_system(job.system)
        start = msgspec.json.decode(job.state, type=system.world)
        self.job, self.system = job, system.under(start)
        self.deputy = Deputy(self.system, job.domain, job.orders)
        if job.orders:
            self.system = dataclasses.replace(self.system, steward=self.deputy)
        for domain in start.domains.values():
            self.system.figures(domain)  # fills the caches that every future inherits
        self.copy, self.first_turn = copier(start), start.turn
        self.goals = goals_of(self.system, job.goals)
        self.gauges: list[Callable[[Any], Any]] = [stat.value for stat in self.system.stats]
        self.gauges += [goal.holds for goal in self.goals]
        self.tally = Tally.empty(len(self.system.stats), len(self.goals), job.turns)

    def begin(self, number: int) -> SilentTurn:
        """A future, with what was unfinished at the table finished."""
        job = self.job
        turn = silent_turn(self.system, self.copy(), job.seed, number, job.paired)
        if job.unfinished:
            self._finish_moves(turn)
        if job.orders:
            self.deputy.begin()
            for action in self.deputy.at_once(turn.world.domains[job.domain]):
                play.perform(action.as_move(job.domain), turn)
        return turn

    def _finish_moves(self, turn: SilentTurn) -> None:
        """In the table's order: the agenda, then the newest. Each keeps the rolls and answers on its tape."""
        world, waiting = turn.world, list(self.job.unfinished)
        while waiting:
            move = world.agenda[0] if world.agenda else waiting[-1].move
            held = next((held for held in waiting if held.move == move), OpenMove(move, STEWARD))
            waiting = [other for other in waiting if other is not held]
            play.perform(move, RecordedTurn(self.system, world, Desk(), held, luck=turn, typist=STEWARD, auto=True))

    def play(self, numbers: range) -> Tally:
        """Returns the tally of all that has been played so far."""
        job, tally, width = self.job, self.tally, len(self.gauges)
        readings: list[Any] = []  # every gauge at the end of every turn of every future
        ended = [self._play_one(number, readings) for number in numbers]
        tally.runs += len(numbers)
        for stat, spreads in enumerate(tally.spreads):
            for turn, spread in enumerate(spreads):
                spread.add(readings[turn * width + stat :: job.turns * width])
        goals = enumerate(zip(self.goals, tally.met, strict=True), len(tally.spreads))
        met = [self._count_goal(goal, cases, readings[place::width], numbers, ended) for place, (goal, cases) in goals]
        if job.paired:
            stats = [readings[(job.turns - 1) * width + n :: job.turns * width] for n in range(len(tally.spreads))]
            tally.finals.update(zip(numbers, zip(*stats, *met, strict=True), strict=True))
        return tally

    def _play_one(self, number: int, readings: list[Any]) -> bool:
        """True if the domain ended."""
        turn, gauges, turns = self.begin(number), self.gauges, self.job.turns
        world, domain = turn.world, turn.world.domains[self.job.domain]
        if world.step or world.agenda:
            turn.play(0)
        under_way = world.turn > self.first_turn or domain.ended
        for played in range(1, turns + 1):
            if played > 1 or not under_way:
                turn.whole_turn()
            for gauge in gauges:
                readings.append(gauge(domain))
            if domain.ended:
                # It stays in every later turn's figures, as it was when it ended.
                readings += readings[-len(gauges) :] * (turns - played)
                self._count_ruin(turn, domain, number, played, readings[-len(gauges) :])
                break
        self.tally.turns_played += played
        if self.job.orders:
            self.tally.refused.update(self.deputy.unmet())
        return bool(domain.ended)

    def _count_ruin(self, turn: SilentTurn, domain: Domain, number: int, played: int, last: list[Any]) -> None:
        tally, why = self.tally, str(domain.ended)
        tally.ruins.setdefault(why, Cases()).add(played, number)
        tally.last_blows[why, turn.last_blows.get(domain.id, "")] += 1
        tally.troubles.update({(why, ongoing.event) for ongoing in domain.events.values()})
        for spreads, value in zip(tally.spreads, last, strict=False):
            spreads[played - 1].ending_total += value

    def _count_goal(
        self, goal: Goal, cases: Cases, readings: list[Any], numbers: range, ended: list[bool]
    ) -> list[int]:
        """Returns 1 for each future that met it, and 0 for the rest."""
        turns, held = self.job.turns, bytes(map(bool, readings))
        if goal.when == "last":
            firsts = [
                turns if last and not gone else 0 for last, gone in zip(held[turns - 1 :: turns], ended, strict=True)
            ]
        else:
            firsts = [held[start : start + turns].find(1) + 1 for start in range(0, len(held), turns)]
        cases.by_turn.update(filter(None, firsts))
        cases.example = cases.example or next(itertools.compress(numbers, firsts), None)
        return [int(bool(first) != (goal.when == "never")) for first in firsts]
