"""What each condition, tactic, boon, resource and ability does in a fight. Plain armies have OM +4, DV 14 and 22 hp."""

from pathlib import Path

import pytest

from demesne.systems.kingdom.tables import TABLES
from tests.kingdom.battle.field import Field, foot

MISS, HIT = 2, 16  # between plain armies, a hit deals 6
SIEGE = {"fortified": "theirs", "defense": 14, "walls": 4, "moats": 2, "keep": 8}


def archers(*abilities, **more):
    return foot(*abilities, ranged=True, **more)


def using(tactic, *abilities, **more):
    return foot(*abilities, tactics=[tactic], **more)


def field_of(ours, theirs=None, uses="", **conditions):
    """Our army takes up the tactic that it knows."""
    return Field(ours, theirs, **conditions).order("us", *uses.split(), tactic="".join(ours.tactics))


# What our OM and our DV gain in the first Melee phase, and then theirs; our army; theirs; the rest.
# fmt: off
IN_MELEE = [
    ((0, 2, 0, 0), foot(), None, {"high_ground": "ours"}),
    ((2, 2, 0, 0), foot(), None, {"home_ground": "ours"}),
    ((0, 0, 1, 2), foot("favored_terrain"), None, {"home_ground": "theirs", "high_ground": "theirs"}),
    ((-1, 0, -1, 0), foot(), None, {"light": "dim"}),
    ((0, 0, -1, 0), foot("low_light_vision"), None, {"light": "dim"}),
    ((0, 0, -2, -3), foot("darkvision"), foot("low_light_vision"), {"light": "dark"}),
    ((0, 0, -1, -1), foot("blindsight"), foot("blindsense"), {"light": "dark"}),
    ((-1, -1, -1, -1), foot("scent"), foot("tremorsense"), {"light": "dark"}),
    ((-2, -2, -1, -1), foot("light_blindness"), foot("light_sensitivity"), {"light": "bright"}),
    ((0, 0, 0, 0), foot("light_blindness"), None, {}),
    ((-2, 0, 0, 0), using("cautious_combat"), None, {}),
    ((4, 2, 0, 0), using("cavalry_experts", resources=["mounts"]), None, {}),
    ((2, 2, 1, 1), using("cavalry_experts", "counts_as_mounted"), foot("mount"), {}),
    ((0, 0, 0, 0), using("cavalry_experts"), None, {}),
    ((-2, 2, 0, 0), using("defensive_wall"), None, {}),
    ((-4, 4, 0, 0), using("full_defense"), None, {}),
    ((2, -2, 0, 0), using("expert_flankers"), None, {}),
    ((4, -4, 0, 0), using("relentless_brutality"), None, {}),
    ((0, 0, 0, 0), using("relentless_brutality", "mindless"), None, {}),
    ((0, 4, 3, 3), using("spellbreaker"), foot("spellcasting:3"), {}),
    ((0, 0, 0, 0), using("spellbreaker", "spell_resistance"), None, {}),
    ((0, 6, 1, 1), foot("spell_resistance"), foot("spellcasting:1"), {}),
    ((0, 0, 1, 3), foot("evasion"), foot("spellcasting:3"), {}),
    ((1, 0, 0, 0), foot(boons=["bloodied_but_unbroken"], level=9, hp=11), None, {}),
    ((2, 0, 0, 0), foot(boons=["bloodied_but_unbroken"], level=10, hp=11), None, {}),
    ((0, 0, 0, 0), foot(boons=["bloodied_but_unbroken"], level=10, hp=12), None, {}),
    ((0, 2, 0, 0), foot(boons=["defensive_tactics"]), None, {}),
    ((2, 0, 0, 14), archers(boons=["sharpshooter"]), None, SIEGE | {"ranged_phases": 0}),
    ((0, 0, 0, 14), foot(boons=["sharpshooter"]), None, SIEGE),
    ((0, 1, 1, 0), foot(resources=["improved_armor"]), foot(resources=["improved_weapons"]), {}),
    ((0, 2, 2, 0), foot(resources=["magic_armor"]), foot(resources=["magic_weapons"]), {}),
    ((2, 0, 0, 0), foot(resources=["siege_engines"] * 3), None, {}),
    ((3, 0, 0, 1), foot("animal_companion", "eidolon", "pounce"), foot("shield_ally"), {}),
    ((2, 0, 0, 0), foot("powerful_charge", "trample"), None, {}),
    ((0, 2, 0, 0), foot("undead"), None, {}),
    ((0, 10, 0, 10), foot("significant_defense"), foot("damage_reduction", "resistance"), {}),
    ((0, 0, 0, 0), foot("resistance"), None, {"piercing": ["them"]}),
    ((0, 2, 2, 0), foot("rock_catching"), foot(resources=["siege_engines"]), {}),
    ((0, 0, 0, -1), foot("trip"), None, {}),
    ((0, 0, 0, 0), foot("trip"), foot("immunity:trip"), {}),
    ((1, 0, 0, 0), foot("inspire_courage"), None, {}),
    ((2, -1, 0, 0), foot("rage"), None, {"uses": "rage"}),
    ((2, -1, 0, 0), using("defensive_wall", "rage"), None, {"uses": "rage"}),
    ((0, 0, 0, 0), foot("rage", "challenge", "combat_style", "hunters_bond", "smite_evil"), None, {}),
    ((2, 1, 0, 0), foot("challenge", "order"), None, {"uses": "challenge"}),
    ((1, 0, 0, 0), foot("combat_style"), None, {"uses": "combat_style_melee"}),
    ((0, 0, 0, 0), foot("combat_style"), None, {"uses": "combat_style_ranged"}),
    ((2, 0, 0, 0), foot("weapon_specialization"), None, {"uses": "weapon_specialization_melee"}),
    ((1, 0, 0, 0), foot("hunters_bond"), None, {"uses": "hunters_bond"}),
    ((0, 0, 0, 0), foot("smite_evil"), None, {"uses": "smite_evil"}),
    ((2, 0, 0, 0), foot("smite_evil"), foot(alignment="CE"), {"uses": "smite_evil"}),
    ((4, 0, 0, 2), foot("smite_evil"), foot("undead", alignment="NE"), {"uses": "smite_evil"}),
    ((3, -2, 0, 0), using("expert_flankers", "sneak_attack"), foot("sneak_attack"), {}),
    ((1, 0, 0, 0), foot("favored_enemy:dwarf"), foot("favored_enemy:orc", creature="dwarves (fighter 2)"), {}),
    ((1, 0, 0, 0), foot("mobility:plains"), foot("mobility:forest"), {}),
    ((0, 0, 0, 0), foot("mobility:plains"), foot("mobility:plains"), {}),
    ((0, 1, 0, 0), foot("judgment"), None, {"uses": "judgment_defense"}),
    ((0, 0, -2, -2), foot("invisibility"), None, {}),
    ((0, 0, -1, -1), foot("invisibility"), foot("scent"), {}),
    ((0, 0, 0, 0), foot("invisibility"), foot("blindsight"), {}),
    ((1, 0, 0, 0), foot("incorporeal"), foot(resources=["magic_armor"]), {}),
    ((0, 0, 0, 0), foot("swarm"), foot(resources=["improved_armor"]), {}),
    ((0, 0, 0, 10), foot("flight"), None, SIEGE),
    ((0, 0, 0, 11), foot("climb"), None, SIEGE),
    ((0, 0, 0, 0), foot("teleportation"), None, SIEGE),
    ((0, 0, 0, 12), foot("amphibious"), None, SIEGE),
    ((-2, 0, 0, 0), foot("aquatic"), foot("aquatic", "amphibious"), {}),
    ((1, 1, 0, 0), foot("aquatic"), None, {"afloat": ["them"]}),
    ((0, 0, 0, 10), foot("wild_shape", "spellcasting:2"), None, SIEGE | {"uses": "wild_shape_flight"}),
    # These have no part in a fight.
    ((0, 0, 0, 0), foot("armor_training", "brew_potion", "hex_cauldron", "tactician"), None, {}),
    ((0, 0, 0, 0), foot(boons=["bonus_tactic", "live_off_the_land"]), None, {}),
]
# Our OM and their DV, when we shoot.
SHOOTING = [
    ((4, 14), foot(resources=["ranged_weapons"]), None, {}),
    ((2, 14), archers(), None, {"wind": "strong"}),
    ((0, 14), archers(), None, {"wind": "severe"}),
    ((0, 14), archers(), None, {"weather": "snow", "wind": "strong"}),
    ((2, 14), archers("scent"), None, {"weather": "rain"}),
    ((4, 14), archers("blindsight"), None, {"weather": "rain"}),
    ((4, 16), foot("rock_throwing"), foot("rock_catching"), {"wind": "severe"}),
    ((0, 14), foot("rock_throwing"), None, {"wind": "windstorm"}),
    ((-4, 14), foot("rock_throwing"), None, {"wind": "hurricane"}),
    ((4, 15), archers("trip", "flurry_of_blows"), foot("rock_catching"), {}),
]
# The damage of our hit, and its other dice.
DAMAGE = [
    (6, [], foot(), None, {}),
    (3, [], foot(), None, {"weather": "fog"}),
    (3, [], foot(), None, {"weather": "snow"}),
    (4, [], foot("track"), None, {"weather": "fog"}),
    (3 + 1, [], foot(), None, {"weather": "sandstorm"}),
    (8, [], foot("rake", "rend"), None, {}),
    (8, [], using("sniper_support", ranged=True), None, {"ranged_phases": 0}),
    (9, [3], foot("breath_weapon"), None, {"ranged_phases": 0}),
    (7, [3], foot("bomb"), foot("evasion"), {"ranged_phases": 0}),
    (7, [], foot("judgment"), None, {}),
    (4 + 3, [3], foot("channel_positive", "lay_on_hands"), foot("undead"), {}),
    (6, [], foot("lay_on_hands"), None, {}),
    (9, [3], foot("channel_negative"), None, {}),
    (6, [], foot("channel_negative"), foot("construct"), {}),
    (0, [], foot(), foot("incorporeal"), {}),
    (3, [], foot("ki_pool"), foot("incorporeal"), {}),
    (3, [], foot("judgment"), foot("incorporeal"), {"uses": "judgment_magic"}),
    (3, [], foot(), foot("swarm"), {}),
    (12, [], foot(resources=["magic_weapons"]), foot("swarm"), {}),
    (0, [], foot("swarm", "ki_pool"), foot("incorporeal"), {}),
    (0, [], foot("swarm", acr=20), foot("significant_defense"), {}),
]
# What an army on 5 hp heals, and the OM of its attack if it makes one.
HEALING = [
    (8, None, foot(resources=["healing_potions"], hp=5), "healing_potions"),
    (10, None, foot(resources=["healing_potions"], boons=["triage"], hp=5), "healing_potions"),
    (8, None, foot("alchemy", hp=5), "alchemy"),
    (2, 0, foot(boons=["triage"], hp=5), "triage"),
    (2, 4, foot("hex_healing", hp=5), "hex_healing"),
    (4, 2, foot("lay_on_hands", hp=5), "channel"),
    (4, 2, foot("channel_negative", "undead", hp=5), "channel"),
    (0, 4, foot("channel_negative", hp=5), "channel"),
    (2, 4, foot("judgment", hp=5), "judgment_healing"),
    (2, 4, foot("fast_healing:5", hp=5), ""),
    (17, 4, foot("regeneration:40", hp=5), ""),
]
# The least die on which it does not rout.
ROUT = [
    (15, foot(hp=10), None, ""),
    (13, foot(hp=10, morale=2), None, ""),
    (12, foot("bravery:3", hp=10), None, ""),
    (13, foot("inspire_courage", hp=10), None, ""),
    (14, foot("rage", boons=["hold_the_line"], hp=10), None, "rage"),
    (13, using("cautious_combat", hp=10), None, ""),
    (13, foot(boons=["loyalty"], level=11, hp=10), None, ""),
    (11, foot(boons=["loyalty"], level=12, hp=10), None, ""),
    (17, foot(hp=10), foot("grab"), ""),
]
# The least die on which it withdraws, against the enemy's 10.
WITHDRAWAL = [
    (11, foot(), None, {}),
    (9, foot(), None, {"weather": "fog"}),
    (12, foot(), foot(boons=["merciless"]), {}),
    (15, foot(), foot("track"), {}),
    (13, foot(), foot("grab"), {}),
    (11, foot("invisibility"), foot("blindsight"), {}),
]
# fmt: on


