"""Worked examples: the author's own figures, and sums done by hand from the rules."""

import pytest

from demesne.systems.colony.rules import buildings, company, corporation, defence, market, people
from demesne.systems.colony.rules.ships import landing, purchases
from demesne.systems.colony.state import Lot, Party
from tests.colony.game import Game

STANDARD = Party(officers=["bram", "cecily", "duarte", "edda"], mercenaries=15, settlers=15, mules=5)


def test_what_the_standard_company_carries_and_eats():
    colony = Game().colony
    assert company.muster(colony) == STANDARD
    assert company.slots(colony, STANDARD) == (98, 142)
    assert company.rations(colony, STANDARD, 14) == (68, 0)
    side = company.Company(colony, STANDARD).as_side()
    assert (side.armour, side.hit_points, side.to_hit, side.morale) == (11, 34, 1, 8)


def test_the_other_readings_of_slots_mules_and_teamsters():
    colony = Game({"expedition.person_slots": 3, "expedition.mule_food": 2, "teamsters": "extra"}).colony
    assert company.slots(colony, STANDARD) == (132, 176)
    assert company.rations(colony, STANDARD, 14) == (68, 20)
    assert company.muster(colony).settlers == 18


def test_a_full_load_is_worth_what_the_author_reckoned():
    colony = Game().colony
    load = company.slots(colony, STANDARD)[1] - company.rations(colony, STANDARD, 14)[0]
    assert [8000 // (trips * load) for trips in (2, 3)] == [54, 36]
    assert colony.tables.resources["treasure"].silver == 40


@pytest.mark.parametrize(
    ("ship", "free"), {"canoe": 40, "caravel": 9650, "cog": 14_800, "galleon": 13_500, "carrack": 67_680}.items()
)
def test_free_slots(ship, free):
    assert purchases.hold(Game(ship=ship).colony) == free


def test_what_a_caravel_holds():
    colony = Game().colony
    assert purchases.hold(colony) - purchases.slots(colony, [Lot("settlers", 105), Lot("mules", 5)]) == 8300
    assert purchases.stowed(colony, [Lot("settlers", 2000)], purchases.hold(colony)) == [Lot("settlers", 965)]
    assert purchases.slots(colony, landing.founding_cargo()) == 7050


def test_a_group_eats_20_and_is_worth_a_hit_point():
    assert people.monthly_need(Game(settlers=5, mercenaries=0, officers=None).colony) == 20
    assert Game(buildings=None).stats["hit_points"] == 20
    crowded = Game(settlers=86, officers=None, buildings=None)
    assert (crowded.stats["hit_points"], people.monthly_need(crowded.colony)) == (21, 404)


@pytest.mark.parametrize(("mercenaries", "to_hit"), [(24, 0), (25, 1), (50, 2)])
def test_25_mercenaries_add_1_to_hit(mercenaries, to_hit):
    assert Game(mercenaries=mercenaries, officers=None).stats["to_hit"] == to_hit


@pytest.mark.parametrize(("roll", "rate"), [(2, 20), (4, 10), (7, 8), (10, 6), (12, 1)])
def test_demand(roll, rate):
    game = Game()
    game.step("open_market", [10, roll, roll, 7, 7, 7])
    (merchant,) = game.colony.visitors.values()
    assert {market.rate(game.colony, merchant, goods, selling=True) for goods in ("food", "materials")} == {rate}


# The corporation


def delivered(treasure):
    game = Game()
    with game.scripted():
        corporation.deliver(game.colony, game.script, treasure)
    return game.colony.owners


@pytest.mark.parametrize(
    ("treasure", "experience", "level"),
    [(74, 59, 1), (2499, 1999, 1), (2500, 2000, 2), (319_999, 255_999, 8), (320_000, 256_000, 9), (67_680, 54_144, 6)],
)
def test_experience_and_levels(treasure, experience, level):
    owners = delivered(treasure)
    assert (owners.experience, owners.level, owners.wealth, owners.points) == (experience, level, 9 + level, level - 1)


def test_the_levels_past_nine():
    assert [Game().colony.experience_for(level) for level in (10, 11)] == [384_000, 512_000]


@pytest.mark.parametrize(
    ("fields", "target"),
    [
        ({"goods": "food", "amount": 400}, 10),
        ({"goods": "materials", "amount": 400}, 10),
        ({"goods": "food", "amount": 401}, 9),
        ({"goods": "food", "amount": 2400, "quality": "superior"}, 6),
        ({"goods": "mercenaries", "amount": 25, "mounted": True, "missile": True}, 9),
        ({"goods": "officers", "amount": 1, "calling": "physician"}, 12),
    ],
)
def test_purchase_targets(fields, target):
    game = Game()
    game.do("requisition", **fields)
    (lot,) = game.colony.manifest.values()
    assert purchases.purchase_test(game.colony, lot).dc == target


@pytest.mark.parametrize(
    ("food", "rules", "months"), [(400, {}, 0), (400, {"small_lots": "one_month"}, 1), (2400, {}, 2), (4001, {}, 3)]
)
def test_how_long_superior_food_lifts_morale(food, rules, months):
    game = Game(rules)
    game.skip_to("ships")
    with game.scripted():
        landing.unload(game.colony, game.script, [Lot("food", food, "superior")])
    morale = []
    for _ in range(4):
        game.skip_to("check_for_event")
        morale.append(game.stats["morale"])
    assert morale == [13] * months + [11] * (4 - months)


# Building


@pytest.mark.parametrize(
    ("kind", "mill", "cost", "days"),
    [
        ("pit_hut", 0, 3, {1: 1}),
        ("palisade", 0, 25, {1: 5, 2: 4, 3: 3, 9: 3}),
        ("granary", 0, 100, {1: 20, 5: 16, 11: 10, 20: 10}),
        ("farm", 0, 150, {1: 30, 3: 28}),
        ("warehouse", 1, 67, {1: 14}),
        ("warehouse", 2, 67, {1: 14}),
        ("tent", 1, 1, {1: 1}),
    ],
)
def test_costs_and_days(kind, mill, cost, days):
    colony = Game(buildings={"lumber_mill": mill}).colony
    assert buildings.cost(colony, kind) == cost
    assert {crew: buildings.days(colony, cost, crew) for crew in days} == days


def test_a_farm_with_a_mill_and_good_timber():
    game = Game(buildings={"lumber_mill": 1})
    game.strike(77)
    assert (buildings.cost(game.colony, "farm"), buildings.days(game.colony, 127, 1)) == (127, 26)


@pytest.mark.parametrize(("kind", "cost", "days"), [("rampart", 7, 2), ("farm", 38, 8), ("stone_tower", 150, 30)])
def test_repairs_get_no_discount(kind, cost, days):
    colony = Game(buildings={"lumber_mill": 1}).colony
    assert (buildings.cost(colony, kind, repair=True), buildings.days(colony, cost, 1)) == (cost, days)


@pytest.mark.parametrize(
    ("kind", "count", "figures"),
    [
        ("tent", 4, (8, -8, -8, -4)),
        ("pit_hut", 4, (12, -4, -4, 0)),
        ("sod_hut", 4, (20, -4, 0, 0)),
        ("wood_hut", 4, (40, 0, 0, 4)),
        ("roundhouse", 2, (50, 2, 0, 4)),
        ("longhouse", 1, (60, 1, -1, 3)),
        ("cottage", 4, (240, 8, 4, 20)),
        ("stone_house", 1, (240, 4, 2, 10)),
    ],
)
def test_housing_for_twenty(kind, count, figures):
    colony = Game(buildings={kind: count}).colony
    ratings = colony.ratings
    assert ratings.housing == 4
    assert (count * buildings.cost(colony, kind), ratings.armour, ratings.morale, ratings.hit_points) == figures


# People


def test_poor_housing_takes_the_mercenaries_share():
    assert Game().step("check_housing", [12, 33]).items() >= {"population": -17, "mercenaries": -3}.items()
    assert Game(settlers=10, mercenaries=0).step("check_housing", [12, 1])["population"] == -1
    spared = Game({"mercenary_losses": "spared"}).step("check_housing", [12, 33])
    assert (spared["population"], spared.get("mercenaries")) == (-15, None)


def test_103_food_feeds_25():
    game = Game(settlers=40, mercenaries=0, officers=2, food=103)
    game.step("feed", answers=[0])
    assert [game.stats[stat] for stat in ("population", "officers", "food", "starved")] == [23, 2, 3, 17]


@pytest.mark.parametrize(("roll", "lost"), [(4, 0), (17, 11)])
def test_disease_among_ninety(roll, lost):
    assert Game(settlers=75).strike(2, roll).get("population", 0) == -lost


def test_a_muddled_cargo():
    game = Game(voyages=[{"food": 800, "materials": 400, "settlers": 30}])
    game.strike(34)
    moved = game.step("ships", [1, 7])
    assert (moved["food"], moved["materials"], moved["population"]) == (300, 800, 40)


@pytest.mark.parametrize(("ordered", "arrive"), [(10, 20), (50, 60), (150, 180)])
def test_reinforcements(ordered, arrive):
    game = Game(voyages=[{"mercenaries": ordered}])
    game.strike(69)
    assert game.step("ships", [1, 7])["mercenaries"] == arrive


def test_one_month_of_the_settled_start():
    game = Game()
    game.play()
    game.do("assign", cut=6, spare="idle")
    game.play([9, 11, 9, 50, 6, 47])
    assert [test.dc for test in game.script.checks] == [11, 8, 12]
    assert "ruins 37 materials" in game.told
    assert (game.world.step, game.colony.quiet_months) == ("orders", 1)
    assert [game.stats[stat] for stat in ("population", "food", "materials", "treasure")] == [100, 660, 158, 0]


def test_the_aftermath_of_an_attack():
    game = Game(buildings={"palisade": 1, "rampart": 1, "roundhouse": 2})
    assert game.stats["hit_points"] == 34
    with game.scripted() as moved:
        defence.aftermath(game.colony, game.script, 23)
    assert moved["population"] == -25
    assert game.colony.damaged == {"rampart": 1, "roundhouse": 1}
    assert [buildings.cost(game.colony, kind, repair=True) for kind in game.colony.damaged] == [7, 7]
