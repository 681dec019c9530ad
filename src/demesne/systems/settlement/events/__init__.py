"""The event table. The series says when events come; what they are is ours."""

from demesne.systems.settlement.events import troubles
from demesne.systems.settlement.events.table import events

__all__ = ["events"]
