"""What a colony can be ordered to do about a running event. An errand stands, and is tried each month at step 1."""

from demesne.engine.state import Ongoing
from demesne.engine.turn import Turn
from demesne.systems.colony.moments import this_month
from demesne.systems.colony.rules import buildings, factions, labour, officers
from demesne.systems.colony.rules.country import places
from demesne.systems.colony.rules.expeditions import FIGHT
from demesne.systems.colony.rules.expeditions import MOVE as MOVE
from demesne.systems.colony.rules.labour import ATTEND
from demesne.systems.colony.state import Colony

LEAVE, PARLEY, RANSOM, STOP = "leave", "parley", "ransom", "stop"
ERRANDS = {
    LEAVE: "Leave it be",
    FIGHT: "Send the company to fight, in place of its trips",
    ATTEND: "Give an officer and one group to it, for a leadership check each month",
    PARLEY: "Send envoys each month, until they get a hearing",
    RANSOM: "Pay 1 treasure a head",
    MOVE: "Move the colony: a month's work for everyone, and every building to repair",
    STOP: "Put an end to it",
}
LEFT_BEHIND = ("ill_chosen_ground", "river_raiders")  # by a colony that moves


def settles(colony: Colony, turn: Turn, trouble: Ongoing) -> bool:
    """Run this month's errand, and say whether that is the end of the trouble. The company fights before step 1."""
    errand = colony.errands.get(trouble.id)
    if errand == ATTEND:
        return _attend(colony, turn)
    if errand == PARLEY and trouble.place in colony.factions:
        return factions.react(colony, turn, trouble.place) >= factions.TALKATIVE
    if errand == RANSOM:
        return _ransom(colony, turn, sum(trouble.tally.values()))
    if errand == MOVE:
        move(colony, turn)
    return errand == MOVE


def _attend(colony: Colony, turn: Turn) -> bool:
    staff = [colony.officers[key] for key in officers.at_home(colony)]
    if not staff:
        turn.tell("There is no officer at home to see to it.")
        return False
    solved = officers.leadership_check(colony, turn, max(staff, key=lambda officer: officer.leadership)).passed
    if solved:
        # The errand that kept the group from its work ends here, and the month does not.
        this_month(turn, labour.IDLE, 1)
    return solved


def _ransom(colony: Colony, turn: Turn, price: int) -> bool:
    if price > colony.treasure:
        turn.tell(f"The ransom is {price} treasure, and the colony has {colony.treasure}.")
        return False
    colony.treasure -= price
    turn.tell(f"The colony pays a ransom of {price} treasure.")
    return True


def devastate(colony: Colony, turn: Turn) -> None:
    buildings.damage(colony, turn, {kind: count for kind, count in colony.buildings.items() if count})


def move(colony: Colony, turn: Turn) -> None:
    """The buildings go along in pieces, and are put up again as repairs."""
    turn.highlight(f"{colony.name} is pulled down and carted to new ground.")
    devastate(colony, turn)
    if not colony.has(labour.MOVING):
        this_month(turn, labour.MOVING, note="Everyone is busy moving the colony")
    places.move(colony, places.free_ground(colony, 1))
    for trouble in [each for each in colony.events.values() if each.event in LEFT_BEHIND]:
        turn.system.events.end(trouble, colony, turn)
