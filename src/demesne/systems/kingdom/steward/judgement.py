"""How the steward reads the kingdom."""

from typing import NamedTuple

from demesne.systems.kingdom.edicts import edict_yields
from demesne.systems.kingdom.scores import amount_of, consumption, control_dc, food_balance, score
from demesne.systems.kingdom.state import Kingdom
from demesne.systems.kingdom.tables import ECONOMY, LOYALTY, SCORES, STABILITY


class Stance(NamedTuple):
    """The kingdom claims hexes only while it stays within all of these."""

    roll_needed: int  # on the d20, for an Economy or a Stability check
    unrest: int
    consumption: int  # apart from what the edicts cost, and a tenth of the Treasury
    claims: int  # a turn


STANCES = {"cautious": Stance(2, 0, 2, 1), "balanced": Stance(6, 2, 3, 2), "expansionist": Stance(9, 3, 5, 12)}
# Economy and Stability are rolled every turn, and Loyalty only now and then.
IMPORTANCE = {ECONOMY: 1.1, LOYALTY: 0.7, STABILITY: 1.0}


def roll_needed(kingdom: Kingdom, name: str) -> int:
    return control_dc(kingdom) + kingdom.unrest - score(kingdom, name)


def weights(kingdom: Kingdom) -> dict[str, float]:
    """What one point of each score is worth just now, from about 0.2 to 2."""
    return {name: IMPORTANCE[name] * min(max(roll_needed(kingdom, name) + 6, 3), 22) / 11 for name in SCORES}


def spare(kingdom: Kingdom) -> int:
    """The BP that can be spent, leaving the reserve and next turn's Consumption."""
    return kingdom.treasury - kingdom.orders.reserve - consumption(kingdom)


def can_grow(kingdom: Kingdom) -> bool:
    stance = STANCES[kingdom.orders.stance]
    worst = max(roll_needed(kingdom, ECONOMY), roll_needed(kingdom, STABILITY), roll_needed(kingdom, LOYALTY) - 5)
    hunger = food_balance(kingdom) - amount_of(edict_yields(kingdom), "consumption") - max(0, kingdom.treasury) // 10
    return worst <= stance.roll_needed and kingdom.unrest <= stance.unrest and hunger <= stance.consumption


def wants_land(kingdom: Kingdom) -> bool:
    eager = kingdom.used.get("claims", 0) < STANCES[kingdom.orders.stance].claims
    return eager and spare(kingdom) >= 3 and can_grow(kingdom)
