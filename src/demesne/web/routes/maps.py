"""The map as the draft would leave it, what can be done in one hex, and the GM's brushes."""

from litestar import get, post
from litestar.di import NamedDependency
from litestar.exceptions import NotFoundException
from litestar.params import FromPath

from demesne.campaign.commands import Act
from demesne.campaign.views.view import View
from demesne.engine.sheet import MapHex
from demesne.errors import Refusal
from demesne.web.auth.guards import gm_only
from demesne.web.context.posted import Done, Posted
from demesne.web.context.request import Context, RequestContext
from demesne.web.presenters.maps import hex_map_of
from demesne.web.presenters.templating import Page, page, table_page


@get("/map", sync_to_thread=True)
def maps(context: Context) -> Page:
    shown = _shown(context)
    return table_page("map", context, blocks=shown.sheet(), hex_map=hex_map_of(shown))


@get("/hex/{name:str}", sync_to_thread=True)
def hex_panel(context: Context, name: FromPath[str]) -> Page:
    hex_map = hex_map_of(_shown(context))
    if hex_map is None:
        raise NotFoundException("There is no map.")
    name = hex_map.layout.named(name, hex_map.former) or name  # a panel stays open while the map is renumbered
    hex = next((hex for hex in hex_map.hexes if hex.name == name), MapHex(name, 0, 0, "", "", "unknown"))
    found = context.preview.after.offers_at(name) if context.may.give("Draft") else []
    details = {"offers": [offer for offer, _ in found], "orders": {order.title: order for _, order in found}}
    return page(
        "panels/hex", context=context, hex=hex, hex_map=hex_map, known=_shown(context).facts_at(name), **details
    )


def _shown(context: RequestContext) -> View:
    return context.preview.after if context.view.drafted else context.view


@post("/paint", sync_to_thread=True, status_code=200, guards=[gm_only])
def paint(context: Context, posted: NamedDependency[Posted]) -> Done:
    atlas = context.view.atlas()
    if not (atlas and atlas.brushes):
        raise Refusal("These rules have no map to paint.")
    brush = next((brush for brush in atlas.brushes if brush.id == posted.text("brush")), None)
    if brush is None:
        raise Refusal("That brush is gone. Choose another.")
    fields = {**brush.fields, brush.target: posted.text("hexes")}
    if brush.asks:
        fields[brush.asks] = posted.text("words")
    if brush.asks and not (brush.fields or fields[brush.asks]):
        raise Refusal(f"Type the {brush.asks} first, in the box beside the brushes.")
    warnings = context.view.warnings(brush.action, fields)
    return Done([*warnings, *context.apply(Act(brush.action, fields)).notices])


ROUTES = [maps, hex_panel, paint]
