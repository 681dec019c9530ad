"""Rows of any table, whatever they mean: which ones a transaction wrote, and copying them to another database."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

Row = tuple[Any, ...]  # its rowid first


def schema(database: sqlite3.Connection) -> set[str]:
    return {sql for (sql,) in database.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL")}


def tables(database: sqlite3.Connection) -> list[str]:
    return [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY 1")]


def watch(database: sqlite3.Connection) -> dict[str, set[int]]:
    """The rowids, by table, that this connection writes or deletes from now on. The triggers stay out of the file."""
    written: dict[str, set[int]] = defaultdict(set)
    database.create_function("wrote", -1, lambda table, *rowids: written[table].update(rowids))
    database.execute("PRAGMA recursive_triggers = ON")  # or REPLACE would delete unseen
    for table in tables(database):
        for event, rowids in {"INSERT": "new.rowid", "UPDATE": "old.rowid, new.rowid", "DELETE": "old.rowid"}.items():
            database.execute(
                f"CREATE TEMP TRIGGER {table}_{event} AFTER {event} ON main.{table}"
                f" BEGIN SELECT wrote('{table}', {rowids}); END"
            )
    return written


def select(database: sqlite3.Connection, table: str, where: str = "1", *values: object) -> Iterable[Row]:
    return database.execute(f"SELECT rowid, * FROM {table} WHERE {where} ORDER BY rowid", values)


def insert(database: sqlite3.Connection, table: str, rows: Iterable[Row], *, keep_rowids: bool = True) -> None:
    columns = ["rowid", *(column[1] for column in database.execute(f"PRAGMA main.table_info({table})"))]
    first = 0 if keep_rowids else 1
    statement = f"INSERT INTO {table} ({', '.join(columns[first:])}) VALUES ({', '.join('?' * len(columns[first:]))})"
    database.executemany(statement, (row[first:] for row in rows))
