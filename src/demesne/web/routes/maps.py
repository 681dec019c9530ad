"""The map as the draft would leave it, what can be done in one hex, and the GM's brushes."""

from litestar import get, post
from litestar.di import NamedDependency
from litestar.exceptions import NotFoundException
from litestar.params import FromPath

from demesne.campaign.commands import Act, Batch
from demesne.campaign.views.view import View
from demesne.engine.sheet import MapHex
from demesne.engine.typed import listed, whole_number
from demesne.errors import Refusal
from demesne.web.auth.guards import gm_only
from demesne.web.context.posted import Done, Posted
from demesne.web.context.request import Context, RequestContext
from demesne.web.presenters.maps import hex_map_of
from demesne.web.presenters.templating import Page, page, table_page

MOST_PAINTED = 200  # in one stroke


@get("/map", sync_to_thread=True)
def maps(context: Context) -> Page:
    shown = _shown(context)
    return table_page("map", context, blocks=shown.sheet(), hex_map=hex_map_of(shown))


@get("/hex/{name:str}", sync_to_thread=True)
def hex_panel(context: Context, name: FromPath[str]) -> Page:
    hex_map = hex_map_of(_shown(context))
    if hex_map is None:
        raise NotFoundException("There is no map.")
    hex = next((hex for hex in hex_map.hexes if hex.name == name), MapHex(name, 0, 0, "", "", "unknown"))
    found = context.preview.after.offers_at("hex", name) if context.may.give("Draft") else []
    offers, fields = [offer for offer, _ in found], {offer.id: field for offer, field in found}
    return page("panels/hex", context=context, hex=hex, offers=offers, fields=fields, brushes=hex_map.brushes)


def _shown(context: RequestContext) -> View:
    return context.preview.after if context.view.drafted else context.view


@post("/paint", sync_to_thread=True, status_code=200, guards=[gm_only])
def paint(context: Context, posted: NamedDependency[Posted]) -> Done:
    atlas, hexes = context.view.atlas(), posted.text("hexes").split()
    if not (atlas and atlas.brushes):
        raise Refusal("These rules have no map to paint.")
    if len(hexes) > MOST_PAINTED:
        raise Refusal(f"Paint at most {MOST_PAINTED} hexes in one stroke.")
    brush = atlas.brushes[whole_number(posted.text("brush"), "The brush", 0, len(atlas.brushes) - 1)]
    acts = {
        hex: Act(brush.action, {**brush.fields, "hexes" if "path" in brush.action else "hex": hex}) for hex in hexes
    }
    # One hex that the brush does not suit should not cost the whole stroke.
    refused = {hex: why for hex, act in acts.items() if (why := context.view.price(act.action, act.fields).refusal)}
    if refused and len(refused) == len(acts):
        raise Refusal(next(iter(refused.values())))
    notices = context.apply(Batch([act for hex, act in acts.items() if hex not in refused])).notices
    left = [f"Left as they were: {listed(refused)}. {next(iter(refused.values()))}"] if refused else []
    return Done([*left, *notices])


ROUTES = [maps, hex_panel, paint]
