"""Names in a battle that point at nothing, as a GM's edit can leave them."""

from collections.abc import Iterator

from demesne.engine.kit.faults import unknown, unknown_if_set
from demesne.systems.kingdom.rules.battle.orders import SHAPES
from demesne.systems.kingdom.rules.battle.state import STRATEGIES, Battle


def battle_faults(battle: Battle) -> Iterator[str]:
    if len({army.side for army in battle.armies.values()}) < 2:
        yield "a battle needs an army on each side"
    for name, army in battle.armies.items():
        yield from unknown([army.id], [name], "army in the battle called")
        yield from unknown([army.strategy], STRATEGIES, "strategy")
        yield from unknown_if_set([army.orders.strategy] if army.orders else [], STRATEGIES, "strategy")
        yield from unknown_if_set([army.lasting.get("wild_shape", "")], SHAPES, "wild shape")
