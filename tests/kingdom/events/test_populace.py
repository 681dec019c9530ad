import pytest

from tests.kingdom.game import FAIL, PASS, Game, towns
from tests.kingdom.helpers import checked, for_good, modifiers, noted, offered, wears_off

LOT = "slum:oxford:1:c3"
SWOLLEN = {"loyalty_checks": -2, "stability_checks": -2, "unrest": 4}


@pytest.mark.parametrize(
    ("before", "die", "after", "moved"),
    [
        ("NG", 1, "LG", {"economy": 2, "stability": -2}),
        ("CN", 50, "N", {"loyalty": -2, "stability": 2}),
        ("N", 51, "CN", {"loyalty": 2, "stability": -2}),
        ("LE", 100, "NE", {"economy": -2, "stability": 2}),
    ],
)
def test_complying_with_a_demand_for_law_or_freedom_shifts_alignment_one_step(before, die, after, moved):
    game = Game(alignment=before)
    assert game.event(63, dice=[die], answers=["comply"]) == moved
    assert game.script.rolled == ["1d100"]
    assert game.kingdom.alignment == after
    assert game.running == []


@pytest.mark.parametrize(("alignment", "die"), [("LG", 50), ("CE", 51)])
def test_a_kingdom_already_at_the_demanded_end_gains_a_bonus_instead(alignment, die):
    game = Game(alignment=alignment)
    assert game.event(63, dice=[die]) == {"loyalty_checks": 2, "stability_checks": 2}
    assert game.running == []
    assert wears_off(game) == {"loyalty_checks": -2, "stability_checks": -2}


def test_an_unmet_demand_for_law_grows_for_four_months_and_is_dropped():
    game = Game()
    assert game.event(63, dice=[1], answers=["wait"]) == {}
    assert game.month(answers=["wait"]) == {"unrest": 1}
    assert [game.month(dice=[4], answers=["wait"])["unrest"] for _ in range(3)] == [3, 4, 5]
    assert game.running == []


@pytest.mark.parametrize(("die", "running"), [(11, []), (10, ["demand_for_change"])])
def test_a_demand_for_law_can_be_suppressed(die, running):
    game = Game()
    assert game.event(63, dice=[1, die], answers=["suppress"]) == {"loyalty": -2, "unrest": 1}
    assert game.running == running


def test_a_demand_for_law_is_met_however_the_alignment_came_to_change():
    game = Game()
    game.event(63, dice=[1], answers=["wait"])
    game.do("proclaim", alignment="LG", overrule=True)
    assert game.month() == {}
    assert game.running == []


def test_a_feud_stirs_unrest_if_loyalty_fails():
    game = Game()
    assert game.event(64, dice=[11]) == {}
    assert game.event(64, dice=[10, 5]) == {"unrest": 5}
    assert checked(game) == ["Loyalty"]
    assert game.script.rolled == ["1d20", "1d6"]


def test_justice_brings_loyalty_and_calm():
    game = Game()
    assert game.event(65) == {"loyalty": 1, "unrest": -2}
    assert for_good(game)


def test_new_subjects_bring_bp_and_calm():
    game = Game()
    assert game.event(66, dice=[8]) == {"treasury": 8, "unrest": -1}
    assert game.script.rolled == ["1d6!"]


def test_a_population_boom_offers_a_free_house():
    game = Game()
    assert game.event(69, answers=["no"]) == {}
    assert game.event(69, answers=["yes", "oxford", "c3"]) == {"unrest": -1}
    assert game.buildings("oxford") == ["house", "house"]


def test_a_protest_costs_2_unrest_a_turn_until_the_council_gives_in():
    game = Game()
    assert game.event(70, answers=["wait"]) == {"unrest": 2}
    assert game.month(answers=["wait"]) == {"unrest": 2}
    assert game.month(answers=["yield"]) == {}
    assert game.running == []
    assert "law" in noted(game)


def test_force_ends_a_protest_at_a_lasting_price():
    game = Game()
    assert game.event(70, dice=[7], answers=["force"]) == {"unrest": 7, "loyalty": -1, "stability": -1}
    assert game.script.rolled == ["2d4"]
    assert game.running == []
    assert for_good(game)


@pytest.mark.parametrize(
    ("dice", "moved", "running"),
    [
        ([11, 11], {}, []),
        ([11, 10], {"unrest": 2}, ["protest"]),
        ([10, 11], {"unrest": 2}, ["protest"]),
        ([10, 10], SWOLLEN, ["protest"]),
    ],
)
def test_talking_to_protesters_takes_two_loyalty_checks(dice, moved, running):
    game = Game()
    assert game.event(70, dice=dice, answers=["talk"]) == moved
    assert checked(game) == ["Loyalty", "Loyalty"]
    assert game.running == running


def test_a_protests_penalty_grows_only_on_two_failures_and_lingers_to_the_phase_after_its_end():
    game = Game()
    game.event(70, dice=[FAIL, FAIL], answers=["talk"])
    assert game.month(dice=[FAIL, FAIL], answers=["talk"]) == SWOLLEN
    assert game.month(dice=[PASS, FAIL], answers=["talk"]) == {"unrest": 2}
    assert game.month(dice=[PASS, PASS], answers=["talk"]) == {}
    assert game.running == []
    assert wears_off(game) == {"loyalty_checks": 4, "stability_checks": 4}


def test_a_protest_that_moved_in_swollen_keeps_its_penalty():
    game = Game(events={"protest": {"age": 2, "growth": 2}})
    assert (game.stats["loyalty_checks"], game.stats["stability_checks"]) == (-4, -4)


