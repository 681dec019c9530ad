"""Files in and out of a campaign, and its Discord channel."""

from urllib.parse import quote

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.params import FromQuery

from demesne import api
from demesne.engine.registry import load_system
from demesne.engine.typed import counted, whole_number
from demesne.errors import Refusal, lookup
from demesne.exchange.exports import KINDS, POSTS, Edition, encode
from demesne.exchange.exports.blocks import the_map
from demesne.exchange.intake import Arrival
from demesne.exchange.sources import Source
from demesne.web.drawing import Page, page, table_page
from demesne.web.posted import Done, Posted
from demesne.web.visits import Visit, gm_only, host_only

LARGEST_UPLOAD = 11_000_000  # a workbook, and the form round it
PATIENCE = 15  # seconds for which a button waits for Discord


@get("/files", sync_to_thread=True)
def files(visit: NamedDependency[Visit]) -> Page:
    played = any(line.kind == "summary" for entry in visit.lately for line in entry.lines)
    lacking = [*POSTS] * (not played) + ["map"] * (the_map(visit.view) is None)
    return table_page(
        "files",
        visit,
        kinds={name: kind for name, kind in KINDS.items() if name not in lacking},
        played=played,
        importers=list(load_system(visit.view.system).importers),
        discord=api.discord(visit.campaign).status() if visit.hosting else None,
    )


@get("/export", sync_to_thread=True)
def export(
    visit: NamedDependency[Visit],
    kind: FromQuery[str],
    edition: FromQuery[str] = "",
    turn: FromQuery[str] = "",
    foundry: FromQuery[int] = 12,
) -> Response[bytes]:
    """A player gets their own edition, whichever they ask for."""
    kind, domain = lookup(kind, list(KINDS), "kind of export called"), visit.query.get("domain", "")
    actor = visit.campaign.player(domain) if visit.is_gm and edition == "player" else visit.actor
    number = whole_number(turn, "The turn") if turn and kind in POSTS else None
    made = Edition(visit.campaign, actor, domain, number, foundry)
    what = f"turn-{number or made.view.turn}" if kind in POSTS else kind
    name = f"{visit.room.name}-{what}{'-gm' * made.is_gms}{KINDS[kind].ending}"
    return attachment(encode(made, kind), name, KINDS[kind].media_type)


def attachment(data: bytes, name: str, media_type: str) -> Response[bytes]:
    headers = {"content-disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    return Response(data, media_type=media_type, headers=headers)


@post("/import/preview", sync_to_thread=True, status_code=200, guards=[gm_only], request_max_body_size=LARGEST_UPLOAD)
def preview(visit: NamedDependency[Visit], posted: NamedDependency[Posted]) -> Done:
    panel = page("panels/arrival", visit=visit, arrival=_arrival(visit, posted), chosen=posted.text("table"))
    return Done(panel=panel.content)


@post("/import", sync_to_thread=True, status_code=200, guards=[gm_only], request_max_body_size=LARGEST_UPLOAD)
def take_in(visit: NamedDependency[Visit], posted: NamedDependency[Posted]) -> Done:
    arrival = _arrival(visit, posted)
    report = visit.apply(arrival.command)
    told = [line.text for entry in report.entries[:1] for line in entry.lines]
    notices = [notice for notice in report.notices if notice not in arrival.warnings]
    return Done([*told, *notices], visit.url("rules" if arrival.kind in ("table", "pack") else "sheet"))


def _arrival(visit: Visit, posted: Posted) -> Arrival:
    file, pasted = posted.file("file"), posted.text("text")
    if bool(file) == bool(pasted):
        raise Refusal("Paste a table or choose a file, but not both." if file else "Paste a table, or choose a file.")
    source = Source(*file) if file else Source.pasted(pasted)
    return api.examine(visit.campaign, source, table=posted.text("table"), join=posted.text("use") == "join")


@post("/discord", sync_to_thread=True, status_code=200, guards=[host_only])
def discord(visit: NamedDependency[Visit], posted: NamedDependency[Posted]) -> Done:
    channel, wanted = api.discord(visit.campaign), posted.text("do")
    if wanted == "disconnect":
        channel.disconnect()
        return Done(["The webhook is forgotten."])
    if wanted == "connect":
        with visit.room.changing():
            channel.connect(posted.text("url"))
        return Done(["The webhook is set."])
    sent = channel.send(
        turn=whole_number(posted.text("turn"), "The turn", 1) if wanted == "again" else None, patience=PATIENCE
    )
    return Done([f"Sent {counted(sent, 'message')}." if sent else "Nothing was due."])


ROUTES = [files, export, preview, take_in, discord]
