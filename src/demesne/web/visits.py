"""Who is asking. The host holds the app's key; a player holds the token of a seat at one campaign."""

import hashlib
import secrets
from functools import cached_property
from urllib.parse import quote, urlencode

from litestar.datastructures import Cookie
from litestar.exceptions import NotAuthorizedException, NotFoundException, PermissionDeniedException
from litestar.handlers import BaseRouteHandler
from msgspec import structs

from demesne.campaign.campaign import Report
from demesne.campaign.commands import GM, Command
from demesne.campaign.ledger import Entry
from demesne.campaign.seats import Seat
from demesne.campaign.view import Preview, View
from demesne.engine.sheet import Block
from demesne.engine.state import sees
from demesne.errors import Refusal
from demesne.web.gate import bearer
from demesne.web.room import Room
from demesne.web.site import Connection, site_of

HOST_COOKIE = "demesne"
ANY_PLAYER = "player"  # for the GM to pose as, when nobody has a seat
A_YEAR = 365 * 24 * 3600
NO_ENTRY = "This table is by invitation. Open the link that your GM gave you, or the one that Demesne printed."


def same(token: str, other: str) -> bool:
    return secrets.compare_digest(token.encode(), other.encode())


def seat_cookie(campaign: str) -> str:
    return f"demesne-{hashlib.sha256(campaign.encode()).hexdigest()[:12]}"


def cookie(connection: Connection, name: str, token: str) -> Cookie:
    secure = site_of(connection).address == f"https://{connection.headers['host']}"
    # A strict cookie would be left out when a link is opened from a chat.
    return Cookie(name, value=token, max_age=A_YEAR, httponly=True, samesite="lax", secure=secure)


def is_host(connection: Connection) -> bool:
    return same(bearer(connection) or connection.cookies.get(HOST_COOKIE, ""), site_of(connection).key)


def seat_for(room: Room | None, token: str) -> Seat | None:
    return next((seat for seat in room.company.seats if same(token, seat.token)), None) if room and token else None


def campaign_url(name: str) -> str:
    return f"/c/{quote(name, safe='')}"


class Visit:
    """One request to one campaign. All that it shows comes from `view`, `preview` and `log`, which keep secrets."""

    def __init__(self, connection: Connection) -> None:
        self.site, self.hosting = site_of(connection), is_host(connection)
        name = connection.path_params["campaign"]
        room = self.site.library.room(name)
        token = bearer(connection) or connection.cookies.get(seat_cookie(name), "")
        self.seat = None if self.hosting else seat_for(room, token)
        if not (self.hosting or self.seat):
            raise NotAuthorizedException(NO_ENTRY)
        if room is None:
            raise NotFoundException(f"There is no campaign '{name}'.")
        self.room, self._version, company = room, room.version, room.company
        self.campaign, self.actor = company.campaign, company.host
        self._chosen: str = connection.query_params.get("domain", "")
        self.posing: str = connection.query_params.get("as", "") if self.hosting and self.is_gm else ""
        if self.posing:
            self.hosting, self.actor = False, self.campaign.player(self._chosen)
            self.seat = next((seat for seat in company.seats if seat.id == self.posing), None)
        if self.seat:
            self.actor = company.actor(self.seat)
        own = [name for name, owner in company.owners.items() if sees(self.actor.side, owner)]
        home = self.seat.domain if self.seat and self.seat.domain in company.owners else next(iter(own), "")
        self.domain = self._chosen or home

    @property
    def is_gm(self) -> bool:
        return self.actor.side == GM.side

    @cached_property
    def view(self) -> View:
        return self.campaign.view(self.actor, self.domain)

    @cached_property
    def preview(self) -> Preview:
        return self.view.draft()

    @cached_property
    def sheet(self) -> list[Block]:
        return self.view.sheet()

    @property
    def news(self) -> str:
        """Empty if the file has changed during this request, so that the page takes itself to be out of date."""
        news = self.room.news(self.actor, self.domain)
        return news if self.room.version == self._version else ""

    @property
    def owns(self) -> bool:
        return sees(self.actor.side, self.view.owner)

    @property
    def trusted(self) -> bool:
        """Whether they carry out orders themselves, and move the turn on."""
        return self.owns and not (self.actor.proposes and self.view.settings.referee)

    @property
    def rules_dice(self) -> bool:
        """Whether they may type dice ahead, and call on the steward."""
        return self.is_gm or (self.owns and not self.view.settings.referee)

    def log(self, since: int = 0, undone: bool = False) -> list[Entry]:
        return self.campaign.log(self.actor, since=since, undone=undone)

    def apply(self, command: Command, seen: str = "") -> Report:
        if self.posing:
            raise Refusal("You are only looking through a player's eyes. Go back to the GM's view to act.")
        with self.room.changing():
            return self.campaign.apply(structs.replace(command, domain=command.domain or self.domain), self.actor, seen=seen)

    def url(self, path: str = "", /, **query: object) -> str:
        """An address within the campaign, for the same domain and through the same eyes."""
        kept = {name: value for name, value in ({"domain": self._chosen, "as": self.posing} | query).items() if value}
        return campaign_url(self.room.name) + (f"/{quote(path)}" if path else "") + (f"?{urlencode(kept)}" if kept else "")


def seated(connection: Connection, handler: BaseRouteHandler) -> None:
    """A guard runs before the body is read, so a stranger's upload costs nothing."""
    connection.state.visit = Visit(connection)


def host_only(connection: Connection, handler: BaseRouteHandler) -> None:
    visit = connection.state.get("visit")
    if visit and not visit.hosting:
        raise PermissionDeniedException("That is for whoever runs the table.")
    if not is_host(connection):
        raise NotAuthorizedException(NO_ENTRY)


def gm_only(connection: Connection, handler: BaseRouteHandler) -> None:
    if not connection.state.visit.is_gm:
        raise PermissionDeniedException("That is for the GM's eyes only.")
