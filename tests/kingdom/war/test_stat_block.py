import msgspec
import pytest

from demesne.engine.stats import total
from demesne.errors import Refusal
from demesne.house_rules.renaming import renamed_world
from demesne.systems.kingdom.derived import armies, commanders
from demesne.systems.kingdom.derived.war.stat_blocks import stat_block
from demesne.systems.kingdom.rules import succession
from demesne.systems.kingdom.rules.war.muster import ready_made
from demesne.systems.kingdom.state import Army, Commander
from demesne.systems.kingdom.tables import TABLES
from tests.kingdom.game import Game, npc
from tests.kingdom.helpers import council
from tests.kingdom.war.helpers import figures, with_armies

# Where the book's figures break its own formulas, what the formulas give: hp, DV, OM and Consumption.
BY_FORMULA = {
    "centaur_army": (16, 15, 5, 1),
    "drow_army": (5, 11, 1, 1),
    "elite_army_commandos": (16, 14, 4, 4),
    "ghoul_army": (4, 13, 1, 1),
    "gnome_stalkers": (5, 11, 1, 1),
    "hobgoblin_army": (5, 12, 2, 4),
    "svirfneblin_army": (5, 12, 2, 1),
    "tarrasque": (93, 27, 17, 8),
}


@pytest.mark.parametrize("ruling", ["as_printed", "recomputed"])
def test_ready_made_armies_have_their_printed_figures_or_the_formulas(ruling):
    kingdom = Game({"printed_armies": ruling}).kingdom
    printed = {name: (row.hp, row.dv, row.om, row.consumption) for name, row in TABLES.armies.items()}
    expected = printed | (BY_FORMULA if ruling == "recomputed" else {})
    assert {name: figures(kingdom, ready_made(kingdom, name)) for name in printed} == expected


@pytest.mark.parametrize(
    ("size", "soldier", "acr", "hp"),
    [
        ("medium", "warrior 1", "1/3", 1),  # the book's orcs
        ("huge", "warrior 1", 3, 16),
        ("medium", "Warrior 3", 1, 5),
        ("medium", "barbarian 2", 1, 6),
        ("small", "1/4", "1/8", 1),
        ("large", "CR ½", 2, 11),
    ],
)
def test_a_soldiers_cr_moves_along_the_ladder_by_the_armys_size(size, soldier, acr, hp):
    game = with_armies()
    game.do("recruit_soldiers", name="Host", size=size, soldier=soldier, deployed="yes")
    assert (game.kingdom.armies["host"].acr, game.kingdom.armies["host"].hp) == (acr, hp)


def test_too_few_soldiers_are_no_army():
    assert "below 1/8" in with_armies().refusal("recruit_soldiers", name="Few", size="tiny", soldier="warrior 1")


def test_an_acr_below_1_counts_as_0_in_sums():
    game = with_armies()
    game.do("raise_army", name="Mob", size="medium", acr="1/2", deployed="yes")
    assert figures(game.kingdom, game.kingdom.armies["mob"]) == (2, 10, 0, 1)


def test_a_class_brings_its_abilities_and_others_can_be_typed():
    game = with_armies()
    more = "Darkvision, spellcasting 2, immunity (fear)"
    game.do(
        "recruit_soldiers", name="Axes", size="medium", soldier="fighter 6", abilities=more, feet=20, deployed="yes"
    )
    army = game.kingdom.armies["axes"]
    of_class = ["bravery:2", "armor_training", "weapon_specialization"]
    assert army.abilities == [*of_class, "darkvision", "spellcasting:2", "immunity:fear"]
    assert (army.speed, *figures(game.kingdom, army)) == (1, 27, 17, 7, 2)


@pytest.mark.parametrize(
    ("size", "engine", "expected", "price", "potion"),
    [("large", ["siege_engines"], (22, 17, 10, 15), 147, 6), ("tiny", [], (1, 13, 4, 5), 17, 1)],
)
def test_resources_scale_with_size_and_one_armys_use_one_allowance(size, engine, expected, price, potion):
    game = with_armies({"foreign_quarter": 1, "herbalist": 1})
    game.do("recruit_soldiers", name="Host", size=size, soldier="fighter 3", deployed="yes")
    for resource in ["improved_armor", "magic_weapons", "mounts", "ranged_weapons", "healing_potions", *engine]:
        game.do("equip", resource=resource)
    army = game.kingdom.armies["host"]
    assert (figures(game.kingdom, army), 1000 - game.kingdom.treasury) == (expected, price)
    assert armies.scaled(game.kingdom, army, "healing_potions", "per_use") == potion
    assert armies.army_cost(game.kingdom, army) == 4 * expected[3]
    assert "used up" in game.refusal("recruit", kind="militia_large", deployed="yes")


