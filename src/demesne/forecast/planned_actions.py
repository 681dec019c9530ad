"""A plan's actions, taken in each future at the first chance, before the steward's own."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from demesne.engine.actions import DONE, Action
from demesne.engine.questions import Question
from demesne.engine.state import Domain
from demesne.engine.steward import Steward
from demesne.engine.system import System
from demesne.errors import Refusal

NO_CHANCE = "Its phase never came."


class PlannedAction(NamedTuple):
    action: str
    fields: dict[str, Any]

    def __str__(self) -> str:
        return " ".join([self.action, *(f"{name}={value}" for name, value in self.fields.items())])


class PlanSteward(Steward[Any]):
    """A steward under orders. `done` among them ends a window with no more of the steward's own ideas."""

    def __init__(self, system: System[Any], domain: str, orders: list[PlannedAction]) -> None:
        self.system, self.domain, self.orders = system, domain, orders
        self.begin()

    def begin(self) -> None:
        self.next, self.under_orders = 0, False
        self.refused: list[tuple[int, str]] = []
        self.ordered: set[tuple[int, type[Action[Any]]]] = set()  # by turn, what the steward must not replace

    def unmet(self) -> list[tuple[int, str]]:
        return self.refused + [(place, NO_CHANCE) for place in range(self.next, len(self.orders))]

    def at_once(self, domain: Domain) -> Iterator[Action[Any]]:
        """The leading orders that need no window."""
        while self.next < len(self.orders) and self.orders[self.next].action != DONE and not self._kind().windows:
            yield from self._carry_out(domain)

    def proposals(self, domain: Domain, window: str) -> Iterator[Action[Any]]:
        while domain.id == self.domain and self.next < len(self.orders):
            if self.orders[self.next].action == DONE:
                self.next += 1
                return
            if self._kind().windows and window not in self._kind().windows:
                break
            yield from self._carry_out(domain)
        self.under_orders = False  # the last one may have been cut short by what it set off
        usual = self.system.steward.proposals(domain, window)
        if self.ordered and domain.id == self.domain:
            usual = (action for action in usual if (domain.world.now, type(action)) not in self.ordered)
        yield from usual

    def answer(self, domain: Domain, question: Question) -> str:
        return self.system.steward.answer(domain, question)

    def _kind(self) -> type[Action[Any]]:
        return self.system.actions_by_id[self.orders[self.next].action]

    def _carry_out(self, domain: Domain) -> Iterator[Action[Any]]:
        kind, place = self._kind(), self.next
        self.next += 1
        try:
            action = kind.read(domain, self.orders[place].fields)
        except Refusal as refusal:
            self.refused.append((place, str(refusal)))
            return
        if reason := action.refusal(domain):
            self.refused.append((place, reason))
        else:
            if kind.replaces_last:
                self.ordered.add((domain.world.now, kind))
            self.under_orders = True
            yield action
            self.under_orders = False
