from datetime import datetime, timedelta

import pytest

from demesne import Campaign, Play, Refusal, SetValues
from demesne.campaign import backups, seats
from tests.saves.files import cattle


@pytest.fixture
def clock(monkeypatch):
    class Clock(datetime):
        shows = datetime(2030, 1, 1, 19)

        @classmethod
        def now(cls):
            return cls.shows

    monkeypatch.setattr(backups, "datetime", Clock)
    return Clock


def kept(campaign):
    return [cattle(Campaign(backup.path)) for backup in backups.backups(campaign.path)]


def test_one_is_made_every_ten_minutes_of_play(glen, clock):
    for minute in (0, 4, 9, 10, 19, 21):
        clock.shows = datetime(2030, 1, 1, 19, minute)
        glen.apply(SetValues({"cattle": 100 + minute}))
    assert kept(glen) == [121, 110, 100]


def test_the_latest_five_are_kept_and_the_last_of_five_evenings(glen, clock):
    for evening in range(1, 8):
        for hour in range(7):
            clock.shows = datetime(2030, 1, 1, 12) + timedelta(weeks=evening, hours=hour)
            glen.apply(SetValues({"cattle": 100 * evening + hour}))
    assert kept(glen) == [706, 705, 704, 703, 702, 606, 506, 406, 306]


def test_restoring_keeps_what_it_replaces(glen):
    glen.apply(Play(2, auto=True))
    glen.apply(Play(3, auto=True))
    backups.restore(glen.path)
    assert (glen.view().turn, glen.check()) == (2, [])
    assert backups.restore(glen.path).before == "restore"
    assert glen.view().turn == 5


def test_restoring_brings_back_no_revoked_link_and_takes_away_no_new_one(glen):
    old = seats.invite(glen.path, "Ann", "red")
    glen.apply(Play(auto=True))
    seats.revoke(glen.path, old.id)
    new = seats.invite(glen.path, "Bob", "blue")
    backups.restore(glen.path)
    assert seats.seats(glen.path) == [new]


@pytest.mark.parametrize("remains", [None, b"", b"SQLite format 3\0 and then rubbish" * 200])
def test_a_lost_or_ruined_file_is_restored(glen, remains):
    glen.apply(Play(2, auto=True))
    glen.path.unlink() if remains is None else glen.path.write_bytes(remains)
    backups.restore(glen.path)
    assert Campaign(glen.path).view().turn == 2
    ruins = [path.read_bytes() for path in backups.folder(glen.path).glob("*unreadable*")]
    assert ruins == ([] if remains is None else [remains])


def test_a_ruined_backup_is_not_restored(glen):
    glen.apply(Play(auto=True))
    before = glen.path.read_bytes()
    backups.backups(glen.path)[0].path.write_bytes(before[:5000])
    with pytest.raises(Refusal, match="damaged"):
        backups.restore(glen.path)
    assert glen.path.read_bytes() == before


def test_a_backup_that_fails_is_reported_and_the_command_stands(glen):
    backups.folder(glen.path).write_text("in the way")
    report = glen.apply(Play(auto=True))
    assert "no backup could be made" in report.notices[-1]
    assert glen.view().turn == 1


def test_with_no_backups_the_refusal_says_where_they_would_be(glen):
    with pytest.raises(Refusal, match=r"has no backups: they would be in .*\.demesne\.backups"):
        backups.restore(glen.path)
