"""What the players may not know of a battle: the enemy's orders."""

from demesne.systems.kingdom.derived.armies import BASIC_TACTICS
from demesne.systems.kingdom.rules.battle.state import THEIRS
from demesne.systems.kingdom.state import Kingdom


def hide_battle(kingdom: Kingdom) -> None:
    """Once the enemy's armies have been redrawn as the players know them."""
    for combatant in kingdom.battle.armies.values() if kingdom.battle else ():
        if combatant.side == THEIRS:
            combatant.orders, seen = None, kingdom.enemies.get(combatant.id)
            if seen and combatant.tactic not in (*BASIC_TACTICS, *seen.tactics):  # the log has named it
                seen.tactics = [*seen.tactics, combatant.tactic]
