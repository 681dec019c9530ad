"""The steward: it keeps people housed and fed, deals with troubles, and then makes treasure safer."""

from collections.abc import Iterator

from demesne.engine.actions import Action
from demesne.engine.steward import Steward
from demesne.systems.colony.actions.council import DealWith, Invest, neglected
from demesne.systems.colony.moments import FIRST_ORDERS, MARKET, ORDERS
from demesne.systems.colony.state import Colony, Corporation
from demesne.systems.colony.steward import dealings, household

POINTS_A_MONTH = 10


class ColonySteward(Steward[Colony]):
    def proposals(self, domain: Colony, window: str) -> Iterator[Action[Colony]]:
        if window == MARKET:
            yield from dealings.trade(domain)
        if window not in (ORDERS, FIRST_ORDERS):
            return
        if domain.owners.points:
            yield from _invest(domain.owners)
        for trouble, errand in neglected(domain).items() if domain.events else ():
            yield DealWith(trouble, errand)
        if domain.orders.steward == "manages":
            yield from household.manage(domain)
        if window == ORDERS and len(domain.world.domains) > 1:
            yield from dealings.with_rivals(domain)


def _invest(owners: Corporation) -> Iterator[Invest]:
    modifiers = owners.modifiers
    for _ in range(min(owners.points, POINTS_A_MONTH)):
        yield Invest("population" if modifiers.get("population", 0) <= modifiers.get("materials", 0) else "materials")
