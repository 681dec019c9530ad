import pytest

from tests.kingdom.game import FAIL, PASS, SHEET, Game, npc, towns
from tests.kingdom.helpers import checked, council, for_good, modifiers, month_with, noted, told, wears_off


def with_brevoy(relation):
    neighbours = SHEET["neighbours"]
    return Game(neighbours=neighbours | {"Brevoy": neighbours["Brevoy"] | {"relation": relation}})


def of_size(size):
    return Game(hexes=None, settlements=None, size=size)


def test_a_border_skirmish_costs_stability_if_loyalty_fails():
    game = Game()
    assert game.event(8, dice=[11]) == {}
    assert game.event(8, dice=[10]) == {"stability": -2}
    assert checked(game) == ["Loyalty"]
    assert for_good(game)


def test_the_ambassadors_gifts_are_kept_even_if_nobody_negotiates():
    game = Game()
    assert game.event(9, dice=[1, 3], answers=["no"]) == {"treasury": 3}
    assert game.script.rolled == ["1d100", "1d4"]


@pytest.mark.parametrize(
    ("relation", "roll", "proposal"),
    [
        ("none", 1, "an embassy"),
        ("none", 60, "an embassy"),
        ("embassy", 61, "a treaty"),
        ("embassy", 90, "a treaty"),
        ("treaty", 91, "an alliance"),
        ("treaty", 100, "an alliance"),
        ("none", 61, "an embassy"),
        ("embassy", 91, "a treaty"),
    ],
)
def test_an_overture_drops_to_the_next_relation_available(relation, roll, proposal):
    game = with_brevoy(relation)
    game.event(9, dice=[roll, 1], answers=["no"], picks=["a"])
    assert proposal in game.script.questions[0].prompt


@pytest.mark.parametrize(("relation", "roll"), [("embassy", 60), ("treaty", 90), ("alliance", 100)])
def test_an_overture_of_what_is_already_agreed_brings_only_gifts(relation, roll):
    assert with_brevoy(relation).event(9, dice=[roll, 2], picks=["a"]) == {"treasury": 2}


@pytest.mark.parametrize(("die", "relation"), [(14, "embassy"), (13, "none")])
def test_an_overture_is_negotiated_with_no_fee_and_no_edict(die, relation):
    game = Game()  # DC 10, -1 for Fame, +1 and +4 for the Sizes, +10 for indifference; the Ruler has +10
    assert game.event(9, dice=[1, 2, die], answers=["yes"], picks=["a"]) == {"treasury": 2}
    assert game.kingdom.neighbours["a"].relation == relation
    assert game.refusal("send_envoy", neighbour="b") is None


def test_an_overture_comes_to_nothing_with_nobody_to_speak():
    game = Game(leaders=council(ruler="vacant", grand_diplomat="vacant"))
    assert game.event(9, dice=[1, 2], answers=["yes"]) == {"treasury": 2}
    assert game.kingdom.neighbours["a"].relation == "none"


@pytest.mark.parametrize(
    "quarrel", [{"roll": 12, "dice": [FAIL, 1], "answers": ["no"]}, {"roll": 9, "dice": [1, 1, 13], "answers": ["yes"]}]
)
def test_an_overture_cannot_get_round_a_years_ban_on_diplomacy(quarrel):
    game = Game()
    game.event(**quarrel)
    assert game.event(9, dice=[1, 2], picks=["a"]) == {"treasury": 2}
    game.event(9, dice=[1, 2], answers=["no"], picks=["b"])
    assert "Pitax would discuss an embassy" in game.script.questions[0].prompt


def test_the_trade_boon_fills_the_treasury():
    game = Game()
    assert game.event(10, dice=[7]) == {"treasury": 7}
    assert game.script.rolled == ["2d6"]


@pytest.mark.parametrize(("holidays", "gain"), [("none", 2), ("unset", 1), ("1", 1), ("6", 1), ("12", 1)])
def test_a_sponsored_festival_gives_the_next_levels_loyalty_free_for_a_year(holidays, gain):
    game = Game(edicts={"holidays": holidays})
    assert game.event(11) == {"loyalty": gain}
    assert not game.can_happen(11)
    assert wears_off(game, 12) == {"loyalty": -gain}
    assert game.can_happen(11)


