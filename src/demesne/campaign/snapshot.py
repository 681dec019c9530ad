"""A campaign as it stands, as one side knows it, and free of its file: what a forecast starts from."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

from msgspec import structs

from demesne.campaign.handlers.house_rules import moved_on, with_pack_added, with_pack_removed
from demesne.campaign.handlers.overrides import edited
from demesne.campaign.play.execution import find_domain
from demesne.campaign.play.pending import OpenMove, Pending
from demesne.campaign.validation import fault
from demesne.engine.form import Form
from demesne.engine.questions import Question
from demesne.engine.run.secrets import redacted
from demesne.engine.state import GM, Domain, Move, World, sees
from demesne.engine.system import System
from demesne.errors import Refusal
from demesne.house_rules.installing import rule_exists


@dataclass(frozen=True)
class Snapshot:
    system: System[Any]
    world: World[Any]
    unfinished: list[OpenMove]
    domain_id: str
    side: str

    @classmethod
    def known_to(cls, side: str, world: World[Any], pending: Pending, domain: str) -> Self:
        system = world.system
        if side == GM:
            return cls(system, world, pending.open, find_domain(world, domain), side)
        # Of the moves that wait for an answer, a side knows those that are asking it, and only their open rolls.
        asking = [held for held in pending.open if held.question and sees(side, held.question.to)]
        known = redacted(world, side, announced=[held.move for held in asking])
        tapes = [[given for given in held.tape if sees(side, given.audience)] for held in asking]
        unfinished = [structs.replace(held, tape=tape, lines=[]) for held, tape in zip(asking, tapes, strict=True)]
        due = [held for held in unfinished if _due(held.move, known)]
        return cls(known.system, known, due, find_domain(known, domain), side)

    @property
    def domain(self) -> Domain:
        domain: Domain = self.world.domains[self.domain_id]
        return domain

    @property
    def asking(self) -> OpenMove | None:
        return Pending(self.unfinished).asking(self.domain_id)

    @property
    def question(self) -> Question | None:
        return self.asking.question if self.asking else None

    def setting(self, values: dict[str, str]) -> Self:
        """As if the GM had set these values."""
        world = self.world.clone()
        for path, value in values.items():
            world, _ = edited(world, self.domain_id, path, value)
        for domain in world.domains.values():
            domain.recalculate()
        if wrong := fault(world):
            raise Refusal(f"That would not work: {wrong}.")
        return replace(self, world=world, unfinished=[held for held in self.unfinished if _due(held.move, world)])

    def repacked(self, without: Iterable[str], added: Form | None) -> Self:
        """As if the GM had removed some packs of house rules, and added one."""
        world = self.world
        for name in without:
            world = with_pack_removed(world, name)[0]
        world = with_pack_added(world, added)[0] if added else world
        system, world = world.system, moved_on(world)
        left = [held for held in self.unfinished if _due(held.move, world) and rule_exists(world, held.move)]
        return replace(self, system=system, world=world, unfinished=left)

    def answering(self, choice: str) -> Self:
        """As if the open question had been answered."""
        asked = self.asking
        if not (asked and asked.question):
            raise Refusal("No question is open.")
        answered = structs.replace(asked, tape=[*asked.tape, asked.reply(choice, "a plan")], question=None)
        return replace(self, unfinished=[answered if held is asked else held for held in self.unfinished])


def _due(move: Move, world: World[Any]) -> bool:
    if move.kind == "step":
        return move.rule == world.step and move.domain in world.waiting
    return move.kind == "action" or move in world.agenda
