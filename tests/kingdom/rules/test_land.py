import pytest

from tests.kingdom.game import FAIL, PASS, Game, towns
from tests.kingdom.helpers import build, checked, land, modifiers, next_month, objection, of_size, price, with_capital

ONE_MORE = {"treasury": -1, "size": 1, "control_dc": 1, "consumption": 1}


def improve(kind, hex, rules=None):
    """Build in E3, whose only claimed neighbours are Oxford and D3, both made dry."""
    game = dry(hex, rules)
    return game.do("improve", hex="E3", kind=kind)


def dry(hex, rules=None, **more):
    return Game(rules, hexes=land(**{"D3": "plains", "E3": hex} | more))


def test_a_claim_costs_1_and_must_be_explored_and_adjacent():
    game = Game(hexes=land(G4="plains, unclaimed"))
    assert "explored before" in game.refusal("claim", hex="C3")
    assert "next to the kingdom" in game.refusal("claim", hex="G4")
    assert "claimed already" in game.refusal("claim", hex="C4")
    assert game.do("claim", hex="E5") == ONE_MORE


def test_exploring_reaches_out_from_known_land_for_21_days_a_turn():
    game = Game(hexes=land(**{f"C{row}": "mountains, unexplored" for row in range(6, 16)}))
    assert "next to explored" in game.refusal("explore", hex="C7")
    for row in range(6, 13):
        assert game.do("explore", hex=f"C{row}") == {}
    assert "no days left" in game.refusal("explore", hex="C13")
    next_month(game, "explore", hex="C13")
    assert "explored already" in game.refusal("explore", hex="C13")


def test_a_cavern_lies_next_to_the_hex_above_it():
    game = Game(hexes=land(C5u="cavern, unclaimed", E5u="cavern, unclaimed"))
    assert (game.refusal("claim", hex="C5u"), "next to" in game.refusal("claim", hex="E5u")) == (None, True)


@pytest.mark.parametrize(
    ("feature", "gain"), [("lair", {"stability": 1}), ("landmark", {"loyalty": 1}), ("resource", {"economy": 1})]
)
def test_special_terrain_counts_once_claimed(feature, gain):
    assert Game(hexes=land(E5=f"plains, {feature}, unclaimed")).do("claim", hex="E5") == ONE_MORE | gain


@pytest.mark.parametrize(("dice", "unrest"), [([PASS], 0), ([FAIL, 4], 4)])
def test_a_free_city_takes_a_stability_check_and_joins_either_way(dice, unrest):
    game = Game(hexes=land(E5="plains, free_city, unclaimed"))
    moved = game.do("claim", dice, hex="E5")
    assert (checked(game), moved.get("unrest", 0), moved["control_dc"]) == (["Stability"], unrest, 2)


@pytest.mark.parametrize(
    ("kind", "hex", "cost", "gain"),
    [
        ("farm", "plains, river", 2, {"consumption": -2}),
        ("farm", "hills, lake", 4, {"consumption": -2}),
        ("farm", "desert, coast", 8, {"consumption": -2}),
        ("farm", "plains, canal, resource", 2, {"consumption": -3}),
        ("fishery", "water", 4, {"consumption": -1}),
        ("fishery", "marsh, resource", 4, {"consumption": -2}),
        ("mine", "desert", 6, {"economy": 1, "income": 1}),
        ("mine", "mountains, resource", 6, {"economy": 2, "income": 2}),
        ("quarry", "cavern", 6, {"stability": 1, "income": 1}),
        ("sawmill", "jungle", 3, {"stability": 1, "income": 1}),
        ("sawmill", "forest, resource", 3, {"stability": 2, "income": 2}),
        ("watchtower", "marsh", 12, {"stability": 1, "unrest": -1}),
        ("fort", "hills", 24, {"stability": 2, "consumption": 1, "unrest": -1}),
        ("fort", "hills, watchtower", 12, {"stability": 1, "consumption": 1, "unrest": -1}),
        ("canal", "hills", 6, {}),
        ("aqueduct", "hills, river", 3, {}),
        ("road", "forest", 2, {}),
        ("road", "forest, river", 4, {}),
        ("road", "forest, river, bridge", 2, {}),
        ("road", "plains, landmark", 1, {"loyalty": 1}),
    ],
)
def test_what_an_improvement_costs_and_gives(kind, hex, cost, gain):
    assert improve(kind, hex) == {"treasury": -cost} | gain


