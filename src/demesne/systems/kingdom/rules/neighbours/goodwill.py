"""What a neighbour makes of the kingdom's deeds."""

from typing import Literal

from demesne.engine.lines import NOTABLE
from demesne.engine.state import GM
from demesne.engine.turn import Turn
from demesne.systems.kingdom.derived.armies import station
from demesne.systems.kingdom.derived.geography import neighbours
from demesne.systems.kingdom.rules.diplomacy import ATTITUDES, PACTS
from demesne.systems.kingdom.state import Kingdom

Deed = Literal["gifts", "claims", "pacts_left", "attacks", "trespass"]

A_STEP = 6  # so much Goodwill, either way, moves its attitude
BP_A_POINT, MOST_FOR_GIFTS = 5, 3
FAIR_SHARE = 10  # percent: any more, and a pact is tilted our way


def note_deed(kingdom: Kingdom, realm: str, deed: Deed, amount: int = 1) -> None:
    """For it to weigh after the Event phase, if it is a neighbour that acts."""
    if mind := kingdom.dispositions.get(realm):
        mind.deeds[deed] = mind.deeds.get(deed, 0) + amount


def realms_beside(kingdom: Kingdom, hex: str) -> list[str]:
    owners = (kingdom.atlas.realms.get(name, "") for name in neighbours(kingdom, hex))
    return [*filter(None, dict.fromkeys(owners))]


def reasons(kingdom: Kingdom, realm: str) -> dict[str, int]:
    """What this turn adds to its Goodwill."""
    neighbour, deeds = kingdom.neighbours[realm], kingdom.dispositions[realm].deeds
    fair = neighbour.relation in PACTS and all(share <= FAIR_SHARE for share in neighbour.shares.values())
    camps = (station(kingdom, army) for army in kingdom.armies.values() if army.deployed and not army.realm)
    menaced = neighbour.relation != "alliance" and any(realm in realms_beside(kingdom, hex) for hex in camps if hex)
    found = {
        "a fair pact": int(fair),
        "gifts": min(MOST_FOR_GIFTS, deeds.get("gifts", 0) // BP_A_POINT),
        "claims beside its land": -deeds.get("claims", 0),
        "an army beside its land": -menaced,
        "a pact left": -3 * deeds.get("pacts_left", 0),
    }
    return {reason: amount for reason, amount in found.items() if amount}


def weigh_deeds(kingdom: Kingdom, turn: Turn, realm: str) -> None:
    neighbour, mind, found = kingdom.neighbours[realm], kingdom.dispositions[realm], reasons(kingdom, realm)
    leaning = (mind.goodwill > 0) - (mind.goodwill < 0)
    change = sum(found.values()) or -leaning
    if not change:
        return
    mind.goodwill += change
    why = ", ".join(f"{amount:+} for {reason}" for reason, amount in found.items()) or "it fades"
    turn.tell(f"The Goodwill of {neighbour.name} is {mind.goodwill:+}: {why}.", to=GM, kind="detail")
    if abs(mind.goodwill) >= A_STEP:
        rank = ATTITUDES.index(neighbour.attitude) + (1 if mind.goodwill > 0 else -1)
        mind.goodwill = 0
        if 0 <= rank < len(ATTITUDES):
            neighbour.attitude = ATTITUDES[rank]
            turn.highlight(f"{neighbour.name} has become {neighbour.attitude}.", NOTABLE)
