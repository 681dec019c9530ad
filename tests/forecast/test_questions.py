"""A forecast answers the question that was asked."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import demesne
from demesne import Draft, Forecaster, Refusal, SetValues
from demesne.engine.run.registry import load_system
from demesne.forecast import pictures, tables
from demesne.forecast.futures import Futures
from demesne.forecast.goals import read_aim
from demesne.forecast.sweeps import read_grid
from tests.conftest import SHEETS
from tests.forecast.chance import HIT, about

BETTER_LOW = {
    "kingdom": {"control_dc", "unrest", "consumption", "infamy"},
    "charter": {"threshold", "unrest", "upkeep"},
    "colony": {"treasure_stolen", "food_spoiled", "starved", "fallen", "failed_purchases"},
    "settlement": set(),
    "enterprise": set(),
}


def ranked(comparison):
    return [option.name for option in sorted(comparison.options, key=lambda option: option.rank)]


@pytest.mark.parametrize("name", BETTER_LOW)
def test_a_stat_is_aimed_the_way_that_is_better_unless_told_otherwise(name):
    system = load_system(name)
    assert {stat.id for stat in system.stats if read_aim(system, stat.title).sign < 0} == BETTER_LOW[name]
    for stat in system.stats:
        assert [read_aim(system, f"{way} {stat.id}").sign for way in ("low", "high")] == [-1, 1]


def test_a_house_formula_keeps_its_stats_direction(start):
    campaign = start(packs=[{"name": "Frugal", "formulas": {"consumption": "size"}}])
    result = Forecaster(campaign, turns=1, runs=2).compare("done", aim="consumption")
    assert result.aim == "lower Consumption after 1 turn"


def test_ranking_by_unrest_prefers_calm(start):
    ahead = Forecaster(start(sheet=SHEETS / "kingdom" / "totals-only.yaml"), turns=1, runs=10, seed=1)
    assert ranked(ahead.compare("Riot: unrest=9", "Calm: unrest=0", aim="unrest")) == ["Calm", "Riot"]


@pytest.mark.parametrize("aim", ["", "treasury", "unrest", "high unrest", "never debt", "ever treasury > 5", "infamy"])
def test_certain_ruin_ranks_last_whatever_figures_it_leaves(start, aim):
    """At Unrest 20 a kingdom falls into anarchy."""
    ahead = Forecaster(start(sheet=SHEETS / "kingdom" / "totals-only.yaml"), turns=2, runs=6, seed=1)
    result = ahead.compare("Doom: treasury=100000; unrest=60", "Plain: steward", aim=aim)
    assert [option.forecast.standing[-1] for option in result.options] == [0, 1]
    assert ranked(result) == ["Plain", "Doom"]


def test_ruin_can_be_what_is_asked_for(last_cow):
    result = Forecaster(last_cow, turns=1, runs=1000, seed=1).compare("Hide: done", aim="ever ended")
    assert (result.options[0].rank, result.options[0].score) == (1, about(HIT, 1000))


def test_a_ruined_future_scores_nothing_in_the_table_and_the_chart(last_cow):
    """Red's Might stays 1 or more, but for a Murrain; what counts is whether Blue takes the last cow."""
    last_cow.apply(demesne.AddModifier("might", 99))
    result = Forecaster(last_cow, turns=1, runs=1000, seed=1).compare("Hide: done", aim="might")
    hide = result.options[0]
    assert hide.forecast.stats["might"].mean == [pytest.approx(100, abs=1)]
    assert (result.ruin_counts_as, hide.score / 100, hide.low) == (0, about(1 - HIT, 1000), 0)
    assert pictures.chart(result).panels[0].marks[0].value == hide.score
    assert "counting ruin as 0" in result.verdict
    swept = Forecaster(last_cow, turns=1, runs=20, seed=1).sweep({"raid_dc": "3,8,200"}, aim="might")
    assert pictures.chart(swept).panels[0].series[0].values == [option.score for option in swept.options]


def test_where_lower_is_better_ruin_is_worse_than_any_future_that_lasts(last_cow):
    """Hiding ends with one cow or none. Raiding ends with at most two."""
    result = Forecaster(last_cow, turns=1, runs=1000, seed=1).compare("Hide: done", aim="low cattle")
    assert result.ruin_counts_as == 4
    assert (result.options[0].score - 1) / 3 == about(HIT, 1000)