def test_a_sponsored_festival_adds_nothing_to_24_holidays_but_follows_a_later_edict():
    game = Game(edicts={"holidays": "24"})
    assert game.event(11) == {}
    assert game.do("edicts", holidays="6") == {"loyalty": -1, "consumption": -6}


def test_patrols_last_until_withdrawn_which_counts_as_refusing():
    game = Game()
    assert game.event(12, answers=["yes"]) == {"stability": 1, "consumption": 2}
    assert for_good(game)
    assert not game.can_happen(12)
    assert game.do("withdraw_patrols", dice=[PASS]) == {"stability": -1, "consumption": -2, "unrest": 1}
    assert game.can_happen(12)


def test_refusing_patrols_costs_only_1_unrest_if_stability_passes():
    game = Game()
    assert game.event(12, dice=[12], answers=["no"]) == {"unrest": 1}
    assert checked(game) == ["Stability"]
    assert game.refusal("send_envoy", neighbour="a") is None


def test_refusing_patrols_and_failing_bars_edicts_with_that_neighbour_for_a_year():
    game = Game(settlements=towns({"guildhall": 1}))
    assert game.event(12, dice=[11, 3], answers=["no"]) == {"unrest": 4}
    assert game.script.rolled == ["1d20", "1d4"]
    assert "Brevoy" in game.refusal("send_envoy", neighbour="a")
    assert "Brevoy" in game.refusal("trade", neighbour="a", settlement="stagfall", cargo="goods", length=1)
    assert game.refusal("send_envoy", neighbour="b") is None
    wears_off(game, 12)
    assert game.refusal("send_envoy", neighbour="a") is None


def test_granting_trading_rights_swaps_economy_for_calm():
    game = Game()
    assert game.event(13, answers=["yes"]) == {"economy": -2, "unrest": -2}
    assert for_good(game)


def test_refusing_trading_rights_costs_bp_if_loyalty_fails():
    game = Game()
    assert game.event(13, dice=[11], answers=["no"]) == {}
    assert game.event(13, dice=[10, 5], answers=["no"]) == {"treasury": -5}
    assert checked(game) == ["Loyalty"]
    assert game.script.rolled == ["1d20", "1d6"]


def test_attending_a_festival_costs_gifts_and_eases_unrest():
    game = Game()
    assert game.event(14, dice=[3], answers=["no"]) == {}
    assert game.event(14, dice=[3], answers=["yes"]) == {"treasury": -3, "unrest": -2}
    assert game.script.rolled == ["1d4"]
    assert "3 BP" in game.script.questions[0].prompt


@pytest.mark.parametrize(("neighbour", "months", "bonus"), [("b", 11, 2), ("b", 12, 0), ("a", 1, 0)])
def test_a_festival_helps_envoys_to_that_neighbour_for_a_year(neighbour, months, bonus):
    game = Game()
    game.event(14, dice=[1], answers=["yes"], picks=["b"])
    wears_off(game, months)
    game.skip_to("edict")
    game.do("send_envoy", neighbour=neighbour, dice=[1, 10])
    assert game.script.checks[0].bonus == 5 + bonus


def test_a_festival_helps_a_trade_edict_too():
    game = Game(settlements=towns({"guildhall": 1}), unrest=5)
    game.event(14, dice=[1], answers=["yes"], picks=["b"])
    game.skip_to("edict")
    game.do("trade", neighbour="b", settlement="stagfall", cargo="goods", length=1)
    game.step("expeditions_arrive", dice=[FAIL] * 3)
    assert modifiers(game) == [2, 2, 2]


def test_a_foreign_spy_stirs_unrest():
    assert Game().event(15) == {"unrest": 1}


def test_political_calm_eases_unrest_and_no_more_while_some_is_left():
    game = Game()
    assert game.event(16, dice=[2]) == {"unrest": -2}
    assert game.script.rolled == ["1d6"]


def test_political_calm_raises_two_scores_if_it_leaves_no_trouble():
    game = Game()
    assert game.event(17, dice=[3]) == {"unrest": -3, "loyalty": 1, "stability": 1}
    assert for_good(game)


