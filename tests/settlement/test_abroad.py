"""Connections, spies, raids and invasions, between settlements and with places that have no sheet."""

import pytest

from tests.settlement.game import NO_MINING, QUIET, Game

RAID, INVADE = "raid target=rival stat=flexibility", "invade target=rival"
ROUTE = "establish_connection form=trade_route target=rival"
SPIED = {"Rival": "spies"}


@pytest.mark.parametrize(
    ("form", "dc", "gp"), [("embassy", 15, 1000), ("trade_route", 12, 500), ("envoy", 15, 1000), ("scouts", 10, 100)]
)
@pytest.mark.parametrize("short_by", [0, 1])
def test_a_connection_is_one_way_and_paid_for_pass_or_fail(form, dc, gp, short_by):
    game = Game(influence=14, rival={})
    assert game.week(f"establish_connection form={form} target=rival", dice=[dc - 3 - short_by])["treasury"] == -gp
    assert list(game.home.connections.get("rival", ())) == ([] if short_by else [form])
    assert game.rival.connections == {}


@pytest.mark.parametrize(
    ("form", "spy", "raid", "invade", "sale"),
    [("embassy", 1, 1, 1, 1), ("trade route", 0, 0, 0, 4), ("envoy", 1, 0, 0, 1), ("scouts", 2, 2, 2, 0)],
)
def test_what_each_connection_helps_and_against_whom(form, spy, raid, invade, sale):
    for action, help in {"spy": spy, "raid": raid, "invade": invade}.items():
        game = Game(connections={"Rival": form}, rival={})
        assert [game.bonus(f"{action} target={target}") for target in ("market", "rival")] == [1, 1 + help]
    game = Game(connections={"Rival": form}, rival={})
    game.week("sell_product market=rival", dice=[5])
    assert f"a roll of 5+{1 + sale}" in game.story


@pytest.mark.parametrize(("weeks_between", "bonus"), [(2, 3), (3, 1)])
def test_scouts_last_a_month(weeks_between, bonus):
    game = Game(rival={})
    game.week("establish_connection form=scouts target=rival", dice=[20])
    game.idle(weeks_between)
    assert game.bonus(RAID) == bonus


def test_scouts_spent_on_a_spy_do_not_help_the_raid_that_follows():
    game = Game(tier=4, rival={"tier": 9})
    game.week(RAID, "spy target=rival", "establish_connection form=scouts target=rival", dice=[20, 2, 2])
    assert [bonus for bonus, _ in game.checks] == [4, 6, 4]


def test_a_miss_spends_scouts_and_spies_but_only_those_on_that_target():
    game = Game(connections={"Rival": "scouts, spies", "Market": "scouts, spies"}, rival={})
    assert [game.bonus(INVADE), game.bonus(INVADE), game.bonus("invade target=market")] == [5, 1, 5]


def test_repeating_a_connection_only_renews_it():
    game = Game(week=10, connections={"Rival": [{"embassy": 2}, "trade route"]}, rival={})
    game.week("establish_connection form=embassy target=rival", dice=[20])
    assert (game.home.connections["rival"]["embassy"], game.bonus(RAID)) == (61, 2)
    assert "lasts for good" in game.objection(ROUTE)


@pytest.mark.parametrize(("treasury", "answers", "paid"), [(2000, ["yes"], 1000), (2000, ["no"], 0), (1999, [], 0)])
def test_an_embassy_is_renewed_as_its_52nd_week_ends_or_closes(treasury, answers, paid):
    game = Game(NO_MINING, treasury=treasury)
    game.week("establish_connection form=embassy target=market", dice=[20])
    game.idle(50)
    game.week(answers=answers)
    assert game.home.treasury == treasury - 1000 - paid
    assert game.home.connections == ({"market": {"embassy": 104}} if paid else {})


def test_the_stat_that_attacks_is_the_stat_that_defends():
    game = Game(military=14, flexibility=12, rival={"tier": 2, "military": 18, "flexibility": 6})
    game.week("raid target=rival stat=military", INVADE, dice=[2, 2])
    assert game.checks == [(3, 16), (3, 16)]
    game.week("raid target=rival", dice=[2])
    assert game.checks == [(2, 10)]


def test_a_miss_costs_only_output():
    game = Game(rival={"holdings": "shrine"})
    assert game.week(INVADE, dice=[9]) == {"stock": 125}
    assert game.week(RAID, dice=[9]) == {"stock": 187}
    assert (game.rival.population, game.rival.stock, game.rival.treasury) == (50, 500, 20_000)