def fresh(army):
    """A row's army is used more than once."""
    return army and army.__copy__()


@pytest.mark.parametrize(("gains", "ours", "theirs", "more"), IN_MELEE)
def test_om_and_dv_in_melee(gains, ours, theirs, more):
    (our_om, their_dv), (their_om, our_dv) = field_of(ours, theirs, **more).phase(MISS, MISS).blows
    assert (our_om - 4, our_dv - 14, their_om - 4, their_dv - 14) == gains


@pytest.mark.parametrize(("blow", "ours", "theirs", "more"), SHOOTING)
def test_only_a_ranged_army_shoots(blow, ours, theirs, more):
    field = field_of(ours, theirs, **more).phase(MISS)
    assert (field.blows, field.battle.melees) == ([blow], 0)


@pytest.mark.parametrize(("damage", "dice", "ours", "theirs", "more"), DAMAGE)
def test_damage(damage, dice, ours, theirs, more):
    assert 22 - field_of(ours, theirs, **more).phase(HIT, *dice, MISS).them.hp == damage


@pytest.mark.parametrize(("healed", "om", "ours", "uses"), HEALING)
def test_healing(healed, om, ours, uses):
    field = field_of(ours, uses=uses).phase(*[MISS] * (1 if om is None else 2))
    assert (field.us.hp - 5, [blow[0] for blow in field.blows[:-1]]) == (healed, [] if om is None else [om])


