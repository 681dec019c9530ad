"""The windows and the point of a colony's month, and spans of time counted from them."""

from demesne.engine.state import Moment
from demesne.engine.turn import Turn

OUTFITTING = "outfitting"
FIRST_ORDERS = "first_orders"
WEEKLY_ORDERS = ("orders_for_week_2", "orders_for_week_3", "orders_for_week_4")
EXPEDITION = "expedition"
MARKET = "market"
SHIPS = "ships"
MONTH_ENDS = "month_ends"
ORDERS = "orders"
PLANNING = (ORDERS, FIRST_ORDERS, *WEEKLY_ORDERS)


def this_month(turn: Turn, target: str, amount: int = 0, note: str = "") -> None:
    turn.affect(target, amount, until=turn.next(MONTH_ENDS), note=note)


def for_months(turn: Turn, months: int, target: str, amount: int = 0, note: str = "") -> None:
    """An effect that begins with next month."""
    turn.affect(target, amount, begins=turn.next(MONTH_ENDS), until=months_on(turn, months + 1), note=note)


def months_on(turn: Turn, months: int) -> Moment:
    return turn.next(MONTH_ENDS, months)