def test_each_number_of_the_stat_block_opens_into_its_parts():
    game = with_armies(Knights={"kind": "Elite Mounted Knights", "current_hp": 7})
    shown = {figure.label: figure for figure in stat_block(game.kingdom, game.kingdom.armies["knights"]).figures}
    assert (shown["DV"].value, shown["DV"].workings) == ("15", "Base +10, ACR 2 +2, Improved armor +1, Mounts +2")
    assert (shown["hp"].value, shown["hp"].workings) == ("7 of 11", "ACR 2 × 5.5 (d10) +11, Wounds -4")


def test_what_is_bought_later_adds_to_printed_figures_and_magic_replaces_improved():
    game = with_armies({"smithy": 1}, Commandos={"kind": "elite_army_commandos"})
    assert game.do("equip", resource="magic_armor")["treasury"] == -15
    assert figures(game.kingdom, game.kingdom.armies["commandos"]) == (16, 14, 3, 2)
    assert "already" in game.refusal("equip", resource="improved_armor")
    assert "Stable" in game.refusal("equip", resource="mounts")


def test_mounts_of_a_higher_cr_set_the_acr_for_as_long_as_it_has_them():
    game = with_armies({"stable": 1}, One={"kind": "army_large"}, Two={"kind": "army_medium"})
    assert game.do("equip", army="one", resource="mounts", mount_cr=3)["treasury"] == -6
    assert game.kingdom.armies["one"].acr == 5
    game.do("hand_over", army="one", resource="mounts", to="two")
    assert [(army.acr, army.morale) for army in game.kingdom.armies.values()] == [(3, -1), (3, 0)]
    assert "larger" in game.refusal("hand_over", army="two", resource="mounts", to="one")


def test_a_disbanded_armys_resources_are_sold_at_half_price_or_kept():
    game = with_armies(
        One={"kind": "elite_mounted_knights"}, Two={"kind": "elite_mounted_knights"}, Foot={"kind": "army_medium"}
    )
    assert game.do("disband", army="one")["treasury"] == 4
    assert "treasury" not in game.do("disband", army="two", keep="yes")
    assert "treasury" not in game.do("equip", resource="improved_weapons")
    assert list(game.kingdom.armoury) == ["improved_armor", "mounts"]


@pytest.mark.parametrize(("ruling", "price"), [("resources", 9 + 5), ("month", 9 + 5 + 16)])
def test_a_ruling_sets_the_price_of_troops(ruling, price):
    game = with_armies({"foreign_quarter": 1}, {"army_price": ruling})
    assert game.do("recruit", kind="elite_mounted_knights", bp=5, deployed="yes")["treasury"] == -price


def test_monsters_need_the_gms_leave_and_a_first_tactic_an_academy():
    assert "GM must allow" in with_armies().refusal("recruit", kind="tarrasque", deployed="yes")
    fields = {"kind": "militia_large", "tactic": "taunt", "deployed": "yes"}
    assert "Military Academy" in with_armies().refusal("recruit", **fields)
    game = with_armies({"military_academy": 1})
    game.do("recruit", **fields)
    army = game.kingdom.armies["militia_large"]
    assert (army.tactics, armies.tactic_limit(game.kingdom, army)) == (["taunt"], 1)


def test_the_devout_can_be_quartered_in_a_temple():
    game = with_armies({"temple": 1})
    assert game.refusal("recruit_soldiers", name="Order", size="small", soldier="paladin 3") is None
    assert "Watchtower" in game.refusal("recruit_soldiers", name="Order", size="small", soldier="fighter 3")


def with_general():
    general = npc("Kesten", level=9, cha=2, ranks=4, leadership=True)
    del general["modifier"]
    host = {"kind": "army_huge", "deployed": True}
    game = Game(leaders=council(general=general), armies={"One": host, "Two": host})
    game.do("appoint_commander", army="one", commander="general", answers=["flexible_tactics"])
    return game


def test_the_general_in_command():
    kingdom = with_general().kingdom
    army = kingdom.armies["one"]
    assert total(armies.morale_parts(kingdom, army)) == 3
    assert (commanders.boon_limit(kingdom, army.commander), commanders.leadership(kingdom, army.commander)) == (2, 14)
    assert total(armies.constant(kingdom, army, "change_tactic")) == 10


