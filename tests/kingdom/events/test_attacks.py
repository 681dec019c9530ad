import pytest

from tests.kingdom.game import FAIL, PASS, Game
from tests.kingdom.helpers import NOBODY, checked, half_recorded, land, modifiers, noted, told, wears_off

HEX_LOST = {"size": -1, "control_dc": -1, "consumption": -1}
PARLEY = ["yes", 0, "councilor"]  # no gifts, and Diplomacy +5 against DC 16


def test_bandits_steal_until_a_stability_check_passes():
    game = Game()
    assert game.event(89, dice=[10, 9]) == {"treasury": -9}
    assert game.script.rolled == ["1d20", "1d6!"]
    assert checked(game) == ["Stability"]
    assert game.month(dice=[10, 2]) == {"treasury": -2}
    assert game.month(dice=[11]) == {}
    assert game.running == []


def test_bandits_can_steal_the_kingdom_into_debt():
    assert Game(treasury=1).event(89, dice=[FAIL, 5]) == {"treasury": -5}


def test_raiders_spoil_2d4_farms_picked_anew_each_turn_until_the_gm_says_they_are_beaten():
    game = Game(hexes=land(D5="plains, farm"))
    assert game.event(90, dice=[2], answers=["raiding"], picks=["D3", "C4"]) == {"consumption": 4}
    assert game.script.rolled == ["2d4"]
    assert game.script.questions[0].to == "gm"
    assert wears_off(game, at="upkeep_ends") == {"consumption": -4}
    assert game.month(dice=[8], answers=["raiding"]) == {"consumption": 6}
    assert "D5" in noted(game)
    assert game.month(answers=["beaten"]) == {"consumption": -6}
    assert game.running == []


def test_a_stability_check_can_stand_in_for_the_battle_with_the_raiders():
    game = Game()
    assert game.event(90, dice=[10, 2], answers=["roll"]) == {"consumption": 4}
    assert checked(game) == ["Stability"]
    game.month(dice=[11], answers=["roll"])
    assert game.running == []


@pytest.mark.parametrize(
    "land", [{}, {"hexes": None, "size": 6, "improvements": {"farm": 2}, "settlements": {"A": {}}}]
)
def test_the_three_warbands_camp_on_a_farm_and_the_event_ends_when_they_are_beaten_there(land):
    game = Game(armies={"Pikes": {"size": "huge", "acr": 5}}, **land)
    game.event(90, dice=[2], answers=["raiding"])
    [camp] = {army.hex for army in game.kingdom.enemies.values()}
    assert "farm" in game.kingdom.hexes[camp].improvements
    assert [(army.acr, army.hp, army.abilities) for army in game.kingdom.enemies.values()] == [(1, 6, ["rage"])] * 3
    assert game.step("end_war_month") == {}  # they do no harm but the event's
    game.do("edit_army", army="pikes", hex=camp)
    game.do("battle", enemy="Berserker Warband")
    game.do("battle_result", victor="ours", losers="routed", dice=[FAIL, FAIL])
    game.month()
    assert (game.running, game.kingdom.enemies) == ([], {})


def test_raiders_from_before_there_were_armies_get_theirs_and_the_gms_word_removes_them():
    game = Game(events={"Barbarian Raiders": {"age": 2}})
    game.month(dice=[2], answers=["raiding"])
    assert len(game.kingdom.enemies) == 3
    game.month(answers=["beaten"])
    assert (game.running, game.kingdom.enemies) == ([], {})


def test_raiders_need_a_farm():
    assert not Game(hexes=land(D3="plains", C4="plains")).can_happen(90)


def test_the_fey_hinder_trade_and_stir_unrest_until_diplomacy_reaches_10_plus_size():
    game = Game()
    assert game.event(93, answers=["no"]) == {"economy_checks": -4, "unrest": 2}
    assert game.month(answers=["no"]) == {"unrest": 2}
    assert game.month(dice=[11], answers=PARLEY) == {"economy_checks": 4}
    assert game.running == []


@pytest.mark.parametrize(("die", "penalty"), [(10, -2), (7, -2), (6, -4)])
def test_missing_the_feys_dc_by_less_than_5_halves_the_penalty(die, penalty):
    assert Game().event(93, dice=[die], answers=PARLEY) == {"economy_checks": penalty, "unrest": 2}


def test_each_near_miss_with_the_fey_adds_5_and_an_insult_loses_it_all():
    game = Game(size=16)  # DC 26
    game.event(93, dice=[20], answers=PARLEY)
    assert game.month(dice=[15], answers=PARLEY) == {"unrest": 2}
    assert game.script.checks[0].bonus == 10
    assert game.month(dice=[6], answers=PARLEY) == {"economy_checks": -2, "unrest": 2}
    assert game.script.checks[0].bonus == 15
    assert game.month(dice=[1], answers=PARLEY) == {"unrest": 2}
    assert game.script.checks[0].bonus == 5


