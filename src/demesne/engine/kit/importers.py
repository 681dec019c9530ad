"""A kind of file that a rule system can take in, such as a sector of worlds."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from demesne.engine.sheet import Table
from demesne.engine.state import D
from demesne.engine.turn import Turn
from demesne.engine.typed import listed


class Reading(NamedTuple):
    """How a file was understood."""

    contents: dict[str, Any]  # as JSON gives it
    table: Table  # as people read it
    warnings: list[str]
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Importer(Generic[D]):
    read: Callable[[str, str], Reading]  # takes the text and the file's name; raises `Refusal` if nothing is usable
    take_in: Callable[[D, Turn, Reading], None]


def numbered(unit: str, numbers: Iterable[int]) -> str:
    """A place in a file: "line 3", or "lines 3–7 and 9"."""
    ordered = sorted(set(numbers))
    runs = [[n for _, n in run] for _, run in itertools.groupby(enumerate(ordered), lambda pair: pair[1] - pair[0])]
    return (
        f"{unit}{'s' * (len(ordered) > 1)} {listed(f'{run[0]}–{run[-1]}' if run[1:] else str(run[0]) for run in runs)}"
    )
