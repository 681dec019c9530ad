"""The optional rules. The sheet has Control DC 28, scores of 20 and Unrest 3, so a check needs an 11."""

import pytest

import demesne
from demesne import Act, Refusal
from demesne.engine.state import Effect
from demesne.systems.kingdom.actions import options
from demesne.systems.kingdom.derived import town_figures
from demesne.systems.kingdom.derived.council import vacant
from tests.kingdom.game import FAIL, PASS, SHEET, Game, npc, towns

WITH_VICEROY = SHEET["leaders"] | {"viceroy": npc("Vic"), "heir": npc("Hal")}


def game_with(ruling, **sections):
    return Game({ruling: "on"}, **sections)


def modifier(game, town, name):
    return town_figures.modifier(game.kingdom, game.kingdom.settlements[town], name)


def test_each_is_off_until_the_gm_sets_it_and_cannot_be_overruled():
    game = Game()
    assert not any(action.is_offered(game.kingdom) for action in options.ACTIONS)
    with pytest.raises(Refusal, match="governments=on"):
        game.do("change_government", form="republic", overrule=True)


def test_a_republic_with_kingdom_wide_modifiers():
    game = Game({"governments": "on", "kingdom_modifiers": "on"}, alignment="LG", settlements=towns())
    for target, amount in {"law:stagfall": 14, "law:oxford": 9, "crime:stagfall": 3}.items():
        game.kingdom.add_effect(Effect(source="Buildings", target=target, amount=amount))
    game.do("change_government", form="republic")
    assert [modifier(game, town, name) for name in ("law", "crime") for town in ("stagfall", "oxford")] == [13, 8, 2, 0]
    assert [town_figures.kingdom_modifier(game.kingdom, name) for name in ("law", "crime")] == [3, 0]


def test_a_governments_figures_are_table_values():
    game = game_with("governments", settlements=towns())
    game.do("change_government", form="republic")
    game.edit("tables.governments.republic.lore", 3)
    assert modifier(game, "oxford", "lore") == 3


def test_government_counts_towards_fame_in_every_settlement_and_only_while_the_rule_is_on():
    # A Library has Lore 1. Eight of them and a Magocracy's Lore +2, Society -1 twice over make 10.
    game = game_with("governments", settlements=towns({"library": 8}))
    assert game.do("change_government", form="magocracy") == {"fame": 1}
    game.edit("governments", "off")
    assert modifier(game, "oxford", "lore") == 0


@pytest.mark.parametrize(
    ("kind", "fields", "moved"),
    [  # Usually a Shrine gives Loyalty 1, a Temple Loyalty and Stability 2, and a Cathedral 4.
        ("shrine", {"score": "economy"}, {"economy": 1, "loyalty": -1}),
        ("shrine", {"score": "loyalty"}, {}),
        ("temple", {}, {"economy": 2, "stability": -2}),
        ("cathedral", {}, {"economy": 4, "stability": -4}),
    ],
)
def test_a_lawful_good_holy_site(kind, fields, moved):
    game = game_with("holy_sites", settlements=towns({kind: 1}))
    before = game.stats
    assert game.do("consecrate", settlement="stagfall", building=kind, alignment="LG", **fields) == moved
    game.edit("holy_sites", "off")
    assert game.stats == before


def test_a_shrine_keeps_to_its_deitys_scores_and_a_portfolio_to_its_limit():
    game = game_with("holy_sites", settlements=towns({"shrine": 1, "temple": 1}))
    shrine, temple = ({"settlement": "stagfall", "building": kind} for kind in ("shrine", "temple"))
    assert "Economy or Loyalty" in game.refusal("consecrate", **shrine, alignment="LG", score="stability")
    assert "4 at most" in game.refusal("set_portfolio", **temple, economy=3, loyalty=2)
    assert game.do("set_portfolio", **temple, economy=2, loyalty=2) == {"economy": 2, "stability": -2}


def test_an_upgraded_shrine_keeps_its_faith():
    game = game_with("holy_sites", settlements=towns({"shrine": "a1"}))
    game.do("consecrate", settlement="stagfall", building="shrine", alignment="LE", score="economy")
    moved = game.do("upgrade", settlement="stagfall", building="shrine", to="temple")
    assert (moved["economy"], moved.get("loyalty"), moved.get("stability")) == (3, None, None)


@pytest.fixture
def exploring():
    game = game_with("exploration_edicts")
    assert game.do("send_explorers", route="c3", months=2, stealth=4, dice=[5]) == {"treasury": -5}
    return game


def test_explorers_chart_their_route_and_come_home(exploring):
    exploring.step("explorers_go_on", answers=["no"])
    assert exploring.kingdom.hexes["C3"].explored
    assert exploring.kingdom.explorers is None


def test_explorers_who_are_seen_lose_the_month_or_their_lives(exploring):
    assert exploring.step("explorers_go_on", answers=[3], dice=[11, 17]) == {}
    assert [test.dc for test in exploring.script.checks] == [16, 34]
    assert exploring.kingdom.explorers.months == 1
    assert exploring.step("explorers_go_on", answers=[3], dice=[11, 16]) == {"unrest": 1}
    assert (exploring.kingdom.explorers, exploring.kingdom.hexes["C3"].explored) == (None, False)


