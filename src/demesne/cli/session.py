"""Whose eyes and hands a command has. In a game without a referee they are a player's, so that secrets keep."""

import shlex
import sys
from pathlib import Path
from typing import Self

from msgspec import structs

from demesne.campaign.campaign import Campaign, Report
from demesne.campaign.commands import (
    GM,
    Act,
    Actor,
    Answer,
    Command,
    Commit,
    DeleteNote,
    Draft,
    EditNote,
    Note,
    Play,
    Redo,
    Strike,
    Undo,
)
from demesne.campaign.ledger import Entry, known_entries
from demesne.campaign.views.view import View
from demesne.cli.output import clean
from demesne.exchange.discord.background import BackgroundPoster

PATIENCE = 3  # seconds for which a command that has finished and printed waits for Discord
AS_THEMSELVES = (Play, Act, Answer, Draft, Strike, Commit, Note, EditNote, DeleteNote)


class Session:
    def __init__(
        self, file: Path, domain: str = "", *, as_player: bool = False, as_gm: bool = False, skip_failures: bool = False
    ) -> None:
        self.campaign, self.domain = Campaign(file), domain
        self.actor = GM if as_gm else self.campaign.player(domain) if as_player else self.campaign.host(domain)
        self.flags = ["--domain", shlex.quote(domain)] * bool(domain) + ["--player"] * as_player + ["--gm"] * as_gm
        self.skip_failures = skip_failures
        self._poster = BackgroundPoster(PATIENCE)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        sys.stdout.flush()
        if failure := self._poster.failure if self._poster.wait(PATIENCE + 1) else "Not posted: Discord is slow.":
            again = f"demesne discord {shlex.quote(str(self.campaign.path))} --send"
            print(clean(f"{failure} Play is saved. To post what is due: {again}"), file=sys.stderr)

    def view(self) -> View:
        return self.campaign.view(self.actor, self.domain)

    def log(self, since: int = 0, undone: bool = False) -> list[Entry]:
        return self.campaign.log(self.actor, since=since, undone=undone)

    def apply(self, command: Command) -> Report:
        report = self._apply(command)
        self._poster.notify(self.campaign.path)
        return report

    def _apply(self, command: Command) -> Report:
        """Whoever holds the file may undo and override, but even then reads only what their side may know."""
        command = structs.replace(command, domain=self.domain)
        overrides = self.skip_failures or getattr(command, "overrule", False)
        if isinstance(command, AS_THEMSELVES) and not overrides:
            return self.campaign.apply(command, self.actor)
        # Under their own name, so that undo finds their notes and orders.
        actor = Actor(self.actor.name, GM.side) if isinstance(command, Undo | Redo) else GM
        report = self.campaign.apply(command, actor, skip_failures=self.skip_failures)
        return report if self.actor == GM else Report(known_entries(report.entries, self.actor.side), [])
