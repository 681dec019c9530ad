import sqlite3
from contextlib import closing


def tamper(path, statement, *values):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement, values)


def cattle(campaign):
    return campaign.view().stats["cattle"]
