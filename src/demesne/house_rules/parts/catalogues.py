"""A system's tables, with the entries that packs add, change and withdraw."""

import copy
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec import Struct

from demesne.engine.tables import Catalogue, adjusted, branch_at, every_entry
from demesne.house_rules.model import WAS, Pack

LIKE = "like"  # in a pack's entry: the entry that it starts from


def revised(tables: Struct, packs: Iterable[Pack], changes: Mapping[str, int]) -> Struct:
    tree = msgspec.to_builtins(tables)
    withdrawn: list[tuple[str, ...]] = []
    for pack in packs:
        for path, rows in copy.deepcopy(pack.catalogue).items():
            entries = branch_at(tree, path)
            for name, row in rows.items():
                row.pop(WAS, None)
                entries[name] = merged(entries.get(row.pop(LIKE, name), {}), row)
        withdrawn = [each for each in withdrawn if each[1] not in pack.catalogue.get(each[0], ())]
        withdrawn += [path.rpartition(".")[::2] for path in pack.without.entries]
    tables = adjusted(msgspec.convert(tree, type(tables)), changes)
    for path, name in withdrawn:
        tables = _withdrawing(tables, path.split("."), name)
    return tables


def merged(old: dict[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    return old | {
        key: merged(old[key], value) if isinstance(value, dict) and isinstance(old.get(key), dict) else value
        for key, value in new.items()
    }


def _withdrawing(branch: Any, path: list[str], name: str) -> Any:
    if not path:
        kept = {key: row for key, row in branch.items() if key != name}
        return Catalogue(kept, {key: row for key, row in every_entry(branch).items() if key not in kept})
    changed = {path[0]: _withdrawing(branch_at(branch, path[0]), path[1:], name)}
    return branch | changed if isinstance(branch, dict) else msgspec.structs.replace(branch, **changed)
