"""Scheduling, moving and cancelling, and what cannot happen when its time comes."""

import pytest

from demesne import (
    EndEvent,
    Play,
    Redo,
    Refusal,
    RemovePack,
    Reschedule,
    Schedule,
    SetCalendar,
    SetValues,
    Undo,
    Unschedule,
)


@pytest.fixture
def game(start):
    """A new kingdom, whose turn 1 is Pharast 4710, the third month."""
    return start()


def turns_of(game, count):
    return [turn.turn for turn in game.view().turns_ahead(count) if turn.entries]


@pytest.mark.parametrize(
    ("timing", "turns"),
    [
        ({"date": "Rova 4711"}, [19]),
        ({"date": "Calistril"}, [12]),
        ({"date": "winter"}, [10]),
        ({"date": "Harvest Home", "every": "year"}, [7, 19]),
        ({"every": 9}, [9, 18, 27]),
        ({"turn": 2, "every": "13 turns"}, [2, 15, 28]),
    ],
)
def test_a_date_or_a_period_gives_the_turns(game, timing, turns):
    game.apply(SetCalendar(festivals={"Harvest Home": "9 Rova"}))
    game.apply(Schedule(reminder="Dues", **timing))
    assert turns_of(game, 30) == turns


def test_a_condition_brings_it_once_when_it_first_holds(game):
    game.apply(Schedule(reminder="Hoard", when="treasury >= 900 and season != spring"))
    game.apply(SetValues({"treasury": 5000}))
    assert game.apply(Play(6, auto=True)).notices == ["Turn 4. Reminder: Hoard"]


def test_an_event_that_cannot_happen_is_told_of_and_waits_to_be_moved(game):
    game.apply(SetValues({"settings.skip_themes": "slavery"}))
    now = game.view().turn + 1
    assert "leaves out" in game.apply(Schedule("slavers", turn=now)).notices[0]
    assert "Slavers was due, and cannot happen" in game.apply(Play(2, auto=True)).notices[0]
    assert [(entry.title, entry.status) for entry in game.view().due()] == [("Slavers", "missed")]
    assert "Slavers" not in str(game.log(game.player()))
    game.apply(SetValues({"settings.skip_themes": ""}))
    game.apply(Reschedule("Slavers", turn=now + 2))
    game.apply(Play(auto=True))
    assert [(entry.status, entry.turn) for entry in game.view().plot()] == [("came", now + 2)]
    assert "Slavers" in str(game.log(game.player()))


def test_an_event_whose_pack_is_gone_is_missed(game):
    game.apply(Schedule("Comet", text="It hangs there.", turn=1))
    game.apply(RemovePack("One-off events"))
    assert "Comet was due, and cannot happen: it is no longer in the rules" in game.apply(Play(auto=True)).notices[0]


def test_a_redo_that_passes_over_its_turn_only_delays_it(game):
    game.apply(Play(2, auto=True))
    game.apply(Undo())
    game.apply(Schedule(reminder="Dues", turn=1))
    game.apply(Redo())
    assert game.apply(Play(auto=True)).notices == ["Turn 3. Reminder: Dues"]


def test_an_event_of_ones_own_does_its_steps_and_can_go_on(game):
    game.apply(Schedule("Tithe", do=[{"modifier": {"economy": 40}, "meanwhile": True}], continues=True, turn=1))
    game.apply(Play(auto=True))
    assert {event.title: event.ends for event in game.view(game.player()).running_events()}["Tithe"] == "Only the GM."
    before = game.view().stats["economy"]
    game.apply(EndEvent("Tithe"))
    assert game.view().stats["economy"] == before - 40


def test_cancelling_takes_an_event_of_ones_own_along_and_is_undone_as_one(game):
    game.apply(Schedule("Comet", text="It hangs there.", turn=3, every=2))
    game.apply(Reschedule("comet", turn=4))
    state = game.view().state
    game.apply(Unschedule("Comet"))
    assert (game.view().plot(), game.packs()) == ([], {})
    game.apply(Undo())
    assert (game.view().state, turns_of(game, 7)) == (state, [4, 6])


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (Schedule("strike"), "Say when it comes"),
        (Schedule(turn=4), "Say what is to come"),
        (Schedule("strike", turn=0), r"soonest that it can come is Pharast 4710 \(turn 1\)"),
        (Schedule("strike", date="Rova 4709"), "is past"),
        (Schedule("strike", turn=4, date="Rova"), "not both"),
        (Schedule("strike", every="often"), "whole number"),
        (Schedule("strike", when="month is Rovva"), "Did you mean 'Rova'"),
        (Schedule("strike", when="size > 3", every=2), "cannot also repeat"),
        (Schedule("Strike", text="Again.", turn=4), "already an event called"),
        (Schedule("Comet", do=[{"change": {"unrets": 1}}], turn=4), "Did you mean 'unrest'"),
        (Schedule("Comet", text="Fine, but late.", turn=0), "is past"),
        (Unschedule("strike"), "no calendar entry"),
        (SetCalendar(months="Ice, Mud", festivals="Yule: Kuthona"), "no month 'Kuthona'"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(game, command, why):
    state = game.view().state
    with pytest.raises(Refusal, match=why):
        game.apply(command)
    assert game.view().state == state


def test_new_months_keep_the_year_and_the_festivals(game):
    game.apply(SetCalendar(festivals="Thaw: 2 Pharast", era="AR"))
    game.apply(SetCalendar(months=["Ice", "Mud", "Seed", "Corn"]))
    view = game.view(game.player())
    assert (view.date, view.festivals, view.date_of(3)) == ("Seed 4710 AR", ["Thaw"], "Ice 4711 AR")
    with pytest.raises(Refusal, match="Thaw lies in month 3"):
        game.apply(SetCalendar(months="Ice, Mud"))


def test_a_date_in_english_does_not_wipe_out_the_groups_own_months(game):
    game.apply(SetCalendar(months="Frost, Thaw, Sun, Reap"))
    with pytest.raises(Refusal, match="no month 'March'"):
        game.apply(SetCalendar(date="March 44 BC"))
    game.apply(SetCalendar(date="Sun 44 BC"))
    assert game.view().date == "Sun 44 BC"
