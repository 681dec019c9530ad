"""The steward follows the standing orders. Its answers are the stand-ins, which those orders decide."""

from collections.abc import Iterable

from demesne.engine.actions import Action
from demesne.engine.steward import Steward
from demesne.systems.enterprise.actions.owners import Expand
from demesne.systems.enterprise.state import Enterprise


class EnterpriseSteward(Steward[Enterprise]):
    def proposals(self, domain: Enterprise, window: str) -> Iterable[Action[Enterprise]]:
        """One expansion at a time, once there is no more room to grow."""
        if not domain.orders.expand or domain.level < domain.maximum:
            return ()
        planet, maximum = next(iter(domain.prospects.items()), ("", 0))
        expansion = Expand(planet)
        affordable = expansion.price(domain) <= domain.holder.purse - domain.orders.reserve
        return [expansion] if maximum > domain.level and affordable else ()
