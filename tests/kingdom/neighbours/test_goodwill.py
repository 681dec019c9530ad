import pytest

from tests.kingdom.game import FAIL, PASS, Game
from tests.kingdom.helpers import next_month, told
from tests.kingdom.neighbours.helpers import PIKES, acts, armies, mind, pitax, with_pitax


def test_no_neighbour_acts_until_it_is_switched_on():
    game = Game(neighbours={"Pitax": {"attitude": "hostile"}})
    [step] = [step for step in game.system.steps if step.id == "neighbours_act"]
    assert not step.when(game.kingdom)
    game.do("neighbour_acts", neighbour="Pitax")
    assert list(game.kingdom.dispositions) == ["b"]
    game.do("neighbour_acts", neighbour="Pitax", acts=False)
    assert not step.when(game.kingdom)


def test_two_claims_and_an_army_beside_it_turn_an_unfriendly_neighbour_hostile():
    game = with_pitax("unfriendly", land="D2 E2 F4", armies={"Pikes": PIKES | {"hex": "D3"}})
    game.do("direct_neighbour", neighbour="Pitax", goodwill=-3)
    next_month(game, "claim", hex="E3")
    game.do("claim", hex="E5", overrule=True)
    acts(game, dice=[4])
    assert (pitax(game).attitude, mind(game).goodwill, mind(game).state) == ("hostile", 0, "peace")


@pytest.mark.parametrize(("before", "after"), [(3, 2), (-3, -2), (0, 0)])
def test_goodwill_fades_in_a_turn_with_no_change(before, after):
    game = with_pitax("indifferent")
    mind(game).goodwill = before
    acts(game)
    assert mind(game).goodwill == after


@pytest.mark.parametrize(("gifts", "goodwill"), [(4, 0), (5, 1), (14, 2), (30, 3)])
def test_gifts_give_1_for_every_5_bp_up_to_3(gifts, goodwill):
    game = with_pitax("indifferent")
    pitax(game).sponsor = True  # so that the embassy takes no check
    next_month(game, "send_envoy", neighbour="Pitax", gifts=gifts, dice=[1])
    acts(game)
    assert mind(game).goodwill == goodwill


@pytest.mark.parametrize(("share", "attitude"), [(5, "friendly"), (10, "friendly"), (15, "indifferent")])
def test_six_turns_of_a_pact_not_tilted_our_way_win_a_step(share, attitude):
    game = with_pitax("indifferent", relation="treaty")
    pitax(game).shares["economy"] = share
    game.kingdom.invalidate_policies()
    for _ in range(6):
        assert pitax(game).attitude == "indifferent"
        acts(game)
    assert (pitax(game).attitude, mind(game).goodwill) == (attitude, 0)


def test_leaving_a_pact_costs_3():
    game = with_pitax("indifferent", relation="treaty")
    next_month(game, "leave_pact", neighbour="Pitax", dice=[PASS])
    acts(game)
    assert mind(game).goodwill == -3


def test_an_ally_minds_no_army_beside_it_or_in_its_land():
    game = with_pitax("friendly", land="D2 E2", relation="alliance", armies={"Pikes": PIKES})
    game.do("march", army="pikes", to="D2")
    acts(game)
    assert (mind(game).goodwill, mind(game).state) == (1, "peace")


def test_marching_through_its_land_ends_the_pact_and_brings_out_two_defenders_and_a_muster():
    game = with_pitax("friendly", relation="treaty", armies={"Pikes": PIKES})
    game.do("march", army="pikes", to="D2")
    game.do("march", army="pikes", to="D4")
    acts(game, answers=["yes"])
    assert (pitax(game).attitude, pitax(game).relation, pitax(game).shares) == ("hostile", "embassy", {})
    assert armies(game) == [("D2", "large", "hold")] * 2
    assert (mind(game).state, mind(game).strikes) == ("muster", game.world.now + 2)


def test_giving_battle_to_its_army_is_an_attack_which_the_gm_can_let_pass():
    game = with_pitax("friendly", armies={"Pikes": PIKES | {"hex": "E5"}})
    game.do("place_enemy", kind="army_large", hex="E5", realm="Pitax", aim="hold")
    game.do("battle", enemy="Army (Large)")
    game.do("battle_result", victor="ours", dice=[FAIL, FAIL])
    acts(game, answers=["no"])
    assert "has attacked Pitax" in game.script.questions[0].prompt
    assert (pitax(game).attitude, told(game)) == ("friendly", "")