def test_a_fate_is_looked_for_in_every_turn_however_it_is_named(last_cow):
    outcomes = Forecaster(last_cow, turns=2, runs=50, seed=1, goals=["ended or ended"]).forecast().outcomes
    assert outcomes["ended or ended"].chance == outcomes["ended"].chance > 0


def test_the_verdict_begins_with_the_goal_in_words(glen):
    glen.apply(SetValues({"cattle": 2000}))
    result = Forecaster(glen, turns=1, runs=5, goals=["ever cattle >= 1,000"]).forecast()
    assert tables.verdict(result).startswith("Cattle reaches at least 1,000: 100% of futures.")


def test_a_forecast_says_that_it_leaves_the_draft_out(glen):
    glen.apply(Draft("raid", {"target": "blue"}))
    assert "It leaves out the draft's 1 order." in Forecaster(glen, turns=1, runs=1).forecast().assumptions


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("1,000", "1000"),
        ("1,500,000", "1500000"),
        ("1,000,000,000", "1000000000"),
        ("1,000,2,000", "1000 2000"),
        ("2,500,1,500", "2500 1500"),
        ("500,750,1,000", "500 750 1000"),
        ("100,000,200,000", "100000 200000"),
        ("-1,000,0,1,000", "-1000 0 1000"),
        ("1,000 2,000", "1000 2000"),
        ("1 000, 2 500", "1000 2500"),
        ("500; 1,500", "500 1500"),
        ("10,100", "10 100"),
        ("300,100,200", "300 100 200"),
        ("100 200 300", "100 200 300"),
        ("0, 10 20,", "0 10 20"),
        ("500..1,500:500", "500 1000 1500"),
        ("1,000..3,000:1,000", "1000 2000 3000"),
        ("1..3,100", "1 2 3 100"),
        ("100..0:50", "100 50 0"),
        ("1 to 3", "1 2 3"),
        ("1d6,2d6", "1d6 2d6"),
        ("none, 1,000", "none 1000"),
        (["1,000", 2000], "1000 2000"),
    ],
)
def test_values_as_people_type_them(typed, values):
    assert read_grid({"x": typed}) == {"x": values.split()}


@given(st.sets(st.integers(-(10**7), 10**7), min_size=2, max_size=6), st.sampled_from([", ", "; ", ";"]))
def test_numbers_with_thousands_commas_read_back(numbers, parting):
    typed = parting.join(f"{number:,}" for number in sorted(numbers))
    assert read_grid({"x": typed})["x"] == [str(number) for number in sorted(numbers)]


@pytest.mark.parametrize("typed", ["1,500", "100,200, 300"])
def test_values_that_read_two_ways_are_refused(typed):
    with pytest.raises(Refusal, match="Cannot tell where each value of x ends"):
        read_grid({"x": typed})


def test_bad_plans_are_reported_beside_the_others_results(glen):
    ahead = Forecaster(glen, turns=1, runs=30, seed=1)
    bad = {
        "A: riad": "'raid'",
        "B: catle=3": "'cattle'",
        "C: raid target=red": "can never",
        "D: steward x=1": "stew",
    }
    result = ahead.compare("done", *bad, "loot=two")
    assert result.options == ahead.compare("done", "loot=two").options
    assert [each.name for each in result.refused] == ["A", "B", "C", "D"]
    assert all(words in each.why for words, each in zip(bad.values(), result.refused, strict=True))
    assert "4 options could not be played" in tables.verdict(result)
    assert [option.name for option in ahead.compare("done", "riad").options] == ["done", "Leave it to the steward"]


def test_a_bad_value_costs_a_sweep_only_its_own_cells(glen):
    result = Forecaster(glen, turns=1, runs=4, seed=1).sweep({"cattle": "5,many,6,7", "loot": "one,two"})
    assert (len(result.options), [each.cell["cattle"] for each in result.refused]) == (6, ["many", "many"])
    assert pictures.chart(result).panels[0].places == [5, 6, 7]
    assert "Could not be played" in [block.title for block in tables.blocks(result)]


def test_a_rule_that_fails_under_one_plan_spares_the_others(glen, monkeypatch):
    def begin(futures, number, usual=Futures.begin):
        if futures.job.orders and number >= 12:
            raise ZeroDivisionError("no herd")
        return usual(futures, number)

    monkeypatch.setattr(Futures, "begin", begin)
    result = Forecaster(glen, turns=1, runs=30, seed=1).compare("done", "loot=one", "loot=two")
    assert [each.why for each in result.refused] == ["A rule failed in future 12 (ZeroDivisionError: no herd)."]
    assert len(result.options) == 2
