import pytest

from tests.charter.game import Game

STRONG, WEAK = "3/3/3/3/3", "2/2/2/2/2"
HALF, WHOLE = 1, 2


def middling(traits="4/2/3/5/2", **more):
    """TN 3, with 10 RU and Unrest 5."""
    towns = {"First": "hospital", "Second": None}
    return Game(traits, **{"size": 13, "unrest": 5, "settlements": towns, "nodes": 3, "upgraded_nodes": 1} | more)


def assert_outcome(game, roll, dice, standing, left):
    """Every die shows 2. What is left must be there through its last turn, and no longer."""
    game.strike(roll, *[2] * len(dice.split()))
    assert game.script.rolled == dice.split()
    assert game.standing == standing
    assert (game.running or game.timed) == left
    for turn in (11, 12, 13) if game.timed else ():
        game.skip_to("check_for_event")
        assert (game.world.now, game.timed) == (turn, [effect for effect in left if effect[2] >= turn])


@pytest.mark.parametrize(
    ("roll", "dice", "standing", "left"),
    [
        (1, "", (9, 6), []),
        (2, "", (10, 5), ["crime_wave"]),
        (3, "", (10, 5), [("magic", 2, 11)]),
        (4, "1d6", (10, 5), [("shortfall", WHOLE, 12)]),
        (5, "", (10, 5), [("trade_ban", 0, 11)]),
        (6, "", (10, 5), [("rerolls", 1, 11)]),
        (7, "1d4", (10, 5), [("economy", 2, 11)]),
        (8, "1d4", (10, 7), []),
        (9, "1d8", (10, 5), [("shortfall", HALF, 12)]),
        (10, "1d4", (10, 3), []),
        (11, "1d8", (10, 7), []),
        (12, "1d4", (10, 7), []),
        (13, "", (10, 5), ["pollution_problem"]),
        (14, "", (10, 5), [("culture", 1, 11), ("economy", 1, 11)]),
        (15, "1d4", (10, 3), []),
        (16, "1d6", (10, 5), [("project_cost", 2, 12)]),
        (17, "1d4", (10, 5), [("economy", -2, 12), ("technology", -2, 12)]),
        (18, "1d4", (10, 3), []),
        (19, "1d4", (10, 7), []),
        (20, "1d2 1d6+1", (10, 8), []),
    ],
)
def test_each_event_on_a_middling_charter(roll, dice, standing, left):
    assert_outcome(middling(), roll, dice, standing, left)


@pytest.mark.parametrize(
    ("roll", "traits", "dice", "standing", "left"),
    [
        (1, WEAK, "1d4", (7, 7), []),
        (1, "2/2/2/2/3", "", (9, 6), []),
        (1, "2/2/2/3/3", "", (10, 5), [("magic", 1, 11), ("technology", 1, 11)]),
        (3, "3/3/3/2/3", "", (10, 5), ["cult_activity"]),
        (4, "2/3/2/2/2", "", (10, 5), [("shortfall", WHOLE, 11)]),
        (4, "2/3/2/2/3", "", (10, 5), [("technology", 2, 11)]),
        (5, "3/2/3/2/3", "1d8 1d4", (10, 7), [("trade_ban", 0, 12)]),
        (5, "7/3/2/3/2", "", (17, 5), []),
        (5, "-1/3/2/3/2", "", (10, 5), []),
        (6, "3/3/2/3/3", "1d8", (10, 5), [("shortfall", WHOLE, 12)]),
        (7, "2/3/3/3/3", "1d4 1d4", (10, 5), [("economy", -3, 12)]),
        (8, "2/3/3/3/2", "1d10", (10, 7), []),
        (8, "3/2/2/2/3", "1d4", (10, 3), []),
        (9, "2/2/3/3/3", "1d8", (10, 5), [("shortfall", WHOLE, 12)]),
        (9, "3/3/2/2/2", "1d4", (10, 3), []),
        (10, "3/3/3/2/3", "", (10, 5), ["mystical_plague"]),
        (11, "2/2/2/2/3", "1d4", (10, 3), []),
        (12, "3/2/2/3/3", "1d8", (10, 7), []),
        (12, "2/3/3/2/2", "1d4", (10, 3), []),
        (14, "2/3/2/3/3", "1d4", (10, 7), []),
        (14, "2/2/3/5/2", "", (10, 5), []),
        (15, "2/3/3/2/3", "1d8", (10, 7), []),
        (15, "2/3/3/3/3", "1d4", (10, 7), []),
        (18, "3/3/2/2/3", "1d8", (10, 5), [("shortfall", WHOLE, 12)]),
        (18, "3/3/2/3/3", "1d8", (10, 5), [("shortfall", HALF, 12)]),
        (19, "2/6/2/2/2", "", (16, 5), []),
    ],
)
def test_the_other_outcomes_that_traits_decide(roll, traits, dice, standing, left):
    assert_outcome(middling(traits), roll, dice, standing, left)


