"""How a popular demand runs its course, whatever is demanded."""

from demesne.engine.events import CONTINUES, ENDED, Outcome
from demesne.engine.state import Ongoing
from demesne.engine.turn import Turn
from demesne.systems.kingdom.events.table import for_good
from demesne.systems.kingdom.rules.checks import check
from demesne.systems.kingdom.state import Kingdom
from demesne.systems.kingdom.tables import LOYALTY

IMPATIENCE = ("1d4-1", "1d4", "1d4+1")  # the Unrest of the second, third and fourth month of waiting
RESPONSES = {
    "wait": "Let them grumble",
    "suppress": "Suppress it: a Loyalty check, and Loyalty -2 and Unrest +1 either way",
}


def press_demand(kingdom: Kingdom, turn: Turn, demand: Ongoing, response: str) -> Outcome:
    if response == "suppress":
        silenced = check(kingdom, turn, LOYALTY).passed
        for_good(turn, loyalty=-2)
        kingdom.stir(1)
        if silenced:
            return ENDED
    if demand.age == 1:
        kingdom.stir(1)
    elif demand.age > 1:
        kingdom.stir(turn.roll(IMPATIENCE[min(demand.age, 4) - 2], "Unrest"))
    if demand.age < 4:
        return CONTINUES
    turn.tell("The people give up asking.")
    return ENDED
