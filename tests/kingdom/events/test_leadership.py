import pytest

from tests.kingdom.game import FAIL, PASS, Game, npc
from tests.kingdom.helpers import NOBODY, checked, council, for_good, noted, offered, told, wears_off

ONLY_A_PC = NOBODY | {"ruler": npc("Ada", pc=True)}
NO_MAGISTER = {"economy": -6}  # the benefit of 2, and the vacancy's 4


def test_a_natural_death_empties_the_seat_at_once():
    game = Game()
    assert game.event(1, picks=["magister"]) == NO_MAGISTER
    assert "magister" not in game.kingdom.leaders


def test_a_dead_leaders_successor_starts_only_after_the_next_turn():
    game = Game()
    game.event(1, picks=["magister"])
    assert game.do("appoint", role="magister", name="Vel", modifier=3) == {}
    assert wears_off(game, 2, at="turn_ends") == {"economy": 7}


@pytest.mark.parametrize("roll", [1, 5])
def test_death_and_family_trouble_pass_over_pcs(roll):
    game = Game(leaders=ONLY_A_PC | {"warden": npc("Wat")})
    assert "economy" not in game.event(roll)
    assert "Warden" in noted(game)
    assert not Game(leaders=ONLY_A_PC).can_happen(roll)


@pytest.mark.parametrize("roll", [3, 4, 6, 7])
def test_an_empty_council_has_no_council_events(roll):
    assert Game(leaders=ONLY_A_PC).can_happen(roll)
    assert not Game(leaders=NOBODY).can_happen(roll)


def test_the_politician_desists_on_stability_at_minus_2():
    game = Game()
    assert game.event(2, dice=[13]) == {}
    assert checked(game) == ["Stability"]
    assert game.running == []


def test_the_politician_stirs_unrest_each_month_until_the_check_passes():
    game = Game()
    assert game.event(2, dice=[12], answers=["endure"]) == {"unrest": 1}
    assert game.month(dice=[FAIL], answers=["endure"]) == {"unrest": 1}
    assert game.month(dice=[PASS]) == {}
    assert game.running == []


def test_violence_ends_the_politician_at_a_price():
    game = Game()
    assert game.event(2, dice=[FAIL, 3], answers=["violence"]) == {"unrest": 3, "loyalty": -1}
    assert game.script.rolled == ["1d20", "1d4"]
    assert game.running == []
    assert for_good(game)


def test_a_seat_ends_the_politician_and_its_holder_steps_down():
    game = Game()
    moved = game.event(2, dice=[FAIL, PASS], answers=["seat", "treasurer", 5], picks=["treasurer"])
    assert moved == {"unrest": 1, "economy": 3}
    assert offered(game, 1)[0] == "treasurer"
    assert game.running == []


def test_any_seat_will_do_for_the_politician():
    game = Game()
    assert game.event(2, dice=[FAIL], answers=["seat", "royal_enforcer", 1]) == {"loyalty": 1}
    assert game.running == []


def test_the_politician_covets_the_viceroys_seat_only_if_there_is_a_vassal():
    Game(vassal=True).event(2, dice=[PASS], picks=["viceroy"])
    with pytest.raises(AssertionError, match=r"not among \['councilor', 'treasurer'\]"):
        Game().event(2, dice=[PASS], picks=["viceroy"])


@pytest.mark.parametrize(("roll", "needed"), [(3, 10), (4, 12)])
def test_stability_saves_an_npc_from_an_assassin(roll, needed):
    game = Game()
    assert game.event(roll, dice=[needed], picks=["magister"]) == {}
    assert game.event(roll, dice=[needed - 1, 5], picks=["magister"]) == NO_MAGISTER | {"unrest": 5}
    assert checked(game) == ["Stability"]
    assert game.script.rolled == ["1d20", "1d6"]


@pytest.mark.parametrize(("roll", "rating"), [(3, "CR 4"), (4, "CR 6")])
def test_a_pc_fights_the_assassin_and_the_gm_reports(roll, rating):
    game = Game()
    assert game.event(roll, answers=["survived"], picks=["ruler"]) == {}
    assert rating in game.script.questions[0].prompt
    assert game.script.questions[0].to == "gm"
    assert game.event(roll, dice=[6], answers=["killed"], picks=["ruler"]) == {"economy": -4, "unrest": 6}
    assert "ruler" not in game.kingdom.leaders


def test_a_pcs_fight_can_be_settled_by_the_npc_check():
    game = Game()
    assert game.event(3, dice=[10], answers=["roll"], picks=["ruler"]) == {}
    assert game.event(3, dice=[9, 1], answers=["roll"], picks=["ruler"]) == {"economy": -4, "unrest": 1}


def test_a_family_emergency_takes_the_benefit_but_leaves_no_vacancy_until_after_the_next_event_phase():
    game = Game()
    assert game.event(5, picks=["magister"]) == {"economy": -2}
    assert wears_off(game, 2, at="turn_ends") == {"economy": 2}


def test_a_scandal_hurts_only_if_loyalty_fails():
    game = Game()
    assert game.event(6, dice=[11]) == {}
    assert game.event(6, dice=[10]) == {"unrest": 2, "loyalty_checks": -4}
    assert checked(game) == ["Loyalty"]
    assert wears_off(game) == {"loyalty_checks": 4}


@pytest.mark.parametrize(("sender", "name"), [("a", "Brevoy"), ("b", "Pitax")])
def test_marrying_the_suitor_gives_loyalty_while_the_leader_serves(sender, name):
    game = Game()
    assert game.event(7, answers=["yes"], picks=["magister", sender]) == {"loyalty": 2}
    assert name in told(game)
    assert for_good(game)
    assert game.do("dismiss", leader="magister", dice=[PASS]) == NO_MAGISTER | {"loyalty": -2, "unrest": 1}


def test_the_suitors_loyalty_ends_with_the_marriage():
    game = Game()
    game.event(7, answers=["yes"], picks=["magister"])
    game.kingdom.leaders["magister"].married = False
    game.kingdom.memo.clear()
    assert game.stats["loyalty"] == 20


def test_snubbing_the_suitor_stirs_unrest():
    game = Game()
    assert game.event(7, dice=[2], answers=["no"]) == {"unrest": 2}
    assert game.script.rolled == ["1d2"]


def test_the_suitor_courts_only_the_unmarried():
    game = Game(leaders=NOBODY | {"ruler": npc("Ada", married=True), "warden": npc("Wat")})
    game.event(7, answers=["yes"])
    assert "Warden Wat marries" in told(game)
    assert not game.can_happen(7)


def test_the_gm_is_asked_whether_the_assassins_mark_is_a_pc():
    game = Game(leaders=council(magister={"name": "Vel", "modifier": 2}))
    assert game.event(4, answers=["yes", "survived"], picks=["magister"]) == {}
    assert "their level +1" in game.script.questions[1].prompt


def test_a_leader_on_leave_cannot_shake_it_off_by_changing_roles():
    game = Game()
    game.event(5, picks=["magister"])
    assert "on leave" in game.refusal("reassign", leader="magister", role="royal_enforcer")