@pytest.mark.parametrize(
    ("roll", "holdings", "dice", "left"),
    [
        (2, {"projects": "law enforcement agency"}, "", [("accord", 1, 11), ("culture", 1, 11)]),
        (10, {"settlements": {"A": "hospital", "B": None, "C": None}}, "", ["mystical_plague"]),
        (13, {"projects": "waste disposal"}, "", [("economy", 2, 11)]),
        (16, {"nodes": 4, "upgraded_nodes": 2}, "", [("rerolls", 1, 11)]),
        (16, {"nodes": 0, "upgraded_nodes": 0}, "", [("rerolls", 1, 11)]),
        (17, {"settlements": {"A": None, "B": "research institute"}}, "", [("rerolls", 1, 11)]),
        (20, {"settlements": {"A": None, "B": "defenses"}}, "1d2", [("accord", 2, 11)]),
        (20, {"settlements": {"A": "defenses"}}, "", [("accord", 2, 11)]),
    ],
)
def test_the_other_outcomes_that_projects_decide(roll, holdings, dice, left):
    assert_outcome(middling(**holdings), roll, dice, (10, 5), left)


@pytest.mark.parametrize(("towns", "needed"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3)])
def test_a_plague_needs_hospitals_in_half_of_the_settlements(towns, needed):
    def with_hospitals(count):
        return middling(settlements={f"Town {n}": "hospital" if n < count else None for n in range(towns)})

    assert with_hospitals(needed).strike(10, 2) == {"unrest": -2}
    short = with_hospitals(needed - 1)
    short.strike(10)
    assert short.running == ["mystical_plague"]


def test_espionage_picks_among_four_traits_and_can_take_one_below_zero():
    for face, trait in enumerate(("culture", "economy", "magic", "technology"), 1):
        game = middling(WEAK)
        assert game.strike(7, face, 1) == {trait: -3}
        assert game.stats[trait] == -1


def test_losses_stop_at_zero():
    assert middling(WEAK, resource_units=1).strike(1, 1) == {"resource_units": -1, "unrest": 1}
    assert middling(STRONG, unrest=1).strike(11, 4) == {"unrest": -1}


def test_anarchy_lowers_tests_and_payouts_and_a_bolster_raises_them():
    assert middling(STRONG, anarchy=True).strike(19, 2) == {"unrest": 2}
    assert middling("3/5/3/3/3", anarchy=True).strike(19) == {"resource_units": 4}
    game = middling(WEAK)
    game.stand_at("downtime")
    game.do("bolster", trait="culture")
    assert game.strike(19) == {"resource_units": 3}


def test_problems_add_up_and_come_before_the_thresholds():
    game = middling(WEAK, unrest=6, problems="2, 3, 10, 13")
    assert game.step("adjust_unrest", [51]) == {"unrest": 4}


def test_a_problem_ends_for_good_when_its_test_passes():
    game = middling(WEAK, problems="cult activity, mystical plague")
    game.stand_at("downtime")
    game.do("bolster", trait="magic")
    assert game.step("adjust_unrest") == {}
    assert game.step("adjust_unrest") == {}
    assert game.running == []


