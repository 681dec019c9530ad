import pytest

from demesne.systems.kingdom import SYSTEM
from tests.kingdom.game import Game

STRONG = {"economy": 60, "stability": 60}


def fates(game):
    return {name for name, fate in SYSTEM.fates.items() if fate.holds(game.kingdom)}


@pytest.mark.parametrize(
    ("sections", "expected"),
    [
        ({}, set()),
        ({"economy": 19}, {"overstretched"}),
        ({"stability": 19}, {"overstretched"}),
        ({"treasury": 0}, set()),
        ({"treasury": -1}, {"debt"}),
        (STRONG | {"unrest": 10}, set()),
        (STRONG | {"unrest": 11}, {"revolt"}),
        (STRONG | {"unrest": 20}, {"revolt", "anarchy"}),
    ],
)
def test_each_fate_holds_from_its_threshold(sections, expected):
    assert fates(Game(**sections)) == expected


def test_a_kingdom_that_gives_up_its_only_town_has_lost_it_and_is_then_destroyed():
    game = Game(hexes={"D4": "plains"}, settlements={"Stagfall": {"hex": "D4"}}, **STRONG)
    game.do("abandon", hex="D4")
    game.step("take_stock")
    assert fates(game) == {"lost_settlement"}
    game.step("take_stock")
    assert fates(game) == {"lost_settlement", "destroyed"}


def test_the_assumptions_follow_the_standing_orders_and_the_records():
    game = Game()
    game.do("orders", stance="cautious", reserve=37)
    said = " ".join(SYSTEM.assumptions(game.kingdom))
    assert ("is cautious" in said, "37 BP" in said, "not on record" in said) == (True, True, False)
    assert "not on record" in SYSTEM.assumptions(Game(complete=False).kingdom)[-1]