@pytest.mark.parametrize(("least", "ours", "theirs", "uses"), ROUT)
def test_rout_checks(least, ours, theirs, uses):
    assert field_of(fresh(ours), theirs, uses).phase(MISS, HIT, least).us.fate == "fighting"
    assert field_of(fresh(ours), theirs, uses).phase(MISS, HIT, least - 1, MISS).us.fate == "routed"


@pytest.mark.parametrize(("least", "ours", "theirs", "more"), WITHDRAWAL)
def test_withdrawal(least, ours, theirs, more):
    assert Field(ours, theirs, **more).order(tactic="withdraw").phase(least, 10).us.fate == "withdrawn"
    assert Field(ours, theirs, **more).order(tactic="withdraw").phase(least - 1, 10, MISS, MISS).us.fate == "fighting"


@pytest.mark.parametrize("ability", ["incorporeal", "swarm", "teleportation", "invisibility"])
def test_some_leave_when_they_like(ability):
    assert Field(foot(ability)).order(tactic="withdraw").phase().us.fate == "withdrawn"


@pytest.mark.parametrize("ability", ["aura_of_courage", "mindless"])
def test_some_never_rout(ability):
    assert Field(foot(ability, hp=7)).phase(MISS, HIT).us.fate == "fighting"


def test_hold_the_line_rolls_again():
    assert Field(foot(boons=["hold_the_line"], hp=7)).phase(MISS, HIT, 14, 15).us.fate == "fighting"


