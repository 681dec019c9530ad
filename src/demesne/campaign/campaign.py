"""A campaign file, and the one route by which it changes."""

import itertools
import secrets
from collections.abc import Callable
from contextlib import AbstractContextManager
from os import PathLike
from pathlib import Path
from typing import Any, Self

import msgspec
from msgspec import Struct

from demesne.campaign import commands, limits, permissions
from demesne.campaign.changes import applied
from demesne.campaign.commands import GM, Actor, Command
from demesne.campaign.handlers import drafts, history, house_rules, notes, overrides, playing, rerolls
from demesne.campaign.ledger import Entry, Given, Line, known_entries, standing
from demesne.campaign.orders import DraftedOrder
from demesne.campaign.play import acting, failures
from demesne.campaign.play.execution import Execution
from demesne.campaign.play.pending import Pending, document_of
from demesne.campaign.play.rewinding import Rewinding
from demesne.campaign.snapshot import Snapshot
from demesne.campaign.storage import backups, migrations, resending, store
from demesne.campaign.validation import fault, move_fault
from demesne.campaign.views.pack_summary import PackSummary, summary
from demesne.campaign.views.reference import players_reference, reference
from demesne.campaign.views.view import View
from demesne.engine.conditions import ENDED
from demesne.engine.run.registry import is_installed, load_system
from demesne.engine.state import EVERYONE, Move, World
from demesne.engine.system import System
from demesne.engine.turn import Turn
from demesne.errors import Refusal, Stale
from demesne.house_rules.amending import load_world
from demesne.house_rules.installing import pack_fault, packs_of
from demesne.house_rules.shapes import written

_HANDLERS: dict[type[Command], Callable[[Execution, Any], None]] = {
    commands.Play: playing.play,
    commands.Act: playing.act,
    commands.Answer: playing.answer,
    commands.Draft: drafts.add,
    commands.Strike: drafts.strike,
    commands.Shelve: drafts.shelve,
    commands.Unshelve: drafts.unshelve,
    commands.Commit: drafts.commit,
    commands.Note: notes.write,
    commands.EditNote: notes.edit,
    commands.DeleteNote: notes.delete,
    commands.DropDice: playing.drop_dice,
    commands.Redo: history.redo,
    commands.Undo: history.undo,
    commands.Approve: drafts.approve,
    commands.Batch: playing.batch,
    commands.BringEvent: playing.bring_event,
    commands.SetValues: overrides.set_values,
    commands.AddModifier: overrides.add_modifier,
    commands.RemoveModifier: overrides.remove_modifier,
    commands.EndEvent: overrides.end_event,
    commands.Import: overrides.import_file,
    commands.AddPack: house_rules.add,
    commands.RemovePack: house_rules.remove,
    commands.Veto: overrides.veto,
    commands.Reroll: rerolls.reroll,
}


class Report(Struct):
    """What a command did, as its giver may read it."""

    entries: list[Entry]
    notices: list[str]
    stopped: bool = False  # the condition that play was to stop on came true
    repeated: bool = False  # it had been carried out before, and so did nothing