def test_political_calm_helps_against_older_events_in_that_phase_only():
    game = Game()
    game.event(89, dice=[FAIL, 1])
    assert month_with(game, 16, dice=[6, 5, 1]) == {"unrest": -3, "treasury": -1}
    assert game.script.checks[0].bonus == 22
    game.month(dice=[8])
    assert game.script.checks[0].bonus == 20


def test_political_calm_helps_a_leaders_diplomacy_against_a_continuous_event():
    game = Game()
    game.event(93, answers=["no"])
    month_with(game, 16, dice=[1, 4], answers=["yes", 0, "ruler"])
    assert game.running == []


def test_political_calm_does_not_help_with_an_event_that_is_over_at_once():
    game = Game(unrest=4)
    game.event(16, dice=[1])
    assert game.event(8, dice=[10]) == {"stability": -2}


def test_do_gooders_spoil_a_political_calm_and_a_bard_does_not():
    game = Game(settlements=towns({"theater": 1}))
    game.event(83, dice=[3])
    assert game.event(16, dice=[6]) == {"unrest": -2, "loyalty": 1, "stability": 1}
    game.event(85, answers=["no"])
    assert game.event(16, dice=[6]) == {}


def test_aid_buys_calm_and_refusal_costs_loyalty():
    game = Game(treasury=10)
    assert game.event(18, answers=["no"]) == {"loyalty": -1}
    assert game.event(18, answers=["yes"]) == {"treasury": -10, "unrest": -1}
    assert for_good(game)


def test_aid_must_be_refused_with_fewer_than_10_bp():
    assert Game(treasury=9).event(18) == {"loyalty": -1}


@pytest.mark.parametrize("roll", [19, 20])
def test_two_economy_checks_roll_up_a_spy_ring(roll):
    game = Game()
    assert game.event(roll, dice=[11, 11]) == {"economy": 1}
    assert checked(game) == ["Economy", "Economy"]
    assert game.running == []
    assert for_good(game)


@pytest.mark.parametrize("roll", [19, 20])
@pytest.mark.parametrize("dice", [[11, 10], [10, 11]])
def test_spies_outlast_a_single_success(roll, dice):
    game = Game()
    assert game.event(roll, dice=dice) == {"unrest": 2}
    assert game.month(dice=[PASS, PASS]) == {"economy": 1}


@pytest.mark.parametrize(("roll", "score"), [(19, "loyalty"), (20, "stability")])
def test_spies_who_go_unseen_do_lasting_harm(roll, score):
    game = Game()
    assert game.event(roll, dice=[10, 10, 4]) == {"unrest": 4, "economy": -1, score: -1}
    assert game.script.rolled == ["1d20", "1d20", "1d4"]
    assert game.month(dice=[PASS, PASS]) == {"economy": 1}


@pytest.mark.parametrize(("spymaster", "needed"), [(npc("Sly"), 13), ("vacant", 16)])
def test_the_sleeper_agent_is_found_by_two_loyalty_checks_harder_with_no_spymaster(spymaster, needed):
    game = Game(leaders=council(spymaster=spymaster))
    assert game.event(21, dice=[needed, needed]) == {}
    assert checked(game) == ["Loyalty", "Loyalty"]
    assert game.running == []
    assert game.event(21, dice=[needed, needed - 1]) == {"stability": -1, "unrest": 1}
    assert game.running == ["sleeper_agent"]


def test_a_sleeper_agent_who_beats_both_checks_harms_every_score():
    game = Game()
    assert game.event(21, dice=[12, 12, 3]) == {"economy": -1, "loyalty": -1, "stability": -1, "unrest": 3}
    assert game.script.rolled == ["1d20", "1d20", "1d4"]
    assert game.month(dice=[PASS, PASS]) == {}


def test_the_pcs_suspect_the_sleeper_agent_after_its_third_phase_and_the_checks_go_on():
    game = Game()
    game.event(21, dice=[PASS, FAIL])
    game.month(dice=[PASS, FAIL])
    assert game.notes == []
    game.month(dice=[PASS, FAIL])
    assert "PCs" in noted(game)
    game.month(dice=[PASS, PASS])
    assert game.notes == game.running == []


