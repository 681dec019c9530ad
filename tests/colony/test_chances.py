"""Exact probabilities, against the rules run over every roll, or over seeded runs to four standard errors."""

import itertools
import statistics
from fractions import Fraction
from random import Random

import pytest

from demesne import Forecaster, SetValues
from demesne.engine.run.copies import copier
from demesne.engine.run.silent import SilentTurn
from demesne.engine.state import Move
from demesne.systems.colony import SYSTEM
from demesne.systems.colony.actions.referee import Raid
from demesne.systems.colony.events.table import check_for_event
from demesne.systems.colony.rules import corporation, people, sites, stores
from demesne.systems.colony.rules.checks import rating_test
from demesne.systems.colony.rules.company import muster
from demesne.systems.colony.rules.ships import purchases, voyages
from demesne.systems.colony.rules.trip.days import set_out
from demesne.systems.colony.sheet import threats
from demesne.systems.colony.state import Lot, Searched, Site, Voyage
from demesne.systems.colony.tables import result
from tests.colony.game import BUILDINGS, Game
from tests.forecast.chance import about, mean_about

TWO_DICE = {roll: Fraction(6 - abs(roll - 7), 36) for roll in range(2, 13)}


def silent(world, seed=0):
    turn = SilentTurn(SYSTEM, world, Random(seed))
    turn.take_up(Move("step", "", "hope"), "A test")
    return turn


class Loaded(SilentTurn):
    def __init__(self, world, *totals):
        super().__init__(SYSTEM, world, Random(0))
        self.totals = iter(totals)
        self.take_up(Move("step", "", "hope"), "A test")

    def throw(self, *asked):
        return next(self.totals)


def over_every_roll(game, rule, measure):
    """The exact mean, for a rule that rolls 2d6 and then perhaps 1d100."""
    copy, mean = copier(game.world), 0
    for (roll, chance), percentile in itertools.product(TWO_DICE.items(), range(1, 101)):
        turn = Loaded(copy(), roll, percentile)
        rule(turn.domain, turn)
        mean += chance * measure(turn.domain) / 100
    return float(mean)


def test_failures_in_36():
    failures = [round(36 * (1 - rating_test("", rating).chance)) for rating in range(1, 13)]
    assert failures == [35, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1, 1]


@pytest.mark.parametrize(
    ("resource", "stock", "stores_built", "rating", "lost"),
    [
        ("food", 99, 0, 3, 45.3750),
        ("food", 400, 0, -1, 196.3889),
        ("food", 400, 8, 7, 84.1667),
        ("food", 400, 12, 11, 5.6111),
        ("food", 2400, 0, -21, 1178.3333),
        ("materials", 99, 0, 6, 28.8750),
        ("materials", 300, 2, 7, 63.1250),
        ("materials", 1500, 0, -9, 736.4583),
        ("treasure", 74, 0, 5, 26.6356),
        ("treasure", 148, 0, 3, 68.0717),
        ("treasure", 148, 1, 4, 61.8833),
    ],
)
def test_spoilage(resource, stock, stores_built, rating, lost):
    built = dict.fromkeys(("granary", "warehouse", "strongroom"), stores_built)
    game = Game(**{"food": 0, "materials": 0, resource: stock}, buildings=built)
    assert game.stats[f"{resource}_storage"] == rating
    mean = over_every_roll(game, stores.check_stores, lambda colony: stock - colony.stock(resource))
    assert mean == pytest.approx(lost, abs=1e-4)


@pytest.mark.parametrize(
    ("heads", "huts", "rating", "lost"),
    [
        (5, 0, 11, 0.05),
        (25, 0, 7, 2.8167),
        (50, 0, 2, 12.6389),
        (100, 0, 0, 24.7917),
        (100, 15, 7, 10.625),
        (100, 19, 11, 0.7083),
        (101, 19, 10, 2.1667),
    ],
)
def test_housing(heads, huts, rating, lost):
    game = Game(settlers=heads, mercenaries=0, buildings={"wood_hut": huts})
    assert game.stats["housing"] == rating
    mean = over_every_roll(game, people.check_housing, lambda colony: heads - colony.population)
    assert mean == pytest.approx(lost, abs=1e-4)


def spoil_and_eat(colony, turn):
    stores.check_stores(colony, turn)
    people.feed(colony, turn, 4)


@pytest.mark.parametrize(
    ("food", "granaries", "chance", "starved"),
    [
        (400, 0, 0.972222, 49.0972),
        (800, 0, 0.486111, 24.7917),
        (2400, 0, 0.165278, 8.5944),
        (400, 12, 0.027778, 1.4028),
        (800, 16, 0.013889, 0.7083),
    ],
)
def test_starvation_and_the_sheets_warning_of_it(food, granaries, chance, starved):
    game = Game(settlers=100, mercenaries=0, officers=None, food=food, materials=0, buildings={"granary": granaries})
    assert threats.starvation_chance(game.colony) == pytest.approx(chance, abs=1e-6)
    mean = over_every_roll(game, spoil_and_eat, lambda colony: colony.totals.starved)
    assert mean == pytest.approx(starved, abs=1e-4)


