import pytest

from demesne.systems.kingdom.derived import town_figures
from demesne.systems.kingdom.tables import TABLES
from tests.kingdom.game import FAIL, PASS, Game
from tests.kingdom.helpers import build, land, next_month, objection, of_size, price, told, with_capital

# All that any building asks for: Houses, a wall, a host for the Spring, and a building with medium slots.
READY = {"house": ["a1", "c1"], "city_wall": "north", "park": "f1", "magical_academy": "f3-f4"}


@pytest.mark.parametrize("kind", TABLES.buildings)
def test_every_building_can_be_built_and_does_what_its_row_says(kind):
    row, game = TABLES.buildings[kind], with_capital(READY, unrest=5, hexes=land(C4="plains", D3="plains"))
    people, moved = game.stats["population"], build(game, kind)
    expected = {
        "treasury": -row.cost,
        **{name: getattr(row, name) for name in ("economy", "loyalty", "stability")},
        "unrest": 0 if kind == "city_wall" else row.unrest,
        "fame": row.fame + (3 + row.lore + row.society) // 10,
    }
    assert moved == {name: amount for name, amount in expected.items() if amount}
    assert game.stats["population"] - people == 250 * row.lots


def test_there_are_70_buildings():
    assert len(TABLES.buildings) == 70


def test_a_buildings_unrest_applies_once_and_its_scores_stack():
    game = with_capital()
    assert [build(game, "park") for _ in range(2)] == [{"treasury": -4, "loyalty": 1, "unrest": -1}] * 2
    assert next_month(game, "demolish", settlement="stagfall", building="park") == {"treasury": -1, "loyalty": -1}


@pytest.mark.parametrize(("kind", "unrest"), [("city_wall", -2), ("moat", -1)])
def test_walls_and_moats_take_the_land_borders_and_calm_a_settlement_once(kind, unrest):
    game = with_capital()
    assert [build(game, kind).get("unrest", 0) for _ in range(3)] == [unrest, 0, 0]
    assert "needs a land border" in objection(game, kind, lot="south")
    assert "already has" in objection(game, kind, lot="north")


@pytest.mark.parametrize(
    ("standing", "kind", "lot", "reason"),
    [
        ({"castle": "a1-b2"}, "castle", "", "only one Castle"),
        ({"paved_streets": 1}, "paved_streets", "", "district already has"),
        ({"park": "b2"}, "arena", "a1-b2", "already holds a Park"),
        ({}, "mill", "a5", "water border"),
        ({}, "magical_streetlamps", "", "first needs a Cathedral"),
        ({"park": "a1"}, "everflowing_spring", "a1", "first needs"),
        ({"academy": "a1-b1"}, "everflowing_spring", "a1", "must share the lot"),
        ({"city_wall": "north"}, "watergate", "east", "set in a City Wall"),
        ({"park": "a1"}, "bridge", "a1", "Waterway or a river"),
        ({"house": "a1"}, "magic_shop", "b1", "needs 2 Houses"),
        ({"mansion": "a1"}, "inn", "b1", "needs 1 House"),
        ({"house": "a1"}, "inn", "b2", "needs 1 House"),
        ({"tannery": "a1"}, "house", "b1", "cannot stand beside a Tannery"),
        ({"dump": "a1"}, "cistern", "a1", "cannot share a lot"),
        ({"park": "a1", "cistern": "a1"}, "dump", "b1", "cannot stand beside a Cistern"),
        ({"park": "a1", "cistern": "a1"}, "cistern", "a1", "already has a Cistern"),
        ({"house": 35}, "temple", "", "no room"),
    ],
)
def test_where_a_building_cannot_stand(standing, kind, lot, reason):
    assert reason in objection(with_capital(standing), kind, lot=lot)


@pytest.mark.parametrize(
    ("standing", "kind", "lot"),
    [
        ({}, "mill", "a6"),
        ({"waterway": "a1"}, "mill", "b1"),
        ({"waterway": "a1"}, "bridge", "a1"),
        ({"tenement": "a1"}, "inn", "b1"),
        ({"mansion": "a1"}, "shop", "b1"),
        ({"house": "b1"}, "inn", "c1"),  # across the street
        ({"house": ["a1", "c1"], "inn": "b1"}, "shop", "a2"),  # the Inn can make do with the other House
        ({"house": ["a1", "c1"], "inn": "b1"}, "shop", "d1"),
        ({"park": "a1"}, "cistern", "a1"),
        ({"tannery": "a1"}, "house", "b2"),
    ],
)
def test_where_a_building_can_stand(standing, kind, lot):
    assert objection(with_capital(standing), kind, lot=lot) is None


