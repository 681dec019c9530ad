"""The steward: it keeps Unrest down, puts a node in every hex, and grows only as fast as its weakest trait."""

from collections.abc import Iterable

from demesne.engine.actions import Action
from demesne.engine.questions import Question
from demesne.engine.steward import Steward
from demesne.systems.charter.moments import DOWNTIME
from demesne.systems.charter.state import Charter
from demesne.systems.charter.steward import downtime, growth

# A point in four traits, from which the cheapest projects can all be reached.
FIRST_CHOICES = {
    "patron": "open",
    "free_point": "magic",
    "focus": "production",
    "first": "accord",
    "second": "technology",
}


class CharterSteward(Steward[Charter]):
    def proposals(self, domain: Charter, window: str) -> Iterable[Action[Charter]]:
        if domain.orders.stance == "idle":
            return ()
        if window != DOWNTIME:
            return growth.choose_projects(domain)
        return downtime.keep_order(domain) if domain.events or domain.unrest > domain.orders.tolerance else ()

    def answer(self, domain: Charter, question: Question) -> str:
        if question.topic == "extra":
            return str(min(question.high or 0, downtime.worth_spending(domain)))
        preferred = FIRST_CHOICES.get(question.topic, "")
        return preferred if preferred in question.options else question.default