def test_explorers_turn_back_in_time():
    # Each marsh hex is a day's walk and three days' work. Five take 20 days, and the way home 5; a sixth makes 30.
    far = {f"D{row}": "marsh, unexplored" for row in range(5, 13)}
    game = game_with("exploration_edicts", hexes=SHEET["hexes"] | far)
    game.do("send_explorers", route=", ".join(far), dice=[1])
    game.step("explorers_go_on", answers=["no"])
    assert [name for name in far if game.kingdom.hexes[name].explored] == list(far)[:5]


def test_subjugating_a_realm_of_size_17():
    sheet = {"loyalty": 30, "unrest": 2, "control_dc": 40, "neighbours": {"Pitax": {"size": 17}}}
    game = game_with("vassalage_edicts", leaders=WITH_VICEROY, **sheet)
    assert game.do("subjugate", neighbour="Pitax", dice=[2, 15]) == {"treasury": -2}
    assert (game.script.checks[0].dc, game.kingdom.neighbours["b"].relation) == (43, "embassy")
    assert game.step("hold_conquests", dice=[9, 3]) == {"unrest": 3}
    for die in (18, 19, 20):
        assert game.kingdom.subjugations
        assert game.step("hold_conquests", dice=[die]) == {}
    assert not game.kingdom.subjugations


def test_a_new_vassal_needs_a_viceroy_and_takes_a_quarter_of_the_treasury_at_most():
    assert "Viceroy" in game_with("vassalage_edicts").refusal("found_vassal", name="Varn")
    game = game_with("vassalage_edicts", leaders=WITH_VICEROY)
    assert "10 BP at most" in game.refusal("found_vassal", name="Varn", grant=11)
    moved = game.do("found_vassal", name="Varn", grant=10, balanced="no", answers=[20, 40], dice=[3])
    assert moved == {"treasury": -13, "economy": 3, "stability": 6}
    assert "One special edict" in game.refusal("found_vassal", name="Drelev")


def test_half_the_gifts_for_a_pact_go_to_the_vassal():
    game = game_with("vassalage_edicts", leaders=WITH_VICEROY)
    game.do("subjugate", neighbour="Brevoy", attitude="helpful", dice=[1, PASS])
    game.kingdom.used.clear()
    game.do("send_envoy", neighbour="Brevoy", gifts=9, dice=[1, 20, 20, 20], answers=["us", "balanced"])
    assert game.kingdom.neighbours["a"].treasury == 4


def test_an_heir_who_covers_for_the_viceroy_cannot_cover_for_the_ruler():
    leaders = {role: leader for role, leader in WITH_VICEROY.items() if role != "ruler"}
    game = game_with("vassalage_edicts", leaders=leaders, vassal=True)
    for leader, no_ruler in (("heir", True), ("none", False)):
        game.do("cover_viceroy", leader=leader)
        assert vacant(game.kingdom, "ruler") == no_ruler


def test_independence_shares_out_land_treasury_armies_and_unrest():
    game = game_with("independence", unrest=7, armies={"Guard": {"size": "small", "acr": 1, "deployed": True}})
    moved = game.do("grant_independence", name="Oxmark", hexes="Oxford", bp=10, armies="Guard")
    assert [moved[stat] for stat in ("size", "control_dc", "treasury", "unrest", "loyalty")] == [-1, -2, -10, -4, 1]
    kingdom = game.kingdom
    assert (kingdom.neighbours["oxmark"].size, kingdom.atlas.realms, kingdom.armies) == (1, {"E4": "oxmark"}, {})
    assert [game.month().get("loyalty", 0) for _ in range(6)] == [0, 0, 0, 0, 0, -1]


def test_a_leader_who_goes_with_it_steps_down_and_a_settlement_must_stay():
    game = game_with("independence", unrest=0)
    assert "keep a settlement" in game.refusal("grant_independence", name="All", hexes="Oxford, D4")
    assert game.do("grant_independence", name="Oxmark", hexes="E4", leaders="warden", dice=[PASS])["unrest"] == 2
    assert "warden" not in game.kingdom.leaders


@pytest.mark.parametrize(
    ("rolls", "after"),
    [([20] * 4 + [1] * 2, ("embassy", "indifferent", False)), ([20] * 3 + [1] * 3, ("treaty", "unfriendly", True))],
)
def test_leaving_a_sponsor_takes_four_checks_of_six(rolls, after):
    brevoy = {"size": 5, "alignment": "NG", "attitude": "helpful", "relation": "treaty", "sponsor": True}
    game = game_with("independence", neighbours={"Brevoy": brevoy}, fame=1)
    game.do("leave_sponsor", neighbour="Brevoy", dice=[1, *rolls])
    realm = game.kingdom.neighbours["a"]
    assert game.script.checks[0].dc == 10 - 1 + 1 + 1 + 10
    assert "a chance of 4%" in game.script.lines[1]  # each passes on a 16, and 154 of 4,096 ways win
    assert (realm.relation, realm.attitude, game.kingdom.sponsored) == after


