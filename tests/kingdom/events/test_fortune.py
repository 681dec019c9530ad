import pytest

from tests.kingdom.game import FAIL, Game
from tests.kingdom.helpers import month_with, offered


@pytest.mark.parametrize(("roll", "chooser"), [(96, "gm"), (97, "players")])
def test_one_of_two_events_is_chosen(roll, chooser):
    game = Game()
    assert game.event(roll, dice=[15, 65], answers=["foreign_spy"]) == {"unrest": 1}
    assert game.script.rolled == ["1d100", "1d100"]
    assert game.script.questions[0].to == chooser
    assert game.event(roll, dice=[15, 65], answers=["justice_prevails"]) == {"loyalty": 1, "unrest": -2}


@pytest.mark.parametrize("roll", [96, 97])
def test_the_two_rolls_pass_over_96_to_100_a_duplicate_and_what_cannot_happen(roll):
    game = Game()
    game.event(roll, dice=[96, 97, 98, 33, 99, 100, 34, 27, 15], answers=["foreign_spy"])
    assert offered(game) == ["good_weather", "foreign_spy"]


@pytest.mark.parametrize(("dice", "unrest"), [([15, 65], {}), ([65, 15], {"unrest": 1})])
def test_two_events_both_happen_in_the_order_rolled(dice, unrest):
    assert Game(unrest=0).event(98, dice=dice) == {"loyalty": 1} | unrest


def test_two_at_once_cannot_chain_or_repeat():
    assert Game().event(98, dice=[98, 15, 15, 100, 35]) == {"unrest": 1, "stability_checks": 4}


def test_both_new_events_come_before_an_older_one():
    game = Game()
    game.event(89, dice=[FAIL, 1])
    month_with(game, 98, dice=[33, 35, 7])
    assert game.running == []


def test_the_second_event_is_rolled_again_if_the_first_rules_it_out():
    game = Game()
    game.event(98, dice=[94, 42, 1, FAIL, 35], answers=["C5", "guards"])  # the monster takes the only Mine
    assert game.stats["stability_checks"] == 4


@pytest.mark.parametrize("barred", [94, 98])
def test_a_replacement_for_one_of_two_events_cannot_chain_or_repeat_either(barred):
    game = Game()
    game.event(98, dice=[94, 42, 1, FAIL, barred, 35], answers=["C5", "guards"])
    assert game.stats["stability_checks"] == 4


@pytest.mark.parametrize(("roll", "chooser"), [(99, "gm"), (100, "players")])
def test_any_event_from_1_to_95_that_can_happen_may_be_picked_and_its_dice_are_still_rolled(roll, chooser):
    game = Game()
    assert game.event(roll, dice=[7], answers=["trade_boon"]) == {"treasury": 7}
    assert game.script.questions[0].to == chooser
    options = set(offered(game)) - {"random"}
    assert len(options) == 92 - 2
    assert options.isdisjoint({"witch_finder", "strike", "two_at_once", "gms_pick", "players_pick"})


@pytest.mark.parametrize("roll", [99, 100])
def test_a_pick_can_be_left_to_the_dice(roll):
    assert Game().event(roll, dice=[96, 100, 15], answers=["random"]) == {"unrest": 1}


@pytest.mark.parametrize(
    ("roll", "dice", "answers"),
    [
        (96, [15, 65], ["foreign_spy"]),
        (97, [15, 65], ["foreign_spy", "apply"]),
        (99, [], ["foreign_spy"]),
        (99, [15], ["random", "apply"]),
        (100, [], ["foreign_spy", "apply"]),
    ],
)
def test_the_gm_previews_only_what_the_gm_did_not_choose(roll, dice, answers):
    assert Game(rules={"preview_events": "yes"}).event(roll, dice=dice, answers=answers) == {"unrest": 1}
