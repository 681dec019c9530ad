"""The week. Everyone declares orders; then each step runs for every settlement before the next begins."""

from collections.abc import Callable

from demesne.engine.steps import Step, point, step, window
from demesne.engine.turn import Turn
from demesne.systems.settlement import diplomacy, growth, mining, projects, war
from demesne.systems.settlement.events import roll_for_events
from demesne.systems.settlement.modifiers import TITLES
from demesne.systems.settlement.moments import ATTACK, ORDERS, PREPARE, REACH_OUT, SELL, WEEK_ENDS, WORK
from demesne.systems.settlement.state import Order, Settlement, Week

# The rule for each order, by the step that carries it out.
RULES: dict[str, dict[str, Callable[[Settlement, Turn, Order], None]]] = {
    PREPARE: {"produce": mining.produce, "defend": war.defend},
    REACH_OUT: {"establish_connection": diplomacy.establish_connection, "spy": diplomacy.spy},
    ATTACK: {"raid": war.attack, "invade": war.attack},
    WORK: {
        "build": projects.work_on,
        "craft": projects.work_on,
        "recover": growth.recover,
        "tech_enhancement": growth.tech_enhancement,
        "train": growth.train,
    },
    SELL: {"sell_product": mining.sell_product},
}
STEP_OF = {action: stage for stage, rules in RULES.items() for action in rules}
_PRECEDENCE = {action: place for place, action in enumerate(STEP_OF)}


def _carry_out(settlement: Settlement, turn: Turn, stage: str) -> None:
    orders = list(settlement.declared.pop(stage, {}).values())
    if len(orders) > 1:
        # What has a fixed price goes before the projects, which would otherwise spend the gold set aside for it.
        orders.sort(key=lambda order: (not order.gp, _PRECEDENCE[order.action]))
    for order in orders:
        if order.target and (place := settlement.world.place(order.target)).ended:
            turn.tell(f"{TITLES[order.action]} is called off, since {place.name} is no more.")
        elif order.gp > settlement.treasury:
            turn.tell(f"{TITLES[order.action]} is called off, for want of {order.gp:,} gp.")
        else:
            RULES[stage][order.action](settlement, turn, order)


def prepare(settlement: Settlement, turn: Turn) -> None:
    _carry_out(settlement, turn, PREPARE)


def reach_out(settlement: Settlement, turn: Turn) -> None:
    _carry_out(settlement, turn, REACH_OUT)


def attack(settlement: Settlement, turn: Turn) -> None:
    _carry_out(settlement, turn, ATTACK)
    war.face_threats(settlement, turn)


def _unattended_projects(settlement: Settlement) -> bool:
    return settlement.rulings.project_actions == "to_start" and bool(settlement.projects)


def work(settlement: Settlement, turn: Turn) -> None:
    if _unattended_projects(settlement):
        orders = settlement.declared.setdefault(WORK, {})
        for name in settlement.projects:
            action = settlement.world.catalogue[name].action
            orders.setdefault(f"{action}_{name}", Order(action, name))
    _carry_out(settlement, turn, WORK)


def sell(settlement: Settlement, turn: Turn) -> None:
    _carry_out(settlement, turn, SELL)


def take_stock(settlement: Settlement, turn: Turn) -> None:
    settlement.week = Week()
    if settlement.guessed:
        settlement.declared, settlement.guessed = {}, False
    if settlement.connections or settlement.spies:
        diplomacy.review_ties(settlement, turn)
    growth.grow_yearly(settlement, turn)
    growth.rise(settlement, turn)


STEPS: list[Step[Settlement]] = [
    window("Orders", ORDERS, "Declare the week's actions. Rivals learn of them only as they happen."),
    step("Muster", "Produce and Defend", prepare, when=lambda each: PREPARE in each.declared),
    step("Abroad", "Connections and spies", reach_out, when=lambda each: REACH_OUT in each.declared),
    step("War", "Raids and invasions", attack, when=lambda each: ATTACK in each.declared or each.threats),
    step("Work", "Work", work, when=lambda each: WORK in each.declared or _unattended_projects(each)),
    step("Mine", "Mining", mining.mine),
    step("Market", "Sales", sell, when=lambda each: SELL in each.declared),
    step("Event", "Event roll", roll_for_events),
    step("Close", "Taking stock", take_stock),
    point("Close", WEEK_ENDS, "the week ends"),
]
