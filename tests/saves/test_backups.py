from datetime import datetime, timedelta

import pytest

from demesne import Campaign, Play, SetValues
from demesne.campaign.storage import backups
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
    """In the dated backups, which come after the latest."""
    return [cattle(Campaign(backup.path)) for backup in backups.backups(campaign.path)[1:]]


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


def test_a_backup_that_fails_is_reported_and_the_command_stands(glen):
    backups.folder(glen.path).write_text("in the way")
    report = glen.apply(Play(auto=True))
    assert "no backup could be made" in report.notices[-1]
    assert glen.view().turn == 1
