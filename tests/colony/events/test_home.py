import pytest
from msgspec import structs

from demesne.systems.colony.rules import corporation
from tests.colony.events.game import FAIL, HIT, MISS, PASS, Game, harvest, people

RIVALS = {"Anne": {"leadership": 8}, "Bram": {"leadership": 10}, "Cecily": {"leadership": 7}}


@pytest.mark.parametrize(
    ("dice", "leader"),
    [
        ([7, 8, 7], "Bram"),
        ([7, 9, 4], "Cecily"),
        ([3, 8, 7], "Anne"),
        ([9, 8, 5], "Anne"),  # a tie
        ([9, 11, 8], "Anne"),  # no pass
        ([9, 11, 7], "Cecily"),
    ],
)
def test_an_inquiry_in_the_colony_goes_to_the_best_margin(dice, leader):
    game = Game(officers=RIVALS)
    game.strike(12, 3, *dice)
    assert game.leader.name == leader


def test_nobody_challenges_a_leader_who_has_no_better():
    assert Game(officers={"Anne": None, "Bram": None}).strike(12, 1) == {}
    assert Game(officers=None).strike(12, 1) == {}


def test_an_inquiry_from_home_seizes_over_100_treasure_and_the_leader():
    assert Game(treasure=100).strike(12, 4) == {}
    game = Game(treasure=101)
    assert game.strike(12, 4) == {"treasure": -101, "experience": 80, "officers": -1, "to_hit": -1, "morale": -1}
    assert game.leader.name == "Bram"


def test_a_coup_is_talked_down_on_a_pass():
    assert Game().strike(20, 40, 40, PASS) == {}


def test_a_coup_is_otherwise_fought_out_at_a_life_for_each_hit_point():
    game = Game(settlers=35)
    assert game.strike(20, 21, 40, FAIL, HIT, 3, 7, HIT, 4, 8) == people(-7)
    assert "party (AC 10, to-hit +0, 11 HP, morale 7) against the loyalists (AC 10, to-hit +0, 20 HP" in game.told
    assert "goes to the loyalists" in game.told
    assert game.strike(20, 2, 2, FAIL, MISS, MISS, HIT, 6) == people(-1)
    assert "goes to the usurper's party" in game.told
    assert game.leader.name == "Anne"


@pytest.mark.parametrize(("roll", "blow"), list(enumerate([0, -1, -1, -2, -3, -4], 1)))
def test_being_denounced(roll, blow):
    game = Game()
    assert game.strike(32, roll) == ({"morale": blow} if blow else {})
    assert len(game.notes) == (roll == 6)


def test_specimens_go_home_once_at_2_treasure_for_each_point_of_margin():
    game = Game()
    assert game.strike(41, 6) == {}
    game.ship(6)
    game.ship()
    assert [lot.amount for voyage in game.colony.voyages.values() for lot in voyage.cargo] == [6]


@pytest.mark.parametrize(("roll", "moved"), [(9, {}), (10, {"morale": -1})])
def test_no_specimens_are_saved_without_a_margin(roll, moved):
    game = Game()
    assert game.strike(41, roll) == moved
    assert (game.ship(), game.colony.voyages) == ({}, {})


@pytest.mark.parametrize(("unit", "size"), [("groups", 5), ("people", 1)])
def test_convicts(unit, size):
    assert Game({"newcomers": unit}).strike(47, PASS) == {"population": 20 * size, "morale": -2}
    assert Game({"newcomers": unit}).strike(47, FAIL) == {"population": 10 * size, "morale": -1}


def test_a_forgotten_colony_gets_no_ship_for_1d6_months_from_next_month():
    game = Game()
    game.at_sea(4, food=1)
    game.at_sea(5, food=10)
    game.strike(48, 2)
    assert [game.step("ships").get("food") for _ in range(4)] == [1, None, None, 10]


def forgotten(**sections):
    game = Game(**sections)
    game.strike(48, 6)
    game.month()
    return game


@pytest.mark.parametrize("roll", [19, 20, 21, 34, 41, 47, 48, 55, 57, 59, 69, 78, 88, 89, 91, 98])
def test_events_from_home_do_not_reach_a_forgotten_colony(roll):
    game = forgotten()
    game.colony.quiet_months, effects = 3, list(game.colony.effects)
    assert game.drawn(roll) == {}
    assert (list(game.colony.effects), game.colony.quiet_months) == (effects, 0)
    assert "forgotten" in game.told