def test_a_union_undoes_an_independence_and_takes_the_mean_unrest():
    armies = {"Guard": {"size": "small", "acr": 1, "deployed": True}}
    game = Game({"independence": "on", "union": "on"}, armies=armies)
    before = game.stats
    game.do("grant_independence", name="Oxmark", hexes="Oxford", bp=10, armies="Guard")
    game.do("unite", neighbour="Oxmark", unrest=8, name="Great Testmark")
    assert game.stats == before | {"unrest": (1 + 8) // 2, "loyalty": 21}
    assert (game.kingdom.name, list(game.kingdom.armies), game.kingdom.enemies) == ("Great Testmark", ["guard"], {})


def test_a_union_that_brings_no_land_says_so():
    game = game_with("union")
    game.do("unite", neighbour="Pitax")
    assert game.script.lines[:2] == ["This brings 0 hexes of Pitax, whose Size is 10.", "Testmark and Pitax unite."]


@pytest.mark.parametrize(
    ("relation", "dice", "rolled", "infamy", "unrest"),
    [
        ("embassy", [PASS], [], 1, 0),
        ("embassy", [FAIL], [], 1, 1),
        ("treaty", [PASS, 2, 1], ["1d2"] * 2, 2, 1),
        ("treaty", [FAIL, 3, 4], ["1d4"] * 2, 3, 4),
        ("alliance", [PASS, 4, 3], ["1d4"] * 2, 4, 3),
        ("alliance", [FAIL, 8, 5], ["2d4"] * 2, 8, 5),
    ],
)
def test_attacking_a_partner(relation, dice, rolled, infamy, unrest):
    game = game_with("pacts_at_war", neighbours={"Pitax": relation})
    moved = game.do("attack_partner", neighbour="Pitax", dice=dice, answers=["yes"])
    assert (moved["infamy"], moved.get("unrest", 0), game.script.rolled[1:]) == (infamy, unrest, rolled)
    assert game.kingdom.neighbours["b"].relation == "none"


@pytest.mark.parametrize(
    ("aim", "dice", "answers", "moved"), [("hold", [PASS], ["no"], {"infamy": 1}), ("invade", [], [], {})]
)
def test_giving_battle_to_a_partner_is_an_attack_unless_it_struck_first(aim, dice, answers, moved):
    armies = {"Guard": {"size": "small", "acr": 1, "deployed": True}}
    game = game_with("pacts_at_war", neighbours={"Pitax": "embassy"}, armies=armies)
    game.do("place_enemy", kind="army_large", hex="D4", name="Pikes", realm="Pitax", aim=aim)
    assert game.do("battle", enemy="Pikes", dice=dice, answers=answers) == moved
    assert ("already" in (game.refusal("attack_partner", neighbour="Pitax") or "")) == bool(moved)


def test_what_allies_ask():
    game = game_with("pacts_at_war", neighbours={"Pitax": "alliance"})
    lent = {"neighbour": "Pitax", "army": "army_large", "hex": "C4"}
    assert game.do("station_ally", **lent, called="yes") == {}
    assert game.do("station_ally", **lent, dice=[FAIL, 2]) == {"unrest": 2}
    assert game.do("ignore_ally", neighbour="Pitax", dice=[3]) == {"infamy": 3}
    assert game.do("ally_attacks", neighbour="Pitax", answers=["yes"]) == {}
    assert "no ally" in game.refusal("ignore_ally", neighbour="Pitax")
    assert game.kingdom.armies == {}


def test_a_lent_army_marches_but_keeps_out_of_settlements_and_stays_the_allys():
    game = game_with("pacts_at_war", neighbours={"Pitax": "alliance"})
    lent = {"neighbour": "Pitax", "army": "army_large", "name": "Pikes", "called": "yes"}
    assert "settlement" in game.refusal("station_ally", **lent, hex="D4")
    game.do("station_ally", **lent, hex="C4")
    assert "settlement" in game.refusal("march", army="Pikes", to="E4")
    assert "only lent by Pitax" in game.refusal("disband", army="Pikes")
    assert game.do("march", army="Pikes", to="D3") == {}
    assert game.do("army_defeated", army="Pikes") == {}
    game.do("dismiss_ally", neighbour="Pitax")
    assert game.kingdom.armies == {}


def test_a_forecast_carries_on_the_checks_of_a_subjugation(tmp_path):
    campaign = demesne.new("kingdom", tmp_path / "k.demesne", example="midgame", seed=1)
    campaign.apply(Act("annex", {"hexes": "2 hexes"}))
    future = demesne.Forecaster(campaign, turns=2, runs=1, seed=1).open_future(1, tmp_path / "future.demesne")
    assert [entry.title for entry in future.log()].count("Conquered land") == 2
