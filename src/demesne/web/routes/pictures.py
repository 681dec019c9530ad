"""The picture under the map: its pixels, and the GM's page for lining it up."""

from typing import Any

from litestar import Request, Response, get, post
from litestar.di import NamedDependency
from litestar.exceptions import NotFoundException

from demesne.campaign.commands import SetPicture
from demesne.campaign.storage.pictures import LARGEST_UPLOAD
from demesne.engine.typed import whole_number
from demesne.errors import Refusal
from demesne.figures.backdrop import backdrop_of, whole
from demesne.web.auth.guards import gm_only
from demesne.web.context.posted import Done, Posted
from demesne.web.context.request import Context
from demesne.web.presenters.templating import Page, page


@get("/map/picture.webp", sync_to_thread=True, opt={"streams": True})  # which spares it a second compression
def pixels(context: Context, request: Request[Any, Any, Any]) -> Response[bytes]:
    """A browser may keep them, but must ask each time whether they are still what this reader may see."""
    picture = context.view.picture if context.is_gm else None
    backdrop = None if picture else backdrop_of(context.campaign, context.view)
    tag = f'"{picture.id if picture else backdrop and backdrop.key}"'
    headers = {"etag": tag, "cache-control": "private, no-cache"}
    if (picture or backdrop) and request.headers.get("if-none-match") == tag:
        return Response(b"", status_code=304, headers=headers)
    if data := whole(context.campaign, picture) if picture else backdrop and backdrop.webp():
        return Response(data, media_type="image/webp", headers=headers)
    raise NotFoundException("The map has no picture to show.")


@get("/map/picture", sync_to_thread=True, guards=[gm_only])
def lining_up(context: Context) -> Page:
    if (atlas := context.view.atlas()) is None:
        raise NotFoundException("These rules have no hex map that the GM draws.")
    shown = backdrop_of(context.campaign, context.view) is not None
    values = {"picture": context.view.picture, "layout": atlas.layout, "shown": shown}
    return page("picture", context=context, view=context.view, news=context.news, here="map", **values)


@post("/map/picture", sync_to_thread=True, status_code=200, guards=[gm_only], request_max_body_size=2 * LARGEST_UPLOAD)
def upload(context: Context, posted: NamedDependency[Posted]) -> Done:
    name, data = posted.file("file") or ("", b"")
    if not data:
        raise Refusal(f"{name} is empty." if name else "Choose a picture first.")
    context.apply(SetPicture(data, source=name))
    return Done(go=context.url("map/picture"))


@post("/map/picture/line-up", sync_to_thread=True, status_code=200, guards=[gm_only])
def line_up(context: Context, posted: NamedDependency[Posted]) -> Done:
    if not (picture := context.view.picture) or picture.id != posted.text("picture"):
        raise Refusal("The picture has been changed since you began. Look again.")
    hexes = {}
    for which in ("first", "second"):
        name, x, y = (posted.text(f"{which}.{part}") for part in ("hex", "x", "y"))
        if not (name and x and y):
            raise Refusal(f"Pick the middle of the {which} hex on the picture, and type its name.")
        hexes[name] = whole_number(x, f"The {which} hex's x"), whole_number(y, f"The {which} hex's y")
    context.apply(SetPicture(hexes=hexes))
    return Done(["The picture is lined up. Paint its terrain with the brushes."], context.url("map"))


ROUTES = [pixels, lining_up, upload, line_up]
