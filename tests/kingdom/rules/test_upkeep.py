import pytest

from demesne.errors import Refusal
from tests.kingdom.game import FAIL, PASS, Game, npc, towns
from tests.kingdom.helpers import council, land, landless, next_month, of_size, offered

WELL_FED = land(E4="plains, farm", D4="plains, river, farm", C5="hills, farm", D5="plains, farm")  # 4 to spare


@pytest.mark.parametrize(
    ("sections", "dice", "moved"),
    [
        ({}, [11], {"unrest": -1}),
        ({"unrest": 0}, [8], {"treasury": 1}),
        ({}, [10], {"unrest": 1}),
        ({}, [7], {"unrest": 1}),
        ({}, [6, 4], {"unrest": 4}),
        ({"stability": 99}, [1], {"unrest": 1}),
        ({"stability": 0}, [20], {"unrest": -1}),
    ],
)
def test_the_stability_check(sections, dice, moved):
    assert Game(**sections).step("check_stability", dice) == moved


@pytest.mark.parametrize(("treasury", "moved"), [(4, {"treasury": -4}), (3, {"treasury": -4, "unrest": 2})])
def test_consumption_is_paid_and_debt_stirs_unrest(treasury, moved):
    assert Game(treasury=treasury).step("pay_consumption") == moved


def test_a_surplus_of_food_earns_nothing():
    game = Game(hexes=WELL_FED)
    assert (game.stats["consumption"], game.step("pay_consumption")) == (0, {})


def test_a_granary_stores_up_to_5_of_the_surplus_against_an_empty_treasury():
    game = Game(hexes=WELL_FED, settlements=towns({"granary": "a1"}), treasury=1)
    stored = []
    for _ in range(2):
        game.step("pay_consumption")
        stored.append(game.kingdom.stored_food)
    assert stored == [4, 5]
    game.do("edicts", holidays="24")
    assert (game.step("pay_consumption"), game.kingdom.stored_food) == ({"treasury": -1}, 2)


@pytest.mark.parametrize(("scores", "unrest"), [((0, 0, 0), 0), ((-1, 0, 0), 1), ((-1, -5, -1), 3)])
def test_each_score_below_0_stirs_unrest(scores, unrest):
    game = Game(**dict(zip(("economy", "loyalty", "stability"), scores, strict=True)))
    assert game.step("weigh_unrest").get("unrest", 0) == unrest


def test_unrest_11_costs_a_hex_of_the_leaders_choice():
    assert Game(unrest=10).step("weigh_unrest") == {}
    game = Game(unrest=10, economy=-1)
    assert game.step("weigh_unrest", answers=["D5"]) == {"unrest": 1, "size": -1, "control_dc": -1, "consumption": -1}
    assert offered(game)[-2:] == ["E4", "D4"]


def test_the_enforcer_acts_in_time_to_save_the_hex():
    game = Game(unrest=11, leaders=council(royal_enforcer=npc("Grim")))
    assert game.step("weigh_unrest", [PASS], ["yes"]) == {"unrest": -1}


def test_a_kingdom_of_size_0_has_no_upkeep_and_no_taxes():
    game = landless()
    game.step("turn_ends")
    assert (game.play(), game.world.step) == ({}, "edict")
    assert game.play() | game.play([100]) == {}


def test_anarchy_begins_at_unrest_20_and_lasts_until_the_gm_restores_order():
    game = Game(unrest=18)
    game.do("withdraw", bp=1)
    assert game.kingdom.ended is None
    game.event(15)
    assert game.kingdom.ended == "anarchy"
    assert "anarchy takes no actions" in game.refusal("edicts", holidays="1")
    assert "still anarchy" in game.refusal("restore_order", unrest=20)
    assert (game.do("restore_order", unrest=7), game.kingdom.ended) == ({"unrest": -13}, None)
    assert "not in anarchy" in game.refusal("restore_order")


def test_under_below_20_the_months_go_on_with_every_check_failing_until_unrest_falls():
    game = Game({"anarchy": "below_20"}, unrest=20, economy=200)
    assert (game.kingdom.ended, game.step("collect_taxes")) == (None, {"treasury": 1})  # the Mine's
    assert "anarchy" in game.refusal("edicts", holidays="1")
    game.event(65)
    assert game.refusal("edicts", holidays="1") is None


def test_a_kingdom_with_no_land_has_one_turn_to_hold_a_hex_and_a_settlement():
    ends = []
    for reclaims in (True, False):
        game = Game(hexes={"D4": "plains"}, settlements={"Stagfall": {"hex": "D4"}})
        game.do("abandon", hex="D4")
        game.step("take_stock")
        if reclaims:
            next_month(game, "claim", hex="D4", dice=[PASS])
        game.step("take_stock")
        ends.append(game.kingdom.ended)
    assert ends == [None, "destroyed"]


@pytest.mark.parametrize(("ruling", "allowed"), [("forced_only", False), ("allowed", True)])
def test_spending_into_debt(ruling, allowed):
    game = Game({"debt": ruling}, treasury=0)
    if allowed:
        assert game.do("claim", hex="E5")["treasury"] == -1
    else:
        with pytest.raises(Refusal, match="costs 1 BP, and the Treasury holds 0"):
            game.do("claim", hex="E5")


@pytest.mark.parametrize(
    ("ruling", "last_month", "running", "chance"),
    [
        ("new_events", True, None, 25),
        ("new_events", False, None, 75),
        ("new_events", False, ["Meddling Do-Gooders"], 75),
        ("running_events", False, ["Meddling Do-Gooders"], 25),
        ("running_events", False, None, 75),
    ],
)
def test_the_chance_of_an_event(ruling, last_month, running, chance):
    for dice, moved in (([chance, 15], {"unrest": 1}), ([chance + 1], {})):
        game = Game({"event_chance": ruling}, event_last_month=last_month, events=running)
        assert game.step("roll_for_event", dice, ["no"] * bool(running)) == moved
        assert game.kingdom.had_event == bool(moved)


@pytest.mark.parametrize(
    ("ruling", "dice", "moved"), [("new_events", [75, 15], {"unrest": 1}), ("running_events", [26], {})]
)
def test_the_chance_of_an_event_in_the_first_turn(ruling, dice, moved):
    game = of_size(3, {"event_chance": ruling}, turn=1)
    game.stand_at("roll_for_event")
    assert game.step("roll_for_event", dice) == moved


def test_moving_the_capital():
    assert Game().do("move_capital", [PASS], settlement="oxford") == {"unrest": 1}
    game = Game()
    assert (game.do("move_capital", [FAIL, 6], settlement="oxford"), game.kingdom.capital) == ({"unrest": 6}, "oxford")
    assert "capital already" in game.refusal("move_capital", settlement="oxford")