def test_boons_go_with_the_commander_and_outlast_an_army():
    game = with_general()
    game.do("appoint_commander", army="two", commander="general")
    assert [army.commander.boons for army in game.kingdom.armies.values()] == [[], ["flexible_tactics"]]
    game.do("disband", army="two")
    game.do("appoint_commander", army="one", commander="general")
    assert (game.kingdom.armies["one"].commander.boons, game.kingdom.commanders) == (["flexible_tactics"], {})
    with game.scripted():
        succession.die(game.kingdom, game.script, "general")
    assert game.kingdom.armies["one"].commander.boons == []


@pytest.mark.parametrize(("answer", "morale", "owed"), [("pay", 0, 8), ("morale", -4, 0)])
def test_an_absent_commander_gives_nothing_and_costs_morale_or_double_pay(answer, morale, owed):
    game = with_general()
    game.do("record_commander", army="one", absent="yes")
    army = game.kingdom.armies["one"]
    assert total(armies.morale_parts(game.kingdom, army)) == 0
    assert game.step("review_armies", answers=[answer]).get("consumption", 0) == owed
    game.step("pay_consumption")
    assert (army.morale, army.owed) == (morale, 0)


def test_an_army_of_an_old_save_has_a_d10_and_its_equipment_is_only_a_cost():
    old = {"name": "Guard", "size": "large", "acr": 4, "equipment": 2, "deployed": False, "morale": 1, "hired": False}
    kingdom, army = Game().kingdom, msgspec.convert(old, Army)
    assert (figures(kingdom, army), army.speed, army.commander) == ((22, 14, 4, 4), 2, Commander())
    assert armies.station(kingdom, army) == "D4"


def moved_in(**army):
    kingdom = Game(armies={"Border Pikes": army}).kingdom
    return kingdom.armies["border_pikes"].acr, *figures(kingdom, kingdom.armies["border_pikes"])


def test_moving_in_derives_a_stat_block_or_takes_the_printed_one():
    assert moved_in(size="large", cr="1/2", hit_die="d10") == (2, 11, 12, 2, 1)
    assert moved_in(size="Large", cr=0.5, hit_die=8, resources="mounts, 2 siege engines") == (3, 13, 15, 7, 9)
    assert moved_in(size="large", acr=2, hp=14, current_hp=9, dv=15, om="+4", consumption=3) == (2, 9, 15, 4, 3)
    assert moved_in(size="large", acr=2, hp=14) == (2, 14, 12, 2, 1)


@pytest.mark.parametrize(
    ("details", "complaint"),
    [
        ({"cr": "2/3"}, "must be 1/8, 1/6"),
        ({}, "needs a soldier's cr"),
        ({"acr": 1, "tactics": "tuant"}, "Did you mean"),
        ({"acr": 1, "abilities": "bravery"}, "number after Bravery"),
        ({"acr": 1, "current_hp": 6}, "5"),
    ],
)
def test_a_mistake_in_an_army_is_named(details, complaint):
    with pytest.raises(Refusal, match=complaint):
        moved_in(size="large", **details)


PACK = """
name: Northern war
catalogue:
  tactics:
    Shield Wall: {dv: 3, when: {against_mounted: {om: 2}}}
  abilities:
    Frostborn: {om: 1, ranged: yes}
  armies:
    Ice Guard: {size: large, cr: 1/2, hit_die: d12, tactics: shield_wall, abilities: [frostborn, "bravery:2"]}
"""


def test_a_pack_adds_armies_tactics_and_abilities():
    game = with_armies().adopt(PACK)
    game.do("recruit", kind="Ice Guard", deployed="yes")
    army = game.domain.armies["ice_guard"]
    assert figures(game.domain, army) == (13, 12, 3, 1)
    assert "ranged" in armies.marks(game.domain, army)
    wall = [armies.Held("shield_wall", game.domain.tables.tactics["shield_wall"])]
    assert [total(armies.bonuses(wall, "om", [foe])) for foe in ("against_mounted", "against_unmounted")] == [2, 0]


def test_armies_follow_when_a_pack_renames_their_tactic_ability_or_boon():
    game = with_armies().adopt(PACK + "  boons: {Iron Will: {morale: 1}}")
    game.do("recruit", kind="Ice Guard", deployed="yes")
    game.do("record_commander", boons="iron will")
    renames = {"tactics": {"shield_wall": "phalanx"}, "abilities": {"bravery": "grit"}, "boons": {"iron_will": "nerve"}}
    army = renamed_world(game.world, renames, game.system.vocabulary.catalogues).domains["kingdom"].armies["ice_guard"]
    assert (army.tactics, army.abilities, army.commander.boons) == (["phalanx"], ["frostborn", "grit:2"], ["nerve"])
