"""The first release made this campaign: a month and a note; then an order, a hex, a pack, two sets and a plan."""

import gzip
import shutil
from pathlib import Path

import pytest

import demesne
from demesne import Actor, EditNote, Redo, Schedule, SetCalendar, Undo
from tests.campaign.tables import kingdom, story

OLD = Path(__file__).with_name("format_1")


@pytest.fixture(params=["file", "export"])
def old(request, tmp_path):
    if request.param == "file":
        return demesne.Campaign(shutil.copy(OLD / "writing.demesne", tmp_path))
    (tmp_path / "old.json").write_bytes(gzip.decompress((OLD / "writing.json.gz").read_bytes()))
    return demesne.import_campaign(tmp_path / "old.demesne", tmp_path / "old.json")


def test_its_writing_survives_going_back_and_its_order_returns(old):
    end = old.view().state
    old.apply(Undo(to_turn=1))
    view, realm = old.view(), kingdom(old)
    assert (realm["owner"], "Z9" in realm["hexes"], realm["treasury"] < 500) == ("ann", True, True)
    assert (list(old.packs()), list(view.shelved), old.check()) == (["ours"], ["Mercy"], [])
    assert [order.fields for order in view.drafted] == [{"taxation": "heavy"}]
    while old.steps().redo:
        old.apply(Redo())
    assert (old.view().state, old.view().drafted, old.check()) == (end, [], [])


def test_its_note_is_under_the_month_that_it_followed_and_can_be_changed(old):
    (entry,) = [entry for entry in old.log() if entry.note]
    assert (entry.turn, entry.note.text) == (1, "After the first month.")
    old.apply(EditNote(entry.note.id, "Changed."), Actor("Ann", "ann"))
    assert "Note by Ann: Changed." in story(old)


def test_its_new_owner_reads_its_past(old):
    assert "Stability" in story(old, Actor("Ann", "ann"))


def test_what_is_written_in_fields_that_it_never_had_survives_going_back(old):
    old.apply(Schedule(reminder="Dues", turn=9))
    old.apply(SetCalendar(era="AR"))
    old.apply(Undo(to_turn=0))
    assert ([entry.title for entry in old.view().plot()], old.view().date) == (["Dues"], "Pharast 4710 AR")
