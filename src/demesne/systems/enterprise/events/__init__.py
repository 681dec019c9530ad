"""Prompts for the year's threat. The table is ours: the source leaves threats to the referee."""

from demesne.systems.enterprise.events import threats
from demesne.systems.enterprise.events.table import events

__all__ = ["events"]
