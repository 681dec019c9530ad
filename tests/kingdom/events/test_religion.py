import pytest

from tests.kingdom.game import PASS, Game, npc, towns
from tests.kingdom.helpers import checked, council, noted, offered, told, wears_off

DEITIES = ["Calistria", "Cayden Cailean", "Desna", "Gorum", "Gyronna", "Hanspur", "Norgorber"]
TEMPLE = {"loyalty": 2, "stability": 2, "unrest": -2}


def with_a(kind, deity):
    game = Game(settlements=towns(other={kind: 1}))
    game.do("dedicate", settlement="oxford", building=kind, deity=deity)
    return game


def witch(level, calling="witch"):
    return npc("Baba", level=level, **{"class": calling})


@pytest.mark.parametrize(("die", "deity"), list(enumerate(DEITIES, 1)))
def test_a_d8_names_the_omens_deity_whose_temple_spares_1_unrest(die, deity):
    game = with_a("temple", "Erastil")
    uneasy = game.event(25, dice=[die])["unrest"]
    assert game.script.rolled == ["1d8"]
    assert deity in told(game)
    assert with_a("temple", deity).event(25, dice=[die]).get("unrest", 0) == uneasy - 1


def test_a_cathedral_quiets_an_omen_and_a_shrine_or_an_undedicated_temple_does_not():
    assert with_a("cathedral", "hanspur").event(25, dice=[6]) == {}
    assert with_a("shrine", "Hanspur").event(25, dice=[6]) == {"unrest": 1}
    assert Game(settlements=towns({"temple": 1})).event(25, dice=[6]) == {"unrest": 1}


@pytest.mark.parametrize(("capital", "unrest"), [({}, 2), ({"dance_hall": 1}, 1), ({"luxury_store": 1}, 1)])
def test_calistria_helps_checks_and_wants_a_dance_hall_or_luxury_store_in_the_capital(capital, unrest):
    game = Game(settlements=towns(capital, {"dance_hall": 1}))
    assert game.event(25, dice=[1]) == {"economy_checks": 2, "loyalty_checks": 2, "unrest": unrest}
    assert wears_off(game) == {"economy_checks": -2, "loyalty_checks": -2}


def test_cayden_pays_for_the_capitals_breweries_inns_and_taverns():
    game = Game(settlements=towns({"brewery": 1, "inn": 2, "tavern": 4, "shop": 1}, {"inn": 1}))
    assert game.event(25, dice=[2]) == {"treasury": 7, "unrest": 1}


def test_desna_counts_academies_monuments_and_observatories_everywhere_but_not_their_upgrades():
    game = Game(settlements=towns({"academy": 1, "monument": 2, "university": 1}, {"observatory": 4}))
    assert game.event(25, dice=[3]) == {"loyalty_checks": 7, "unrest": 1}
    assert wears_off(game) == {"loyalty_checks": -7}


def test_gorum_halves_the_armies_total_cost_for_three_months():
    game = Game(armies={name: {"size": "medium", "acr": 6} for name in ("Foot", "Horse", "Bows")})
    assert game.event(25, dice=[4]) == {"consumption": -5, "unrest": 1}
    assert "+2 on Morale" in noted(game)
    assert wears_off(game, 3) == {"consumption": 5}


def test_gyronna_frightens_everyone():
    game = Game()
    assert game.event(25, dice=[5]) == {"unrest": 3, "loyalty_checks": -2, "stability_checks": -2}
    assert wears_off(game) == {"loyalty_checks": 2, "stability_checks": 2}


def test_hanspur_makes_the_water_heal_for_a_turn():
    game = Game()
    assert game.event(25, dice=[6]) == {"unrest": 1}
    assert "1d8+1" in noted(game)
    wears_off(game)
    assert game.notes == []


@pytest.mark.parametrize(("other", "unrest"), [({}, 2), ({"alchemist": 1}, 1), ({"herbalist": 1}, 1)])
def test_norgorber_lowers_stability_and_wants_an_alchemist_or_herbalist(other, unrest):
    game = Game(settlements=towns(other=other))
    assert game.event(25, dice=[7]) == {"stability": -6, "unrest": unrest}
    assert wears_off(game) == {"stability": 6}
    assert game.notes == []


