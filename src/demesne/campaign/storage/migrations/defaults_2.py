"""Gives every past state the fields that are new in format 2, so that what is written in them can be carried back."""

from contextlib import suppress

import msgspec

from demesne.campaign.changes import Document
from demesne.campaign.play.pending import document_of, read_document
from demesne.campaign.storage.migrations.restating import restate
from demesne.campaign.storage.store import Store
from demesne.engine.run.registry import load_system


def migrate(saved: Store) -> None:
    system = load_system(saved.system)
    # A system names here the new rulings whose default is not how format 1 played.
    former = getattr(system.world().rulings, "IN_FORMAT_1", {})

    def amend(document: Document) -> None:
        if former:
            document["state"]["rulings"] = former | document["state"]["rulings"]
        with suppress(msgspec.ValidationError):  # it is reported if that state is ever opened
            document.update(document_of(*read_document(document, system)))

    restate(saved, amend, only_adds=True)
