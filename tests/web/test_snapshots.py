"""A page, an export and a command each read the file once, and so never mix two states."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

import demesne
from demesne import Campaign, Note, SetValues
from demesne.cli.session import Session
from tests.web.served import PAGES


@pytest.fixture
def opened(monkeypatch):
    """The files that SQLite has been asked for."""
    names, connect = [], sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda name, **more: names.append(str(name)) or connect(name, **more))
    return names


@pytest.fixture
def interrupt(monkeypatch):
    """Has another program write to a campaign, just before the ledger is next read."""

    def interrupt(path):
        def log(*arguments, log=Campaign.log, **options):
            monkeypatch.setattr(Campaign, "log", log)
            with closing(sqlite3.connect(path, timeout=0)) as database:
                database.execute("BEGIN EXCLUSIVE")  # which fails if the reader holds a lock
            Campaign(path).apply(Note("Written meanwhile"))
            return log(*arguments, **options)

        monkeypatch.setattr(Campaign, "log", log)

    return interrupt


def test_a_page_opens_the_file_once_whether_or_not_it_has_changed(table, opened):
    game = table()
    file, player = str(game.campaign.path.resolve()), game.pages(game.invite())
    pages = [(player, path) for path in PAGES] + [(game.gm, path) for path in ("", "gm", "players", "files")]
    for client, path in pages:
        game.campaign.apply(Note(path or "turn"))
        for _ in ("changed", "unchanged"):
            opened.clear()
            client.page(path)
            assert (path, opened.count(file)) == (path, 1)


def test_a_page_shows_the_state_that_it_began_with_and_knows_itself_to_be_behind(table, interrupt):
    game = table()
    interrupt(game.campaign.path)
    during, after = game.gm.page("chronicle"), game.gm.page("chronicle")
    assert ("Written meanwhile" in during, "Written meanwhile" in after) == (False, True)
    assert re.search('data-news="(.+?)"', during)[1] != re.search('data-news="(.+?)"', after)[1]


def test_an_export_is_of_one_state(start, interrupt, tmp_path):
    campaign = start()
    interrupt(campaign.path)
    for name in ("during", "after"):
        demesne.export(campaign, tmp_path / f"{name}.json", actor=campaign.player())
    told = [json.dumps(json.loads((tmp_path / f"{name}.json").read_bytes())["ledger"]) for name in ("during", "after")]
    assert ["Written meanwhile" in each for each in told] == [False, True]


def test_a_command_reads_once_and_again_after_it_has_written(start, opened):
    campaign = start()
    opened.clear()
    session = Session(campaign.path)
    before = session.view().stats["treasury"], len(session.log())
    assert opened.count(str(campaign.path.resolve())) == 1
    campaign.apply(SetValues({"treasury": 777}))
    assert (session.view().stats["treasury"], len(session.log())) == before
    session.apply(Note("Mine"))
    assert (session.view().stats["treasury"], len(session.log())) == (777, before[1] + 2)
