import pytest

from tests.kingdom.game import FAIL, PASS, SHEET, Game, npc
from tests.kingdom.helpers import checked, council, modifiers, of_size, wears_off

SCORES = ("economy", "loyalty", "stability")
UNTYPED = dict.fromkeys(SCORES)


def scores(game):
    return tuple(game.stats[name] for name in SCORES)


def adds(role, leader, size=6):
    """What a leader adds to Economy, Loyalty and Stability, over one with no gifts."""
    gifted, plain = (of_size(size, leaders=council(**{role: each}), **UNTYPED) for each in (leader, 0))
    return tuple(one - other for one, other in zip(scores(gifted), scores(plain), strict=True))


@pytest.mark.parametrize(
    ("alignment", "bonus"),
    {
        "LG": (2, 2, 0),
        "NG": (0, 2, 2),
        "CG": (0, 4, 0),
        "LN": (2, 0, 2),
        "N": (0, 0, 4),
        "CN": (0, 2, 2),
        "LE": (4, 0, 0),
        "NE": (2, 0, 2),
        "CE": (2, 2, 0),
    }.items(),
)
def test_alignment(alignment, bonus):
    assert scores(of_size(1, alignment=alignment, leaders=dict.fromkeys(SHEET["leaders"], 0), **UNTYPED)) == bonus


@pytest.mark.parametrize(
    ("role", "abilities", "gain"),
    [
        ("ruler", "cha", (5, 0, 0)),
        ("co_ruler", "cha", (5, 0, 0)),
        ("consort", "cha", (0, 2, 0)),
        ("councilor", "cha wis", (0, 5, 0)),
        ("general", "cha str", (0, 0, 5)),
        ("grand_diplomat", "cha int", (0, 0, 5)),
        ("heir", "cha", (0, 2, 0)),
        ("high_priest", "cha wis", (0, 0, 5)),
        ("magister", "cha int", (5, 0, 0)),
        ("marshal", "dex wis", (5, 0, 0)),
        ("royal_enforcer", "dex str", (0, 5, 0)),
        ("spymaster", "dex int", (5, 0, 0)),
        ("treasurer", "int wis", (5, 0, 0)),
        ("viceroy", "int wis", (2, 0, 0)),
        ("warden", "con str", (0, 5, 0)),
    ],
)
def test_each_role_adds_the_better_of_its_abilities_and_no_other(role, abilities, gain):
    own = abilities.split()
    for best in own:
        leader = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 9) | dict.fromkeys(own, 1) | {best: 5}
        assert adds(role, leader) == gain


@pytest.mark.parametrize(
    ("role", "leader", "loyalty"),
    [
        ("warden", {"con": 2, "leadership": True}, 3),
        ("warden", {"con": 2, "ranks": 14}, 4),
        ("warden", {"con": -2}, -2),
        ("heir", {"cha": -1}, -1),
        ("heir", {"cha": 3, "leadership": True}, 2),
    ],
)
def test_the_feat_skill_ranks_and_bad_modifiers(role, leader, loyalty):
    assert adds(role, leader) == (0, loyalty, 0)


@pytest.mark.parametrize(("size", "gain"), [(25, (0, 0, 4)), (26, (0, 4, 4)), (100, (0, 4, 4)), (101, (4, 4, 4))])
def test_a_ruler_reaches_more_scores_as_the_kingdom_grows(size, gain):
    assert adds("ruler", {"cha": 3, "leadership": True, "focus": "stability, loyalty"}, size) == gain


def test_the_claim_that_makes_size_26_widens_the_rulers_reach_at_once():
    assert of_size(25).do("claim", hex="plains")["loyalty"] == 4


@pytest.mark.parametrize(("role", "amount"), [("ruler", 4), ("spymaster", 2)])
def test_a_ruler_and_a_spymaster_choose_their_score(role, amount):
    assert Game().do("focus", leader=role, score="loyalty") == {"economy": -amount, "loyalty": amount}
    assert "Only a Ruler or the Spymaster" in Game().refusal("focus", leader="warden", score="economy")


@pytest.mark.parametrize(
    ("role", "penalty", "unrest"),
    [
        ("ruler", {}, 4),
        ("councilor", {"loyalty": -2}, 1),
        ("general", {"loyalty": -4}, 0),
        ("grand_diplomat", {"stability": -2}, 0),
        ("high_priest", {"stability": -2, "loyalty": -2}, 1),
        ("magister", {"economy": -4}, 0),
        ("marshal", {"economy": -4}, 0),
        ("royal_enforcer", {}, 0),
        ("spymaster", {"economy": -4}, 1),
        ("treasurer", {"economy": -4, "loyalty": 1}, 0),  # Taxation counts as None
        ("warden", {"loyalty": -2, "stability": -2}, 0),
        ("consort", {}, 0),
        ("heir", {}, 0),
        ("viceroy", {}, 0),
    ],
)
def test_a_vacancy_costs_its_scores_while_it_lasts_and_its_unrest_each_upkeep(role, penalty, unrest):
    game = Game(leaders=council(**{role: 0}), unrest=0)
    assert game.do("absence", leader=role) == penalty
    assert [game.step("weigh_unrest").get("unrest", 0) for _ in range(2)] == [unrest] * 2
    assert game.do("absence", leader=role, away="no") == {name: -amount for name, amount in penalty.items()}


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("claim", {"hex": "E5"}),
        ("improve", {"hex": "E4", "kind": "farm"}),
        ("improve", {"hex": "C4", "kind": "road"}),
        ("add_district", {"settlement": "oxford"}),
    ],
)
def test_what_needs_a_ruler(action, fields):
    assert Game().refusal(action, **fields) is None
    assert "With no Ruler" in Game(leaders=council(ruler="vacant")).refusal(action, **fields)


