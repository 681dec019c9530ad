"""The table itself, and how a result becomes the year's threat."""

from demesne.engine.events import Event, EventTable
from demesne.engine.state import GM
from demesne.engine.turn import Turn
from demesne.systems.enterprise.moments import OPEN_YEAR
from demesne.systems.enterprise.state import Enterprise


class Threats(EventTable[Enterprise]):
    def announce(self, event: Event[Enterprise], domain: Enterprise, turn: Turn) -> bool:
        """The referee may have named a threat while the one that was rolled waited to be allowed."""
        if turn.move.details.get("drawn") and domain.threat and domain.threat_named and turn.world.step == OPEN_YEAR:
            turn.tell(f"{turn.source} was rolled, and gives way to the threat that was named.", to=GM, kind="override")
            return False
        return super().announce(event, domain, turn)


events = Threats("1d6", lambda enterprise: {"name": enterprise.name, "planet": enterprise.headquarters.name})


def set_threat(enterprise: Enterprise, threat: str, *, named: bool = False) -> None:
    """Make it the year's threat, in place of any other."""
    enterprise.threat, enterprise.threat_named, enterprise.dealt_with = threat, named, None