@pytest.mark.parametrize(
    ("kind", "hex", "reason"),
    [
        ("farm", "forest, river", "needs plains, hills or desert"),
        ("farm", "plains", "needs water"),
        ("farm", "desert, lake", "Canal, a coast or a river"),
        ("farm", "plains, river, farm", "already has a Farm"),
        ("fishery", "plains, canal", "needs coast"),
        ("mine", "plains", "needs cavern"),
        ("quarry", "desert", "needs cavern"),
        ("sawmill", "hills", "needs forest"),
        ("canal", "forest", "needs desert"),
        ("quarry", "hills, mine", "already has a Mine"),
        ("watchtower", "hills, fort", "already has a Fort"),
        ("road", "plains, highway", "already has a Highway"),
        ("road", "water", "Only a Fishery"),
        ("highway", "plains", "upgrade of a Road"),
        ("highway", "plains, road", "Size 26"),
        ("road", "plains, unclaimed", "not the kingdom's"),
    ],
)
def test_where_an_improvement_cannot_go(kind, hex, reason):
    assert reason in dry(hex).refusal("improve", hex="E3", kind=kind)


@pytest.mark.parametrize(
    ("around", "allowed"),
    [
        ({"D3": "plains, river"}, True),
        ({"F3": "marsh, unclaimed"}, True),
        ({"F3": "marsh, unexplored"}, False),
        ({"D3": "plains, farm"}, False),
        ({"D3": "plains, farm", "E4": "plains, farm"}, True),
    ],
)
def test_a_dry_farm_needs_water_or_two_farms_beside_it(around, allowed):
    assert (dry("plains", **around).refusal("improve", hex="E3", kind="farm") is None) == allowed


@pytest.mark.parametrize(("kind", "hex"), [("farm", "hills, river, mine"), ("quarry", "hills, farm")])
def test_a_farm_shares_with_a_mine_unless_ruled_otherwise(kind, hex):
    assert dry(hex).refusal("improve", hex="E3", kind=kind) is None
    assert "already has" in dry(hex, {"farm_sharing": "exclusive"}).refusal("improve", hex="E3", kind=kind)


@pytest.mark.parametrize(("before", "gain"), [(2, {}), (3, {"economy": 1}), (7, {"economy": 1, "stability": 1})])
def test_roads_and_rivers_pay_by_fours_and_eights(before, gain):
    assert (
        of_size(9, improvements={"roads": before}).do("improve", hex="plains", kind="road") == {"treasury": -1} | gain
    )
    assert of_size(9, improvements={"rivers": before}).do("claim", hex="plains_river") == ONE_MORE | gain


def test_a_highway_costs_the_difference_and_counts_as_the_one_road():
    game = Game(size=26, hexes=land(C5="hills, road"))
    assert game.do("improve", hex="C5", kind="highway") == {"treasury": -3}
    assert game.kingdom.hexes["C5"].improvements == ["highway"]
    assert game.do("improve", hex="C4", kind="road") == {"treasury": -1, "economy": 1}


def test_a_finished_aqueduct_counts_once_and_brings_water_to_the_town():
    game = with_capital(hexes=land(E5="plains", E6="hills, lake"))
    assert "starts at a settlement" in game.refusal("improve", hex="E5", kind="aqueduct")
    assert [game.do("improve", hex=name, kind="aqueduct") for name in ("E6", "E5")] == [
        {"treasury": -3},
        {"treasury": -1},
    ]
    assert "water border" in objection(game, "mill", "oxford")
    assert game.do("improve", hex="E4", kind="aqueduct") == {"treasury": -1, "loyalty": 1, "stability": 1}
    assert objection(game, "mill", "oxford") is None


def test_stockyards_add_1_to_each_farm_in_and_around_their_hex():
    game = with_capital(hexes=land(C3="plains, farm"), edicts={"holidays": "24"})
    assert build(game, "stockyard")["consumption"] == -2  # D3 and C4, but not C3
    assert "consumption" not in build(game, "stockyard")


@pytest.mark.parametrize(("mine", "gains"), [("hills, mine, road", [(2, 1), (1, 0)]), ("hills, mine", [(1, 0)] * 2)])
def test_a_foundry_adds_to_one_mine_on_its_roads(mine, gains):
    game = with_capital(hexes=land(C5=mine))
    built = [build(game, "foundry") for _ in range(2)]
    assert [(moved["economy"], moved.get("income", 0)) for moved in built] == gains


def test_a_road_that_reaches_a_mine_lets_the_foundry_use_it():
    game = with_capital({"foundry": "a6-b6"})
    assert game.do("improve", hex="C5", kind="road") == {"treasury": -3, "economy": 1, "income": 1}


def test_a_damaged_improvement_gives_nothing_until_repaired_for_half():
    game = Game(hexes=land(C5="hills, mine, river"))
    assert game.event(32, [3, 1, FAIL], picks=["C5"]) == {"economy": -1, "income": -1}
    assert game.do("repair_land", hex="C5") == {"treasury": -3, "economy": 1, "income": 1}


