"""Putting on record what a kingdom already had when it moved in.

The totals typed then included it, so recording it changes none of them: it only shrinks the modifier that
stands for everything not yet explained.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from demesne.engine.state import Effect, free_id
from demesne.systems.kingdom.derived import scores
from demesne.systems.kingdom.derived.geography import WORKS, holds, mapped, rivals
from demesne.systems.kingdom.derived.holdings import changing_building, changing_hex, invalidate_totals
from demesne.systems.kingdom.derived.town_figures import population
from demesne.systems.kingdom.state import Building, Kingdom, Settlement
from demesne.systems.kingdom.tables import SCORES

UNRECORDED = "Unrecorded holdings"


def totals(kingdom: Kingdom) -> dict[str, int]:
    return {
        **{name: scores.score(kingdom, name) for name in SCORES},
        "control_dc": scores.control_dc(kingdom),
        "consumption": scores.food_balance(kingdom),
        **{f"population:{name}": population(kingdom, town) for name, town in kingdom.settlements.items()},
        "population": scores.inhabitants(kingdom),
        "income": scores.income(kingdom),
        **{kind: scores.renown(kingdom, kind) for kind in kingdom.renown},
    }


def carry_over(kingdom: Kingdom, typed: Mapping[str, int]) -> None:
    """Make the totals what the GM typed. A modifier of 0 is kept too, for later records to draw on."""
    # A food route's worth depends on Consumption, and the kingdom's population on its settlements'.
    for target in sorted(typed, key=lambda target: target != "consumption" and ":" not in target):
        kingdom.add_effect(Effect(source=UNRECORDED, target=target, amount=typed[target] - totals(kingdom)[target]))


@contextmanager
def already_counted(kingdom: Kingdom) -> Iterator[None]:
    carried = [effect.target for effect in kingdom.effects.values() if effect.source == UNRECORDED]
    before = totals(kingdom) if carried else {}
    yield
    invalidate_totals(kingdom)
    carry_over(kingdom, {target: before[target] for target in carried if target in before})


def enter_building(kingdom: Kingdom, town: Settlement, building: Building) -> str:
    """Put a building on the books, with none of the effects of having just been built."""
    name = free_id(building.kind, town.buildings)
    with changing_building(kingdom, town, name):
        town.buildings[name] = building
    return name


def room_for(kingdom: Kingdom, kind: str) -> list[str]:
    return [name for name, hex in kingdom.territory.items() if not holds(hex, *rivals(kind))]


def scatter(kingdom: Kingdom, kind: str, count: int, sparing: str = "") -> int:
    """Put improvements, or rivers, whose places nobody gave, where they could be. Returns how many fit."""
    suits = kingdom.tables.improvements[kind].terrain if kind != "river" else []
    room = [name for name in room_for(kingdom, kind) if name != sparing]
    # Farms fill the hexes from one end and works from the other, so that they share as few as can be.
    room = room[::-1] if kind in WORKS else room
    room.sort(key=lambda name: (mapped(name), bool(suits) and kingdom.hexes[name].terrain not in ("", *suits)))
    for name in room[:count]:
        with changing_hex(kingdom, name) as hex:
            (hex.features if kind == "river" else hex.improvements).append(kind)
    return len(room[:count])
