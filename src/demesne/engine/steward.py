"""Standing orders: who plays when nobody does."""

from collections.abc import Iterable
from typing import Generic

import msgspec

from demesne.engine.actions import Action
from demesne.engine.questions import Question
from demesne.engine.state import D, Domain


class Steward(Generic[D]):
    """Decides from the state alone, without dice or memory, so that a paused turn resumes as it would have."""

    under_orders = False  # the action that it has just proposed is from someone's plan

    def proposals(self, domain: D, window: str) -> Iterable[Action[D]]:
        """Actions for a window. Each is taken, or passed over if refused, before the next is asked for."""
        return ()

    def answer(self, domain: D, question: Question) -> str:
        return question.default


def standing_orders(domain: Domain) -> dict[str, int | str]:
    """The single values in a domain's `orders`, where a system keeps what its steward goes by."""
    orders = msgspec.to_builtins(getattr(domain, "orders", None))
    return {name: value for name, value in orders.items() if isinstance(value, int | str)} if orders else {}
