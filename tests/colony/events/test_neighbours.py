import pytest

from demesne.systems.colony.rules import factions
from tests.colony.events.game import FAIL, HERONS, HIT, MISS, OTTERS, Game, people

ROUTED = [MISS, HIT, 1, FAIL]
DUEL_LOST = [HIT, 5, MISS, HIT, 5, MISS, HIT, 5]


@pytest.mark.parametrize(
    ("dice", "moved"), [([1], people(-5)), ([2], {"sound": -1}), ([3, 4], {"treasure": -4}), ([4, 1], {"treasure": -1})]
)
def test_river_raiders_take_something_every_month_from_the_next(dice, moved):
    game = Game(treasure=20)
    assert game.strike(24) == {}
    assert game.month(*dice) == game.month(*dice) == moved


def test_a_parley_that_gets_talkative_ends_the_river_raids():
    game = Game()
    game.strike(24)
    game.order("parley")
    assert game.month(8, 1) == people(-5)
    assert (game.month(9), game.running) == ({}, [])


def test_beating_the_nearest_locals_or_moving_ends_the_river_raids():
    game = Game()
    game.strike(24)
    game.hunt(HIT, 1, FAIL)
    assert "the Heron People" in game.told
    assert game.running == []
    game = Game(events=["24"])
    game.order("move")
    assert (game.month()["damaged"], game.running) == (46, [])


def test_a_gift_of_captives_insults_someone_either_way():
    game = Game()
    assert game.strike(49, 5, answers=["accept"]) == {"population": 25, OTTERS: -2}
    assert game.strike(49, 5, answers=["refuse"]) == {HERONS: -2}
    assert game.stand_in == "refuse"


def test_a_faction_that_an_event_needs_is_created():
    game = Game(factions={"the Heron People": {"distance": 1, "strength": 12}})
    assert game.strike(49, 4, 18, 2, answers=["accept"]) == {"population": 10, "factions": 1, HERONS: -2}


def test_winning_the_challenge_wins_respect():
    game = Game()
    assert game.strike(51, 1, 1, *[MISS, HIT, 5] * 2, answers=["yes"], picks=[OTTERS]) == {OTTERS: 2}
    assert "the prince (AC 14, to-hit +2, 10 HP) against Anne" in game.told
    assert game.stand_in == "yes"


def test_losing_the_challenge_costs_tribute_and_no_life():
    assert Game(treasure=60).strike(51, 1, 4, *DUEL_LOST, 60, answers=["yes", "yes"]) == {"treasure": -60}


@pytest.mark.parametrize(("treasure", "answers"), [(59, ["yes"]), (60, ["yes", "no"])])
def test_tribute_unpaid_brings_the_army(treasure, answers):
    game = Game(treasure=treasure)
    assert game.strike(51, 1, 4, *DUEL_LOST, 60, *ROUTED, answers=answers) == {}
    assert "falls on Hope" in game.told


@pytest.mark.parametrize("counted", ["per_person", "per_group"])
@pytest.mark.parametrize(("roll", "hit_points"), list(enumerate([20, 40, 40, 40, 60, 120], 1)))
def test_refusing_the_challenge_brings_an_army_measured_against_the_colony(roll, hit_points, counted):
    game = Game({"company_hit_points": counted})
    game.strike(51, roll, 1, *ROUTED, answers=["no"])
    assert f"the Heron People (AC 12, to-hit +1, {hit_points} HP" in game.told


def test_a_colony_with_no_leader_cannot_meet_the_challenge():
    game = Game(officers=None)
    game.strike(51, 1, 1, *ROUTED)
    assert "falls on Hope" in game.told


@pytest.mark.parametrize(("roll", "edge"), list(enumerate([(1, 0), (1, 0), (2, 0), (2, 0), (3, 2), (3, 2)], 1)))
def test_new_weapons_arm_the_nearest_locals_once(roll, edge):
    game = Game()
    assert game.strike(56, roll) == game.strike(56, roll) == game.strike(56, 1) == {}
    parties = [factions.war_party(faction) for faction in game.colony.factions.values()]
    assert [(party.to_hit, party.damage) for party in parties] == [edge, (1, 0)]


def test_a_people_on_the_move_is_a_new_local_faction():
    game = Game()
    assert game.strike(62, 5, 17) == {"factions": 1}
    assert (game.newest_faction.kind, game.newest_faction.distance, game.newest_faction.strength) == ("local", 5, 17)


@pytest.mark.parametrize(("treasure", "stand_in"), [(5, "no"), (6, "yes")])
def test_refusing_the_warlord_offends_him(treasure, stand_in):
    game = Game(treasure=treasure)
    assert game.strike(65, answers=["no"], picks=[OTTERS]) == {OTTERS: -2}
    assert (game.stand_in, game.running) == (stand_in, [])


def test_the_warlord_keeps_off_attacks_and_raids_for_as_long_as_he_is_paid():
    game = Game(treasure=7)
    assert game.strike(65, answers=["yes"], picks=[OTTERS]) == game.strike(24) == {}
    game.colony.factions[HERONS].attacking = True
    assert game.month(5) == {"treasure": -5}
    assert "turn back the Heron People" in game.told
    assert game.month(3, 1) == {OTTERS: -2, "population": -5}
    assert game.running == ["river_raiders"]


def test_a_warlord_who_is_at_war_with_the_colony_is_not_paid():
    game = Game(treasure=50)
    game.strike(65, answers=["yes"])
    game.strike(95, answers=["yes"])
    assert (game.month(6), game.running) == ({}, [])


def test_the_warlord_can_be_dismissed():
    game = Game(treasure=50)
    game.strike(65, answers=["yes"])
    game.order("stop")
    assert (game.month(), game.running) == ({HERONS: -2}, [])


@pytest.mark.parametrize(("answer", "moved"), [("yes", {OTTERS: 2}), ("no", {})])
def test_an_alliance_with_the_second_strongest_makes_the_strongest_hostile(answer, moved):
    game = Game()
    assert game.strike(95, answers=[answer]) == moved
    assert [faction.hostile for faction in game.colony.factions.values()] == [answer == "yes", False]
    assert game.stand_in == "no"