def test_a_forecast_of_starvation(start):
    campaign = start("colony", rules={"colony_events": "off", "housing_losses": "off"})
    campaign.apply(SetValues({"settlers": 80, "food": 800, "buildings.granary": 0, "orders.trips": 0}))
    campaign.apply(SetValues({"orders.steward": "follows_orders"}))
    forecast = Forecaster(campaign, turns=1, runs=2000, seed=1, workers=1).forecast()
    assert forecast.outcomes["starvation"].chance == about(0.486111, 2000)
    assert forecast.stats["starved"].mean[0] == mean_about(24.7917, 33, 2000)


def test_a_forecast_of_the_corporations_fortunes(start):
    quiet = dict.fromkeys(("colony_events", "housing_losses", "spoilage"), "off") | {"corporation.quota": 0}
    campaign = start("colony", rules=quiet)
    campaign.apply(SetValues({"orders.trips": 0, "orders.steward": "follows_orders"}))
    forecast = Forecaster(campaign, turns=12, runs=800, seed=1, workers=1, goals=["wealth = 10"]).forecast()
    assert forecast.outcomes["wealth = 10"].chance == about(0.232113, 800)


def test_five_years_of_fortunes():
    turn, ends = silent(Game().world), []
    for _ in range(3000):
        turn.domain.owners.wealth = 0
        for _ in range(20):
            corporation.roll_fortunes(turn.domain, turn)
        ends.append(turn.domain.owners.wealth)
    assert ends.count(0) / 3000 == about(0.104745, 3000)
    assert sum(end <= -5 for end in ends) / 3000 == about(0.117790, 3000)
    assert statistics.pvariance(ends) == mean_about(20 * 26 / 36, 21, 3000)


def test_how_often_events_come():
    game = Game()
    shown = []
    for game.colony.quiet_months in range(9):
        shown.append(threats.checks(game.colony).rows[0][2])
    assert shown == [f"{chances / 36:.0%}" for chances in (6, 10, 15, 21, 26, 30, 33, 35, 36)]
    turn, histories = silent(game.world), []
    for _ in range(600):
        game.colony.quiet_months, months = 0, []
        for _ in range(60):
            check_for_event(game.colony, turn)
            months.append(bool(game.world.agenda))
            game.colony.quiet_months *= not game.world.agenda
            game.world.agenda.clear()
        histories.append(months)
    assert statistics.fmean(sum(months[:12]) for months in histories) == mean_about(3.8032, 1.1, 600)
    assert statistics.fmean(map(sum, histories)) == mean_about(19.9078, 2.2, 600)


@pytest.mark.parametrize(
    ("distance", "in_36", "lost", "halved", "weeks", "lost_if_fixed"),
    [
        ("borderlands", 1, 0.027778, 0.25, 1.3571, 0.027778),
        ("distant_lands", 9, 0.084619, 0.298611, 4.5962, 0.087449),
        ("far_far_away", 16, 0.406896, 0.342987, 15.6872, 0.472472),
        ("half_a_world", 9, 0.483476, 0.317106, 18.4541, 0.558935),
        ("a_world_away", 1, 0.600456, 0.265776, 23.3488, 0.682590),
    ],
)
def test_voyages(distance, in_36, lost, halved, weeks, lost_if_fixed):
    game = Game()
    odds = voyages.odds(game.colony, distance)
    arrive = {fate: chance for fate, chance in odds.items() if not fate.lost}
    assert 1 - sum(arrive.values()) == pytest.approx(lost, abs=1e-6)
    assert sum(chance for fate, chance in arrive.items() if fate.raids) == pytest.approx(halved, abs=1e-6)
    assert sum(fate.weeks * chance for fate, chance in arrive.items()) / (1 - lost) == pytest.approx(weeks, abs=1e-4)
    fixed = voyages.odds(Game({"voyage_rolls": "fixed"}).colony, distance)
    assert sum(chance for fate, chance in fixed.items() if fate.lost) == pytest.approx(lost_if_fixed, abs=1e-6)
    turn, voyage = silent(game.world), Voyage(bound="out", left=0, distance=distance)
    assert sum(voyages.roll_fate(game.colony, turn, voyage).lost for _ in range(2000)) / 2000 == about(lost, 2000)
    assert (
        36 * sum(TWO_DICE[roll] for roll in TWO_DICE if result(game.colony.tables.distances, roll) == distance) == in_36
    )


