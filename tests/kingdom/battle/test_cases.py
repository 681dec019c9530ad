"""Whole battles worked out beforehand from the rules, die by die."""

from demesne.systems.kingdom.derived import armies
from demesne.systems.kingdom.rules.war import muster
from demesne.systems.kingdom.state import Commander
from tests.kingdom.battle.field import Field, foot
from tests.kingdom.game import FAIL, towns

NO_LESSONS = [FAIL, FAIL]  # a victor's two Loyalty checks


def test_damage_is_the_excess_over_dv():
    field = Field(foot(acr=1), foot(printed={"dv": -7})).phase(10, 2)
    assert (field.blows[0], field.hp) == ((1, 7), (5, 18))


def test_a_natural_1_a_tie_and_a_mindless_army():
    field = Field("militia_huge", "zombie_horde_large")
    assert (field.phase(3, 1).blows, field.hp) == ([(3, 14), (2, 13)], (16, 9))
    assert (field.phase(18).hp, field.fates) == ((16, 2), ("fighting", "fighting"))
    field.do("fight_round", [15, 11, *NO_LESSONS])
    assert (field.hp, field.fates, field.battle.victor) == ((16, 0), ("fighting", "defeated"), "ours")
    assert not field.kingdom.enemies


def test_rain_strategy_and_a_rout():
    field = Field({"Foot": "army_large"}, {"Centaurs": "centaur_army"}, weather="rain")
    army = field.kingdom.armies["foot"]
    army.morale = 2
    field.do("enemy_orders", army="centaurs", tactic="cavalry experts")
    field.do("battle_orders", army="foot", strategy="defensive")
    field.do("fight_round", [16])
    assert (field.blows, field.hp) == ([(1, 13)], (12, 16))
    field.do("fight_round", [20, 4])
    assert (field.blows, field.hp) == ([(-1, 13), (5, 17)], (12, 15))
    field.do("enemy_orders", army="centaurs", strategy="aggressive")
    field.do("battle_orders", army="foot", strategy="aggressive")
    assert field.do("fight_round", [13, 1, 18, 7, 9]) == {}, "a rout costs the kingdom nothing"
    assert field.blows == [(-1, 11), (7, 17), (7, 17)]
    assert "Foot: Morale check against rout, 7 + 3 = 10 against DC 15, failed." in field.script.lines
    told = "18 + OM 7 (3, Cavalry Experts +2, strategy +2) = 25 against DV 17 (13, strategy +4)"
    assert f"Offense check, Centaurs against Foot: {told}; damage 11 (8, strategy +3)." in field.script.lines
    assert (army.hp, army.morale, army.routed, field.kingdom.enemies["centaurs"].hp) == (3, 1, True, 15)


def besieged(rules=None):
    walls = {"castle": "c3-d4", "city_wall": ["north", "south", "east", "west"], "moat": ["north", "south"]}
    besiegers = muster.ready_made(Field().kingdom, "army_huge")
    besiegers.resources["siege_engines"] = 2
    return Field("militia_huge", besiegers, rules, hex="D4", sections={"settlements": towns(walls)})


def test_a_siege():
    field = besieged()
    field.kingdom.armies["us"].commander = Commander(name="Oswin")
    assert field.phase(2, 1, 4, 9).blows == [(3, 15), (7, 24)]
    assert (field.phase(4, 4, 13, 16).blows, field.hp) == ([(3, 15), (7, 16)], (9, 26))
    moved = field.do("fight_round", [2, 1, 1, 16, 13, 14, 45])
    assert (field.blows, field.hp) == ([(3, 15), (7, 15), (7, 15)], (0, 26))
    assert [moved[score] for score in ("economy", "loyalty", "stability")] == [-4, -2, -2]
    assert (field.kingdom.armies, field.kingdom.commanders["oswin"].ransom) == ({}, 1)
    muster.enlist(field.kingdom, muster.ready_made(field.kingdom, "militia_huge"))
    field.do("battle", enemy="them")
    assert (field.kingdom.battle.conditions.defense, field.kingdom.battle.wear) == (14, 0)


def test_engines_can_be_rolled_afresh():
    field = besieged({"siege_engines": "afresh"})
    assert [field.phase(4, 4, 2, 2).blows[1], field.phase(2, 1, 2, 2).blows[1]] == [(7, 19), (7, 24)]


def test_three_armies_in_the_dark():
    field = Field("elite_mounted_knights", {"Ghouls": "ghoul_army", "Scouts": "halfling_scouts"}, light="dark")
    field.order(target="ghouls").phase(17, 12, 19)
    assert (field.blows, field.hp) == ([(3, 11), (1, 12), (-1, 12)], (4, 0, 4))
    field.do("fight_round", [1, 8, 1, 13, 12, *NO_LESSONS])
    assert (field.blows, field.hp) == ([(3, 8), (-1, 11), (3, 8)], (3, 0, 0))
    assert field.kingdom.armies["us"].diseased
    assert not field.kingdom.enemies


def test_withdrawing_in_fog():
    field = Field("militia_huge", "worg_army", weather="fog")
    army = field.kingdom.armies["us"]
    army.morale = 1
    field.do("battle_orders", army="us", tactic="withdraw")
    field.do("fight_round", [15, 18, 15, 15])
    assert (field.blows, field.hp, field.us.tactic) == ([(1, 12), (2, 10)], (13, 9), "standard")
    field.do("battle_orders", army="us", tactic="withdraw")
    field.do("fight_round", [17, 19])
    assert (field.fates, field.battle.victor, army.hp, army.morale) == (("withdrawn", "fighting"), "theirs", 13, 1)


def test_rage_and_ferocity():
    field = Field("half_orc_berserkers", "orc_horde").order(tactic="relentless_brutality")
    assert (field.phase(8).blows, field.hp) == ([(1, 7)], (4, 5))
    assert (field.order("us", "rage").phase(10, 4).blows, field.hp) == ([(7, 11), (1, 6)], (4, 0))
    assert field.fates == ("fighting", "fighting")
    assert field.phase(13, 16).blows == [(7, 7), (-3, 6)]
    assert (field.fates, field.battle.victor) == (("defeated", "defeated"), "")


def test_a_victory_teaches_a_tactic_and_no_boon():
    """Loyalty 20 less Unrest 3, against DC 28: an 11 passes and a 10 fails."""
    field = Field("army_huge", foot(hp=1))
    army = field.kingdom.armies["us"]
    army.hp = 3
    field.do("fight_round", [15, 2, 11, 10], ["taunt"])
    assert (army.hp, army.morale, army.tactics, army.commander.boons) == (5, 1, ["taunt"], [])
    assert armies.tactic_limit(field.kingdom, army) == 2
