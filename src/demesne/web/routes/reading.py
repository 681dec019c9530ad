"""The pages that are only read: the sheet, the maps, the chronicle and the rules."""

from litestar import get
from litestar.di import NamedDependency
from litestar.exceptions import NotFoundException
from litestar.params import FromPath, FromQuery

from demesne.campaign.trends import trends
from demesne.campaign.view import View
from demesne.engine.sheet import HexMap
from demesne.web.drawing import Page, page, table_page
from demesne.web.reference import reference
from demesne.web.story import chapters
from demesne.web.visits import Visit

TREND_TURNS = 12
RECENT_CHANGES = 8
CHAPTERS_A_PAGE = 12


@get("/sheet", sync_to_thread=True)
def sheet(visit: NamedDependency[Visit]) -> Page:
    return table_page("sheet", visit, trends=trends(visit.campaign, visit.view, visit.view.turn + 1 - TREND_TURNS))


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
    return page("why", visit=visit, view=view, explanation=explanation, changes=changes[::-1][:RECENT_CHANGES])


@get("/map", sync_to_thread=True)
def maps(visit: NamedDependency[Visit]) -> Page:
    after = visit.preview.after if visit.preview.orders else visit.view
    return table_page("map", visit, blocks=after.sheet(), hex_map=_hex_map(after))


@get("/hex/{name:str}", sync_to_thread=True)
def hex_panel(visit: NamedDependency[Visit], name: FromPath[str]) -> Page:
    hex_map = _hex_map(visit.preview.after if visit.preview.orders else visit.view)
    hex = next((hex for hex in hex_map.hexes if hex.name == name), None) if hex_map else None
    if hex is None:
        raise NotFoundException(f"{name} is not on the map.")
    return page("hex", visit=visit, hex=hex, offers=visit.preview.after.offers_at("hex", name) if visit.owns else [])


def _hex_map(view: View) -> HexMap | None:
    return view.atlas() or next((block for block in view.sheet() if isinstance(block, HexMap)), None)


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
        trends=trends(visit.campaign, visit.view),
    )


@get("/rules", sync_to_thread=True)
def rules(visit: NamedDependency[Visit]) -> Page:
    return table_page("rules", visit, rules=reference(visit.view.system))


ROUTES = [sheet, why, maps, hex_panel, chronicle, rules]
