"""Where a future's dice come from. Never from the campaign's seed, or a forecast would foretell the real rolls."""

import hashlib
from collections import Counter
from collections.abc import Collection
from random import Random
from typing import Any

from demesne.engine.run.silent import SilentTurn
from demesne.engine.state import World
from demesne.engine.system import System
from demesne.engine.turn import Test


def silent_turn(system: System[Any], world: World[Any], seed: int, future: int, paired: bool) -> SilentTurn:
    """A future's dice depend on the seed and its number alone, so it does not matter which worker plays it."""
    number = seed << 40 | future
    return PairedTurn(system, world, number) if paired else SilentTurn(system, world, Random(number))


class Streams(Random):
    """As many streams of random numbers as there are names."""

    def __init__(self) -> None:
        self.name = ""
        self.drawn: Counter[str] = Counter()

    def random(self) -> float:
        self.drawn[self.name] += 1
        digest = hashlib.blake2b(f"{self.name}|{self.drawn[self.name]}".encode(), digest_size=6).digest()
        return int.from_bytes(digest) / 2**48


class PairedTurn(SilentTurn):
    """Each rule of each domain has its own dice in each turn.

    So an option that takes one roll more still meets the same events and checks as the others, and the
    difference between options shows in far fewer futures.
    """

    def __init__(self, system: System[Any], world: World[Any], number: int) -> None:
        self.future, self.streams = number, Streams()
        super().__init__(system, world, self.streams)

    def throw(self, expression: str, purpose: str, secret: bool = False, test: Test | None = None) -> int:
        self._switch(expression)
        return super().throw(expression, purpose)

    def draw(self, options: Collection[str], purpose: str) -> str:
        self._switch("pick")
        return super().draw(options, purpose)

    def _switch(self, dice: str) -> None:
        self.streams.name = f"{self.future}|{self.world.turn}|{self.domain.id}|{self.move.rule}|{dice}"
