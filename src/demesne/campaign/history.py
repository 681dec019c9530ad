"""Going back: undo, redo, and rolling again."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from demesne import dice
from demesne.campaign.changes import applied, reverted
from demesne.campaign.commands import Redo, Reroll, Undo
from demesne.campaign.desk import Desk, OpenMove
from demesne.campaign.ledger import Entry, Given, Line, standing
from demesne.campaign.sitting import Sitting
from demesne.campaign.store import Store
from demesne.engine.state import EVERYONE, GM
from demesne.engine.typed import counted, whole_number
from demesne.errors import Refusal, lookup


def undo(sitting: Sitting, command: Undo) -> None:
    entries = sitting.store.ledger.last_command() if command.to_turn is None else _since_turn(sitting, command.to_turn)
    if not entries:
        raise Refusal("There is nothing to undo.")
    if sitting.actor.side != GM and any(entry.reveals or entry.by != sitting.actor.name for entry in entries):
        raise Refusal("Only the GM can undo a roll, a revealed secret, or what someone else did.")
    for entry in entries:
        sitting.document = reverted(sitting.document, entry.changes)
    sitting.store.ledger.mark(entries, "undone")
    _leave_trace(sitting, "Undo", "undoes", entries[::-1])


def redo(sitting: Sitting, command: Redo) -> None:
    entries = sitting.store.ledger.next_undone()
    if not entries:
        raise Refusal("There is nothing to redo.")
    for entry in entries:
        sitting.document = applied(sitting.document, entry.changes)
    sitting.store.ledger.mark(entries, "live")
    _leave_trace(sitting, "Redo", "redoes", entries)


def _since_turn(sitting: Sitting, turn: int) -> list[Entry]:
    openings = (entry for entry in standing(sitting.store.ledger.live()) if entry.opens_turn)
    opening = next((entry for entry in openings if entry.turn == turn + 1), None)
    if opening is None and turn != sitting.world.turn:
        first = sitting.store.origin()["state"]["turn"]
        raise Refusal(f"The ledger reaches from turn {first} to turn {sitting.world.turn}, so not to turn {turn}.")
    return _from(sitting.store, opening.id) if opening else []


def _from(store: Store, first: int) -> list[Entry]:
    return list(itertools.takewhile(lambda entry: entry.id >= first, store.ledger.live()))


def _leave_trace(sitting: Sitting, title: str, verb: str, entries: list[Entry]) -> None:
    sitting.restore(sitting.document)
    first, last = entries[0], entries[-1]
    told = [entry for entry in entries if entry.lines] or entries
    what = f"{told[0].title} in turn {first.turn}" if len(told) == 1 else f"part of turn {first.turn}"
    if first.turn != last.turn:
        what = f"turns {first.turn} to {last.turn}"
    elif first.opens_turn:
        what = f"turn {first.turn}"
    # Undoing a secret must not tell the players that there was one.
    audience = next((entry.audience for entry in entries if entry.audience != GM), GM)
    line = Line("override", f"{sitting.actor.name} {verb} {what}.", audience)
    sitting.write(sitting.entry(title, status="trace", why=sitting.why, audience=audience, lines=[line]))


class PastRoll(NamedTuple):
    held: OpenMove
    place: int  # on its tape
    entry: int  # 0 if its move is still open

    @property
    def given(self) -> Given:
        return self.held.tape[self.place]


def past_rolls(store: Store, desk: Desk) -> Iterator[PastRoll]:
    """Newest first."""
    finished = (
        (OpenMove(entry.move, entry.who, entry.why, entry.overruled, entry.tape), entry.id)
        for entry in standing(store.ledger.live())
        if entry.move
    )
    for held, entry in itertools.chain(((held, 0) for held in reversed(desk.open)), finished):
        yield from (PastRoll(held, n, entry) for n in reversed(range(len(held.tape))) if held.tape[n].is_roll)


def reroll(sitting: Sitting, command: Reroll) -> None:
    past = _find_roll(sitting, command.roll)
    held, old = past.held, past.given
    new = Given(old.key, _chosen(old, command.to), sitting.actor.name, old.dice, old.among, attempt=old.attempt + 1)
    # The way back is itself an entry, so that undoing the reroll restores all that it took back.
    document, later = sitting.document, _from(sitting.store, past.entry) if past.entry else []
    for entry in later:
        document = reverted(document, entry.changes)
    sitting.restore(document)
    held.tape = [*held.tape[: past.place], new]
    sitting.desk.dice = []
    sitting.desk.open = [*(other for other in sitting.desk.open if other.move != held.move), held]
    act = f"makes it {new.value}" if new.value else "has it rolled again"
    text = f"{old.key} was {old.value}. The GM {act}."
    line = Line("override", text, EVERYONE, known_as="The GM changes a roll.")
    sitting.record(sitting.entry("Reroll", why=command.why, lines=[line], takes_back=past.entry, reveals=True))
    if lost := sum(1 for entry in later[:-1] if entry.lines):
        sitting.notices.append(f"That takes back {counted(lost, 'later move')}. `undo` restores them.")
    sitting.play(1 if sitting.world.step else 0)


def _find_roll(sitting: Sitting, typed: str) -> PastRoll:
    """The latest whose purpose holds these words. Of two in one move, its exact name picks the first."""
    matches = (
        roll for roll in past_rolls(sitting.store, sitting.desk) if typed.casefold() in roll.given.key.casefold()
    )
    latest = next(matches, None)
    if latest is None:
        raise Refusal(f"No roll has been made for '{typed}'." if typed else "Nothing has been rolled yet.")
    same_move = itertools.takewhile(lambda roll: roll.held is latest.held, matches)
    return next((roll for roll in same_move if roll.given.key.casefold() == typed.casefold()), latest)


def _chosen(old: Given, typed: str) -> str:
    if not typed:
        return ""
    if old.among:
        return lookup(typed, old.among, "option")
    showing = whole_number(typed, "The roll")
    dice.parse(old.dice).total_when(showing)
    return str(showing)
