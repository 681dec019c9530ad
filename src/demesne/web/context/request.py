"""One request to one campaign: who asks, and what they see."""

from collections.abc import Iterable
from functools import cached_property
from urllib.parse import quote, urlencode

from litestar.di import NamedDependency
from litestar.exceptions import NotAuthorizedException, NotFoundException
from msgspec import structs

from demesne.campaign.campaign import Report
from demesne.campaign.commands import GM, Command, DropDice, Rolling
from demesne.campaign.handlers.history import Steps
from demesne.campaign.ledger import Entry
from demesne.campaign.orders import DraftedOrder
from demesne.campaign.play.dry_run import Foresight
from demesne.campaign.views.view import Holder, Preview, View, digest
from demesne.engine.sheet import Block
from demesne.engine.state import STEWARD, sees
from demesne.errors import Refusal
from demesne.web.auth.middleware import bearer
from demesne.web.auth.tokens import NO_ENTRY, is_host, seat_cookie, seat_for
from demesne.web.context.app_state import Connection, app_state_of


def campaign_url(name: str) -> str:
    return f"/c/{quote(name, safe='')}"


class RequestContext:
    """All that it shows comes from `view`, `preview` and `log`, which keep secrets."""

    def __init__(self, connection: Connection) -> None:
        self.app_state, self.hosting = app_state_of(connection), is_host(connection)
        name = connection.path_params["campaign"]
        cache = self.app_state.campaigns.cache(name)
        token = bearer(connection) or connection.cookies.get(seat_cookie(name), "")
        self.seat = None if self.hosting else seat_for(cache, token)
        if not (self.hosting or self.seat):
            raise NotAuthorizedException(NO_ENTRY)
        if cache is None:
            raise NotFoundException(f"There is no campaign '{name}'.")
        self.cache, self._version, members = cache, cache.version, cache.members
        self.campaign, self.actor = members.campaign, members.host
        self._chosen: str = connection.query_params.get("domain", "")
        self._skipping = connection.query_params.get("skip_failures") == "true"
        self.posing: str = connection.query_params.get("as", "") if self.hosting and self.is_gm else ""
        if self.posing:
            self.hosting, self.actor = False, self.campaign.player(self._chosen)
            self.seat = next((seat for seat in members.seats if seat.id == self.posing), None)
        if self.seat:
            self.actor = members.actor(self.seat)
        own = [name for name, owner in members.owners.items() if sees(self.actor.side, owner)]
        home = self.seat.domain if self.seat and self.seat.domain in members.owners else next(iter(own), "")
        self.domain = self._chosen or home

    def follow_the_turn(self) -> None:
        """Unless they asked for one domain, turn to whichever of theirs is waiting for them."""
        waiting = [holder.id for holder in self.waiting]
        if waiting and not self._chosen and self.domain not in waiting:
            self.domain = self._chosen = waiting[0]
            del self.view

    @property
    def waiting(self) -> list[Holder]:
        """Their domains that the turn is waiting for. A question holds up the rest, so it comes alone."""
        own = [each for each in self.view.holders() if each.waiting and sees(self.actor.side, each.owner)]
        return [each for each in own if each.asking] or own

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
    def stamp(self) -> str:
        return self.view.stamp

    @cached_property
    def once(self) -> str:
        return self.campaign.form_key(self.actor)

    @cached_property
    def steps(self) -> Steps:
        return self.campaign.steps(self.actor)

    @cached_property
    def sheet(self) -> list[Block]:
        return self.view.sheet()

    @cached_property
    def lately(self) -> list[Entry]:
        """The ledger of this turn and the last."""
        return self.log(since=self.view.turn)

    @property
    def news(self) -> str:
        """A digest of what their side can see. It does not change with a secret, so not even its timing tells.

        It is empty if the file has changed during this request, so that the page takes itself to be out of date.
        """

        def compute() -> str:
            return digest(self.view.news, [entry.lines for entry in self.lately], self.steps)

        news = self.cache.once(("news", self.actor.side, self.actor.name), self._version, compute)
        return news if self.cache.version == self._version else ""

    @property
    def owns(self) -> bool:
        return sees(self.actor.side, self.view.owner)

    @property
    def trusted(self) -> bool:
        """Whether they carry out orders themselves, and move the turn on."""
        return self.owns and not self.actor.needs_approval(self.view.settings)

    def may_move(self, orders: Iterable[DraftedOrder | Foresight]) -> bool:
        """Whether they may take these out of the draft, or put them back."""
        return self.trusted or all(order.by == self.actor.name for order in orders)

    def may_change(self, note: Entry) -> bool:
        return self.is_gm or note.who == self.actor.name

    @property
    def rules_dice(self) -> bool:
        """Whether they may type dice ahead and call on the steward, both of which reach into every domain."""
        sides = set(self.cache.members.owners.values()) - {STEWARD}
        return self.is_gm or (sides == {self.actor.side} and not self.view.settings.referee)

    def log(self, since: int = 0, undone: bool = False) -> list[Entry]:
        return self.campaign.log(self.actor, since=since, undone=undone)

    def apply(self, command: Command, seen: str = "", once: str = "") -> Report:
        if self.posing:
            raise Refusal("You are only looking through a player's eyes. Go back to the GM's view to act.")
        reaches_all = isinstance(command, DropDice) or (isinstance(command, Rolling) and (command.auto or command.dice))
        if reaches_all and not self.rules_dice:
            raise Refusal("Only the GM can type dice ahead or call on the steward, since others play here too.")
        command = structs.replace(command, domain=command.domain or self.domain)
        with self.cache.changing():
            return self.campaign.apply(command, self.actor, seen=seen, once=once, skip_failures=self._skipping)

    @property
    def query(self) -> dict[str, str]:
        """What keeps an address to the same domain, and the same eyes."""
        return {name: value for name, value in {"domain": self._chosen, "as": self.posing}.items() if value}

    def url(self, path: str = "", /, **query: object) -> str:
        """An address within the campaign."""
        kept = urlencode({name: value for name, value in {**self.query, **query}.items() if value})
        return campaign_url(self.cache.name) + f"/{quote(path)}" * bool(path) + f"?{kept}" * bool(kept)


Context = NamedDependency[RequestContext]
