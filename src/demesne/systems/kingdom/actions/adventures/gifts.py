"""What the GM can grant a kingdom. Nothing is paid, and no allowance is used."""

from typing import Annotated

from demesne.engine.fields import Chosen, choice, names_of
from demesne.engine.kit import grants
from demesne.engine.kit.grants import Gift
from demesne.engine.turn import Turn
from demesne.engine.typed import a, counted, titled
from demesne.systems.kingdom.actions.base import menu
from demesne.systems.kingdom.actions.land import Improve
from demesne.systems.kingdom.derived import improvements, placement
from demesne.systems.kingdom.derived.geography import called
from demesne.systems.kingdom.rules import construction
from demesne.systems.kingdom.state import Building, Kingdom, Settlement


def _towns(kingdom: Kingdom, what: str) -> dict[str, str]:
    return names_of(kingdom.towns)


def _site(kingdom: Kingdom, grant: "Grant") -> tuple[Settlement, Building]:
    town = kingdom.settlements[grant.where]
    if grant.lot:
        return town, placement.at(kingdom, town, grant.what, grant.lot)
    return town, placement.best_place(kingdom, town, grant.what)


def _give_building(kingdom: Kingdom, turn: Turn, grant: "Grant", amount: int) -> str:
    town, building = _site(kingdom, grant)
    construction.erect(kingdom, turn, town, building)
    return f"{a(kingdom.tables.names[grant.what])} in {town.name}"


def _give_discount(kingdom: Kingdom, turn: Turn, grant: "Grant", amount: int) -> str:
    town, name = kingdom.settlements[grant.where], kingdom.tables.names[grant.what]
    for _ in range(amount):
        construction.grant_discount(town, grant.what)
    return f"half price on the next {name if amount == 1 else counted(amount, name)} in {town.name}"


def _unsuited(kingdom: Kingdom, grant: "Grant") -> str | None:
    hex = kingdom.hexes[grant.where]
    return improvements.objection(kingdom, grant.where, hex, grant.what) if hex.terrain else None


def _give_improvement(kingdom: Kingdom, turn: Turn, grant: "Grant", amount: int) -> str:
    Improve(grant.where, grant.what).carry_out(kingdom, turn)
    return f"{a(titled(grant.what))} in {called(kingdom, grant.where)}"


GIFTS: dict[str, Gift[Kingdom]] = {
    "building": Gift(
        "A building",
        "it stands at once",
        lambda kingdom: menu(kingdom.tables.buildings),
        _give_building,
        _towns,
        obstacle=lambda kingdom, grant: placement.obstacle(kingdom, *_site(kingdom, grant)) if grant.lot else None,
        objection=lambda kingdom, grant: placement.objection(kingdom, *_site(kingdom, grant), ""),
    ),
    "improvement": Gift(
        "An improvement",
        "in a claimed hex",
        lambda kingdom: menu(kingdom.tables.improvements),
        _give_improvement,
        lambda kingdom, what: {name: called(kingdom, name) for name in kingdom.territory},
        obstacle=lambda kingdom, grant: Improve(grant.where, grant.what).obstacle(kingdom),
        objection=_unsuited,
    ),
    "discount": Gift(
        "A discount",
        "half price on the next building of a kind",
        lambda kingdom: menu(kingdom.tables.buildings),
        _give_discount,
        _towns,
        most=100,
    ),
    "sum": grants.sums({"treasury": "BP"}),
}


def _lots(kingdom: Kingdom, chosen: Chosen) -> dict[str, str]:
    if chosen["gift"] != "building":
        return {}
    return {lot: lot for lot in placement.spots(kingdom, kingdom.settlements[chosen["where"]], chosen["what"])}


class Grant(grants.Grant[Kingdom], frozen=True):
    """Give the kingdom a building, an improvement, a discount or BP, outside the turn's limits."""

    gifts = GIFTS
    gift: Annotated[str, grants.gift_field(GIFTS)]
    what: Annotated[str, grants.what_field(GIFTS)]
    where: Annotated[str, grants.where_field(GIFTS)]
    lot: Annotated[str, choice("On which lot, for a building", _lots, "lot")] = ""
