"""The GM's plot, in every system."""

from random import Random

import msgspec
import pytest

import demesne
from demesne import GM, Play, Redo, Refusal, Reroll, Reschedule, Schedule, SetCalendar, Undo, Unschedule
from demesne.engine.lines import Announced
from demesne.engine.run.registry import load_system
from demesne.engine.run.silent import SilentTurn
from demesne.house_rules.amending import load_world

# Each with a stat that house rules can change outright.
SYSTEMS = {
    "kingdom": "treasury",
    "colony": "treasure",
    "charter": "unrest",
    "settlement": "treasury",
    "enterprise": "purse",
}


built_in = pytest.mark.parametrize("game", SYSTEMS, indirect=True)


@pytest.fixture(params=demesne.rule_systems())
def game(request, start):
    return start(request.param)


def embassy(**timing):
    return Schedule("Xanthe's Embassy", text="Xanthe rides in.", do=[{"tell": "She bows."}], **timing)


def came_in(game, title="Xanthe's Embassy", actor=GM):
    told = ((entry.turn, line.figures) for entry in game.log(actor) for line in entry.lines)
    return [turn for turn, figures in told if isinstance(figures, Announced) and figures.title == title]


def test_an_event_comes_in_its_turn_and_again_after_going_back(game):
    now = game.view().turn
    game.apply(Play(auto=True))
    game.apply(embassy(turn=now + 3))
    game.apply(Undo(to_turn=now))
    game.apply(Play(3, auto=True))
    assert came_in(game) == came_in(game, actor=game.player()) == [now + 3]
    assert [entry.status for entry in game.view().plot()] == ["came"]
    game.apply(Undo(to_turn=now + 1))
    assert (came_in(game), [entry.status for entry in game.view().plot()]) == ([], ["coming"])
    game.apply(Play(3, auto=True))
    assert (came_in(game), game.check()) == ([now + 3], [])


@built_in
def test_a_forecast_plays_the_plot_for_the_gm_alone(game):
    view, stat = game.view(), SYSTEMS[game.view().system]

    def mean(actor):
        return demesne.Forecaster(game, actor, turns=2, runs=3, seed=1).forecast().stats[stat]

    before = mean(GM), mean(game.player())
    game.apply(Schedule("Windfall", do=[{"change": {stat: 900_000}}], turn=view.turn + 2))
    assert mean(game.player()) == before[1]
    assert mean(GM) != before[0]


def test_silent_play_meets_the_plot_as_the_table_does(game):
    now = game.view().turn
    game.apply(Schedule(reminder="Dues", turn=now + 1, every=2))
    game.apply(Schedule(reminder="Late", when=f"turn >= {now + 2}"))
    world = load_world(load_system(game.view().system), game.view().state)
    SilentTurn(world.system, world, Random(1)).play(4)
    assert {name: arrival.turn - now for name, arrival in world.arrivals.items()} == {"dues": 3, "late": 2}
    notices = game.apply(Play(4, auto=True)).notices
    assert notices == [f"Turn {now + n}. Reminder: {what}" for n, what in [(1, "Dues"), (2, "Late"), (3, "Dues")]]


def known_to_players(game, folder):
    player, view = game.player(), game.view(game.player())
    log = [msgspec.structs.replace(entry, when="") for entry in game.log(player, undone=True)]
    shown = view.state, view.stamp, view.news, view.sheet(), view.plot(), view.turns_ahead(9), game.steps(player)
    demesne.export(game, folder / "c.md", actor=player, force=True)
    return shown, log, game.rules(player), (folder / "c.md").read_text("utf-8")


def test_the_players_know_nothing_of_what_has_yet_to_come(game, start, tmp_path):
    plain, now = start(game.view().system), game.view().turn
    game.apply(Schedule("Xanthe's Siege", text="Xanthe digs in.", continues=True, turn=now + 5))
    game.apply(Schedule(reminder="Xanthe plots", every=1))
    game.apply(Schedule(game.rules()["events"][0]["id"], when="turn > 900"))
    game.apply(Reschedule("xanthes_siege", turn=now + 6))
    game.apply(embassy(turn=now + 7))
    game.apply(Unschedule("Xanthe's Embassy"))
    game.apply(Undo())
    for each in (plain, game):
        each.apply(Play(2, auto=True))
        each.apply(Play())
    assert known_to_players(game, tmp_path) == known_to_players(plain, tmp_path)
    assert len(game.view().plot()) == 4


@built_in
def test_the_calendar_is_writing(game):
    now = game.view().turn
    game.apply(Play(2, auto=True))
    date = "Week 1 of 44 BC" if game.view().system == "settlement" else "March 44 BC"
    game.apply(SetCalendar(date="44 BC" if game.view().system == "enterprise" else date))
    shown = game.view().date
    assert shown.endswith(" 44 BC")
    game.apply(embassy(turn=now + 9))
    game.apply(Reroll())
    game.apply(Undo(to_turn=now))
    assert (game.view().date_of(now + 3), len(game.view().plot())) == (shown, 1)
    game.apply(Redo())
    assert (game.view().date_of(now + 3), len(game.view().plot()), game.check()) == (shown, 1, [])


def test_only_the_gm_has_a_plot(start):
    game = start("enterprise")
    for command in (embassy(turn=900), Reschedule("x", turn=9), Unschedule("x"), SetCalendar(era="AR")):
        with pytest.raises(Refusal, match="Only the GM"):
            game.apply(command, game.player())
