"""Whole years of play, against figures sampled from a separate model of the rules. Those are compared loosely."""

import statistics
from random import Random

import pytest

from demesne import Act, Answer, Play
from demesne.campaign.views.view import WINDOW
from demesne.engine.run.copies import copier
from demesne.engine.run.silent import SilentTurn
from demesne.engine.state import Move
from demesne.systems.colony import SYSTEM
from demesne.systems.colony.rules.company import muster
from demesne.systems.colony.rules.trip import standing
from demesne.systems.colony.rules.trip.days import set_out
from tests.colony.game import BUILDINGS, Game
from tests.scripted import ScriptedGame

ALONE = {"colony_events": "off", "numbers.merchant_percent": 0, "corporation.quota": 0}


@pytest.mark.parametrize(
    ("tier", "skill", "treasure", "full", "empty", "down", "days"),
    [
        (1, 1, 57, 0.66, 0.12, 4.9, 9.5),
        (2, 1, 41, 0.31, 0.21, 7.1, 11.6),
        (3, 1, 58, 0.59, 0.08, 8.7, 9.2),
        (3, 3, 64, 0.73, 0.04, 9.2, 7.8),
    ],
)
def test_the_standard_companys_trips(tier, skill, treasure, full, empty, down, days):
    """Each starts at full strength, since nobody who is down dies. The figures are for a land with no memory."""
    copy, trips = (
        copier(Game({"expedition.site_tier": tier, "expedition.skill": skill, "expedition.deadly": 0}).world),
        [],
    )
    for seed in range(120):
        turn = SilentTurn(SYSTEM, copy(), Random(seed))
        turn.take_up(Move("step", "", "hope"), "A test")
        for turn.world.turn in range(12):
            turn.domain.prowlers, turn.domain.searched = {}, {}
            trips.append(set_out(turn.domain, turn, muster(turn.domain), 14, 68))
            standing.run(trips[-1])
    assert statistics.fmean(trip.outing.treasure for trip in trips) == pytest.approx(treasure, abs=4)
    assert statistics.fmean(trip.outing.treasure == 74 for trip in trips) == pytest.approx(full, abs=0.06)
    assert statistics.fmean(trip.outing.treasure == 0 for trip in trips) == pytest.approx(empty, abs=0.04)
    assert statistics.fmean(trip.company.down for trip in trips) == pytest.approx(down, abs=1)
    assert statistics.fmean(trip.outing.day for trip in trips) == pytest.approx(days, abs=0.7)


def a_year(world, runs=400):
    """The mean population left, and the shares of colonies that starved at all and that died."""
    copy, colonies = copier(world), []
    for seed in range(runs):
        turn = SilentTurn(SYSTEM, copy(), Random(seed))
        turn.play(12)
        colonies.append(turn.domain)
    left = statistics.fmean(colony.population for colony in colonies)
    return left, sum(bool(c.totals.starved) for c in colonies) / runs, sum(bool(c.ended) for c in colonies) / runs


@pytest.mark.parametrize(
    ("rules", "food", "buildings", "surplus", "figures"),
    [
        ({}, 600, BUILDINGS, "discard", (83, 0.18, 0.01)),
        ({}, 600, BUILDINGS, "keep", (57, 0.64, 0.06)),
        ({}, 2400, {"wood_hut": 20, "farm": 8}, "keep", (5, 1, 0.68)),
        ({}, 2400, {"wood_hut": 20, "farm": 20}, "keep", (17, 0.94, 0.52)),
        ({"spoiling_food": "surplus"}, 2400, {"wood_hut": 20, "farm": 8}, "keep", (92, 0, 0)),
    ],
)
def test_a_year_with_no_events_ships_or_trips(rules, food, buildings, surplus, figures):
    orders = {"trips": 0, "steward": "follows_orders", "surplus_food": surplus, "spare": "idle"}
    game = Game(ALONE | rules, food=food, materials=0, buildings=buildings, orders=orders, next_sailing=99)
    left, starved, dead = a_year(game.world)
    assert left == pytest.approx(figures[0], abs=6)
    assert (starved, dead) == pytest.approx(figures[1:], abs=0.08)


class BareLanding(ScriptedGame):
    system = SYSTEM

    def __init__(self, rules):
        super().__init__(rules=ALONE | rules, example="bare_landing")
        self.domain.next_sailing, self.domain.orders.trips = 99, 0

    def planned(self):
        """Huts and 12 granaries in the first month, and 8 farms in the second. Spare groups forage."""
        self.do("orders", steward="follows_orders")
        self.do("assign", spare="forage")
        for building, count in {"wood_hut": 20, "granary": 12, "farm": 8}.items():
            self.do("build", building=building, count=count)
        return self.world


def test_a_bare_landing_whose_materials_keep():
    left, starved, dead = a_year(BareLanding({"resources.materials.rating": 99}).planned())
    assert left == pytest.approx(37, abs=6)
    assert (starved, dead) == pytest.approx((0.61, 0.30), abs=0.08)


def test_the_steward_does_better_with_a_bare_landing_than_that_plan():
    assert a_year(BareLanding({}).world)[0] > a_year(BareLanding({}).planned())[0]


def test_ten_years_by_hand_are_the_ten_years_that_the_steward_plays(start):
    """The hand follows the steward's suggestions, one command at a time."""
    by_hand, by_steward = (start("colony", preset="forgiving") for _ in range(2))
    by_steward.apply(Play(120, auto=True))
    while (view := by_hand.view()).turn < 120 and not view.ended:
        advice = view.suggestion()
        if view.question is None:
            by_hand.apply(Play())
        elif view.question.topic == WINDOW:
            by_hand.apply(Act(*advice) if isinstance(advice, tuple) else Act("done"))
        else:
            by_hand.apply(Answer(advice))
    assert (view.turn, view.ended) == (120, None)
    assert view.state == by_steward.view().state
