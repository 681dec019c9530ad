import pytest

from tests.kingdom.game import FAIL, PASS, Game, towns
from tests.kingdom.helpers import checked, for_good, modifiers

BREEDING_GROUNDS = """
barracks dance_hall dump foreign_quarter inn jail menagerie orphanage pier stable tavern tenement waterfront
"""
SPREADS = [FAIL, FAIL, 1, 1]


def barred(game):
    """The hexes where the plague stops a Watchtower being built."""
    refusals = {name: game.refusal("improve", hex=name, kind="watchtower") for name in game.kingdom.territory}
    return sorted(name for name, refusal in refusals.items() if "plague" in (refusal or ""))


def test_the_lesser_plague_drains_bp_and_stirs_unrest_until_stability_passes():
    game = Game()
    assert game.event(67, dice=[14, 3, 2]) == {"unrest": 3, "treasury": -2}
    assert game.script.rolled == ["1d20", "1d4", "1d4"]
    assert checked(game) == ["Stability"]
    assert barred(game) == []
    assert game.month(dice=[18]) == {}
    assert game.running == []


@pytest.mark.parametrize(
    ("buildings", "modifier"),
    [
        ({}, -4),
        ({"sewer_system": 1}, 0),
        ({"sewer_system": 1, "hospital": 1}, 2),
        ({"sewer_system": 1, "hospital": 2}, 2),
        ({"sewer_system": 1, "dump": 3}, -3),
    ],
)
def test_the_lesser_plague_looks_at_the_epicentres_sewers_hospital_and_dumps(buildings, modifier):
    game = Game(settlements=towns({"sewer_system": 1, "hospital": 1, "dump": 1}, buildings))
    game.event(67, dice=[PASS], picks=["oxford"])
    assert modifiers(game) == [modifier]


def test_two_stability_checks_end_the_greater_plague_at_a_price():
    game = Game(settlements=towns())
    assert game.event(68, dice=[11, 11, 3]) == {"stability": -2, "treasury": -3}
    assert game.script.rolled == ["1d20", "1d20", "1d3"]
    assert checked(game) == ["Stability", "Stability"]
    assert game.running == barred(game) == []
    assert for_good(game)


@pytest.mark.parametrize("checks", [[11, 10], [10, 11]])
def test_one_pass_holds_the_greater_plague_where_it_is(checks):
    game = Game(settlements=towns())
    assert game.event(68, dice=[*checks, 5, 2]) == {"stability": -1, "treasury": -5, "unrest": 2}
    assert game.script.rolled[2:] == ["1d6", "1d3"]
    assert barred(game) == ["D4"]
    assert "plague" in game.refusal("build", settlement="stagfall", building="park")
    assert game.refusal("build", settlement="oxford", building="park") is None


def test_two_failures_spread_the_greater_plague_and_all_its_hexes_clear_together():
    game = Game(settlements=towns())
    moved = game.event(68, dice=[10, 10, 5, 4], picks=["stagfall", "C5"])
    assert moved == {"economy": -2, "stability": -2, "treasury": -5, "unrest": 4}
    assert game.script.rolled[2:] == ["1d6", "1d6"]
    assert barred(game) == ["C5", "D4"]
    game.month(dice=SPREADS, picks=["D3"])
    assert barred(game) == ["C5", "D3", "D4"]
    assert game.month(dice=[PASS, PASS, 1]) == {"stability": -2, "treasury": -1}
    assert barred(game) == []


def test_the_greater_plague_spreads_only_to_claimed_neighbours():
    with pytest.raises(AssertionError, match=r"not among \['D4', 'D3'\]"):
        Game().event(68, dice=SPREADS, picks=["oxford", "C5"])
    game = Game(hexes={"D4": "plains", "D5": "plains, unclaimed"}, settlements={"Stagfall": {"hex": "D4"}})
    game.event(68, dice=SPREADS)
    assert len(game.notes) == 1


@pytest.mark.parametrize(
    ("kind", "each"),
    [
        *((kind, -1) for kind in BREEDING_GROUNDS.split()),
        ("cathedral", 1),
        ("herbalist", 1),
        ("temple", 1),
        ("hospital", 2),
        ("alchemist", 0),
        ("stockyard", 0),
    ],
)
def test_the_epicentres_buildings_modify_both_checks_against_the_greater_plague(kind, each):
    game = Game(settlements=towns({kind: 1}, {kind: 2}))
    game.event(68, dice=[PASS, PASS, 1], picks=["oxford"])
    assert modifiers(game) == [2 * each, 2 * each]


@pytest.mark.parametrize(("roll", "dice"), [(67, [FAIL, 1, 1]), (68, [PASS, FAIL, 1, 1])])
def test_a_plague_can_break_out_again_only_in_another_settlement(roll, dice):
    game = Game()
    game.event(roll, dice=dice)
    assert game.can_happen(roll)
    game.event(roll, dice=dice)
    assert [plague.place for plague in game.kingdom.events.values()] == ["stagfall", "oxford"]
    assert not game.can_happen(roll)


def test_the_greater_plague_cannot_break_out_where_it_has_spread():
    game = Game()
    game.event(68, dice=SPREADS, picks=["stagfall", "E4"])
    assert not game.can_happen(68)
    assert game.can_happen(67)


@pytest.mark.parametrize(("roll", "dice"), [(67, [FAIL, 1, 1]), (68, SPREADS)])
def test_a_plague_ends_if_its_epicentre_is_lost(roll, dice):
    game = Game()
    game.event(roll, dice=dice, picks=["oxford"])
    game.do("abandon", hex="E4")
    assert game.month() == {}
    assert game.running == barred(game) == []
