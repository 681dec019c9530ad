import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from demesne import Refusal
from demesne.house_rules.amounts import Scope
from demesne.house_rules.names import Names
from tests.kingdom.game import Game

GAME = Game()  # Size 6, DC 28, 40 BP, two Farms
GLOSSARY = Names(GAME.system)


class Highest(Scope):
    def throw(self, expression):
        count, _, sides = expression.partition("d")
        return int(count or 1) * int(sides)


def worked_out(text):
    GLOSSARY.read_amount(text, ["price"], may_roll=True)
    return GLOSSARY.amount(text, Highest(GAME.domain, {"price": 7}))


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("1d4 + size / 5", 5),
        ("-size / 4", -1),
        ("size / 4 + size / 4", 3),
        ("2 + 3 * 4", 14),
        ("(2 + 3) × 4", 20),
        ("size x 2", 12),
        ("−2D6", -12),
        ("+3", 3),
        ("1,500 + 1", 1501),
        ("max(1,500)", 500),
        ("treasury * 0.1", 4),
        ("Control DC - 20", 8),
        ("ceil(size / 4) + floor(-size / 4) + round(5 / 2)", 3),
        ("min(price, size, 9)", 6),
        ("(size / 2)d6", 18),
        ("(-size)d6", 0),
        ("count(Farm, mine)", 3),
        ("size / (price - 7)", 0),
        ("999999999999 * 999999999999", 10**15),
    ],
)
def test_an_amount(text, total):
    assert worked_out(text) == total


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("1d4 + sise", "Did you mean 'size'"),
        ("1d4 +", "expected a number, dice or a name at the end"),
        ("(1 + 2", r"expected '\)'"),
        ("1d0", "from 1 to 10,000 sides"),
        ("10%", "expected"),
        ("count(hous)", "Did you mean 'house'"),
        ("__import__('os')", "no function"),
        ("size.__class__", "expected"),
        ("2 ** 9", "expected"),
        ("(" * 30 + "1" + ")" * 30, "nested"),
        ("1+" * 200 + "1", "at most 200 characters"),
    ],
)
def test_what_is_no_amount_is_refused(text, why):
    with pytest.raises(Refusal, match=why):
        worked_out(text)


def _joined(parts):
    (left, a), sign, (right, b) = parts
    return f"({left} {sign} {right})", {"+": a + b, "-": a - b, "*": a * b, "/": a / b if b else Fraction(0)}[sign]


LEAVES = st.integers(-20, 20).map(lambda n: (str(n), Fraction(n))) | st.just(("size", Fraction(6)))


@given(st.recursive(LEAVES, lambda inner: st.tuples(inner, st.sampled_from("+-*/"), inner).map(_joined), max_leaves=8))
def test_arithmetic_is_exact_until_the_end(sum_):
    assert worked_out(sum_[0]) == math.trunc(sum_[1])


@given(st.text("0123456789d+-*/()x,.!% sizemaxcount", max_size=14))
def test_any_text_is_an_amount_or_is_refused(text):
    try:
        term = GLOSSARY.read_amount(text, [], may_roll=True)
    except Refusal:
        return
    assert isinstance(term(Scope(GAME.domain, {})), int | Fraction)
