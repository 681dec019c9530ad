import pytest

from demesne.systems.colony.rules import factions
from tests.colony.events.game import FAIL, HERONS, HIT, MISS, OTTERS, Game, harvest, people


def befriended():
    game = Game()
    assert game.strike(46, 2, 9, 1, answers=["yes"]) == {"factions": 1, HERONS: -2, OTTERS: -2}
    return game


def test_unpopular_friends_pay_4_a_month_and_sour_the_other_locals_until_dropped():
    game = befriended()
    assert (game.stand_in, factions.standing(game.colony, list(game.colony.factions)[-1])) == ("yes", 0)
    assert game.harvest() == harvest(treasure=4)
    assert (game.month(), game.harvest()) == ({}, harvest(treasure=4))
    game.order("stop")
    assert (game.month(), game.harvest()) == ({HERONS: 2, OTTERS: 2}, harvest())


def test_the_friendship_does_not_outlast_a_war():
    game = befriended()
    game.newest_faction.hostile = True
    assert game.month(6) == {HERONS: 2, OTTERS: 2}


@pytest.mark.parametrize(
    ("roll", "wares"), list(enumerate(["pearls", "delicacies", "orchids", "poisons", "gourds", "potions"], 1))
)
def test_unpopular_friends_can_be_refused(roll, wares):
    game = Game()
    assert game.strike(46, 2, 9, roll, answers=["no"]) == {"factions": 1}
    assert wares in game.told
    assert game.harvest() == harvest()


def cheating():
    game = Game()
    assert game.strike(70, 4, picks=[OTTERS]) == {}
    assert game.refusal("sell", goods="food", amount=41)
    assert game.do("sell", goods="materials", amount=40) == {"materials": -40, "treasure": 40}
    return game


def test_gold_for_trinkets_is_offered_monthly_and_risked_only_after_a_months_trading():
    game = cheating()
    game.step("ships")
    game.month(2, 7)
    assert (game.visitor.stock["treasure"], game.rates(game.visitor)) == (70, [1, 1])
    game.step("ships")
    game.month(12)
    assert game.visitor.stock["treasure"] == 120
    game.step("ships")
    game.order("stop")
    assert (game.month(), game.running, game.colony.visitors) == ({}, [], {})


def test_cheated_locals_turn_hostile_and_attack_even_if_the_trade_is_stopped():
    game = cheating()
    game.step("ships")
    game.order("stop")
    game.month(1, MISS, HIT, 1, FAIL)
    assert "the Otter Clans falls on Hope" in game.told
    assert (game.colony.factions[OTTERS].hostile, game.running, game.colony.visitors) == (True, [], {})


def test_gold_for_trinkets_rolled_again_brings_no_second_trader():
    game = cheating()
    game.strike(70)
    assert game.visitor.stock["treasure"] == 0


def test_the_interpreter_is_a_guide_who_ends_language_tests():
    game = Game()
    assert game.strike(71) == {"officers": 1}
    assert list(game.colony.officers.values())[-1].skills["guide"] == 3
    game.strike(62, 1, 10)
    with game.scripted([7]):
        factions.react(game.colony, game.script, list(game.colony.factions)[-1])
    assert game.newest_faction.understood


def test_a_taste_for_dumplings_brings_a_faction_to_market_for_the_next_1d4_months():
    game = Game()
    assert game.strike(80, 2, picks=[OTTERS]) == {}
    assert not game.colony.visitors
    for _ in range(2):
        game.month(3, 7, 7, 7)
        assert (game.visitor.name, game.rates(game.visitor)) == ("the Otter Clans", [6, 10])
        game.step("ships")
    assert (game.month(), game.running, game.colony.visitors) == ({}, [], {})


def test_a_hostile_faction_does_not_come_for_dumplings():
    game = Game()
    game.strike(80, 1)
    game.colony.factions[HERONS].hostile = True
    assert (game.month(6), game.colony.visitors) == ({}, {})


@pytest.mark.parametrize(("answer", "moved"), [("yes", {"treasure": 20, "population": -5}), ("no", {})])
def test_marriages_of_state(answer, moved):
    game = Game()
    assert (game.strike(81, answers=[answer]), game.stand_in) == (moved, "no")


@pytest.mark.parametrize(("unit", "size"), [("groups", 5), ("people", 1)])
def test_two_peoples_take_1d6_months_to_get_along(unit, size):
    game = Game({"newcomers": unit})
    assert game.strike(100, 60, 2, answers=["yes"]) == people(60 * size)
    assert [game.month() for _ in range(3)] == [{"morale": -1}, {}, {"morale": 1}]


def test_a_second_people_can_be_turned_down():
    game = Game()
    assert (game.strike(100, 60, answers=["no"]), game.stand_in, game.month()) == ({}, "no", {})


def test_a_hostile_faction_lays_out_no_gold():
    game = Game(events=["70"])
    game.colony.factions[game.colony.events["gold_for_trinkets"].place].hostile = True
    assert (game.month(6), game.running, game.colony.visitors) == ({}, [], {})
