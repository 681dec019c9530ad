"""Small, plain expressions as lists of equally likely totals, so that one random number rolls them."""

import itertools
import math

from demesne.dice import notation
from demesne.dice.terms import OPERATORS, Arithmetic, Constant, Number, Pool, Term

LONGEST = 50_000


def _ways(term: Term) -> list[Number]:
    """Empty if the dice are not plain, or there are too many ways."""
    match term:
        case Constant(value):
            return [value]
        case Arithmetic(sign, left, right):
            lefts, rights = _ways(left), _ways(right)
            if len(lefts) * len(rights) <= LONGEST:
                return list(itertools.starmap(OPERATORS[sign], itertools.product(lefts, rights)))
        case Pool(Constant(int(count)), faces) if term == Pool(term.count, faces) and len(faces) ** count <= LONGEST:
            return [sum(way) for way in itertools.product(faces, repeat=count)]
    return []


class _Totals(dict[str, tuple[int, ...]]):
    def __missing__(self, expression: str) -> tuple[int, ...]:
        self[expression] = totals = tuple(sorted(map(math.floor, _ways(notation.read(expression)))))
        return totals


TOTALS = _Totals()
