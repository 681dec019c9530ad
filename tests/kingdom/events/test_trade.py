import pytest

from tests.kingdom.game import FAIL, Game, towns
from tests.kingdom.helpers import checked, land, noted, offered, wears_off

TWO_BANKS = towns({"bank": 1}, {"bank": 1, "mint": 1})


@pytest.mark.parametrize(
    ("roll", "dice", "bonus", "calm"), [(53, "2d4", 2, {}), (59, "1d6", 4, {"unrest": -2}), (60, "1d4", 2, {})]
)
def test_good_trade_brings_bp_and_a_turn_of_better_economy_checks(roll, dice, bonus, calm):
    game = Game()
    assert game.event(roll, dice=[4]) == {"treasury": 4, "economy_checks": bonus} | calm
    assert game.script.rolled == [dice]
    assert wears_off(game) == {"economy_checks": -bonus}


@pytest.mark.parametrize(("kind", "price"), [("luxury_store", 14), ("shop", 4), ("smithy", 3), ("trade_shop", 5)])
def test_the_entrepreneur_pays_half(kind, price):
    game = Game(settlements={"Stagfall": {"hex": "D4", "buildings": {"house": "a1"}}})
    assert game.event(54, answers=[kind, "a2"])["treasury"] == -price
    assert kind in game.buildings()


def test_the_entrepreneur_offers_only_what_can_be_paid_for_and_placed():
    game = Game(treasury=4)
    assert game.event(54, answers=["none"]) == {}
    assert sorted(offered(game)) == ["none", "shop", "smithy"]
    game = Game(settlements=towns())
    game.event(54, answers=["none"])
    assert sorted(offered(game)) == ["none", "smithy"]


def test_what_fell_off_a_wagon_is_free_up_to_a_limit_for_a_turn():
    game = Game()
    assert game.event(55, dice=[7]) == {}
    assert game.script.rolled == ["2d4x2000"]
    assert "14,000 gp" in noted(game)
    wears_off(game)
    assert game.notes == []


def test_a_food_shortage_doubles_the_next_consumption_if_stability_fails():
    game = Game()
    assert game.event(56, dice=[11]) == {}
    assert game.event(56, dice=[10]) == {"consumption": 4}
    assert checked(game) == ["Stability"]
    assert game.step("pay_consumption") == {"treasury": -8}
    assert wears_off(game, at="upkeep_ends") == {"consumption": -4}


def test_a_food_surplus_halves_the_next_consumption_rounding_down():
    game = Game(consumption=5)
    assert game.event(57) == {"consumption": -3}
    assert game.step("pay_consumption") == {"treasury": -2}
    assert wears_off(game, at="upkeep_ends") == {"consumption": 3}


def test_a_shortage_and_a_surplus_cancel():
    game = Game(consumption=5)
    game.event(57)
    game.event(56, dice=[FAIL])
    assert game.stats["consumption"] == 5


def test_a_shortage_cannot_double_nothing():
    game = Game(hexes=land(C5="hills, farm", D5="plains, farm"))
    assert game.event(56, dice=[FAIL]) == {}


def test_no_magic_item_can_be_sold_during_a_sale():
    game = Game(settlements={"Stagfall": {"hex": "D4", "complete": False}})
    assert game.event(58) == {}
    assert "80%" in noted(game)
    assert game.refusal("sell", settlement="stagfall", gp=8000)
    assert game.refusal("deposit", gp=4000, magic_items=True)
    assert game.refusal("deposit", gp=4000) is None
    wears_off(game)
    assert game.refusal("sell", settlement="stagfall", gp=8000) is None
    assert game.refusal("deposit", gp=4000, magic_items=True) is None


def test_a_strike_stops_every_building_of_its_kind_until_the_price_rolled_once_is_paid():
    game = Game(settlements=TWO_BANKS)
    assert game.event(61, dice=[7], answers=["wait"]) == {"economy": -8, "unrest": 1}
    assert game.script.rolled == ["3d4"]
    assert game.month(answers=["wait"]) == {"unrest": 1}
    assert game.month(answers=["pay"]) == {"economy": 8, "treasury": -7}
    assert game.running == []


def test_loyalty_at_minus_4_ends_a_strike_and_failing_adds_2_unrest():
    game = Game(settlements=TWO_BANKS)
    assert game.event(61, dice=[7, 15], answers=["persuade"]) == {}
    assert checked(game) == ["Loyalty"]
    assert game.event(61, dice=[7, 14], answers=["persuade"]) == {"economy": -8, "unrest": 3}
    assert game.running == ["strike"]


def test_strikers_cannot_be_paid_with_bp_that_are_not_there():
    game = Game(settlements=TWO_BANKS, treasury=6)
    game.event(61, dice=[7], answers=["wait"])
    assert offered(game) == ["persuade", "wait"]


@pytest.mark.parametrize(
    "kind", ["academy", "military_academy", "garrison", "jail", "arena", "bank", "mint", "town_hall", "waterfront"]
)
def test_a_strike_needs_one_of_nine_workplaces_in_the_capital(kind):
    assert Game(settlements=towns({kind: 1})).can_happen(61)
    assert not Game(settlements=towns({"market": 1}, {kind: 1})).can_happen(61)


def test_the_strikers_are_picked_among_the_capitals_workplaces():
    game = Game(settlements=towns({"bank": 1, "arena": 1}))
    assert game.event(61, dice=[3], answers=["wait"], picks=["bank"]) == {"economy": -4, "unrest": 1}


def test_a_cursed_find_hurts_only_if_stability_fails():
    game = Game()
    assert game.event(62, dice=[1, 11]) == {}
    assert game.event(62, dice=[1, 10]) == {"unrest": 2, "loyalty": -2}
    assert checked(game) == ["Stability"]
    assert wears_off(game) == {"loyalty": 2}


@pytest.mark.parametrize(
    ("die", "grade"), [(2, "minor"), (5, "minor"), (6, "medium"), (8, "medium"), (9, "major"), (10, "major")]
)
def test_any_other_find_is_on_offer_at_half_price_for_a_turn(die, grade):
    game = Game()
    assert game.event(62, dice=[die]) == {}
    assert game.script.rolled == ["1d10"]
    assert f"half price: a {grade}" in noted(game)
    wears_off(game)
    assert game.notes == []
