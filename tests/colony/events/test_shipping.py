import pytest

from demesne.systems.colony.rules import corporation
from demesne.systems.colony.rules.ships import purchases, voyages
from tests.colony.events.game import Game, people


def test_one_ship_at_sea_is_overdue_by_1d6_weeks():
    game = Game()
    assert game.strike(19) == {}
    game.at_sea(1, food=1)
    game.at_sea(1, food=10)
    game.strike(19, 4, picks=["ship_1"])
    assert [game.step("ships")["food"] for _ in range(2)] == [1, 10]


def test_a_muddled_manifest_swaps_the_next_cargo_by_slots():
    game = Game({"corporation_rules": "off"})
    game.strike(34)
    assert game.ship(food=800, materials=400, settlers=30) == {"food": 300, "materials": 800, "population": 40}
    assert game.ship(food=800) == {"food": 800}


def test_a_muddled_manifest_swaps_mercenaries_as_it_does_settlers():
    game = Game()
    game.strike(34)
    assert game.ship(mercenaries=12) == {"food": 120}


@pytest.mark.parametrize(("ordered", "landed"), [(0, 20), (10, 20), (50, 60), (150, 180)])
def test_reinforcements_come_once(ordered, landed):
    game = Game()
    game.strike(69)
    assert game.ship(mercenaries=ordered)["population"] == landed
    assert game.colony.mercenaries == 15 + landed
    assert game.ship() == {}


def test_rattling_sabres_send_mercenaries_and_425_materials_once():
    game = Game()
    assert game.strike(88, 7) == {}
    assert game.ship(materials=1) == {"population": 35, "to_hit": 2, "materials": 426}
    assert game.ship() == {}


@pytest.mark.parametrize(
    ("rolls", "once", "twice"),
    [
        ((1, 2), (14_650, 24, 100), (19_650, 24, 100)),
        ((3, 4), (9650, 12, 100), (9650, 6, 100)),
        ((5, 6), (9650, 24, 90), (9650, 24, 81)),
    ],
)
def test_soaring_shares_add_up(rolls, once, twice):
    game = Game()
    for roll, expected in zip(rolls, (once, twice), strict=True):
        game.strike(89, roll)
        game.month()
        colony = game.colony
        assert (purchases.hold(colony), voyages.interval(colony), corporation.due(colony, 10)) == expected


@pytest.mark.parametrize(("goods", "cheer"), [("settlers", {"morale": 1}), ("mercenaries", {})])
def test_eager_recruits_raise_morale_if_the_very_next_ship_lands_settlers(goods, cheer):
    game = Game()
    assert game.strike(91) == {}
    assert game.ship(**{goods: 1}) == people(1) | cheer
    assert (game.month(), game.ship(settlers=1)) == ({}, people(1))


@pytest.mark.parametrize(("roll", "weeks"), [(6, 5), (1, 1)])
def test_a_shorter_passage_takes_3_weeks_off_new_voyages(roll, weeks):
    game = Game(treasure=10)
    game.at_sea(9, food=1)
    assert game.strike(96) == game.strike(96) == {}
    game.ship(roll)
    assert [voyage.fate.weeks for voyage in game.colony.voyages.values()] == [9, weeks]


def test_a_gift_is_told_together_with_the_cargo_that_it_adds_to():
    game = Game()
    game.strike(69)
    game.ship(mercenaries=15)
    assert "drops anchor with 20 mercenaries." in game.told
