"""The ledger, as a table of the campaign file."""

import sqlite3
import sys
from collections.abc import Iterable, Iterator

import msgspec

from demesne.campaign.ledger import Entry, Status
from demesne.campaign.records import pack, unpack

_INDEXES = ("CREATE INDEX ledger_by_status ON ledger (status, id)", "CREATE INDEX ledger_by_turn ON ledger (turn)")
_TABLE = (
    "CREATE TABLE ledger (id INTEGER PRIMARY KEY, command INTEGER NOT NULL, turn INTEGER NOT NULL,"
    " status TEXT NOT NULL, entry BLOB NOT NULL"
)
LEDGER_1 = (f"{_TABLE})", *_INDEXES)
LEDGER_2 = (
    # `step` counts up with every command, undo and redo, and says which of them last put an entry where it is.
    f"{_TABLE}, kind TEXT NOT NULL DEFAULT 'play', person TEXT NOT NULL DEFAULT '', step INTEGER NOT NULL DEFAULT 0)",
    *_INDEXES,
    "CREATE INDEX ledger_by_step ON ledger (status, step)",
    "CREATE INDEX ledger_by_person ON ledger (person, status, step)",
)


class LedgerTable:
    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database

    def is_undone(self, entry: int) -> bool:
        query = "SELECT 1 FROM ledger WHERE id = ? AND status IN ('undone', 'dropped')"
        return self.database.execute(query, (entry,)).fetchone() is not None

    def next_id(self) -> int:
        return int(self.database.execute("SELECT coalesce(max(id), 0) + 1 FROM ledger").fetchone()[0])

    def append(self, entry: Entry, command: int) -> None:
        if entry.status == "live":
            self.database.execute("UPDATE ledger SET status = 'dropped' WHERE status = 'undone'")
        row = (command, entry.turn, entry.status, pack(entry))
        entry.id = (
            self.database.execute(
                "INSERT INTO ledger (command, turn, status, entry) VALUES (?, ?, ?, ?)", row
            ).lastrowid
            or 0
        )

    def rewrite(self, entry: Entry) -> None:
        self.database.execute("UPDATE ledger SET entry = ? WHERE id = ?", (pack(entry), entry.id))

    def mark(self, entries: Iterable[Entry], status: Status) -> None:
        self.database.executemany("UPDATE ledger SET status = ? WHERE id = ?", [(status, e.id) for e in entries])

    def live(self) -> Iterator[Entry]:
        """Newest first, and read only as far as they are wanted."""
        return self._entries("status = 'live' ORDER BY id DESC")

    def reachable(self) -> Iterator[Entry]:
        """Those that stand and then those that could be redone, each of which follows from the one before."""
        return self._entries("status IN ('live', 'undone') ORDER BY status, id")

    def since(self, turn: int) -> Iterator[Entry]:
        """Whatever their status, newest first."""
        # The plus makes SQLite go by the index of turns, and not through the whole ledger.
        return self._entries("turn >= ? ORDER BY +id DESC", min(max(turn, 0), sys.maxsize))

    def last_command(self) -> list[Entry]:
        """Its live entries, newest first."""
        last = "SELECT command FROM ledger WHERE status = 'live' ORDER BY id DESC LIMIT 1"
        return list(self._entries(f"status = 'live' AND id >= ({last}) ORDER BY id DESC"))

    def next_undone(self) -> list[Entry]:
        """The undone entries of the earliest undone command, oldest first."""
        first = "SELECT command FROM ledger WHERE status = 'undone' ORDER BY id LIMIT 1"
        return list(self._entries(f"status = 'undone' AND command = ({first}) ORDER BY id"))

    def _entries(self, where: str, *values: int) -> Iterator[Entry]:
        for number, status, saved in self.database.execute(
            f"SELECT id, status, entry FROM ledger WHERE {where}", values
        ):
            entry = unpack(saved, Entry)
            entry.id, entry.status = number, msgspec.convert(status, Status)
            yield entry
