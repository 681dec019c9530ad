"""Exact odds: by trying every die, and by forecasts, which must come within four standard errors."""

import json
import statistics
from collections import Counter

import pytest

import demesne
from demesne import Act, Play
from tests.forecast.chance import about
from tests.settlement.game import NO_MINING, PLAIN, Game

RUNS = 2000
D20 = range(1, 21)
HARMLESS = {"saves.dc": -100, "experience.save": 0}


def first_step(game, order, step, die):
    game.declare(order)
    return game.step(step, [die])


@pytest.mark.parametrize(
    ("offense", "gains"), [("all_but_defend", {0: 9, 2: 5, 3: 5, 4: 1}), ("every_action", {0: 7, 2: 5, 3: 5, 4: 3})]
)
def test_what_defend_gains(offense, gains):
    games = [Game({"offense": offense}, tier=2, military=15) for _ in D20]
    for die, game in zip(D20, games, strict=True):
        first_step(game, "defend", "prepare", die)
    assert Counter(game.home.bonus("guard") for game in games) == gains


def test_recover_averages_under_4():
    gains = [first_step(Game(resistance=14, population=1), "recover", "work", die).get("population", 0) for die in D20]
    assert statistics.fmean(gains) == pytest.approx(3.9)


@pytest.mark.parametrize(("influence", "price"), [(8, 93.75), (10, 96.25), (16, 103.75), (22, 110.5)])
def test_the_mean_price(influence, price):
    sales = [first_step(Game(influence=influence, stock=100), "sell_product", "sell", die)["treasury"] for die in D20]
    assert statistics.fmean(sales) == pytest.approx(price)


@pytest.fixture
def begin(tmp_path):
    def begin(rules, **settlements):
        """No settlement has any actions, so the steward adds nothing to what is under way."""
        sheet = tmp_path / "sheet.yaml"
        sheet.write_text(json.dumps({"settlements": {name: PLAIN | more for name, more in settlements.items()}}))
        rules = {name: str(value) for name, value in (rules | {"tiers.1.actions": 0}).items()}
        return demesne.new("settlement", tmp_path / "game.demesne", sheet=sheet, seed=1, rules=rules)

    return begin


@pytest.mark.parametrize(
    ("item", "percents"),
    [
        ("shrine", {19: 1.0097, 21: 13.7252, 22: 29.7084, 23: 50, 24: 69.5102, 25: 84.1788, 27: 97.3725}),
        ("smelter I", {5: 1.6602, 6: 19.2675, 7: 55.1036, 8: 84.1060, 9: 96.3629, 10: 99.4485}),
    ],
)
def test_when_a_project_is_finished(begin, item, percents):
    campaign = begin(
        HARMLESS | {"project_actions": "to_start"}, home={"culture": 16, "technology": 16, "projects": item}
    )
    finished = demesne.Forecaster(campaign, turns=max(percents), runs=RUNS, seed=1).forecast().outcomes["finished"]
    for week, percent in percents.items():
        assert finished.by_turn[week - 1] == about(percent / 100, RUNS)


def test_when_the_first_event_comes(begin):
    """Every save passes, and nothing else earns experience."""
    forecaster = demesne.Forecaster(
        begin({"saves.dc": -100}, home={}), turns=20, runs=RUNS, seed=1, goals="ever xp >= 1"
    )
    by_week = forecaster.forecast().outcomes["ever xp >= 1"].by_turn
    percents = {1: 5, 2: 14.5, 3: 27.325, 4: 41.86, 5: 56.395, 6: 69.4765, 8: 88.0958, 10: 96.7264, 20: 100}
    for week, percent in percents.items():
        assert by_week[week - 1] == about(percent / 100, RUNS)


def test_the_odds_of_an_invasion(begin):
    """+5 against a defense score of 13, and a resistance roll at +3."""
    victim = {"military": 14, "resistance": 14, "holdings": "shrine", "owner": "them"}
    campaign = begin(NO_MINING | {"event_chance.weekly": 0}, victim=victim, army={"military": 18})
    campaign.apply(Play())
    campaign.apply(Act("invade", {"target": "victim"}, domain="army", overrule=True))
    hit, razed = goals = ["population < 50", "wealth < 25000"]
    outcomes = demesne.Forecaster(campaign, turns=1, runs=RUNS, seed=1, goals=goals).forecast().outcomes
    assert outcomes[hit].chance == about(0.65, RUNS)
    assert outcomes[razed].chance == about(0.485, RUNS)
    assert outcomes["invaded"].chance == 1
