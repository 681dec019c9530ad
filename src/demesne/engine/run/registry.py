"""Finds the installed rule systems."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from demesne.engine.system import System
from demesne.errors import lookup

if TYPE_CHECKING:
    from importlib.metadata import EntryPoints

GROUP = "demesne.systems"


@cache
def _installed() -> "EntryPoints":
    from importlib.metadata import entry_points

    return entry_points(group=GROUP)


def system_names() -> list[str]:
    return sorted(_installed().names)


def is_installed(name: str) -> bool:
    return _is_ours(name) or name in system_names()


def _is_ours(name: str) -> bool:
    """Ours are found without reading every package's entry points, which takes a sixth of a command's time."""
    return name.isalpha() and name.islower() and find_spec(f"{GROUP}.{name}") is not None


@cache
def load_system(name: str) -> System[Any]:
    name = name if _is_ours(name) else lookup(name, system_names(), "rule system")
    system: System[Any] = import_module(f"{GROUP}.{name}").SYSTEM if _is_ours(name) else _installed()[name].load()
    return system
