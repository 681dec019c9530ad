"""The steward values homebrew by its effects, and forecasts play it."""

import pytest

import demesne
from demesne import BringEvent, Forecaster, Play, Refusal
from tests.forecast.chance import about
from tests.packs.conftest import kingdom_with, pack

TITHE = "every_turn: [{title: Tithe, do: {change: {cattle: 5}}}]"
QUIET = "without: {steps: [resolve_raids, roll_events]}"


def proposed(game):
    action = next(iter(game.system.steward.proposals(game.domain, "edict")))
    return action if action.id() == "deal" else None


@pytest.mark.parametrize(
    ("terms", "taken"),
    [
        ("cost: 3, do: {change: {treasury: 1d6}}", True),
        ("cost: 4, do: {change: {treasury: 1d6}}", False),
        # It passes half the time, and by 5 a quarter of the time.
        ("cost: 4, do: {check: economy, success: {change: {treasury: 9}}}", True),
        ("cost: 5, do: {check: economy, success: {change: {treasury: 9}}}", False),
        ("cost: 4, do: {check: economy, triumph: {change: {treasury: 17}}}", True),
        ("cost: 4, do: {check: economy, triumph: {change: {treasury: 15}}}", False),
        ("cost: 1, do: {roll: 2d6, rows: {12: {change: {treasury: 37}}}}", True),
        ("cost: 1, do: {roll: 2d6, rows: {12: {change: {treasury: 35}}}}", False),
        ("cost: 3, do: {change: {stability: 1}}", True),
        ("cost: 3, do: {modifier: {stability: 1}, turns: 1}", False),
        ("do: {change: {treasury: 1, unrest: 2}}", False),
        ("cost: 38, do: {change: {treasury: 100}}", False),  # it keeps its reserve
        ("do: [end, {change: {treasury: 100}}]", False),
    ],
)
def test_the_steward_takes_an_action_that_is_worth_its_price(terms, taken):
    assert bool(proposed(kingdom_with(f"actions: [{{title: Deal, {terms}}}]"))) == taken


def test_the_steward_picks_the_best_way_to_take_it():
    text = "actions: [{title: Deal, fields: {n: {options: {a: 1, b: 4, c: 9}}}, "
    text += "cost: n * n, do: {change: {treasury: 8 * n}}}]"
    assert proposed(kingdom_with(text)).n == "b"


@pytest.mark.parametrize(("ransom", "answer"), [(5, "pay"), (9, "endure")])
def test_the_steward_pays_to_end_a_trouble_if_that_is_cheaper(glen, ransom, answer):
    options = f"[{{option: Endure, do: {{change: {{cattle: -2}}}}}}, {{option: Pay, cost: {ransom}, do: end}}]"
    campaign = glen(f"events: [{{title: Siege, continues: yes, do: {{choose: Well?, options: {options}}}}}]")
    campaign.apply(BringEvent("Siege"))
    assert campaign.view().suggestion() == answer


def test_its_suggestion_does_not_betray_a_secret(glen):
    options = "[{option: Safe, do: {change: {cattle: 3}}}, {option: Bold, do: {change: {cattle: might}}}]"
    campaign = glen(f"events: [{{title: Fork, do: {{choose: Well?, options: {options}}}}}]")
    campaign.apply(demesne.AddModifier("might", 9, secret=True))
    campaign.apply(BringEvent("Fork"))
    assert campaign.view(campaign.player()).question.default == "safe"


def test_a_forecast_gives_homebrews_exact_odds_on_any_number_of_workers(glen):
    campaign = glen(
        f"{QUIET}\nevery_turn: [{{title: Hunt, do: {{check: 2d6, dc: 9, success: {{change: {{cattle: 1}}}}}}}}]"
    )
    one, two = (Forecaster(campaign, turns=1, runs=3000, seed=1, workers=count).forecast() for count in (1, 2))
    assert one.stats["cattle"].mean[0] - 10 == about(10 / 36, 3000)
    assert one.stats == two.stats


def means(comparison):
    return {option.name: option.forecast.stats["cattle"].mean[-1] for option in comparison.options}


def test_a_sweep_compares_the_game_with_and_without_a_pack(glen):
    campaign = glen(QUIET)
    other = pack(TITHE.replace("5", "1"), "Other")
    campaign.apply(demesne.AddPack(pack(TITHE, "Tithe")))
    saved = campaign.path.read_bytes()
    comparison = Forecaster(campaign, turns=2, runs=2).sweep({"pack": ["none", "tithe", other]})
    assert means(comparison) == {"pack=none": 10, "pack=tithe": 20, "pack=Other": 12}
    assert campaign.path.read_bytes() == saved
    with pytest.raises(Refusal, match="Did you mean 'tithe'"):
        Forecaster(campaign).sweep({"pack": "none,tith"})


def test_a_sweep_can_start_from_the_packs_own_question(glen):
    campaign = glen(QUIET)
    options = "[{option: A, do: {change: {cattle: 1}}}, B]"
    asks = f"every_turn: [{{title: Fork, after: orders, do: {{choose: Well?, options: {options}}}}}]"
    campaign.apply(demesne.AddPack(pack(asks, "Fork")))
    for command in (Play(), demesne.Act("done"), demesne.Act("done", domain="blue")):
        campaign.apply(command)
    assert means(Forecaster(campaign, turns=2, runs=2).sweep({"pack": "none,fork"})) == {
        "pack=none": 10,
        "pack=fork": 12,
    }
