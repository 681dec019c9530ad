"""The stages of a week, by the ids of their steps."""

from demesne.engine.state import Moment
from demesne.engine.turn import Turn

ORDERS, WEEK_ENDS = "orders", "week_ends"
PREPARE, REACH_OUT, ATTACK, WORK, SELL = "prepare", "reach_out", "attack", "work", "sell"
THREATS, ANSWER, GATE = "face_threats", "answer_visitor", "roll_for_visitor"

BEFORE_WORK_ENDS = ("", ORDERS, PREPARE, REACH_OUT, ATTACK, THREATS, WORK)


def after_weeks(turn: Turn, weeks: int) -> Moment:
    """The end of so many working weeks. A week whose work is over does not count."""
    return Moment(turn.world.now + weeks - (turn.world.step in BEFORE_WORK_ENDS), WEEK_ENDS)
