"""Format 1 took texts too long to be read again, after which the whole ledger could not be. They are cut short."""

import zlib
from contextlib import suppress

import msgspec

from demesne.campaign.changes import Document
from demesne.campaign.storage.records import LARGEST, pack
from demesne.campaign.storage.store import Store

KEPT = 100_000  # characters
CUT = " [The rest was too long to be opened. It is in the backup made before the upgrade.]"
_BEST_PACKING = 1_100  # zlib cannot shrink anything by more than this


def migrate(saved: Store) -> None:
    for number, *_, packed in list(saved.read("ledger", f"length(entry) > {LARGEST // _BEST_PACKING}")):
        with suppress(zlib.error, msgspec.DecodeError, LookupError, TypeError):  # damage is for `check` to report
            if len(text := zlib.decompressobj().decompress(packed, 8 * LARGEST)) > LARGEST:
                entry = msgspec.json.decode(text)
                for holder in (entry, *entry.get("lines", [])):
                    _cut(holder)
                saved.database.execute("UPDATE ledger SET entry = ? WHERE id = ?", (pack(entry), number))


def _cut(holder: Document) -> None:
    for name, value in holder.items():
        if isinstance(value, str) and len(value) > KEPT:
            holder[name] = value[:KEPT] + CUT