def test_merciless_strikes_harder_at_a_routed_army():
    assert Field(foot(hp=7), foot(boons=["merciless"])).phase(MISS, HIT, 2, MISS).blows[1:] == [(4, 14), (5, 14)]


@pytest.mark.parametrize(("level", "least"), [(5, 9), (10, 7)])
def test_hit_and_run_withdraws_after_the_attacks(level, least):
    def fate(die):
        field = field_of(archers(boons=["hit_and_run"], level=level), uses="hit_and_run").phase(HIT, die, 10)
        return field.them.hp, field.us.fate

    assert [fate(least), fate(least - 1)] == [(16, "withdrawn"), (16, "fighting")]


@pytest.mark.parametrize(
    ("boons", "level", "least"), [([], 1, 15), (["flexible_tactics"], 6, 10), (["flexible_tactics"], 12, 5)]
)
def test_a_change_of_tactic_takes_a_check(boons, level, least):
    field = Field(using("full_defense", boons=boons, level=level)).phase(MISS, MISS)
    assert field.order(tactic="full_defense").phase(least - 1, MISS, MISS).us.tactic == "standard"
    assert field.order(tactic="full_defense").phase(least, MISS, MISS).us.tactic == "full_defense"


def our_oms(field, phases):
    return [field.phase(MISS, MISS).blows[0][0] for _ in range(phases)]


def test_what_lasts_a_phase_and_what_lasts_the_battle():
    assert our_oms(field_of(using("dirty_fighters")), 2) == [10, 4]
    assert our_oms(field_of(foot("flurry_of_blows")), 3) == [5, 6, 6]
    assert our_oms(field_of(foot("smite_evil"), foot(alignment="LE"), "smite_evil"), 2) == [6, 4]
    specialists = {"uses": "weapon_specialization_melee"}
    assert our_oms(field_of(foot("weapon_specialization"), **specialists), 2) == [6, 6]
    briefly = {"rules": {"weapon_specialization": "one_phase"}}
    assert our_oms(field_of(foot("weapon_specialization"), **specialists, **briefly), 2) == [6, 4]


