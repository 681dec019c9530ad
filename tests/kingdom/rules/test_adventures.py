"""Annexing, granting and calling for checks; and what belongs to one settlement."""

import pytest

from demesne.engine.state import Effect
from demesne.errors import Refusal
from demesne.systems.kingdom.derived import town_figures
from demesne.systems.kingdom.rules.checks import check
from tests.kingdom.game import FAIL, PASS, SHEET, Game


def add(game, target, amount):
    game.kingdom.add_effect(Effect(source="A test", target=target, amount=amount))


def people(game):
    return [town_figures.population(game.kingdom, town) for town in game.kingdom.towns.values()]


def test_willing_land_joins_at_once_with_no_cost_allowance_or_unrest_for_its_buildings():
    game = Game()
    town = "Varnhold in E5: 2 tenements, shop, 2 districts"
    moved = game.do("annex", hexes="e5, E3", settlements=town, improvements="sawmill in E3", bp=7, willing="yes")
    assert moved == {
        "size": 2,
        "control_dc": 4,
        "consumption": 4,
        "treasury": 7,
        "economy": 1,
        "stability": 1,
        "income": 1,
    }
    assert (game.buildings("varnhold"), game.kingdom.used) == (["shop", "tenement", "tenement"], {})
    assert "Control DC is now 32 (it was 28)" in game.script.lines[1]


@pytest.mark.parametrize(("hexes", "unrest", "dc"), [(1, 1, 29), (14, 2, 28 + 14 + 2)])
def test_unwilling_land_brings_unrest_and_the_checks_of_subjugation(hexes, unrest, dc):
    game = Game()
    assert game.do("annex", hexes=f"{hexes} hexes", dice=[FAIL, 4])["unrest"] == unrest + 4
    assert game.script.checks[0].dc == dc
    for _ in range(3):
        game.step("hold_conquests", dice=[PASS])
    assert not game.kingdom.subjugations


def test_a_block_of_hexes_leaves_out_those_that_are_held():
    assert Game().do("annex", hexes="C3:E5", willing="yes")["size"] == 3


def test_a_neighbours_land_and_armies_can_be_annexed():
    game = Game()
    game.kingdom.atlas.realms = {"E5": "b", "E3": "b"}
    kind = next(iter(game.kingdom.tables.armies))
    game.do("annex", hexes="Pitax", armies=f"Varn Guard: {kind}", willing="yes")
    assert (game.stats["size"], game.kingdom.neighbours["b"].size, game.kingdom.atlas.realms) == (8, 8, {})
    assert game.kingdom.armies["varn_guard"].hex == "E5"


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"hexes": "none"}, "Say what joins"),
        ({"hexes": "D4"}, "D4 is the kingdom's already"),
        ({"hexes": "Z9"}, "no hex Z9"),
        ({"hexes": "E5", "settlements": "Oxford"}, "already a settlement"),
        ({"hexes": "E5", "settlements": "One, Two"}, "Two needs a hex"),
        ({"hexes": "E5", "settlements": "One in E3"}, "not among the hexes"),
        ({"hexes": "E5", "settlements": "One: tempel"}, "no building 'tempel'"),
        ({"hexes": "E5", "improvements": "mine, quarry"}, "no room for a quarry"),
        ({"hexes": "E5", "armies": "dragons"}, "army 'dragons'"),
    ],
)
def test_a_slip_in_an_annexation_is_named(fields, reason):
    assert reason in Game().refusal("annex", **fields)


def test_gifts_are_free_and_use_no_allowance():
    game = Game()
    temple = game.do("grant", gift="building", what="temple", where="Oxford", lot="c3-d3")
    assert temple == {"loyalty": 2, "stability": 2, "unrest": -2}
    assert game.do("grant", gift="improvement", what="sawmill", where="D5") == {"stability": 1, "income": 1}
    assert game.do("grant", gift="sum", answers=[12]) == {"treasury": 12}
    assert game.kingdom.used == {}
    game.do("grant", gift="discount", what="library", where="Oxford")
    assert game.do("build", settlement="Oxford", building="library")["treasury"] == -3
    assert "needs" in game.refusal("grant", gift="improvement", what="sawmill", where="C4")


def test_a_called_check_has_the_gms_dc_and_the_kingdoms_modifiers():
    game = Game()
    game.do("call_check", check="stability", dc=25, modifier=-2, dice=[10])
    game_test = game.script.checks[0]
    assert (game_test.bonus, game_test.dc, game_test.chance) == (20 - 3 - 2, 25, 0.55)
    game.do("call_check", check="diplomacy_ruler", dice=[10])
    assert (game.script.checks[0].bonus, game.script.checks[0].dc) == (10, 20)


def test_a_modifier_counts_in_its_settlement_only_and_with_none_in_all():
    game = Game()
    add(game, "defense:oxford", 3)
    add(game, "defense", 1)
    assert [town_figures.defense(game.kingdom, town) for town in game.kingdom.towns.values()] == [1, 4]
    add(game, "loyalty_checks:oxford", 5)
    with game.scripted(dice=[10] * 3):
        for where in ("E4", "D4", ""):
            check(game.kingdom, game.script, "loyalty", where=where)
    assert [test.bonus for test in game.script.checks] == [22, 17, 17]
    game.do("call_check", check="loyalty_in_oxford", dice=[10])
    assert game.script.checks[0].bonus == 22


def test_a_settlements_economy_leaves_with_it():
    game = Game()
    add(game, "economy:oxford", 2)
    assert game.stats["economy"] == 22
    assert game.do("abandon", hex="E4")["economy"] == -2


def test_a_typed_population_is_the_one_shown():
    game = Game(population="9,000", settlements=SHEET["settlements"] | {"Oxford": {"hex": "E4", "population": 3100}})
    assert (people(game), game.stats["population"]) == ([500, 3100], 9000)
    game.do("record_building", settlement="Oxford", building="house")
    assert (people(game), game.stats["population"]) == ([500, 3100], 9000)
    assert people(Game(population=7500, settlements={"Stagfall": {"hex": "D4"}})) == [7500]


def test_a_negative_consumption_is_a_surplus_that_growth_eats_first():
    game = Game(consumption=-2)
    assert game.stats["consumption"] == 0
    assert game.do("annex", hexes="E5, E3, C3", willing="yes")["consumption"] == 1


def test_a_typed_government_counts():
    game = Game(government="Secret Syndicate")
    assert town_figures.modifier(game.kingdom, game.kingdom.settlements["oxford"], "law") == -3
    assert Game(government="monarchy").kingdom.rulings.governments == "off"


def test_bp_alone_leave_nobody_to_hold_down():
    game = Game()
    assert game.do("annex", hexes="none", bp=5) == {"treasury": 5}
    assert not game.kingdom.subjugations


def test_a_grant_that_is_wrong_or_short_names_the_field_and_its_choices():
    with pytest.raises(Refusal, match=r"no choice for 'what' called 'wood'\. Choose from: treasury"):
        Game().do("grant", gift="sum", what="wood")
    with pytest.raises(Refusal, match=r"needs a value for 'gift' .* Choose from: building, "):
        Game().do("grant")


def test_neighbours_are_offered_by_name():
    with pytest.raises(Refusal, match="Choose from: Brevoy, Pitax"):
        Game().do("annex", hexes="E5", neighbour="Zzz")
