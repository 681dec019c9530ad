"""The parts of a dice expression. Each can roll itself and knows its least and greatest value."""

import itertools
import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Protocol

Number = int | Fraction
Bounds = tuple[Number, Number]

# One die stops exploding here, so that every roll ends and has a greatest value.
LONGEST_EXPLOSION = 100

OPERATORS: dict[str, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
}
FUNCTIONS: dict[str, Callable[[Number], Number]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(value + Fraction(1, 2)),
    "abs": lambda value: max(value, -value),
}


class Term(Protocol):
    def roll(self, rng: Random, shown: list[int]) -> Number:
        """Roll, adding every face that comes up to `shown`."""

    @property
    def bounds(self) -> Bounds: ...


@dataclass(frozen=True)
class Constant:
    value: Number

    def roll(self, rng: Random, shown: list[int]) -> Number:
        return self.value

    @property
    def bounds(self) -> Bounds:
        return self.value, self.value


@dataclass(frozen=True)
class Keep:
    """Keep, or drop, the highest or lowest few."""

    count: int
    highest: bool
    drop: bool = False

    def span(self, among: int) -> slice:
        """Which of `among` values, sorted from low to high, stay."""
        cut = max(0, among - self.count) if self.highest else min(among, self.count)
        return slice(cut, among) if self.highest != self.drop else slice(0, cut)

    def of(self, values: Sequence[Number]) -> Sequence[Number]:
        return sorted(values)[self.span(len(values))]


@dataclass(frozen=True)
class Explosion:
    on: frozenset[int]
    most: int = LONGEST_EXPLOSION
    compounds: bool = False  # the extra dice add to the die that exploded, and are kept or dropped with it
    penetrates: bool = False  # each extra die counts one less
    single: bool = False  # only one die of the pool may explode


@dataclass(frozen=True)
class Pool:
    """Like dice rolled together. Modifiers apply in the order of these fields."""

    count: Term
    faces: Sequence[int]
    reroll_once: frozenset[int] = frozenset()
    reroll_always: frozenset[int] = frozenset()
    explosion: Explosion | None = None
    least: int | None = None
    most: int | None = None
    keep: Keep | None = None
    successes: range | None = None

    @cached_property
    def sides(self) -> Sequence[int]:
        """Rerolling a face until it is gone is the same as a die without that face."""
        return [face for face in self.faces if face not in self.reroll_always]

    def clamp(self, value: int) -> int:
        value = value if self.least is None else max(value, self.least)
        return value if self.most is None else min(value, self.most)

    def score(self, value: Number) -> Number:
        return value if self.successes is None else int(value in self.successes)

    def roll(self, rng: Random, shown: list[int]) -> Number:
        values: list[int] = []
        explosion = self.explosion
        for _ in range(math.floor(self.count.roll(rng, shown))):
            chain = [self._throw(rng, shown)]
            if explosion and chain[0] in explosion.on:
                chain = self._explode(chain, explosion, rng, shown)
                explosion = None if explosion.single else explosion
            values += chain
        if self.least is not None or self.most is not None:
            values = [self.clamp(value) for value in values]
        kept = self.keep.of(values) if self.keep else values
        return sum(kept if self.successes is None else map(self.score, kept))

    def _throw(self, rng: Random, shown: list[int]) -> int:
        # random() is the one method whose stream Python promises to keep between versions.
        sides = self.sides
        face = sides[int(rng.random() * len(sides))]
        if face in self.reroll_once:
            face = sides[int(rng.random() * len(sides))]
        shown.append(face)
        return face

    def _explode(self, chain: list[int], explosion: Explosion, rng: Random, shown: list[int]) -> list[int]:
        while chain[-1] in explosion.on and len(chain) <= explosion.most:
            chain.append(self._throw(rng, shown))
        if explosion.penetrates:
            chain[1:] = [face - 1 for face in chain[1:]]
        return [sum(chain)] if explosion.compounds else chain

    @cached_property
    def bounds(self) -> Bounds:
        """Exact for plain dice. With explosions or successes the true range may be narrower."""
        low, high = min(self.sides), max(self.sides)
        fewest, most = (math.floor(bound) for bound in self.count.bounds)
        if explosion := self.explosion:
            if explosion.compounds:
                high *= explosion.most + 1
            else:
                most *= explosion.most + 1
            if low <= 0 or (explosion.penetrates and self.keep):
                low = (low - explosion.penetrates) * (explosion.most + 1)
        low, high = (self.clamp(low), self.clamp(high)) if self.successes is None else (0, 1)
        if self.keep:
            fewest, most = (len(range(n)[self.keep.span(n)]) for n in (fewest, most))
        return min(fewest * low, most * low), max(fewest * high, most * high)


@dataclass(frozen=True)
class Arithmetic:
    sign: str
    left: Term
    right: Term

    def roll(self, rng: Random, shown: list[int]) -> Number:
        return OPERATORS[self.sign](self.left.roll(rng, shown), self.right.roll(rng, shown))

    @cached_property
    def bounds(self) -> Bounds:
        corners = list(itertools.starmap(OPERATORS[self.sign], itertools.product(self.left.bounds, self.right.bounds)))
        return min(corners), max(corners)


@dataclass(frozen=True)
class Call:
    name: str
    argument: Term

    def roll(self, rng: Random, shown: list[int]) -> Number:
        return FUNCTIONS[self.name](self.argument.roll(rng, shown))

    @cached_property
    def bounds(self) -> Bounds:
        low, high = self.argument.bounds
        ends = [FUNCTIONS[self.name](value) for value in (low, high, min(max(0, low), high))]
        return min(ends), max(ends)


@dataclass(frozen=True)
class Group:
    """Several expressions, of which some are kept: {2d6, 1d12}kh1."""

    members: tuple[Term, ...]
    keep: Keep | None

    def total(self, values: Sequence[Number]) -> Number:
        return sum(self.keep.of(values) if self.keep else values)

    def roll(self, rng: Random, shown: list[int]) -> Number:
        return self.total([member.roll(rng, shown) for member in self.members])

    @cached_property
    def bounds(self) -> Bounds:
        lows, highs = zip(*(member.bounds for member in self.members), strict=True)
        return self.total(lows), self.total(highs)
