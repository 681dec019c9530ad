"""What changes an army's OM and DV in one attack. The log's words and the number come from the same list."""

from demesne.systems.kingdom.rules.battle import ground
from demesne.systems.kingdom.rules.battle.fight import Fight, Modifiers
from demesne.systems.kingdom.rules.battle.situations import Clash, holds, in_force, inflicted, judgment
from demesne.systems.kingdom.rules.battle.state import OURS, STANDARD, STRATEGIES, Combatant


def strategy_step(fight: Fight, army: Combatant, shooting: bool) -> int:
    return 0 if shooting and fight.rulings.battle_strategy == "melee_only" else STRATEGIES[army.strategy]


def _both(fight: Fight, army: Combatant, foe: Combatant, shooting: bool, figure: str) -> Modifiers:
    """What is worked out alike for "om" and "dv"."""
    battle, marks = fight.battle, army.marks
    found: Modifiers = []
    if figure in army.profile.rules[army.tactic]:
        found += [(rule.label, rule.amount) for rule in in_force(figure, Clash(fight, army, foe, shooting))]
    if f"enemy_{figure}" in foe.profile.rules[foe.tactic]:
        found += inflicted(figure, Clash(fight, army, foe, shooting))
    if battle.heroes and army.side == OURS:
        found.append(("the heroes", battle.heroes))
    if army.modifier:
        found.append(("the GM", army.modifier))
    if battle.conditions.home_ground == army.side:
        found.append(("battlefield advantage", 1 if foe.has("favored_terrain") else 2))
    if army.last_stand:
        found.append(("ferocity", -4))
    if "drained" in army.lasting:
        found.append(("energy drain", -1))
    if marks and f"taunted:{foe.id}" in marks:
        found.append(("taunted", -2))
    if marks and f"lured:{foe.id}" in marks:
        found.append(("false retreat", 6))
    return found


def offense(fight: Fight, army: Combatant, target: Combatant, shooting: bool) -> Modifiers:
    conditions, profile = fight.battle.conditions, army.profile
    found = _both(fight, army, target, shooting, "om")
    if army.strategy != STANDARD:
        found.append(("strategy", 2 * strategy_step(fight, army, shooting)))
    if conditions.light != "normal":
        found.append(ground.light(army, conditions.light)[:2])
    if shooting and (gusts := ground.wind(army, conditions)):
        wet = conditions.weather in ("rain", "snow")
        found.append((conditions.weather if wet else "wind", ground.sensed(army, gusts)))
    if profile.engines_om and not army.engines:
        found.append(("engines wrecked", -profile.engines_om))
    if "evasion" in target.profile.traits and (level := profile.numbers.get("spellcasting")):
        found.append(("evasion", level // 2 - level))
    if "incorporeal" in profile.traits and not army.has("mobility"):
        found.append(("mobility", holds("more_mobile", Clash(fight, army, target, shooting))))
    if army.marks:
        found += [
            ("triage", -4 * ("triage" in army.marks)),
            ("healing", -(profile.acr // 2) * ("channel" in army.marks)),
        ]
    return found


def defense(fight: Fight, army: Combatant, attacker: Combatant, shooting: bool) -> Modifiers:
    conditions, theirs = fight.battle.conditions, attacker.profile.traits
    found = _both(fight, army, attacker, shooting, "dv")
    if army.strategy != STANDARD:
        found.append(("strategy", -2 * strategy_step(fight, army, not fight.melee)))
    if conditions.light != "normal":
        found.append(ground.light(army, conditions.light)[::2])
    if conditions.high_ground == army.side:
        found.append(("advantageous terrain", 1 if "favored_terrain" in theirs else 2))
    if conditions.fortified == army.side:
        found.append(("Defense", ground.defense_against(fight.battle, attacker)))
    if "paralysed" in army.tally:
        found.append(("paralysis", -army.tally["paralysed"]))
    if "incorporeal" in theirs or "swarm" in theirs:
        found.append(("armor ignored", -army.profile.armor))
    if army.lasting and judgment(army) == "defense":
        found.append(("judgment", 1))
    return found
