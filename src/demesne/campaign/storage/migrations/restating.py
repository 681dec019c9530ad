"""Amends the state all through a campaign's history."""

from collections.abc import Callable
from contextlib import suppress

import msgspec
from msgspec import structs

from demesne.campaign.changes import Change, Damage, Document, applied, differences
from demesne.campaign.storage import store


def restate(saved: store.Store, amend: Callable[[Document], None], *, only_adds: bool = False) -> None:
    """For a migration of the state: amend every version that there has been of it, so that undo and redo still work.

    If it `only_adds` fields, the many entries that change nothing but plain values need no amending.
    """

    def amended(document: Document) -> Document:
        copy: Document = msgspec.json.decode(msgspec.json.encode(document))
        amend(copy)
        return copy

    def restated(before: Document, changes: list[Change]) -> list[Change]:
        return list(differences(amended(before), amended(applied(before, changes))))

    live, undone = (list(saved.ledger.with_status(status)) for status in ("live", "undone"))
    rewritten, document = {}, saved.origin()
    after = amended(document)
    for entry in live:
        document = applied(document, entry.changes)
        is_plain = only_adds and not any(map(_holds_fields, entry.changes))
        before, after = after, applied(after, entry.changes) if is_plain else amended(document)
        rewritten[entry.id] = structs.replace(entry, changes=list(differences(before, after)), first_changes=None)
    # What can be redone follows from the edits as they were first made, and not as they were carried back.
    document, last = saved.origin(), max((entry.id for entry in undone), default=0)
    for entry in sorted((entry for entry in live + undone if entry.id <= last), key=lambda entry: entry.id):
        changes = entry.changes
        with suppress(Damage):
            if entry.first_changes and applied(document, entry.first_changes):
                changes = entry.first_changes
        if entry.status == "undone":
            rewritten[entry.id] = structs.replace(entry, changes=restated(document, changes), first_changes=None)
        elif changes is not entry.changes:
            rewritten[entry.id].first_changes = restated(document, changes)
        document = applied(document, changes)
    for entry in rewritten.values():
        saved.ledger.rewrite(entry)
    saved.refound(amended(saved.origin()))
    saved.save(amended(saved.load()))


def _holds_fields(change: Change) -> bool:
    values = [part for side in (change.before, change.after) for part in (side if isinstance(side, list) else [side])]
    return any(isinstance(value, dict | list) for value in values)
