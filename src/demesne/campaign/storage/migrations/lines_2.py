"""In format 1 a line was only words. Events, checks, notes and orders held back get their figures from those."""

import re
from typing import Any

import msgspec

from demesne.campaign.ledger import Line
from demesne.campaign.storage.store import Store
from demesne.engine.lines import Announced, Checked, HeldBack, Noted, Running
from demesne.engine.run.registry import load_system

_OPEN_MOVES = ["desk", "open"]
_CHECK = re.compile(
    r"(?s)(.*): (-?\d{1,9})(?:,| ([-+]) (\d{1,9}) = -?\d+) (against DC|needing) (-?\d{1,9})(?: or less)?,"
    r" (passed|failed) \((\d{1,3})% to pass\)\.( A natural .*)?"
)
_HELD_BACK = " could not be carried out, and stays in the draft. "


def migrate(saved: Store) -> None:
    entries = list(saved.ledger.since(0))
    events = {event.title: name for name, event in load_system(saved.system).events.by_id.items()}
    events |= {entry.title: entry.move.rule for entry in entries if entry.move and entry.move.kind == "event"}
    # An open move has no title, but the entry that it left when it stopped has.
    titles = sorted({entry.title for entry in entries}, key=len, reverse=True)

    def amend(value: Any, path: list[str]) -> Any:
        """Any open moves in this part of the document, in place."""
        inner = value if value and path == _OPEN_MOVES[: len(path)] else None
        for key in _OPEN_MOVES[len(path) :]:
            inner = inner and inner.get(key)
        for held in inner or ():
            lines = msgspec.convert(held.get("lines", []), list[Line])
            _read(lines, held["move"]["rule"] * (held["move"]["kind"] == "event"), titles, events)
            held["lines"] = msgspec.to_builtins(lines)
        return value

    for entry in entries:
        event = entry.move.rule if entry.move and entry.move.kind == "event" else ""
        _read(entry.lines, event, [entry.title], events)
        for line in entry.lines[:1]:
            if entry.note:
                line.subject, line.figures = entry.note.id, Noted(entry.who, entry.note.text)
            elif entry.title == "Order" and not entry.move and _HELD_BACK in line.text:
                line.figures = HeldBack(*line.text.partition(_HELD_BACK)[::2])
                line.known_figures = HeldBack(*line.known_as.partition(_HELD_BACK)[::2]) if line.known_as else None
        for change in (*entry.changes, *(entry.first_changes or ())):
            amend(change.before, change.path), amend(change.after, change.path)
        saved.ledger.rewrite(entry)
    saved.refound(amend(saved.origin(), []))
    saved.save(amend(saved.load(), []))


def _read(lines: list[Line], event: str, titles: list[str], events: dict[str, str]) -> None:
    """`event` is the id of the one that the move brought, if any, and its title is among `titles`."""
    for line in lines:
        running = re.fullmatch(r"(?s)(.*) (goes on|is over)\.", line.text)
        if line.kind == "check" and (found := _CHECK.fullmatch(line.text)):
            known = _CHECK.fullmatch(line.known_as)
            line.subject, line.figures, line.known_figures = found[1], _checked(found), known and _checked(known)
        elif line.kind == "event" and event and (title := next((t for t in titles if _opens(line, t)), "")):
            line.subject, line.figures, event = event, Announced(title, line.text[len(title) + 2 :]), ""
        elif running and (line.kind == "event" or running[1] in events) and line.kind in ("event", "story"):
            line.subject, line.figures = events.get(running[1], ""), Running(running[1], running[2] == "is over")
        elif line.kind == "event" and ": " in line.text:
            line.figures = Announced(*line.text.partition(": ")[::2])


def _opens(line: Line, title: str) -> bool:
    return f"{line.text}: ".startswith(f"{title}: ")


def _checked(found: re.Match[str]) -> Checked:
    _, natural, sign, bonus, goal, dc, verdict, percent, fluke = found.groups("")
    numbers = int(natural), int(sign + bonus or 0), int(dc)
    return Checked(*numbers, goal == "needing", int(percent) / 100, verdict == "passed", bool(fluke))
