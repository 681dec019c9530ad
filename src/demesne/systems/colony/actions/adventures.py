"""What adventures bring home: the GM's gifts, and the checks that the story calls for."""

from typing import Annotated

from demesne.engine.kit import called_checks, grants
from demesne.engine.kit.called_checks import Called
from demesne.engine.kit.grants import Gift
from demesne.engine.turn import Test, Turn
from demesne.engine.typed import titled
from demesne.systems.colony.moments import MONTH_ENDS
from demesne.systems.colony.rules import buildings, corporation, defence, officers, people, stores
from demesne.systems.colony.rules.checks import rating_test
from demesne.systems.colony.state import Colony
from demesne.systems.colony.tables import MOST, RESOURCES

MOST_BUILDINGS = 200


def _give_buildings(colony: Colony, turn: Turn, grant: "Grant", amount: int) -> str:
    colony.add_buildings(grant.what, amount)
    return buildings.named(colony, {grant.what: amount})


def _give_discount(colony: Colony, turn: Turn, grant: "Grant", amount: int) -> str:
    turn.affect("building_cost", -amount, until=turn.next(MONTH_ENDS, 1 + bool(turn.world.step)))
    return f"{amount}% off the materials for new buildings"


def _give_officer(colony: Colony, turn: Turn, grant: "Grant", amount: int) -> str:
    return f"an officer, {officers.described(colony.officers[officers.commission(colony, grant.what)])}"


GIFTS: dict[str, Gift[Colony]] = {
    "building": Gift(
        "Buildings",
        "they stand at once",
        lambda colony: {kind: row.title for kind, row in colony.tables.buildings.items()},
        _give_buildings,
        most=MOST_BUILDINGS,
    ),
    "officer": Gift(
        "An officer",
        "of level 1",
        lambda colony: {calling: titled(calling) for calling in colony.tables.for_hire},
        _give_officer,
    ),
    "discount": Gift(
        "A discount",
        "percent off new buildings, to the end of the coming month",
        lambda colony: {"buildings": "New buildings"},
        _give_discount,
        most=100,
        usual=50,
    ),
    "sum": grants.sums(
        {name: name for name in (*RESOURCES, "mules", "mercenaries", "experience")} | {"population": "settlers"}, MOST
    ),
}


class Grant(grants.Grant[Colony], frozen=True):
    """Give the colony buildings, an officer, a discount, goods or people."""

    gifts = GIFTS
    gift: Annotated[str, grants.gift_field(GIFTS)]
    what: Annotated[str, grants.what_field(GIFTS)]
    where: Annotated[str, grants.where_field(GIFTS)]

    def obstacle(self, domain: Colony) -> str | None:
        return super().obstacle(domain) if domain.landed else f"There is nobody at {domain.name}."


def _checks(colony: Colony) -> dict[str, Called]:
    leadership, secret = officers.leadership(colony) + colony.bonus("leadership"), colony.secret_bonus
    tests = {
        "leadership": rating_test("Leadership", leadership, secret("leadership")),
        "morale": rating_test("Morale", defence.morale(colony), secret("morale")),
        "housing": people.housing_test(colony),
        **{stores.STORAGE[goods]: stores.storage_test(colony, goods, colony.stock(goods)) for goods in RESOURCES},
        "wealth": Test("Wealth", 0, corporation.wealth(colony), under=True, secret_dc=secret("wealth")),
    }
    return {name: Called(test, (name,)) for name, test in tests.items()}


class CallCheck(called_checks.CallCheck[Colony], frozen=True):
    """Have the players roll a rating or less. A number that you give takes the rating's place."""

    checks = _checks
    check: Annotated[str, called_checks.check_field(_checks)]
