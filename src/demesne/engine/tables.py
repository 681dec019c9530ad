"""A system's catalogues, and the values that a campaign has changed in them."""

from collections.abc import Iterator, Mapping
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
    """The tables with some numbers changed. Campaigns that change none share one copy."""
    if not changes:
        return tables
    tree = msgspec.to_builtins(tables)
    for path, value in changes.items():
        *branches, leaf = path.split(".")
        branch = tree
        for name in branches:
            branch = branch[name]
        branch[leaf] = value
    return msgspec.convert(tree, type(tables))


def bracket(rows: Mapping[str, R], value: int) -> R:
    """The row that holds `value`, in a table keyed by where each row starts."""
    return next(row for start, row in reversed(list(rows.items())) if int(start) <= max(0, value))
