import pytest

from demesne.systems.colony.rules import corporation, factions
from tests.colony.events.game import FAIL, HIT, MISS, OTTERS, PASS, Game, people

ROUTED = [MISS, HIT, 1, FAIL]  # the attacker misses, is scratched, and runs


def test_raiders_who_are_destroyed_leave_their_stores():
    game = Game()
    assert game.strike(13, MISS, HIT, 4, PASS, MISS, HIT, 6) == {"food": 10, "treasure": 5}
    assert "the raiders (AC 12, to-hit +1, 10 HP, morale 7) against Hope" in game.told


def test_raiders_who_are_driven_off_leave_only_the_damage():
    moved = Game().strike(13, HIT, 6, PASS, HIT, 1, FAIL)
    assert moved == {"sound": -1, "damaged": 1, "population": -10}


def test_raiders_take_a_colony_that_loses_heart():
    game = Game()
    game.strike(13, HIT, 1, FAIL)
    assert game.colony.ended == "surrendered"


def test_war_at_home_makes_an_enemy_of_a_rival_who_is_created_if_need_be():
    game = Game()
    assert game.strike(21, 2, 10) == {"factions": 1}
    assert game.strike(21) == {}
    assert game.newest_faction.kind == "rival"
    assert factions.standing(game.colony, list(game.colony.factions)[-1]) == -3


@pytest.mark.parametrize(("miles", "hexes"), [(4, 1), (12, 2), (13, 3), (24, 4)])
def test_interlopers(miles, hexes):
    game = Game()
    assert game.strike(22, miles) == {"factions": 1}
    rival = game.newest_faction
    assert (rival.kind, rival.distance, rival.stores) == ("rival", hexes, {"food": 2400, "materials": 1500})
    assert "(AC 10, to-hit +3, 20 HP, morale 9)" in factions.war_party(rival).described(game.colony)


def test_the_taken_can_be_ransomed_at_1_treasure_a_head():
    game = Game(treasure=14)
    assert game.strike(31, 3, picks=[OTTERS]) == people(-15)
    assert game.month() == {}
    game.order("ransom")
    assert game.month() == {}
    game.colony.treasure = 15
    assert game.month() == {"treasure": -15, "population": 15}
    assert (game.running, game.colony.mercenaries) == ([], 15)


def test_the_taken_are_freed_by_beating_their_captors_one_band_at_a_time():
    game = Game()
    game.strike(31, 2, picks=[OTTERS])
    game.strike(31, 1)
    assert game.hunt(HIT, 1, FAIL)["population"] == 10
    assert "the Otter Clans (AC 12, to-hit +1, 8 HP" in game.told
    assert game.running == ["taken"]


def test_castaways_add_4_groups_and_a_fine_for_the_next_ship():
    game = Game(food=500)
    assert game.strike(64, 5, answers=["yes"]) == people(20)
    assert (game.stand_in, corporation.due(game.colony, 6)) == ("yes", 65)
    assert game.ship() == {"wealth": -1}
    assert game.ship() == {}


def test_castaways_can_be_turned_away_as_they_are_when_food_is_short():
    game = Game(food=499)
    assert game.strike(64, answers=["no"]) == {}
    assert (game.stand_in, corporation.due(game.colony, 6)) == ("no", 60)


@pytest.mark.parametrize("roll", [1, 2])
def test_a_foreign_squadron_may_trade(roll):
    game = Game()
    assert game.strike(66, roll, 9, 3, 7, 7, 7) == {}
    assert game.do("sell", goods="food", amount=60) == {"food": -60, "treasure": 10}


@pytest.mark.parametrize(("roll", "answers"), [(3, ["fight"]), (4, ["fight"]), (5, []), (6, [])])
def test_a_foreign_squadron_may_attack(roll, answers):
    game = Game()
    assert game.strike(66, roll, *ROUTED, answers=answers) == {}
    assert "the marines (AC 12, to-hit +2, 30 HP, morale 8) against Hope" in game.told


def test_the_colony_can_move_rather_than_fight_and_leaves_the_troubles_of_the_place_behind():
    game = Game(events=["16", "24", "23"])
    assert game.strike(66, 3, answers=["move"])["damaged"] == 46
    assert (game.stand_in, game.harvest(), game.running) == ("fight", {}, ["short_pay"])


def pirates():
    game = Game()
    assert game.strike(73, 7, 7, 7) == {}
    return game


def test_hungry_pirates_pay_well_and_are_no_danger_if_nothing_is_traded():
    game = pirates()
    assert game.rates(game.visitor) == [1, 6]
    game.step("ships")
    assert (game.month(), game.running) == ({}, [])


@pytest.mark.parametrize(("roll", "leader"), [(10, "Bram"), (11, "Anne")])
def test_trading_with_pirates_hangs_the_leader_one_time_in_ten(roll, leader):
    game = pirates()
    assert game.do("sell", goods="food", amount=30) == {"food": -30, "treasure": 30}
    game.step("ships")
    assert game.month(roll) == {}
    game.ship(1)
    assert game.leader.name == leader


def test_pirates_whom_the_gm_brings_between_turns_are_as_risky():
    game = Game()
    game.event(73, [7, 7, 7])
    game.month()
    game.do("sell", goods="food", amount=1)
    game.step("ships")
    game.month(1)
    assert game.notes == ["The next ship arrests the leader for piracy"]