@pytest.mark.parametrize(
    ("dice", "moved", "running"),
    [
        ([11, 11], {}, []),
        ([11, 10], {"unrest": 1}, ["sensational_crime"]),
        ([10, 11], {"unrest": 1}, ["sensational_crime"]),
    ],
)
def test_catching_a_criminal_takes_two_stability_checks(dice, moved, running):
    game = Game()
    assert game.event(71, dice=dice) == moved
    assert checked(game) == ["Stability", "Stability"]
    assert game.running == running


def test_a_criminal_who_beats_both_checks_shames_the_watch():
    game = Game()
    assert game.event(71, dice=[10, 10, 3]) == {"loyalty": -1, "treasury": -3, "unrest": 2}
    assert game.script.rolled[-1] == "1d3"
    assert game.month(dice=[PASS, PASS]) == {}


@pytest.mark.parametrize(
    ("dice", "moved"),
    [([11, 11], {}), ([11, 10], {"loyalty": -1, "stability": -1}), ([10, 11], {"loyalty": -1, "stability": -1})],
)
def test_one_pass_of_loyalty_and_stability_stops_the_slavers(dice, moved):
    game = Game()
    assert game.event(72, dice=dice) == moved
    assert checked(game) == ["Loyalty", "Stability"]
    assert game.running == []
    assert for_good(game)


def test_slavers_who_beat_both_checks_go_on():
    game = Game()
    assert game.event(72, dice=[10, 10, 4]) == {"loyalty": -1, "stability": -1, "unrest": 4}
    assert game.script.rolled[-1] == "1d4"
    assert game.running == ["slavers"]


def test_slavers_hide_in_the_whole_kingdoms_dance_halls_piers_tenements_and_waterfronts():
    game = Game(settlements=towns({"dance_hall": 1, "pier": 2, "inn": 1}, {"tenement": 4, "waterfront": 1}))
    game.event(72, dice=[PASS, PASS])
    assert modifiers(game) == [-8, -8]


def test_a_slum_costs_1_unrest_a_turn_until_a_house_is_built_on_it():
    game = Game()
    assert game.event(73, answers=["wait"], picks=[LOT]) == {"unrest": 1}
    assert game.month(answers=["wait"]) == {"unrest": 1}
    assert game.month(answers=["house"]) == {"treasury": -3, "unrest": -1}
    assert game.kingdom.settlements["oxford"].buildings["house_2"].lots == ["c3"]
    assert game.running == game.notes == []


def test_only_a_house_on_the_slums_own_lot_ends_it_in_the_edict_phase():
    game = Game()
    game.event(73, answers=["wait"], picks=[LOT])
    assert "Only a House" in game.refusal("build", settlement="oxford", building="park", lot="c3")
    game.do("build", settlement="oxford", building="house", lot="d3")
    assert game.running == ["slums"]
    game.do("build", settlement="oxford", building="house", lot="c3")
    assert game.running == []


def test_clearing_a_slum_costs_1_unrest_if_stability_passes():
    game = Game()
    assert game.event(73, dice=[11], answers=["clear"], picks=[LOT]) == {"unrest": 1}
    assert checked(game) == ["Stability"]
    assert game.running == []
    assert game.refusal("build", settlement="oxford", building="park", lot="c3") is None


def test_failing_to_clear_a_slum_costs_2_unrest_and_a_turn_of_worse_checks():
    game = Game()
    assert game.event(73, dice=[10], answers=["clear"]) == {"unrest": 2, "economy_checks": -1, "stability_checks": -1}
    assert wears_off(game) == {"economy_checks": 1, "stability_checks": 1}
    assert game.running == ["slums"]


def test_a_slum_cannot_be_housed_with_fewer_than_3_bp():
    game = Game(treasury=2)
    game.event(73, answers=["wait"])
    assert offered(game) == ["clear", "wait"]


def test_a_slum_needs_an_empty_lot_that_is_no_slum_yet():
    assert not Game(settlements=towns({"house": 36}, {"house": 36})).can_happen(73)
    game = Game(settlements=towns({"house": 36}, {"house": 35}))
    game.event(73, answers=["wait"])
    assert not game.can_happen(73)
    game = Game()
    game.event(73, answers=["wait"])
    assert game.can_happen(73)


def test_a_slum_is_lost_with_its_settlement():
    game = Game()
    game.event(73, answers=["wait"], picks=[LOT])
    game.do("abandon", hex="E4")
    assert game.month() == {}
    assert game.running == []


@pytest.mark.parametrize(
    ("dice", "answers", "moved"),
    [
        ([1, 1], [], {"treasury": 2}),
        ([1, 2], [], {"treasury": 3, "unrest": 1}),
        ([6, 2], ["no"], {"treasury": 8, "unrest": 2}),
        ([6, 2, 1], ["yes"], {"treasury": 9, "unrest": 3}),
        ([6, 6, 6, 2], ["yes", "no", "yes"], {"treasury": 20, "unrest": 6}),
    ],
)
def test_smuggling_lets_the_players_decide_at_each_6_for_1_unrest_in_3_bp(dice, answers, moved):
    game = Game()
    assert game.event(74, dice=dice, answers=answers) == moved
    assert set(game.script.rolled) == {"1d6"}


def test_stability_keeps_a_vanishing_down_to_1_unrest():
    game = Game()
    assert game.event(75, dice=[11]) == {"unrest": 1}
    assert checked(game) == ["Stability"]


def test_rumours_of_a_vanishing_spread_if_stability_fails():
    game = Game()
    assert game.event(75, dice=[10, 4]) == {"unrest": 5, "stability_checks": -2}
    assert game.script.rolled[-1] == "1d4+1"
    assert wears_off(game) == {"stability_checks": 2}
