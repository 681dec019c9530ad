"""Undo, redo, branches, and the file itself."""

import sqlite3
from contextlib import closing

import pytest

import demesne
from demesne import Campaign, Play, Redo, Refusal, SetValues, Undo
from tests.campaign.tables import stat, story


def test_undo_reaches_into_the_middle_of_a_long_command_and_leaves_a_trace(start):
    stepwise, at_once = start(), start()
    stepwise.apply(Play(2, auto=True))
    at_once.apply(Play(6, auto=True))
    end = at_once.view().state
    at_once.apply(Undo(to_turn=2, why="Wrong road"))
    assert at_once.view().state == stepwise.view().state
    assert "GM undoes turns 3 to 6." in story(at_once)
    at_once.apply(Redo())
    assert at_once.view().state == end


def test_playing_on_after_an_undo_drops_the_redo_but_not_the_record(book):
    book.apply(SetValues({"treasury": 111}))
    book.apply(Undo())
    book.apply(SetValues({"treasury": 222}))
    with pytest.raises(Refusal, match="nothing to redo"):
        book.apply(Redo())
    assert "111" not in story(book)
    assert "111" in story(book, undone=True)


def test_undo_stops_at_the_founding(start):
    with pytest.raises(Refusal, match="nothing to undo"):
        start().apply(Undo())


def test_undo_refuses_a_turn_outside_the_ledger(book):
    with pytest.raises(Refusal, match="from turn 60 to turn 60, so not to turn 12"):
        book.apply(Undo(to_turn=12))


def test_a_branch_has_the_history_and_goes_its_own_way(book, tmp_path):
    book.apply(SetValues({"treasury": 50}))
    other = book.branch(tmp_path / "other.demesne")
    other.apply(Undo())
    assert (stat(book, "treasury"), stat(other, "treasury")) == (50, 12)


def test_no_file_is_ever_overwritten(book, tmp_path):
    precious = tmp_path / "notes.txt"
    precious.write_text("Do not lose")
    for create in (lambda: demesne.new("kingdom", precious), lambda: book.branch(precious)):
        with pytest.raises(Refusal, match="never overwrites"):
            create()
    assert precious.read_text() == "Do not lose"


def test_the_file_is_complete_in_itself(book):
    book.apply(Play(auto=True))
    assert [path.name for path in book.path.parent.iterdir()] == [book.path.name]


@pytest.mark.parametrize("content", [b"", b"a shopping list, and a long one" * 10])
def test_another_kind_of_file_is_refused_and_left_alone(tmp_path, content):
    path = tmp_path / "odd.demesne"
    path.write_bytes(content)
    with pytest.raises(Refusal, match=r"odd\.demesne is not a Demesne campaign"):
        Campaign(path)
    assert path.read_bytes() == content


def tamper(campaign, statement):
    with closing(sqlite3.connect(campaign.path)) as database, database:
        database.execute(statement)


def test_a_newer_format_is_refused(book):
    tamper(book, "PRAGMA user_version = 99")
    with pytest.raises(Refusal, match="newer Demesne"):
        book.view()


def test_check_finds_a_state_that_the_ledger_does_not_explain(book):
    tamper(book, """UPDATE present SET document = replace(document, '"treasury":12', '"treasury":13')""")
    assert book.check() == ["the ledger does not add up to the present state"]


def test_check_finds_a_missing_entry(book):
    for treasury in (1, 2):
        book.apply(SetValues({"treasury": treasury}))
    tamper(book, f"DELETE FROM ledger WHERE id = {book.log()[-2].id}")
    assert "does not follow from those before it" in book.check()[0]


def test_a_rule_that_leaves_nonsense_cannot_lock_the_file(book, monkeypatch):
    monkeypatch.setattr("demesne.systems.kingdom.state.Kingdom.stir", lambda kingdom, _: setattr(kingdom, "unrest", -1))
    with pytest.raises(TypeError, match="cannot be saved"):
        book.apply(demesne.BringEvent("15"))
    assert stat(book, "unrest") == 5


@pytest.mark.parametrize("accident", [KeyboardInterrupt, ZeroDivisionError])
def test_a_command_cut_short_changes_nothing(book, monkeypatch, accident):
    def interrupt(*_):
        raise accident

    before = book.path.read_bytes()
    monkeypatch.setattr("demesne.systems.kingdom.steps.event_chance", interrupt)
    with pytest.raises(accident):
        book.apply(Play(auto=True))
    assert book.path.read_bytes() == before