def test_a_cistern_left_behind_by_its_host_still_keeps_a_dump_off_its_lot():
    game = with_capital({"park": "a1", "cistern": "a1"})
    game.do("demolish", settlement="stagfall", building="park")
    assert "a Cistern" in objection(game, "dump", lot="a1")


def test_a_second_district_has_lots_and_streets_of_its_own():
    game = with_capital({"paved_streets": 1, "house": "a1"})
    game.do("add_district", settlement="stagfall")
    assert objection(game, "paved_streets") is objection(game, "tannery", lot="2:b1") is None
    assert "needs 1 House" in objection(game, "inn", lot="2:b1")


def test_by_a_ruling_corners_touch():
    game = with_capital({"house": "a1"}, {"adjacency": "diagonals"})
    assert objection(game, "inn", lot="b2") is None
    assert "cannot stand beside" in objection(game, "tannery", lot="b2")


def test_with_no_grid_any_free_house_serves():
    game = with_capital({"house": 1}, {"adjacency": "no_grid"})
    assert objection(game, "tannery") is None
    build(game, "inn")
    assert "needs 1 more House" in objection(game, "shop")


def test_with_no_grid_a_shop_by_a_mansion_leaves_the_house_free():
    game = with_capital({"house": 1, "mansion": 1, "shop": 1}, {"adjacency": "no_grid"})
    assert objection(game, "inn") is None


def test_a_discount_is_one_for_each_listed_type_in_that_settlement():
    game = with_capital()
    build(game, "temple")
    assert price(game, "shrine", settlement="oxford") == 8
    assert [price(game, kind) for kind in ("shrine", "monument", "graveyard", "shrine")] == [4, 3, 2, 8]


def test_by_a_ruling_a_building_gives_one_discount_in_all():
    game = with_capital(rules={"discounts": "one_in_all"})
    build(game, "temple")
    assert [price(game, kind) for kind in ("park", "monument", "shrine")] == [4, 3, 8]


@pytest.mark.parametrize(
    ("old", "new", "cost"),
    [
        ("academy", "university", 26),
        ("barracks", "garrison", 22),
        ("library", "academy", 46),
        ("luxury_store", "magic_shop", 40),
        ("mansion", "noble_villa", 14),
        ("pier", "waterfront", 74),
        ("shop", "luxury_store", 20),
        ("shop", "market", 40),
        ("shrine", "temple", 24),
        ("tenement", "house", 2),
        ("theater", "arena", 16),
        ("trade_shop", "guildhall", 24),
    ],
)
def test_an_upgrade_costs_the_difference_and_swaps_the_modifiers(old, new, cost):
    was, now = TABLES.buildings[old], TABLES.buildings[new]
    game = with_capital(
        {"house": ["a6", "c6"], old: "b6" if was.lots == 1 else "d6-e6"} if old != "pier" else {old: "b6"}
    )
    moved = game.do("upgrade", settlement="stagfall", building=old, to=new)
    assert (moved["treasury"], moved.get("unrest", 0), old in game.buildings()) == (-cost, now.unrest, False)
    for score in ("economy", "loyalty", "stability"):
        assert moved.get(score, 0) == getattr(now, score) - getattr(was, score)


def test_a_discount_halves_the_difference():
    game = with_capital({"shrine": "a1"})
    build(game, "cathedral")
    assert next_month(game, "upgrade", settlement="stagfall", building="shrine", to="temple")["treasury"] == -12


def test_an_upgrade_must_fit_where_the_old_building_stood():
    hemmed_in = with_capital({"shrine": "a1", "park": ["b1", "a2"]})
    assert "no room" in hemmed_in.refusal("upgrade", settlement="stagfall", building="shrine", to="temple")
    assert "must cover" in hemmed_in.refusal("upgrade", settlement="stagfall", building="shrine", lot="c3-d3")


@pytest.mark.parametrize(
    ("kind", "lot", "cost"), [("bank", "a1", 14), ("jail", "a1", 7), ("park", "a1", 1), ("bank", "b1", 28)]
)
def test_rubble_halves_the_same_building_and_takes_a_quarter_of_its_price_off_another(kind, lot, cost):
    game = with_capital({"bank": "a1"})
    game.do("demolish", settlement="stagfall", building="bank")
    assert price(game, kind, lot=lot) == cost


