import pytest

from tests.colony.events.game import Game, harvest, people

FORAGERS = {"trips": 0, "forage": 3, "spare": "idle"}


@pytest.mark.parametrize(("roll", "farms"), [(63, 7), (94, 8)])
def test_grazers_and_the_run_give_foragers_40_each_this_month(roll, farms):
    game = Game(orders=FORAGERS)
    assert game.strike(roll) == ({"sound": -1} if farms < 8 else {})
    assert game.harvest() == {"food": 60 * farms + 120}
    assert game.harvest(3) == {"food": 60 * farms + 30}


def test_grazers_pass_a_mine_by():
    assert Game(buildings={"mine": 1}).strike(63) == {}


def test_wild_rice_can_be_cut_now():
    game = Game()
    assert game.strike(74, answers=["harvest"]) == {"food": 180}
    assert (game.stand_in, game.running) == ("wait", [])


def test_each_patch_of_wild_rice_left_for_1d6_months_is_a_farm():
    game = Game()
    assert game.strike(74, 3, answers=["wait"]) == game.strike(74, 1, answers=["wait"]) == {}
    assert [game.month() for _ in range(4)] == [{"sound": 1}, {}, {"sound": 1}, {}]
    assert game.colony.count("farm") == 10


@pytest.mark.parametrize(("roll", "moved"), [(1, {"morale": 1}), (2, {"morale": 1}), (5, people(-5)), (6, people(-5))])
def test_blue_fruit_may_be_delicious_or_deadly(roll, moved):
    game = Game()
    assert game.strike(75, roll) == moved
    assert game.colony.equipment == ({"poison": 1} if roll >= 5 else {})


def test_blue_fruit_may_be_4_food_a_month():
    game = Game()
    assert game.strike(75, 3) == game.strike(75, 4) == {}
    assert game.harvest() == game.harvest() == harvest(food=4)


def test_a_fish_in_every_hill_helps_every_farm_for_good():
    game = Game()
    assert game.strike(76) == game.strike(76) == {}
    assert game.harvest() == game.harvest() == harvest(food=32)


def test_not_poison_after_all():
    game = Game()
    assert (game.strike(83), game.month()) == ({"morale": 1}, {})


def test_golden_days_help_the_farms_this_month():
    game = Game()
    assert game.strike(87) == {}
    assert [game.harvest(), game.harvest()] == [harvest(food=32), harvest()]