def test_a_smaller_charter_can_outgrow_a_cult():
    game = Game(size=11, problems="cult activity")
    game.stand_at("projects")
    game.do("abandon", hex="hex_11")
    game.finish()
    assert game.running == []


@pytest.mark.parametrize(("ruling", "unrest"), [("one_copy", 1), ("add_up", 2)])
def test_a_problem_that_is_rolled_again_is_not_rerolled(ruling, unrest):
    game = middling(problems="crime wave", rules={"repeated_problems": ruling})
    game.step("check_for_event", [15, 2])
    assert game.step("adjust_unrest") == {"unrest": unrest}


@pytest.mark.parametrize(("ruling", "incomes"), [("worst_counts", [7, 9, 10]), ("add_up", [6, 9, 10])])
def test_copies_of_a_penalty_keep_their_own_clocks(ruling, incomes):
    game = middling("3/2/3/3/3", rules={"repeated_penalties": ruling})
    game.strike(9, 3)
    game.skip_to("check_for_event")
    game.charter.traits["accord"] -= 1
    game.charter.invalidate_totals()
    game.strike(9, 1)
    assert [game.income(3, 3, 2, 2) for _ in incomes] == incomes


def test_different_events_add_up_and_espionage_counts_once_for_each_trait():
    game = middling(WEAK)
    game.strike(6, 1)
    game.strike(18, 1)
    game.strike(7, 1, 4)
    game.strike(7, 1, 4)
    game.strike(7, 2, 4)
    game.strike(17, 4)
    assert game.traits == "2/-1/-3/2/0"
    assert game.income(3, 3, 2, 2) == 4


def test_an_event_that_the_gm_brings_on_affects_the_coming_turn():
    between, midway = middling(), middling()
    between.event(3)
    assert (between.stats["magic"], between.timed) == (7, [("magic", 2, 10)])
    midway.stand_at("downtime")
    assert midway.event(3) == {}
    assert midway.skip_to("downtime") == {"magic": 2}
    assert midway.skip_to("downtime") == {"magic": -2}


def test_the_trade_ban_stops_new_deals_and_not_old_rerolls():
    game = Game("7/0/7/9/0", trade_deals="Orrery", resource_units=50)
    game.strike(5)
    assert game.income(1, 6, answers=["hex_1"]) == 6
    assert "Diplomatic Incident" in game.refusal("build", project="trade_deal")
    game.skip_to("collect_resources")
    assert game.refusal("build", project="trade_deal") is None


def test_the_surcharge_is_fixed_and_spares_basic_projects():
    game = middling("9/9/9/9/9", resource_units=50)
    game.strike(16, 2)
    game.skip_to("projects")
    assert game.do("build_node", hex="hex_13") == {"resource_units": -1}
    game.finish()
    assert game.do("build", project="bank", at="First") == {"resource_units": -10}


def test_half_the_tn_can_be_rounded_up():
    assert middling(rules={"half_tn": "up"}).strike(1) == {"resource_units": -2, "unrest": 1}


def test_a_loss_of_income_can_be_fixed_at_the_event():
    game = Game("1/1/3/3/3", {"penalty_tn": "fixed"}, size=10)
    game.strike(9, 3)
    game.skip_to("projects")
    game.do("claim", hex="plains")
    assert game.income(6) == 4


def test_a_plague_can_need_both_lacks():
    one, both = (middling(WEAK, rules={"plague": "both_lacking"}, **more) for more in ({}, {"settlements": "A"}))
    assert (one.strike(10), one.running) == ({}, [])
    assert (both.strike(10), both.running) == ({}, ["mystical_plague"])


def test_scarcity_as_printed_hits_the_well_prepared():
    few, most = (middling(rules={"scarcity": "as_printed"}, upgraded_nodes=count) for count in (1, 2))
    few.strike(16)
    most.strike(16, 2)
    assert (few.timed, most.timed) == ([], [("project_cost", 1, 12), ("rerolls", 1, 11)])
