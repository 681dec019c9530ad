"""A turn is a list of these."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic

from demesne.engine.effects import expire
from demesne.engine.state import D
from demesne.engine.turn import Turn


@dataclass(frozen=True)
class Step(Generic[D]):
    """Runs for every domain, in campaign order, before the next step starts."""

    id: str
    phase: str
    title: str
    run: Callable[[D, Turn], None] | None  # None for a window


def step(phase: str, title: str, run: Callable[[D, Turn], None]) -> Step[D]:
    """Saved campaigns know a step by its function's name, so renaming one needs a migration."""
    return Step(run.__name__, phase, title, run)


def window(phase: str, name: str, title: str) -> Step[Any]:
    """The turn waits here while every domain takes actions, in any order, until each is done."""
    return Step(name, phase, title, None)


def point(phase: str, name: str, title: str) -> Step[Any]:
    """A point at which effects can end. Its title completes "until ...", as in "Upkeep ends"."""
    return Step(name, phase, title, expire)
