"""The ways off the field: withdrawal, rout and defeat."""

from typing import Literal

from demesne.systems.kingdom.rules.battle import attacks, ground, morale
from demesne.systems.kingdom.rules.battle.fight import Fight
from demesne.systems.kingdom.rules.battle.state import FIGHTING, Combatant

ROUT_DC = 15
AT_WILL = ("incorporeal", "swarm", "teleportation")
NEWS = {"defeated": "Defeated", "routed": "Routed", "withdrawn": "Withdrawn"}


def leave(fight: Fight, army: Combatant, fate: Literal["defeated", "routed", "withdrawn"], news: str = "") -> None:
    army.fate = fate
    if fight.heard:
        fight.turn.tell(f"{news or NEWS[fate]}: {army.name}.")


def can_withdraw(army: Combatant, trapped: str) -> bool:
    return trapped != army.side or any(map(army.has, AT_WILL))


def break_off(fight: Fight, army: Combatant) -> Literal["all", "some", "none"]:
    """How many of its attackers it gets away from."""
    if any(map(army.has, AT_WILL)):
        return "all"
    bonus = morale.bonus(fight, army, "withdraw") + 2 * (fight.battle.conditions.weather in ground.FOGS)
    won = [_outruns(fight, army, enemy, bonus) for enemy in fight.battle.attackers(army)]
    if not all(won) and "afraid" in army.marks:
        army.marks.append("panicked")
    return "all" if all(won) else "some" if any(won) else "none"


def _outruns(fight: Fight, army: Combatant, enemy: Combatant, bonus: int) -> bool:
    traits = enemy.profile.traits
    if "concede" in enemy.marks or (army.has("invisibility") and "blindsight" not in traits):
        return True
    if "mindless" in traits:
        fight.note(army, f"there is no getting away from the mindless {enemy.name}")
        return False
    theirs = morale.bonus(fight, enemy, "pursue")
    ours_rolled = fight.roll(army, "1d20", "Morale check to withdraw")
    theirs_rolled = fight.roll(enemy, "1d20", "Morale check to stop a withdrawal")
    won = ours_rolled + bonus > theirs_rolled + theirs
    sums = (
        f"{ours_rolled}{bonus:+} = {ours_rolled + bonus} against {theirs_rolled}{theirs:+} = {theirs_rolled + theirs}"
    )
    fight.note(army, f"withdrawal from {enemy.name}, {sums}, {'won' if won else 'lost'}")
    return won


def fall(fight: Fight, army: Combatant, melee: int) -> None:
    """At 0 hp. With ferocity it first fights through that Melee phase."""
    if army.last_stand or "regeneration" in army.profile.traits:
        return
    if not _stands_on(fight, army, melee):
        defeat(fight, army)


def defeat(fight: Fight, army: Combatant, news: str = "") -> None:
    leave(fight, army, "defeated", news)
    for enemy in fight.battle.enemies(army):
        if enemy.hp and f"struck:{enemy.id}" in army.marks:
            attacks.after_kill(fight, enemy, army)


def _stands_on(fight: Fight, army: Combatant, melee: int) -> bool:
    if "ferocity" not in army.profile.traits:
        return False
    army.last_stand = melee
    if not army.hp:
        army.lasting["slain"] = ""
    fight.note(army, "ferocity keeps it on the field for one more Melee phase")
    return True


def _holds(fight: Fight, army: Combatant) -> bool:
    if "panicked" in army.marks:
        return False
    if army.hp > army.profile.acr or "hurt" not in army.marks or "aura_of_courage" in army.profile.traits:
        return True
    if fight.rulings.rout_checks == "once" and "rout_checks" in army.tally:
        return True
    army.count("rout_checks")
    tries = 1 + ("hold_the_line" in army.profile.traits and "rage" not in army.lasting)
    return any(morale.check(fight, army, "rout", "against rout", ROUT_DC) for _ in range(tries))


def routs(fight: Fight, standing: list[Combatant], melees: int) -> None:
    """The end of a phase, with which `melees` Melee phases are over. All checks come before any parting blow."""
    fleeing = []
    for army in standing:
        if army.fate != FIGHTING or army.last_stand or not army.hp or _holds(fight, army):
            continue
        army.lasting["broken"] = ""
        if not _stands_on(fight, army, melees + 1):
            fleeing.append(army)
    for army in standing:
        if army.last_stand and army.fate == FIGHTING and _is_spent(fight, army, melees, fleeing):
            fleeing.append(army)
    for army in fleeing:
        army.fate = "routed"
    for army in fleeing:
        _flee(fight, army)
    down = [army for army in standing if army.fate == FIGHTING and not (army.hp or army.last_stand)]
    for regenerator in down:
        outlasted = any(enemy.hp for enemy in fight.battle.enemies(regenerator))
        if outlasted and not _stands_on(fight, regenerator, melees + 1):
            defeat(fight, regenerator)


def _is_spent(fight: Fight, army: Combatant, melees: int, fleeing: list[Combatant]) -> bool:
    return army.last_stand <= melees or all(enemy in fleeing for enemy in fight.battle.enemies(army))


def _flee(fight: Fight, army: Combatant) -> None:
    if "slain" in army.lasting or not army.hp:
        defeat(fight, army)
        return
    if fight.battle.conditions.trapped == army.side:
        leave(fight, army, "defeated", "Routed with no way out, and captured")
        return
    army.marks.append("leaving")
    for enemy in fight.battle.enemies(army):
        if army.hp and (enemy.hp or enemy.last_stand) and "afraid" not in enemy.marks:
            _part(fight, enemy, army)
    if army.hp:
        leave(fight, army, "routed")
    else:
        defeat(fight, army, "Routed, and cut down in flight")


def _part(fight: Fight, army: Combatant, target: Combatant) -> None:
    if damage := attacks.attack(fight, army, target, not fight.melee, "Parting Offense check"):
        fight.wound(target, damage)
        target.marks.append(f"struck:{army.id}")
        attacks.after_damage(fight, army, target, not fight.melee)
