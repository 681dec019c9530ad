"""What adventures bring home: the GM's gifts, and the checks that the story calls for."""

from typing import Annotated

from msgspec import structs

from demesne.engine.kit import called_checks, grants
from demesne.engine.kit.called_checks import Called
from demesne.engine.kit.grants import Gift
from demesne.engine.turn import Test, Turn
from demesne.engine.typed import a, titled
from demesne.systems.charter.actions import advanced, records
from demesne.systems.charter.derived import scores, siting
from demesne.systems.charter.derived.holdings import Project
from demesne.systems.charter.moments import TURN_ENDS
from demesne.systems.charter.rules import land
from demesne.systems.charter.state import Charter
from demesne.systems.charter.tables import NODE, TRAITS

EVEN_ODDS = 11  # on a d20


def _recorded(grant: "Grant") -> records.RecordProject:
    return records.RecordProject(grant.what, grant.where)


def _give_project(charter: Charter, turn: Turn, grant: "Grant", amount: int) -> str:
    kind, hex = grant.what, advanced.hex_at(charter, grant.what, grant.where)
    charter.add_project(Project(kind, hex, advanced.partner_for(charter, turn, kind, "")))
    return a(titled(kind)) + (f" in {land.called(charter, hex)}" if hex else "")


def _give_node(charter: Charter, turn: Turn, grant: "Grant", amount: int) -> str:
    charter.add_project(Project(NODE, grant.where, ""))
    return f"a Resource Node in {land.called(charter, grant.where)}"


def _give_discount(charter: Charter, turn: Turn, grant: "Grant", amount: int) -> str:
    turn.affect("project_cost", -amount, until=turn.next(TURN_ENDS, 1 + bool(turn.world.step)))
    return f"{amount} RU off each advanced project"


GIFTS: dict[str, Gift[Charter]] = {
    "project": Gift(
        "An advanced project",
        "it is finished at once",
        lambda charter: records.recordable(charter, {}),
        _give_project,
        lambda charter, what: advanced.places(charter, {"project": what}),
        obstacle=lambda charter, grant: _recorded(grant).obstacle(charter),
        objection=lambda charter, grant: _recorded(grant).objection(charter),
    ),
    "improvement": Gift(
        "An improvement",
        "a Resource Node in a vacant hex",
        lambda charter: {NODE: "Resource Node"},
        _give_node,
        lambda charter, what: {name: land.called(charter, name) for name in charter.territory},
        obstacle=lambda charter, grant: siting.not_vacant(charter, grant.where),
    ),
    "discount": Gift(
        "A discount",
        "RU off advanced projects, to the end of the coming turn",
        lambda charter: {"projects": "Advanced projects"},
        _give_discount,
        most=1000,
        usual=None,
    ),
    "sum": grants.sums({"resource_units": "RU"}),
}


class Grant(grants.Grant[Charter], frozen=True):
    """Give the charter a project, a Resource Node, a discount or RU, outside the turn's limits."""

    gifts = GIFTS
    gift: Annotated[str, grants.gift_field(GIFTS)]
    what: Annotated[str, grants.what_field(GIFTS)]
    where: Annotated[str, grants.where_field(GIFTS)]


def _compare(turn: Turn, test: Test) -> None:
    verdict = "holds" if test.passes(0) else "falls short"
    figures = "" if test.secret_bonus or test.secret_dc else f": {test.bonus} against {test.dc}"
    turn.tell(f"{test.name} {verdict}{figures}.", kind="check")


def _checks(charter: Charter) -> dict[str, Called]:
    """The rules only compare a trait with the TN. Adding a d20 to it is ours."""
    rolled, compared, threshold = {}, {}, scores.threshold(charter)
    for trait in TRAITS:
        test = Test(f"{titled(trait)} check", scores.event_score(charter, trait), threshold + EVEN_ODDS)
        test = structs.replace(
            test, secret_bonus=charter.secret_bonus(trait), secret_dc=charter.secret_bonus("threshold")
        )
        rolled[trait] = Called(test, (trait,))
        bare = structs.replace(test, name=f"{titled(trait)} with no die", dc=threshold, dice="0")
        compared[f"{trait}_no_die"] = Called(bare, (trait,), _compare)
    return rolled | compared


class CallCheck(called_checks.CallCheck[Charter], frozen=True):
    """Test a trait: with a d20 added, against the TN + 11, or as events do, with no die against the TN."""

    checks = _checks
    check: Annotated[str, called_checks.check_field(_checks)]
