"""What adventures bring home: the GM's gifts, and the checks that the story calls for."""

from typing import Annotated

from demesne.engine.kit import called_checks, grants
from demesne.engine.kit.called_checks import Called
from demesne.engine.kit.grants import Gift
from demesne.engine.turn import Test, Turn
from demesne.engine.typed import counted
from demesne.systems.enterprise.actions.base import planet_names
from demesne.systems.enterprise.actions.owners import Expand
from demesne.systems.enterprise.rules import debts
from demesne.systems.enterprise.state import Enterprise
from demesne.systems.enterprise.tables import TOP_LEVEL


def _too_high(enterprise: Enterprise, grant: "Grant") -> str | None:
    highest = enterprise.tables.numbers.highest_level
    return f"No enterprise goes beyond level {highest}." if enterprise.level + (grant.amount or 1) > highest else None


def _give_levels(enterprise: Enterprise, turn: Turn, grant: "Grant", amount: int) -> str:
    enterprise.resize(enterprise.level + amount)
    return f"{counted(amount, 'level')}, which makes {enterprise.level}"


def _give_branch(enterprise: Enterprise, turn: Turn, grant: "Grant", amount: int) -> str:
    enterprise.sites.append(grant.what)
    enterprise.sector.recalculate()
    return f"a branch on {enterprise.sector.planets[grant.what].name}"


def _give_relief(enterprise: Enterprise, turn: Turn, grant: "Grant", amount: int) -> str:
    turn.affect("losses", -amount, once=True)
    return f"{amount} BAC off the coming year's losses"


GIFTS: dict[str, Gift[Enterprise]] = {
    "branch": Gift(
        "A branch",
        "it expands to a planet for nothing",
        lambda enterprise: planet_names(enterprise, {}),
        _give_branch,
        obstacle=lambda enterprise, grant: Expand(grant.what).obstacle(enterprise),
    ),
    "improvement": Gift(
        "An improvement",
        "economic levels",
        lambda enterprise: {"level": "Levels"},
        _give_levels,
        obstacle=_too_high,
        most=TOP_LEVEL,
    ),
    "discount": Gift(
        "A discount",
        "BAC off the losses when the books are next closed",
        lambda enterprise: {"losses": "Losses"},
        _give_relief,
        most=1000,
        usual=None,
    ),
    "sum": grants.sums({"purse": "credits"}),
}


class Grant(grants.Grant[Enterprise], frozen=True):
    """Give the enterprise a branch, levels, relief from its losses, or credits."""

    gifts = GIFTS
    gift: Annotated[str, grants.gift_field(GIFTS)]
    what: Annotated[str, grants.what_field(GIFTS)]
    where: Annotated[str, grants.where_field(GIFTS)]


def _checks(enterprise: Enterprise) -> dict[str, Called]:
    skill, needed = enterprise.holder.administration or 0, enterprise.tables.numbers.remedy_throw
    return {
        "administration": Called(Test("Administration", skill, needed, "2d6")),
        "survival": Called(debts.survival(enterprise, 0), ("survival",)),
    }


class CallCheck(called_checks.CallCheck[Enterprise], frozen=True):
    """Have the owner throw 2d6 with Administration, or as against collapse. What follows is up to you."""

    checks = _checks
    check: Annotated[str, called_checks.check_field(_checks)]
