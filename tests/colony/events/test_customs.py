import pytest

from demesne.systems.colony.rules import buildings
from tests.colony.events.game import HERONS, PASS, Game, harvest, people

LAZY = harvest(food=-8, materials=-12)


def test_the_houses_of_pleasure_can_be_closed_at_once_for_1_morale():
    game = Game()
    assert game.strike(15, answers=["yes"]) == {"morale": -1}
    assert (game.stand_in, game.harvest()) == ("yes", harvest())


def test_the_houses_of_pleasure_cost_a_unit_a_group_until_they_are_closed():
    game = Game()
    assert game.strike(15, answers=["no"]) == {}
    assert game.harvest() == LAZY
    assert (game.month(), game.harvest()) == ({}, LAZY)
    game.order("stop")
    assert (game.month(), game.harvest()) == ({"morale": -1}, harvest())


@pytest.mark.parametrize(("roll", "dice"), [(37, []), *[(44, [face, 7 - face]) for face in range(1, 7)]])
def test_a_gourd_or_a_craze_raises_morale_for_good_and_slows_next_months_work(roll, dice):
    game = Game()
    assert game.strike(roll, *dice) == {"morale": 1}
    assert [game.harvest() for _ in range(3)] == [harvest(), LAZY, harvest()]
    assert game.stats["morale"] == 12


def test_the_last_tortoise_feeds_the_colony_and_is_missed_from_next_month():
    game = Game()
    assert game.strike(42, 17) == {"food": 17}
    assert game.month() == {"morale": -1}
    assert game.month() == {}
    game.order("attend")
    assert game.month(PASS) == {"morale": 1}


@pytest.mark.parametrize(("roll", "morale"), [(1, -1), (2, -1), (5, 1), (6, 1)])
def test_the_grey_leaf_moves_morale(roll, morale):
    assert Game().strike(43, roll) == {"morale": morale}


@pytest.mark.parametrize("roll", [3, 4])
def test_the_grey_leaf_takes_a_week_off_building_but_never_the_last_day(roll):
    game = Game()
    assert game.strike(43, roll) == game.strike(43, roll) == game.month() == {}
    assert [buildings.days(game.colony, cost, crew) for cost, crew in [(100, 1), (100, 20), (10, 1)]] == [13, 3, 1]


def test_local_customs_shock_every_shipload_of_settlers_for_a_month():
    game = Game()
    assert game.strike(52) == {}
    game.ship(mercenaries=1)
    assert game.month() == {}
    for _ in range(2):
        game.ship(settlers=1)
        assert [game.month() for _ in range(3)] == [{"morale": -1}, {"morale": 1}, {}]


@pytest.mark.parametrize("roll", [1, 6])
def test_the_pie_shop_can_be_shut_at_once(roll):
    game = Game()
    assert game.strike(54, roll, answers=["yes"]) == {}
    assert (game.stand_in, game.running, game.harvest()) == ("yes", [], harvest())


@pytest.mark.parametrize("roll", [1, 3])
def test_the_pie_shop_may_sour_the_nearest_locals_while_it_is_open(roll):
    game = Game()
    assert game.strike(54, roll, answers=["no"]) == {HERONS: -2}
    assert game.harvest() == harvest(food=8)
    assert game.month() == game.month() == {}
    game.order("stop")
    assert (game.month(), game.harvest()) == ({HERONS: 2}, harvest())


@pytest.mark.parametrize("roll", [4, 6])
def test_the_pie_shop_may_take_a_group_every_second_month(roll):
    game = Game()
    assert game.strike(54, roll, answers=["no"]) == {}
    assert [game.month() for _ in range(5)] == [{}, people(-5), {}, people(-5), {}]
    game.order("stop")
    assert (game.month(), game.running) == ({}, [])


def test_drill_sergeants_improve_the_colony_once():
    game = Game()
    assert game.strike(84) == {"armour": 1, "to_hit": 1}
    assert game.month() == game.strike(84) == {}
