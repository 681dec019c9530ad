"""Forecasts, advice and comparisons."""

import copy
import os
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Annotated, Literal, NamedTuple

from litestar import get, post
from litestar.di import NamedDependency
from msgspec import Meta, Struct, structs

from demesne.engine.sheet import Block
from demesne.engine.typed import whole_number
from demesne.errors import Refusal, lookup
from demesne.figures.panels import Chart
from demesne.forecast import pictures, tables
from demesne.forecast.forecaster import Forecaster
from demesne.forecast.ranking import Comparison
from demesne.forecast.results import Forecast
from demesne.web import alternatives
from demesne.web.alternatives import STANDING, Alternatives, standing_orders
from demesne.web.drawing import Page, table_page
from demesne.web.errands import Errand
from demesne.web.posted import Done, Posted
from demesne.web.visits import Visit

KINDS = ["forecast", "advise", "draft", "orders", "ruling", "pack", "number"]
MOST_TURNS, MOST_RUNS = 240, 20_000
# With one worker the futures would be played in the server's own process, and hold up the table.
WORKERS = min(8, max(2, (os.cpu_count() or 1) - 1))


class Inquiry(Struct, forbid_unknown_fields=True):
    kind: Literal["forecast", "advise", "compare", "sweep"] = "forecast"
    turns: Annotated[int, Meta(ge=1, le=MOST_TURNS)] = 24
    runs: Annotated[int, Meta(ge=1, le=MOST_RUNS)] = 500
    seed: int | None = None
    goals: list[str] = []
    aim: str = ""
    action: str = ""  # advise on the ways to take this one
    plans: list[str] = []
    vary: dict[str, list[str]] = {}


class Findings(NamedTuple):
    verdict: str
    chart: Chart
    blocks: Sequence[Block]


def owner(visit: Visit) -> Hashable:
    return visit.room.name, visit.actor, visit.posing, visit.view.id


def start(visit: Visit, asked: Inquiry, offered: Alternatives | None = None) -> Errand:
    """What a page has `offered` is compared, whatever the kind of inquiry."""
    errand = Errand(stamp=visit.view.stamp)
    forecaster = Forecaster(
        visit.campaign,
        visit.actor,
        visit.domain,
        turns=asked.turns,
        runs=asked.runs,
        seed=asked.seed,
        goals=asked.goals,
        workers=WORKERS,
        progress=errand.progress,
    )
    work: dict[str, Callable[[], Forecast | Comparison]] = {
        "forecast": forecaster.forecast,
        "advise": partial(forecaster.advise, asked.action, aim=asked.aim),
        "compare": partial(forecaster.compare, *asked.plans, aim=asked.aim),
        "sweep": partial(forecaster.sweep, asked.vary, aim=asked.aim),
    }
    chosen = partial(_weigh, forecaster, offered, asked.aim) if offered else work[asked.kind]
    visit.site.errands.start(owner(visit), errand, chosen)
    return errand


def _weigh(forecaster: Forecaster, offered: Alternatives, aim: str) -> Comparison:
    return structs.replace(forecaster.compare(*offered.plans, aim=aim), subject=offered.subject)


@get("/forecast", sync_to_thread=True)
def forecast(visit: NamedDependency[Visit]) -> Page:
    # A copy, since it may finish while the page is being drawn.
    errand = copy.copy(visit.site.errands.latest.get(owner(visit)))
    result = errand and (errand.forecast or errand.comparison)
    report = result and Findings(tables.verdict(result), pictures.chart(result), tables.blocks(result))
    return table_page(
        "forecast",
        visit,
        errand=errand,
        report=report,
        rules=visit.campaign.rules(),
        standing=standing_orders(visit.view),
    )


@post("/forecast", sync_to_thread=True, status_code=200)
def begin(visit: NamedDependency[Visit], posted: NamedDependency[Posted]) -> Done:
    asked = Inquiry(
        turns=whole_number(posted.text("turns"), "The number of turns", 1, MOST_TURNS),
        runs=whole_number(posted.text("runs"), "The number of futures", 1, MOST_RUNS),
        aim=posted.text("aim"),
    )
    if target := posted.text("target"):
        asked.goals = [f"{posted.text('stat')} {posted.text('is')} {whole_number(target, 'The goal')}"]
    offered = None
    match lookup(posted.text("kind"), KINDS, "kind of forecast"):
        case "advise":
            asked.kind = "advise"
        case "draft":
            offered = alternatives.drafts(visit.view)
        case "ruling":
            offered = alternatives.readings(visit.campaign.rules()["rulings"], posted.text("ruling"))
        case "pack":
            offered = alternatives.with_and_without(visit.campaign.packs(), posted.text("pack"))
        case "orders":
            orders = {order.name: order for order in standing_orders(visit.view)}
            name = lookup(posted.text("order"), list(orders), "standing order")
            if orders[name].plans:
                offered = Alternatives(orders[name].plans, orders[name].title)
            else:
                asked.kind, asked.vary = "sweep", _trying(f"{STANDING}.{name}", posted.text(f"numbers.{name}"))
        case "number":
            asked.kind, asked.vary = "sweep", _trying(posted.text("path"), posted.text("values"))
    start(visit, asked, offered)
    return Done(go=visit.url("forecast"))


def _trying(name: str, typed: str) -> dict[str, list[str]]:
    values = typed.replace(",", " ").split()
    if not (name and values):
        raise Refusal("Say what to change, and give some values to try, such as 10, 20, 30.")
    return {name: values}


@post("/forecast/cancel", sync_to_thread=True, status_code=200)
def cancel(visit: NamedDependency[Visit]) -> Done:
    if errand := visit.site.errands.latest.get(owner(visit)):
        errand.cancel()
    return Done()


ROUTES = [forecast, begin, cancel]
