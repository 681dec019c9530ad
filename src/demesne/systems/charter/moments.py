"""The turn's windows, and how long a timed effect lasts."""

from demesne.engine.state import Moment
from demesne.engine.turn import Turn

DOWNTIME, PROJECTS = "downtime", "projects"
EVENT_CHECK, TURN_ENDS = "check_for_event", "turn_ends"


def for_turns(turn: Turn, turns: int, target: str, amount: int = 0, note: str = "") -> None:
    """Leave an effect on the coming turns. One that arises before the Event phase waits for this turn to end."""
    step, this_turns_end = turn.world.step, Moment(turn.world.now, TURN_ENDS)
    begins = None if step in ("", EVENT_CHECK) else this_turns_end
    turn.affect(target, amount, begins=begins, until=turn.next(TURN_ENDS, turns + bool(step)), note=note)
