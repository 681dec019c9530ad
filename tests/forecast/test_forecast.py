"""Forecasts of a game small enough to work out by hand."""

import math
from random import Random

import pytest

from demesne import Act, Actor, AddModifier, Answer, BringEvent, Forecaster, Play, Refusal, SetValues
from demesne.forecast.results import interval
from demesne.forecast.tally import Histogram
from tests.forecast.chance import HIT, about, mean_about

RUNS = 4000
ANN = Actor("Ann", "ann")


def test_one_night_follows_the_binomial(glen):
    result = Forecaster(glen, turns=1, runs=RUNS, seed=1, goals=["cattle >= 10"]).forecast()
    cattle, miss = result.stats["cattle"], 1 - HIT
    assert cattle.mean == [mean_about(10 - HIT, math.sqrt(3 * HIT * miss), RUNS)]
    # 8 has 14%, 9 or less 55%, and 11 has 10%.
    assert (cattle.now, cattle.p5, cattle.p25, cattle.p50, cattle.p75, cattle.p95) == (10, [8], [9], [9], [10], [11])
    assert result.outcomes["cattle >= 10"].chance == about(miss**2 + 2 * HIT**2 * miss, RUNS)
    assert result.turns_played == RUNS


def test_futures_that_end_stay_in_the_figures(last_cow):
    result = Forecaster(last_cow, turns=1, runs=RUNS, seed=1).forecast()
    starved = (1 - HIT) * HIT
    assert result.outcomes["ended"].chance == about(starved, RUNS)
    (ruin,) = result.ruin
    assert (ruin.why, ruin.chance, ruin.median_turn) == ("starved", result.outcomes["ended"].chance, 1)
    cattle = result.stats["cattle"]
    assert cattle.p5 == [0]
    assert cattle.survivors[0] * result.standing[0] == pytest.approx(cattle.mean[0])

    longer = Forecaster(last_cow, turns=5, runs=RUNS, seed=1).forecast()
    assert longer.stats["cattle"].p5 == [0] * 5
    assert longer.outcomes["ended"].by_turn[0] == ruin.chance
    assert longer.turns_played == RUNS + sum(round(RUNS * share) for share in longer.standing[:-1])


def test_a_goal_is_missed_by_a_future_that_has_ended(last_cow):
    goals = ["cattle <= 0", "ever cattle <= 0", "never ended", "cattle >= 0"]
    outcomes = Forecaster(last_cow, turns=3, runs=500, seed=1, goals=goals).forecast().outcomes
    ended = outcomes["ended"].chance
    assert ended > 0.15
    assert [outcomes[goal].chance for goal in goals] == pytest.approx([0, ended, 1 - ended, 1 - ended])


def test_an_example_of_ruin_opens_as_a_campaign_that_was_ruined(last_cow, tmp_path):
    forecaster = Forecaster(last_cow, turns=6, runs=50, seed=3)
    future = forecaster.open_future(forecaster.forecast().ruin[0].example, tmp_path / "future")
    assert future.view().ended == "starved"
    assert future.check() == []
    with pytest.raises(Refusal, match="never overwrites"):
        forecaster.open_future(1, last_cow.path)
    with pytest.raises(Refusal, match="has ended"):
        Forecaster(future)


def test_ruin_names_its_last_blow_and_what_was_running(start):
    kingdom = start(example="midgame")
    kingdom.apply(BringEvent("89", dice=[1, 1], auto=True))
    kingdom.apply(SetValues({"unrest": 19, "stability": 0}))
    (ruin,) = Forecaster(kingdom, turns=1, runs=20, seed=1).forecast().ruin
    assert (ruin.why, next(iter(ruin.last_blows)), ruin.troubles["Bandit Activity"]) == ("anarchy", "Stability", 1)


def test_what_has_been_rolled_in_an_open_move_stands(glen):
    glen.apply(Play())
    glen.apply(Act("raid", {"target": "blue"}, auto=True))
    glen.apply(Act("done", domain="blue"))
    glen.apply(Act("done", dice=[12]))
    assert glen.view().question.topic == "loot"
    # Red's raid has hit, Blue stays at home, and Grey may hit.
    for actor in (Actor("GM", "gm"), ANN):
        result = Forecaster(glen, actor, turns=1, runs=200, seed=1, goals=["cattle >= 10"]).forecast()
        assert result.outcomes["cattle >= 10"].chance == 1


def test_the_campaigns_own_seed_plays_no_part(start):
    one, other = (Forecaster(start("rivals", seed), runs=30, seed=5).forecast() for seed in (1, 2))
    assert one == other
    assert one.stats != Forecaster(start("rivals"), runs=30, seed=6).forecast().stats


def test_a_players_forecast_is_the_same_whatever_the_secrets(start):
    plain, secretive = start("rivals"), start("rivals")
    for campaign in (plain, secretive):
        campaign.apply(Play())
    secretive.apply(AddModifier("might", -5, secret=True))
    secretive.apply(Act("raid", {"target": "grey"}, domain="blue"))
    secretive.apply(Answer("yes", domain="blue"))
    secretive.apply(BringEvent("2", preview=True))
    known = [Forecaster(campaign, ANN, runs=40, seed=1).forecast() for campaign in (plain, secretive)]
    assert known[0].stats == known[1].stats
    assert Forecaster(secretive, runs=40, seed=1).forecast().stats != known[1].stats


@pytest.mark.parametrize(
    ("count", "runs", "expected"),
    # Newcombe (1998), "Two-sided confidence intervals for the single proportion", table I.
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_wilsons_interval(count, runs, expected):
    assert interval(count, runs) == pytest.approx(expected, abs=5e-5)


@pytest.mark.parametrize("most", [300, 10**9])
@pytest.mark.parametrize("batch", [1, 70, 3000])
def test_percentiles_agree_with_sorting_however_the_futures_are_batched(most, batch):
    rng, spread = Random(1), Histogram()
    values = [rng.randint(-most, most) for _ in range(3000)]
    for first in range(0, len(values), batch):
        part = Histogram()
        part.add(values[first : first + batch])
        spread.merge(part)
    exact = [sorted(values)[place] for place in (149, 1499, 2849)]
    assert spread.percentiles((5, 50, 95)) == (exact if most == 300 else [int(float(f"{n:.3g}")) for n in exact])
    assert spread.total == sum(values)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"goals": ["catle > 3"]}, "Did you mean 'cattle'"),
        ({"goals": ["cattle"]}, "Compare one stat with a number"),
        ({"goals": ["1 < cattle < 3"]}, "Compare one stat with a number"),
        ({"goals": ["cattle > many"]}, "no stat 'many'"),
        ({"goals": ["cattle >"]}, "whole number"),
        ({"turns": 5000}, "at most 1,200"),
        ({"runs": 0}, "at least 1"),
    ],
)
def test_bad_requests_are_refused_before_any_work(glen, options, words):
    with pytest.raises(Refusal, match=words):
        Forecaster(glen, **options)


def test_a_goal_can_name_a_month_or_a_season(start):
    goals = ["ever month is Desnus", "ever winter", "spring and size >= 0"]  # it is Pharast, and Desnus ends the spring
    forecast = Forecaster(start("kingdom"), turns=2, runs=2, seed=1, goals=goals).forecast()
    assert [forecast.outcomes[goal.lower()].chance for goal in goals] == [1, 0, 1]
