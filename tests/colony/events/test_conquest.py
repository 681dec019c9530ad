import pytest

from demesne.systems.colony import SYSTEM
from tests.colony.events.game import FAIL, HERONS, HIT, OTTERS, Game, people

ROUT = (HIT, 1, FAIL)  # one blow, and the foe's morale breaks


def attack(game, key, *dice):
    game.skip_to("orders")
    game.do("attack", target=key)
    game.step("open_orders")
    return game.step("carry_out_orders", dice)


def with_interlopers():
    game = Game()
    game.strike(22, 12)
    return game, list(game.colony.factions)[-1]


@pytest.mark.parametrize("roll", [21, 57])
def test_a_rival_that_may_be_conquered_gives_up_all_its_stores_and_its_survivors(roll):
    game, rival = with_interlopers()
    game.strike(roll)
    game.do("orders", trade_with=rival)
    assert attack(game, rival, *ROUT) == {"factions": -1, "population": 19, "food": 2400, "materials": 1500}
    assert not [effect for effect in game.colony.effects.values() if rival in effect.target]
    assert list(SYSTEM.faults(game.colony)) == []


def test_without_a_claim_a_rival_is_only_plundered():
    game, rival = with_interlopers()
    assert attack(game, rival, *ROUT) == {"materials": 34 * 3 + 5 * 8}


def test_the_crown_has_no_claim_on_the_locals():
    game = Game()
    game.strike(57)
    assert attack(game, OTTERS, *ROUT) == {}


def test_a_plan_to_annex_the_nearest_locals_attacks_them_this_month_and_ends_what_they_were_behind():
    game = Game()
    game.strike(65, answers=["yes"], picks=[HERONS])
    game.strike(55, 1, 1, answers=["yes"])
    game.step("open_orders")
    assert game.step("carry_out_orders", ROUT) == {"factions": -1, "population": 11}
    assert (list(game.colony.factions), game.running, game.notes) == ([OTTERS], [], [])


def test_an_attack_that_beats_a_faction_frees_its_captives_and_ends_its_piracy_and_nobody_elses():
    game = Game()
    game.strike(24)
    game.strike(31, 2, picks=[HERONS])
    game.strike(31, 1, picks=[OTTERS])
    assert attack(game, HERONS, *ROUT) == people(10)
    assert [trouble.place for trouble in game.colony.events.values()] == [OTTERS]


def test_one_rescue_frees_everyone_whom_a_faction_holds():
    game = Game()
    game.strike(31, 1)
    game.strike(31, 2)
    assert (game.hunt(*ROUT)["population"], game.running) == (15, [])
