"""Downloads of a campaign."""

from urllib.parse import quote

from litestar import Response, get
from litestar.params import FromQuery

from demesne.engine.typed import whole_number
from demesne.errors import lookup
from demesne.exchange.exports import KINDS, POSTS, Edition, Kind, encode, public
from demesne.exchange.exports.blocks import the_map
from demesne.web.context.request import Context, RequestContext


def kinds_on_offer(context: RequestContext, played: bool) -> dict[str, Kind]:
    lacking = [*POSTS] * (not played) + ["map", "png"] * (the_map(context.view) is None)
    return {name: kind for name, kind in KINDS.items() if name not in lacking}


@get("/export", sync_to_thread=True)
def export(
    context: Context,
    kind: FromQuery[str],
    edition: FromQuery[str] = "",
    turn: FromQuery[str] = "",
    foundry: FromQuery[int] = 12,
) -> Response[bytes]:
    """A player gets their own edition, whichever they ask for."""
    kind, domain = lookup(kind, list(KINDS), "kind of export called"), context.query.get("domain", "")
    actor = context.actor
    if context.is_gm and kind in POSTS and edition != "gm":
        actor = public(context.campaign, domain)
    elif context.is_gm and edition == "player":
        actor = context.campaign.player(domain)
    number = whole_number(turn, "The turn") if turn and kind in POSTS else None
    made = Edition(context.campaign, actor, domain, number, foundry)
    what = f"turn-{number or made.view.turn}" if kind in POSTS else kind
    name = f"{context.cache.name}-{what}{'-gm' * made.is_gms}{KINDS[kind].ending}"
    return attachment(encode(made, kind), name, KINDS[kind].media_type)


def attachment(data: bytes, name: str, media_type: str) -> Response[bytes]:
    headers = {"content-disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    return Response(data, media_type=media_type, headers=headers)


ROUTES = [export]
