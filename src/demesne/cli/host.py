"""Whose eyes and hands a command has. In a game without a referee they are a player's, so that secrets keep."""

import shlex
from pathlib import Path

from msgspec import structs

from demesne.campaign.campaign import Campaign, Report
from demesne.campaign.commands import GM, Act, Answer, Command, Note, Play
from demesne.campaign.ledger import Entry, known_entries
from demesne.campaign.view import View


class Host:
    def __init__(self, file: Path, domain: str = "", *, as_player: bool = False, as_gm: bool = False) -> None:
        self.campaign, self.domain = Campaign(file), domain
        self.actor = GM if as_gm else self.campaign.player(domain) if as_player else self.campaign.host(domain)
        self.flags = ["--domain", shlex.quote(domain)] * bool(domain) + ["--player"] * as_player + ["--gm"] * as_gm

    def view(self) -> View:
        return self.campaign.view(self.actor, self.domain)

    def log(self, since: int = 0, undone: bool = False) -> list[Entry]:
        return self.campaign.log(self.actor, since=since, undone=undone)

    def apply(self, command: Command) -> Report:
        """Whoever holds the file may undo and override, but even then reads only what their side may know."""
        command = structs.replace(command, domain=self.domain)
        if isinstance(command, Play | Act | Answer | Note) and not getattr(command, "overrule", False):
            return self.campaign.apply(command, self.actor)
        report = self.campaign.apply(command)
        return report if self.actor == GM else Report(known_entries(report.entries, self.actor.side), [])
