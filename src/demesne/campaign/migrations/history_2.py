"""Format 2 tells writing from play in the ledger."""

from demesne.campaign.ledger_table import LEDGER_2
from demesne.campaign.store import Store


def migrate(saved: Store) -> None:
    database = saved.database
    for statement in ("DROP INDEX ledger_by_status", "DROP INDEX ledger_by_turn", "ALTER TABLE ledger RENAME TO old"):
        database.execute(statement)
    for statement in LEDGER_2:
        database.execute(statement)
    database.execute("INSERT INTO ledger (id, command, turn, status, entry) SELECT * FROM old")
    database.execute("DROP TABLE old")
