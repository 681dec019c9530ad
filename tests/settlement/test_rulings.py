"""The other option of each ruling. The defaults are what the other files test."""

import pytest

from tests.settlement.game import NO_MINING, QUIET, Game

SHRINE, RAID, INVADE = "build item=shrine", "raid target=rival stat=military", "invade target=rival"


def progress(game, *dice, **more):
    game.week(SHRINE, dice=dice, **more)
    return game.home.projects["shrine"].progress


@pytest.mark.parametrize(
    ("option", "defend", "produce"), [("all_but_defend", 0, 3), ("every_action", 3, 3), ("projects_only", 0, 0)]
)
def test_offense(option, defend, produce):
    game = Game({"offense": option}, tier=3)
    assert (game.bonus("defend"), game.bonus("produce"), progress(game, 7)) == (defend, produce, 150)


def test_project_rolls_must_meet_the_dc():
    game = Game({"project_rolls": "must_meet_dc"})
    assert [progress(game, 13), progress(game, 14)] == [0, 225]


def test_a_project_takes_an_action_only_to_start():
    game = Game({"project_actions": "to_start"})
    assert progress(game, 9) == 150
    assert "goes on by itself" in game.objection(SHRINE)
    game.week("defend", "recover", dice=[2, 9, 2])
    assert game.home.projects["shrine"].progress == 300


def test_a_project_is_paid_for_up_front():
    assert Game({"project_cost": "up_front"}, treasury=4999).objection(SHRINE)
    game = Game({"project_cost": "up_front"}, treasury=5000)
    assert ([progress(game, 9), progress(game, 9)], game.home.treasury) == ([150, 300], 0)
    assert game.stats["wealth"] == 5000 + 2 * 250


def test_a_project_is_never_paid_for():
    game = Game({"project_cost": "never"}, treasury=0)
    assert (progress(game, 9), game.home.treasury) == (150, 0)


def test_the_defense_score_is_rolled():
    game = Game({"defense_score": "rolled"}, rival={"military": 14})
    game.week(INVADE, dice=[17, 15])
    assert (game.checks, game.rival.population) == ([(1, 17 + 1 + 2)], 50)


def test_naturals_are_decisive():
    game = Game({"naturals": "decisive"}, culture=40, military=1, population=20, rival={"tier": 10})
    assert progress(game, 1, 1, chance=[QUIET, 20, QUIET]) == 0
    assert "population" not in game.week("recover", dice=[1, 1], chance=[QUIET, 20, QUIET])
    game.week(INVADE, dice=[20, 5])
    assert game.rival.population == 270


@pytest.mark.parametrize(("quiet_weeks", "dcs"), [(2, [13, 11]), (3, [11, 11])])
def test_defend_lasts_until_attacked_or_for_a_month(quiet_weeks, dcs):
    game = Game({"defend_lasts": "until_attacked"}, rival={})
    game.week(theirs=["defend"], dice=[11])
    game.idle(quiet_weeks)
    game.week(RAID, INVADE, dice=[2, 2])
    assert [dc for _, dc in game.checks] == dcs


@pytest.mark.parametrize(
    "order", ["train stat=culture", "tech_enhancement field=mining", "establish_connection form=envoy target=market"]
)
def test_failed_costs_are_waived(order):
    game = Game({"failed_costs": "waived"})
    assert "treasury" not in game.week(order, dice=[2])
    assert game.week(order, dice=[20])["treasury"] < 0


@pytest.mark.parametrize(("order", "dice", "dead"), [(RAID, [15, 2, 1], 2), (INVADE, [15, 2], 6)])
def test_a_spy_adds_damage_only_to_invasions(order, dice, dead):
    game = Game({"spy_damage": "invade_only"}, connections={"Rival": "spies"}, rival={})
    game.week(order, dice=dice)
    assert game.rival.population == 50 - dead


def test_a_spy_helps_either_kind_of_raid():
    assert Game({"spy_raids": "either"}, connections={"Rival": "spies"}, rival={}).bonus(RAID) == 3


def test_only_the_best_connection_counts():
    game = Game({"connections": "best_only"}, connections={"Market": "embassy, envoy, scouts"})
    assert game.bonus("spy target=market") == 1 + 2


@pytest.mark.parametrize(("option", "output"), [("add", 62), ("worst_only", 125)])
def test_output_cuts(option, output):
    assert Game({"output_cuts": option}).week("defend", "raid target=market", dice=[2, 2]) == {"stock": output}


def test_recovery_is_unlimited():
    assert Game({"recovery": "unlimited"}).week("recover", dice=[20])["population"] == 10


def test_loot_is_paid_in_full():
    game = Game({"loot": "in_full"} | NO_MINING, rival={"treasury": 50})
    game.week(RAID, dice=[15, 1, 4])
    assert (game.home.stock, game.rival.treasury) == (400, 0)


@pytest.mark.parametrize(("answer", "moved"), [("yes", {"treasury": 175}), ("no", {"stock": 250})])
def test_the_seller_may_refuse(answer, moved):
    assert Game({"sales": "may_refuse"}).week("sell_product", dice=[2], answers=[answer]) == moved


def test_our_tables_can_be_changed():
    game = Game({"tiers.1.actions": 3, "items.shrine.dc": 20, "prices.10": 200, "events.bandits.gp": 7})
    moved = game.week(SHRINE, "defend", "recover", "sell_product", dice=[2, 4, 2, 9])
    assert moved == {"treasury": 2 * 125 - 5 * 20}
    assert game.event(1, [2, 3]) == {"treasury": -21}
