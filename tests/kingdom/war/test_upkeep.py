import pytest

from tests.kingdom.game import Game, towns
from tests.kingdom.helpers import land, next_month, with_capital


def with_army(rules=None, treasury=40, **army):
    guard = {"size": "medium", "acr": 4} | army
    return Game(rules, armies={"Guard": guard}, settlements=towns({"barracks": 1}), treasury=treasury)


@pytest.mark.parametrize(("acr", "equipment", "cost"), [(1, 0, 1), (5, 0, 2), (6, 2, 5)])
def test_an_army_is_paid_once_a_turn_in_reserve_and_every_week_in_the_field(acr, equipment, cost):
    game = with_capital({"barracks": 1})
    moved = game.do("raise_army", name="Guard", size="medium", acr=acr, equipment=equipment, bp=7)
    assert moved == {"treasury": -7, "consumption": cost}
    assert game.do("deploy") == {"consumption": 3 * cost}
    assert game.do("disband") == {"consumption": -4 * cost}


def test_refitting_changes_the_upkeep_and_must_fit_the_quarters():
    game = with_army()
    assert "free Castle" in game.refusal("refit_army", size="large")
    assert game.do("refit_army", acr=8, equipment=1, bp=5) == {"treasury": -5, "consumption": 3}
    assert "used up" in game.refusal("refit_army", acr=9)


@pytest.mark.parametrize(
    ("quarters", "fits", "too_large"),
    [
        ("watchtower", "small", "medium"),
        ("barracks", "medium", "large"),
        ("castle", "large", "huge"),
        ("garrison", "huge", "gargantuan"),
    ],
)
def test_each_army_in_reserve_needs_quarters_of_its_own(quarters, fits, too_large):
    game = with_capital({quarters: 1})
    assert game.refusal("raise_army", name="Host", size=too_large, acr=1)
    assert game.refusal("raise_army", name="Host", size=too_large, acr=1, deployed="yes") is None
    game.do("raise_army", name="Guard", size=fits, acr=1)
    next_month(game, "raise_army", name="Scouts", size="fine", acr=1, deployed="yes")
    assert "needs a free Watchtower" in game.refusal("deploy", army="scouts", deployed="no")


def test_a_watchtower_in_the_country_quarters_an_army_too():
    assert Game(hexes=land(D5="forest, watchtower")).refusal("raise_army", name="Guard", size="small", acr=1) is None


@pytest.mark.parametrize(("ruling", "consumption"), [("consumption", 0), ("separate", 2)])
def test_a_ruling_says_whether_farms_feed_armies(ruling, consumption):
    hexes = land(E4="plains, farm", D4="plains, farm", C5="hills, farm")
    game = Game({"army_upkeep": ruling}, armies={"Guard": {"size": "tiny", "acr": 4}}, hexes=hexes)
    assert game.step("pay_consumption").get("treasury", 0) == -consumption


@pytest.mark.parametrize(("treasury", "morale", "stays"), [(0, -2, True), (0, -3, False), (40, -4, True)])
def test_arrears_cost_2_morale_and_at_minus_5_the_army_disbands(treasury, morale, stays):
    game = with_army(treasury=treasury, morale=morale)
    game.step("pay_consumption")
    assert bool(game.kingdom.armies) == stays


@pytest.mark.parametrize(
    ("size", "losses"),
    {
        "fine": (0, 0, 0),
        "diminutive": (0, 1, 0),
        "tiny": (1, 1, 0),
        "small": (1, 1, 1),
        "medium": (2, 2, 2),
        "large": (3, 2, 2),
        "huge": (4, 2, 2),
        "gargantuan": (4, 2, 3),
        "colossal": (4, 3, 3),
    }.items(),
)
def test_a_defeat_lowers_the_scores_by_the_armys_size(size, losses):
    moved = with_army(size=size).do("army_defeated", destroyed="yes")
    assert tuple(-moved.get(name, 0) for name in ("economy", "loyalty", "stability")) == losses
    assert moved["consumption"] == -2
