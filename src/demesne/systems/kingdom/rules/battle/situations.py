"""The situations that the catalogue of war can name under `when`, and which of an army's figures count in them."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from demesne.systems.kingdom.rules.battle import ground
from demesne.systems.kingdom.rules.battle.fight import Fight
from demesne.systems.kingdom.rules.battle.profile import Rule
from demesne.systems.kingdom.rules.battle.state import Combatant


class Clash(NamedTuple):
    """One attack, or one check, as `army` sees it."""

    fight: Fight
    army: Combatant
    foe: Combatant
    shooting: bool


def judgment(army: Combatant) -> str:
    if "judgment" not in army.profile.traits or "afraid" in army.marks or "broken" in army.lasting:
        return ""
    return army.lasting.get("judgment", "damage")


def strikes_with_magic(army: Combatant) -> bool:
    return army.has("magic") or judgment(army) == "magic"


def pierces(fight: Fight, army: Combatant) -> bool:
    """Only the GM can say what gets through a significant defense."""
    return army.id in fight.battle.conditions.piercing


def _is_mobile(army: Combatant, terrain: str) -> bool:
    return army.has("incorporeal") or terrain.removesuffix("s") in army.profile.words.get("mobility", ())


def _more_mobile(clash: Clash) -> bool:
    terrain = clash.fight.battle.conditions.terrain
    return _is_mobile(clash.army, terrain) and not _is_mobile(clash.foe, terrain)


def _sneaking(clash: Clash) -> bool:
    army = clash.army
    ambushing = army.lasting.get("ambushing") == clash.foe.id and not clash.fight.battle.melees
    return ambushing or army.tactic == "expert_flankers" or "lured" in army.marks


def _against_afloat(clash: Clash) -> bool:
    return ground.is_afloat(clash.foe, clash.fight.battle.conditions)


def _against_fortified(clash: Clash) -> bool:
    conditions = clash.fight.battle.conditions
    return conditions.fortified == clash.foe.side and conditions.defense > 0


SITUATIONS: dict[str, Callable[[Clash], bool]] = {
    "melee": lambda c: not c.shooting,
    "ranged": lambda c: c.shooting,
    "first_melee": lambda c: not (c.shooting or c.fight.battle.melees),
    "later_melee": lambda c: not c.shooting and c.fight.battle.melees > 0,
    "bloodied": lambda c: 2 * c.army.hp <= c.army.full_hp,
    "parting": lambda c: "leaving" in c.foe.marks,
    "hit_and_run": lambda c: "hit_and_run" in c.army.marks,
    "inspired": lambda c: "inspired" in c.army.marks,
    "ambushed": lambda c: "ambushed" in c.army.marks,
    "sneaking": _sneaking,
    "unseen": lambda c: not c.foe.has("blindsight"),
    "unpierced": lambda c: not pierces(c.fight, c.foe),
    "more_mobile": _more_mobile,
    "stranded": lambda c: not (_against_afloat(c) or c.army.has("amphibious")),
    "bright_light": lambda c: c.fight.battle.conditions.light == "bright",
    "against_afloat": _against_afloat,
    "against_fortified": _against_fortified,
    "against_favored": lambda c: not c.foe.profile.kinds.isdisjoint(c.army.profile.words.get("favored_enemy", ())),
    "against_challenged": lambda c: c.army.lasting.get("challenged") == c.foe.id,
    "against_unchallenged": lambda c: c.army.lasting.get("challenged", c.foe.id) != c.foe.id,
}


def parts_of(when: str) -> list[str]:
    """The situations that are joined in a name such as "melee_and_against_undead"."""
    return re.split("(?<!hit)_and_", when)


def holds(situation: str, clash: Clash) -> bool:
    """Besides those listed: "against_" and what the enemy is or has, and "using_" and what has been called on."""
    if test := SITUATIONS.get(situation):
        return test(clash)
    kind, _, name = situation.partition("_")
    if kind == "against":
        return name in clash.foe.profile.kinds
    useless = (None, "melee" if clash.shooting else "ranged")  # some are called on for only one kind of attack
    return name in clash.army.marks or clash.army.lasting.get(name) not in useless


def in_force(figure: str, clash: Clash) -> Sequence[Rule]:
    """Of the army's traits and its present tactic."""
    rules = clash.army.profile.rules[clash.army.tactic].get(figure)
    return [rule for rule in rules if all(holds(each, clash) for each in rule.needs)] if rules else ()


def inflicted(figure: str, clash: Clash) -> list[tuple[str, int]]:
    """What the foe's traits take from the army."""
    fight, army, foe, shooting = clash
    return [
        (rule.label, ground.sensed(army, rule.amount) if "unseen" in rule.needs else rule.amount)
        for rule in in_force(f"enemy_{figure}", Clash(fight, foe, army, shooting))
        if rule.source not in army.profile.immune
    ]