def test_potions_last_for_two_uses():
    field = Field(foot(resources=["healing_potions"], acr=10, hp=1))
    healed = [field.order("us", "healing_potions").phase(*dice).us.hp for dice in ([MISS], [MISS], [MISS, MISS])]
    assert healed == [21, 41, 41]


def test_a_false_retreat_gives_up_one_attack():
    field = field_of(using("false_retreat", "sneak_attack"))
    assert field.phase(MISS).blows == [(4, 14)]
    assert [field.phase(MISS, MISS).blows for _ in range(2)] == [[(11, 14), (4, 20)], [(4, 14), (4, 14)]]


def test_a_taunt_works_until_it_has_failed_twice():
    field = field_of(using("taunt"))
    assert field.phase(13, MISS, MISS).blows == [(4, 12), (2, 14)]
    assert field.phase(14, MISS, MISS).phase(14, MISS, MISS).phase(MISS, MISS).blows == [(4, 14), (4, 14)]


@pytest.mark.parametrize(("abilities", "least"), [([], 11), (["trap_sense"], 9)])
def test_a_siegebreaker_wrecks_an_engine(abilities, least):
    field = field_of(using("siegebreaker", *abilities), foot(resources=["siege_engines"]))
    assert field.phase(11, MISS, least - 1).them.engines == 1
    assert field.phase(11, MISS, least).phase(MISS, MISS).blows[1] == (4, 14)
    assert field.kingdom.enemies["them"].resources == {}


@pytest.mark.parametrize(
    "ability", ["bleed", "ability_damage", "ability_drain", "burn", "discovery", "poison", "rogue_talent"]
)
def test_a_melee_wound_bleeds_once(ability):
    assert Field(foot(ability)).phase(HIT, MISS).phase(5, MISS, MISS).phase(MISS, MISS).them.hp == 11
    assert Field(foot(ability), foot(f"immunity:{ability}")).phase(HIT, MISS).phase(MISS, MISS).them.hp == 16
    assert Field(archers(ability)).phase(HIT).phase(MISS, MISS).them.hp == 16


def test_poison_resistance():
    assert Field(foot("poison"), foot("poison_resistance:4")).phase(HIT, MISS).phase(5, MISS, MISS).them.hp == 13


@pytest.mark.parametrize("kind", ["plant", "construct", "undead"])
def test_some_kinds_are_immune(kind):
    field = Field(foot("fear", "paralysis", "poison", "disease"), foot(kind)).phase(HIT, MISS).phase(MISS, MISS)
    assert (field.them.tally, "diseased" in field.them.lasting) == ({}, kind == "plant")


def test_divine_health():
    assert Field(foot("disease"), foot("divine_health")).phase(HIT, MISS).them.lasting == {}


@pytest.mark.parametrize(
    ("ability", "afloat", "dv"),
    [
        *((name, [], 12) for name in ("paralysis", "petrification", "stunning_fist", "whirlwind")),
        ("vortex", ["them"], 12),
        ("vortex", [], 14),
    ],
)
def test_each_hit_paralyses(ability, afloat, dv):
    assert Field(foot(ability), afloat=afloat).phase(11, MISS).phase(11, MISS).phase(MISS, MISS).blows[0] == (4, dv)


def test_energy_drain_does_not_stack():
    assert Field(foot("energy_drain")).phase(11, MISS).phase(11, MISS).phase(MISS, MISS).blows == [(4, 13), (3, 14)]


@pytest.mark.parametrize(("ability", "theirs"), [("fear", foot()), ("unnatural_aura", foot(creature="animals"))])
def test_an_army_that_is_afraid_makes_no_attack_and_routs_at_a_failed_check(ability, theirs):
    assert len(Field(foot(ability), fresh(theirs)).phase(11, MISS, 14).phase(MISS, MISS).blows) == 2
    assert len(Field(foot(ability), fresh(theirs)).phase(11, MISS, 13).phase(MISS).blows) == 1
    assert Field(foot(ability), fresh(theirs)).phase(11, MISS, 13).phase(11, 13, MISS).them.fate == "routed"


def test_people_do_not_mind_an_unnatural_aura_nor_paladins_fear():
    assert Field(foot("unnatural_aura")).phase(11, MISS).them.marks == []
    assert Field(foot("fear"), foot("aura_of_courage")).phase(11, MISS).them.marks == []


