"""The series' printed examples, and worked examples of the default rulings."""

import pytest

from demesne.systems.settlement.rules.rolls import defense_score
from demesne.systems.settlement.tables import PRIMARY
from tests.settlement.game import NO_MINING, Game

SHRINE, SMELTER = "build item=shrine", "craft item=smelter_i"


@pytest.mark.parametrize(
    ("order", "item", "weekly", "weeks"), [(SHRINE, "shrine", 210, 24), (SMELTER, "smelter_i", 140, 8)]
)
def test_the_printed_projects(order, item, weekly, weeks):
    game = Game(culture=16, technology=16)
    for week in range(1, weeks):
        game.week(order, dice=[10])
        assert game.home.projects[item].progress == weekly * week
    assert not game.home.holdings
    game.week(order, dice=[10])
    assert (list(game.home.holdings), game.home.projects) == ([item], {})


@pytest.mark.parametrize(
    ("die", "total", "gain"), [(16, 18, 3), (9, 11, 0), (10, 12, 2), (14, 16, 2), (15, 17, 3), (20, 22, 4)]
)
def test_the_printed_defense(die, total, gain):
    game = Game(tier=2, military=15)
    game.declare("defend")
    game.step("prepare", [die])
    assert (die + game.script.checks[0].bonus, game.script.checks[0].dc) == (total, 12)
    assert defense_score(game.home, "invade", "military") == 10 + 2 + 2 + gain
    assert game.step("mine") == {"stock": 185}  # half of what 37 miners bring up


def test_a_total_below_zero_makes_no_progress():
    game = Game(culture=3)
    assert game.week(SHRINE, dice=[2]) == {"stock": 250}
    assert game.home.projects["shrine"].progress == 0


def test_a_natural_1_still_builds_and_brings_an_event_of_that_stat():
    game = Game(culture=16)
    game.week(SHRINE, dice=[1, 4], then=[20])
    assert game.home.projects["shrine"].progress == 75
    assert "Clan Feud" in game.story


def test_progress_is_limited_by_the_treasury():
    game = Game(culture=16, treasury=100)
    game.week(SHRINE, dice=[10])
    assert (game.home.projects["shrine"].progress, game.home.treasury) == (100, 0)


def test_recovery_stops_at_the_maximum():
    game = Game(resistance=14, population=45)
    game.week("recover", dice=[17])
    assert (game.checks, game.home.population) == ([(3, 11)], 50)


def test_cuts_to_output_multiply():
    assert Game().week("defend", "raid target=market", dice=[5, 5]) == {"stock": 93}


def test_an_embassy_a_route_and_an_envoy_add_up():
    game = Game(connections={"Market": "embassy, trade route, envoy"})
    assert [game.bonus(f"{action} target=market") - 1 for action in ("spy", "raid", "invade")] == [2, 1, 1]
    game.week("sell_product market=market", dice=[2])
    assert f"a roll of 2+{1 + 6}" in game.story


@pytest.mark.parametrize(("week", "help"), [(4, 2), (6, 2), (7, 0)])
def test_a_spys_report_holds_for_the_week_gained_and_three_more(week, help):
    game = Game(week=3)
    game.week("spy target=market", dice=[20])
    game.idle(week - 4)
    assert game.bonus("invade target=market") == 1 + help


def test_a_spys_report_helps_in_the_same_week():
    game = Game()
    game.week("invade target=market", "spy target=market", dice=[20, 2])
    assert game.checks == [(1, 18), (3, 15)]


def test_scouts_then_spy_then_raid():
    game = Game(NO_MINING, flexibility=14, influence=12, rival={"flexibility": 12, "stock": 200, "treasury": 1000})
    assert game.week("establish_connection form=scouts target=rival", dice=[8]) == {"treasury": -100, "xp": 1}
    assert game.checks == [(2, 10)]
    game.week("spy target=rival stat=influence", dice=[12])
    assert (game.checks, game.home.connections) == ([(4, 16)], {})
    assert game.week("raid target=rival stat=flexibility", dice=[7, 2, 2]) == {"stock": 300, "xp": 1}
    assert game.checks == [(5, 12)]
    assert (game.rival.population, game.rival.stock, game.rival.treasury, game.home.spies) == (44, 0, 900, {})


@pytest.mark.parametrize(("resistance_die", "holdings"), [(10, []), (11, ["shrine"])])
def test_an_invasion_against_a_defender(resistance_die, holdings):
    game = Game(tier=2, military=16, rival={"military": 12, "resistance": 14, "holdings": "shrine"})
    game.week("invade target=rival", theirs=["defend stat=military"], dice=[11, 11, 7, resistance_die])
    assert game.checks == [(1, 11), (5, 14), (5, 16)]
    assert (game.rival.population, list(game.rival.holdings), game.rival.stock) == (43, holdings, 105)


def test_founding():
    game = Game()
    game.do("found", name="Deep", people="dwarf", founder="fighter", dice=[13, 12, 11, 10, 14, 9], answers=["warlike"])
    deep = game.world.domains["deep"]
    assert [deep.score(stat) for stat in PRIMARY] == [15, 12, 13, 10, 16, 7]
    assert [deep.modifier(stat) for stat in PRIMARY] == [2, 1, 1, 0, 3, -2]
    assert (deep.tier, deep.xp, deep.population, deep.treasury, deep.stock, deep.mine) == (1, 0, 50, 2000, 0, "iron")


def test_a_whole_first_week():
    game = Game({"event_chance.weekly": 5}, flexibility=14, culture=16, influence=11, treasury=2000)
    game.week("sell_product", SHRINE, "produce", dice=[15, 12, 16], chance=[42])
    home = game.home
    assert (home.treasury, home.stock, home.projects["shrine"].progress, home.xp) == (2068, 0, 225, 1)
    game.week(chance=[10], then=[1, 1, 20])
    assert "Bandits" in game.story


def test_prices_by_formula():
    game = Game()
    game.week("build item=aqueduct", "craft item=armor_i", dice=[5, 5])
    assert [(project.cost, project.dc) for project in game.home.projects.values()] == [(10_000, 17), (1000, 12)]
