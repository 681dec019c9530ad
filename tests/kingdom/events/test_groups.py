import pytest

from tests.kingdom.game import PASS, Game, towns
from tests.kingdom.helpers import checked, for_good, landless, noted, told, wears_off


@pytest.mark.parametrize("printed", ["as_printed", "recomputed"])
def test_the_commandos_cost_1_a_turn_in_reserve_with_no_quarters_and_3_a_week_deployed(printed):
    game = Game({"printed_armies": printed})
    assert game.event(78, answers=["yes"]) == {"consumption": 1}
    [(key, army)] = game.kingdom.armies.items()
    assert (army.acr, army.hp, army.hex, army.tactics) == (3, 16, "D4", ["expert_flankers", "siegebreaker"])
    assert game.do("deploy", army=key) == {"consumption": 11}
    assert game.do("deploy", army=key, deployed=False) == {"consumption": -11}
    assert game.do("disband", army=key) == {"consumption": -1}  # their gear is their own, and is not sold


def test_the_two_units_of_berserkers_have_one_price_between_them():
    game = Game()
    assert game.event(76, answers=["yes"]) == {"consumption": 1}
    assert [(army.hp, army.abilities, army.hex) for army in game.kingdom.armies.values()] == [(6, ["rage"], "D4")] * 2
    first, second = game.kingdom.armies
    assert game.do("deploy", army=second) == {"consumption": 11}
    assert game.do("deploy", army=first) == {}
    assert game.do("disband", army=first) == {}
    assert game.event(76, answers=["yes"]) == {"consumption": 1}


@pytest.mark.parametrize("roll", [76, 78])
def test_an_army_turned_away_goes_to_a_neighbour(roll):
    game = Game()
    assert game.event(roll, answers=["no"], picks=["b"]) == {}
    assert "Pitax" in told(game)
    assert game.kingdom.armies == {}


@pytest.mark.parametrize(("bp", "unrest"), [(2, {}), (3, {"unrest": 1}), (11, {"unrest": 3}), (12, {"unrest": 4})])
def test_nomads_bring_1_unrest_for_each_whole_3_bp(bp, unrest):
    game = Game()
    assert game.event(77, dice=[bp]) == {"treasury": bp} | unrest
    assert game.script.rolled == ["2d6"]


@pytest.mark.parametrize(
    ("dice", "grades"),
    [([29, 17, 7], []), ([28, 17, 7], ["minor"]), ([29, 16, 7], ["medium"]), ([1, 17, 6], ["minor", "major"])],
)
def test_merchants_may_bring_one_item_of_each_grade_for_a_turn(dice, grades):
    game = Game()
    assert game.event(79, dice=dice) == {}
    assert game.script.rolled == ["1d100"] * 3
    assert game.notes == [f"One more {grade} magic item is for sale in Stagfall" for grade in grades]
    wears_off(game)
    assert game.notes == []


def test_the_scholar_finds_something_only_on_stability_at_minus_5():
    game = Game()
    assert game.event(80, dice=[15]) == {}
    assert game.notes == []
    assert game.event(80, dice=[16, 1]) == {}
    assert checked(game) == ["Stability"]
    assert game.script.rolled == ["1d20", "1d10"]


@pytest.mark.parametrize(
    ("die", "field", "gifts"),
    [
        (1, "arcana", "+2;SR;fey;dragons;magical beasts"),
        (2, "dungeoneering", "once a day;alarm;darkvision;feather fall;find traps;identify;spider climb"),
        (3, "engineering", "medium magic item"),
        (4, "geography", "once a day;endure elements;expeditious retreat;feather fall;jump;spider climb"),
        (5, "history", "one feat"),
        (6, "local", "+4 on social skills"),
        (7, "nature", "+2;SR;animals;fey;plants;vermin"),
        (8, "nobility", "+1 to one ability"),
        (9, "planes", "+2;SR;fey;outsiders"),
        (10, "religion", "once a day;cure;1, 3, 5 and 7;restoration from level 9"),
    ],
)
def test_a_d10_gives_the_scholars_field_and_its_gift(die, field, gifts):
    game = Game()
    game.event(80, dice=[PASS, die])
    assert f"Knowledge ({field})" in noted(game)
    assert [gift for gift in gifts.split(";") if gift not in game.notes[0]] == []


def test_the_scholars_plus_2_lasts_a_year_and_the_rest_for_good():
    game = Game()
    game.event(80, dice=[PASS, 5])
    assert "+2 on Knowledge" in noted(game)
    wears_off(game, 12)
    assert "+2 on Knowledge" not in noted(game)
    assert for_good(game)
    assert all(words in noted(game) for words in ("one feat", "class skill", "journal gives +4"))


@pytest.mark.parametrize(
    ("verdict", "moved"), [("punish", {"loyalty": 1, "stability": -1}), ("pardon", {"economy": 1, "loyalty": -1})]
)
def test_bandits_who_surrender_are_punished_or_pardoned(verdict, moved):
    game = Game()
    assert game.event(81, dice=[22], answers=[verdict]) == moved
    assert game.script.rolled == ["4d10+10"]
    assert len(game.script.questions[0].options) == 2
    assert for_good(game)


def test_a_celebrity_fills_the_treasury():
    game = Game()
    assert game.event(82, dice=[15]) == {"treasury": 15}
    assert game.script.rolled == ["2d6!"]


def test_the_bard_stays_one_month_with_no_theater_in_the_capital():
    game = Game(settlements=towns(other={"theater": 1}))
    assert game.event(83, dice=[20]) == {"treasury": 20, "unrest": -1}
    assert game.script.rolled == ["3d6!"]
    assert game.running == []


def test_a_theater_in_the_capital_keeps_the_bard_for_three_phases_in_all():
    game = Game(settlements=towns({"theater": 1}))
    assert game.event(83, dice=[5]) == {"treasury": 5, "unrest": -1}
    assert game.month(dice=[9]) == {"treasury": 9, "unrest": -1}
    assert game.month(dice=[4]) == {"treasury": 4, "unrest": -1}
    assert game.month() == {}


def test_the_bard_sings_even_with_no_capital():
    assert landless().event(83, dice=[5]) == {"treasury": 5, "unrest": -1}
