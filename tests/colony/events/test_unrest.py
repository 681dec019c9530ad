import pytest

from tests.colony.events.game import FAIL, HERONS, OTTERS, PASS, Game, harvest, people


@pytest.mark.parametrize(("dice", "lost"), [([9], 5), ([10, 2], 2), ([10, 20], 20)])
def test_a_mutiny_tests_the_leaders_9(dice, lost):
    assert Game().strike(4, *dice) == people(-lost)


def test_with_no_officer_leadership_is_6():
    assert Game(officers=None).strike(4, 6) == people(-5)
    assert Game(officers=None).strike(4, 7, 1) == people(-1)


@pytest.mark.parametrize(("roll", "blamed"), [(1, "descent"), (4, "descent"), (5, "trade"), (6, "class")])
def test_scapegoats(roll, blamed):
    game = Game(treasure=7)
    moved = game.strike(6, roll, 20, 3, 15, 10)
    assert moved == {"food": -20, "materials": -3, "treasure": -7, "population": -50, "morale": -2}
    assert blamed in game.told


@pytest.mark.parametrize(("dice", "moved"), [([PASS], people(-5)), ([FAIL, 3], {"population": -15, "morale": -1})])
def test_the_childrens_council(dice, moved):
    assert Game().strike(7, *dice) == moved


def test_what_is_built_on_graves_is_never_housing():
    game = Game(buildings={"wood_hut": 20, "farm": 1})
    assert game.strike(8) == {"sound": -1}
    assert game.colony.buildings == {"wood_hut": 20}
    assert game.strike(8) == {}


ACCIDENTS = [
    ([1, 20], {"food": -20}),
    ([2, 20], {"materials": -20}),
    ([3, 10], {"treasure": -10}),
    ([4, 2], people(-10)),
    ([5], {"sound": -1, "damaged": 1}),
    ([6], {"sound": -1, "damaged": 1}),
]


@pytest.mark.parametrize(("dice", "moved"), ACCIDENTS)
def test_saboteurs_strike_now_and_every_month(dice, moved):
    game = Game(treasure=50)
    assert game.strike(11, *dice) == moved
    assert game.month(*dice) == moved


def test_saboteurs_are_hunted_before_they_strike_by_an_officer_and_a_group():
    game = Game()
    game.strike(11, 1, 1)
    game.order("attend")
    assert game.month(10, 1, 7) == {"food": -7}
    assert game.harvest() == harvest(materials=-20)
    assert game.month(9) == {}
    assert game.running == []
    assert game.harvest() == harvest(materials=-20)
    assert game.harvest() == harvest()


def test_the_best_officer_at_home_sees_to_a_trouble_and_none_can_without_one():
    game = Game(officers={"Anne": None, "Bram": {"leadership": 11}}, events=["23"])
    game.order("attend")
    assert game.month(11) == {"morale": 1}
    game = Game(officers=None, events=["23"])
    game.order("attend")
    assert game.month() == {}


def test_a_schism_sours_every_local_faction():
    game = Game()
    assert game.strike(17) == {"morale": -1, HERONS: -1, OTTERS: -1}
    assert game.month() == {}


@pytest.mark.parametrize(("roll", "moved"), [(9, {}), (10, people(-5))])
def test_a_rival_woos_a_group_away_in_a_schism_unless_the_leader_holds_it(roll, moved):
    game = Game()
    game.strike(22, 12)
    assert game.strike(17, roll) == {"morale": -1, HERONS: -1, OTTERS: -1} | moved


def test_short_pay_costs_morale_until_dealt_with():
    game = Game()
    assert game.strike(23) == {"morale": -1}
    assert game.month() == {}
    game.order("attend")
    assert game.month(FAIL) == {}
    assert game.month(PASS) == {"morale": 1}


def test_a_witch_scare_worsens_demand_next_month_only():
    game = Game()
    assert game.strike(26, 26) == {}
    assert game.rates() == [8, 8]
    game.month()
    assert game.rates() == [10, 10]
    game.month()
    assert game.rates() == [8, 8]


def test_a_witch_scare_is_a_riot_one_time_in_four():
    moved = Game(treasure=20).strike(26, 25, 10, 2, 3, 4)
    assert moved == {"food": -10, "materials": -2, "treasure": -3, "sound": -4, "damaged": 4}


@pytest.mark.parametrize(("roll", "reaction"), [(1, 1), (2, -1)])
def test_over_the_fence_to_the_nearest_locals(roll, reaction):
    assert Game().strike(40, 2, roll) == {"population": -10, HERONS: reaction}


def test_the_great_sobering_raises_food_and_materials_for_good_and_only_once():
    game = Game(settlers=105, buildings={"farm": 8, "mine": 1}, orders={"trips": 0, "forage": 1})
    assert game.strike(60, 3) == people(-15)
    assert game.strike(60, 1) == people(-5)
    for _ in range(2):
        assert game.harvest(1) == {"food": 8 * 64 + 14, "materials": 10 * 24, "treasure": 20}


@pytest.mark.parametrize("dice", [[1], [2], [3], [4], [5, 3], [6, 3]])
def test_dancing_madness_lasts_until_dealt_with_and_may_come_from_a_haunted_site(dice):
    game = Game()
    assert game.strike(61, *dice) == {"morale": -1} | ({"sites": 1} if dice[0] >= 5 else {})
    assert [(site.distance, site.haunted) for site in game.colony.sites.values()] == [(3, 1)] * (dice[0] >= 5)
    game.order("attend")
    assert game.month(PASS) == {"morale": 1}