@pytest.mark.parametrize(
    ("terrain", "cost", "months"),
    [
        ("cavern", 8, 3),
        ("desert", 4, 1),
        ("forest", 4, 2),
        ("hills", 2, 1),
        ("jungle", 12, 4),
        ("marsh", 8, 3),
        ("mountains", 12, 4),
        ("plains", 1, 0),
    ],
)
def test_preparing_a_site_and_adding_a_district(terrain, cost, months):
    game = dry(terrain)
    assert "prepared first" in game.refusal("found", hex="E3", name="Elkhorn")
    assert next_month(game, "prepare_site", hex="E3") == {"treasury": -cost}
    for _ in range(months):
        assert f"ready in turn {14 + months}" in game.refusal("found", hex="E3", name="Elkhorn")
        game.skip_to("edict")
    assert game.do("found", hex="E3", name="Elkhorn") == {"control_dc": 1, "consumption": 1}
    assert game.do("add_district", settlement="elkhorn") == {"treasury": -cost, "control_dc": 1, "consumption": 1}


def test_where_no_settlement_can_be_founded():
    game = dry("water")
    assert "on water" in game.refusal("prepare_site", hex="E3")
    assert "settled already" in game.refusal("prepare_site", hex="E4")
    game.do("prepare_site", hex="C4")
    assert "already a settlement called" in game.refusal("found", hex="C4", name="Oxford")
    assert "no water to border" in game.refusal("found", hex="C4", name="Elkhorn", water="north")


@pytest.mark.parametrize(
    ("hex", "answers", "buildings", "moved"),
    [
        ("fort", [], ["barracks", "stable"], {"economy": 1, "loyalty": 1, "stability": -2}),
        ("watchtower", [], ["watchtower"], {"consumption": 1}),
        ("building", ["shrine"], ["shrine"], {"consumption": 1, "loyalty": 1, "unrest": -1}),
    ],
)
def test_a_new_settlement_takes_over_what_stood_there_outside_the_limit(hex, answers, buildings, moved):
    game = dry(f"plains, {hex}")
    game.do("prepare_site", hex="E3")
    assert game.do("found", answers=answers, hex="E3", name="Elkhorn") == {"control_dc": 1} | moved
    assert (game.buildings("elkhorn"), game.refusal("build", settlement="elkhorn", building="park")) == (
        buildings,
        None,
    )


def test_a_ruin_is_restored_for_half_or_salvaged_for_1d4():
    restored, salvaged = (with_capital(hexes=land(D4="plains, ruin")) for _ in range(2))
    restored.do("use_ruin", settlement="stagfall", restore="temple")
    salvaged.do("use_ruin", [3], settlement="stagfall")
    assert [price(game, "temple") for game in (restored, restored, salvaged, salvaged)] == [16, 32, 29, 32]
    assert "no ruin" in restored.refusal("use_ruin", settlement="stagfall")


def test_abandoning_a_hex_loses_its_benefits_and_frees_its_settlement():
    game, one_less = Game(settlements=towns({}, {"smithy": "a1"})), {"size": -1, "control_dc": -1, "consumption": -1}
    assert game.do("abandon", hex="C5") == one_less | {"unrest": 1, "economy": -1, "income": -1}
    town = {"control_dc": -2, "consumption": -2, "economy": -1, "stability": -1}
    assert game.do("abandon", hex="E4") == {"unrest": 4, "size": -1} | town
    assert game.do("claim", [PASS], hex="E4") == {"treasury": -1, "size": 1} | {name: -n for name, n in town.items()}


def strung_out():
    """The capital, then D5, then a Mine, then Oxford."""
    hexes = {"D4": "plains", "D5": "plains", "D6": "hills, mine", "D7": "plains"}
    return Game(hexes=hexes, settlements={"Stagfall": {"hex": "D4"}, "Oxford": {"hex": "D7"}})


@pytest.mark.parametrize(("months", "bonus"), [(1, 4), (3, 2), (7, 0)])
@pytest.mark.parametrize(("die", "size"), [(PASS, 4), (FAIL, 3)])
def test_a_part_cut_off_is_lost_and_its_towns_are_harder_to_win_back_each_turn(months, bonus, die, size):
    game = strung_out()
    assert game.do("abandon", answers=["no"], hex="D5")["size"] == -3
    for _ in range(months):
        game.skip_to("edict")
    assert game.do("claim", [die], hex="D5")["income"] == 1
    assert (modifiers(game), game.stats["size"]) == ([bonus - 1], size)  # Unrest is 4 by now


def test_a_leader_holds_a_part_cut_off_but_checks_about_it_grow_harder_until_it_is_rejoined():
    game, seen = strung_out(), []
    assert game.do("abandon", answers=["yes"], hex="D5")["size"] == -1
    for action in ("edicts", "edicts", "claim"):
        game.do(action, **{"hex": "D5"} if action == "claim" else {})
        game.event(40, [PASS], ["yes"])
        seen += modifiers(game)
        game.skip_to("edict")
    assert seen == [-2 - 1, -2 - 2, -2]  # Unrest is 4 by now, and the Mine is closed
