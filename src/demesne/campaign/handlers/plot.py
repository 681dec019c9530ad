"""The GM's plot and the group's calendar. Both are writing, so they stay when play is taken back."""

import copy
from typing import Any

from msgspec import structs

from demesne.campaign.commands import AddPack, RemovePack, Reschedule, Schedule, SetCalendar, Timed, Unschedule
from demesne.campaign.handlers import house_rules
from demesne.campaign.ledger import Line
from demesne.campaign.play.execution import Execution
from demesne.campaign.views.plot import calendar_values, plot_entry
from demesne.engine.conditions import condition
from demesne.engine.form import Form
from demesne.engine.kit import dates
from demesne.engine.kit.calendar import calendar_of
from demesne.engine.run import plot
from demesne.engine.state import EVERYONE, GM, Scheduled, World, free_id
from demesne.engine.typed import whole_number
from demesne.errors import Refusal, lookup, slug
from demesne.house_rules.model import HouseEvent, Pack
from demesne.house_rules.parts.table import without_event
from demesne.house_rules.shapes import form_of, written

# An event that is written on the spot is a house event that no roll brings, so it is checked, played, kept secret and
# edited as those are.
ONE_OFFS = Pack("One-off events")
TITLE = "Calendar"  # of its entries in the ledger
MOST_ENTRIES = 500
LAST_TURN = 1_000_000
YEARLY = ("year", "yearly", "1_year", "every_year")


def schedule(execution: Execution, command: Schedule) -> None:
    is_new = bool(command.text.strip() or command.do)
    if len(execution.world.plot) >= MOST_ENTRIES:
        raise Refusal(f"The calendar can hold {MOST_ENTRIES} entries. Cancel some that are over.")
    if not command.event.strip() and (is_new or not command.reminder.strip()):
        raise Refusal("Give the event a title." if is_new else "Say what is to come: an event, or a reminder.")
    if command.continues and not is_new:
        raise Refusal("Only an event that you write, with a text or steps, can be made to go on.")
    entry = Scheduled(domain=execution.domain_id, reminder=command.reminder.strip())
    execution.label = f"scheduling {command.event.strip() or 'a reminder'}"
    if is_new:
        entry = structs.replace(entry, event=_write_event(execution, command))
    elif command.event.strip():
        entry = structs.replace(entry, event=execution.system.events.find(command.event, execution.domain).id)
    world = execution.world
    title = plot.title(world, entry)
    name = free_id(" ".join(title.split()[:5])[:40], world.plot | world.arrivals)
    world.plot[name] = _timed(world, entry, command)
    execution.label = execution.label if is_new or not entry.event else f"scheduling {title}"
    _conclude(execution, name, "schedules")


def reschedule(execution: Execution, command: Reschedule) -> None:
    world = execution.world
    name = _find(world, command.entry)
    old, last = world.plot[name], world.arrivals.get(name)
    if command.turn is None and not (command.date or command.when):  # only how often it comes is to change
        command = structs.replace(
            command, turn=plot_entry(world, name).turn if command.every and not old.when else None
        )
    if not (command.every or command.when):
        command = structs.replace(command, every="year" if old.yearly else old.every or "")
    world.plot[name] = _timed(world, old, command, after=last.turn if last else 0)
    execution.label = f"moving {_called(world, old)}"
    _conclude(execution, name, "moves")


def unschedule(execution: Execution, command: Unschedule) -> None:
    world = execution.world
    entry = world.plot.pop(_find(world, command.entry))
    execution.label = f"cancelling {_called(world, entry)}"
    _record(execution, f"The GM takes {_called(world, entry, in_full=True)} off the calendar.")
    _drop_event(execution, entry.event)


def set_calendar(execution: Execution, command: SetCalendar) -> None:
    world: Any = execution.world
    calendar, usual = copy.deepcopy(calendar_of(world)), calendar_values(world)
    if calendar is None:
        raise Refusal(f"The {execution.system.id} rules name their own turns, and have no calendar to change.")
    given = {key: value for key in dates.CALENDAR_KEYS if (value := getattr(command, key)) is not None}
    if unknown := given.keys() - usual.keys():
        raise Refusal(f"A turn is a year here, so the calendar has no {min(unknown)}.")
    sheet, built_in = Form({}, "The calendar"), calendar_of(execution.system.world())
    if built_in and calendar.months != built_in.months:  # a date in English replaces only the built-in months
        sheet.parts()["months"] = form_of(calendar.months, "The months")
    for key, value in given.items():
        typed = ", ".join(value.splitlines()).strip() if isinstance(value, str) else value
        if typed or key != "date":
            sheet.parts()[key] = form_of(typed or "none", f"The {key.replace('_', ' ')}")
    dates.read_calendar(calendar, sheet, world.now, sheet["date"])
    if calendar == world.calendar:
        raise Refusal("That would change nothing in the calendar.")
    world.calendar, execution.label = calendar, "the change of calendar"
    if given.keys() - set(dates.ERA_KEYS) and any(plot.next_turn(world, name) for name in world.plot):
        execution.notices.append("What you have scheduled keeps its turns.")
    _record(execution, f"The GM changes the calendar. It is {calendar.date(world.now)}.", EVERYONE)


