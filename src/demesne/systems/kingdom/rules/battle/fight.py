"""A battle being fought: its dice, its log, and wounds and healing."""

from demesne.engine.turn import Turn
from demesne.systems.kingdom.rules.battle.state import OURS, Battle, Combatant
from demesne.systems.kingdom.rulings import Rulings

Modifiers = list[tuple[str, int]]


def total(modifiers: Modifiers) -> int:
    return sum([amount for _, amount in modifiers])


def summed(base: int, modifiers: Modifiers, sign: str = "") -> str:
    """As in "5 (3, tactic +2)"."""
    parts = "".join(f", {label} {amount:+}" for label, amount in modifiers if amount)
    return f"{base + total(modifiers):{sign}}" + f" ({base}{parts})" * bool(parts)


def half(amount: int) -> int:
    """Of damage or healing, which is then at least 1."""
    return amount // 2 or min(amount, 1)


class Fight:
    def __init__(self, battle: Battle, rulings: Rulings, turn: Turn) -> None:
        self.battle, self.rulings, self.turn = battle, rulings, turn
        self.heard = turn.heard  # lines are worded only if it is
        self.melee = True  # whether this is a Melee phase

    def roll(self, army: Combatant, dice: str, purpose: str) -> int:
        """Real dice are asked of the army's commander, and for the enemy of the GM."""
        if not self.heard:
            return self.turn.roll(dice, purpose, army.side != OURS)
        with self.turn.addressing(army.profile.role):
            return self.turn.roll(dice, f"{purpose} ({army.name})", army.side != OURS)

    def log(self, text: str) -> None:
        """For the log, and not the chronicle."""
        self.turn.tell(text, kind="detail")

    def note(self, army: Combatant, what: str) -> None:
        if self.heard:
            self.log(f"{army.name}: {what}.")

    def wound(self, army: Combatant, damage: int) -> None:
        if damage:
            army.hp = max(0, army.hp - damage)
            army.marks.append("hurt")

    def heal(self, army: Combatant, amount: int, how: str) -> None:
        if gain := min(max(1, amount), army.full_hp - army.hp):
            army.hp += gain
            self.note(army, f"{gain} hp back by {how}, to {army.hp}")
