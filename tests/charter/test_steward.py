import statistics
from random import Random

import pytest

from demesne.engine.run.silent import SilentTurn
from demesne.systems.charter import SYSTEM
from demesne.systems.charter.actions.advanced import Build
from demesne.systems.charter.actions.downtime import Assuage, Bolster
from demesne.systems.charter.faults import faults
from tests.charter.game import Game
from tests.charter.test_creation import NewGame


def futures(turns, example="new", runs=20, **orders):
    game = NewGame(example)
    game.do("orders", **orders)
    for seed in range(runs):
        turn = SilentTurn(SYSTEM, game.world.clone(), Random(seed))
        turn.play(turns)
        yield turn.domain


def first_proposal(game, window):
    game.stand_at(window)
    return next(
        (each for each in SYSTEM.steward.proposals(game.charter, window) if not each.refusal(game.charter)), None
    )


@pytest.mark.parametrize("example", ["new", "mapless"])
def test_a_hundred_turns_leave_a_large_sound_charter(example):
    for charter in futures(100, example, runs=5):
        assert (len(charter.territory) > 30, len(charter.settlements) > 2, charter.anarchy) == (True, True, False)
        assert list(faults(charter)) == []
        assert SYSTEM.figures(charter) == SYSTEM.figures(charter.world.clone().domains["charter"])


def test_bolder_stances_grow_faster():
    stances = ("idle", "cautious", "balanced", "expansionist")
    sizes = [statistics.fmean(len(each.territory) for each in futures(18, stance=stance)) for stance in stances]
    assert 1 == sizes[0] < sizes[1] < sizes[2] < sizes[3]


def test_it_stops_at_its_goal():
    assert {len(charter.territory) for charter in futures(30, runs=5, goal=4)} == {4}


def test_it_cures_a_problem_before_raising_a_trait_and_keeps_its_reserve():
    game = Game("0/3/3/3/3", problems="crime wave", resource_units=12)
    assert first_proposal(game, "projects") == Build("law_enforcement_agency", "charter")
    game.do("orders", reserve=3)
    assert not isinstance(first_proposal(game, "projects"), Build)


def test_it_bolsters_away_a_cult_and_assuages_only_with_what_upkeep_leaves():
    assert first_proposal(Game("2/2/2/0/2", problems="cult activity"), "downtime") == Bolster("magic")
    assert first_proposal(Game(size=9, unrest=3), "downtime") == Assuage()
    assert first_proposal(Game(size=9, unrest=2), "downtime") is None
    assert first_proposal(Game(size=10, unrest=3), "downtime") is None


def test_without_a_map_it_settles_no_sooner_than_one_would_allow():
    for charter in futures(40, "mapless", stance="expansionist"):
        assert len(charter.territory) >= 4 * len(charter.settlements) - 3


def test_fates_and_assumptions_follow_the_state():
    game = Game("0/0/0/0/0", anarchy=True, problems="2")
    assert [name for name, fate in SYSTEM.fates.items() if fate.holds(game.charter)] == [
        "anarchy",
        "recurring_problem",
        "outgrown",
    ]
    game.do("orders", stance="idle")
    assert "never builds" in SYSTEM.assumptions(game.charter)[-1]
