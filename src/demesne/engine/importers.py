"""A kind of file that a rule system can take in, such as a sector of worlds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from demesne.engine.sheet import Table
from demesne.engine.state import D
from demesne.engine.turn import Turn


class Reading(NamedTuple):
    """How a file was understood."""

    contents: dict[str, Any]  # as JSON gives it
    table: Table  # as people read it
    warnings: list[str]


@dataclass(frozen=True)
class Importer(Generic[D]):
    read: Callable[[str, str], Reading]  # takes the text and the file's name; raises `Refusal` if nothing is usable
    take_in: Callable[[D, Turn, Reading], None]
