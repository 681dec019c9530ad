"""What the GM has scheduled, and the calendar that it stands on. A redacted world has no plot."""

from typing import Any, Literal

from msgspec import Struct

from demesne.engine.kit.calendar import calendar_of
from demesne.engine.run import plot
from demesne.engine.state import Scheduled, World
from demesne.engine.typed import counted


class PlotEntry(Struct, kw_only=True):
    id: str
    title: str
    domain: str
    event: str  # empty for a reminder
    reminder: str
    status: Literal["missed", "coming", "watching", "came"]
    turn: int  # in which it next comes, or came; if it waits for a condition, the first in which it can
    date: str
    every: str  # "year", a number of turns, or empty
    when: str
    timing: str  # all of that, in words
    warning: str  # why it was missed, or would be as things stand


class CalendarTurn(Struct):
    turn: int
    date: str
    season: str
    festivals: list[str]
    entries: list[PlotEntry]


def plot_entries(world: World[Any]) -> list[PlotEntry]:
    """What was missed, then what is coming, soonest first, then what waits for a condition, then what is over."""
    order = ["missed", "coming", "watching", "came"]
    entries = [plot_entry(world, name) for name in world.plot]
    return sorted(entries, key=lambda entry: (order.index(entry.status), entry.turn))


def entries_due(world: World[Any]) -> list[PlotEntry]:
    """What falls in this turn or came in it, and what was missed: for the last turn only, if it will try again."""

    def is_due(entry: PlotEntry) -> bool:
        last = world.arrivals.get(entry.id)
        if last and last.turn >= world.plot[entry.id].turn and last.turn + bool(last.missed) >= world.now:
            return True
        return entry.status == "missed" or (entry.status == "coming" and entry.turn == world.now)

    return list(filter(is_due, plot_entries(world)))


def plot_entry(world: World[Any], name: str) -> PlotEntry:
    entry, last, due = world.plot[name], world.arrivals.get(name), plot.next_turn(world, name)
    missed = ""
    if last and last.missed and last.turn >= entry.turn:
        missed = f"It could not happen in turn {last.turn}: {last.missed}."
    status: Literal["missed", "coming", "watching", "came"]
    if due is None:
        turn, status, warning = world.arrivals[name].turn, "missed" if missed else "came", missed
    else:
        turn, status = max(due, plot.first_open_turn(world)), "watching" if entry.when else "coming"
        reason = plot.obstacle(world, entry)
        warning = f"{missed} {f'As things stand it cannot happen: {reason}.' * bool(reason)}".strip()
    date = world.system.date(world, turn)
    return PlotEntry(
        id=name,
        title=plot.title(world, entry),
        domain=entry.domain,
        event=entry.event,
        reminder=entry.reminder,
        status=status,
        turn=turn,
        date=date,
        every="year" if entry.yearly else str(entry.every or ""),
        when=entry.when,
        timing=_timing(world, entry, f"{date} (turn {turn})", over=due is None),
        warning=warning,
    )


def _timing(world: World[Any], entry: Scheduled, day: str, *, over: bool) -> str:
    if entry.when and not over:
        return f"when {entry.when}" + f", from {day}" * (entry.turn > world.now)
    if entry.yearly or entry.every:
        turns = "turn" if entry.every == 1 else counted(entry.every, "turn")
        return f"in {day}, and then every {'year' if entry.yearly else turns}"
    return f"in {day}"


def calendar_turns(world: World[Any], turns: range) -> list[CalendarTurn]:
    calendar, entries = calendar_of(world), plot_entries(world)

    def falls_in(entry: PlotEntry, turn: int) -> bool:
        scheduled = world.plot[entry.id]
        again = (period := plot.period(world, scheduled)) and turn > entry.turn and not (turn - scheduled.turn) % period
        return entry.status != "watching" and (turn == entry.turn or bool(again))

    return [
        CalendarTurn(
            turn,
            world.system.date(world, turn),
            calendar.season(turn) if calendar else "",
            calendar.festivals_in(turn) if calendar else [],
            [entry for entry in entries if falls_in(entry, turn)],
        )
        for turn in turns
    ]


def calendar_values(world: World[Any]) -> dict[str, str]:
    """What `SetCalendar` can change here, as it would be typed. Empty if the system has no calendar."""
    if (calendar := calendar_of(world)) is None:
        return {}
    values = {"date": calendar.date(world.now), "era": calendar.era, "era_before": calendar.era_before}
    if calendar.unit == "year":
        return values
    return values | {
        "months": ", ".join(calendar.months),
        "festivals": ", ".join(f"{name}: {calendar.day_name(day)}" for name, day in calendar.festivals.items()),
        "seasons": ", ".join(f"{name}: {calendar.months[month - 1]}" for name, month in calendar.seasons.items()),
    }
