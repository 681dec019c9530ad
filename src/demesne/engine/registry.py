"""Finds the installed rule systems."""

from functools import cache
from importlib.metadata import entry_points
from typing import Any

from demesne.engine.system import System
from demesne.errors import lookup

GROUP = "demesne.systems"


def system_names() -> list[str]:
    return sorted(entry_points(group=GROUP).names)


@cache
def load_system(name: str) -> System[Any]:
    found = entry_points(group=GROUP)
    system: System[Any] = found[lookup(name, sorted(found.names), "rule system")].load()
    return system
