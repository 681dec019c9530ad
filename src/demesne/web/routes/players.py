"""What the host does for the table, referee or not: links for the players, and the names of things."""

from collections.abc import Iterator, Mapping
from typing import Any

import segno
from litestar import Response, Router, get, post
from litestar.di import NamedDependency
from litestar.exceptions import NotFoundException
from litestar.params import FromPath

from demesne.campaign.commands import GM, Note, SetValues
from demesne.campaign.storage import seats
from demesne.campaign.storage.seats import Seat
from demesne.engine.state import STEWARD
from demesne.errors import Refusal, lookup
from demesne.web.drawing import Page, page, table_page
from demesne.web.posted import Done, Posted
from demesne.web.visits import Visit, campaign_url, host_only

MOST_NAMES = 60


def link(visit: Visit, seat: Seat) -> str:
    """Empty if it was made on another computer."""
    return f"{visit.site.address}{campaign_url(visit.room.name)}/join/{token}" if (token := seat.token) else ""


def _seat(visit: Visit, wanted: str) -> Seat:
    for seat in reversed(visit.room.company.seats):
        if wanted in (seat.id, "newest"):
            return seat
    raise NotFoundException("That player has no seat here.")


def seat_player(visit: Visit, name: str, domain: str, role: str, proposes: bool, rival: bool) -> Seat:
    """A rival's domain becomes a side of its own, with its own secrets. So does one taken over from the steward."""
    view = visit.campaign.view(visit.actor, domain)
    role = lookup(role, view.roles(), "role") if role else ""
    with visit.room.changing():
        seat = seats.invite(visit.room.path, name, view.id, role, proposes)
        if rival or view.owner in (STEWARD, GM.side):
            own_side = SetValues({"owner": f"side of {view.id}"}, domain=view.id, why=f"{seat.name} runs it.")
            try:
                visit.campaign.apply(own_side)
            except Refusal:
                seats.revoke(visit.room.path, seat.id)  # or they would sit with the side that they are to oppose
                raise
    return seat


@get("/players", sync_to_thread=True)
def players(visit: NamedDependency[Visit]) -> Page:
    views = {holder.id: visit.campaign.view(visit.actor, holder.id) for holder in visit.view.holders()}
    return table_page("players", visit, seats=visit.room.company.seats, views=views)


@post("/players", sync_to_thread=True)
def invite(visit: NamedDependency[Visit], posted: NamedDependency[Posted]) -> Done:
    domain, _, role = posted.text("place").partition(" ")
    seat_player(visit, posted.text("name"), domain, role, bool(posted.text("proposes")), bool(posted.text("rival")))
    return Done()


@post("/players/{seat:str}/revoke", sync_to_thread=True, status_code=200)
def revoke(visit: NamedDependency[Visit], seat: FromPath[str]) -> Done:
    with visit.room.changing():
        seats.revoke(visit.room.path, seat)
    return Done(["That link no longer works."])


@get("/players/{seat:str}/link", sync_to_thread=True)
def show_link(visit: NamedDependency[Visit], seat: FromPath[str]) -> Page:
    """In a panel, which must be closed to get at anything else, so that nobody scans a rival's code."""
    found = _seat(visit, seat)
    return page("panels/link", visit=visit, seat=found, link=link(visit, found))


@post("/players/{seat:str}/link", sync_to_thread=True, status_code=200)
def renew(visit: NamedDependency[Visit], seat: FromPath[str], posted: NamedDependency[Posted]) -> Done:
    with visit.room.changing():
        renewed = seats.renew(visit.room.path, seat, posted.text("digest"))
    return Done([f"{renewed.name} has a new link. The old one no longer works."])


@get("/players/{seat:str}/code", sync_to_thread=True)
def qr_code(visit: NamedDependency[Visit], seat: FromPath[str]) -> Response[str]:
    if not (address := link(visit, _seat(visit, seat))):
        raise NotFoundException("That link was made on another computer.")
    drawn = segno.make(address).svg_inline(light="#fff", omitsize=True)
    return Response(drawn.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1), media_type="image/svg+xml")


@post("/referee", sync_to_thread=True, status_code=200)
def become_referee(visit: NamedDependency[Visit]) -> Done:
    """The host holds the file, so could look anyway. This way the others are told."""
    with visit.room.changing():
        visit.campaign.apply(Note("The host is now the referee, and sees every secret."))
        visit.campaign.apply(SetValues({"settings.referee": True}))
    return Done(go=visit.url("gm"))


@get("/names", sync_to_thread=True)
def names(visit: NamedDependency[Visit]) -> Page:
    return table_page("names", visit, names=_names(visit))


@post("/names", sync_to_thread=True, status_code=200)
def rename(visit: NamedDependency[Visit], posted: NamedDependency[Posted]) -> Done:
    old = _names(visit)
    new = {path: name for path, name in posted.under("values").items() if name and name != old.get(path, name)}
    if new:
        with visit.room.changing():
            visit.campaign.apply(SetValues(dict(new)))
    return Done(go=visit.url())


def _names(visit: Visit) -> dict[str, str]:
    return dict(list(_named(visit.view.state["domains"], "domains"))[:MOST_NAMES])


def _named(branch: Mapping[str, Any], path: str) -> Iterator[tuple[str, str]]:
    for key, value in branch.items():
        if key == "name" and isinstance(value, str):
            yield f"{path}.name", value
        elif isinstance(value, dict) and "." not in key:
            yield from _named(value, f"{path}.{key}")


_SEATS = [players, invite, revoke, show_link, renew, qr_code]
ROUTES = [Router("/", route_handlers=[*_SEATS, become_referee, names, rename], guards=[host_only])]