def _timed(world: World[Any], entry: Scheduled, command: Timed, after: int = 0) -> Scheduled:
    """`after` is the turn in which it last came."""
    first, every, when = max(plot.first_open_turn(world), after + 1), slug(str(command.every)), command.when.strip()
    yearly = every in YEARLY
    if yearly and not calendar_of(world):
        raise Refusal("These rules have no years. Give a number of turns.")
    turns = 0
    if not yearly and every not in ("", "0", "never", "once"):
        typed = "1" if every == "turn" else str(command.every).strip().removesuffix("turns").removesuffix("turn")
        turns = whole_number(typed.strip(), "How often it comes, unless it is 'year',", 1, LAST_TURN)
    entry = structs.replace(entry, every=turns, yearly=yearly, when=when)
    if when:
        condition(world.system, when, world)
        if yearly or turns:
            raise Refusal("What waits for a condition comes once, so it cannot also repeat.")
    if command.turn is not None and command.date.strip():
        raise Refusal("Give a turn or a date, not both.")
    if command.date.strip():
        turn = dates.next_turn_on(world, command.date, first)
    elif command.turn is not None:
        turn = command.turn
    elif when:
        return structs.replace(entry, turn=first if after else 0)
    elif yearly or turns:
        turn = first + plot.period(world, entry) - 1
    else:
        raise Refusal("Say when it comes: in a turn, on a date, every so often, or when a condition holds.")
    if turn < first:
        soonest = f"{world.system.date(world, first)} (turn {first})"
        raise Refusal(f"The time for that is past. The soonest that it can come is {soonest}.")
    if turn > LAST_TURN:
        raise Refusal(f"That is more than {LAST_TURN:,} turns from the start.")
    return structs.replace(entry, turn=turn)


def _write_event(execution: Execution, command: Schedule) -> str:
    """Returns its id."""
    pack, title = execution.world.amendments.get(ONE_OFFS.id, ONE_OFFS), command.event.strip()
    if slug(title) in map(slug, execution.system.events.titles(execution.domain).values()):
        raise Refusal(f"There is already an event called '{title}'. Give yours another title, or schedule that one.")
    event = {"title": title, "text": command.text, "weight": 0, "continues": command.continues}
    form = form_of(written(pack) | {"events": [*written(pack.events), event]}, title)
    parts = form["events"].entries()[-1].parts()
    for key, part in parts.items():
        part.place = f"The {key}"
    if command.do:
        parts["do"] = command.do if isinstance(command.do, Form) else form_of(command.do, "The steps")
    house_rules.add(execution, AddPack(form))
    return ONE_OFFS.id_of(HouseEvent(title))


def _drop_event(execution: Execution, name: str) -> None:
    """A one-off event goes with the last entry that names it, unless it has happened or is part of another."""
    world, pack = execution.world, execution.world.amendments.get(ONE_OFFS.id, ONE_OFFS)
    event = next((event for event in pack.events if pack.id_of(event) == name), None)
    met = {each for domain in world.domains.values() for each in domain.revealed_events}
    if event is None or name in met | {entry.event for entry in world.plot.values()}:
        return
    try:
        rest = without_event(pack, event)
        if rest == ONE_OFFS:
            house_rules.remove(execution, RemovePack(pack.id))
        else:
            house_rules.add(execution, AddPack(rest))
    except Refusal as refusal:
        execution.notices.append(f"{event.title} stays in the house rules. {refusal}")


def _find(world: World[Any], typed: str) -> str:
    titles = {name: plot.title(world, entry) for name, entry in world.plot.items()}
    namesakes = [name for name, title in titles.items() if slug(title) == slug(typed)]
    if typed not in titles and len(namesakes) > 1:
        raise Refusal(f"'{typed}' is on the calendar more than once. Give one of these: {', '.join(namesakes)}.")
    return lookup(typed, titles, "calendar entry called")


def _called(world: World[Any], entry: Scheduled, *, in_full: bool = False) -> str:
    if entry.event:
        return plot.title(world, entry)
    return f"the reminder “{entry.reminder}”" if in_full else "a reminder"


def _conclude(execution: Execution, name: str, verb: str) -> None:
    world, shown = execution.world, plot_entry(execution.world, name)
    execution.notices += [shown.warning] * bool(shown.warning)
    _record(execution, f"The GM {verb} {_called(world, world.plot[name], in_full=True)}: {shown.timing}.")


def _record(execution: Execution, text: str, audience: str = GM) -> None:
    lines = [Line("override", text, audience)]
    execution.record(execution.entry(TITLE, why=execution.why, lines=lines, audience=audience, kind="edit"))
