"""The rulings that change how events run, and the adventurers who can be hired against any of them."""

import pytest

from tests.kingdom.game import FAIL, PASS, Game, towns
from tests.kingdom.helpers import for_good, modifiers, month_with, offered, wears_off

PHASE_ENDS = {"event_modifiers": "phase_ends"}
UNTIL_RESOLVED = {"continuous_losses": "until_resolved"}


def hiring(**sections):
    game = Game(**sections)
    game.do("orders", adventurers="ask")
    return game


def scores(game):
    return [game.stats[name] for name in ("economy", "loyalty", "stability")]


@pytest.mark.parametrize(("rules", "modifier"), [({}, 0), (PHASE_ENDS, 4)])
def test_a_modifier_reaches_the_next_events_checks_only_if_it_lasts_until_the_phase_ends(rules, modifier):
    game = Game(rules)
    game.event(33)
    month_with(game, 8, dice=[PASS])
    assert modifiers(game) == [modifier]


def test_under_phase_ends_a_modifier_goes_as_the_next_event_phase_ends():
    game = Game(PHASE_ENDS)
    game.event(33)
    assert wears_off(game, 2, at="turn_ends") == {"loyalty_checks": -4}


def test_phase_ends_leaves_alone_what_lasts_one_upkeep_or_runs_on_a_timer():
    game = Game(PHASE_ENDS)
    game.event(57)
    game.event(39, dice=[1], answers=["no"])
    assert wears_off(game, at="upkeep_ends") == {"consumption": 2}
    assert wears_off(game) == {"economy_checks": 2}


@pytest.mark.parametrize(
    ("roll", "setback", "meanwhile", "ending", "after"),
    [
        (19, [FAIL, FAIL, 1], [19, 19, 20], [PASS, PASS], [21, 20, 20]),
        (20, [FAIL, FAIL, 1], [19, 20, 19], [PASS, PASS], [21, 20, 20]),
        (21, [PASS, FAIL], [20, 20, 19], [PASS, PASS], [20, 20, 20]),
        (21, [FAIL, FAIL, 1], [19, 19, 19], [PASS, PASS], [20, 20, 20]),
        (68, [PASS, FAIL, 1, 1], [20, 20, 19], [PASS, PASS, 1], [20, 20, 18]),
        (68, [FAIL, FAIL, 1, 1], [18, 20, 18], [PASS, PASS, 1], [20, 20, 18]),
        (71, [FAIL, FAIL, 1], [20, 19, 20], [PASS, PASS], [20, 20, 20]),
        (72, [FAIL, FAIL, 1], [20, 19, 19], [PASS, PASS], [20, 20, 20]),
        (72, [FAIL, FAIL, 1], [20, 19, 19], [PASS, FAIL], [20, 19, 19]),
    ],
)
def test_until_resolved_gives_back_what_an_event_took_while_it_ran_but_not_the_price_of_ending_it(
    roll, setback, meanwhile, ending, after
):
    game = Game(UNTIL_RESOLVED, settlements=towns())
    game.event(roll, dice=setback)
    assert for_good(game)
    assert scores(game) == meanwhile
    game.month(dice=ending)
    assert scores(game) == after


def test_until_resolved_gives_back_every_months_loss_but_no_bp_or_unrest():
    game = Game(UNTIL_RESOLVED)
    game.event(71, dice=[FAIL, FAIL, 1])
    game.month(dice=[FAIL, FAIL, 1])
    assert game.month(dice=[PASS, PASS]) == {"loyalty": 2}


def test_until_resolved_gives_nothing_back_from_an_event_that_is_over_at_once():
    game = Game(UNTIL_RESOLVED)
    assert game.event(8, dice=[FAIL]) == {"stability": -2}
    assert for_good(game)


@pytest.mark.parametrize(
    ("band", "bonus", "fee"), [("no", 0, 0), ("novices", 2, 4), ("veterans", 5, 8), ("heroes", 10, 16)]
)
def test_adventurers_add_to_an_event_check_for_a_fee(band, bonus, fee):
    game = hiring(party_level=6)
    assert game.event(8, dice=[PASS], answers=[band]).get("treasury", 0) == -fee
    assert modifiers(game) == [bonus]


def test_adventurers_help_with_one_check_a_phase():
    game = hiring()
    game.event(71, dice=[9, 10], answers=["novices"])
    assert modifiers(game) == [2, 0]
    assert game.event(8, dice=[PASS]) == {}
    assert game.month(dice=[PASS, PASS], answers=["no", "veterans"]) == {"treasury": -8}
    assert modifiers(game) == [-1, 4]  # Unrest is 4 by now


@pytest.mark.parametrize(
    ("party_level", "treasury", "bands"),
    [(6, 16, ["novices", "veterans", "heroes"]), (5, 16, ["novices", "veterans"]), (6, 7, ["novices"])],
)
def test_adventurers_must_be_affordable_and_heroes_no_higher_than_the_party(party_level, treasury, bands):
    game = hiring(party_level=party_level, treasury=treasury)
    game.event(8, dice=[PASS], answers=["no"])
    assert offered(game) == ["no", *bands]


def test_adventurers_are_for_the_kingdoms_event_checks_alone():
    game = hiring()
    assert game.event(24, dice=[PASS], answers=["no"]) == {"treasury": -1}  # a leader's Diplomacy
    assert game.step("check_stability", dice=[PASS]) == {"unrest": -1}


def test_adventurers_do_not_save_a_natural_1():
    assert hiring(party_level=6).event(8, dice=[1], answers=["heroes"]) == {"treasury": -16, "stability": -2}


@pytest.mark.parametrize(
    ("theme", "roll", "barred", "instead"),
    [("drugs", 25, [2, 7], 5), ("cults", 26, [1, 5], 20), ("curses", 62, [1], 2)],
)
def test_a_theme_left_out_takes_only_its_branch_from_an_event(theme, roll, barred, instead):
    plain, tactful = Game(), Game()
    tactful.world.settings.skip_themes = [theme]
    answers = ["no"] * (roll == 26)
    assert tactful.can_happen(roll)
    assert tactful.event(roll, [*barred, instead], answers) == plain.event(roll, [instead], answers)
    assert tactful.script.lines == plain.script.lines
