"""Finds the installed rule systems."""

from functools import cache
from importlib.metadata import EntryPoints, entry_points
from typing import Any

from demesne.engine.system import System
from demesne.errors import lookup

GROUP = "demesne.systems"


@cache
def _installed() -> EntryPoints:
    return entry_points(group=GROUP)


def system_names() -> list[str]:
    return sorted(_installed().names)


@cache
def load_system(name: str) -> System[Any]:
    found = _installed()
    system: System[Any] = found[lookup(name, sorted(found.names), "rule system")].load()
    return system
