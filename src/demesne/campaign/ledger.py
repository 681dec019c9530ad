"""The record of what happened: who, when, which rule, which dice, and each value before and after."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal

from msgspec import Struct, structs

from demesne.campaign.changes import Change
from demesne.campaign.orders import OrderChange
from demesne.engine.lines import Announced, LineFigures, LineKind
from demesne.engine.state import EVERYONE, GM, Move, sees

# Live entries make up the state. Undone ones can be redone until play takes another way, which drops them.
# A trace changes nothing, and cannot be undone.
Status = Literal["live", "undone", "dropped", "trace"]
# Going back takes back play. The other kinds are writing, and stay. An edit is writing in the state, such as the map.
Kind = Literal["play", "edit", "note", "draft"]


class Line(Struct, omit_defaults=True):
    """Its words are kept as they were told, for people. Code goes by its kind, subject and figures."""

    kind: LineKind
    text: str
    audience: str
    known_as: str = ""  # what the audience reads instead, if the text holds a secret
    domain: str = ""  # if it is for that domain's owner: whoever comes to own it may read it too
    subject: str = ""
    figures: LineFigures | None = None  # a rule's own prose has none
    known_figures: LineFigures | None = None  # those of `known_as`
    weight: int = 0  # if a rule made it a highlight
    headline: str = ""  # what the highlights tell in its place

    def as_known(self) -> "Line":
        text, figures = (self.known_as, self.known_figures) if self.known_as else (self.text, self.figures)
        # An event of the table has a weight only where the GM chose it, and players cannot tell that from a roll.
        weight = 0 if self.subject and isinstance(figures, Announced) else self.weight
        return structs.replace(
            self, text=text, figures=figures, known_as="", known_figures=None, domain="", weight=weight
        )


class Shift(Struct, array_like=True):
    """A stat that moved."""

    domain: str
    stat: str
    before: int
    after: int
    audience: str


class Given(Struct, omit_defaults=True):
    """One roll or answer on a move's tape."""

    key: str  # what it answers
    value: str  # empty for a roll that the engine is still to make
    by: str
    dice: str = ""
    among: list[str] = []  # the options of a random pick
    faces: list[int] = []  # if the engine rolled
    audience: str = GM
    attempt: int = 0  # how many times the GM has had it rerolled

    @property
    def is_roll(self) -> bool:
        return bool(self.dice or self.among)


class NoteText(Struct, omit_defaults=True):
    id: str
    text: str  # empty once it is deleted
    side: str  # its author's
    revised: bool = False  # the entry is a later version of a note


class Entry(Struct, kw_only=True, omit_defaults=True):
    id: int = 0
    status: Status = "live"
    kind: Kind = "play"
    turn: int
    phase: str = ""
    domain: str = ""
    title: str
    label: str = ""  # on a command's first entry: what the Undo button calls the command
    who: str = ""  # who decided it, which may be the steward
    by: str = ""  # who gave the command
    when: str = ""
    why: str = ""
    audience: str = GM  # who may know the title, the who and the why
    lines: list[Line] = []
    shifts: list[Shift] = []
    known_shifts: list[Shift] | None = None  # as the owners know them, if secrets make that differ
    move: Move | None = None
    order: str = ""  # the drafted order that the move carried out
    overruled: bool = False
    tape: list[Given] = []
    changes: list[Change] = []
    orders: list[OrderChange] = []
    note: NoteText | None = None
    first_changes: list[Change] | None = None  # of an edit that has since been made again, on another state
    pack: dict[str, Any] | str | None = None  # of an edit: the pack that it adds, or the id of the one that it removes
    moves: list[Move] = []  # of an edit that draws a whole map
    opens_turn: bool = False
    reveals: bool = False  # it rolled dice or showed a secret
    takes_back: int = 0  # a reroll takes back all play from this entry on


def standing(newest_first: Iterable[Entry]) -> Iterator[Entry]:
    """Leave out the play that rerolls have taken back."""
    below = None
    for entry in newest_first:
        if entry.kind != "play":
            yield entry
        elif below is None or entry.id < below:
            yield entry
            below = entry.takes_back or None


def address(entry: Entry, owners: Mapping[str, str]) -> None:
    """Say of each line for an owner which domain it concerns."""
    for line in entry.lines if entry.kind != "note" else ():
        theirs = [name for name, owner in owners.items() if owner == line.audience != GM]
        if theirs and not line.domain:
            line.domain = entry.domain if entry.domain in theirs else theirs[0] if len(theirs) == 1 else ""


def known_lines(lines: Iterable[Line], side: str, own: Iterable[str] = ()) -> list[Line]:
    """`own` are the side's domains."""
    if side == GM:
        return list(lines)
    return [line.as_known() for line in lines if sees(side, line.audience) or line.domain in own]


def known_entries(entries: Iterable[Entry], side: str, own: Iterable[str] = ()) -> list[Entry]:
    """The entries as one side may read them. Even their numbering would tell a player how much is hidden.

    A side that has come to own a domain, as a new rival has, reads that domain's past.
    """
    if side == GM:
        return list(entries)
    known, own = [], set(own)
    for entry in entries:
        shifts = entry.shifts if entry.known_shifts is None else entry.known_shifts
        edition = Entry(
            status="undone" if entry.status == "dropped" else entry.status,  # secret play drops entries too
            turn=entry.turn,
            phase=entry.phase,
            title="",
            audience=side,
            lines=known_lines(entry.lines, side, own),
            shifts=[shift for shift in shifts if sees(side, shift.audience) or shift.domain in own],
        )
        inherited = entry.domain in own and entry.audience not in (GM, EVERYONE) and entry.kind != "note"
        if sees(side, entry.audience) or inherited:
            told = {name: getattr(entry, name) for name in ("domain", "title", "who", "when", "why", "note")}
            edition = structs.replace(edition, **told, kind="note" if entry.note else "play")
        if edition.lines or edition.shifts:
            known.append(edition)
    return known
