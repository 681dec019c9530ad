"""What the colony's actions have in common."""

from demesne.engine.actions import Action
from demesne.engine.fields import Field, amount
from demesne.systems.colony.moments import PLANNING
from demesne.systems.colony.state import Colony
from demesne.systems.colony.tables import MOST


def how_many(help: str, low: int = 0) -> Field:
    return amount(help, low, MOST)


class Planning(Action[Colony], frozen=True):
    windows = PLANNING