@pytest.mark.parametrize(
    ("order", "sections", "dice", "bonus", "dead", "loot"),
    [
        (RAID, {}, [3, 4], 1, 3, 400),
        (RAID, {"traits": "warlike"}, [3, 4], 1, 4, 400),
        (RAID, {"connections": SPIED}, [3, 3], 3, 7, 450),
        ("raid target=rival stat=military", {"connections": SPIED}, [3, 3], 1, 7, 450),
        (INVADE, {}, [10], 1, 10, 0),
        (INVADE, {"traits": "warlike", "connections": SPIED}, [10], 3, 15, 0),
    ],
)
def test_damage_and_loot(order, sections, dice, bonus, dead, loot):
    game = Game(NO_MINING, rival={}, **sections)
    assert game.bonus(order, dice=[10, *dice]) == bonus
    assert (game.rival.population, game.rival.treasury, game.home.stock) == (50 - dead, 20_000 - loot, loot)


def test_loot_is_no_more_than_the_victim_has_and_its_orders_may_go_unpaid():
    game = Game(NO_MINING, rival={"stock": 30, "treasury": 250})
    game.week(RAID, theirs=["tech_enhancement field=mining"], dice=[15, 1, 4])
    assert (game.home.stock, game.rival.stock, game.rival.treasury) == (280, 0, 0)
    assert "Rival calls off Tech Enhancement, for want of 250 gp." in game.story


def test_an_invasion_razes_a_finished_building_or_infrastructure_and_its_effect_goes_with_it():
    held = "smelter I, watchtower, walls"
    game = Game(rival={"holdings": held, "projects": {"shrine": 100}})
    game.week(INVADE, dice=[20, 1, 2], picks=["walls"])
    assert (list(game.rival.holdings), list(game.rival.projects)) == (["smelter_i", "watchtower"], ["shrine"])
    game.week(INVADE, dice=[10, 1, 2])
    assert (game.checks[0], list(game.rival.holdings)) == ((1, 11), ["smelter_i"])
    game.week(INVADE, dice=[10, 1])
    assert list(game.rival.holdings) == ["smelter_i"]


def test_defend_comes_before_any_attack_meets_them_all_and_ends_with_the_week():
    game = Game(rival={})
    game.week(RAID, INVADE, theirs=["defend"], dice=[16, 2, 2])
    assert game.checks == [(0, 11), (1, 14), (1, 14)]
    game.week(RAID, dice=[2])
    assert game.checks == [(1, 11)]


def test_a_settlement_emptied_takes_no_more_steps():
    game = Game(rival={"population": 4, "holdings": "shrine", "stock": 10})
    game.week(INVADE, theirs=["produce", "raid target=home"], dice=[1, 15, 9], chance=[QUIET])
    assert (game.rival.ended, game.rival.population, game.rival.stock) == ("abandoned", 0, 10)
    assert (game.home.population, game.world.waiting) == (50, ["home"])
    assert game.objection(RAID) == "Rival is no more."


def test_an_order_against_a_place_that_has_just_fallen_is_called_off():
    game = Game(rival={"population": 1})
    game.week(RAID, INVADE, "sell_product market=rival", dice=[15, 1, 1], chance=[QUIET])
    assert game.story.count("since Rival is no more") == 2


def test_a_target_can_be_a_name_and_a_defense_score():
    game = Game(NO_MINING)
    game.do("add_outsider", name="The Lair", defense=17)
    game.week("spy target=the_lair", "raid target=the_lair stat=flexibility", dice=[15, 14, 2, 4])
    assert (game.checks, game.home.stock) == ([(1, 16), (3, 17)], 600)
    game.week("invade target=the_lair", dice=[16, 5])
    assert game.world.outsiders["the_lair"].losses == 6 + 5
    assert "the GM says what it loses" in game.story


def test_two_places_cannot_share_a_name():
    assert "already a place called Home" in Game().refusal("add_outsider", name="home", defense=3)


def test_an_outsider_attacks_in_the_week_that_the_gm_names():
    game = Game(NO_MINING, flexibility=8)
    game.do("threaten", attacker="market", attack="raid", weeks=1)
    assert game.week() == {}
    assert game.week("defend stat=military", dice=[11, 7, 3, 2]) == {"population": -3, "treasury": -200, "xp": 1}
    assert game.checks == [(0, 11), (5, 12)]
    assert game.week() == {}


def test_an_outsider_that_is_no_more_does_not_attack():
    game = Game(NO_MINING)
    game.do("threaten", attacker="market", attack="invade", bonus=9)
    game.world.outsiders["market"].ended = "burnt"
    assert (game.week(), game.home.threats) == ({}, {})
