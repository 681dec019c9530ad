import json
from random import Random

import pytest

from demesne.engine.run import play
from demesne.engine.run.silent import SilentTurn
from demesne.engine.state import Effect, Move
from demesne.exchange.yaml_form import parse_form
from demesne.house_rules.amending import bound
from demesne.house_rules.reading import read_pack
from demesne.systems.colony import SYSTEM
from demesne.systems.colony.events import events
from tests.colony.events.game import FAIL, PASS, Game, harvest, people

THEMES = {
    "slavery": [31, 47, 49, 59, 81],
    "sexual": [15, 52, 81],
    "ethnic-violence": [6, 17, 70, 95],
    "gore": [9, 25, 54, 58],
    "cannibalism": [54],
    "harm-to-children": [7],
    "harm-to-animals": [25, 41, 42, 45],
    "execution": [4, 73],
    "drugs": [43, 44, 60],
    "disease": [2, 14, 61],
    "religion": [17, 32, 78],
    "colonial-tropes": [8, 24, 30, 40, 43, 46, 49, 51, 54, 56, 65, 67, 70, 81, 93, 100],
    "supernatural": [5, 25, 27, 29, 30, 36, 50, 53, 58, 79, 82, 86, 90],
}


def skipping(theme):
    game = Game()
    game.world.settings.skip_themes = [theme]
    return game


def test_each_roll_from_1_to_100_has_an_event_of_its_own_with_a_text_and_a_rule():
    assert [(event.low, event.high) for event in events] == [(roll, roll) for roll in range(1, 101)]
    assert len({event.title for event in events}) == 100
    assert all(event.text.endswith(".") and event.rule.endswith(".") for event in events)


def test_the_themes():
    assert {theme: [event.low for event in events if theme in event.themes] for theme in events.themes} == THEMES


def test_an_event_with_a_skipped_theme_is_rolled_again():
    assert skipping("disease").drawn(2, 14, 61, 1) == {"food": -150}


@pytest.mark.parametrize(
    ("theme", "roll", "dice", "moved"),
    [
        ("sexual", 36, [4, 1], people(-5)),
        ("gore", 36, [1, 4, 1], {"morale": 1}),
        ("cannibalism", 36, [1, 4, 1], {"morale": 1}),
        ("religion", 43, [1, 2, 5], {"morale": 1}),
        ("ethnic-violence", 55, [1, 1, 2, 3], {"officers": 1, "to_hit": 1}),
        ("supernatural", 61, [5, 6, 4], {"morale": -1}),
    ],
)
def test_a_branch_with_a_skipped_theme_is_rolled_again(theme, roll, dice, moved):
    assert skipping(theme).drawn(roll, *dice) == moved


def test_an_event_comes_on_10_or_more_with_1_added_for_each_quiet_month():
    game = Game()
    for roll in (9, 8, 7):
        assert game.step("check_for_event", [roll]) == {}
    assert game.step("check_for_event", [7, 38]) == {"morale": -1}
    assert game.step("check_for_event", [9]) == {}
    assert game.step("check_for_event", [9, 38]) == {"morale": -1}


def test_with_events_off_nothing_is_rolled_but_the_gm_can_bring_one():
    game = Game({"colony_events": "off"})
    assert game.step("check_for_event") == {}
    assert game.strike(38) == {"morale": -1}


def test_what_the_gm_brings_on_is_not_cancelled():
    game = Game()
    game.strike(25, answers=["yes"])
    assert game.strike(1) == {"food": -150}


def test_an_event_rolled_again_while_it_runs_strikes_again_and_does_not_double():
    game = Game()
    game.drawn(9, 1, 1, 1, 100)
    assert game.drawn(9, 3, 100) == people(-15)
    assert game.drawn(23) == {"morale": -1}
    assert game.drawn(23) == {}
    assert (game.running, game.month()) == (["man_eater", "short_pay"], people(-5))


def test_an_errand_ends_with_its_event():
    game = Game(events=["23"])
    game.order("attend")
    game.month(PASS)
    game.strike(23)
    assert (game.month(), game.harvest()) == ({}, harvest())


def test_running_events_stop_when_the_colony_ends():
    game = Game(settlers=5, mercenaries=0, events=["9", "11"])
    assert game.month() == people(-5)
    assert game.colony.ended


def test_a_running_event_ends_with_its_faction():
    game = Game(events=["46"])
    del game.colony.factions[game.colony.events["unpopular_friends"].place]
    game.month()
    assert (game.running, game.harvest()) == ([], harvest())


