"""One Ranged or Melee phase, step by step; and a battle fought to its end."""

from demesne.engine.typed import counted
from demesne.systems.kingdom.rules.battle import attacks, ground, leaving, orders
from demesne.systems.kingdom.rules.battle.fight import Fight, half
from demesne.systems.kingdom.rules.battle.situations import judgment
from demesne.systems.kingdom.rules.battle.state import FIGHTING, STANDARD, WITHDRAW, Battle, Combatant

NIGHTFALL = 50  # phases, after which armies that cannot finish each other part


def is_ranged_next(battle: Battle) -> bool:
    if battle.melees:
        return False
    standing = battle.standing()
    if not any(ground.can_shoot(army, battle.conditions) for army in standing):
        return False
    holding_off = all(army.orders and "hold_off" in army.orders.uses for army in standing)
    return holding_off or battle.phases < battle.conditions.ranged_phases


def next_phase(battle: Battle) -> str:
    return f"Ranged phase {battle.phases + 1}" if is_ranged_next(battle) else f"Melee phase {battle.melees + 1}"


def is_decided(battle: Battle) -> bool:
    return len(battle.sides_left) < 2 or battle.phases >= NIGHTFALL


def fight_to_the_end(fight: Fight) -> None:
    while not is_decided(fight.battle):
        fight_phase(fight)


def fight_phase(fight: Fight) -> None:
    battle = fight.battle
    fight.melee = not is_ranged_next(battle)
    if fight.heard:
        fight.log(f"{next_phase(battle)}.")
    everyone = battle.standing()
    if battle.conditions.ambush and not battle.phases:
        _spring_ambush(fight, everyone)
    for army in everyone:
        if army.marks or army.profile.numbers or battle.conditions.weather == "sandstorm":
            _open_phase(fight, army)
    if len(battle.sides_left) == 2:
        _manoeuvre(fight, battle.standing())
        _exchange_blows(fight, battle.standing())
    leaving.routs(fight, everyone, battle.melees + fight.melee)
    battle.phases += 1
    battle.melees += fight.melee
    for army in everyone:
        if army.lasting and fight.rulings.weapon_specialization == "one_phase":
            army.lasting.pop("weapon_specialization", None)
        if army.tactic == WITHDRAW:
            army.tactic = army.lasting.pop("tactic")
        army.marks, army.coming = army.coming, []


def _spring_ambush(fight: Fight, everyone: list[Combatant]) -> None:
    """An Offense check that deals no damage. If it succeeds, the victim has no time to pick a tactic."""
    for army in everyone:
        if army.side == fight.battle.conditions.ambush:
            victim = aim(fight.battle, army)
            victim.marks.append("ambushed")
            _, excess, words = attacks.offense_check(fight, army, victim, False, "Ambush check")
            victim.marks.remove("ambushed")
            fight.log(f"{words}; {'they are' if excess > 0 else 'they are not'} surprised.")
            if excess > 0:
                army.lasting["ambushing"], victim.tactic = victim.id, STANDARD
                victim.marks.append("surprised")


