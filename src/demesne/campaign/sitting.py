"""One command's work on a campaign: it runs moves, and writes down whatever they changed."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import msgspec

from demesne.campaign.changes import Document, differences
from demesne.campaign.commands import Actor
from demesne.campaign.desk import Desk, OpenMove, document_of
from demesne.campaign.ledger import Entry, Line, Shift
from demesne.campaign.soundness import fault
from demesne.campaign.store import Store
from demesne.campaign.tape import Pause, RecordedTurn
from demesne.engine import play
from demesne.engine.secrets import known_figures
from demesne.engine.state import STEWARD, Domain, Move, World
from demesne.engine.system import System
from demesne.engine.turn import Turn
from demesne.errors import Refusal, lookup

Figures = dict[str, dict[str, int]]


def find_domain(world: World[Any], typed: str) -> str:
    names = {name: domain.name for name, domain in world.domains.items()}
    return lookup(typed, names, "domain") if typed else next(iter(names))


class Sitting:
    world: World[Any]
    desk: Desk

    def __init__(self, store: Store, system: System[Any], actor: Actor, domain: str = "", why: str = "") -> None:
        self.store, self._system, self.actor, self.why = store, system, actor, why
        self.seed, self.command = store.seed, store.ledger.next_id()
        self.entries: list[Entry] = []
        self.notices: list[str] = []
        self.stopped = False  # by the condition that the command gave
        self.luck: Turn | None = None  # a future's dice, in place of the campaign's
        self.document = store.load()
        self.restore(self.document)
        self.domain_id = find_domain(self.world, domain)
        self._figures = self._reckon()

    @property
    def system(self) -> System[Any]:
        return self._system.under(self.world)

    @property
    def domain(self) -> Domain:
        domain: Domain = self.world.domains[self.domain_id]
        return domain

    def restore(self, document: Document) -> None:
        self.world = msgspec.convert(document["state"], self._system.world)
        self.desk = msgspec.convert(document["desk"], Desk)

    def save(self) -> None:
        """Nothing is saved that would not open again."""
        self.must_be_sound()
        self.store.save(self.document)

    def must_be_sound(self) -> None:
        msgspec.convert(self.document["state"], self.system.world)
        if wrong := fault(self.system, self.world):
            raise ValueError(wrong)

    def entry(self, title: str, **more: Any) -> Entry:
        """An entry for the present moment, in the actor's name."""
        phase = self.system.step(self.world.step).phase if self.world.step else ""
        more = {"domain": self.domain_id, "who": self.actor.name} | more
        when = datetime.now(UTC).isoformat(timespec="seconds")
        return Entry(turn=self.world.now, phase=phase, title=title, by=self.actor.name, when=when, **more)

    def record(self, entry: Entry) -> None:
        """Write the entry, with whatever has changed since the last. No rule can forget to log a change."""
        document = document_of(self.world, self.desk)
        entry.changes = list(differences(self.document, document))
        if not (entry.changes or entry.lines):
            return
        before, self._figures = self._figures, self._reckon()
        entry.shifts, known = (self._shifts(*pair) for pair in zip(before, self._figures, strict=True))
        entry.known_shifts = None if known == entry.shifts else known
        self.document = document
        self.write(entry)

    def write(self, entry: Entry) -> None:
        self.store.ledger.append(entry, self.command)
        self.entries.append(entry)

    def turn_for(self, held: OpenMove, auto: bool = False) -> RecordedTurn:
        return RecordedTurn(
            self.system, self.world, self.desk, held, seed=self.seed, luck=self.luck, typist=self.actor.name, auto=auto
        )

    def attempt(self, held: OpenMove, auto: bool = False) -> bool:
        """Run a move from its start. True if it finished; if not, it waits on the desk and has changed nothing."""
        move = held.move
        entry = self._entry_for(held)
        turn = self.turn_for(held, auto)
        others = [other for other in self.desk.open if other.move != move]
        try:
            play.perform(move, turn)
        except Pause as pause:
            self.world = msgspec.convert(self.document["state"], self.system.world)
            held.tape, held.question, held.lines = turn.tape + list(turn.unread.values()), pause.question, turn.lines
            self.desk.open = self.desk.open if held in self.desk.open else [*others, held]
            self.record(msgspec.structs.replace(entry, move=None, lines=[], reveals=turn.revealed))
            return False
        if turn.unread:
            self.notices.append(f"{entry.title} ran again and no longer asks for: {'; '.join(turn.unread)}.")
        self.desk.open = others
        for what, times in turn.rolled.items():
            self.desk.rolled[what] = self.desk.rolled.get(what, 0) + times
        entry.lines += turn.lines
        entry.tape, entry.reveals = turn.tape, turn.revealed
        self.conclude(entry)
        return True

    def pass_over(self, held: OpenMove, entry: Entry) -> None:
        """Go on as if a move had happened and changed nothing."""
        self.desk.open = [other for other in self.desk.open if other.move != held.move]
        play.pass_over(self.system, self.world, held.move)
        self.conclude(entry)

    def conclude(self, entry: Entry) -> None:
        """Record a move, which may have been the last of its turn."""
        if self.world.turn >= entry.turn:
            self.desk.rolled = {}
            played = [
                domain for name, domain in self.world.domains.items() if not (domain.ended and name in self.desk.gone)
            ]
            entry.lines += map(self._summary, played)
        self.record(entry)

    def play(self, turns: int, auto: bool = False) -> None:
        """Finish what is unfinished, then play until `turns` more are over or someone must be asked."""
        goal = self.world.turn + turns
        while self.catch_up(auto) and self.world.turn < goal:
            if not self.world.step:
                if self.world.over:
                    return
                self.begin_turn()
            for move in self.moves(auto):
                if not self.attempt(self.opened(move), auto):
                    return
            if self.world.step:
                return

    def begin_turn(self) -> None:
        opening = self.entry("The turn begins", opens_turn=True)
        self.desk.gone = [name for name, domain in self.world.domains.items() if domain.ended]
        play.begin_turn(self.system, self.world)
        self.record(opening)

    def moves(self, auto: bool) -> Iterator[Move]:
        return play.moves(self.system, self.world, auto=auto)

    def catch_up(self, auto: bool = False) -> bool:
        """Run the agenda and the open moves as far as they go. True if none is left."""
        while self.world.agenda or self.desk.open:
            first = self.world.agenda[:1]
            waiting = first + [held.move for held in reversed(self.desk.open) if held.move not in self.world.agenda]
            if not any(self._resume(self.opened(move), auto) for move in waiting):
                return False
        return True

    def opened(self, move: Move) -> OpenMove:
        return self.desk.holding(move) or OpenMove(
            move, STEWARD if move.kind in ("action", "done") else self.actor.name
        )

    def _resume(self, held: OpenMove, auto: bool) -> bool:
        if (reason := self._outdated(held)) is None:
            return self.attempt(held, auto)
        entry = self._entry_for(held)
        self.notices.append(f"{entry.title} was waiting for an answer, and is now called off. {reason}")
        self.desk.open.remove(held)
        self.record(msgspec.structs.replace(entry, move=None))
        return True

    def _outdated(self, held: OpenMove) -> str | None:
        """An edit may have pulled the ground from under a move that was waiting."""
        move, domain = held.move, self.world.domains[held.move.domain]
        if move.kind == "step" and (move.rule != self.world.step or move.domain not in self.world.waiting):
            return "The turn has moved on."
        if move.kind != "action":
            return None
        try:
            action = self.system.actions_by_id[move.rule].read(domain, move.details)
        except Refusal as refusal:
            return str(refusal)
        return None if held.overruled else action.refusal(domain)

    def _entry_for(self, held: OpenMove) -> Entry:
        move, owner = held.move, self.world.domains[held.move.domain].owner
        title = play.title(self.system, self.world, move)
        entry = self.entry(title, domain=move.domain, who=held.who, why=held.why, move=move, overruled=held.overruled)
        # An event may yet be vetoed, so the players learn its name from what it tells them.
        if move.kind not in ("event", "ongoing"):
            entry.audience = owner
        if held.overruled:
            entry.lines = [Line("override", f"The GM overrules the rules: {title}.", entry.audience)]
        return entry

    def _summary(self, domain: Domain) -> Line:
        def text(figures: dict[str, int]) -> str:
            stats = ", ".join(f"{stat.title} {figures[stat.id]:,}" for stat in self.system.stats if stat.headline)
            return f"{domain.name}: {stats}." + (f" It has ended: {domain.ended}." if domain.ended else "")

        true, known = text(self.system.figures(domain)), text(known_figures(self.system, domain))
        return Line("summary", true, domain.owner, "" if known == true else known)

    def _reckon(self) -> tuple[Figures, Figures]:
        """Every stat as it is, and as its owner knows it."""
        domains = self.world.domains.items()
        true = {name: self.system.figures(domain) for name, domain in domains}
        return true, {name: known_figures(self.system, domain) for name, domain in domains}

    def _shifts(self, before: Figures, after: Figures) -> list[Shift]:
        return [
            Shift(name, stat, before[name][stat], value, self.world.domains[name].owner)
            for name, figures in after.items()
            for stat, value in figures.items()
            if name in before and before[name][stat] != value
        ]
