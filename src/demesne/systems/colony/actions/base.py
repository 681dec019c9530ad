"""Fields that several actions share. Their options come from the tables in force, which house rules can add to."""

from collections.abc import Callable, Collection, Mapping

from demesne.engine.fields import Field, amount, choice
from demesne.engine.typed import titled
from demesne.systems.colony.state import Colony
from demesne.systems.colony.tables import MOST


def how_many(help: str, low: int = 0) -> Field:
    return amount(help, low, MOST)


def among(help: str, options: Callable[[Colony], Collection[str]]) -> Field:
    def worded(colony: Colony, chosen: object) -> Mapping[str, str]:
        found = options(colony)
        return found if isinstance(found, Mapping) else {option: titled(option) for option in found}

    return choice(help, worded)
