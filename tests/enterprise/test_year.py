"""A year's threat, income, losses, growth and debt."""

import pytest

from demesne.systems.enterprise import SYSTEM
from demesne.systems.enterprise.rules import debts
from tests.enterprise.game import RICH, Game


@pytest.mark.parametrize(
    ("level", "dealt_with", "dice", "rolled", "moved"),
    [
        (5, "no", [10, 7], "2d6 2d6", {"purse": 60_000, "level": 1}),
        (5, "no", [9, 7], "2d6 2d6", {"purse": 40_000}),
        (5, "no", [7, 7], "2d6 2d6", {}),
        (5, "yes", [3], "2d6", {"purse": 60_000, "level": 1}),
        (11, "no", [12, 2], "2d6 2d6", {"purse": 20_000_000}),
        (12, "yes", [8, 5], "2d6 1d6", {"purse": 15_000_000}),
        (12, "no", [8, 3], "2d6 3d6", {"purse": 25_000_000}),
    ],
)
def test_a_year_without_debt(level, dealt_with, dice, rolled, moved):
    game = Game(level)
    assert game.year(dice, dealt_with) == moved
    assert (game.script.rolled, game.stats["takings"], game.world.turn) == (rolled.split(), moved.get("purse", 0), 1)


@pytest.mark.parametrize(
    ("level", "admin", "dice", "answer", "paid", "left"),
    [
        (5, None, [4, 8], "pay", 80_000, 5),
        (5, None, [4, 8, 7], "downsize", 0, 3),
        (5, None, [4, 8, 6], "downsize", 0, 0),
        (5, None, [4, 8, 6], 1, 20_000, 4),
        (5, None, [4, 8, 6], 3, 60_000, 4),
        (5, 1, [3, 9, 2], "downsize", 0, 3),
        (5, 0, [3, 9, 3], "downsize", 0, 0),
        (2, 3, [4, 8], "downsize", 0, 0),
        (2, 3, [5, 8, 2], "downsize", 0, 1),
    ],
)
def test_a_year_with_debt(level, admin, dice, answer, paid, left):
    game = Game(level, admin=admin)
    game.year(dice, "no", answer)
    assert (RICH - game.stats["purse"], game.stats["level"]) == (paid, left)
    assert game.farm.ended == (None if left else "collapsed")
    assert SYSTEM.fates["collapse"].holds(game.farm) == (not left)


@pytest.mark.parametrize(
    ("admin", "failures"),
    [(None, [10, 15, 21, 26, 30, 33]), (0, [1, 3, 6, 10, 15, 21]), (1, [0, 0, 1, 3, 6, 10]), (2, [0, 0, 0, 0, 1, 3])],
)
def test_the_risk_of_collapse_in_36ths(admin, failures):
    farm = Game(7, admin=admin).farm
    assert [36 * debts.risk(farm, levels) for levels in range(1, 8)] == pytest.approx([*failures, 36])


def test_the_question_offers_only_payments_that_save_a_level_and_that_the_purse_allows():
    game = Game(purse=110_000)
    game.year([2, 9, 12], "no", 5)
    question = game.script.questions[1]
    assert (question.to, question.low, question.high, question.default) == ("players", 0, 5, "4")
    assert question.options == {
        "4": "Pay Cr80,000 and lose 1 level, with a 28% risk of collapse",
        "1": "Pay Cr20,000 and lose 2 levels, with a 42% risk of collapse",
        "downsize": "Pay nothing and lose 3 levels, with a 58% risk of collapse",
    }


def test_an_empty_purse_downsizes_unasked_unless_it_can_be_overdrawn():
    assert Game(purse=19_999).year([4, 8, 7], "no") == {"level": -2}
    assert Game(5, {"overdraft": "allowed"}, purse=0).year([4, 8], "no", "pay") == {"purse": -80_000}


def test_payment_can_be_all_or_nothing():
    game = Game(5, {"part_payment": "forbidden"})
    game.year([4, 8], "no", "pay")
    question = game.script.questions[1]
    assert (set(question.options), question.allows("3")) == ({"pay", "downsize"}, False)
    assert Game(5, {"part_payment": "forbidden"}, purse=79_999).year([4, 8, 7], "no") == {"level": -2}


@pytest.mark.parametrize(("ruling", "owed"), [("written_off", 0), ("owed", 6_000)])
def test_levels_that_pay_their_own_bac_can_leave_a_debt(ruling, owed):
    game = Game(5, {"lost_levels": "own_bac", "collapse_debt": ruling}, admin=1)
    game.year([3, 9], "no", "downsize")
    assert (game.farm.ended, RICH - game.stats["purse"]) == ("collapsed", owed)
    assert Game(5, {"lost_levels": "own_bac"}, admin=1).year([3, 8, 3], "no", "downsize") == {"level": -3}