def test_norgorbers_slots_fill_at_the_next_upkeep_with_no_roll_and_last_the_turn():
    game = Game(settlements=towns({"alchemist": 1, "herbalist": 1}))
    game.event(25, dice=[7])
    game.step("fill_item_slots", dice=[1])  # the ordinary slots stay empty
    assert sum("Under the counter" in note for note in game.notes) == 2
    wears_off(game)
    assert game.notes == []


def test_an_omen_of_the_gms_choice_brings_only_the_general_unrest():
    assert Game().event(25, dice=[8]) == {"unrest": 1}
    game = with_a("temple", "Erastil")
    assert game.event(25, dice=[8], answers=["other"]) == {"unrest": 1}
    assert game.event(25, dice=[8], answers=["Erastil"]) == {}
    assert game.script.questions[0].to == "gm"


@pytest.mark.parametrize("die", [1, 5])
def test_an_evil_religion_is_a_note_for_the_gm_alone(die):
    game = Game()
    assert game.event(26, dice=[die]) == {}
    assert game.script.rolled == ["1d20"]
    assert [effect.audience for effect in game.kingdom.effects.values() if effect.note] == ["gm"]


@pytest.mark.parametrize("die", [6, 11])
def test_a_neutral_religion_halves_a_temple_in_the_capital_for_a_seat(die):
    game = Game(leaders=council(high_priest="vacant"))
    moved = game.event(26, dice=[die], answers=["yes", "c3-d3", "high_priest", 3])
    assert moved == {"treasury": -16, "unrest": -2, "loyalty": 2 + 2, "stability": 2 + 2 + 3}
    assert offered(game, 2)[0] == "high_priest"
    assert "temple" in game.buildings()


@pytest.mark.parametrize("die", [12, 18])
def test_a_good_religion_halves_a_temple_anywhere(die):
    game = Game()
    assert game.event(26, dice=[die], answers=["yes", "oxford", "c3-d3"]) == TEMPLE | {"treasury": -16}
    assert "temple" in game.buildings("oxford")


@pytest.mark.parametrize("die", [19, 20])
def test_monks_give_a_monastery_for_the_marshals_seat(die):
    game = Game()
    moved = game.event(26, dice=[die, PASS], answers=["yes", "oxford", "c3-d3", 4])
    assert moved == {"stability": 1, "unrest": 1, "economy": 2}
    assert "monastery" in game.buildings("oxford")
    assert game.kingdom.leaders["marshal"].name != "Marshal"


@pytest.mark.parametrize("die", [6, 12, 19])
def test_refusing_a_religion_costs_nothing(die):
    assert Game().event(26, dice=[die], answers=["no"]) == {}


def test_case_d1_a_magister_who_fails_by_4_lets_unrest_rise_by_2():
    game = Game(leaders=council(warden=witch(5)))
    assert game.event(27, dice=[14]) == {"unrest": 2}  # 19 against DC 23
    assert checked(game) == ["Diplomacy"]


@pytest.mark.parametrize(("die", "unrest"), [(18, 0), (17, 0), (16, 1), (15, 1), (7, 5), (6, 6), (1, 6)])
def test_the_witch_finder_stirs_half_the_shortfall_up_to_6(die, unrest):
    assert Game(leaders=council(warden=witch(5))).event(27, dice=[die]).get("unrest", 0) == unrest


def test_the_witch_finder_goes_for_the_highest_level_and_a_natural_20_is_no_defence():
    game = Game(leaders=council(general=witch(4), warden=witch(11, "Sorcerer")))
    assert game.event(27, dice=[20]) == {"unrest": 2}


def test_with_no_magister_the_witch_finder_does_his_worst():
    assert Game(leaders=council(warden=witch(1), magister="vacant")).event(27) == {"unrest": 6}


def test_the_witch_finder_needs_a_witch_or_sorcerer():
    assert not Game().can_happen(27)
    assert Game(leaders=council(warden=witch(1))).can_happen(27)
    assert Game(leaders=council(warden=witch(1, "sorcerer"))).can_happen(27)


def test_the_gm_is_asked_once_about_a_leader_of_unknown_class():
    assert Game(leaders=council(warden="Wat")).event(27, dice=[14], answers=["warden", 7]) == {"unrest": 3}
    game = Game(leaders=council(warden="Wat"))
    assert game.event(27, answers=["none"]) == {}
    assert not game.can_happen(27)
