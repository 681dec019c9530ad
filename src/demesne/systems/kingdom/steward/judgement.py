"""How the steward reads the kingdom."""

from typing import NamedTuple

from demesne.systems.kingdom.derived.scores import consumption, control_dc, food_balance, policies, score
from demesne.systems.kingdom.state import Kingdom
from demesne.systems.kingdom.tables import ECONOMY, LOYALTY, STABILITY


class Stance(NamedTuple):
    """The kingdom claims hexes only while it stays within all of these."""

    roll_needed: int  # on the d20, for an Economy or a Stability check
    unrest: int
    consumption: int  # apart from what edicts and embassies cost, and a tenth of the Treasury
    claims: int  # a turn


STANCES = {"cautious": Stance(2, 0, 2, 1), "balanced": Stance(6, 2, 3, 2), "expansionist": Stance(9, 3, 5, 12)}
# Economy and Stability are rolled every turn, and Loyalty only now and then.
IMPORTANCE = (1.1, 0.7, 1.0)
EVEN_ODDS = 11  # on a d20


def roll_needed(kingdom: Kingdom, name: str) -> int:
    return control_dc(kingdom) + kingdom.unrest - score(kingdom, name)


def rolls_needed(kingdom: Kingdom) -> tuple[int, int, int]:
    """For Economy, Loyalty and Stability."""
    dc = control_dc(kingdom) + kingdom.unrest
    return dc - score(kingdom, ECONOMY), dc - score(kingdom, LOYALTY), dc - score(kingdom, STABILITY)


def weights(kingdom: Kingdom) -> list[float]:
    """What one point of each score is worth just now, from about 0.2 to 2."""
    return [
        weight * min(max(roll + 6, 3), 22) / 11 for weight, roll in zip(IMPORTANCE, rolls_needed(kingdom), strict=True)
    ]


def spare(kingdom: Kingdom) -> int:
    """The BP that can be spent, leaving the reserve and next turn's Consumption."""
    return kingdom.treasury - kingdom.orders.reserve - consumption(kingdom)


def can_grow(kingdom: Kingdom) -> bool:
    stance = STANCES[kingdom.orders.stance]
    economy, loyalty, stability = rolls_needed(kingdom)
    if max(economy, loyalty - 5, stability) > stance.roll_needed or kingdom.unrest > stance.unrest:
        return False
    hunger = food_balance(kingdom) - policies(kingdom)["consumption"] - max(0, kingdom.treasury) // 10
    return hunger <= stance.consumption


def wants_land(kingdom: Kingdom) -> bool:
    eager = kingdom.used.get("claims", 0) < STANCES[kingdom.orders.stance].claims
    return eager and spare(kingdom) >= 3 and can_grow(kingdom)
