import pytest

from demesne.systems.kingdom.derived.town_figures import defense
from tests.kingdom.game import PASS, Game, npc
from tests.kingdom.helpers import checked, council, for_good, noted, offered, wears_off

# A round of the contest: the PC's d20, the expert's d20, and the expert's d6.
WIN, LOSS = [11, 10, 3], [10, 11, 3]
TWO_DISTRICTS = {"Stagfall": {"hex": "D4", "districts": 2}, "Oxford": {"hex": "E4"}}


def defenses(game):
    return [defense(game.kingdom, town) for town in game.kingdom.towns.values()]


@pytest.mark.parametrize(("holidays", "cheer"), [("none", {}), ("1", {"loyalty": 1}), ("12", {"loyalty": 3})])
def test_a_hometown_hero_doubles_the_holidays_bonus_and_helps_checks_for_a_turn(holidays, cheer):
    game = Game(edicts={"holidays": holidays})
    bonuses = cheer | {"loyalty_checks": 2, "stability_checks": 2}
    assert game.event(84, dice=[3]) == bonuses | {"treasury": 3}
    assert game.script.rolled == ["1d4"]
    assert wears_off(game) == {name: -amount for name, amount in bonuses.items()}


def test_do_gooders_help_stability_and_hinder_trade_while_they_stay():
    game = Game()
    assert game.event(85, answers=["no"]) == {"stability_checks": 2, "economy_checks": -2}
    assert game.month(answers=["no"]) == {}
    assert game.month(dice=[11], answers=["yes"]) == {"stability_checks": -2, "economy_checks": 2}
    assert checked(game) == ["Loyalty"]
    assert game.running == []


def test_failing_to_move_the_do_gooders_on_stirs_unrest():
    game = Game()
    assert game.event(85, dice=[10], answers=["yes"])["unrest"] == 2
    assert game.running == ["meddling_do_gooders"]


def test_winning_two_rounds_doubles_the_pcs_benefit_for_a_turn():
    game = Game()
    assert game.event(86, dice=WIN + WIN + LOSS, answers=["yes"]) == {"economy": 4}
    assert game.script.rolled == ["1d20", "1d20", "1d6"] * 3
    assert wears_off(game) == {"economy": -4}
    assert game.notes == []


def test_winning_all_three_rounds_gives_a_lasting_skill_bonus():
    game = Game()
    assert game.event(86, dice=WIN * 3, answers=["yes"]) == {"economy": 4}
    wears_off(game)
    assert for_good(game)
    assert "Ada has +2" in noted(game)


@pytest.mark.parametrize(("modifier", "loss"), [(4, 2), (5, 3), (-1, 0)])
@pytest.mark.parametrize("third", [WIN, LOSS])
def test_losing_the_contest_halves_a_positive_benefit_for_a_turn(modifier, loss, third):
    game = Game(leaders=council(ruler=npc("Ada", pc=True, modifier=modifier)))
    moved = game.event(86, dice=LOSS + LOSS + third, answers=["yes"])
    assert (moved.get("economy", 0), moved["unrest"]) == (-loss, 1)
    assert wears_off(game).get("economy", 0) == loss


@pytest.mark.parametrize(("die", "form"), [(1, -2), (2, -1), (3, 0), (4, 0), (5, 1), (6, 2)])
def test_a_d6_gives_the_experts_form_and_a_tie_is_rolled_again(die, form):
    tie = [10 + form, 10, die]
    assert Game().event(86, dice=tie + WIN + LOSS + WIN, answers=["yes"]) == {"economy": 4}


def test_declining_the_contest_stirs_unrest_if_stability_fails():
    game = Game()
    assert game.event(86, dice=[11], answers=["no"]) == {}
    assert game.event(86, dice=[10, 3], answers=["no"]) == {"unrest": 3}
    assert checked(game) == ["Stability"]
    assert game.script.rolled == ["1d20", "1d4"]


def test_the_contest_is_for_a_random_pc_on_the_council():
    assert not Game(leaders=council(ruler=npc("Ada"))).can_happen(86)
    game = Game(leaders=council(general=npc("Gar", pc=True)))
    assert game.event(86, dice=WIN * 3, answers=["yes"], picks=["general"]) == {"stability": 2}


@pytest.mark.parametrize("score", ["economy", "loyalty", "stability"])
@pytest.mark.parametrize(("die", "modifier"), [(15, 2), (14, -2)])
def test_the_tavern_party_sways_the_checks_of_the_score_rolled_at_minus_4(score, die, modifier):
    game = Game()
    assert game.event(87, dice=[die], answers=[score]) == {f"{score}_checks": modifier}
    assert checked(game) == [score.title()]
    assert wears_off(game) == {f"{score}_checks": -modifier}


def test_with_no_ruler_the_players_choose_the_tavern_partys_check():
    game = Game(leaders=council(ruler="vacant"))
    assert game.event(87, dice=[PASS], answers=["loyalty"]) == {"loyalty_checks": 2}


@pytest.mark.parametrize(("ruler", "role"), [({}, "ruler"), ({"ruler": "vacant"}, "")])
def test_the_choice_of_the_tavern_partys_check_goes_to_whoever_plays_the_ruler(ruler, role):
    game = Game(leaders=council(**ruler))
    game.event(87, dice=[PASS], answers=["loyalty"])
    assert game.script.questions[0].role == role


def test_the_challenge_goes_to_whoever_plays_that_pc():
    game = Game()
    game.event(86, dice=[PASS], answers=["no"])
    assert game.script.questions[0].role == "ruler"


def test_a_retired_hero_adds_2_to_the_capitals_defense():
    game = Game(settlements=TWO_DISTRICTS)
    assert game.event(88, answers=["2"]) == {}
    assert offered(game) == ["1", "2", "seat"]
    assert for_good(game)
    assert defenses(game) == [2, 0]
    assert "district 2" in noted(game)


def test_a_retired_hero_with_a_seat_adds_1_a_district_while_serving():
    game = Game(settlements=TWO_DISTRICTS | {"Stagfall": {"hex": "D4", "districts": 3}})
    assert game.event(88, answers=["seat", "royal_enforcer", 4]) == {"loyalty": 4}
    assert defenses(game) == [3, 0]
    game.do("dismiss", leader="royal_enforcer", dice=[PASS])
    assert defenses(game) == [0, 0]
