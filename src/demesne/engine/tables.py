"""A system's catalogues, and the values that a campaign has changed in them."""

import copy
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from demesne.engine.state import World
from demesne.house_rules.model import WAS, Pack

LIKE = "like"  # in a pack's entry: the entry that it starts from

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
    """A system's tables as a campaign has them, with its packs' entries and its changed values."""
    return adjusted(tables, world.tables, world.packs.values()) if world.tables or world.packs else tables


def adjusted(tables: T, changes: Mapping[str, int], packs: Iterable[Pack] = ()) -> T:
    """Worlds with the same changes share one copy."""
    revisions = tuple([pack.revisions for pack in packs if pack.revisions])
    if not (changes or revisions):
        return tables
    changed: T = _adjusted(type(tables), msgspec.json.encode(tables), revisions, *changes.items())
    return changed


@lru_cache(maxsize=256)
def _adjusted(kind: type[T], usual: bytes, revisions: tuple[bytes, ...], *changes: tuple[str, int]) -> T:
    tree = msgspec.json.decode(usual)
    withdrawn: list[tuple[str, ...]] = []
    for catalogues, paths in map(msgspec.json.decode, revisions):
        for path, rows in catalogues.items():
            entries = branch_at(tree, path)
            for name, row in rows.items():
                row.pop(WAS, None)
                entries[name] = merged(copy.deepcopy(entries.get(row.pop(LIKE, name), {})), row)
        withdrawn = [each for each in withdrawn if each[1] not in catalogues.get(each[0], ())]
        withdrawn += [path.rpartition(".")[::2] for path in paths]
    for path, value in changes:
        holder, _, leaf = path.rpartition(".")
        branch_at(tree, holder)[leaf] = value
    tables = msgspec.convert(tree, kind)
    for path, name in withdrawn:
        tables = _withdrawing(tables, path.split("."), name)
    return tables


def merged(old: dict[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    return old | {
        key: merged(old[key], value) if isinstance(value, dict) and isinstance(old.get(key), dict) else value
        for key, value in new.items()
    }


def branch_at(tables: Any, path: str) -> Any:
    for name in filter(None, path.split(".")):
        tables = tables[name] if isinstance(tables, dict) else getattr(tables, name)
    return tables


def _withdrawing(branch: Any, path: list[str], name: str) -> Any:
    if not path:
        kept = {key: row for key, row in branch.items() if key != name}
        return Catalogue(kept, {key: row for key, row in every_entry(branch).items() if key not in kept})
    changed = {path[0]: _withdrawing(branch_at(branch, path[0]), path[1:], name)}
    return branch | changed if isinstance(branch, dict) else msgspec.structs.replace(branch, **changed)


def bracket(rows: dict[str, R], value: int) -> R:
    """The row that holds `value`, in a table keyed by where each row starts."""
    for start in reversed(rows):
        if int(start) <= value:
            break
    return rows[start]
