"""The record of what happened: who, when, which rule, which dice, and each value before and after."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct, structs

from demesne.campaign.changes import Change
from demesne.engine.state import GM, Move, sees
from demesne.engine.turn import LineKind

# Live entries make up the state. Undone ones can be redone until play takes another way, which drops them.
# A trace changes nothing, and cannot be undone.
Status = Literal["live", "undone", "dropped", "trace"]


class Line(Struct, omit_defaults=True):
    kind: LineKind
    text: str
    audience: str
    known_as: str = ""  # what the audience reads instead, if the text holds a secret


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


class Entry(Struct, kw_only=True, omit_defaults=True):
    id: int = 0
    status: Status = "live"
    turn: int
    phase: str = ""
    domain: str = ""
    title: str
    who: str = ""  # who decided it, which may be the steward
    by: str = ""  # who gave the command
    when: str = ""
    why: str = ""
    audience: str = GM  # who may know the title, the who and the why
    lines: list[Line] = []
    shifts: list[Shift] = []
    known_shifts: list[Shift] | None = None  # as the owners know them, if secrets make that differ
    move: Move | None = None
    overruled: bool = False
    tape: list[Given] = []
    changes: list[Change] = []
    opens_turn: bool = False
    reveals: bool = False  # it rolled dice or showed a secret
    takes_back: int = 0  # a reroll takes back every entry from this one on


def standing(newest_first: Iterable[Entry]) -> Iterator[Entry]:
    """Leave out what rerolls have taken back."""
    below = None
    for entry in newest_first:
        if below is None or entry.id < below:
            yield entry
            below = entry.takes_back or None


def known_lines(lines: Iterable[Line], side: str) -> list[Line]:
    if side == GM:
        return list(lines)
    return [Line(line.kind, line.known_as or line.text, line.audience) for line in lines if sees(side, line.audience)]


def known_entries(entries: Iterable[Entry], side: str) -> list[Entry]:
    """The entries as one side may read them. Even their numbering would tell a player how much is hidden."""
    if side == GM:
        return list(entries)
    known = []
    for entry in entries:
        shifts = entry.shifts if entry.known_shifts is None else entry.known_shifts
        edition = Entry(
            status=entry.status,
            turn=entry.turn,
            phase=entry.phase,
            title="",
            audience=side,
            lines=known_lines(entry.lines, side),
            shifts=[shift for shift in shifts if sees(side, shift.audience)],
        )
        if sees(side, entry.audience):
            edition = structs.replace(
                edition, domain=entry.domain, title=entry.title, who=entry.who, when=entry.when, why=entry.why
            )
        if edition.lines or edition.shifts:
            known.append(edition)
    return known
