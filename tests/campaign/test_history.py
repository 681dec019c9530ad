"""Undo, redo, branches, and the file itself."""

import pytest

import demesne
from demesne import Play, Redo, Refusal, SetValues, Undo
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


@pytest.mark.parametrize(("since", "any_told"), [(10**30, False), (-(10**30), True)])
def test_the_log_takes_any_whole_number(book, since, any_told):
    assert bool(book.log(since=since)) == any_told
