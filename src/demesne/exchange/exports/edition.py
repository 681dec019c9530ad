"""A campaign as one reader may know it. Every export is made from this, and so can hold no other secret."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from demesne.campaign.campaign import Campaign
from demesne.campaign.commands import GM, Actor
from demesne.campaign.ledger import Entry, Shift
from demesne.campaign.views import chronicle
from demesne.campaign.views.highlights import Highlights
from demesne.campaign.views.view import View
from demesne.engine.state import EVERYONE, STEWARD, sees
from demesne.errors import Refusal


class Told(NamedTuple):
    """One move."""

    phase: str
    event: str  # its title, if the move is one
    text: str
    secrets: str  # what only the GM knows of it
    moved: str


class Account(NamedTuple):
    """One turn."""

    turn: int
    date: str
    moves: list[Told]
    summary: list[str]  # a line for each domain, once the turn is over

    @property
    def title(self) -> str:
        return f"Turn {self.turn}: {self.date}"


def public(campaign: Campaign, domain: str = "") -> Actor:
    """Who reads what is shared: a domain's players, or else all of them. Rivals share only what everyone knows."""
    if domain:
        return campaign.player(domain)
    sides = {holder.owner for holder in campaign.view().holders()} - {STEWARD, GM.side}
    return Actor("The players", sides.pop() if len(sides) == 1 else EVERYONE)


@dataclass(frozen=True)
class Edition:
    campaign: Campaign
    actor: Actor = GM
    domain: str = ""
    turn: int | None = None  # the one that a post tells; by default the last to have finished
    foundry: int = 12  # the version to write for

    @property
    def is_gms(self) -> bool:
        return self.actor.side == GM.side

    @cached_property
    def view(self) -> View:
        return self.views[0]

    @cached_property
    def views(self) -> list[View]:
        """The chosen domain's; or, with none chosen, those of all that the reader runs."""
        first = self.campaign.view(self.actor, self.domain)
        own = [holder.id for holder in first.holders() if sees(self.actor.side, holder.owner) and not self.domain]
        return [first if name == first.id else self.campaign.view(self.actor, name) for name in own] or [first]

    def entries(self, since: int = 0) -> list[Entry]:
        entries = self.campaign.log(self.actor, since=since)
        return [entry for entry in entries if not self.domain or entry.domain in ("", self.view.id)]

    def highlights(self) -> list[Highlights]:
        """Of the whole campaign, a span at a time."""
        spans = [self.campaign.highlights(self.actor, self.domain, since=1)]
        while spans[-1].last_turn < self.view.turn:
            spans.append(self.campaign.highlights(self.actor, self.domain, since=spans[-1].last_turn + 1))
        return spans

    def accounts(self, since: int = 0) -> list[Account]:
        """The story as it stands: what was undone is gone from it, and so is the undoing."""
        entries = [entry for entry in self.entries(since) if entry.status == "live"]
        summaries = {
            turn: [line.text for entry in each for line in entry.lines if line.kind == "summary"]
            for turn, each in itertools.groupby(sorted(entries, key=lambda e: e.turn), lambda e: e.turn)
        }
        moves = {each.turn: list(map(self._told, each.passages)) for each in chronicle.chapters(self.view, entries)}
        return [
            Account(turn, self.view.date_of(turn), moves.get(turn, []), summary)
            for turn, summary in summaries.items()
            if summary or turn in moves
        ]

    def account(self) -> Account:
        turn = self.view.turn if self.turn is None else self.turn
        if found := next((account for account in self.accounts(turn) if account.turn == turn), None):
            return found
        if any(e.turn == turn and line.kind == "summary" for e in self.campaign.log(since=turn) for line in e.lines):
            return Account(turn, self.view.date_of(turn), [], ["Nothing happened that every side knows of."])
        if not (turns := [account.turn for account in self.accounts()]):
            raise Refusal("No turn has been played yet.")
        raise Refusal(f"Turn {turn} is not in the chronicle, which runs from turn {turns[0]} to turn {turns[-1]}.")

    def moved(self, shifts: Iterable[Shift]) -> str:
        names = {holder.id: f"{holder.name} " for holder in self.view.holders() if len(self.view.domains) > 1}
        titles = self.view.stat_titles
        return ", ".join(
            f"{names.get(s.domain, '')}{titles.get(s.stat, s.stat)} {s.before:,} → {s.after:,}" for s in shifts
        )

    def _told(self, passage: chronicle.Passage) -> Told:
        entry = passage.entry
        text, secrets = (" ".join(s.text for s in passage.sentences if s.secret == kept) for kept in (False, True))
        why = f"Why ({entry.who}): {entry.why}" * bool(entry.why)
        text, secrets = (text, f"{secrets} {why}") if entry.audience == GM.side else (f"{text} {why}", secrets)
        names = {holder.id: holder.name for holder in self.view.holders() if len(self.view.domains) > 1}
        phase = ", ".join(filter(None, [entry.phase, names.get(entry.domain)]))
        return Told(phase, passage.event, text.strip(), secrets.strip(), self.moved(passage.shifts))
