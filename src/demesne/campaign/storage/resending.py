"""Knows a command that was sent twice, as a browser does when it has had no answer."""

import hashlib

from demesne.campaign.commands import Actor, Command
from demesne.campaign.storage.store import Store

REMEMBERED = 50  # commands for each person
Sent = dict[str, list[str]]


def next_key(saved: Store, actor: Actor) -> str:
    """It changes with each command that the person sends, and with nothing else, so it can betray no secret."""
    return (saved.aside("sent", Sent).get(actor.name) or ["first"])[-1]


def is_repeat(saved: Store, actor: Actor, command: Command, once: str) -> bool:
    """If it is not, it will be from now on, unless the transaction fails."""
    sent, digest = saved.aside("sent", Sent), hashlib.sha256(ascii((once, command)).encode()).hexdigest()[:16]
    theirs = sent.get(actor.name, [])
    if digest in theirs:
        return True
    saved.set_aside("sent", sent | {actor.name: [*theirs, digest][-REMEMBERED:]})
    return False
