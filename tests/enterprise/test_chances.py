"""Exact figures: by playing every throw of one year, and through the forecaster within four standard errors."""

import json
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

import demesne
from demesne import Forecaster
from demesne.engine.run.copies import copier
from demesne.engine.run.silent import SilentTurn
from demesne.systems.enterprise import SYSTEM
from tests.enterprise.game import Game, sheet
from tests.forecast.chance import about, mean_about

RUNS = 4000
RIVAL = {"rivals": {"B": {"level": 20}}}
SITUATIONS = {
    "ordinary": {},
    "competition": {"level": 11, **RIVAL},
    "overleveled": {"level": 12},
    "both": {"level": 12, **RIVAL},
}


class Unthrown(Exception):
    pass


class Loaded(SilentTurn):
    def __init__(self, world, totals):
        super().__init__(SYSTEM, world, Random(0))
        self.totals = list(totals)

    def throw(self, expression, purpose, secret=False, test=None):
        if not self.totals:
            raise Unthrown(expression)
        return self.totals.pop(0)


def every_year(copy, totals=(), chance=Fraction(1)):
    """The enterprise after each way that the dice can fall, with its chance."""
    world = copy()
    try:
        Loaded(world, totals).play()
    except Unthrown as dice:
        for total, odds in demesne.odds(str(dice)).chances.items():
            yield from every_year(copy, (*totals, total), chance * odds)
    else:
        yield world.domains["futuron_farms"], chance


def chances(measure, dealt_with="no", on_loss="pay", **details):
    game, found = Game(threat="Any", dealt_with=dealt_with, orders={"on_loss": on_loss}, **details), Counter()
    for farm, chance in every_year(copier(game.world)):
        found[measure(game.farm, farm)] += chance
    return found


@pytest.mark.parametrize(
    ("snapshot", "dealt_with", "figures"),
    [
        ("ordinary", "no", "155/648 137/432 575/1296 0"),
        ("ordinary", "yes", "35/36 1/36 0 7"),
        ("competition", "no", "1/54 31/216 181/216 -3.5"),
        ("competition", "yes", "2/3 1/3 0 3.5"),
        ("overleveled", "no", "457/7776 1265/7776 1009/1296 -3.5"),
        ("overleveled", "yes", "5/8 61/216 5/54 3.5"),
        ("both", "no", "1/1296 17/648 1261/1296 -7"),
        ("both", "yes", "1/6 5/12 5/12 0"),
    ],
)
def test_a_years_net(snapshot, dealt_with, figures):
    nets = chances(lambda before, after: after.takings // before.bac, dealt_with, **SITUATIONS[snapshot])
    bands = [sum(nets[net] for net in band) for band in (range(3, 13), range(3), range(-17, 0))]
    assert [*bands, sum(net * chance for net, chance in nets.items())] == [*map(Fraction, figures.split())]


def test_the_levels_lost_in_an_ordinary_year():
    lost = chances(lambda before, after: before.level - after.level, on_loss="downsize", admin=3)
    assert [lost[levels] for levels in range(1, 5)] == [*map(Fraction, ["41/144", "19/144", "17/648", "1/1296"])]


@pytest.mark.parametrize(
    ("snapshot", "unskilled", "skilled"),
    [
        ({"level": 1}, "575/1296", [44.37, 44.37, 44.37]),
        ({"level": 2}, "617/2592", [16.69, 15.90, 15.90]),
        ({"level": 3}, "835/5184", [4.59, 2.70, 2.70]),
        ({"level": 4}, "2335/15552", [2.40, 0.15, 0.08]),
        ({"level": 5}, "6995/46656", [2.35, 0.08, 0]),
        (SITUATIONS["competition"], "215/648", [6.66, 0.55, 0]),
        (SITUATIONS["overleveled"], "11603/34992", [7.54, 1.00, 0.02]),
        (SITUATIONS["both"], "8077/15552", [15.48, 3.37, 0.17]),
    ],
)
def test_collapse_within_a_year_of_never_paying(snapshot, unskilled, skilled):
    first, *others = (
        chances(lambda _, after: after.ended, on_loss="downsize", admin=admin, **snapshot)["collapsed"]
        for admin in (None, 0, 1, 2)
    )
    assert first == Fraction(unskilled)
    assert [round(100 * float(chance), 2) for chance in others] == skilled


@pytest.mark.parametrize(
    ("percent", "on_loss", "admin", "collapsed", "at_11", "level", "cash"),
    [
        (0, "downsize", None, 0.850544, 0.001015, (4.4528, 2.251), (229_585, 790_641)),
        (0, "downsize", 1, 0.487085, 0.001180, (3.6547, 2.034), (285_925, 841_723)),
        (0, "pay", None, 0, 0.015845, (7.3890, 1.34), (0, 1_695_277)),
        (50, "downsize", None, 0.545793, 0.160991, (9.0017, 2.154), (8_078_086, 13_623_401)),
        (50, "downsize", 1, 0.044250, 0.200996, (7.9385, 2.545), (9_476_087, 13_719_434)),
        (100, "downsize", None, 0, 0.999996, (11, 0.002), (67_064_028, 11_306_007)),
    ],
)
def test_futuron_farms_after_ten_years(start, tmp_path, percent, on_loss, admin, collapsed, at_11, level, cash):
    """The survivors' level and the cash are each a mean and a standard deviation."""
    path = tmp_path / "futuron.yaml"
    path.write_text(json.dumps(sheet(admin=admin, orders={"threats_dealt_with": percent, "on_loss": on_loss})))
    result = Forecaster(start("enterprise", sheet=path), turns=10, runs=RUNS, seed=1, goals=["level = 11"]).forecast()
    assert result.outcomes["collapse"].chance == result.outcomes["ended"].chance == about(collapsed, RUNS)
    assert result.outcomes["level = 11"].chance == about(at_11, RUNS)
    assert result.stats["level"].survivors[-1] == mean_about(*level, RUNS * (1 - collapsed))
    assert result.stats["takings"].mean[-1] == mean_about(*cash, RUNS)
    assert any(f"dealt with {percent}% of the time" in line for line in result.assumptions)
