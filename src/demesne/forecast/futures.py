"""Plays futures. This is all that a worker runs."""

import dataclasses
from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct

from demesne.campaign.desk import Desk, OpenMove
from demesne.campaign.tape import RecordedTurn
from demesne.engine import play
from demesne.engine.registry import load_system
from demesne.engine.silent import SilentTurn
from demesne.engine.state import STEWARD, Domain
from demesne.forecast.goals import goals_of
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
        self.job, self.system = job, load_system(job.system)
        self.deputy = Deputy(self.system, job.domain, job.orders)
        if job.orders:
            self.system = dataclasses.replace(self.system, steward=self.deputy)
        self.decode = msgspec.json.Decoder(self.system.world).decode
        self.goals = goals_of(self.system, job.goals)
        self.gauges: list[Callable[[Any], Any]] = [stat.value for stat in self.system.stats]
        self.gauges += [goal.holds for goal in self.goals]

    def begin(self, number: int) -> SilentTurn:
        """A future, with what was unfinished at the table finished."""
        job = self.job
        turn = silent_turn(self.system, self.decode(job.state), job.seed, number, job.paired)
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
        job, gauges, stats = self.job, self.gauges, len(self.system.stats)
        tally, width = Tally.empty(stats, len(self.goals), job.turns), len(gauges)
        readings: list[Any] = []  # every gauge at the end of every turn of every future
        first_turn = self.decode(job.state).turn
        for number in numbers:
            turn, start = self.begin(number), len(readings)
            world = turn.world
            domain = world.domains[job.domain]
            if world.step or world.agenda:
                turn.play(0)
            for played in range(1, job.turns + 1):
                if world.turn < first_turn + played and not domain.ended:
                    turn.whole_turn()
                for gauge in gauges:
                    readings.append(gauge(domain))
                if domain.ended:
                    # It stays in every later turn's figures, as it was when it ended.
                    readings += readings[-width:] * (job.turns - played)
                    self._count_ruin(tally, turn, domain, number, played, readings[-width:])
                    break
            tally.runs, tally.turns_played = tally.runs + 1, tally.turns_played + played
            self._count_goals(tally, number, readings[start:], bool(domain.ended))
            if job.orders:
                tally.refused.update(self.deputy.unmet())
        for stat, spreads in enumerate(tally.spreads):
            ended = 0
            for place, spread in enumerate(spreads):
                spread.add(readings[place * width + stat :: job.turns * width])
                spread.ended_total = ended = ended + spread.ended_total
        return tally

    def _count_ruin(
        self, tally: Tally, turn: SilentTurn, domain: Domain, number: int, played: int, last: list[Any]
    ) -> None:
        why = str(domain.ended)
        if why not in tally.ruins:
            tally.ruins[why] = Cases()
        tally.ruins[why].add(played, number)
        tally.last_blows[why, turn.last_blows.get(domain.id, "")] += 1
        for event in {ongoing.event for ongoing in domain.events.values()}:
            tally.troubles[why, event] += 1
        for spreads, value in zip(tally.spreads, last, strict=False):
            spreads[played - 1].ended_total += value

    def _count_goals(self, tally: Tally, number: int, readings: list[Any], ended: bool) -> None:
        stats, width, turns = len(tally.spreads), len(self.gauges), self.job.turns
        final = readings[-width:]
        for place, (goal, cases) in enumerate(zip(self.goals, tally.met, strict=True), stats):
            held = readings[place::width]
            if goal.when == "last":
                turn = turns if held[-1] and not ended else 0
            else:
                turn = [*map(bool, held)].index(True) + 1 if any(held) else 0
            if turn:
                cases.add(turn, number)
            final[place] = int(bool(turn) != (goal.when == "never"))
        if self.job.paired:
            tally.finals[number] = final
