"""Gives a map to a campaign of a system that was played without one."""

from contextlib import suppress

import msgspec

from demesne.campaign.changes import Document
from demesne.campaign.play.pending import document_of, read_document
from demesne.campaign.storage.migrations.restating import restate
from demesne.campaign.storage.store import Store
from demesne.engine.run.registry import load_system
from demesne.errors import Refusal


def migrate(saved: Store) -> None:
    system = load_system(saved.system)
    if system.first_map is None:
        return
    lay_out = system.first_map(saved.seed)

    def amend(document: Document) -> None:
        with suppress(msgspec.ValidationError, Refusal):  # it is reported if that state is ever opened
            world, pending = read_document(document, system)
            lay_out(world)
            document.update(document_of(world, pending))

    restate(saved, amend)