@pytest.mark.parametrize(("die", "outcome"), [(11, {"economy": 1}), (10, {"unrest": 2})])
def test_the_trade_ventures_stake_is_spent_whatever_stability_says(die, outcome):
    game = Game()
    assert game.event(22, dice=[5, die], answers=["yes"]) == {"treasury": -5} | outcome
    assert game.script.rolled == ["1d6", "1d20"]
    assert checked(game) == ["Stability"]
    assert for_good(game)


def test_declining_the_trade_venture_takes_a_loyalty_check():
    game = Game()
    assert game.event(22, dice=[5, 11], answers=["no"]) == {}
    assert game.event(22, dice=[5, 10], answers=["no"]) == {"unrest": 1}
    assert checked(game) == ["Loyalty"]


@pytest.mark.parametrize(
    ("sizes", "dice", "showing", "guests"),
    [
        ((3, 5), "1d2", 2, 2),
        ((6, 9), "1d4", 4, 4),
        ((10, 14), "1d6+1", 6, 7),
        ((15, 20), "2d4+1", 8, 9),
        ((21, 27), "2d6+2", 12, 14),
        ((28, 35, 44), "3d6", 3, 3),
        ((45, 54), "3d6", 3, 4),
        ((55,), "3d6", 3, 5),
    ],
)
def test_a_larger_kingdom_draws_more_diplomats(sizes, dice, showing, guests):
    for size in sizes:
        game = of_size(size)
        game.event(23, dice=[showing])
        assert game.script.rolled == [dice]
        assert f" {guests} diplomats" in told(game)


@pytest.mark.parametrize(
    ("guests", "for_a_turn", "calm"),
    [
        (4, {"economy": 2}, {}),
        (5, {"economy": 2, "consumption": 1}, {}),
        (9, {"economy": 4, "consumption": 1}, {}),
        (10, {"economy": 5, "consumption": 2}, {"unrest": -1}),
    ],
)
def test_diplomats_count_in_twos_fives_and_tens(guests, for_a_turn, calm):
    game = of_size(30)
    assert game.event(23, dice=[guests]) == for_a_turn | calm
    assert wears_off(game) == {name: -amount for name, amount in for_a_turn.items()}


def test_no_diplomats_visit_below_size_3():
    assert of_size(3).can_happen(23)
    assert not of_size(2).can_happen(23)


def test_hosting_a_wedding_wins_a_friend_and_causes_a_commotion():
    game = Game()
    moved = game.event(24, answers=["yes"], picks=["b"])
    assert moved == {"treasury": 2, "unrest": 1, "loyalty_checks": -2, "stability_checks": -2}
    assert game.kingdom.neighbours["b"].attitude == "friendly"
    assert wears_off(game) == {"loyalty_checks": 2, "stability_checks": 2}


@pytest.mark.parametrize(("diplomat", "needed"), [(5, 10), (12, 8)])
def test_the_better_of_ruler_and_diplomat_turns_a_wedding_down_at_dc_20(diplomat, needed):
    game = Game(leaders=council(grand_diplomat=npc("Gil", diplomacy=diplomat), warden=npc("Wat", diplomacy=19)))
    assert game.event(24, dice=[needed], answers=["no"]) == {"treasury": -1}
    assert game.kingdom.neighbours["a"].attitude == "indifferent"
    assert game.event(24, dice=[needed - 1], answers=["no"]) == {}
    assert game.kingdom.neighbours["a"].attitude == "unfriendly"


def test_turning_a_wedding_down_offends_with_neither_ruler_nor_diplomat():
    game = Game(leaders=council(ruler="vacant", grand_diplomat="vacant"))
    assert game.event(24, answers=["no"]) == {}
    assert game.kingdom.neighbours["a"].attitude == "unfriendly"


def test_the_weddings_dc_can_be_changed():
    assert Game(rules={"numbers.wedding_diplomacy_dc": 15}).event(24, dice=[5], answers=["no"]) == {"treasury": -1}
