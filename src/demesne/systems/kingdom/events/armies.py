"""Armies that come with an event: for hire, or against the kingdom."""

from collections.abc import Iterable

from demesne.engine.state import Ongoing, free_id
from demesne.engine.turn import Turn
from demesne.engine.typed import listed
from demesne.systems.kingdom.derived.armies import HIRED_RESERVE, HIRED_WEEKLY, weekly
from demesne.systems.kingdom.derived.war.scouting import unused_name
from demesne.systems.kingdom.events.table import any_neighbour
from demesne.systems.kingdom.rules.war import muster
from demesne.systems.kingdom.rules.war.clashes import all_beaten
from demesne.systems.kingdom.rules.war.marching import watched
from demesne.systems.kingdom.state import Army, Kingdom

FIELDED = "armies"  # in an event's tally, once its armies are on the map


def offer_armies(kingdom: Kingdom, turn: Turn, kind: str, name: str, units: int = 1) -> None:
    title = name + f" ({units} units)" * (units > 1)
    price = f"Consumption {HIRED_RESERVE} a turn in reserve, {HIRED_WEEKLY} a week deployed."
    if turn.confirm("hire_army", f"Take on the {title}? {price}", default=False):
        turn.tell(f"Into reserve: {listed(army.name for army in hire(kingdom, kind, name, units))}.")
    else:
        turn.tell(f"They take their swords to {kingdom.neighbours[any_neighbour(kingdom, turn)].name}.")


def hire(kingdom: Kingdom, kind: str, name: str, units: int = 1) -> list[Army]:
    company, hired = free_id(name, {army.raised_by for army in kingdom.armies.values()}), []
    for _ in range(units):
        army = muster.ready_made(kingdom, kind, unused_name(kingdom, name))
        army.hired = True
        if weekly(kingdom, army) != HIRED_RESERVE:  # the price covers the gear that they bring
            muster.keep_printed(kingdom, army, {"consumption": HIRED_RESERVE})
        army.raised_by = company
        muster.enlist(kingdom, army)
        hired.append(army)
    return hired


def take_the_field(kingdom: Kingdom, turn: Turn, event: Ongoing, armies: Iterable[Army], hex: str) -> None:
    event.tally[FIELDED] = 1
    with watched(kingdom, turn):
        for army in armies:
            army.name, army.raised_by = unused_name(kingdom, army.name), event.id
            muster.place_enemy(kingdom, army, hex)


def armies_of(kingdom: Kingdom, event: Ongoing) -> dict[str, Army]:
    return {name: army for name, army in kingdom.enemies.items() if army.raised_by == event.id}


def is_beaten(kingdom: Kingdom, event: Ongoing) -> bool:
    return FIELDED in event.tally and all_beaten(kingdom, armies_of(kingdom, event))


def leave_the_field(kingdom: Kingdom, turn: Turn, event: Ongoing) -> None:
    if armies := armies_of(kingdom, event):
        with watched(kingdom, turn):
            for name in armies:
                del kingdom.enemies[name]
