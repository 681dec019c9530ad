"""A system's catalogues, and the values that a campaign has changed in them."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, TypeVar, cast

import msgspec
from msgspec import Struct

from demesne.engine.state import World

T = TypeVar("T", bound=Struct)
R = TypeVar("R")


def tunables(tables: Struct) -> dict[str, int]:
    """Every number in the tables, by its dotted path."""
    return dict(_numbers(msgspec.to_builtins(tables), ""))


def _numbers(branch: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, int]]:
    for name, value in branch.items():
        if isinstance(value, dict):
            yield from _numbers(value, f"{prefix}{name}.")
        elif type(value) is int:
            yield prefix + name, value


class Catalogue(dict[str, R]):
    """Entries of which some are withdrawn: no list offers them, but what the domain already has can be looked up."""

    def __init__(self, entries: Mapping[str, R], withdrawn: Mapping[str, R]) -> None:
        super().__init__(entries)
        self.withdrawn = withdrawn

    def __missing__(self, name: str) -> R:
        return self.withdrawn[name]

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or name in self.withdrawn

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self else default  # noqa: SIM401 (this is `get`)


def every_entry(entries: Mapping[str, R]) -> dict[str, R]:
    """The withdrawn ones too."""
    return {**entries, **entries.withdrawn} if isinstance(entries, Catalogue) else dict(entries)


def in_force(tables: T, world: World[Any]) -> T:
    """A system's `tables` as a campaign has them, with its own entries and its changed values."""
    return cast(T, world.system.tables_with(world.tables))


def adjusted(tables: T, changes: Mapping[str, int]) -> T:
    """Worlds with the same changes share one copy."""
    if not changes:
        return tables
    changed: T = _adjusted(type(tables), msgspec.json.encode(tables), *changes.items())
    return changed


@lru_cache(maxsize=256)
def _adjusted(kind: type[T], usual: bytes, *changes: tuple[str, int]) -> T:
    tree = msgspec.json.decode(usual)
    for path, value in changes:
        holder, _, leaf = path.rpartition(".")
        branch_at(tree, holder)[leaf] = value
    return msgspec.convert(tree, kind)


def branch_at(tables: Any, path: str) -> Any:
    for name in filter(None, path.split(".")):
        tables = tables[name] if isinstance(tables, dict) else getattr(tables, name)
    return tables


def bracket(rows: dict[str, R], value: int) -> R:
    """The row that holds `value`, in a table keyed by where each row starts."""
    for start in reversed(rows):
        if int(start) <= value:
            break
    return rows[start]
