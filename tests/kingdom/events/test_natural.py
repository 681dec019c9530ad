import pytest

from tests.kingdom.game import FAIL, PASS, Game, towns
from tests.kingdom.helpers import (
    checked,
    half_recorded,
    land,
    modifiers,
    noted,
    told,
    townless,
    wears_off,
)

NO_FARMS = land(D3="plains, river, road", C4="plains")
NO_RIVERS = land(D3="plains, farm, road", D4="plains, road")
THREE_FARMS = land(D5="plains, farm")


def damage(game):
    return {name: hex.damaged for name, hex in game.kingdom.hexes.items() if hex.damaged}


@pytest.mark.parametrize(("die", "penalty"), [(11, 2), (10, 4), (6, 4), (5, 8)])
def test_bad_weather_is_halved_by_stability_and_doubled_by_failing_by_6(die, penalty):
    game = Game()
    assert game.event(28, dice=[die]) == {"economy_checks": -penalty, "unrest": 1}
    assert checked(game) == ["Stability"]
    assert wears_off(game) == {"economy_checks": penalty}


def test_blight_strikes_2d6_farms_and_each_that_fails_gives_nothing_at_the_next_upkeep():
    game = Game(hexes=THREE_FARMS)
    assert game.event(30, dice=[2, 11, 10], picks=["C4", "D5"]) == {"consumption": 2, "unrest": 1}
    assert game.script.rolled == ["2d6", "1d20", "1d20"]
    assert checked(game) == ["Stability", "Stability"]
    assert "D5" in noted(game)
    assert wears_off(game, at="upkeep_ends") == {"consumption": -2}


def test_any_two_passes_free_a_farm_and_the_blight_ends_with_the_last():
    game = Game()
    game.event(30, dice=[12, PASS, PASS])
    assert game.month(dice=[PASS, FAIL]) == {"consumption": 2, "unrest": 1}
    assert game.month(dice=[PASS]) == {"consumption": -2}
    assert game.running == []


def test_a_druid_can_purge_a_farm_of_blight():
    game = Game()
    game.event(30, dice=[2, FAIL, FAIL])
    assert game.do("purge_blight", hex="C4") == {"consumption": -2}
    assert game.running == ["crop_blight"]
    game.do("purge_blight", hex="D3")
    assert game.running == []


def test_a_lost_farm_drops_out_of_the_blight():
    game = Game()
    game.event(30, dice=[2, PASS, FAIL])
    game.do("abandon", hex="C4")
    game.month(dice=[PASS])
    assert game.running == []


def test_blight_needs_a_farm_that_it_does_not_hold_already():
    assert not Game(hexes=NO_FARMS).can_happen(30)
    game = Game(hexes=THREE_FARMS)
    game.event(30, dice=[2, PASS, PASS])
    assert game.can_happen(30)
    game.event(30, dice=[12, PASS])
    assert not game.can_happen(30)


@pytest.mark.parametrize("roll", [30, 36, 42, 90])
def test_an_event_comes_to_nothing_if_the_gm_counts_none_of_the_land_it_needs(roll):
    game = half_recorded()
    assert game.can_happen(roll)
    assert game.event(roll, answers=[0]) == {}
    assert game.running == game.notes == []
    assert not game.can_happen(roll)


def test_two_stability_checks_save_the_crop():
    game = Game()
    assert game.event(31, dice=[11, 11]) == {}
    assert checked(game) == ["Stability", "Stability"]


@pytest.mark.parametrize(("checks", "dice"), [([11, 10], "1d6"), ([10, 11], "1d6"), ([10, 10], "2d6")])
def test_a_failed_crop_raises_the_next_consumption_only(checks, dice):
    game = Game()
    assert game.event(31, dice=[*checks, 5]) == {"consumption": 5}
    assert game.script.rolled[-1] == dice
    assert game.step("pay_consumption") == {"treasury": -9}
    assert wears_off(game, at="upkeep_ends") == {"consumption": -5}


def test_spare_farms_absorb_a_failed_crop():
    game = Game(hexes=land(C5="hills, farm", D5="plains, farm", E4="plains, farm"))
    assert game.event(31, dice=[PASS, FAIL, 3]) == {"consumption": 1}


@pytest.mark.parametrize("die", [1, 2])
def test_a_hurricane_tests_1d4_lots_of_one_settlement_and_destroys_those_that_fail(die):
    game = Game()
    moved = game.event(32, dice=[die, 4, 11, 10], picks=["stagfall"])
    assert moved == {"economy": -1, "loyalty": -1, "unrest": 1}
    assert game.script.rolled == ["1d6", "1d4", "1d20", "1d20"]
    assert checked(game) == ["Stability", "Stability"]
    assert game.buildings() == game.buildings("oxford") == ["house"]


@pytest.mark.parametrize("checks", [[PASS, FAIL], [FAIL, FAIL]])
def test_losing_any_lot_destroys_the_whole_building_once(checks):
    game = Game(settlements=towns({"arena": "c3-d4"}))
    assert game.event(32, dice=[1, 2, *checks]) == {"stability": -4, "fame": -1, "unrest": 4}
    assert game.buildings() == []


def test_the_gm_says_what_a_hurricane_hits_where_the_buildings_are_not_on_record():
    game = half_recorded()
    assert game.event(32, dice=[1, 2, PASS, FAIL], answers=["bank"]) == {"economy": -4, "unrest": 1}


