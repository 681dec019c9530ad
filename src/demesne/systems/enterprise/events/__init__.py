"""Prompts for the year's threat. The table is ours: the source leaves threats to the referee."""

from demesne.engine.events import Event, EventTable
from demesne.engine.state import GM
from demesne.engine.turn import Turn
from demesne.systems.enterprise.state import OPEN_YEAR, Enterprise


class Threats(EventTable[Enterprise]):
    def occur(self, event: Event[Enterprise], domain: Enterprise, turn: Turn) -> None:
        """The referee may have named a threat while the one that was rolled waited to be allowed."""
        if turn.move.details.get("drawn") and domain.threat and domain.threat_named and turn.world.step == OPEN_YEAR:
            turn.tell(f"{turn.source} was rolled, and gives way to the threat that was named.", to=GM, kind="override")
        else:
            super().occur(event, domain, turn)


events = Threats("1d6", lambda enterprise: {"name": enterprise.name, "planet": enterprise.headquarters.name})


def loom(enterprise: Enterprise, threat: str, *, named: bool = False) -> None:
    """Make it the year's threat, in place of any other."""
    enterprise.threat, enterprise.threat_named, enterprise.dealt_with = threat, named, None


@events.add(1, "Overdue Shipment")
def overdue_shipment(enterprise: Enterprise, turn: Turn) -> None:
    """A freighter with cargo that {name} cannot do without jumped for {planet} weeks ago, and has not come out.

    The year's threat: 2d6 BAC in losses, unless it is dealt with.
    """
    loom(enterprise, turn.source)


@events.add(2, "Walkout")
def walkout(enterprise: Enterprise, turn: Turn) -> None:
    """The hands at {name} have downed tools and chained the gates, and they will talk only to the owners.

    The year's threat: 2d6 BAC in losses, unless it is dealt with.
    """
    loom(enterprise, turn.source)


@events.add(3, "Licence Fee")
def licence_fee(enterprise: Enterprise, turn: Turn) -> None:
    """An official on {planet} has found a permit that {name} never had, and names a price for overlooking it.

    The year's threat: 2d6 BAC in losses, unless it is dealt with.
    """
    loom(enterprise, turn.source)


@events.add(4, "Price War")
def price_war(enterprise: Enterprise, turn: Turn) -> None:
    """Someone with deep pockets is selling below cost on {planet}, and the customers of {name} are drifting off.

    The year's threat: 2d6 BAC in losses, unless it is dealt with.
    """
    loom(enterprise, turn.source)


@events.add(5, "Pirates", themes=("crime",))
def pirates(enterprise: Enterprise, turn: Turn) -> None:
    """Stock keeps vanishing between the warehouses of {name} and the jump point. The thieves know the schedules.

    The year's threat: 2d6 BAC in losses, unless it is dealt with.
    """
    loom(enterprise, turn.source)


@events.add(6, "Failing Plant")
def failing_plant(enterprise: Enterprise, turn: Turn) -> None:
    """The main plant on {planet} has begun to shudder, and the only spare part is parsecs away.

    The year's threat: 2d6 BAC in losses, unless it is dealt with.
    """
    loom(enterprise, turn.source)
