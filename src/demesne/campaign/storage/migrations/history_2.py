"""Format 2 tells writing from play in the ledger, and keeps with each move the order that it carried out."""

from typing import Any

import msgspec
from msgspec import structs

from demesne.campaign.changes import Document, applied
from demesne.campaign.edits import changed_pack, is_lasting, is_writing
from demesne.campaign.handlers.notes import note_id
from demesne.campaign.ledger import Entry, NoteText, address, standing
from demesne.campaign.orders import DraftedOrder, OrderChange
from demesne.campaign.storage.ledger_table import LEDGER_2
from demesne.campaign.storage.store import Store
from demesne.engine.run.registry import load_system
from demesne.engine.state import EVERYONE, GM, PLAYERS
from demesne.engine.system import System


def migrate(saved: Store) -> None:
    _add_columns(saved)
    system, entries = load_system(saved.system), {entry.id: entry for entry in saved.ledger.since(0)}
    stands = {entry.id for entry in standing(entry for entry in entries.values() if entry.status == "live")}
    document = origin = saved.origin()
    notes: list[str] = []
    for entry in reversed(entries.values()):
        before = document
        if entry.status in ("live", "undone"):
            document = applied(document, entry.changes)
        _address(entry, document)
        if entry.title == "Note" and not entry.move and not entry.changes:
            _make_note(entry, origin["state"]["turn"] + 1, notes)
        elif entry.id in stands or entry.status == "undone":
            _mark_edit(system, entry, before, document)
    saved.set_aside("drafts", _orders(saved.aside("drafts", list[dict[str, Any]]), entries))
    for entry in entries.values():
        saved.ledger.rewrite(entry)
    saved.ledger.index()


def _add_columns(saved: Store) -> None:
    old = ("DROP INDEX ledger_by_status", "DROP INDEX ledger_by_turn", "ALTER TABLE ledger RENAME TO old")
    copy = ("INSERT INTO ledger (id, command, turn, status, entry) SELECT * FROM old", "DROP TABLE old")
    for statement in (*old, *LEDGER_2, *copy):
        saved.database.execute(statement)


def _address(entry: Entry, document: Document) -> None:
    domains = document["state"]["domains"]
    for line in entry.lines:
        if line.kind == "summary" and line.audience != GM:
            line.domain = next((name for name, d in domains.items() if line.text.startswith(f"{d['name']}: ")), "")
    if entry.title != "Note" or entry.move:
        address(entry, {name: domain["owner"] for name, domain in domains.items()})


def _make_note(entry: Entry, first_turn: int, taken: list[str]) -> None:
    """One that was written between turns goes under the turn that had just been played."""
    text = entry.lines[0].text.removeprefix(f"Note by {entry.who}: ")
    side = entry.audience if entry.audience != EVERYONE else GM if entry.who == "GM" else PLAYERS
    entry.turn = entry.turn if entry.phase else max(first_turn, entry.turn - 1)
    taken.append(note_id(entry.turn, entry.who, text, taken))
    entry.kind, entry.note, entry.label = "note", NoteText(taken[-1], text, side), "the note"


def _mark_edit(system: System[Any], entry: Entry, before: Document, after: Document) -> None:
    if entry.move:
        is_edit = is_lasting(system, entry.move) and not entry.tape
    elif entry.title == "House rules":
        entry.pack = changed_pack(before, after)
        is_edit = bool(entry.pack)
    else:
        set_by_hand = entry.title == "Set" and all(is_writing(system, change.path[1:]) for change in entry.changes)
        is_edit = set_by_hand or entry.title == "Import"
    entry.kind = "edit" if is_edit else "play"


def _orders(old: list[dict[str, Any]], entries: dict[int, Entry]) -> list[DraftedOrder]:
    """Format 1 kept an order that was carried out for two turns, with the id of its entry."""
    orders = []
    for place, kept in enumerate(old):
        order = msgspec.convert(kept | {"place": place, "proposed": not kept.get("approved", True)}, DraftedOrder)
        _, number = msgspec.convert(kept.get("committed") or (0, 0), tuple[int, int])
        if entry := entries.get(number):
            given = structs.replace(order, fate="given", turn=entry.turn)
            entry.order, entry.orders = order.id, [OrderChange(order, given)]
            order = given if entry.status == "live" else structs.replace(order, turn=entry.turn)
        orders.append(order)
    return orders
