"""The GM's calendar: what is coming, and the group's months, festivals and era."""

from litestar import Router, get, post
from litestar.di import NamedDependency
from litestar.params import FromQuery

from demesne.campaign.commands import Command, SetCalendar
from demesne.campaign.handlers.plot import LAST_TURN, TITLE
from demesne.engine.form import Form
from demesne.errors import Refusal
from demesne.exchange.packs import parse_steps
from demesne.house_rules.names import Names
from demesne.house_rules.shapes import form_of
from demesne.web.auth.guards import gm_only
from demesne.web.context.posted import Done, Posted
from demesne.web.context.request import Context, RequestContext
from demesne.web.presenters.templating import Page, page, table_page

TURNS_A_PAGE = 12


@get("/calendar", sync_to_thread=True)
def calendar(context: Context, start: FromQuery[int] = 0) -> Page:
    view = context.view
    first = min(max(start, view.turn + 1), LAST_TURN)
    return table_page("calendar", context, turns=view.turns_ahead(TURNS_A_PAGE, first), plot=view.plot())


@get("/schedule", sync_to_thread=True)
def schedule_form(context: Context, kind: FromQuery[str] = "event", turn: FromQuery[int] = 0) -> Page:
    system, date = context.version.world.system, context.view.date_of(turn) if 0 < turn <= LAST_TURN else ""
    events, values = context.campaign.rules()["events"], Names(system).choices()["value"]
    return page("panels/schedule", context=context, kind=kind, turn=turn, date=date, events=events, values=values)


@get("/scheduled", sync_to_thread=True)
def entry_form(context: Context, entry: FromQuery[str]) -> Page:
    found = next((each for each in context.view.plot() if each.id == entry), None)
    if found is None:
        raise Refusal("That is no longer on the calendar.")
    return page("panels/scheduled", context=context, entry=found)


@post("/schedule", sync_to_thread=True, status_code=200)
def schedule(context: Context, posted: NamedDependency[Posted]) -> Done:
    return _apply(context, posted, posted.command("Schedule", do=_steps(posted)))


@post("/scheduled", sync_to_thread=True, status_code=200)
def move(context: Context, posted: NamedDependency[Posted]) -> Done:
    every = posted.text("every") or "never"
    return _apply(context, posted, posted.command("Reschedule", every=every))


@post("/unschedule", sync_to_thread=True, status_code=200)
def cancel(context: Context, posted: NamedDependency[Posted]) -> Done:
    return _apply(context, posted, posted.command("Unschedule"))


@post("/calendar", sync_to_thread=True, status_code=200)
def set_calendar(context: Context, posted: NamedDependency[Posted]) -> Done:
    """Only what was changed in the form is set, so that new months need no new date."""
    known, was = context.view.calendar(), posted.under("was")
    changed = {key: text for key, text in posted.under("set").items() if key in known and text != was.get(key)}
    return _apply(context, posted, SetCalendar(**changed))


def _steps(posted: Posted) -> Form | None:
    """The rows of the form, and then the steps that were typed."""
    steps = []
    for value, amount, turns in zip(*map(posted.all, ("value", "amount", "lasting")), strict=False):
        if bool(value) != bool(amount) or (turns and not value):
            raise Refusal("For each effect, choose what changes and say by how much.")
        if value:
            step = {"modifier": {value: amount}, "turns": turns} if turns else {"change": {value: amount}}
            steps.append(form_of(step, "The effect"))
    typed = parse_steps(posted.text("steps"), "The steps")
    steps += typed.entries() if typed else []
    return Form(steps, "The effects") if steps else None


def _apply(context: RequestContext, posted: Posted, command: Command) -> Done:
    report = context.apply(command, once=posted.text("once"))
    told = [line.text for entry in report.entries if entry.title == TITLE for line in entry.lines]
    return Done([*told, *report.notices])


ROUTES = [
    Router(
        "/",
        route_handlers=[calendar, schedule_form, entry_form, schedule, move, cancel, set_calendar],
        guards=[gm_only],
    )
]