@pytest.mark.parametrize(
    ("haggling", "chance"), [("one_grade", 0.4), ("then_worse", 0.92575), ("every_grade", 0.974662)]
)
def test_trying_several_grades(haggling, chance):
    game, lot = Game(corporation={"wealth": 8}, orders={"haggling": haggling}), Lot("food", 400)
    assert purchases.chance_of_buying(game.colony, lot) == pytest.approx(chance, abs=1e-6)
    turn = silent(game.world)
    assert sum(len(purchases.buy(game.colony, turn, [lot], 400)) for _ in range(2000)) / 2000 == about(chance, 2000)


@pytest.mark.parametrize(
    ("strongrooms", "left", "quota_met"),
    [(0, 85.31, 0.627), (1, 93.82, 0.674), (4, 142.48, 0.832), (8, 247.99, 0.929), (14, 422.78, 0.996)],
)
def test_treasure_waiting_for_a_ship(strongrooms, left, quota_met):
    turn, loads = silent(Game(food=0, materials=0, buildings={"strongroom": strongrooms}).world), []
    for _ in range(2000):
        turn.domain.treasure = 0
        for _ in range(6):
            turn.domain.treasure += 74
            stores.check_stores(turn.domain, turn)
        loads.append(turn.domain.treasure)
    assert statistics.fmean(loads) == mean_about(left, statistics.stdev(loads), 2000)
    assert sum(load >= 60 for load in loads) / 2000 == about(quota_met, 2000)


RIVAL_OFFICERS = {"A": {"level": 3}, "B": {"calling": "cleric", "level": 2}, "C": {"calling": "magic_user", "level": 2}}


@pytest.mark.parametrize(
    ("sheet", "figures", "surrenders", "destroyed"),
    [
        ({"officers": 1, "buildings": None}, (10, 1, 20, 8), 0.334921, 0.036990),
        ({"officers": RIVAL_OFFICERS, "buildings": None}, (10, 3, 20, 9), 0.192849, 0.031960),
        ({"officers": RIVAL_OFFICERS, "buildings": {"palisade": 1}}, (13, 3, 20, 10), 0.080698, 0.018321),
        ({"officers": RIVAL_OFFICERS, "buildings": {"palisade": 4}}, (22, 3, 20, 13), 0.004266, 0.000006),
        ({"officers": RIVAL_OFFICERS, "buildings": {"tent": 20}}, (-30, 3, 1, -31), 0, 0.984592),
        ({"buildings": BUILDINGS}, (16, 5, 40, 11), 0.015616, 0.000001),
    ],
)
def test_a_raid(sheet, figures, surrenders, destroyed):
    game, ends = Game(**sheet), []
    assert tuple(game.stats[stat] for stat in ("armour", "to_hit", "hit_points", "morale")) == figures
    copy = copier(game.world)
    for seed in range(2000):
        turn = silent(copy(), seed)
        Raid().apply(turn.domain, turn)
        ends.append(turn.domain.ended)
    assert ends.count("surrendered") / 2000 == about(surrenders, 2000)
    assert ends.count("destroyed") / 2000 == about(destroyed, 2000)


def trips(game, count):
    turn = silent(game.world)
    return (set_out(game.colony, turn, muster(game.colony), 14, 68) for _ in range(count))


@pytest.mark.parametrize(("terrain", "in_36"), [(2, 21), (3, 15), (4, 10), (6, 3)])
def test_the_travel_roll(terrain, in_36):
    unhurt = 0
    for trip in trips(Game({"expedition.terrain": terrain}), 1500):
        trip._meet = lambda hex: False
        fresh = list(trip.company.units)
        trip.outing.stops, trip.colony.prowlers = ["H9"], {}
        trip.march()
        unhurt += trip.company.units == fresh
    assert unhurt / 1500 == about(in_36 / 36, 1500)


@pytest.mark.parametrize(("found", "chance"), [(0, 1), (1, 4 / 6), (2, 2 / 6), (3, 1 / 6), (5, 1 / 6), (6, 0)])
def test_exploring(found, chance):
    game, finds = Game(), 0
    for trip in trips(game, 1000):
        game.colony.searched, game.colony.sites = {game.colony.hex: Searched(found, 0)}, {}
        trip.explore()
        finds += len(game.colony.sites)
    assert finds / 1000 == about(chance, 1000)


def test_finding_the_way():
    game, arrived = Game(), 0
    for trip in trips(game, 2000):
        trip.outing.stops, game.colony.explored = ["G7"], {}
        trip.march()
        arrived += trip.outing.hex == "G7"
    assert arrived / 2000 == about(11 / 36, 2000)


def test_the_treasure_of_a_simple_site():
    turn, hoards = silent(Game().world), []
    for _ in range(5000):
        site = Site(name="", distance=1, tier=1)
        sites.survey(turn.domain, turn, site)
        hoards.append(site.locked)
    assert statistics.fmean(hoards) == mean_about(110.25, 30, 5000)
