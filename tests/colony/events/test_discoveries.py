import pytest

from demesne.systems.colony.rules import buildings, company
from tests.colony.events.game import FAIL, PASS, Game, harvest


@pytest.mark.parametrize(("roll", "dice", "hexes"), [(39, [], 1), (68, ["1d4"], 4), (93, ["1d3"], 3)])
def test_a_new_site(roll, dice, hexes):
    game = Game()
    assert game.strike(roll, *[hexes] * len(dice)) == {"sites": 1}
    assert (game.script.rolled, game.site.distance, game.site.tier, game.site.visited) == (dice, hexes, 3, False)


@pytest.mark.parametrize(("dice", "moved"), [([50, 3], {"sites": 1}), ([51], {})])
def test_gold_fever_finds_a_site_half_the_time_and_a_firm_leader_keeps_all_at_work(dice, moved):
    game = Game()
    assert game.strike(67, *dice, PASS) == moved
    assert game.harvest() == harvest()


def test_gold_fever_takes_random_groups_off_their_work_for_this_month():
    game = Game()
    game.strike(67, 51, FAIL, 3, picks=["farm 2", "cut 12", "farm 8"])
    assert [game.harvest(), game.harvest()] == [harvest(food=-120, materials=-20), harvest()]


def test_gold_fever_can_take_every_group():
    game = Game()
    game.strike(67, 51, FAIL, 24)
    assert game.harvest() == {}


def test_flotsam():
    game = Game()
    assert game.strike(72, 5, 40) == {"food": 5, "materials": 40}
    assert game.script.rolled == ["5d8", "5d8"]


@pytest.mark.parametrize(("mills", "farm"), [(0, 142), (1, 127)])
def test_straight_timber_adds_to_a_mills_saving_and_sells_better(mills, farm):
    game = Game(buildings={"lumber_mill": mills})
    assert game.strike(77) == game.strike(77) == game.month() == {}
    assert (buildings.cost(game.colony, "farm"), game.rates()) == (farm, [8, 7])


def test_the_everything_tree():
    game = Game()
    assert game.strike(85) == game.strike(85) == {}
    assert game.harvest() == game.harvest() == harvest(materials=60)


def test_furs_and_spices_let_a_factory_make_treasure_of_8():
    game = Game(buildings={"factory": 1}, orders={"trips": 0, "factory": 3, "spare": "idle"})
    assert game.strike(92) == game.strike(92) == {}
    assert game.harvest() == game.harvest() == {"materials": -24, "treasure": 3}


def test_each_rich_vein_is_a_mine_that_needs_a_group_and_is_no_farm():
    game = Game()
    assert game.strike(97) == game.strike(97) == {"sound": 1}
    assert game.harvest() == harvest()
    game.do("assign", mine=2)
    game.strike(76)
    assert game.harvest() == harvest(food=32, materials=-40, treasure=40)


def test_beasts_of_burden_add_2_slots_to_the_standard_companys_five():
    game = Game()
    game.send_out()
    assert game.strike(99) == game.strike(99) == {}
    assert company.slots(game.colony, game.colony.away) == (100, 144)
