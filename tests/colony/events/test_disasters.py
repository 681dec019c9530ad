import pytest

from tests.colony.events.game import Game, harvest, people

WRECKED = {"sound": -46, "damaged": 46, "armour": -6, "morale": -2}


@pytest.mark.parametrize(("food", "lost"), [(600, 150), (103, 25)])
def test_rats_eat_a_quarter_of_the_food(food, lost):
    assert Game(food=food).strike(1) == {"food": -lost}


@pytest.mark.parametrize(("roll", "moved"), [(4, {}), (5, {}), (6, people(-1)), (17, people(-11)), (20, people(-14))])
def test_fever_takes_1d20_less_5_percent_rounded_up(roll, moved):
    assert Game(settlers=75).strike(2, roll) == moved


def test_mercenaries_share_the_losses_and_the_company_is_spared_them():
    game = Game()
    game.strike(14, 3)
    assert (game.colony.settlers, game.colony.mercenaries) == (72, 13)
    game = Game()
    game.send_out()
    assert game.strike(18, 10) == people(-7)
    assert game.colony.mercenaries == 15


def test_foul_weather_holds_up_ships_both_ways_by_two_weeks():
    game = Game(rules={"corporation_rules": "off"})
    game.at_sea(2, materials=1)
    game.at_sea(3, materials=10)
    game.at_sea(3, "home", treasure=5)
    assert game.strike(3) == {}
    assert game.step("ships") == {"materials": 1}
    assert len(game.colony.voyages) == 2
    assert game.step("ships") == {"materials": 10}
    assert not game.colony.voyages


def test_foul_weather_delays_a_ship_that_sails_this_month_and_not_next():
    game = Game(treasure=10)
    game.strike(3)
    game.ship(6)
    game.colony.treasure = 10
    game.ship(6)
    assert [voyage.delay for voyage in game.colony.voyages.values()] == [2, 0]


def test_foul_weather_keeps_the_company_out_on_two_more_weeks_of_rations():
    game = Game()
    game.send_out()
    assert game.strike(3) == {"food": -68}
    assert game.step("feed") == {"food": 68 - 420}


def test_the_lost_colony_leaves_only_the_company_the_buildings_and_the_goods():
    game = Game(treasure=30)
    game.send_out()
    assert game.can_happen(10)
    moved = game.strike(10, 4)
    assert moved == {"population": -70, "officers": -1, "food": -600, "sites": 1, "to_hit": -1, "morale": -3}
    assert (game.leader.name, game.site.distance, game.site.captives) == ("Bram", 4, 35)


def test_the_colony_is_only_lost_behind_a_company_that_is_out():
    game = Game()
    assert game.drawn(10, 38) == {"morale": -1}
    assert game.strike(10) == {}


@pytest.mark.parametrize("groups", [1, 3])
def test_the_flux(groups):
    assert Game().strike(14, groups) == {"population": -5 * groups, "morale": -1}


def test_ill_chosen_ground_damages_everything_and_returns_one_month_in_ten():
    game = Game()
    assert game.strike(16, answers=["stay"]) == WRECKED
    assert game.stand_in == "stay"
    game.colony.add_buildings("farm", 2, -2)
    assert game.month(11) == {}
    assert game.month(10) == {"sound": -2, "damaged": 2}
    assert game.running == ["ill_chosen_ground"]


def test_moving_from_ill_chosen_ground_takes_everyone_a_month_and_ends_the_danger():
    game = Game(sites={"The Caves": 0})
    assert game.strike(16, answers=["move"]) == WRECKED
    assert (game.running, game.site.distance) == ([], 1)
    assert game.harvest() == {}
    assert game.harvest(20) == {"food": 200, "materials": 240}


def test_the_colony_can_move_later_but_must_rebuild_again():
    game = Game(events=["16"])
    assert game.month(50) == {}
    assert game.harvest() == harvest()
    game.order("move")
    assert game.month() == WRECKED
    assert (game.running, game.harvest()) == ([], {})


@pytest.mark.parametrize(("roll", "lost"), [(3, 3), (24, 22)])
def test_a_cruel_season(roll, lost):
    game = Game(settlers=75)
    assert game.strike(18, roll) == people(-lost)
    assert game.script.rolled == ["3d8"]


def test_a_sinkhole_swallows_any_buildings_and_opens_a_site_on_the_spot():
    game = Game(damaged={"warehouse": 1})
    moved = game.strike(28, 3, picks=["farm 8", "wood_hut 1", "warehouse 1"])
    assert moved == {"sound": -2, "damaged": -1, "sites": 1}
    assert (game.colony.count("farm"), game.site.distance) == (7, 0)


def test_a_gale_damages_sound_buildings_or_all_there_are():
    assert Game().strike(33, 2, picks=["farm 1", "granary 3"]) == {"sound": -2, "damaged": 2}
    assert Game(buildings={"farm": 3}, damaged={"farm": 1}).strike(33, 6) == {"sound": -2, "damaged": 2}
    assert Game(buildings=None).strike(33, 6) == {}


def test_the_company_makes_no_trip_in_the_month_of_a_move():
    game = Game(orders={"trips": 1})
    game.strike(16, answers=["stay"])
    game.order("move")
    assert (game.step("send_company"), game.colony.away) == ({}, None)
