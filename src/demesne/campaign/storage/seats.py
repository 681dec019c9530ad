"""Who may come to the table. The file holds only a hash of each link's token, which is enough to let its holder in."""

import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import Struct, structs

from demesne.campaign.commands import GM
from demesne.campaign.storage import backups, state_folder, store
from demesne.engine.state import STEWARD
from demesne.errors import Refusal, Stale

LONGEST_NAME = 40
MOST_SEATS = 100


class Seat(Struct, frozen=True):
    id: str
    digest: str  # of its token
    name: str
    domain: str  # they are on the side of whoever owns it
    role: str = ""
    proposes: bool = False

    @property
    def token(self) -> str:
        """Empty on any computer but the one that made it."""
        return state_folder.token(self.digest)

    def admits(self, token: str) -> bool:
        return secrets.compare_digest(state_folder.digest(token).encode(), self.digest.encode())


def seats(path: Path) -> list[Seat]:
    with store.transaction(path) as saved:
        return saved.aside("seats", list[Seat])


def invite(path: Path, name: str, domain: str, role: str = "", proposes: bool = False) -> Seat:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f"A player's name must be from 1 to {LONGEST_NAME} characters long.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise Refusal("That name holds a character that cannot be shown. Type it again.")
    with _changing(path) as seated:
        # Undo and the draft tell people apart by their names.
        if name.casefold() in (GM.name.casefold(), STEWARD, *(other.name.casefold() for other in seated)):
            raise Refusal(f"The name {name} is taken at this table.")
        if len(seated) >= MOST_SEATS:
            raise Refusal(f"A table seats {MOST_SEATS} at most.")
        seated.append(Seat(secrets.token_hex(4), _new_token(), name, domain, role, proposes))
    return seated[-1]


def renew(path: Path, seat: str, digest: str) -> Seat:
    """Give a seat a new link, in place of the one that has this digest."""
    with _changing(path) as seated:
        if (old := _find(seated, seat)).digest != digest:
            raise Stale(f"{old.name} has been given a new link already.")
        seated[seated.index(old)] = new = structs.replace(old, digest=_new_token())
    state_folder.forget_token(old.digest)
    return new


def revoke(path: Path, seat: str) -> None:
    with _changing(path) as seated:
        seated.remove(old := _find(seated, seat))
    state_folder.forget_token(old.digest)


def _new_token() -> str:
    return state_folder.keep_token(secrets.token_urlsafe(24))


def _find(seated: list[Seat], seat: str) -> Seat:
    for each in seated:
        if each.id == seat:
            return each
    raise Refusal("That player has no seat here.")


@contextmanager
def _changing(path: Path) -> Iterator[list[Seat]]:
    with store.transaction(path, write=True) as saved:
        yield (seated := saved.aside("seats", list[Seat]))
        saved.set_aside("seats", seated, private=True)
    # A damaged file gets its seats back from the latest backup, so that must not keep a revoked one.
    with suppress(Refusal):
        backups.keep_up(path)
