"""The event table, from 1 to 100. Each module adds the events of one theme."""

from demesne.systems.colony.events import (
    customs,
    dealings,
    disasters,
    discoveries,
    harvests,
    home,
    monsters,
    neighbours,
    powers,
    shipping,
    uncanny,
    unrest,
)
from demesne.systems.colony.events.table import events

__all__ = ["events"]