def test_only_the_better_of_rubble_and_a_discount_applies_and_the_discount_keeps():
    game = with_capital({"bank": "a1"})
    build(game, "temple", lot="e1-f1")
    next_month(game, "demolish", settlement="stagfall", building="bank")
    assert [price(game, "shrine", lot="a1"), price(game, "shrine")] == [1, 4]


def test_construction_magic_takes_2_off_one_building_a_turn():
    game = with_capital()
    assert price(game, "tenement", magic="yes") == 0
    assert "one building a turn" in game.refusal("build", settlement="stagfall", building="park", magic="yes")
    assert price(game, "park", magic="yes") == 2


def test_a_damaged_building_gives_nothing_until_half_its_price_is_paid():
    game = with_capital({"bank": "a1"})
    assert "not damaged" in game.refusal("repair_building", settlement="stagfall")
    game.edit("settlements.stagfall.buildings.bank.damaged", "yes")
    assert game.stats["economy"] == 16
    assert game.do("repair_building", settlement="stagfall") == {"treasury": -14, "economy": 4}


def test_a_menagerie_adds_a_quarter_of_its_fiercest_creatures_cr():
    game = with_capital({"menagerie": "a1-b2"})
    game.edit("settlements.stagfall.buildings.menagerie.creature_cr", 11)
    assert game.stats["loyalty"] == 22


@pytest.mark.parametrize(
    ("lots", "cap"), [(0, 0), (8, 1000), (9, 2000), (20, 2000), (21, 4000), (41, 8000), (101, 16000)]
)
def test_base_value_is_capped_by_population(lots, cap):
    game = of_size(3, settlements={"Stagfall": {"districts": 3, "buildings": {"bank": lots}}})
    assert town_figures.base_value(game.kingdom, game.kingdom.settlements["stagfall"]) == cap


def test_a_settlement_sums_its_base_value_defense_and_modifiers():
    standing = {"inn": 1, "barracks": 2, "jail": 1, "city_wall": "north"}
    kingdom = with_capital(standing, hexes=land(D4="plains, lair, watchtower")).kingdom
    town = kingdom.settlements["stagfall"]
    assert (town_figures.base_value(kingdom, town), town_figures.defense(kingdom, town)) == (500, 2 + 2 + 1 + 3)
    assert {name: n for name, n in town_figures.modifiers(kingdom, town).items() if n} == {
        "crime": -1,
        "law": 3,
        "society": 1,
    }


@pytest.mark.parametrize(
    ("lots", "expected"), [(1, (-4, -10)), (2, (-2, -5)), (8, (-2, -5)), (9, (0, 0)), (21, (1, 5)), (41, (2, 10))]
)
def test_the_optional_size_modifiers(lots, expected):
    settlements = {"Stagfall": {"districts": 2, "buildings": {"house": lots}}}
    for ruling, (modifier, danger) in (("on", expected), ("off", (0, 0))):
        kingdom = of_size(3, {"size_modifiers": ruling}, settlements=settlements).kingdom
        town = kingdom.settlements["stagfall"]
        assert set(town_figures.modifiers(kingdom, town).values()) == {modifier}
        assert town_figures.size_modifier(kingdom, town).danger == danger


def test_by_an_optional_rule_a_building_without_its_house_closes_and_can_reopen():
    game = Game({"abandoned_buildings": "on"})
    game.do("demolish", settlement="stagfall", building="house")
    assert game.step("close_abandoned_buildings", [2]) == {}
    assert game.step("close_abandoned_buildings") == {"economy": -1, "loyalty": -1, "unrest": 1}
    assert "shutters close on an Inn" in told(game)
    build(game, "house", lot="c1")
    assert game.step("close_abandoned_buildings", [FAIL]) == {}
    assert game.step("close_abandoned_buildings", [PASS]) == {"economy": 1, "loyalty": 1}


def test_without_that_rule_it_stays_open():
    game = Game()
    game.do("demolish", settlement="stagfall", building="house")
    for _ in range(4):
        game.skip_to("turn_ends")
        game.step("turn_ends")
        game.play([PASS])
    assert game.stats["economy"] == 20
