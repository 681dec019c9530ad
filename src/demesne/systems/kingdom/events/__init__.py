"""The event table, from 1 to 100. Each module adds one of its sections."""

from demesne.systems.kingdom.events import (
    attacks,
    buildings,
    fortune,
    groups,
    hauntings,
    heroes,
    improvements,
    leadership,
    natural,
    plagues,
    politics,
    populace,
    religion,
    trade,
)
from demesne.systems.kingdom.events.table import events

__all__ = ["events"]
