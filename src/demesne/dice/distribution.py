"""The exact distribution of a dice expression, worked out by icepool within a budget."""

import math
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import icepool

from demesne.dice.terms import (
    FUNCTIONS,
    OPERATORS,
    Arithmetic,
    Call,
    Constant,
    Explosion,
    Group,
    Keep,
    Number,
    Pool,
    Term,
)
from demesne.errors import Refusal

# An endless explosion is followed until going on is less likely than this.
NEGLIGIBLE = Fraction(1, 10**12)
# Roughly, pairs of outcomes to combine. Each piece of work is priced before it is begun.
BUDGET = 3_000_000
# icepool recurses once for each die it adds, and once for each face when it keeps dice.
DEEPEST = 200

Die = Any


def chances(term: Term) -> dict[int, Fraction]:
    die = _Reckoning().die(term).map(math.floor, star=False)
    return {total: Fraction(weight, die.denominator()) for total, weight in die.items() if weight}


class _Reckoning:
    def __init__(self) -> None:
        self.budget = BUDGET

    def spend(self, work: int, depth: int = 0) -> None:
        self.budget -= work
        if self.budget < 0 or depth > DEEPEST:
            raise Refusal("That expression has too many outcomes for exact odds. Try fewer or smaller dice.")

    def die(self, term: Term) -> Die:
        match term:
            case Constant(value):
                return icepool.Die([value])
            case Arithmetic(sign, left, right):
                dice = [self.die(left), self.die(right)]
                self.spend(10 * math.prod(map(len, dice)))
                return icepool.map(OPERATORS[sign], *dice, star=False)
            case Call(name, argument):
                return self.die(argument).map(FUNCTIONS[name], star=False)
            case Group(members):
                dice = [self.die(member) for member in members]
                self.spend(10 * math.prod(map(len, dice)))
                return icepool.map(lambda *values: term.total(values), *dice, star=False)
        assert isinstance(term, Pool)
        return self.die(term.count).map(lambda count: self.pool(term, math.floor(count)), star=False)

    def pool(self, pool: Pool, count: int) -> Die:
        throw = icepool.Die(pool.sides)
        if pool.reroll_once:
            throw = throw.reroll(pool.reroll_once, depth=1)
        explosion = pool.explosion
        if explosion and (explosion.single or (pool.keep and not explosion.compounds)):
            return self.growing_pool(pool, explosion, throw, count)
        if explosion and not explosion.compounds:
            each = self.chain(throw, explosion, lambda value: pool.score(pool.clamp(value)))
            return self.sum(each, count)
        each = self.chain(throw, explosion, lambda value: value) if explosion else throw
        each = each.map(pool.clamp, star=False)
        if pool.keep:
            return self.kept(pool, pool.keep, [each] * count)
        return self.sum(each.map(pool.score, star=False), count)

    def sum(self, each: Die, count: int) -> Die:
        spread = each.max_outcome() - each.min_outcome() + 1
        self.spend(count * (count - 1) * spread * len(each) // 2, depth=count)
        return count @ each

    def kept(self, pool: Pool, keep: Keep, dice: list[Die]) -> Die:
        span = keep.span(len(dice))
        staying = span.stop - span.start
        if not staying:
            return icepool.Die([0])
        self.spend(len(dice[0]) ** 2 * len(dice) * staying**2, depth=max(len(dice), len(dice[0])))
        chosen = icepool.Pool(dice)[span]
        return chosen.sum() if pool.successes is None else chosen.sum(pool.score)

    def chain(self, throw: Die, explosion: Explosion, worth: Callable[[int], Number]) -> Die:
        """What one die is worth together with all that it sets off."""
        tail = icepool.Die([0])
        for extra in range(_depth(throw, explosion), -1, -1):
            self.spend(10 * len(throw) + 10 * len(explosion.on) * len(tail))
            less = int(explosion.penetrates and extra > 0)
            ends = [tail + worth(face - less) if face in explosion.on else worth(face - less) for face in throw]
            tail = icepool.Die(ends, times=throw.quantities())
        return tail

    def growing_pool(self, pool: Pool, explosion: Explosion, throw: Die, count: int) -> Die:
        """Extra dice that join the pool one by one: follow every hand that can come up."""
        keep = pool.keep or Keep(0, highest=True, drop=True)
        marked = Keep(keep.count, keep.highest)
        chains = _weights(self.chains(throw, explosion))
        plain = _weights({(face,): throw.probability(face) for face in throw}, sum(chains.values()))
        # A hand is the dice marked for keeping or dropping, the score of the rest, and whether one may explode.
        hands: dict[tuple[tuple[int, ...], Number, bool], int] = {((), 0, True): 1}
        for _ in range(count):
            self.spend(10 * len(hands) * len(chains))
            grown: Counter[tuple[tuple[int, ...], Number, bool]] = Counter()
            for (held, rest, live), weight in hands.items():
                for chain, ways in (chains if live else plain).items():
                    values = sorted([*held, *map(pool.clamp, chain)])
                    others = rest + sum(map(pool.score, keep.of(values))) if keep.drop else 0
                    spent = explosion.single and len(chain) > 1
                    grown[tuple(values[marked.span(len(values))]), others, live and not spent] += weight * ways
            hands = grown
        totals: Counter[Number] = Counter()
        for (held, rest, _live), weight in hands.items():
            totals[rest if keep.drop else sum(map(pool.score, held))] += weight
        return icepool.Die(totals)

    def chains(self, throw: Die, explosion: Explosion) -> dict[tuple[int, ...], Fraction]:
        """Every run of values that one die can set off."""
        done: dict[tuple[int, ...], Fraction] = {}
        going: dict[tuple[int, ...], Fraction] = {(): Fraction(1)}
        for extra in range(_depth(throw, explosion) + 1):
            self.spend(30 * len(going) * len(throw))
            longer: dict[tuple[int, ...], Fraction] = {}
            for chain, chance in going.items():
                for face in throw:
                    value = face - (explosion.penetrates and extra > 0)
                    (longer if face in explosion.on else done)[*chain, value] = chance * throw.probability(face)
            going = longer
        return done | going


def _depth(throw: Die, explosion: Explosion) -> int:
    again = sum(throw.probability(face) for face in explosion.on)
    return next((n for n in range(1, explosion.most) if again ** (n + 1) < NEGLIGIBLE), explosion.most)


def _weights(chances: dict[tuple[int, ...], Fraction], scale: int = 0) -> dict[tuple[int, ...], int]:
    scale = scale or math.lcm(*(chance.denominator for chance in chances.values()))
    return {chain: int(chance * scale) for chain, chance in chances.items()}
