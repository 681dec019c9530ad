"""The pages that are only read: the sheet, the chronicle and the rules."""

from litestar import get
from litestar.params import FromPath, FromQuery

from demesne.campaign.views.chronicle import chapters
from demesne.campaign.views.trends import trends
from demesne.engine.sheet import HexMap, LotGrid
from demesne.figures.panels import Lines, Series
from demesne.web.context.request import Context, RequestContext
from demesne.web.presenters.templating import Page, page, table_page

TREND_TURNS = 12
RECENT_CHANGES = 8
CHAPTERS_A_PAGE = 12


@get("/sheet", sync_to_thread=True)
def sheet(context: Context) -> Page:
    view, running = context.view, context.view.running()
    own = [block for block in context.sheet if block not in running]
    # What is running belongs above the maps and towns, which go on for pages.
    cut = next((place for place, block in enumerate(own) if isinstance(block, HexMap | LotGrid)), len(own))
    lately = trends(context.campaign, view, view.turn + 1 - TREND_TURNS)
    return table_page("sheet", context, blocks=[*own[:cut], *running, *own[cut:]], trends=lately)


@get("/why/{stat:str}", sync_to_thread=True)
def why(context: Context, stat: FromPath[str]) -> Page:
    view = context.view
    explanation = view.why(stat)
    changes = [
        (entry, shift)
        for entry in context.log(since=view.turn + 1 - TREND_TURNS)
        for shift in entry.shifts
        if (shift.domain, shift.stat) == (view.id, explanation.stat)
    ]
    return page(
        "panels/why", context=context, view=view, explanation=explanation, changes=changes[::-1][:RECENT_CHANGES]
    )


@get("/chronicle", sync_to_thread=True)
def chronicle(
    context: Context,
    search: FromQuery[str] = "",
    details: FromQuery[bool] = False,
    before: FromQuery[int | None] = None,
) -> Page:
    told = chapters(context.view, context.log(undone=details), search=search, details=details)[::-1]
    told = [chapter for chapter in told if before is None or chapter.turn < before]
    return table_page(
        "chronicle",
        context,
        chapters=told[:CHAPTERS_A_PAGE],
        more=len(told) > CHAPTERS_A_PAGE,
        search=search,
        details=details,
        before=before,
        charts=_charts(context),
    )


def _charts(context: RequestContext) -> list[Lines]:
    view, (turns, stats) = context.view, trends(context.campaign, context.view)
    return [Lines(view.stat_titles[stat], "Turn", turns, [Series("", stats[stat])]) for stat in view.headline_stats]


@get("/rules", sync_to_thread=True)
def rules(context: Context) -> Page:
    return table_page("rules", context, rules=context.campaign.rules(context.actor))


ROUTES = [sheet, why, chronicle, rules]
