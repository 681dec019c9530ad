"""The stages of a week, by the ids of their steps."""

from demesne.engine.state import Moment
from demesne.engine.turn import Turn

ORDERS, WEEK_ENDS = "orders", "week_ends"
PREPARE, REACH_OUT, ATTACK, WORK, SELL = "prepare", "reach_out", "attack", "work", "sell"
EVENTS = "roll_for_events"

BEFORE_WORK_ENDS = ("", ORDERS, PREPARE, REACH_OUT, ATTACK, WORK)


def after_weeks(turn: Turn, weeks: int) -> Moment:
    """The end of so many working weeks. Once this week's events are rolled, its work is over and it does not count."""
    return turn.next(WEEK_ENDS, weeks + (turn.world.step == EVENTS))
