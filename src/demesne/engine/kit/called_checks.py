"""The GM's `call_check`: a roll that the story asks for. A system lists its checks, and subclasses the action."""

from collections.abc import Callable, Mapping
from typing import Annotated, ClassVar, NamedTuple

from msgspec import structs

from demesne.engine.actions import GmAction
from demesne.engine.fields import Field, amount, choice, explained
from demesne.engine.kit.grants import HEADING, Reason, with_reason
from demesne.engine.lines import MAJOR
from demesne.engine.state import D
from demesne.engine.turn import Test, Turn

MOST = 1000


class Called(NamedTuple):
    """A check that can be called for, at its usual DC."""

    test: Test
    spends: tuple[str, ...] = ()  # the targets whose modifiers count, if they last until first used
    roll: Callable[[Turn, Test], object] | None = None  # if there is more to it than `turn.check`


Checks = Callable[..., Mapping[str, Called]]


def check_field(checks: Checks) -> Field:
    return choice(
        "Which check",
        lambda domain, chosen: {name: explained(c.test.name, _odds(c.test)) for name, c in checks(domain).items()},
    )


def _odds(test: Test) -> str:
    goal = f"{test.dice} for {test.dc} or less" if test.under else f"{test.bonus:+} against {test.dc}"
    return f"usually {goal}, {test.chance:.0%} to pass"


class CallCheck(GmAction[D], frozen=True):
    """A subclass sets `checks`, and declares `check` again with `check_field`."""

    menu_heading = HEADING
    previewed = True
    checks: ClassVar[Checks]
    check: str
    dc: Annotated[int | None, amount("The DC, if not the usual", -MOST, MOST)] = None
    modifier: Annotated[int, amount("A bonus, or a penalty such as -2", -MOST, MOST)] = 0
    reason: Reason = ""

    def adjusted(self, test: Test) -> Test:
        if self.dc is not None:
            test = structs.replace(test, dc=self.dc, secret_dc=0)
        if test.under:
            return structs.replace(test, dc=test.dc + self.modifier)
        return structs.replace(test, bonus=test.bonus + self.modifier)

    def apply(self, domain: D, turn: Turn) -> None:
        called = type(self).checks(domain)[self.check]
        test = self.adjusted(called.test)
        turn.tell(with_reason(f"{test.name}, at the GM's call", self.reason))
        if self.reason:
            turn.weigh(MAJOR, with_reason(f"{domain.name} is put to the test", self.reason))
        turn.by_hand = True
        if called.roll:
            called.roll(turn, test)
        else:
            turn.check(test)
        turn.by_hand = False
        for target in called.spends:
            domain.use(target)
