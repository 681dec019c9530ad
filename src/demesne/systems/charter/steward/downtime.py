"""The steward's downtime."""

from collections.abc import Iterator

from demesne.engine.actions import Action
from demesne.systems.charter.actions.downtime import Assuage, Bolster
from demesne.systems.charter.derived.scores import event_score, threshold, upkeep
from demesne.systems.charter.events.problems import enough_hospitals, problems
from demesne.systems.charter.state import Charter
from demesne.systems.charter.tables import MAGIC


def spare(charter: Charter) -> int:
    return max(0, charter.resource_units - upkeep(charter))


def worth_spending(charter: Charter) -> int:
    """Extra RU are dear, so they go only towards keeping Unrest from costing a hex."""
    danger = charter.unrest + len(problems(charter)) - charter.numbers["hex_loss_unrest"] + 1
    return max(0, min(danger, spare(charter)))


def keep_order(charter: Charter) -> Iterator[Action[Charter]]:
    curable = charter.running("cult_activity") or (charter.running("mystical_plague") and enough_hospitals(charter))
    if curable and event_score(charter, MAGIC) == threshold(charter) - 1:
        bolster = Bolster(MAGIC)
        if bolster.price(charter) <= spare(charter):
            yield bolster
    assuage = Assuage()
    while charter.unrest > charter.orders.tolerance:
        if assuage.price(charter) > spare(charter) or assuage.objection(charter):
            return
        yield assuage
