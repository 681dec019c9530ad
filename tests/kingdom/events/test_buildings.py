import pytest

from demesne.systems.kingdom.events import events
from tests.kingdom.game import FAIL, PASS, Game, towns
from tests.kingdom.helpers import checked, for_good, noted, offered, told, wears_off


def price_paid(game, building, town="stagfall"):
    return -game.do("build", settlement=town, building=building, overrule=True)["treasury"]


def test_the_burial_ground_curses_every_check_for_a_turn():
    game = Game()
    moved = game.event(44, dice=[3])
    assert moved == {"economy_checks": -2, "loyalty_checks": -2, "stability_checks": -2, "unrest": 3}
    assert game.script.rolled == ["1d4"]
    assert wears_off(game) == {"economy_checks": 2, "loyalty_checks": 2, "stability_checks": 2}


@pytest.mark.parametrize("die", [1, 75])
def test_building_what_the_people_demand_ends_it(die):
    game = Game()
    assert game.event(45, dice=[die], answers=["random", "wait"], picks=["park"]) == {}
    assert game.script.rolled == ["1d100"]
    assert "Park built" in noted(game)
    game.do("build", settlement="oxford", building="park")
    assert game.month() == {}
    assert game.running == game.notes == []


@pytest.mark.parametrize("die", [76, 100])
def test_demolishing_what_the_people_demand_ends_it(die):
    game = Game()
    game.event(45, dice=[die], answers=["house", "wait"])
    assert sorted(offered(game, 0)) == ["house", "inn", "random"]
    game.do("demolish", settlement="oxford", building="house")
    assert game.month() == {}
    assert game.running == []


def test_a_building_that_already_stood_does_not_meet_a_demand():
    game = Game()
    game.event(45, dice=[1], answers=["house", "wait"])
    game.do("build", settlement="oxford", building="park")
    assert game.month(answers=["wait"]) == {"unrest": 1}


def test_the_people_demand_only_what_could_be_built():
    game = Game(settlements=towns())
    game.event(45, dice=[1], answers=["park", "wait"])
    assert "shop" not in offered(game, 0)  # it needs a House
    assert game.script.questions[0].to == "gm"


def test_a_demand_to_demolish_comes_to_nothing_where_nothing_stands():
    game = Game(settlements=towns())
    assert game.event(45, dice=[76]) == {}
    assert game.running == []


def test_an_unmet_demand_grows_for_four_months_and_is_dropped():
    game = Game()
    game.event(45, dice=[1], answers=["park", "wait"])
    assert game.month(answers=["wait"]) == {"unrest": 1}
    for dice, unrest in [("1d4-1", 1), ("1d4", 2), ("1d4+1", 3)]:
        assert game.month(dice=[2], answers=["wait"]) == {"unrest": unrest}
        assert game.script.rolled[-1] == dice
    assert game.running == []


@pytest.mark.parametrize(("die", "running"), [(11, []), (10, ["demand_for_building"])])
def test_suppressing_a_demand_is_rolled_first_and_paid_for_either_way(die, running):
    game = Game()
    assert game.event(45, dice=[1, die], answers=["park", "suppress"]) == {"loyalty": -2, "unrest": 1}
    assert checked(game) == ["Loyalty"]
    assert game.running == running
    assert for_good(game)


@pytest.mark.parametrize(("die", "unrest"), [(PASS, 1), (FAIL, 2)])
def test_only_a_suppression_that_works_spares_that_months_unrest(die, unrest):
    game = Game()
    game.event(45, dice=[1], answers=["park", "wait"])
    assert game.month(dice=[die], answers=["suppress"]) == {"loyalty": -2, "unrest": unrest}


def test_eureka_makes_sewers_cost_18_everywhere_for_good_and_happens_once():
    game = Game()
    assert game.event(46) == {}
    assert for_good(game)
    assert price_paid(game, "sewer_system") == price_paid(game, "sewer_system", "oxford") == 18
    assert not game.can_happen(46)


@pytest.mark.parametrize(("kind", "first", "later"), [("cistern", 2, 6), ("dump", 1, 4), ("everflowing_spring", 4, 5)])
def test_after_eureka_a_sewer_takes_1_more_off_the_next_of_three_buildings_in_its_town(kind, first, later):
    game = Game(treasury=100)
    game.event(46)
    price_paid(game, "sewer_system")
    assert price_paid(game, kind, "oxford") == later
    assert [price_paid(game, kind), price_paid(game, kind)] == [first, later]


def test_a_sewer_built_before_eureka_gives_the_rebate_too():
    game = Game()
    price_paid(game, "sewer_system")
    game.event(46)
    assert price_paid(game, "cistern") == 2


@pytest.mark.parametrize(
    ("roll", "kind", "lot", "moved"),
    [
        (47, "brewery", "c3", {"treasury": -4, "loyalty": 1, "stability": 1}),
        (49, "alchemist", "a2", {"treasury": -10, "economy": 1}),
        (51, "university", "c3-d4", {"treasury": -50, "economy": 3, "loyalty": 3, "fame": 1}),
    ],
)
def test_a_kingdom_without_the_building_is_offered_one_cheap(roll, kind, lot, moved):
    game = Game(treasury=50, settlements={"Stagfall": {"hex": "D4", "buildings": {"house": "a1"}}})
    assert game.event(roll, answers=["no"]) == {}
    assert game.event(roll, answers=["yes", lot]) == moved
    assert kind in game.buildings()
    assert game.running == []


