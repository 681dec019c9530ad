import pytest

from demesne.systems.kingdom.derived.lots import beside
from tests.kingdom.game import FAIL, PASS, Game
from tests.kingdom.helpers import checked, for_good, land, offered, wears_off

FOUR_ROADS = land(C4="plains, farm, road", C5="hills, mine, road")
NO_MINE = land(C5="hills")
MINE = {"economy": 1, "income": 1}
MINE_CLOSED = {"economy": -1, "income": -1}
NEW_DISTRICT = {"control_dc": 1, "consumption": 1}


def village(game):
    return list(game.kingdom.settlements.values())[-1]


@pytest.mark.parametrize("turns", [1, 4])
def test_a_detour_takes_a_road_and_2_from_economy_checks_for_1d4_turns(turns):
    game = Game(hexes=FOUR_ROADS)
    assert game.event(39, dice=[turns], answers=["no"]) == {"economy": -1, "economy_checks": -2}
    assert game.script.rolled == ["1d4"]
    for _ in range(turns - 1):
        assert game.month(answers=["no"]) == {}
    assert wears_off(game) == {"economy": 1, "economy_checks": 2}
    assert game.month() == {}
    assert game.running == []


@pytest.mark.parametrize(("hex", "price"), [("C4", 1), ("D3", 2), ("C5", 3)])
def test_paying_the_roads_price_ends_a_detour_at_once(hex, price):
    game = Game(hexes=FOUR_ROADS)
    assert game.event(39, dice=[4], answers=["yes"], picks=[hex]) == {"treasury": -price}
    assert game.running == []


def test_a_detour_can_be_paid_off_later():
    game = Game(hexes=FOUR_ROADS)
    game.event(39, dice=[4], answers=["no"], picks=["C5"])
    assert game.do("pay_off", event="detour") == {"treasury": -3, "economy": 1, "economy_checks": 2}


def test_a_highway_is_blocked_and_cleared_like_a_road():
    game = Game(hexes=FOUR_ROADS | {"C5": "hills, highway"})
    assert game.event(39, dice=[2], answers=["no"], picks=["C5"]) == {"economy": -1, "economy_checks": -2}
    assert game.month(answers=["yes"]) == {"treasury": -3, "economy": 1, "economy_checks": 2}


def test_a_detour_needs_an_open_road_that_leads_to_the_capital():
    roadless = land(D4="plains", D3="plains")
    assert not Game(hexes=roadless | {"D2": "plains, road"}).can_happen(39)
    game = Game(hexes=roadless | {"D3": "plains, road", "D2": "plains, road"})
    game.event(39, dice=[2], answers=["no"], picks=["D3"])
    assert game.can_happen(39)
    game.event(39, dice=[2], answers=["no"])
    assert not game.can_happen(39)


def test_a_mine_reopens_for_2_bp_if_economy_passes():
    game = Game()
    assert game.event(40, dice=[PASS], answers=["yes"]) == {"treasury": -2}
    assert checked(game) == ["Economy"]
    assert game.running == []


def test_a_closed_mine_stirs_unrest_until_the_price_rolled_once_is_paid():
    game = Game()
    assert game.event(40, dice=[FAIL, 9], answers=["no"]) == MINE_CLOSED | {"unrest": 1}
    assert game.script.rolled == ["1d20", "2d6"]
    assert game.month(answers=["no"]) == {"unrest": 1}
    assert game.month(answers=["yes"]) == MINE | {"treasury": -9}


def test_the_closed_mines_economy_does_not_help_the_check_to_reopen_it():
    assert Game().event(40, dice=[12], answers=["yes"]) == {"treasury": -2}
    assert Game().event(40, dice=[11, 7], answers=["yes"]) == {"treasury": -7}


def test_a_mine_can_be_reopened_in_the_edict_phase():
    game = Game()
    game.event(40, dice=[PASS], answers=["no"])
    game.skip_to("edict")
    assert game.do("pay_off", event="industrial_accident") == MINE | {"treasury": -2}


def test_abandoning_a_closed_mine_costs_2_from_every_score():
    game = Game()
    game.event(40, dice=[PASS], answers=["no"])
    scores = {"economy": -2, "loyalty": -2, "stability": -2}
    assert game.do("abandon", hex="C5") == scores | {"unrest": 1, "size": -1, "control_dc": -1, "consumption": -1}
    assert game.running == []
    assert for_good(game)


