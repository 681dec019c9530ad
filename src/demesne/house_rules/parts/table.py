"""The event table, as packs amend it.

The system's events keep their rolls. What is added goes on new faces above them, so a d100 becomes a d103.
"""

import copy
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from msgspec import structs

from demesne import dice
from demesne.engine.events import Event, EventTable
from demesne.engine.turn import Turn
from demesne.errors import Refusal, slug
from demesne.house_rules import script
from demesne.house_rules.model import HouseEvent, Pack, is_from_pack
from demesne.house_rules.script import span, walk

MOST_ROLL = 10_000


def totals(expression: str) -> range:
    thrown = dice.parse(expression)
    ends = [thrown.total_when(showing) for showing in (thrown.showing[0], thrown.showing[-1])]
    return range(min(ends), max(ends) + 1)


class TableDraft:
    def __init__(self, usual: EventTable[Any]) -> None:
        self.usual, self.dice = usual, ""  # the dice of a pack whose table has taken the usual one's place
        self.events = dict(usual.by_id)
        self.rolls = {roll: event.id for roll, event in usual.by_roll.items()}
        self.whole = set(usual.by_id)  # the events that belong to a whole table
        self.added: list[str] = []  # an event for each new face
        self.off: dict[str, str] = {}

    def amend(self, pack: Pack, made: Mapping[str, Event[Any]]) -> None:
        if pack.dice:
            # What earlier packs added to the old table is added to the new one.
            old = {*self.whole, *self.rolls.values()} - (kept := mentioned(pack))
            self.off = {name: "" for name in self.events if name in old or (name in self.off and name not in kept)}
            self.added = [name for name in self.added if name not in self.whole and name not in old]
            self.dice, self.rolls, self.whole = pack.dice, {}, {*self.whole, *made}
        # An event goes on replacing its namesake when either is renamed.
        listed = {} if pack.dice else {name: event for name, event in self.events.items() if name not in self.off}
        namesakes = {name.partition(":")[2]: name for name in listed if is_from_pack(name)}
        namesakes |= {slug(event.title): name for name, event in listed.items()}
        self.events |= made
        for event in pack.events:
            self._place(pack, event, namesakes.get(event.id) or namesakes.get(slug(event.title), ""))
        for name, weight in pack.weights.items():
            self._weigh(name, weight)
        self.off |= dict.fromkeys(pack.without.events, "")

    def _place(self, pack: Pack, event: HouseEvent, namesake: str) -> None:
        name = pack.id_of(event)
        if event.rolls:
            before = set(self.rolls.values())
            self.rolls |= dict.fromkeys(span(event.rolls), name)
            self.off |= dict.fromkeys(before - {*self.rolls.values(), *self.added}, name)
        elif event.weight is not None:
            self.added += [name] * event.weight
        elif old := event.replaces or namesake:
            self.rolls = {roll: name if held == old else held for roll, held in self.rolls.items()}
            self.added = [name if held == old else held for held in self.added]
            self.off[old] = name
        elif not pack.dice:
            self.added.append(name)

    def _weigh(self, name: str, weight: int) -> None:
        own = [roll for roll, held in self.rolls.items() if held == name]
        self.added = [held for held in self.added if held != name] + [name] * (weight - len(own))
        if weight:
            for roll in own[weight:]:
                del self.rolls[roll]
            self.off.pop(name, None)
        else:
            self.off[name] = ""

    def finished(self) -> EventTable[Any]:
        table, own = copy.copy(self.usual), self.dice
        table.dice = own or table.dice
        top = max([totals(table.dice)[-1], *self.rolls])
        rolls = dict(sorted(self.rolls.items())) | dict(enumerate(self.added, top + 1))
        firsts = {name: roll for roll, name in reversed(rolls.items())}
        table.by_id = {name: _numbered(event, firsts.get(name, 0), rolls) for name, event in self.events.items()}
        table.by_roll = {roll: table.by_id[name] for roll, name in rolls.items() if name in table.by_id}
        table.off = self.off

        plain = (own or type(table).roll is EventTable.roll) and re.fullmatch(f"1?d{top}", table.dice.lower())
        if self.added and plain:
            table.dice = f"1d{top + len(self.added)}"
        first = (lambda domain, turn: EventTable.roll(table, domain, turn)) if own or plain else self.usual.roll
        faces, added = len(totals(table.dice)), len(self.added)

        def either(domain: Any, turn: Turn) -> int:
            """Dice such as 2d6 have no faces to add to, so a roll before theirs decides whether they are used."""
            beyond = turn.roll(f"1d{faces + added}", f"A house event on more than {faces}", secret=True) - faces
            return top + beyond if beyond > 0 else first(domain, turn)

        table.amended_roll = either if added and not plain else first
        return table


def _numbered(event: Event[Any], low: int, rolls: Mapping[int, str]) -> Event[Any]:
    """With its first run of rolls, or 0 if it has none. A system's rules may read its own events' rolls."""
    if not is_from_pack(event.id):
        return event
    high = low
    while rolls.get(high) == rolls.get(high + 1) == event.id:
        high += 1
    return replace(event, low=low, high=high)


def without_event(pack: Pack, event: HouseEvent) -> Pack:
    """Its weight, its wait and its rows in other events' tables go with it, and so does a table left with no row."""
    name = pack.id_of(event)
    for title, steps in structs.replace(pack, events=[each for each in pack.events if each is not event]).scripts():
        if script.Event(name) in walk(steps):
            raise Refusal(f"A step of {title} brings on {event.title}. Take that step out first.")
    emptied = [other for other in pack.events if set(other.table.values()) == {name}]
    events = [other if other in emptied else _without_rows(other, name) for other in pack.events if other is not event]
    weights = {other: weight for other, weight in pack.weights.items() if other != name}
    waits = {other: turns for other, turns in pack.waits.items() if other != name}
    pack = structs.replace(pack, events=events, weights=weights, waits=waits)
    for other in emptied:
        if left := [each for each in pack.events if each.id == other.id]:
            pack = without_event(pack, left[0])
    return pack


def _without_rows(event: HouseEvent, name: str) -> HouseEvent:
    table = {rolls: other for rolls, other in event.table.items() if other != name}
    if table == event.table:
        return event
    # A table that was joined to the usual one has a face for each row.
    weight = len(table) if event.weight == len(event.table) else event.weight
    return structs.replace(event, table=table, dice=event.table_dice, weight=weight)


def mentioned(pack: Pack) -> set[str]:
    """The events that its steps and tables lead to."""
    steps = [step for _, each in pack.scripts() for step in each]
    brought = {step.event for step in walk(steps) if isinstance(step, script.Event)}
    return brought | {name for event in pack.events for name in event.table.values()}
