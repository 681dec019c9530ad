"""The steward finishes a battle that has been left open, and gives one that it is likelier to win than to lose."""

from collections.abc import Iterator

from demesne.engine.actions import Action
from demesne.systems.kingdom.actions.battle import Battle, FightOut
from demesne.systems.kingdom.rules.battle import lineup, odds
from demesne.systems.kingdom.state import Kingdom

TRIALS = 20


def give_battle(kingdom: Kingdom) -> Iterator[Action[Kingdom]]:
    if kingdom.battle and not kingdom.battle.over:
        yield FightOut()
    for hex in dict.fromkeys(army.hex for army in kingdom.enemies.values()):
        (ours, enemies), last = lineup.in_hex(kingdom, hex), kingdom.battle
        if ours and enemies and not (last and (last.hex, last.turn) == (hex, kingdom.world.now)):
            chances = odds.odds(kingdom, lineup.line_up(kingdom, ours, enemies, hex), most=TRIALS)
            if chances.ours > chances.theirs:
                yield Battle(enemies[0], fight_out=True)
