"""The twenty events."""

from demesne.systems.charter.events import problems, trials
from demesne.systems.charter.events.table import events

__all__ = ["events"]
