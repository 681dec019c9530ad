"""The windows of a kingdom's turn, and the points at which its effects end."""

from demesne.engine.state import Moment
from demesne.engine.turn import Turn

EDICT, INCOME = "edict", "income"
UPKEEP_ENDS, EVENTS_BEGIN, TURN_ENDS = "upkeep_ends", "events_begin", "turn_ends"

YEAR = 12


def next_upkeep(turn: Turn) -> Moment:
    return turn.next(UPKEEP_ENDS)


def next_event_phase(turn: Turn, months: int = 1) -> Moment:
    """The end of what lasts until the next Event phase, or for so many months."""
    moment = turn.next(EVENTS_BEGIN, months)
    return Moment(moment.turn, TURN_ENDS) if turn.world.rulings.event_modifiers == "phase_ends" else moment


def after_next_event_phase(turn: Turn) -> Moment:
    return Moment(turn.next(EVENTS_BEGIN).turn, TURN_ENDS)
