"""What adventures bring home: the GM's gifts, and the checks that the story calls for."""

from typing import Annotated

from msgspec import structs

from demesne.engine.fields import explained
from demesne.engine.kit import called_checks, grants
from demesne.engine.kit.called_checks import Called
from demesne.engine.kit.grants import Gift
from demesne.engine.turn import Turn
from demesne.systems.settlement.rules import projects, rolls
from demesne.systems.settlement.state import Settlement
from demesne.systems.settlement.tables import PRIMARY
from demesne.systems.settlement.targets import ROLLED_WITH, TITLES, benefits


def _items(settlement: Settlement) -> dict[str, str]:
    return {name: explained(item.name, benefits(item)) for name, item in settlement.world.catalogue.items()}


def _unready(settlement: Settlement, grant: "Grant") -> str | None:
    return projects.obstacle(settlement, grant.what)


def _give_item(settlement: Settlement, turn: Turn, grant: "Grant", amount: int) -> str:
    item = settlement.world.catalogue[grant.what]
    project = settlement.projects.pop(grant.what, None) or projects.plan(settlement, item)
    projects.acquire(settlement, grant.what, project.cost)
    return f"its {item.name}"


def _work_left(settlement: Settlement, name: str) -> int:
    project = settlement.projects.get(name) or projects.plan(settlement, settlement.world.catalogue[name])
    return project.cost - project.progress


def _too_much(settlement: Settlement, grant: "Grant") -> str | None:
    if (grant.amount or 1) >= (left := _work_left(settlement, grant.what)):
        return f"Only {left:,} gp of work is left. Grant less than that, or the item itself."
    if grant.what in settlement.projects:
        return None
    unpaid = settlement.rulings.project_cost == "up_front"
    return _unready(settlement, grant) or ("Work that is paid for up front must be started first." if unpaid else None)


def _give_work(settlement: Settlement, turn: Turn, grant: "Grant", amount: int) -> str:
    item, done = settlement.world.catalogue[grant.what], grant.amount or _work_left(settlement, grant.what) // 2
    settlement.projects.setdefault(grant.what, projects.plan(settlement, item)).progress += done
    return f"{done:,} gp of work on its {item.name}"


GIFTS: dict[str, Gift[Settlement]] = {
    "item": Gift("A building or an item", "it is finished at once", _items, _give_item, obstacle=_unready),
    "discount": Gift(
        "A discount",
        "gp of work done free on a project; half of what is left, unless you say",
        _items,
        _give_work,
        obstacle=_too_much,
        most=grants.MOST,
    ),
    "sum": grants.sums({"treasury": "gp", "stock": "gp of stock", "xp": "XP", "population": "people"}, 10**9),
}


class Grant(grants.Grant[Settlement], frozen=True):
    """Give the settlement something from the catalogue, work towards it, gold, stock, experience or people."""

    gifts = GIFTS
    gift: Annotated[str, grants.gift_field(GIFTS)]
    what: Annotated[str, grants.what_field(GIFTS)]
    where: Annotated[str, grants.where_field(GIFTS)]


def _checks(settlement: Settlement) -> dict[str, Called]:
    found = {stat: Called(rolls.save_test(settlement, stat), ("saves", f"saves:{stat}")) for stat in PRIMARY}
    for action in (action for action, stats in ROLLED_WITH.items() if stats):
        stat = rolls.best_stat(settlement, action)
        bonus = rolls.action_bonus(settlement, action, stat)
        secret = bonus - rolls.known_bonus(settlement, action, stat)
        test = structs.replace(found[stat].test, name=f"{TITLES[action]} ({stat})", bonus=bonus, secret_bonus=secret)
        found[action] = Called(test, (action, "action_rolls", f"action_rolls:{stat}"))
    return found


class CallCheck(called_checks.CallCheck[Settlement], frozen=True):
    """Have the players roll a save, or an action's roll. It uses no action, and earns no experience."""

    checks = _checks
    check: Annotated[str, called_checks.check_field(_checks)]