@pytest.mark.parametrize("die", [3, 4])
def test_a_flood_tests_1d4_river_hexes_and_stops_the_improvements_of_those_that_fail(die):
    game = Game()
    assert game.event(32, dice=[die, 4, 11, 10]) == {"consumption": 2}
    assert game.script.rolled == ["1d6", "1d4", "1d20", "1d20"]
    assert damage(game) == {"D3": ["farm", "road"]}
    assert game.do("repair_land", hex="D3", kind="farm") == {"treasury": -1, "consumption": -2}


def test_a_flood_spares_buildings():
    game = Game()
    assert game.event(32, dice=[3, 1, FAIL], picks=["D4"]) == {}
    assert damage(game) == {"D4": ["road"]}
    assert game.buildings() == ["house", "inn"]


def test_a_flood_with_no_river_is_rolled_again():
    assert Game(hexes=NO_RIVERS).step("roll_for_event", dice=[1, 32, 3, 15]) == {"unrest": 1}


@pytest.mark.parametrize(("die", "epicentre"), [(5, 1), (6, 10)])
def test_a_distant_earthquake_does_nothing(die, epicentre):
    game = Game()
    assert game.event(32, dice=[die, epicentre]) == {}
    assert game.script.rolled == ["1d6", "1d20"]


@pytest.mark.parametrize(
    ("epicentre", "hex", "kind"), [(11, "C4", "farm"), (15, "C4", "farm"), (16, "C5", "mine"), (17, "C5", "mine")]
)
def test_an_earthquake_in_the_country_damages_one_hex_unless_stability_passes_at_minus_2(epicentre, hex, kind):
    game = Game()
    assert game.event(32, dice=[5, epicentre, 13], picks=[hex]) == {}
    game.event(32, dice=[5, epicentre, 12], picks=[hex])
    assert checked(game) == ["Stability"]
    assert damage(game) == {hex: [kind]}


def test_an_earthquake_with_no_such_hex_to_strike_does_nothing():
    assert Game(hexes=NO_FARMS).event(32, dice=[5, 11]) == {}
    assert Game(hexes=land(C5="hills, farm", D5="plains, farm")).event(32, dice=[5, 16]) == {}
    assert townless().event(32, dice=[5, 20]) == {}


@pytest.mark.parametrize(("epicentre", "town"), [(18, "oxford"), (19, "oxford"), (20, "stagfall")])
def test_an_earthquake_in_town_tests_1d6_lots_at_minus_2(epicentre, town):
    game = Game(settlements=towns({"house": 3}, {"house": 3}))
    assert game.event(32, dice=[6, epicentre, 2, 13, 12]) == {"unrest": 1}
    assert game.script.rolled[2] == "1d6"
    assert modifiers(game) == [-2, -2]
    assert game.buildings(town) == ["house", "house"]


def test_an_earthquake_meant_for_another_settlement_strikes_the_capital_if_there_is_none():
    game = Game(settlements={"Stagfall": {"hex": "D4", "buildings": {"house": 1}}})
    game.event(32, dice=[5, 18, 1, FAIL])
    assert game.buildings() == []


@pytest.mark.parametrize(("roll", "checks"), [(33, "loyalty_checks"), (35, "stability_checks")])
def test_good_weather_and_a_blessing_give_4_on_checks_for_a_turn(roll, checks):
    game = Game()
    assert game.event(roll) == {checks: 4}
    assert wears_off(game) == {checks: -4}


def test_spawning_makes_each_claimed_river_hex_without_a_farm_feed_for_three_upkeeps():
    game = Game(hexes=land(C4="plains, river", E5="plains, river, unclaimed"))
    assert game.event(36) == {"consumption": -4}
    assert wears_off(game, 3) == {"consumption": 4}


def test_spawning_needs_a_river():
    assert Game().can_happen(36)
    assert not Game(hexes=NO_RIVERS).can_happen(36)


@pytest.mark.parametrize(
    ("die", "words"),
    [
        (1, "+2 (profane)"),
        (20, "+2 (profane)"),
        (21, "20 points"),
        (70, "20 points"),
        (71, "+2 (sacred)"),
        (90, "+2 (sacred)"),
    ],
)
def test_falling_stars_sway_the_beasts_for_a_turn(die, words):
    game = Game()
    assert game.event(37, dice=[die]) == {}
    assert game.script.rolled == ["1d100"]
    assert words in noted(game)
    wears_off(game)
    assert game.notes == []


@pytest.mark.parametrize("die", [91, 100])
def test_skymetal_is_sold_or_kept_and_never_both(die):
    game = Game()
    assert game.event(37, dice=[die, 27], answers=["sell"], picks=["C5"]) == {"treasury": 27}
    assert game.script.rolled == ["1d100", "4d6!"]
    assert "C5" in told(game)
    assert game.notes == []
    assert game.event(37, dice=[die], answers=["keep"]) == {}
    assert "skymetal" in noted(game)


def test_a_migration_well_handled_pays():
    game = Game()
    assert game.event(38, dice=[11, 3]) == {"economy": 1, "treasury": 3}
    assert checked(game) == ["Stability"]
    assert game.script.rolled == ["1d20", "1d4"]
    assert wears_off(game) == {"economy": -1}


def test_a_migration_badly_handled_tramples_the_economy():
    game = Game()
    assert game.event(38, dice=[10]) == {"economy": -2}
    assert wears_off(game) == {"economy": 2}
