"""Offense checks, their damage, and what follows from being damaged."""

from demesne.systems.kingdom.rules.battle import ground, modifiers, morale
from demesne.systems.kingdom.rules.battle.fight import Fight, Modifiers, half, summed, total
from demesne.systems.kingdom.rules.battle.situations import Clash, in_force, judgment, pierces, strikes_with_magic
from demesne.systems.kingdom.rules.battle.state import STANDARD, Combatant

AFFLICTIONS = frozenset({"bleed", "paralysis", "vortex", "energy_drain", "disease", "fear", "unnatural_aura"})
CHANNELS = ("channel_positive", "channel_negative", "lay_on_hands")


def will_attack(army: Combatant) -> bool:
    marks = army.marks
    return not ("fumbled" in marks or "afraid" in marks or "idle" in marks)


def way_to_strike(fight: Fight, army: Combatant, target: Combatant) -> str:
    """In "melee", by "shooting", or not at all."""
    close = fight.melee
    if army.marks or target.marks:
        if "underground" in army.marks or "underground" in target.marks:
            return "melee" * (close and army.has("burrow") and target.has("burrow"))
        aloft = not will_attack(target) and target.has("flight") and not army.has("flight")
        close = close and not (aloft or "holding_off" in army.marks or "out_of_reach" in target.marks)
    return "melee" if close else "shooting" * ground.can_shoot(army, fight.battle.conditions)


def offense_check(
    fight: Fight, army: Combatant, target: Combatant, shooting: bool, name: str, extra: Modifiers | None = None
) -> tuple[int, int, str]:
    """The die, how far the total is above DV, and the same in words."""
    offense, defense = (
        modifiers.offense(fight, army, target, shooting),
        modifiers.defense(fight, target, army, shooting),
    )
    offense += extra or ()
    natural = fight.roll(army, "1d20", name)
    om, dv = army.profile.om, target.profile.dv
    result, words = natural + om + total(offense), ""
    if fight.heard:
        who = f"{name}, {army.name} against {target.name}"
        words = f"{who}: {natural} + OM {summed(om, offense)} = {result} against DV {summed(dv, defense)}"
    return natural, result - dv - total(defense), words


def attack(fight: Fight, army: Combatant, target: Combatant, shooting: bool, name: str = "Offense check") -> int:
    """The damage, which has not landed yet."""
    natural, excess, words = offense_check(fight, army, target, shooting, name)
    if natural == 1 and fight.rulings.natural_one == "misses":
        excess = 0
    damage, told = _damage(fight, army, target, shooting, excess) if excess > 0 else (0, "")
    if natural == 20 and not damage:
        damage, told = 1, "1, for a natural 20"
    if damage and _cannot_hurt(fight, army, target):
        damage, words = 0, f"{words}; it cannot hurt them"
    if natural == 1:
        army.coming.append("fumbled")
    if fight.heard:
        fight.log(f"{words}; {f'damage {told}' if damage else 'no damage'}.")
    return damage


def _cannot_hurt(fight: Fight, army: Combatant, target: Combatant) -> bool:
    ghostly = "incorporeal" in target.profile.traits
    if "swarm" in army.profile.traits and (ghostly or (target.has("significant_defense") and not pierces(fight, army))):
        return True
    return ghostly and not strikes_with_magic(army)


def _damage(fight: Fight, army: Combatant, target: Combatant, shooting: bool, excess: int) -> tuple[int, str]:
    added = []
    for rule in in_force("damage", Clash(fight, army, target, shooting)):
        if not ("channel" in army.marks and rule.source in CHANNELS):
            amount = fight.roll(army, rule.dice, rule.label) if rule.dice else rule.amount
            evaded = target.has("evasion") and rule.source in army.profile.traits.get("breath_weapon", ())
            added.append((rule.label, half(amount) if evaded else amount))
    if judgment(army) == "damage":
        added.append(("judgment", 1))
    if army.strategy != STANDARD:
        added.append(("strategy", 3 * modifiers.strategy_step(fight, army, shooting)))
    whole = excess + total(added)
    damage = max(whole, int(fight.rulings.least_damage == "one"))
    damage = ground.through_weather(army, fight.battle.conditions.weather, damage)
    if "incorporeal" in target.profile.traits:
        damage = half(damage)
    elif "swarm" in target.profile.traits:
        damage = damage * 3 // 2 if strikes_with_magic(army) else half(damage)
    if not fight.heard:
        return damage, ""
    return damage, summed(excess, added) + f", {'raised' if damage > whole else 'cut'} to {damage}" * (damage != whole)


def after_damage(fight: Fight, army: Combatant, target: Combatant, shooting: bool) -> None:
    if army.tactic == "siegebreaker" and target.engines:
        _break_engine(fight, army, target, shooting)
    lingers = target.hp or target.has("ferocity") or target.has("regeneration")
    if not lingers or AFFLICTIONS.isdisjoint(army.profile.traits):
        return
    if not shooting and (wounds := army.afflicts(target, "bleed")):
        target.coming.append("poisoned" if wounds == ["poison"] else "bleeding")
    afloat = ground.is_afloat(target, fight.battle.conditions)
    if army.afflicts(target, "paralysis") or (afloat and army.afflicts(target, "vortex")):
        target.count("paralysed")
    for trait, state in (("energy_drain", "drained"), ("disease", "diseased")):
        if army.afflicts(target, trait) and state not in target.lasting:
            target.lasting[state] = ""
            fight.note(target, f"{state} by {army.name}")
    beasts = target.has("mounted") or "animal" in target.profile.kinds
    fearsome = army.afflicts(target, "fear") or (beasts and army.afflicts(target, "unnatural_aura"))
    if fearsome and "fear" not in target.profile.immune and "leaving" not in target.marks:
        brave = morale.check(fight, target, "fear", "against fear", 10 + army.profile.acr)
        target.coming += ["afraid"] * (not brave)


def _break_engine(fight: Fight, army: Combatant, target: Combatant, shooting: bool) -> None:
    extra = [("trap sense", army.profile.acr // 2 * ("trap_sense" in army.profile.traits))]
    _, excess, words = offense_check(fight, army, target, shooting, "Siegebreaker's check", extra)
    if excess > 0:
        target.engines -= 1
        target.count("wrecked")
    fight.log(f"{words}; {'an' if excess > 0 else 'no'} engine is wrecked.")


def after_kill(fight: Fight, army: Combatant, fallen: Combatant) -> None:
    if "create_spawn" in army.profile.traits and fallen.has("living") and fallen.profile.size >= army.profile.size:
        if "raise_spawn" in army.lasting:
            army.count("spawn")
            fight.note(army, f"the dead of {fallen.name} will rise")
        else:
            fight.heal(army, 2 * army.profile.acr, "its spawn")
