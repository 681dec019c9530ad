"""Which changes to the state are the GM's writing, and not play."""

from fnmatch import fnmatchcase
from typing import Any

from demesne.campaign.changes import Document
from demesne.engine.state import Move
from demesne.engine.system import System
from demesne.house_rules.installing import LEFTOVERS

WRITING = ("settings.*", "rulings.*", "tables.*", "domains.*.owner", "*.name", "labels.*", "*.labels.*")
CALENDAR = ("plot.*", "calendar.*", "first_year", "era", "era_before")


def is_writing(system: System[Any], path: list[str]) -> bool:
    """Of a value that the GM sets by its path in the state."""
    return any(fnmatchcase(".".join(path), pattern) for pattern in (*WRITING, *CALENDAR, *system.map_fields))


def is_lasting(system: System[Any], move: Move) -> bool:
    kind = system.actions_by_id.get(move.rule) if move.kind == "action" else None
    return bool(kind and kind.lasting)


def changed_pack(before: Document, after: Document) -> Document | str | None:
    """The pack that was added or changed, or else the id of the one that was removed."""
    old, new = (
        {name: pack for name, pack in document["state"]["packs"].items() if name != LEFTOVERS.id}
        for document in (before, after)
    )
    added = (pack for name, pack in new.items() if old.get(name) != pack)
    return next(added, None) or next((name for name in old if name not in new), None)
