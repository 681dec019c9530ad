import pytest

from tests.kingdom.game import Game, towns
from tests.kingdom.helpers import build, of_size, with_capital

LEVELS = {
    "holidays": {"none": (0, -1, 0, 0), "1": (0, 1, 0, 1), "6": (0, 2, 0, 2), "12": (0, 3, 0, 4), "24": (0, 4, 0, 8)},
    "promotion": {
        "none": (0, 0, -1, 0),
        "token": (0, 0, 1, 1),
        "standard": (0, 0, 2, 2),
        "aggressive": (0, 0, 3, 4),
        "expansionist": (0, 0, 4, 8),
    },
    "taxation": {
        "none": (0, 1, 0, 0),
        "light": (1, -1, 0, 0),
        "normal": (2, -2, 0, 0),
        "heavy": (3, -4, 0, 0),
        "overwhelming": (4, -8, 0, 0),
    },
}


@pytest.mark.parametrize(("edict", "level"), [(edict, level) for edict in LEVELS for level in LEVELS[edict]])
def test_each_level_of_each_edict(edict, level):
    moved = Game().do("edicts", **{edict: level})
    figures = tuple(moved.pop(name, 0) for name in ("economy", "loyalty", "stability", "consumption"))
    assert (figures, moved) == (LEVELS[edict][level], {})


def test_by_a_ruling_an_edict_never_issued_counts_as_none():
    game = Game({"first_edicts": "none"})
    assert game.do("edicts", holidays="none", promotion="none", taxation="none") == {}
    assert Game({"first_edicts": "none"}).do("edicts", promotion="token") == {"stability": 2, "consumption": 1}


@pytest.mark.parametrize(("level", "cost"), [("token", 0), ("standard", 1), ("expansionist", 4)])
def test_cathedrals_halve_the_cost_of_promotion_once(level, cost):
    game = Game(settlements=towns({"cathedral": 1}, {"cathedral": 1}))
    assert game.do("edicts", promotion=level).get("consumption", 0) == cost


@pytest.mark.parametrize(("level", "loyalty"), [("none", 1), ("light", 0), ("heavy", -2), ("overwhelming", -4)])
def test_waterfronts_halve_the_loyalty_lost_to_taxes_once(level, loyalty):
    game = Game(settlements=towns({"waterfront": 1}, {"waterfront": 1}))
    assert game.do("edicts", taxation=level).get("loyalty", 0) == loyalty


def test_a_new_cathedral_or_waterfront_eases_the_edict_in_force():
    game = with_capital(edicts={"promotion": "expansionist", "taxation": "overwhelming"})
    assert (build(game, "cathedral")["consumption"], build(game, "waterfront")["loyalty"]) == (-4, 4)


def times_allowed(game, action, fields):
    count = 0
    while count < 30 and not (refusal := game.refusal(action, **fields(count))):
        game.do(action, **fields(count))
        count += 1
    assert count == 30 or "used up" in refusal
    return count


@pytest.mark.parametrize(
    ("sizes", "limits"),
    [
        ((5, 10), (1, 1, 2, 1)),
        ((11, 25), (1, 2, 3, 2)),
        ((26, 50), (1, 5, 5, 3)),
        ((51, 100), (2, 10, 7, 4)),
        ((101, 200), (3, 20, 9, 8)),
        ((201,), (4, 30, 12, 12)),  # no limit on buildings
    ],
)
def test_the_limits_follow_the_size_as_the_phase_begins(sizes, limits):
    for size in sizes:
        game = of_size(size, treasury=1000)
        game.skip_to("edict")
        claims = times_allowed(game, "claim", lambda n: {"hex": "plains"})
        armies = times_allowed(game, "raise_army", lambda n: {"name": n, "size": "tiny", "acr": 1, "deployed": "yes"})
        buildings = times_allowed(game, "build", lambda n: {"building": "park"})
        roads = times_allowed(game, "improve", lambda n: {"hex": "plains", "kind": "road"})
        assert (armies, buildings, roads, claims) == limits


@pytest.mark.parametrize("housing", ["house", "mansion", "noble_villa", "tenement"])
def test_the_first_housing_of_a_turn_is_outside_the_limit(housing):
    game = with_capital()
    assert times_allowed(game, "build", lambda n: {"settlement": "oxford", "building": housing}) == 2
    build(game, "park")
    assert times_allowed(game, "build", lambda n: {"settlement": "oxford", "building": housing}) == 1


@pytest.mark.parametrize(("action", "fields"), [("demolish", {}), ("upgrade", {"to": "temple"})])
def test_demolishing_and_upgrading_use_the_building_allowance(action, fields):
    game = with_capital({"shrine": "a1"})
    game.do(action, settlement="stagfall", building="shrine", **fields)
    assert "used up" in game.refusal("build", settlement="stagfall", building="park")


def test_preparing_a_site_uses_no_allowance_and_founding_shares_one_with_armies():
    game = Game()
    for name in ("C4", "D3"):
        game.do("prepare_site", hex=name)
    game.do("found", hex="C4", name="Elkhorn")
    assert "used up" in game.refusal("found", hex="D3", name="Greyfen")
    assert "used up" in game.refusal("raise_army", name="Guard", size="tiny", acr=1, deployed="yes")