@pytest.mark.parametrize(
    ("vassals", "gp", "bonus"), [(True, 0, 4), (False, 1999, 0), (False, 2000, 1), (True, 7000, 7)]
)
def test_fey_vassals_and_gifts_help_the_envoy(vassals, gp, bonus):
    game = Game(fey_vassals=vassals)
    assert game.event(93, dice=[11], answers=["yes", gp, "councilor"]) == {}
    assert game.script.checks[0].bonus == 5 + bonus


def test_gifts_to_the_fey_count_for_one_try():
    game = Game()
    game.event(93, dice=[1], answers=["yes", 4000, "councilor"])
    game.month(dice=[1], answers=PARLEY)
    assert game.script.checks[0].bonus == 5


def test_the_fey_count_only_hexes_joined_to_the_capital():
    game = Game(hexes=land(H8="plains"))
    game.event(93, dice=[11], answers=PARLEY)
    assert game.script.checks[0].dc == 16


def test_with_no_leader_to_send_the_fey_go_on():
    assert Game(leaders=NOBODY).event(93) == {"economy_checks": -4, "unrest": 2}


@pytest.mark.parametrize(("die", "rating"), [(1, "CR 5"), (4, "CR 8")])
def test_stability_drives_off_a_monster_of_the_partys_level_or_up_to_3_more(die, rating):
    game = Game()
    assert game.event(94, dice=[die, 11], answers=["D5", "guards"]) == {}
    assert game.script.rolled == ["1d4-1", "1d20"]
    assert checked(game) == ["Stability"]
    assert game.script.questions[0].to == "gm"
    assert rating in told(game)
    assert game.running == []


def test_the_leaders_may_fight_the_monster_and_then_no_check_is_made():
    game = Game(unrest=0)
    assert game.event(94, dice=[1], answers=["D5", "leaders", "no"]) == {"unrest": 4}
    assert game.month(answers=["leaders", "yes"]) == {}
    assert game.running == []


@pytest.mark.parametrize(("unrest", "loss"), [(0, {}), (1, HEX_LOST)])
def test_a_surviving_monster_takes_its_hex_if_its_4_unrest_make_5(unrest, loss):
    game = Game(unrest=unrest)
    assert game.event(94, dice=[1, 7 + unrest], answers=["D5", "guards"]) == {"unrest": 4} | loss
    assert game.kingdom.hexes["D5"].claimed == (not loss)


def test_a_slain_monster_takes_no_hex_whatever_the_unrest():
    assert Game(unrest=9).event(94, dice=[1, PASS], answers=["D5", "guards"]) == {}


def test_a_monster_outlasts_its_hex_and_takes_no_second_one():
    game = Game()
    game.event(94, dice=[1, FAIL], answers=["D5", "guards"])
    assert game.month(dice=[FAIL], answers=["guards"]) == {"unrest": 4}
    game.do("claim", hex="D5")
    assert game.month(dice=[FAIL], answers=["guards"]) == {"unrest": 4}


def test_a_random_lair_is_in_the_capital_only_if_there_is_nowhere_else():
    game = Game(hexes={"D4": "plains", "D5": "forest"}, settlements={"Stagfall": {"hex": "D4"}}, unrest=0)
    game.event(94, dice=[1, FAIL], answers=["random", "guards"])
    assert "lairs in D5" in told(game)
    game.event(94, dice=[1, PASS], answers=["random", "guards"])
    assert "lairs in D4" in told(game)


def test_a_monsters_cr_is_given_from_the_party_level_if_that_is_not_known():
    game = half_recorded(party_level=None)
    game.event(94, dice=[3, PASS], answers=["random", "guards"])
    assert "CR APL+2" in told(game)


def test_case_d2_54_bp_put_both_checks_against_the_heist_at_minus_10():
    game = Game(treasury=54)
    game.event(95, dice=[PASS, FAIL])
    assert modifiers(game) == [-10, -10]
    assert checked(game) == ["Stability", "Stability"]


@pytest.mark.parametrize(("treasury", "modifier"), [(55, -11), (5, -1), (4, 0), (-20, 0)])
def test_the_heists_penalty_follows_the_treasury_of_each_phase(treasury, modifier):
    game = Game()
    game.event(95, dice=[PASS, FAIL])
    game.kingdom.treasury = treasury
    game.month(dice=[PASS, FAIL])
    assert modifiers(game) == [modifier, modifier]


def test_catching_the_thief_brings_calm_and_rewards():
    game = Game()
    assert game.event(95, dice=[19, 19, 2, 13]) == {"unrest": -2, "treasury": 13}
    assert game.script.rolled[2:] == ["1d6", "4d4"]
    assert game.running == []


@pytest.mark.parametrize("dice", [[19, 18], [18, 19]])
def test_one_pass_makes_the_thief_wait(dice):
    game = Game()
    assert game.event(95, dice=dice) == {}
    assert game.running == ["treasury_heist"]


@pytest.mark.parametrize(("treasury", "theft"), [(59, {"treasury": -5}), (9, {}), (-20, {})])
def test_the_thief_leaves_with_a_tenth(treasury, theft):
    game = Game(treasury=treasury)
    assert game.event(95, dice=[FAIL, FAIL, 3]) == {"unrest": 3} | theft
    assert game.script.rolled[-1] == "1d4"
    assert game.running == []