def test_ferocity_delays_a_rout():
    field = Field(foot("ferocity", hp=7)).phase(MISS, HIT, 2)
    assert field.us.fate == "fighting"
    assert (field.phase(MISS, MISS, MISS).blows, field.us.fate) == ([(0, 14), (4, 10), (4, 10)], "routed")


def test_a_regenerator_falls_only_if_an_enemy_outlasts_the_phase():
    assert Field(foot("regeneration:2", hp=1)).phase(MISS, HIT).fates == ("defeated", "fighting")
    assert Field(foot("regeneration:2", hp=1), foot(hp=1)).phase(HIT, HIT).fates == ("fighting", "defeated")


def test_a_challenge_opens_its_guard_to_the_rest():
    field = Field(foot("challenge"), {"A": foot(), "B": foot()}).order("us", "challenge", target="b")
    assert field.phase(MISS, MISS, MISS).blows == [(6, 14), (4, 13), (4, 14)]


def test_an_ally_can_be_inspired_and_bonded():
    field = Field({"Us": foot("inspire_courage", "hunters_bond"), "Ally": foot()}).order(
        "us", "hunters_bond", ally="ally"
    )
    assert field.phase(MISS, MISS, MISS).phase(MISS, MISS, MISS).blows == [(4, 14), (6, 14), (4, 14)]


def test_a_flier_that_holds_back_is_reached_only_by_fliers():
    assert field_of(foot("flight"), uses="no_attack").phase().blows == []
    assert field_of(foot("flight"), foot("flight"), "no_attack").phase(HIT).us.hp == 16


@pytest.mark.parametrize("ability", ["burrow", "earth_glide"])
def test_diggers_spend_a_phase_and_pass_a_fortification(ability):
    field = field_of(foot(ability), uses="burrow", **SIEGE)
    assert (field.phase().blows, field.phase(MISS, MISS).blows[0]) == ([], (4, 14 + 6))
    assert len(field_of(foot(ability), foot("burrow"), "burrow", **SIEGE).phase(MISS, MISS).blows) == 2


def test_spells_come_back_with_its_own_shape():
    field = field_of(foot("wild_shape", "spellcasting:2"), uses="wild_shape_scent").phase(MISS, MISS)
    assert field.order("us", "own_shape").phase(MISS, MISS).blows == [(6, 14), (4, 16)]


def test_a_sandstorm_can_be_raised():
    assert field_of(foot("create_sandstorm"), uses="create_sandstorm").phase(HIT, MISS).phase(MISS, MISS).hp == (21, 18)


def test_spawn_heal_their_maker_or_rise_as_an_army():
    assert Field(foot("create_spawn", hp=5), foot(hp=1)).phase(HIT, MISS).us.hp == 13
    assert Field(foot("create_spawn", hp=5), foot(hp=1, size="small")).phase(HIT, MISS).us.hp == 5
    field = Field(foot(hp=1), foot("create_spawn", acr=6)).order("them", "raise_spawn")
    field.do("fight_round", [MISS, HIT, 1])
    assert [(army.size, army.acr) for army in field.kingdom.enemies.values()] == [("medium", 6), ("tiny", 2)]


def test_an_ambush_leaves_its_victim_on_standard():
    def sprung(die, *theirs):
        field = Field(foot("sneak_attack"), using("full_defense", *theirs), ambush="ours")
        field.order("them", tactic="full_defense").phase(die, MISS, MISS)
        return field.blows[1], field.hp

    assert [sprung(11), sprung(10)] == [((5, 14), (22, 22)), ((4, 18), (22, 22))]
    assert [sprung(15, "track")[0], sprung(14, "track")[0]] == [(5, 14), (4, 18)]


def test_after_the_battle_mercy_cures_cannibals_feed_and_potions_are_paid_for():
    field = Field(foot("mercy", "cannibalize", resources=["healing_potions"], size="large"), foot("disease"))
    field.order("us", "healing_potions").phase(HIT)
    field.do("battle_result", [1, 1], victor="ours")
    assert (field.kingdom.armies["us"].diseased, field.kingdom.armies["us"].owed) == (False, 6 - 1)


def test_nothing_in_the_catalogue_goes_untested():
    source = Path(__file__).read_text(encoding="utf-8")
    everything = [*TABLES.tactics, *TABLES.boons, *TABLES.resources, *TABLES.abilities]
    assert [name for name in everything if f'"{name}"' not in source and f'"{name}:' not in source] == []