def with_house_rules(game, **pack):
    game.world.amendments["ours"] = read_pack(SYSTEM, parse_form(json.dumps({"name": "Ours"} | pack), "pack"))
    game.system = bound(SYSTEM, game.world).system
    return game


def test_a_homebrew_event_runs_on_has_no_errand_and_is_neither_from_home_nor_averted():
    leak = {"title": "Leak", "rolls": "19", "continues": True, "do": [{"change": {"food": "-7"}}]}
    game = with_house_rules(Game(treasure=9), events=[leak])
    game.strike(48, 6)
    game.strike(25, answers=["yes"])
    game.month()
    assert game.drawn(19) == {"food": -7}
    assert game.month() == {"food": -7, "treasure": -1}
    assert list(events.errands(list(game.colony.events.values())[-1])) == ["leave"]
    assert not game.can_happen(19)


def test_an_unfed_oracle_sends_no_event_that_house_rules_leave_out():
    game = with_house_rules(Game(), without={"events": ["rats"]})
    game.strike(25, answers=["yes"])
    assert game.month(20) == people(-15)


STEWARDS_ERRANDS = {"fight": [5, 9, 31], "attend": [11, 23, 42, 61], "parley": [24], "stop": [15, 54, 70]}


@pytest.mark.parametrize("roll", [event.low for event in events if event.course])
def test_what_the_steward_does_about_a_running_event(roll):
    colony = Game(events=[str(roll)]).colony
    ordered = [action.how for action in SYSTEM.steward.proposals(colony, "orders") if action.id() == "deal_with"]
    assert ordered == [how for how, rolls in STEWARDS_ERRANDS.items() if roll in rolls]


def test_fading_morale_moves_1_towards_0_twice_a_year_and_only_what_events_left_for_good():
    game = Game({"event_morale": "fading"})
    game.colony.add_effect(Effect(source="A curse of the GM's", target="morale", amount=-4))
    for roll, dice in [(83, []), (23, []), (32, [5]), (47, [FAIL])]:
        game.strike(roll, *dice)
    months = [game.month().get("morale", 0) for _ in range(24)]
    assert months == [0, 0, 0, 0, 0, 1] * 3 + [0] * 6


@pytest.mark.parametrize("event", list(events), ids=lambda event: event.id)
def test_every_event_plays_out_in_a_colony_that_has_nothing(event):
    game = Game(settlers=6, mercenaries=0, officers=None, food=0, materials=0, mules=0, buildings=None)
    game.colony.factions = {}
    game.skip_to("check_for_event")
    turn = SilentTurn(SYSTEM, game.world, Random(event.low))
    game.world.agenda.append(move := Move("event", event.id, game.colony.id))
    play.perform(move, turn)
    game.colony.food = 99
    turn.play(3)
    assert list(SYSTEM.faults(game.world.clone().domains[game.colony.id])) == []


def test_an_oracle_rolled_again_cannot_be_dismissed_for_nothing():
    game = Game(treasure=9)
    game.strike(25, answers=["yes"])
    assert (game.drawn(1), game.drawn(25), game.drawn(1)) == ({}, {"morale": -1}, {})
    assert game.running == ["oracle"]


def test_a_warlord_rolled_again_keeps_to_his_pact():
    game = Game()
    game.strike(65, answers=["yes"])
    assert (game.drawn(65), game.running) == ({}, ["warlords_price"])


def test_a_witch_brought_on_between_turns_waits_for_next_month_like_any_other():
    game = Game()
    game.event(5, [1])
    assert (game.month(), game.month(4)) == ({}, people(-20))


def test_a_pie_shop_that_opens_between_turns_takes_its_first_group_two_turns_later():
    game = Game()
    game.event(54, [4], ["no"])
    assert [game.month() for _ in range(3)] == [{}, {}, people(-5)]


def test_a_taste_acquired_between_turns_brings_traders_only_for_the_months_rolled():
    game = Game()
    game.event(80, [1])
    game.month()
    assert not game.colony.visitors
    game.month(7, 7, 7, 7)
    assert (game.visitor.demand["food"], game.running) == ("high", [])


@pytest.mark.parametrize(("roll", "dice"), [(14, [1]), (40, [1]), (60, [1]), (75, [6])])
def test_an_event_that_ends_the_colony_says_no_more(roll, dice):
    game = Game(settlers=5, mercenaries=0)
    game.strike(roll, *dice)
    assert game.told.endswith("That is the end of Hope.")
    assert not game.colony.effects