def test_losing_a_closed_mine_unwillingly_costs_no_scores():
    game = Game()
    game.event(40, dice=[PASS], answers=["no"])
    moved = game.event(94, dice=[1, FAIL], answers=["C5", "guards"])
    assert moved == {"unrest": 4, "size": -1, "control_dc": -1, "consumption": -1}
    assert game.running == ["monster_attack"]


def test_an_accident_needs_a_mine_that_is_not_closed_already():
    assert not Game(hexes=NO_MINE).can_happen(40)
    game = Game(hexes=land(D5="hills, mine"))
    game.event(40, dice=[PASS], answers=["no"])
    assert game.can_happen(40)
    game.event(40, dice=[PASS], answers=["no"])
    assert not game.can_happen(40)


@pytest.mark.parametrize(
    ("rolls", "dice", "economy"),
    [
        ((1, 9), "1d2", 1),
        ((10, 12), "1d4", 0),
        ((13, 15), "1d4", 1),
        ((16, 17), "2d4", 0),
        ((18, 19), "2d6", 0),
        ((20,), "3d6", 0),
    ],
)
def test_the_next_hex_claimed_holds_an_old_mine_whose_ore_pays_once(rolls, dice, economy):
    worth = 3 if dice == "3d6" else 2
    for roll in rolls:
        game = Game()
        assert game.event(41) == {}
        moved = game.do("claim", hex="E5", dice=[roll, worth])
        assert (moved["treasury"], moved["economy"], moved["income"]) == (worth - 1, 1 + economy, 1)
        assert game.script.rolled == ["1d20", dice]
        assert for_good(game)


@pytest.mark.parametrize("hex", ["water", "plains, fort", "plains, watchtower", "plains, building", "hills, quarry"])
def test_the_old_mine_waits_for_an_empty_land_hex_and_is_found_only_once(hex):
    game = Game(hexes=land(E5=f"{hex}, unclaimed", C3="hills, unclaimed"))
    game.event(41)
    game.do("claim", hex="E5")
    assert not game.can_happen(41)
    game.do("claim", hex="E3", dice=[10, 1], overrule=True)
    game.do("claim", hex="C3", overrule=True)
    assert [name for name, hex in game.kingdom.hexes.items() if "mine" in hex.improvements] == ["C5", "E3"]
    assert game.can_happen(41)


def test_a_rich_vein_adds_1_bp_a_mine_to_the_next_taxes():
    game = Game(hexes=land(D5="hills, mine", C4="hills, quarry"))
    assert game.event(42) == {"income": 2}
    assert game.step("collect_taxes", dice=[FAIL]) == {"treasury": 5}
    assert game.step("events_begin") == {"income": -2}


def test_a_rich_vein_needs_a_mine_and_passes_over_a_closed_one():
    assert not Game(hexes=NO_MINE).can_happen(42)
    game = Game(hexes=land(D5="hills, mine"))
    game.event(40, dice=[PASS], answers=["no"])
    assert game.event(42) == {"income": 1}


@pytest.mark.parametrize(("die", "kind", "unrest"), [(1, "tenement", 2), (2, "house", -1), (5, "house", -1)])
def test_a_sudden_settlement_is_a_real_one(die, kind, unrest):
    game = Game()
    assert game.event(43, dice=[die], picks=["D5"]) == NEW_DISTRICT | {"unrest": unrest}
    assert game.script.rolled == ["1d6"]
    assert village(game).hex == "D5"
    assert game.buildings(village(game).id) == [kind]


@pytest.mark.parametrize("trade", ["alchemist", "exotic_artisan", "luxury_store", "smithy"])
def test_a_cottage_industry_opens_free_beside_the_house(trade):
    game = Game()
    assert "treasury" not in game.event(43, dice=[6], answers=[trade])
    assert len(offered(game)) == 4
    house, shop = village(game).buildings.values()
    assert (house.kind, shop.kind) == ("house", trade)
    assert shop.lots[0] in beside(tuple(house.lots), False)


@pytest.mark.parametrize(
    ("hex", "empty"), [("plains, farm", True), ("water", False), ("plains, fort", False), ("plains, unclaimed", False)]
)
def test_a_sudden_settlement_needs_claimed_land_where_nobody_lives(hex, empty):
    assert Game(hexes={"D4": "plains", "E4": "plains", "D5": hex}).can_happen(43) is empty


def test_no_village_springs_up_where_the_plague_bars_building():
    game = Game(hexes={"D4": "plains", "D5": "plains"}, settlements={"Stagfall": {"hex": "D4"}})
    game.event(68, dice=[FAIL, FAIL, 1, 1])
    assert not game.can_happen(43)