@pytest.mark.parametrize(("ruling", "left"), [("plain", 4), ("decisive", 0)])
def test_whether_a_natural_two_fails(ruling, left):
    game = Game(5, {"natural_throws": ruling}, admin=3)
    game.year([7, 8, 2], "no", "downsize")
    assert game.levels == [left]


def test_growth_can_cost_its_profit_and_be_declined():
    assert Game(5, {"growth": "paid"}).year([4], "yes", "yes") == {"purse": 20_000, "level": 1}
    assert Game(5, {"growth": "paid"}).year([4], "yes", "no") == {"purse": 80_000}


def test_the_extra_die_can_go_with_the_threat():
    assert Game(12, {"overlevel_die": "with_threat"}).year([8], "yes") == {"purse": 40_000_000}


def test_downsizing_by_choice_needs_a_ruling_and_a_throw():
    assert "only to meet a debt" in Game(13).refusal("downsize", levels=2)
    game = Game(13, {"downsizing": "at_will"})
    assert "nothing of it" in game.refusal("downsize", levels=13)
    assert game.do("downsize", levels=2, dice=[7]) == {"level": -2}
    assert game.do("downsize", levels=1, dice=[5]) == {"level": -11}


@pytest.mark.parametrize(
    ("roll", "title"),
    [*enumerate(["Overdue Shipment", "Walkout", "Licence Fee", "Price War", "Pirates", "Failing Plant"], 1)],
)
def test_each_threat_is_announced_then_put_to_the_referee_and_lasts_one_year(roll, title):
    game = Game()
    game.play()
    game.play([roll, 7, 7], ["no"])
    (question,) = game.script.questions
    assert game.script.lines[0].startswith(title)
    assert "{" not in game.script.lines[0]
    assert (question.to, title in question.prompt, game.farm.threat) == ("gm", True, "")


def test_the_referee_names_a_threat_and_settles_it_beforehand():
    game = Game()
    assert "No threat" in game.refusal("settle_threat")
    game.do("name_threat", threat="Orbs in the fields.")
    game.do("settle_threat")
    assert game.year([2]) == {"purse": 40_000}
    assert game.year([7, 7], "no") == {}


def test_a_new_threat_replaces_one_that_was_dealt_with():
    game = Game(threat="A strike", dealt_with="yes")
    game.event(5)
    assert (game.farm.threat, game.farm.dealt_with) == ("Pirates", None)


@pytest.mark.parametrize(("dice", "profit"), [([30, 2], 40_000), ([31, 7, 7], 0)])
def test_the_referee_can_leave_a_threat_to_the_dice(dice, profit):
    assert Game(orders={"threats_dealt_with": "30%"}).year(dice, "chance").get("purse", 0) == profit


def test_a_remedy_can_be_bought_and_thrown_for():
    def year(dice, *answers, **details):
        return Game(5, {"threats": "throw"}, **details).year(dice, *answers).get("purse", 0)

    assert year([8, 2], "yes") == 20_000
    assert year([7, 7, 7], "yes") == -20_000
    assert year([6, 2], "yes", admin=2) == 20_000
    assert year([7, 7], "no") == year([7, 7], purse=19_999) == 0


@pytest.mark.parametrize(
    ("target", "dealt_with", "dice", "first", "second"),
    [
        ("income", "no", [7, 7], 1, 0),
        ("losses", "no", [8, 7], 0, 1),
        ("threat", "no", [8, 7], 0, 1),
        ("threat", "yes", [2], 2, 2),
        ("reward", "yes", [2], 3, 2),
        ("reward", "no", [7, 7], 0, 0),
    ],
)
def test_a_modifier_counts_in_bac_until_its_year_ends(target, dealt_with, dice, first, second):
    game = Game(11, effects={"A favour": {target: 1, "turns": 1}})
    assert [game.year(dice, dealt_with).get("purse", 0) / 2_000_000 for _ in range(2)] == [first, second]


def test_modifiers_on_the_maximum_and_on_the_throw():
    game = Game(11, effects={"A patron": {"maximum_level": 1, "survival": 2, "turns": 2}})
    assert game.year([3], "yes")["level"] == 1
    assert game.year([7, 8, 4], "no", "downsize") == {"level": -1, "maximum_level": -1}


def test_a_change_in_the_course_of_a_year_waits_for_the_next():
    game = Game(11)
    game.open_year()
    game.do("chart", name="Alpha", codes="none")
    game.do("add_rival", name="B", level=20)
    game.play([2], ["yes"])
    assert game.script.rolled == ["2d6"]
    game.year([2, 2], "yes")
    assert game.script.rolled == ["1d6", "1d6"]


def test_one_purse_serves_all_of_an_owners_enterprises():
    game = Game(purse=0, others={"B": {"level": 4}})
    game.year([2, 4, 8], "yes", "no", "pay")
    assert (game.purses, game.levels) == ([0, 50_000], [5, 4])
    assert [each.takings for each in game.world.domains.values()] == [40_000, -40_000]
