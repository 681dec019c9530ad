"""Play with nobody at the table: dice from a generator, answers from the steward, and no record."""

from bisect import bisect
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from math import floor, lcm
from random import Random
from typing import Any

from demesne import dice
from demesne.dice import SPREADS
from demesne.dice.totals import Spread
from demesne.engine.lines import LineKind
from demesne.engine.questions import Question
from demesne.engine.run import play, plot
from demesne.engine.state import Domain, Move, World
from demesne.engine.steps import Step, expire
from demesne.engine.system import System
from demesne.engine.turn import Test, Turn

MOST_FACES = 1296  # as 4d6 has
MOST_DICE_KEPT = 500

_FACES: dict[str, list[int]] = {}  # small dice, each as one fair die with a face for every way that it can fall


def _as_one_die(spread: Spread) -> list[int]:
    """Empty if it would have too many faces."""
    faces = lcm(*[chance.denominator for chance in spread.chances.values()])
    if faces > MOST_FACES:
        return []
    return [total for total in spread.totals for _ in range(int(spread.chances[total] * faces))]


class SilentTurn(Turn):
    system: System[Any]
    heard = False

    def __init__(self, system: System[Any], world: World[Any], rng: Random) -> None:
        super().__init__(system, world)
        self.rng, self.random = rng, rng.random
        self.ended_by: dict[str, str] = {}  # the rule that ended each domain

    @property
    def by_steward(self) -> bool:
        return not self.system.steward.under_orders

    def throw(self, expression: str, purpose: str, secret: bool = False, test: Test | None = None) -> int:
        if faces := _FACES.get(expression):
            return faces[floor(self.random() * len(faces))]
        if spread := SPREADS[expression]:
            if faces is None and len(_FACES) < MOST_DICE_KEPT:
                _FACES[expression] = _as_one_die(spread)
            return spread.totals[bisect(spread.up_to, self.random())]
        return dice.parse(expression).roll(self.rng).total

    def draw(self, options: Collection[str], purpose: str) -> str:
        return [*options][floor(self.random() * len(options))]

    def ask(self, question: Question) -> str:
        return self.system.steward.answer(self.domain, question)

    def tell(self, text: str, *, to: str = "", kind: LineKind = "story") -> None:
        pass

    @contextmanager
    def at(self, domain: Domain) -> Iterator[None]:
        with super().at(domain):
            yield
            self._note_end()

    def play(self, turns: int = 1) -> None:
        """Play on, counting a turn already begun as the first. Stops when every domain has ended."""
        world = self.world
        goal = world.turn + turns
        for move in play.moves(self.system, world, auto=True):
            play.perform(move, self)
            self._note_end()
        while world.turn < goal and not world.over:
            self.whole_turn()

    def whole_turn(self) -> None:
        """What `play.moves` does, without keeping a place to stop at. The conformance suite holds the two together."""
        world = self.world
        if world.plot and plot.waiting(world):
            play.begin_turn(self.system, world)
            self.play(0)
            return
        everyone, agenda, now = world.domains, world.agenda, world.turn + 1
        domain = everyone[next(iter(everyone))]
        for step, title, run, when, move in self.system.plan:
            if len(everyone) > 1:
                world.step = step
                self._play_step(self.system.step(step), move)
            elif (run is expire and domain.next_due > now) or (when and not when(domain)) or domain.ended:
                continue
            elif run:  # a lone domain's step, spelled out, since forecasts spend their time in this loop
                world.step, self.move, self.domain = step, move, domain
                self.source = title
                run(domain, self)
                if agenda or domain.ended:
                    self._settle()
            else:
                world.step = step
                self._take_actions(domain)
        world.step = ""
        world.turn = now

    def _play_step(self, step: Step[Any], move: Move) -> None:
        world, run = self.world, step.run
        domains = [*filter(step.when, world.domains.values())]
        if step.precedence:
            domains.sort(key=step.precedence)
        for domain in domains:
            if domain.ended:
                continue
            if run:
                self.move, self.domain, self.source = move, domain, step.title
                run(domain, self)
                if world.agenda or domain.ended:
                    self._settle()
            else:
                self._take_actions(domain)

    def _take_actions(self, domain: Domain) -> None:
        world, system = self.world, self.system
        for action in system.steward.proposals(domain, world.step):
            if action.refusal(domain) is None:
                self.domain = domain
                self.move, self.source = system.action_plan[type(action)]
                action.apply(domain, self)
                if world.agenda or domain.ended:
                    break
        else:
            return
        self._settle()
        if not domain.ended:
            self._take_actions(domain)

    def _settle(self) -> None:
        """Carry out all that a rule has set off."""
        agenda = self.world.agenda
        while True:
            if self.domain.ended:
                self._note_end()
            if not agenda:
                return
            play.carry_out(agenda[0], self)

    def _note_end(self) -> None:
        if self.domain.ended:
            self.ended_by.setdefault(self.domain.id, self.source)
