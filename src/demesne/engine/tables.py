"""A system's catalogues, and the values that a campaign has changed in them."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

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


def adjusted(tables: T, changes: Mapping[str, int]) -> T:
    """The tables with some numbers changed. Worlds with the same changes share one copy."""
    return _adjusted(type(tables), msgspec.json.encode(tables), *changes.items()) if changes else tables


@lru_cache(maxsize=256)
def _adjusted(kind: type[T], usual: bytes, *changes: tuple[str, int]) -> T:
    tree = msgspec.json.decode(usual)
    for path, value in changes:
        *branches, leaf = path.split(".")
        branch = tree
        for name in branches:
            branch = branch[name]
        branch[leaf] = value
    return msgspec.convert(tree, kind)


def bracket(rows: dict[str, R], value: int) -> R:
    """The row that holds `value`, in a table keyed by where each row starts."""
    for start in reversed(rows):
        if int(start) <= value:
            break
    return rows[start]
