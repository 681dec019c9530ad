"""The GM's plot: what is due when the turn's events are over, and how it comes.

`World.plot` is the GM's writing, and no rule changes it. What has come of it is play, and is in `World.arrivals`. So
going back before an arrival leaves the entry waiting for its turn again.
"""

from typing import Any

from demesne.engine.conditions import condition
from demesne.engine.kit.calendar import calendar_of
from demesne.engine.state import GM, Arrival, Move, Scheduled, World
from demesne.engine.system import System
from demesne.engine.turn import Turn
from demesne.errors import Refusal


def period(world: World[Any], entry: Scheduled) -> int:
    """In turns; 0 if it comes once."""
    calendar = calendar_of(world)
    return calendar.turns_a_year if entry.yearly and calendar else entry.every


def next_turn(world: World[Any], name: str) -> int | None:
    """The first in which an entry can come, which is past if it is overdue. None if it is over."""
    entry, last = world.plot[name], world.arrivals.get(name)
    if last is None or last.turn < entry.turn:
        return entry.turn
    turns = period(world, entry)
    return last.turn + turns - (last.turn - entry.turn) % turns if turns else None


def first_open_turn(world: World[Any]) -> int:
    """The first whose events are not over."""
    order = world.system.order
    return world.now + bool(order[world.step] > order[world.system.event_step])


def waiting(world: World[Any]) -> list[str]:
    """The entries whose turn has come, whether or not their conditions hold."""
    return [
        name
        for name, entry in world.plot.items()
        if (turn := next_turn(world, name)) is not None and turn <= world.now and is_standing(world, entry.domain)
    ]


def is_standing(world: World[Any], domain: str) -> bool:
    return domain in world.domains and not world.domains[domain].ended


def queue_next(system: System[Any], world: World[Any]) -> bool:
    """One at a time, since each may settle whether the next can happen. False if nothing is due here."""
    for name in waiting(world) if world.step == system.event_step else ():
        entry = world.plot[name]
        try:
            due = not entry.when or condition(system, entry.when, world)(world.domains[entry.domain])
        except Refusal:
            due = True  # for the GM to be told that it can no longer be read
        if due:
            world.arrivals[name] = Arrival(world.now)
            world.agenda.append(Move("plot", name, entry.domain))
            return True
    return False


def arrive(name: str, turn: Turn) -> None:
    world = turn.world
    if (entry := world.plot.get(name)) is None:
        return
    if reason := obstacle(world, entry):
        world.arrivals[name] = Arrival(world.now, missed=reason)
        words = f"{title(world, entry)} was due, and cannot happen: {reason}. It stays on your calendar."
        turn.tell(words, to=GM, kind="override")
        return
    if entry.reminder:
        turn.tell(f"Reminder: {entry.reminder}", to=GM, kind="override")
    if entry.event:
        turn.queue(Move("event", entry.event, entry.domain))


def obstacle(world: World[Any], entry: Scheduled) -> str | None:
    """Why an entry could not come as things stand."""
    system: System[Any] = world.system
    if not is_standing(world, entry.domain):
        return "its domain has ended" if entry.domain in world.domains else "its domain is not yet founded"
    try:
        if entry.when:
            condition(system, entry.when, world)
    except Refusal:
        return f"its condition, '{entry.when}', names something that the campaign no longer has"
    if not entry.event:
        return None
    if entry.event not in system.events.by_id:
        return "it is no longer in the rules"
    reason = system.events.refusal(system.events.by_id[entry.event], world.domains[entry.domain])
    return f"it {reason}" if reason else None


def title(world: World[Any], entry: Scheduled) -> str:
    events = world.system.events
    if entry.event in events.by_id and entry.domain in world.domains:
        return str(events.worded(events.by_id[entry.event].title, world.domains[entry.domain]))
    return entry.event.rpartition(":")[2].replace("_", " ").title() or entry.reminder