class Campaign:
    """Holds nothing but the path: every call opens the file, so other programs may use it in between."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self.path, self.foreword = Path(path), ""
        self.warnings: list[str] = []
        with migrations.upgraded(self.path) as saved:
            self._system = system_of(saved)

    def reading(self) -> AbstractContextManager[store.Store]:
        return store.transaction(self.path)

    @classmethod
    def _create(cls, path: Path, system: System[Any], world: World[Any], seed: int, warnings: list[str]) -> Self:
        with store.new_file(path) as part, store.transaction(part, write=True, empty=True) as saved:
            saved.found(system.id, seed, document_of(world, Pending()))
            execution = Execution(saved, system, GM)
            lines = [Line("story", f"The chronicle of {execution.domain.name} begins.", EVERYONE)]
            lines += [Line("override", warning, GM.side) for warning in warnings]
            execution.write(execution.entry("Founding", status="trace", lines=lines))
        campaign = cls(path)
        campaign.warnings = warnings
        return campaign

    @classmethod
    def _play_out(cls, path: Path, snapshot: Snapshot, luck: Turn, turns: int, origin: str) -> Self:
        """A new campaign that starts from a snapshot, and that the steward has played on a future's dice."""
        document = document_of(snapshot.world, Pending(snapshot.unfinished))
        with store.new_file(path) as part, store.transaction(part, write=True, empty=True) as saved:
            saved.found(snapshot.system.id, secrets.randbits(63), document)
            execution = Execution(saved, snapshot.system, GM, snapshot.domain_id)
            execution.write(execution.entry("Future", status="trace", lines=[Line("override", origin, EVERYONE)]))
            execution.luck = luck
            playing.play(execution, commands.Play(turns, until=ENDED, auto=True))
            execution.save()
        return cls(path)

    def apply(
        self, command: Command, actor: Actor = GM, *, seen: str = "", once: str = "", skip_failures: bool = False
    ) -> Report:
        """Carry out a command whole, or raise `Refusal` and change nothing.

        `seen` is the stamp of the view on which the actor decided. If things have changed since, it raises `Stale`.
        A command that comes again with the same `once`, as a resent form does, is not carried out again.
        If a rule raises an error, so does this, with `RuleFailure`; unless the GM chooses to skip such rules.
        """
        limits.check(command, actor)
        skipped: list[Move] | None = None
        while True:
            try:
                report = self._apply(command, actor, seen, once, skipped)
                break
            except failures.Failed as failed:
                if skipped is None:
                    skipped = []
                elif (
                    skip_failures
                    and permissions.may_skip_failures(actor)
                    and failed.move
                    and failed.move not in skipped
                ):
                    skipped.append(failed.move)
                else:
                    raise failures.explained(failed, self.path, to_gm=actor.is_gm) from failed.__cause__
        try:
            backups.keep_up(self.path)
        except Refusal as refusal:
            report.notices += [f"That was saved, but no backup could be made. {refusal}"] * actor.is_gm
        return report

    def _apply(self, command: Command, actor: Actor, seen: str, once: str, skipped: list[Move] | None) -> Report:
        with store.transaction(self.path, write=True) as saved:
            if once and resending.is_repeat(saved, actor, command, once):
                return Report([], ["That was already done."], repeated=True)
            kind = Execution if skipped is None else failures.FailureLocator
            execution = kind(saved, self._system, actor, command.domain, command.why)
            if isinstance(execution, failures.FailureLocator):
                execution.skipped = skipped or ()
            acting.may(execution).check(command)
            if (
                seen
                and seen != View(execution.system, execution.world, execution.pending, actor.side, command.domain).stamp
            ):
                raise Stale("Someone else acted first, so nothing was done. Look again.")
            with failures.blaming(execution):
                _HANDLERS[type(command)](execution, command)
                execution.save()
        notices = execution.notices if actor.is_gm else []
        told = [entry for entry in execution.entries if entry.kind != "draft"]
        return Report(known_entries(told, actor.side), notices, execution.stopped)

    def view(self, actor: Actor = GM, domain: str = "") -> View:
        with self.reading() as saved:
            world, pending = self._load(saved)
            return View(world.system, world, pending, actor.side, domain, saved.aside("drafts", list[DraftedOrder]))

    def steps(self, actor: Actor = GM) -> history.Steps:
        """What the actor's `Undo` and `Redo` would do."""
        with self.reading() as saved:
            return history.steps(saved.ledger, actor)

    def preview_undo(self, to_turn: int) -> history.Consequences:
        """What the GM's going back to a turn would take back, and what it would keep; or its refusal."""
        with self.reading() as saved:
            execution = Execution(saved, self._system, GM)
            entries = history.to_undo(execution, commands.Undo(to_turn))
            rewinding = Rewinding(execution.system, saved.ledger, execution.document, leaving=entries)
            return history.consequences(execution, entries, rewinding)

    def form_key(self, actor: Actor = GM) -> str:
        """A `once` for the actor's next command."""
        with self.reading() as saved:
            return resending.next_key(saved, actor)

    def packs(self, actor: Actor = GM) -> dict[str, dict[str, Any]]:
        """Its house rules by id, oldest first, each as `AddPack` takes it. A player's lack the events yet to come."""
        return {pack.id: written(pack) for pack in packs_of(self._snapshot(actor, "").world)}

    def preview_pack(self, pack: object) -> PackSummary:
        """How `AddPack` would understand a pack; or its refusal."""
        form = house_rules.as_form(pack)
        with self.reading() as saved:
            world, read = house_rules.with_pack_added(self._system, self._load(saved)[0], form)
        return msgspec.structs.replace(summary(world.system, read), warnings=[*form.warnings])

    def rules(self, actor: Actor = GM) -> dict[str, Any]:
        """The reference of its rule system, as its packs amend it. A player's lacks the house events yet to come."""
        with self.reading() as saved:
            world, pending = self._load(saved)
        known = Snapshot.known_to(actor.side, world, pending, "").world
        return reference(self._system, known) if actor.is_gm else players_reference(known, world.amendments)

    def player(self, domain: str = "") -> Actor:
        """Who runs a domain; or, if the steward does, the first who runs any."""
        with self.reading() as saved:
            return permissions.player(self._load(saved)[0], domain)

    def host(self, domain: str = "") -> Actor:
        """Who is at the keyboard: the GM, or in a game without a referee, the domain's player."""
        with self.reading() as saved:
            return permissions.host(self._load(saved)[0], domain)

    def log(self, actor: Actor = GM, *, since: int = 0, undone: bool = False) -> list[Entry]:
        """The ledger from turn `since` on, oldest first. With `undone`, also what no longer stands."""
        with self.reading() as saved:
            entries = [entry for entry in saved.ledger.since(since) if entry.kind != "draft"]
            domains = saved.load()["state"]["domains"] if not actor.is_gm else {}
        kept = {entry.id for entry in standing(entry for entry in entries if entry.status == "live")}
        for entry in entries:
            if entry.status == "live" and entry.id not in kept:
                entry.status = "dropped"
        shown = [entry for entry in notes.as_they_read(entries[::-1]) if undone or entry.status in ("live", "trace")]
        return known_entries(shown, actor.side, [name for name in domains if domains[name]["owner"] == actor.side])

    def rolls(self, count: int = 10) -> list[Given]:
        """The latest rolls, newest first. For the GM only: some are secret."""
        with self.reading() as saved:
            rolls = rerolls.past_rolls(saved, self._load(saved)[1])
            return [roll.given for roll in itertools.islice(rolls, count)]

    def branch(self, path: str | PathLike[str], *, seed: int | None = None) -> "Campaign":
        """A copy with the whole history, which meets the same dice unless given a seed of its own."""
        store.copy(self.path, Path(path))
        with store.transaction(Path(path), write=True) as saved:
            saved.reseed(saved.seed if seed is None else seed)
            execution = Execution(saved, self._system, GM)
            line = Line("override", f"Branched from {self.path.name}.", GM.side)
            execution.write(execution.entry("Branch", status="trace", lines=[line]))
        return Campaign(path)

    def check(self) -> list[str]:
        """What is wrong with the file, if anything. The ledger is played forward from the founding."""
        with store.transaction(self.path) as saved:
            problems, document = saved.damage(), saved.origin()
            for entry in reversed(list(saved.ledger.live())):
                try:
                    document = applied(document, entry.changes)
                except ValueError as error:
                    return [*problems, f"ledger entry {entry.id} does not follow from those before it: {error}"]
            if document != saved.load():
                problems.append("the ledger does not add up to the present state")
            world, pending = self._load(saved)
            moves = [held.move for held in pending.open]
            list(saved.ledger.since(0))  # reads what was undone, too
        wrong = [fault(world), *(move_fault(world, move) for move in moves)]
        wrong.append(pack_fault(self._system, packs_of(world)))
        return [*problems, *filter(None, wrong)]

    def _snapshot(self, actor: Actor, domain: str) -> Snapshot:
        with self.reading() as saved:
            return Snapshot.known_to(actor.side, *self._load(saved), domain)

    def _load(self, saved: store.Store) -> tuple[World[Any], Pending]:
        document = saved.load()
        return load_world(self._system, document["state"]), msgspec.convert(document["desk"], Pending)


def system_of(saved: store.Store) -> System[Any]:
    if not is_installed(saved.system):
        raise Refusal(f"{saved.path} needs the rule system '{saved.system}', which is not installed.")
    return load_system(saved.system)
