"""The campaign file: one SQLite database, complete in itself whenever no command is running."""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec

from demesne.campaign.changes import Document
from demesne.campaign.ledger import Entry, Status
from demesne.errors import Refusal

APPLICATION_ID = int.from_bytes(b"DMSN")
FORMAT = 1
PATIENCE = 30  # seconds to wait for another writer

T = TypeVar("T")

SCHEMA = (
    # `origin` is the document as founded. With the live entries' changes, it gives `document`.
    "CREATE TABLE campaign (system TEXT NOT NULL, seed TEXT NOT NULL, origin BLOB NOT NULL)",
    "CREATE TABLE present (document BLOB NOT NULL)",
    "CREATE TABLE ledger (id INTEGER PRIMARY KEY, command INTEGER NOT NULL, turn INTEGER NOT NULL,"
    " status TEXT NOT NULL, entry BLOB NOT NULL)",
    # What is no part of history, such as drafts. Copies leave out what is private, such as the players' tokens.
    "CREATE TABLE aside (name TEXT PRIMARY KEY, private INTEGER NOT NULL, value BLOB NOT NULL)",
    "CREATE INDEX ledger_by_status ON ledger (status, id)",
    "CREATE INDEX ledger_by_turn ON ledger (turn)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)


@contextmanager
def new_file(path: Path) -> Iterator[None]:
    """Claim a name that is not in use, and give it back if filling the file fails."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise Refusal(f"{path} already exists, and Demesne never overwrites a file.") from None
    except OSError as error:
        raise Refusal(f"Cannot create {path}: {error.strerror}.") from None
    try:
        yield
    except BaseException:
        path.unlink()
        raise


@contextmanager
def transaction(path: Path, *, write: bool = False, empty: bool = False) -> Iterator["Store"]:
    """All that is done inside is kept, or none of it."""
    if not path.is_file():
        raise Refusal(f"There is no campaign file {path}. Start one with `demesne new`.")
    try:
        with closing(sqlite3.connect(path.resolve(), timeout=PATIENCE, isolation_level=None)) as database:
            database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            if not empty:
                _recognise(database, path)
            yield Store(database)
            database.execute("COMMIT")
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
            raise Refusal(f"{path} is not a Demesne campaign.") from None
        raise Refusal(f"Cannot use {path}: {error}. Nothing was changed.") from None
    except (msgspec.DecodeError, zlib.error) as error:
        raise Refusal(f"{path} is damaged: {error}.") from None


def _recognise(database: sqlite3.Connection, path: Path) -> None:
    if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise Refusal(f"{path} is not a Demesne campaign.")
    if database.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
        raise Refusal(f"{path} was saved by a newer Demesne. Upgrade to open it.")


def copy(path: Path, to: Path) -> None:
    with new_file(to), transaction(path) as store, closing(sqlite3.connect(to.resolve())) as target:
        store.database.backup(target)
        target.executescript("DELETE FROM aside WHERE private; VACUUM")


class Store:
    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database

    def found(self, system: str, seed: int, document: Document) -> None:
        for statement in SCHEMA:
            self.database.execute(statement)
        saved = msgspec.json.encode(document)
        self.database.execute("INSERT INTO campaign VALUES (?, ?, ?)", (system, str(seed), zlib.compress(saved)))
        self.database.execute("INSERT INTO present VALUES (?)", (saved,))

    @property
    def system(self) -> str:
        return str(self.database.execute("SELECT system FROM campaign").fetchone()[0])

    @property
    def seed(self) -> int:
        return int(self.database.execute("SELECT seed FROM campaign").fetchone()[0])

    def reseed(self, seed: int) -> None:
        self.database.execute("UPDATE campaign SET seed = ?", (str(seed),))

    def origin(self) -> Document:
        saved = self.database.execute("SELECT origin FROM campaign").fetchone()[0]
        return msgspec.json.decode(zlib.decompress(saved), type=Document)

    def load(self) -> Document:
        return msgspec.json.decode(self.database.execute("SELECT document FROM present").fetchone()[0], type=Document)

    def save(self, document: Document) -> None:
        self.database.execute("UPDATE present SET document = ?", (msgspec.json.encode(document),))

    def aside(self, name: str, kind: type[T]) -> T:
        """What was set aside under this name, or else an empty `kind`."""
        row = self.database.execute("SELECT value FROM aside WHERE name = ?", (name,)).fetchone()
        return msgspec.json.decode(row[0], type=kind) if row else kind()

    def set_aside(self, name: str, value: object, *, private: bool = False) -> None:
        self.database.execute("REPLACE INTO aside VALUES (?, ?, ?)", (name, private, msgspec.json.encode(value)))

    def is_undone(self, entry: int) -> bool:
        query = "SELECT 1 FROM ledger WHERE id = ? AND status IN ('undone', 'dropped')"
        return self.database.execute(query, (entry,)).fetchone() is not None

    def next_id(self) -> int:
        return int(self.database.execute("SELECT coalesce(max(id), 0) + 1 FROM ledger").fetchone()[0])

    def append(self, entry: Entry, command: int) -> None:
        if entry.status == "live":
            self.database.execute("UPDATE ledger SET status = 'dropped' WHERE status = 'undone'")
        row = (command, entry.turn, entry.status, msgspec.json.encode(entry))
        entry.id = self.database.execute("INSERT INTO ledger VALUES (NULL, ?, ?, ?, ?)", row).lastrowid or 0

    def mark(self, entries: Iterable[Entry], status: Status) -> None:
        self.database.executemany("UPDATE ledger SET status = ? WHERE id = ?", [(status, e.id) for e in entries])

    def live(self) -> Iterator[Entry]:
        """Newest first, and read only as far as they are wanted."""
        return self._entries("status = 'live' ORDER BY id DESC")

    def since(self, turn: int) -> Iterator[Entry]:
        """Whatever their status, newest first."""
        return self._entries("turn >= ? ORDER BY id DESC", turn)

    def last_command(self) -> list[Entry]:
        """Its live entries, newest first."""
        last = "SELECT command FROM ledger WHERE status = 'live' ORDER BY id DESC LIMIT 1"
        return list(self._entries(f"status = 'live' AND id >= ({last}) ORDER BY id DESC"))

    def next_undone(self) -> list[Entry]:
        """The undone entries of the earliest undone command, oldest first."""
        first = "SELECT command FROM ledger WHERE status = 'undone' ORDER BY id LIMIT 1"
        return list(self._entries(f"status = 'undone' AND command = ({first}) ORDER BY id"))

    def damage(self) -> list[str]:
        return [row[0] for row in self.database.execute("PRAGMA integrity_check") if row[0] != "ok"]

    def _entries(self, where: str, *values: int) -> Iterator[Entry]:
        for number, status, saved in self.database.execute(
            f"SELECT id, status, entry FROM ledger WHERE {where}", values
        ):
            entry = msgspec.json.decode(saved, type=Entry)
            entry.id, entry.status = number, status
            yield entry
