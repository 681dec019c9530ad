"""The turn's windows, and how long a timed effect lasts."""

from demesne.engine.state import Moment
from demesne.engine.turn import Turn

DOWNTIME, PROJECTS = "downtime", "projects"
EVENT_CHECK, TURN_ENDS = "check_for_event", "turn_ends"


def for_turns(turn: Turn, turns: int, target: str, amount: int = 0, note: str = "") -> None:
    """Leave an effect on the coming turns. One that arises before the Event phase waits for this turn to end."""
    world, order = turn.world, turn.system.order
    early = world.step and order[world.step] < order[EVENT_CHECK]
    until = Moment(world.turn + bool(world.step) + turns, TURN_ENDS)
    turn.affect(target, amount, begins=Moment(world.now, TURN_ENDS) if early else None, until=until, note=note)
