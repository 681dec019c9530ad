"""Play with nobody at the table: dice from a generator, answers from the steward, and no record."""

from collections.abc import Collection
from random import Random
from typing import Any

from demesne import dice
from demesne.engine import play
from demesne.engine.questions import Question
from demesne.engine.state import Effect, World
from demesne.engine.system import System
from demesne.engine.turn import LineKind, Test, Turn


class SilentTurn(Turn):
    def __init__(self, system: System[Any], world: World[Any], rng: Random) -> None:
        super().__init__(system, world)
        self.rng = rng

    def throw(self, expression: str, purpose: str, secret: bool = False, test: Test | None = None) -> int:
        return dice.parse(expression).roll(self.rng).total

    def draw(self, options: Collection[str], purpose: str) -> str:
        return list(options)[int(self.rng.random() * len(options))]

    def ask(self, question: Question) -> str:
        return self.system.steward.answer(self.domain, question)

    def tell(self, text: str, *, to: str = "", kind: LineKind = "story") -> None:
        pass

    def announce(self, effect: Effect, ended: bool = False) -> None:
        pass

    def play(self, turns: int = 1) -> None:
        """Play on, counting a turn already begun as the first. Stops when every domain has ended."""
        system, world = self.system, self.world
        goal = world.turn + turns
        while world.turn < goal and (world.step or not world.over):
            if not world.step and not world.agenda:
                play.begin_turn(system, world)
            for move in play.moves(system, world, auto=True):
                play.perform(move, self)