def test_an_offer_lapses_if_it_cannot_be_paid_for_or_placed():
    game = Game(treasury=3)
    assert game.event(47) == {}
    assert "funds" in told(game)
    game = Game(settlements=towns())
    assert game.event(49) == {}  # an Alchemist needs a House
    assert "site" in told(game)


def test_an_offered_building_is_outside_the_limits_takes_no_discount_and_grants_its_own():
    game = Game(treasury=99, discounts={"university": 1})
    assert game.event(51, answers=["yes", "stagfall", "c3-d4"])["treasury"] == -50
    assert game.refusal("build", settlement="stagfall", building="library") is None
    assert price_paid(game, "library") == 3


def test_a_good_vintage_pays_where_there_is_a_brewery():
    game = Game(settlements=towns(other={"brewery": 1}))
    assert game.event(47, dice=[3]) == {"economy_checks": 4, "treasury": 3, "unrest": 1}
    assert game.script.rolled == ["1d3"]
    assert wears_off(game) == {"economy_checks": -4}


def test_five_free_tenements_cost_8_unrest_in_all_and_may_be_refused():
    game = Game()
    assert game.event(48, answers=["no"]) == {}
    lots = [answer for lot in ("c1", "c2", "c3", "c4", "c5") for answer in ("oxford", lot)]
    assert game.event(48, answers=["yes", *lots]) == {"unrest": 8}
    assert game.buildings("oxford") == ["house"] + ["tenement"] * 5


def test_the_slum_lords_tenements_can_be_demolished_but_not_upgraded_for_six_turns():
    game = Game(settlements={"Stagfall": {"hex": "D4", "buildings": {"house": 1}}})
    game.event(48, answers=["yes"])
    for _ in range(6):
        game.skip_to("edict")
        assert "upgraded" in game.refusal("upgrade", settlement="stagfall", building="tenement", to="house")
    assert game.refusal("demolish", settlement="stagfall", building="tenement") is None
    game.skip_to("edict")
    assert game.refusal("upgrade", settlement="stagfall", building="tenement", to="house") is None


def test_the_slum_lord_needs_five_free_lots():
    assert Game(settlements=towns({"house": 33}, {"house": 34})).can_happen(48)
    assert not Game(settlements=towns({"house": 34}, {"house": 34})).can_happen(48)


def test_ker_boom_destroys_one_alchemist_and_leaves_a_recipe():
    game = Game(settlements=towns({"alchemist": 1}, {"house": "a1", "alchemist": "b1"}))
    assert game.event(49, picks=["oxford alchemist"]) == {"economy": -1, "unrest": 1}
    assert (game.buildings(), game.buildings("oxford")) == (["alchemist"], ["house"])
    assert all(figure in noted(game) for figure in ("3d6", "5 splash", "10 feet", "200 gp"))
    assert game.do("build", settlement="oxford", building="alchemist", lot="b1")["treasury"] == -9


@pytest.mark.parametrize(
    ("roll", "dice", "kind", "lot", "moved"),
    [
        (50, (1, 50), "monument", "c3", {"loyalty": 1, "unrest": -1}),
        (50, (51, 100), "park", "c3", {"loyalty": 1, "unrest": -1}),
        (52, (1, 75), "mansion", "c3", {"stability": 1}),
        (52, (76, 100), "noble_villa", "c3-d3", {"economy": 1, "loyalty": 1, "stability": 1, "fame": 1}),
    ],
)
def test_nobles_and_immigrants_build_at_their_own_cost_if_allowed(roll, dice, kind, lot, moved):
    for die in dice:
        game = Game()
        assert game.event(roll, dice=[die], answers=["no"]) == {}
        assert game.event(roll, dice=[die], answers=["yes", "oxford", lot]) == moved
        assert game.script.rolled == ["1d100"]
        assert kind in game.buildings("oxford")


def test_universal_truths_shift_the_scores_once_and_stir_unrest_in_six_phases():
    game = Game(settlements=towns(other={"university": 1}))
    assert game.event(51, dice=[4]) == {"economy": 1, "loyalty": 1, "stability": -1, "unrest": 4}
    assert game.script.rolled == ["1d4"]
    for _ in range(5):
        assert game.month(dice=[2]) == {"unrest": 2}
    assert "lie" in noted(game)
    assert wears_off(game) == {"economy": -1, "loyalty": -1, "stability": 1}
    assert game.month() == {}
    assert game.running == game.notes == []


def test_universal_truths_that_moved_in_after_four_phases_have_two_left_and_then_wear_off():
    game = Game(events={"universal_truths": {"age": 4}})
    game.world.step = "upkeep_ends"  # as on moving in, turn 13's Event phase is still to come
    assert [game.month(dice=[1]), game.month(dice=[1])] == [{"unrest": 1}] * 2
    assert "lie" in noted(game)
    assert wears_off(game) == {"economy": -1, "loyalty": -1, "stability": 1}


def test_a_gm_who_ends_universal_truths_lifts_all_of_it():
    game = Game(settlements=towns({"university": 1}))
    game.event(51, dice=[1])
    events.end(game.kingdom.events["universal_truths"], game.kingdom, game.script)
    assert [game.stats[score] for score in ("economy", "loyalty", "stability")] == [20, 20, 20]
    assert game.notes == []
