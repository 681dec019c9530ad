import pytest

from demesne.systems.kingdom.events.hauntings import besieged
from tests.kingdom.game import FAIL, PASS, Game, towns
from tests.kingdom.helpers import NOBODY, checked, land, modifiers, month_with, noted, told, wears_off

GRAVEYARDS = towns({"graveyard": 2}, {"graveyard": 1})
HOSTILE, CONFUSED, WARNING, BENEVOLENT = 1, 2, 3, 4
TERROR = {"stability_checks": -4, "economy_checks": -2, "loyalty_checks": -2}
RELIEF = {"stability_checks": 4, "economy_checks": 2, "loyalty_checks": 2}


def with_rerolls(when):
    """The ghost has been heard out, by a council of ten."""
    game = Game()
    game.event(92, dice=[WARNING, PASS], answers=["ruler"])
    game.do("orders", rerolls=when)
    return game


def rerolls(game):
    return game.kingdom.bonus("rerolls")


def test_the_necromancer_takes_the_capitals_graveyards_and_2_unrest_a_turn_for_each():
    game = Game(settlements=GRAVEYARDS)
    assert game.event(91, dice=[16, 16], answers=["no"]) == {"loyalty": -2, "unrest": 4}
    assert checked(game) == ["Stability", "Stability"]
    assert modifiers(game) == [-6, -6]  # for all three
    assert game.month(dice=[FAIL, FAIL], answers=["no"]) == {"unrest": 4}


def test_the_necromancer_follows_the_capital():
    game = Game(settlements=GRAVEYARDS)
    game.event(91, dice=[FAIL, FAIL], answers=["no"])
    game.edit("capital", "oxford")
    # Stagfall's two Graveyards give their Loyalty again, and Oxford's one does not.
    assert game.month(dice=[FAIL, FAIL], answers=["no"]) == {"loyalty": 1, "unrest": 2}
    assert game.notes == ["The Graveyards of Oxford give nothing"]


def test_a_forecast_can_tell_when_the_siege_has_begun():
    game = Game()
    game.event(91, dice=[FAIL, FAIL])
    sieges = []
    for _ in range(5):
        game.month(dice=[FAIL, FAIL])
        sieges.append(besieged(game.kingdom))
    assert sieges == [False, False, False, True, True]


@pytest.mark.parametrize("dice", [[17, 16], [16, 17]])
def test_one_pass_moves_the_necromancer_on(dice):
    game = Game(settlements=GRAVEYARDS)
    assert game.event(91, dice=dice, answers=["no"]) == {}
    assert game.running == game.notes == []


def test_two_passes_win_the_necromancers_hoard():
    game = Game()
    assert game.event(91, dice=[11, 11, 2, 5]) == {"unrest": -2, "treasury": 5}
    assert game.script.rolled[2:] == ["1d4", "1d6"]
    assert all(item in noted(game) for item in ("bracers of armor +5", "cloak of the bat", "good luck"))
    assert game.running == []


def test_destroying_a_graveyard_costs_2_bp_and_2_unrest_and_weakens_the_necromancer():
    game = Game(settlements=GRAVEYARDS)
    moved = game.event(91, dice=[FAIL, FAIL], answers=["oxford", "stagfall", "no"])
    assert moved == {"treasury": -4, "unrest": 4 + 2, "loyalty": -3}
    assert modifiers(game) == [-4 - 2, -4 - 2]  # the new Unrest, and the Graveyard that is left
    assert (game.buildings(), game.buildings("oxford")) == (["graveyard"], [])


def test_graveyards_are_destroyed_only_while_the_bp_last():
    game = Game(settlements=GRAVEYARDS, treasury=3)
    assert game.event(91, dice=[PASS, FAIL], answers=["oxford"]) == {"treasury": -2, "unrest": 2, "loyalty": -1}


def test_a_necromancer_who_outlasts_five_phases_lays_siege_even_with_no_graveyard():
    game = Game()
    assert game.event(91, dice=[FAIL, FAIL]) == {}
    for _ in range(4):
        assert game.kingdom.enemies == {}
        game.month(dice=[FAIL, FAIL])
    hordes = [(army.hex, army.hp, army.aim) for army in game.kingdom.enemies.values()]
    assert hordes == [("D4", 4, "invade")] * 2 + [("D4", 9, "invade")] * 2
    game.month(dice=[PASS, FAIL])
    assert game.running == game.notes == []
    assert game.kingdom.enemies == {}


def test_a_siege_from_before_there_were_armies_gets_its_hordes_and_ends_with_them():
    game = Game(events={"Deadly Serious": {"age": 7}})
    game.month(dice=[FAIL, FAIL])
    assert len(game.kingdom.enemies) == 4
    for name in list(game.kingdom.enemies):
        game.do("remove_enemy", army=name)
    game.month()
    assert game.running == []


@pytest.mark.parametrize("dice", [[15, 14], [14, 15], [14, 14]])
def test_a_hostile_ghost_outlasts_anything_but_two_stability_checks_under_its_own_penalty(dice):
    game = Game()
    assert game.event(92, dice=[HOSTILE, *dice]) == TERROR | {"unrest": 2}
    assert game.script.rolled[0] == "1d4"
    assert checked(game) == ["Stability", "Stability"]
    assert "CR 9" in told(game)
    assert game.month(dice=[17, 17]) == RELIEF
    assert game.running == []


