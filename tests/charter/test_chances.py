"""Seeded runs against exact figures. Each must come within four standard errors."""

import math
import statistics
from random import Random

import pytest

from demesne import Act, Forecaster
from demesne.engine.run.silent import SilentTurn
from demesne.systems.charter import SYSTEM
from demesne.systems.charter.rules import upkeep
from demesne.systems.charter.tables import TRAITS
from tests.charter.game import Game
from tests.forecast.chance import about, mean_about

RUNS = 2000


def assert_mean(samples, exact, deviation=None):
    """The deviation is that of a yes or no with this chance, unless it is given."""
    deviation = math.sqrt(exact * (1 - exact)) if deviation is None else deviation
    assert statistics.fmean(samples) == pytest.approx(exact, abs=4 * deviation / math.sqrt(len(samples)))


class Watched(SilentTurn):
    def __init__(self, world, seed):
        super().__init__(SYSTEM, world, Random(seed))
        self.eventful, self.at_risk = set(), set()

    def throw(self, expression, purpose, secret=False, test=None):
        if purpose == "Which event":
            self.eventful.add(self.world.now)
        if purpose.startswith("A hex is lost"):
            self.at_risk.add(self.world.now)
        return super().throw(expression, purpose, secret, test)


@pytest.fixture(scope="module")
def futures():
    """Of an idle charter that fails every test, so that its Unrest is a small Markov chain."""
    game, futures = Game("0/0/0/0/0", turn=1, resource_units=1000), []
    game.do("orders", stance="idle")
    for seed in range(RUNS):
        turn, ends = Watched(game.world.clone(), seed), {}
        for number in range(1, 37):
            turn.play()
            ends[number] = turn.domain.unrest, turn.domain.anarchy
        futures.append((turn, ends))
    return futures


@pytest.mark.parametrize(
    ("turn", "unrest", "deviation", "at_risk", "anarchy"),
    [
        (6, 4.0033, 3.6430, 0.055518, 0.000384),
        (12, 10.6602, 6.2437, 0.498237, 0.072619),
        (24, 29.9938, 13.4840, 0.948480, 0.748339),
        (36, 56.0805, 22.0886, 0.996331, 0.961981),
    ],
)
def test_a_forecast_with_a_known_answer(futures, turn, unrest, deviation, at_risk, anarchy):
    assert_mean([ends[turn][0] for _, ends in futures], unrest, deviation)
    assert_mean([turn in watched.at_risk for watched, _ in futures], at_risk)
    assert_mean([ends[turn][1] for _, ends in futures], anarchy)


@pytest.fixture
def idle(start, tmp_path):
    """Makes a campaign from a sheet's lines, with traits of 0 and an idle steward."""

    def idle(*lines):
        sheet = tmp_path / "sheet.yaml"
        sheet.write_text("\n".join([*lines, *(f"{trait}: 0" for trait in TRAITS)]))
        campaign = start("charter", sheet=sheet)
        campaign.apply(Act("orders", {"stance": "idle"}))
        return campaign

    return idle


def test_the_forecaster_gives_the_known_answer(idle):
    result = Forecaster(idle("resource_units: 1000"), turns=24, runs=RUNS, seed=1, goals=["anarchy"]).forecast()
    assert result.stats["unrest"].mean[11] == mean_about(10.6602, 6.2437, RUNS)
    assert result.stats["unrest"].mean[23] == mean_about(29.9938, 13.4840, RUNS)
    assert result.outcomes["anarchy"].chance == about(0.748339, RUNS)
    assert result.outcomes["hex_lost"].chance == 0


def test_the_forecaster_gives_the_chance_of_unpaid_upkeep(idle):
    campaign = idle("turn: 5", "size: 8", "nodes: 2", "resource_units: 0")
    outcomes = Forecaster(campaign, turns=1, runs=RUNS, seed=1).forecast().outcomes
    assert outcomes["unpaid_upkeep"].chance == about(11 / 32, RUNS)
    assert outcomes["recurring_problem"].chance == about(0.15 * 4 / 20, RUNS)


def test_a_fate_is_looked_for_after_every_turn(idle):
    campaign = idle("turn: 5", "size: 3", "unrest: 10", "resource_units: 500", "problems: pollution problem")
    assert Forecaster(campaign, turns=1, runs=RUNS, seed=1).forecast().outcomes["hex_lost"].chance == about(0.5, RUNS)
    campaign.apply(Act("orders", {"stance": "balanced"}))
    assert Forecaster(campaign, turns=24, runs=20, seed=1).forecast().outcomes["recurring_problem"].by_turn[0] == 1


def test_when_events_come(futures):
    for turn, chance in {1: 0.15, 2: 0.2775, 3: 0.347625, 4: 0.359419, 6: 0.335067, 12: 0.34021, 24: 0.340193}.items():
        assert_mean([turn in watched.eventful for watched, _ in futures], chance)
    for gap, chance in enumerate([0.15, 0.255, 0.26775, 0.19635, 0.098175, 0.0294525, 0.00294525], 1):
        assert_mean([min(watched.eventful) == gap for watched, _ in futures], chance)
    counts = [sum(turn <= 24 for turn in watched.eventful) for watched, _ in futures]
    assert_mean(counts, 7.936631, statistics.stdev(counts))


def collections(game):
    turn, charter, incomes = SilentTurn(SYSTEM, game.world, Random(1)), game.charter, []
    turn.domain = charter
    for _ in range(RUNS):
        charter.resource_units = 0
        upkeep.collect_resources(charter, turn)
        incomes.append(charter.resource_units)
    return incomes


@pytest.mark.parametrize(
    ("factories", "means"),
    [
        *enumerate(
            [
                (3.5, 4.4722, 4.9583),
                (4.5, 5.8125, 6.4688),
                (5.5, 7.15, 7.975),
                (6.5, 8.4861, 9.4792),
                (10.5, 13.825, 15.4875),
            ]
        )
    ],
)
def test_what_rerolls_are_worth(factories, means):
    for rerolls, mean in enumerate(means):
        incomes = collections(Game(projects={"factory": factories, "trade deal": rerolls}))
        assert_mean(incomes, mean, statistics.stdev(incomes))


@pytest.mark.parametrize(("size", "nodes", "chance"), [(4, 1, 1 / 8), (8, 2, 11 / 32), (10, 3, 37 / 128)])
def test_the_chance_that_income_does_not_cover_upkeep(size, nodes, chance):
    game = Game(size=size, nodes=nodes)
    due = game.stats["upkeep"]
    assert_mean([income < due for income in collections(game)], chance)
