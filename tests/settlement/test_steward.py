"""What the steward declares, and that it can keep a campaign going."""

from random import Random

import pytest

import demesne
from demesne.engine.run import play
from demesne.engine.run.silent import SilentTurn
from demesne.systems.settlement import SYSTEM
from demesne.systems.settlement.actions.base import declared, described
from tests.settlement.game import Game

STUDIED = {"mining": 1, "fortification": 1}


def plans(game):
    for action in SYSTEM.steward.proposals(game.home, "orders"):
        if action.refusal(game.home) is None:
            action.declare(game.home)
    return {described(game.home, order) for _, order in declared(game.home)}


@pytest.mark.parametrize(
    ("sections", "expected"),
    [
        ({}, {"Tech Enhancement (mining)", "Craft (Smelter I)"}),
        ({"mine": "gems"}, {"Tech Enhancement (mining)", "Craft (Mining tools)"}),
        ({"orders": {"focus": "defense"}}, {"Tech Enhancement (fortification)", "Build (Watchtower)"}),
        ({"population": 44}, {"Recover", "Tech Enhancement (mining)"}),
        ({"ranks": STUDIED, "projects": "shrine"}, {"Build (Shrine)", "Establish Connection (trade route, Market)"}),
        ({"treasury": 200}, {"Sell Product (all stock)", "Produce"}),
        (
            {"ranks": STUDIED, "stock": 1000, "connections": {"Market": "envoy"}},
            {"Sell Product (all stock, Market)", "Craft (Smelter I)", "Produce"},
        ),
    ],
)
def test_the_stewards_week(sections, expected):
    assert plans(Game(**sections)) == expected


@pytest.mark.parametrize(
    ("stance", "sections", "rival", "expected"),
    [
        ("peaceful", {}, {}, set()),
        ("raider", {}, {}, {"Spy (Rival)"}),
        ("raider", {"connections": {"Rival": "spies"}}, {}, {"Raid (Rival)"}),
        ("conqueror", {"connections": {"Rival": "spies"}}, {}, {"Invade (Rival)"}),
        ("raider", {}, {"owner": "players"}, set()),
        ("raider", {}, {"tier": 5}, set()),
        ("raider", {"population": 25}, {}, set()),
    ],
)
def test_it_attacks_only_a_rival_that_it_can_hit_and_spies_first(stance, sections, rival, expected):
    game = Game(orders={"stance": stance}, rival=rival, **sections)
    assert {plan for plan in plans(game) if "Rival" in plan} == expected


@pytest.mark.parametrize(
    ("vigilance", "attack", "weeks_since", "defends"),
    [
        ("after_invasion", "invade", 4, True),
        ("after_invasion", "invade", 5, False),
        ("after_invasion", "raid", 1, False),
        ("after_attack", "raid", 1, True),
        ("never", "invade", 1, False),
        ("always", "raid", 9, True),
    ],
)
def test_when_it_defends(vigilance, attack, weeks_since, defends):
    game = Game(rival={})
    game.do("orders", defend=vigilance)
    game.week(theirs=[f"{attack} target=home"], dice=[2])
    game.idle(weeks_since - 1)
    assert ("Defend" in plans(game)) == defends


@pytest.mark.parametrize("focus", ["mining", "trade", "defense"])
def test_it_prospers_for_ten_years(focus):
    game = Game({"event_chance.weekly": 5}, treasury=2000, orders={"focus": focus})
    SilentTurn(SYSTEM, game.world, Random(1)).play(520)
    assert (game.home.ended, list(SYSTEM.faults(game.home))) == (None, [])
    assert game.home.tier >= 7
    assert len(game.home.holdings) >= 4


def test_three_rivals_play_100_turns(start):
    campaign = start("settlement", example="rivals")
    campaign.apply(demesne.Play(100, auto=True))
    assert (campaign.view().turn, campaign.check()) == (100, [])
    assert any("Redtusk Hold raids" in line.text for entry in campaign.log() for line in entry.lines)


def test_the_steward_gives_no_orders_for_a_settlement_that_ended_in_the_window():
    game = Game(rival={})
    assert next(play.moves(SYSTEM, game.world, auto=True)).kind == "action"
    game.home.ended = "abandoned"
    assert next(play.moves(SYSTEM, game.world, auto=True)).kind == "done"
