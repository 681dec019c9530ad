"""The pages that are only read: the sheet, the chronicle and the rules."""

from litestar import get
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery

from demesne.campaign.views.chronicle import chapters
from demesne.campaign.views.trends import trends
from demesne.engine.sheet import HexMap, LotGrid
from demesne.figures.panels import Lines, Series
from demesne.web.drawing import Page, page, table_page
from demesne.web.visits import Visit

TREND_TURNS = 12
RECENT_CHANGES = 8
CHAPTERS_A_PAGE = 12


@get("/sheet", sync_to_thread=True)
def sheet(visit: NamedDependency[Visit]) -> Page:
    view, running = visit.view, visit.view.running()
    own = [block for block in visit.sheet if block not in running]
    # What is running belongs above the maps and towns, which go on for pages.
    cut = next((place for place, block in enumerate(own) if isinstance(block, HexMap | LotGrid)), len(own))
    lately = trends(visit.campaign, view, view.turn + 1 - TREND_TURNS)
    return table_page("sheet", visit, blocks=[*own[:cut], *running, *own[cut:]], trends=lately)


@get("/why/{stat:str}", sync_to_thread=True)
def why(visit: NamedDependency[Visit], stat: FromPath[str]) -> Page:
    view = visit.view
    explanation = view.why(stat)
    changes = [
        (entry, shift)
        for entry in visit.log(since=view.turn + 1 - TREND_TURNS)
        for shift in entry.shifts
        if (shift.domain, shift.stat) == (view.id, explanation.stat)
    ]
    return page("panels/why", visit=visit, view=view, explanation=explanation, changes=changes[::-1][:RECENT_CHANGES])


@get("/chronicle", sync_to_thread=True)
def chronicle(
    visit: NamedDependency[Visit],
    search: FromQuery[str] = "",
    details: FromQuery[bool] = False,
    before: FromQuery[int | None] = None,
) -> Page:
    told = chapters(visit.view, visit.log(undone=details), search=search, details=details)[::-1]
    told = [chapter for chapter in told if before is None or chapter.turn < before]
    return table_page(
        "chronicle",
        visit,
        chapters=told[:CHAPTERS_A_PAGE],
        more=len(told) > CHAPTERS_A_PAGE,
        search=search,
        details=details,
        before=before,
        charts=_charts(visit),
    )


def _charts(visit: Visit) -> list[Lines]:
    view, (turns, stats) = visit.view, trends(visit.campaign, visit.view)
    return [Lines(view.stat_titles[stat], "Turn", turns, [Series("", stats[stat])]) for stat in view.headline_stats]


@get("/rules", sync_to_thread=True)
def rules(visit: NamedDependency[Visit]) -> Page:
    return table_page("rules", visit, rules=visit.campaign.rules(visit.actor))


ROUTES = [sheet, why, chronicle, rules]
