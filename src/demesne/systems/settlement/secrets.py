"""What a side does not know: its rivals' orders, visitors, scouts and spies, and what the GM has in store."""

from demesne.engine.state import sees
from demesne.systems.settlement.actions.base import Declaration
from demesne.systems.settlement.derived.land import hide_unexplored
from demesne.systems.settlement.moments import ANSWER, ATTACK, GATE, ORDERS, PREPARE, REACH_OUT, SELL, THREATS
from demesne.systems.settlement.state import Highlands, Settlement, StandingOrders
from demesne.systems.settlement.steward import SettlementSteward


def hide(world: Highlands, side: str) -> None:
    hide_unexplored(world)
    rivals = [settlement for settlement in world.domains.values() if not sees(side, settlement.owner)]
    for settlement in world.domains.values():
        settlement.threats = {}
    for rival in rivals:
        rival.declared, rival.spies, rival.orders, rival.guessed = {}, {}, StandingOrders(), True
        rival.week.actions, rival.visit = 0, None
        for partner, held in list(rival.connections.items()):
            for form in [form for form in held if rival.tables.connections[form].fleeting]:
                rival.disconnect(partner, form)
    if world.step in (PREPARE, REACH_OUT, ATTACK, THREATS, ANSWER, SELL, GATE):
        # These steps wait only for those with something to do in them, and who that is would tell.
        world.waiting = [name for name, settlement in world.domains.items() if not settlement.ended]
    for rival in rivals:
        if world.step == ORDERS and rival.id not in world.waiting and not rival.ended:
            _guess_orders(rival)


def _guess_orders(rival: Settlement) -> None:
    """A rival that has sealed its orders would otherwise sit out this week of a forecast."""
    for action in SettlementSteward().proposals(rival, ORDERS):
        if isinstance(action, Declaration) and action.refusal(rival) is None:
            action.declare(rival)