def test_one_of_two_rulers_is_enough():
    game = Game(leaders=council(co_ruler=3))
    assert game.do("absence", leader="ruler") == {"economy": -4}
    assert game.step("weigh_unrest") == {}


@pytest.mark.parametrize("role", ["consort", "heir"])
@pytest.mark.parametrize(("die", "moved"), [(PASS, {}), (FAIL, {"unrest": 1})])
def test_a_consort_or_heir_stands_in_on_a_loyalty_check(role, die, moved):
    game = Game(leaders=council(**{role: 4}))
    assert game.do("absence", leader="ruler") == {"economy": -4}
    assert (game.step("weigh_unrest", [die]), checked(game)) == (moved, ["Loyalty"])
    assert game.refusal("claim", hex="E5") is None


def test_with_no_councilor_holidays_cost_as_much_and_cheer_nobody():
    game = Game(leaders=council(councilor="vacant"))
    assert game.do("edicts", holidays="12") == {"consumption": 4}
    assert game.do("edicts", holidays="none") == {"consumption": -4, "loyalty": -1}


def test_with_no_treasurer_nothing_is_collected_and_taxation_counts_as_none():
    game = Game(leaders=council(treasurer="vacant"))
    assert game.do("edicts", taxation="overwhelming") == {}
    assert game.step("collect_taxes") == {}


@pytest.mark.parametrize(
    ("action", "fields", "unrest", "modifier"),
    [
        ("dismiss", {"leader": "ruler"}, 2, -4),
        ("dismiss", {"leader": "warden"}, 1, 0),
        ("appoint", {"role": "warden", "name": "Bea", "modifier": 2}, 1, 0),
        ("reassign", {"leader": "councilor", "role": "heir"}, 0, 4),
        ("reassign", {"leader": "ruler", "role": "heir"}, 2, -4),
    ],
)
def test_leaving_a_role_stirs_unrest_and_takes_a_loyalty_check(action, fields, unrest, modifier):
    game = Game()
    assert game.do(action, [PASS], **fields).get("unrest", 0) == unrest
    assert (checked(game), modifiers(game)) == (["Loyalty"], [modifier - unrest])


def test_if_that_check_fails_the_seat_counts_as_vacant_for_a_turn_despite_the_successor():
    game = Game()
    game.skip_to("edict")
    assert game.do("appoint", [FAIL], role="spymaster", name="Bea", modifier=2) == {"unrest": 1, "economy": -4}
    assert game.step("weigh_unrest") == {"unrest": 1}
    assert game.step("upkeep_ends") == {"economy": 4}


def test_the_successor_of_a_dead_leader_starts_two_turns_later():
    game = Game()
    game.event(1, picks=["marshal"])
    game.skip_to("edict")
    assert game.do("appoint", role="marshal", name="Bea", modifier=3) == {}
    assert wears_off(game, at="turn_ends") == {"economy": 4 + 3}


def test_while_founding_leaders_and_alignment_change_freely():
    game = Game(turn=1, hexes={"D4": "plains, unclaimed"}, settlements=None)
    assert game.do("appoint", role="warden", name="Bea", modifier=5) == {"loyalty": 3}
    moved = game.do("proclaim", alignment="LE", renown="infamy")
    assert moved == {"economy": 4, "loyalty": -2, "stability": -2, "fame": -1, "infamy": 1}
    assert "is founded" in Game().refusal("proclaim", alignment="LE")


@pytest.mark.parametrize(
    ("leaders", "fields", "reason"),
    [
        ({}, {"role": "heir", "name": "Ada"}, "already has a role"),
        ({}, {"role": "viceroy", "name": "Bea"}, "needs a vassal"),
        ({"ruler": "vacant"}, {"role": "co_ruler", "name": "Bea"}, "needs a first"),
    ],
)
def test_appointments_that_are_refused(leaders, fields, reason):
    assert reason in Game(leaders=council(**leaders)).refusal("appoint", modifier=1, **fields)


def enforcer(rules=None, **sections):
    return Game(rules, leaders=council(royal_enforcer=npc("Grim")), **sections)


def test_the_enforcer_is_optional_and_rolls_at_the_lowered_unrest():
    game = enforcer()
    assert game.step("weigh_unrest", answers=["no"]) == {}
    assert (game.step("weigh_unrest", [10], ["yes"]), modifiers(game)) == ({"unrest": -1}, [1])
    assert enforcer(unrest=0).step("weigh_unrest") == {}


@pytest.mark.parametrize(("ruling", "later"), [("permanent", {}), ("one_turn", {"loyalty": 1})])
def test_the_enforcers_failure_costs_loyalty(ruling, later):
    game = enforcer({"enforcer_penalty": ruling})
    assert game.step("weigh_unrest", [9], ["yes"]) == {"unrest": -1, "loyalty": -1}
    assert game.step("upkeep_ends") == {}
    assert wears_off(game, at="upkeep_ends") == later
