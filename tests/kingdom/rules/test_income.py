"""Taxes, gold, and the magic items in the shops."""

import pytest

from tests.kingdom.game import FAIL, PASS, Game, towns
from tests.kingdom.helpers import of_size, with_capital


@pytest.mark.parametrize(("ruling", "bp"), [("no_tax", 1), ("taxed_anyway", 27 // 3 + 1), ("nothing", 0)])
def test_taxes_are_a_third_of_the_check_and_a_ruling_says_what_a_failure_brings(ruling, bp):
    assert Game({"failed_tax": ruling}).step("collect_taxes", [11]) == {"treasury": 28 // 3 + 1}
    assert Game({"failed_tax": ruling}).step("collect_taxes", [10]).get("treasury", 0) == bp


@pytest.mark.parametrize(("economy", "die", "tax"), [(99, 1, 0), (-8, 20, 3), (-40, 20, 0)])
def test_a_natural_roll_decides_the_check_and_the_real_total_the_tax(economy, die, tax):
    assert Game(economy=economy).step("collect_taxes", [die]) == {"treasury": tax + 1}


def test_one_withdrawal_a_turn_at_unrest_1_for_each_bp():
    game = Game()
    assert (game.do("withdraw", bp=3), "6,000 gp" in game.script.lines[0]) == ({"treasury": -3, "unrest": 3}, True)
    assert "One withdrawal" in game.refusal("withdraw", bp=1)
    game.skip_to("income")
    assert game.refusal("withdraw", bp=1) is None


def test_a_deposit_gives_1_bp_for_each_full_4000_gp():
    assert Game().do("deposit", gp=11_999) == {"treasury": 2}
    assert "takes 4,000 gp" in Game().refusal("deposit", gp=3999)


@pytest.mark.parametrize(("size", "rate"), [(25, 1000), (26, 2000), (51, 3000), (101, 4000)])
def test_the_rates_of_a_kingdom_with_no_sponsor(size, rate):
    game = of_size(size, sponsored=False)
    assert game.do("deposit", gp=12_000) == {"treasury": 12_000 // rate}
    game.do("withdraw", bp=2)
    assert f"{rate:,} gp" in game.script.lines[0]


def test_each_district_buys_one_item_a_turn_within_the_base_value():
    game = of_size(3, settlements={"Stagfall": {"districts": 3, "buildings": {"bank": 101}}})
    assert "more than 16,000 gp" in game.refusal("sell", gp=16_001)
    assert [game.do("sell", gp=gp) for gp in (16_000, 15_999, 7999)] == [{"treasury": 2}, {"treasury": 1}, {}]
    assert "Every district" in game.refusal("sell", gp=8000)


def stock(game, town="stagfall"):
    return [(item.grade, item.kind, item.price) for item in game.kingdom.settlements[town].items.values()]


def stocked():
    """Two potions of 750 gp."""
    game = with_capital({"temple": "a1-b1", "bank": "f6"})
    for _ in range(2):
        game.step("fill_item_slots", [51], picks=["temple minor 2"] * (not stock(game)) + ["potion 750"])
    return game


def test_an_empty_slot_fills_on_51_and_a_full_district_does_not_roll():
    game = with_capital({"shrine": "a1", "bank": "f6"})
    game.step("fill_item_slots", [50])
    assert stock(game) == []
    game.step("fill_item_slots", [51], picks=["scroll 375"])
    game.step("fill_item_slots")
    assert stock(game) == [("minor", "scroll", 375)]


def test_each_district_rolls_once_for_one_of_its_slots():
    buildings = {"casters_tower": ["a1", "2:a1"], "shrine": "b1", "bank": "f6"}
    game = Game(
        settlements=towns({}, {"shrine": "a1"}) | {"Stagfall": {"hex": "D4", "districts": 3, "buildings": buildings}}
    )
    game.step("fill_item_slots", [100, 1, 1], picks=["casters_tower medium 1", "scroll 700"])
    assert stock(game) == [("medium", "scroll", 700)]


def test_a_slot_stays_empty_where_nothing_is_cheap_enough():
    game = with_capital({"shrine": "a1"})
    game.step("fill_item_slots", [100])
    assert stock(game) == []


@pytest.mark.parametrize(
    ("buyer", "moved"), [("character", {}), ("kingdom", {"treasury": -1}), ("gift", {"treasury": -1, "unrest": 1})]
)
def test_buying_an_item_empties_its_slot_to_be_filled_again(buyer, moved):
    game = stocked()
    assert game.do("buy_item", settlement="stagfall", item="minor_potion", buyer=buyer) == moved
    assert (game.refusal("withdraw", bp=1) is None) == (buyer != "gift")
    game.step("fill_item_slots", [51], picks=["scroll 25"])
    assert stock(game) == [("minor", "potion", 750), ("minor", "scroll", 25)]


def test_finding_a_buyer_earns_nothing_and_each_try_after_the_first_costs_economy():
    game = stocked()
    assert (game.do("find_buyer", [FAIL], settlement="stagfall", item="minor_potion"), len(stock(game))) == ({}, 2)
    assert game.do("find_buyer", [PASS], settlement="stagfall", item="minor_potion") == {"economy": -1}
    game.step("fill_item_slots", [1])
    assert len(stock(game)) == 1


def test_items_go_with_their_building():
    game = stocked()
    game.do("demolish", settlement="stagfall", building="temple")
    assert stock(game) == []