def test_home_has_no_part_in_a_forgotten_colonys_other_events():
    game = forgotten(treasure=200)
    assert game.drawn(12, 6) == {}
    assert game.drawn(64, answers=["yes"]) == people(20)
    game.drawn(73, 7, 7, 7)
    game.do("sell", goods="food", amount=1)
    game.step("ships")
    assert (game.month(), game.notes) == ({}, ["No ships or news come from home"])
    assert game.drawn(38) == {"morale": -1}


@pytest.mark.parametrize(
    ("roll", "plan"), [(1, "annex"), (2, "annex"), (3, "site"), (4, "site"), (5, "year"), (6, "year")]
)
def test_an_officer_with_plans(roll, plan):
    game = Game(sites={"A": 1})
    orders = structs.replace(game.colony.orders)
    assert game.strike(55, 3, roll, answers=["no"]) == {"officers": 1, "to_hit": 1}
    assert game.strike(55, 4, roll, answers=["no"], picks=["physician"]) == {"officers": 1}
    *_, fighter, physician = game.colony.officers.values()
    assert (fighter.calling, fighter.level, physician.calling) == ("fighter", 1, "physician")
    assert plan in fighter.note
    assert (game.stand_in, game.colony.orders, game.colony.target, game.notes) == ("no", orders, "", [])


def test_a_plan_to_strip_a_site_sends_the_company_to_the_richest_within_60_miles():
    hoards = {"Poor": (1, 40), "Rich": (10, 300), "Far": (11, 900)}
    sites = {name: {"distance": hexes, "treasure": treasure} for name, (hexes, treasure) in hoards.items()}
    game = Game(sites=sites | {"Unfound": {"distance": 1, "treasure": 900, "hidden": True}})
    game.strike(55, 1, 3, answers=["yes"])
    assert game.colony.orders.site == "rich"


def test_a_plan_to_strip_a_site_comes_to_nothing_if_none_is_known():
    assert Game().strike(55, 1, 3) == {"officers": 1, "to_hit": 1}


def test_a_plan_to_double_the_population_orders_the_settlers():
    game = Game()
    game.strike(55, 1, 5, answers=["yes"])
    assert game.colony.orders.settlers + game.colony.orders.mercenaries == 200


def test_a_crown_colony_gets_a_governor_a_lower_quota_and_more_settlers():
    game = Game()
    assert game.strike(57) == game.strike(57) == {}
    assert corporation.due(game.colony, 6) == 48
    assert game.ship(settlers=11) == {"population": 16, "officers": 1, "to_hit": 1}
    assert (game.leader.level, game.leader.name == "Anne") == (3, False)
    assert game.ship(settlers=10) == people(14)


@pytest.mark.parametrize(("unit", "size"), [("groups", 5), ("people", 1)])
def test_servants_with_a_past_pilfer_for_1d4_months(unit, size):
    game = Game({"newcomers": unit})
    assert game.strike(59, 16, 2) == people(16 * size)
    assert storage_by_month(game, 4) == [6, 5, 5, 6]


def test_more_servants_pilfer_for_longer_and_no_harder():
    game = Game()
    game.strike(59, 4, 2)
    game.month()
    game.strike(59, 4, 3)
    game.strike(59, 4, 1)
    assert storage_by_month(game, 5) == [5, 5, 5, 5, 6]


def storage_by_month(game, months):
    ratings = []
    for _ in range(months):
        ratings.append(game.stats["treasure_storage"])
        game.month()
    return ratings


def test_pilgrims_are_people_and_make_every_group_work_harder():
    game = Game()
    assert game.strike(78, 5) == game.strike(78, 5) == people(5)
    assert game.harvest() == game.harvest() == harvest(food=8, materials=40 + 14)


def test_honours_raise_the_leaders_title_and_leadership_up_to_11():
    game = Game()
    assert [game.strike(98) for _ in range(3)] == [{"morale": 1}, {"morale": 1}, {}]
    assert game.leader.note == "promoted; made a knight; made a baron; made a viscount"
    assert game.colony.officers["edda"].note == "promoted"
    assert Game(officers=None).strike(98) == {}