def _open_phase(fight: Fight, army: Combatant) -> None:
    profile, traits = army.profile, army.profile.traits
    for wound in [mark for mark in army.marks if mark in ("bleeding", "poisoned")]:
        damage = fight.roll(army, "1d6", "Bleed")
        if wound == "poisoned" and "poison_resistance" in traits:
            damage = max(0, damage - profile.numbers["poison_resistance"] // 2)
        fight.wound(army, damage)
        fight.note(army, f"{wound}, {damage} damage, to {army.hp} hp")
    if fight.battle.conditions.weather == "sandstorm":
        fight.wound(army, 1)
        fight.note(army, f"1 damage from the sandstorm, to {army.hp} hp")
    if "surfacing" in army.marks:
        army.lasting["tunnelled"] = ""
    if not army.hp:
        leaving.fall(fight, army, fight.battle.melees + 1)
    for trait in ("fast_healing", "regeneration"):
        if trait in profile.numbers and army.fate == FIGHTING:
            fight.heal(army, half(profile.numbers[trait]), trait.replace("_", " "))


def aim(battle: Battle, army: Combatant) -> Combatant:
    """With no orders, at whoever has the fewest hp."""
    enemies = battle.enemies(army)
    if len(enemies) > 1:
        wanted = army.orders.target if army.orders else ""
        enemies.sort(key=lambda enemy: (enemy.id != wanted, bool(enemy.last_stand), enemy.hp))
    army.target = enemies[0].id
    return enemies[0]


def _manoeuvre(fight: Fight, standing: list[Combatant]) -> None:
    battle = fight.battle
    for army in standing:
        aim(battle, army)
    for army in standing:
        if army.orders:
            orders.obey(fight, army, army.orders)
    for army in standing:
        if army.tactic != STANDARD:
            orders.work_tactic(fight, army, battle.armies[army.target])
        if "inspire_courage" in army.profile.traits:
            ally = battle.armies.get(army.lasting.get("inspires", ""), army)
            (ally if ally.fate == FIGHTING else army).marks.append("inspired")
        if army.lasting and judgment(army) == "healing":
            fight.heal(army, half(army.profile.acr), "judgment")
    if fight.melee and battle.conditions.fortified:
        _batter_walls(fight, standing)
    for army in standing:
        if army.tactic == WITHDRAW:
            _withdraw(fight, army)


def _batter_walls(fight: Fight, standing: list[Combatant]) -> None:
    battle = fight.battle
    if fight.rulings.siege_engines == "afresh":
        battle.wear = 0
    for army in standing:
        attacking = army.side != battle.conditions.fortified and ground.wind(army, battle.conditions) is not None
        if army.engines and attacking and ground.stonework(battle):
            blows = [fight.roll(army, "1d4", "Siege engine") for _ in range(army.engines)]
            battle.wear += sum(blows)
            left = ground.stonework(battle) + battle.conditions.moats
            fight.note(army, f"{counted(army.engines, 'siege engine')}, {sum(blows)} in all; Defense falls to {left}")


def _withdraw(fight: Fight, army: Combatant) -> None:
    escaped = leaving.break_off(fight, army)
    if escaped == "none":
        return
    if "hold_off" in army.marks:
        army.marks += ["holding_off", "out_of_reach"] if escaped == "all" else ["holding_off"]
    elif escaped == "all":
        leaving.leave(fight, army, "withdrawn")
    else:
        army.marks += ["idle", "leaving"]


def _exchange_blows(fight: Fight, standing: list[Combatant]) -> None:
    battle, blows = fight.battle, []
    for army in standing:
        target = battle.armies[army.target]
        if target.fate != FIGHTING and battle.enemies(army):
            target = aim(battle, army)
        if target.fate != FIGHTING:
            continue
        if army.marks and not attacks.will_attack(army):
            why = "afraid" if "afraid" in army.marks else "its natural 1" if "fumbled" in army.marks else "busy"
            fight.note(army, f"no attack ({why})")
        elif way := attacks.way_to_strike(fight, army, target):
            shooting = way == "shooting"
            if damage := attacks.attack(fight, army, target, shooting):
                blows.append((army, target, damage, shooting))
    for army, target, damage, _ in blows:
        fight.wound(target, damage)
        target.marks.append(f"struck:{army.id}")
    if blows and fight.heard:
        fight.log(f"hp: {', '.join(f'{army.name} {army.hp}' for army in standing)}.")
    for army, target, _, shooting in blows:
        attacks.after_damage(fight, army, target, shooting)
    for army in standing:
        if not army.hp:
            leaving.fall(fight, army, battle.melees + fight.melee + 1)
    for army in standing:
        if army.marks:
            _slip_away(fight, army)


def _slip_away(fight: Fight, army: Combatant) -> None:
    if army.fate != FIGHTING or army.last_stand or not army.hp or not fight.battle.enemies(army):
        return
    if "leaving" in army.marks or ("hit_and_run" in army.marks and leaving.break_off(fight, army) != "none"):
        leaving.leave(fight, army, "withdrawn")
