"""Who may come to the table. Tokens lie beside the state and the ledger, and no copy of the file has them."""

import secrets
from pathlib import Path

from msgspec import Struct

from demesne.campaign import store
from demesne.campaign.commands import GM, Actor
from demesne.engine.state import STEWARD
from demesne.errors import Refusal

LONGEST_NAME = 40
MOST_SEATS = 100


class Seat(Struct, frozen=True):
    id: str
    token: str
    name: str
    domain: str  # they are on the side of whoever owns it
    role: str = ""
    proposes: bool = False

    def actor(self, owner: str | None) -> Actor:
        """If their domain passes to the steward or the GM, they do not come into that side's secrets."""
        side = f"onlooker {self.id}" if owner is None or owner in (STEWARD, GM.side) else owner
        return Actor(self.name, side, self.role, self.proposes)


def seats(path: Path) -> list[Seat]:
    with store.transaction(path) as saved:
        return saved.aside("seats", list[Seat])


def invite(path: Path, name: str, domain: str, role: str = "", proposes: bool = False) -> Seat:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f"A player's name must be from 1 to {LONGEST_NAME} characters long.")
    seat = Seat(secrets.token_hex(4), secrets.token_urlsafe(24), name, domain, role, proposes)
    with store.transaction(path, write=True) as saved:
        seated = saved.aside("seats", list[Seat])
        # Undo and the draft tell people apart by their names.
        if name.casefold() in (GM.name.casefold(), STEWARD, *(other.name.casefold() for other in seated)):
            raise Refusal(f"The name {name} is taken at this table.")
        if len(seated) >= MOST_SEATS:
            raise Refusal(f"A table seats {MOST_SEATS} at most.")
        saved.set_aside("seats", [*seated, seat], private=True)
    return seat


def revoke(path: Path, seat: str) -> None:
    with store.transaction(path, write=True) as saved:
        seated = saved.aside("seats", list[Seat])
        if all(other.id != seat for other in seated):
            raise Refusal("That player has no seat here.")
        saved.set_aside("seats", [other for other in seated if other.id != seat], private=True)
