"""What the passing days do to an army: wounds heal, disease runs its course, and pay falls due."""

from demesne.engine.state import GM
from demesne.engine.turn import Turn
from demesne.engine.typed import counted
from demesne.systems.kingdom.derived.armies import army_cost, is_ours, marks, morale
from demesne.systems.kingdom.derived.commanders import commander_name
from demesne.systems.kingdom.rules.checks import check
from demesne.systems.kingdom.rules.war.muster import dismiss
from demesne.systems.kingdom.state import Army, Kingdom
from demesne.systems.kingdom.tables import LOYALTY, STABILITY

DISBANDS_AT = -5  # Morale
ENEMY_NEEDS = 11  # ours: on a d20, where one of our armies would have a kingdom check


def healing_limit(army: Army) -> int:
    return max(army.hp, army.full_hp // 2 if army.cut_off else army.full_hp)


def _passes(kingdom: Kingdom, turn: Turn, army: Army, score: str, purpose: str, modifier: int = 0) -> bool:
    if is_ours(kingdom, army):
        return check(kingdom, turn, score, modifier, purpose=purpose).passed
    return turn.roll("1d20", f"{ENEMY_NEEDS} or more {purpose}", secret=True) >= ENEMY_NEEDS


def spend_days(kingdom: Kingdom, turn: Turn, army: Army, days: int) -> None:
    """However they are spent."""
    army.days += days
    if days and not marks(kingdom, army).isdisjoint(("fast_healing", "regeneration")):
        army.hp = army.full_hp
    for _ in range(days if army.diseased or army.sickness else 0):
        army.sickness = max(0, army.sickness + (1 if army.diseased else -1))
        if army.diseased and _passes(kingdom, turn, army, STABILITY, f"to cure {army.name}", -army.sickness):
            army.diseased = False
            turn.tell(f"The sickness breaks in {army.name}.", to="" if is_ours(kingdom, army) else GM)


def rest(kingdom: Kingdom, turn: Turn, army: Army, days: int) -> None:
    """Each day heals its ACR, or twice that on a Loyalty check, which is rolled only while it could matter."""
    before, limit, daily, ours = army.hp, healing_limit(army), max(1, army.might), is_ours(kingdom, army)
    for left in range(days, 0, -1):
        if army.hp + daily * left >= limit:
            army.hp = limit
            break
        doubled = ours and check(kingdom, turn, LOYALTY, purpose=f"to speed the healing of {army.name}").passed
        army.hp = min(limit, army.hp + daily * (1 + doubled))
    spend_days(kingdom, turn, army, days)
    if army.hp > before:
        turn.tell(f"Rest brings {army.name} to {army.hp} of {army.full_hp} hp.", to="" if ours else GM)


def rally(kingdom: Kingdom, turn: Turn, army: Army) -> None:
    if army.routed and _passes(kingdom, turn, army, LOYALTY, f"to rally {army.name}"):
        army.routed = False
        turn.tell(f"Rallied, and ready to fight again: {army.name}.", to="" if is_ours(kingdom, army) else GM)


def miss_commander(kingdom: Kingdom, turn: Turn, army: Army) -> None:
    if not army.commander.absent:
        return
    loss, pay = kingdom.tables.numbers["weeks_in_turn"] if army.deployed else 1, army_cost(kingdom, army)
    options = {"pay": f"Double its pay: {pay} BP more", "morale": f"Morale -{loss}"}
    prompt = f"{army.name} has spent a month without {commander_name(army.commander)}. What does that cost?"
    if turn.choose("absent_commander", prompt, options) == "pay":
        army.owed += pay
        turn.tell(f"Left without a commander, {army.name} costs {pay} BP more.")
    else:
        army.morale -= loss
        turn.tell(f"Left without a commander, {army.name} loses {counted(loss, 'point')} of Morale.")


def lose_morale(kingdom: Kingdom, turn: Turn, name: str, loss: int = 1) -> None:
    army = kingdom.armies[name]
    army.morale -= loss
    if morale(kingdom, army) <= DISBANDS_AT:
        turn.highlight(f"Its spirit broken, the army disbands: {dismiss(kingdom, name).name}.")


def after_pay(kingdom: Kingdom, turn: Turn) -> None:
    for name, army in list(kingdom.armies.items()):
        army.owed = 0
        lose_morale(kingdom, turn, name, 0)  # arrears may have done it