def test_the_unrest_that_a_hostile_ghost_has_caused_cannot_be_eased_until_it_is_gone():
    game = Game()
    game.event(92, dice=[HOSTILE, FAIL, FAIL])
    game.month(dice=[FAIL, FAIL])
    assert game.event(16, dice=[6]) == {"unrest": -3}
    game.month(dice=[PASS, PASS])
    assert game.event(16, dice=[3]) == {"unrest": -3}


def test_a_confused_ghost_stays_if_stability_fails_and_its_unrest_can_be_eased():
    game = Game()
    assert game.event(92, dice=[CONFUSED, 14]) == TERROR | {"unrest": 2}
    assert checked(game) == ["Stability"]
    assert game.event(16, dice=[6]) == {"unrest": -5}


def test_a_confused_ghost_helped_across_blesses_every_check_for_a_turn():
    game = Game()
    assert game.event(92, dice=[CONFUSED, 15]) == {"economy_checks": 2, "loyalty_checks": 2, "stability_checks": 2}
    assert game.running == []
    assert wears_off(game) == {"economy_checks": -2, "loyalty_checks": -2, "stability_checks": -2}


def test_a_warning_ghost_is_heard_at_dc_14_plus_party_level_and_leaves_a_reroll_for_each_leader():
    game = Game()
    assert game.event(92, dice=[WARNING, 8], answers=["ruler"]) == TERROR | {"unrest": 2}
    assert rerolls(game) == 0
    assert game.month(dice=[9], answers=["ruler"]) == RELIEF
    wears_off(game, 24)
    assert rerolls(game) == 10


def test_a_warning_ghost_stays_with_nobody_to_hear_it():
    assert Game(leaders=NOBODY).event(92, dice=[WARNING]) == TERROR | {"unrest": 2}


def test_a_benevolent_ghost_has_its_own_effects_until_loyalty_persuades_it():
    game = Game()
    counsel = {"economy_checks": 1, "loyalty_checks": 1, "stability_checks": -2}
    assert game.event(92, dice=[BENEVOLENT, 1], answers=["no"]) == counsel | {"treasury": 1, "unrest": 1}
    assert game.script.rolled == ["1d4", "1d3"]
    assert game.month(dice=[10, 3], answers=["yes"]) == {"treasury": 1, "unrest": 3}
    assert checked(game) == ["Loyalty"]
    assert game.month(dice=[14], answers=["yes"]) == {name: -amount for name, amount in counsel.items()}


def test_the_ghost_walks_the_settlements_and_the_roads_to_the_capital():
    game = Game(hexes=land(D2="plains, road", H8="plains, road"))
    with pytest.raises(AssertionError, match=r"not among \['D4', 'E4', 'D3', 'D2'\]"):
        game.event(92, picks=["H8"])
    game.event(92, dice=[CONFUSED, FAIL], picks=["D2"])
    assert game.kingdom.events["ghost_of_the_past"].place == "D3"


def test_a_ghost_with_nowhere_to_drift_stays_put():
    game = Game(hexes={"D4": "plains"}, settlements={"Stagfall": {"hex": "D4"}})
    game.event(92, dice=[CONFUSED, FAIL])
    assert game.kingdom.events["ghost_of_the_past"].place == "D4"


def test_rerolls_for_failed_checks_are_offered_only_on_a_failure_and_may_be_kept():
    game = with_rerolls("failed_checks")
    assert game.event(64, dice=[11]) == {}
    assert game.event(64, dice=[10, 2], answers=["no"]) == {"unrest": 2}
    assert rerolls(game) == 10
    assert game.event(64, dice=[FAIL, PASS], answers=["yes"]) == {}
    assert rerolls(game) == 9


def test_a_reroll_stands_even_if_it_is_worse():
    game = with_rerolls("failed_checks")
    assert game.event(28, dice=[10, FAIL], answers=["yes"])["economy_checks"] == -8


@pytest.mark.parametrize("when", ["failed_checks", "every_roll"])
def test_a_reroll_serves_outside_the_event_phase(when):
    assert with_rerolls(when).step("check_stability", dice=[FAIL, PASS], answers=["yes"]) == {"unrest": -1}


def test_rerolls_for_every_roll_reach_passed_checks_and_other_dice():
    game = with_rerolls("every_roll")
    assert game.event(64, dice=[PASS, FAIL, 6, 2], answers=["yes", "yes"]) == {"unrest": 2}
    assert game.script.rolled == ["1d20", "1d20", "1d6", "1d6"]
    assert game.event(10, dice=[5], answers=["no"]) == {"treasury": 5}
    assert rerolls(game) == 8


def test_no_reroll_is_offered_on_which_event_happens():
    assert month_with(with_rerolls("every_roll"), 15) == {"unrest": 1}


def test_rerolls_run_out():
    game = with_rerolls("every_roll")
    for _ in range(10):
        game.event(10, dice=[2, 3], answers=["yes"])
    assert game.event(10, dice=[2]) == {"treasury": 2}


def test_a_hostile_ghost_that_moved_in_holds_the_unrest_of_its_earlier_months():
    game = Game(unrest=7, events={"ghost_of_the_past": {"age": 2, "kind": "hostile", "place": "D3"}})
    assert game.event(16, dice=[6]) == {"unrest": -3}
