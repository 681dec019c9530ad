"""Build and Craft, the catalogue, and the week in which a project should end."""

import itertools
import math
import statistics

import pytest

from demesne.systems.settlement import sheet
from demesne.systems.settlement.rules import projects
from demesne.systems.settlement.rules.rolls import defense_score
from demesne.systems.settlement.tables import TABLES
from tests.settlement.game import NO_MINING, Game

SHRINE = "build item=shrine"

# At tier 2, with a maximum population of 75: action, cost, stat, DC, and what must be held first.
CATALOGUE = {
    "shrine": ("build", 5000, "culture", 15, ""),
    "barracks": ("build", 3000, "military", 12, ""),
    "watchtower": ("build", 1500, "flexibility", 10, ""),
    "infirmary": ("build", 2500, "resistance", 12, ""),
    "workshop": ("build", 4000, "technology", 12, ""),
    "market_hall": ("build", 3000, "influence", 12, ""),
    "aqueduct": ("build", 12_500, "technology", 19, ""),
    "walls": ("build", 5000, "military", 14, "watchtower"),
    "smelter_i": ("craft", 1000, "technology", 10, ""),
    "smelter_ii": ("craft", 4000, "technology", 15, "smelter_i"),
    "smelter_iii": ("craft", 10_000, "technology", 20, "smelter_ii"),
    "armor_i": ("craft", 1500, "technology", 12, ""),
    "armor_ii": ("craft", 15_000, "technology", 16, "armor_i"),
    "armor_iii": ("craft", 30_000, "technology", 20, "armor_ii"),
    "mining_tools": ("craft", 1500, "technology", 10, ""),
    "ale": ("craft", 200, "culture", 10, ""),
    "ironware": ("craft", 500, "technology", 12, ""),
    "jewellery": ("craft", 1000, "culture", 15, ""),
}


@pytest.mark.parametrize("item", TABLES.items)
def test_every_items_price_roll_and_prerequisite(item):
    action, cost, stat, dc, needs = CATALOGUE[item]
    assert bool(Game(tier=2).objection(f"{action} item={item}")) == bool(needs)
    game = Game(tier=2, holdings=needs or "none", population=60, **{stat: 14})
    game.week(f"{action} item={item}", dice=[5])
    project = game.home.projects[item]
    assert (project.cost, project.dc, project.progress) == (cost, dc, (5 + 2 + 2) * dc)


@pytest.mark.parametrize(
    ("holding", "order", "help"),
    [
        ("shrine", "recover", 2),
        ("barracks", "raid target=market", 1),
        ("barracks", "invade target=market", 1),
        ("barracks", "defend", 1),
        ("barracks", "spy target=market", 0),
        ("workshop", "tech_enhancement field=mining", 1),
        ("armor I", "invade target=market", 1),
        ("armor II", "spy target=market stat=military", 2),
        ("armor III", "defend stat=military", 3),
        ("armor III", "defend stat=flexibility", 0),
    ],
)
def test_holdings_help_action_rolls(holding, order, help):
    assert Game(holdings=holding).bonus(order) - Game().bonus(order) == help


def test_a_workshop_helps_to_craft_but_not_to_build():
    game = Game(holdings="workshop")
    game.week(SHRINE, "craft item=ironware", dice=[10, 10])
    assert [project.progress for project in game.home.projects.values()] == [11 * 15, 12 * 12]


@pytest.mark.parametrize(("holdings", "raid", "invade"), [("watchtower", 12, 11), ("watchtower, walls", 14, 13)])
def test_holdings_that_defend(holdings, raid, invade):
    home = Game(holdings=holdings).home
    assert [defense_score(home, action, "military") for action in ("raid", "invade")] == [raid, invade]


def test_a_watchtower_hinders_spies():
    game = Game(rival={"holdings": "watchtower", "tier": 2})
    game.week("spy target=rival", dice=[5])
    assert game.checks == [(1, 15 + 2 + 2)]


@pytest.mark.parametrize(
    ("item", "cost", "value", "xp"), [("ale", 200, 300, 0), ("ironware", 500, 750, 1), ("jewellery", 1000, 1500, 2)]
)
def test_trade_goods_become_stock_and_can_be_made_again(item, cost, value, xp):
    game = Game(NO_MINING, projects={item: cost - 10})
    game.week(f"craft item={item}", dice=[20])
    assert (game.home.stock, game.home.treasury, game.home.xp, game.home.holdings) == (value, 19_990, xp, {})
    assert game.objection(f"craft item={item}") is None


