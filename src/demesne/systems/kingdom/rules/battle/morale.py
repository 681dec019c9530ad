"""Morale checks, which have no automatic result."""

from demesne.systems.kingdom.rules.battle.fight import Fight, total
from demesne.systems.kingdom.rules.battle.situations import Clash, in_force, inflicted
from demesne.systems.kingdom.rules.battle.state import Combatant


def bonus(fight: Fight, army: Combatant, kind: str) -> int:
    """`kind` is the catalogue's name for this sort of check, such as "rout", if it has one."""
    battle, shooting = fight.battle, not fight.melee
    clash = Clash(fight, army, battle.armies.get(army.target, army), shooting)
    own = sum([rule.amount for figure in ("morale", kind) for rule in in_force(figure, clash)])
    held = [total(inflicted(kind, Clash(fight, army, foe, shooting))) for foe in battle.attackers(army)]
    return army.profile.morale + own + min(held, default=0)


def check(fight: Fight, army: Combatant, kind: str, purpose: str, dc: int) -> bool:
    """An army that is afraid will rout for failing it."""
    if "mindless" in army.profile.traits:
        fight.note(army, f"mindless, so it passes its Morale check {purpose}")
        return True
    natural, added = fight.roll(army, "1d20", f"Morale check {purpose}"), bonus(fight, army, kind)
    passed = natural + added >= dc
    if fight.heard:
        rolled = f"{natural} {'-' if added < 0 else '+'} {abs(added)} = {natural + added} against DC {dc}"
        fight.note(army, f"Morale check {purpose}, {rolled}, {'passed' if passed else 'failed'}")
    if not passed and "afraid" in army.marks:
        army.marks.append("panicked")
    return passed
