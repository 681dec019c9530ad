"""Standing orders: who plays when nobody does."""

from collections.abc import Iterable
from typing import Generic

from demesne.engine.actions import Action
from demesne.engine.questions import Question
from demesne.engine.state import D


class Steward(Generic[D]):
    """Decides from the state alone, without dice or memory, so that a paused turn resumes as it would have."""

    def proposals(self, domain: D, window: str) -> Iterable[Action[D]]:
        """Actions for a window. Each is taken, or passed over if refused, before the next is asked for."""
        return ()

    def answer(self, domain: D, question: Question) -> str:
        return question.default