def test_a_higher_grade_replaces_the_one_below_and_mines_that_very_week():
    game = Game(holdings="smelter I", projects={"smelter II": 3990})
    assert game.week("craft item=smelter_ii", dice=[10]) == {"treasury": -10, "xp": 8, "stock": 375}
    assert list(game.home.holdings) == ["smelter_ii"]
    assert game.objection("craft item=smelter_i") == "Smelter II has replaced that."
    assert game.objection("craft item=smelter_ii") == "Home has that already."


def test_cost_and_dc_stay_as_they_were_at_the_start_and_an_idle_project_keeps_its_progress():
    game = Game(xp=20, tier=1)
    game.week("build item=aqueduct", dice=[9])
    game.idle(2)
    game.week("build item=aqueduct", dice=[8])
    project = game.home.projects["aqueduct"]
    assert (game.home.tier, project.cost, project.dc, project.progress) == (2, 10_000, 17, 340)


def test_an_aqueduct_adds_population_every_52_weeks_from_its_completion():
    game = Game(week=3, projects={"aqueduct": 9999}, rules={"experience.project_gp": 99_999})
    game.week("build item=aqueduct", dice=[10])
    for die, population in [(3, 52), (4, 55)]:  # 3% of 50 and 4% of 52, rounded up
        game.idle(51)
        game.week(then=[die])
        assert (game.home.population, game.home.max_population) == (population, population)


def test_nothing_is_built_with_an_empty_treasury():
    assert "treasury is empty" in Game(treasury=0).objection(SHRINE)
    game = Game(treasury=150)
    game.week(SHRINE, "craft item=ale", dice=[10])
    assert "no gold for its Ale" in game.story


def test_a_project_leaves_the_gold_that_another_order_has_set_aside():
    game = Game(treasury=300)
    game.week(SHRINE, "tech_enhancement field=mining", dice=[20, 20])
    assert (game.home.ranks, game.home.projects["shrine"].progress, game.home.treasury) == ({"mining": 1}, 50, 0)


def test_the_gms_own_items_are_built_and_count():
    game = Game()
    game.do("add_item", name="Ore lift", kind="building", gp=100, stat="military", dc=10, helps="mining_output", by=40)
    assert game.week("build item=ore_lift", dice=[9]) == {"treasury": -100, "stock": 350}
    assert game.refusal("add_item", name="ore lift", kind="building", gp=1, stat="military", dc=1)
    assert "needs a value" in game.refusal("add_item", name="Cheese", kind="trade_good", gp=1, stat="culture", dc=1)


@pytest.mark.parametrize(("item", "mean", "deviation"), [("shrine", 23.5791, 1.9369), ("smelter_i", 7.4411, 1.0953)])
def test_the_expected_weeks_are_exact(item, mean, deviation):
    home, entry = Game(culture=16, technology=16).home, TABLES.items[item]
    assert projects.estimate(home, entry, projects.plan(home, entry))[:2] == pytest.approx((mean, deviation), abs=1e-4)


def test_the_estimate_agrees_with_every_sequence_of_rolls():
    gains, goal = (1, 2, 2, 5), 6
    weeks = [
        next(week for week, total in enumerate(itertools.accumulate(rolls), 1) if total >= goal)
        for rolls in itertools.product(gains, repeat=goal)
    ]
    assert projects.weeks_to_gain(goal, gains)[:2] == pytest.approx((statistics.fmean(weeks), statistics.pstdev(weeks)))


def test_rolls_that_gain_nothing_make_the_wait_geometric():
    assert projects.weeks_to_gain(5, (0, 0, 0, 9))[:2] == pytest.approx((4, math.sqrt(12)))
    assert projects.weeks_to_gain(5, (0, 0)).weeks == math.inf


@pytest.mark.parametrize(
    ("sections", "words"),
    [
        ({}, "expected in week 33, give or take 2"),  # 24 rolls, from week 10
        ({"effects": {"Strike": {"build": -9, "turns": 1}}}, "expected in week 33, give or take 2"),
        ({"treasury": 0, "population": 20}, "expected in week 60, as the mine pays for it"),  # 100 gp a week
        ({"treasury": 0, "population": 1}, "no end in sight"),
    ],
)
def test_a_project_shows_its_finishing_week(sections, words):
    game = Game(week=10, culture=16, projects={"shrine": 0}, **sections)
    assert f"Shrine: {words}." in sheet.outlook(game.home)
    assert any(words in getattr(block, "note", "") for block in sheet.sheet(game.home))
