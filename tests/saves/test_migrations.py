"""A made-up next format, before which a file calls cattle "kine"."""

import pytest

from demesne import Campaign, Play, Redo, Undo
from demesne.campaign.storage import backups, migrations, store
from demesne.campaign.storage.migrations.restating import restate

NOW = store.FORMAT


def renaming(old, new):
    def amend(document):
        for name, clan in document["state"]["domains"].items():
            document["state"]["domains"][name] = {new if key == old else key: value for key, value in clan.items()}

    return lambda saved: restate(saved, amend)


@pytest.fixture
def old(glen, monkeypatch):
    """The file, and its state after 0, 4, 8 and 12 turns. The last four are undone."""
    states = [glen.view().as_json()]
    for _ in range(3):
        glen.apply(Play(4, auto=True))
        states.append(glen.view().as_json())
    glen.apply(Undo())
    with store.transaction(glen.path, write=True) as saved:
        renaming("cattle", "kine")(saved)
    monkeypatch.setattr(store, "FORMAT", NOW + 1)
    monkeypatch.setitem(store.SCHEMAS, NOW + 1, store.SCHEMAS[NOW])
    return glen.path, states


def test_an_older_file_is_backed_up_and_then_opens_with_all_its_history(old, monkeypatch):
    path, states = old
    monkeypatch.setitem(migrations.MIGRATIONS, NOW, [renaming("kine", "cattle")])
    campaign = Campaign(path)
    assert (campaign.view().as_json(), campaign.check()) == (states[2], [])
    for command, state in [(Redo(), states[3]), (Undo(4), states[1]), (Undo(), states[0])]:
        campaign.apply(command)
        assert campaign.view().as_json() == state

    (backup,) = [backup for backup in backups.backups(path) if backup.before == "upgrade"]
    with store.transaction(backup.path, any_format=True) as saved:
        assert (saved.format, "kine" in saved.load()["state"]["domains"]["red"]) == (NOW, True)


def test_a_migration_that_fails_leaves_the_file_as_it_was(old, monkeypatch):
    def half_done(saved):
        renaming("kine", "cattle")(saved)
        raise ZeroDivisionError

    path, before = old[0], old[0].read_bytes()
    monkeypatch.setitem(migrations.MIGRATIONS, NOW, [half_done])
    with pytest.raises(ZeroDivisionError):
        Campaign(path)
    assert path.read_bytes() == before


def test_every_older_format_has_a_schema_and_a_migration():
    assert sorted(store.SCHEMAS) == [*sorted(migrations.MIGRATIONS), store.FORMAT] == list(range(1, store.FORMAT + 1))
