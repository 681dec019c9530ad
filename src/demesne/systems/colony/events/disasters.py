"""Sickness, weather and plain bad luck."""

from demesne.engine.events import CONTINUES, ENDED, Need, Outcome
from demesne.engine.state import Ongoing
from demesne.engine.turn import NoTarget, Turn
from demesne.systems.colony.events import errands
from demesne.systems.colony.events.common import (
    chance,
    damage_some,
    destroy_some,
    lose_groups,
    morale,
    percent_of_people,
)
from demesne.systems.colony.events.errands import LEAVE, MOVE
from demesne.systems.colony.events.table import Lasting, events
from demesne.systems.colony.moments import this_month
from demesne.systems.colony.rules import company, officers, people, sites
from demesne.systems.colony.state import Colony
from demesne.systems.colony.tables import DAYS, FOOD

STORM_WEEKS = 2


@events.add(1, "Rats")
def rats(colony: Colony, turn: Turn) -> None:
    """The sacks in the storehouse are moving.

    A quarter of the food is lost.
    """
    turn.tell(f"The rats eat {colony.lose(FOOD, colony.food // 4):,} food.")


@events.add(2, "Fever", themes=("disease",))
def fever(colony: Colony, turn: Turn) -> None:
    """It starts with a headache, and nobody from home has a name for it.

    1d20 - 5 percent of the people die.
    """
    percent = turn.roll("1d20", "Percentage lost, plus 5") - 5
    if not people.lose(colony, turn, percent_of_people(colony, percent), "taken by the fever"):
        turn.tell("Everyone pulls through.")


@events.add(3, "Foul Weather")
def foul_weather(colony: Colony, turn: Turn) -> None:
    """For a fortnight the wind sits in the wrong quarter, and the trails run like rivers.

    Every voyage and expedition of this month takes two weeks longer.
    """
    for voyage in colony.voyages.values():
        voyage.delay += STORM_WEEKS
    if colony.voyages:
        turn.tell("Every ship at sea loses two weeks.")
    this_month(turn, "voyage_delay", STORM_WEEKS)
    if party := colony.away:
        rations, fodder = company.rations(colony, party, STORM_WEEKS * DAYS)
        issued = colony.lose(FOOD, rations + fodder)
        party.rations += min(issued, rations)
        turn.tell(f"The company sits it out, and draws {issued} more food.")


@events.add(10, "The Lost Colony", needs=Need("a company that is out this month", lambda colony: colony.away))
def lost_colony(colony: Colony, turn: Turn) -> None:
    """The company comes home to cold hearths, laid tables, and one word cut into a gatepost.

    Everyone at home is gone, and all the food. Clearing a new site 1d6 hexes away brings back half of the people.
    """
    if not colony.away:
        raise NoTarget
    turn.tell(f"The stores have been emptied of {colony.lose(FOOD, colony.food):,} food.")
    vanished = people.lose(colony, turn, sum(people.at_home(colony)), "gone without trace")
    for key in sorted(officers.at_home(colony), key=lambda key: key == colony.leader):
        turn.tell(f"{colony.officers[key].name} is gone with them.")
        officers.remove(colony, turn, key)
    site = sites.report(colony, turn, turn.roll("1d6", "Hexes to where the trail ends"))
    site.captives = vanished // 2
    if site.captives:
        turn.tell(f"The trail ends there. Clearing it would bring back {people.heads(site.captives)}.")


@events.add(14, "The Flux", themes=("disease",))
def flux(colony: Colony, turn: Turn) -> None:
    """Somebody dug the latrines uphill of the well.

    1d3 groups die, and morale -1.
    """
    lose_groups(colony, turn, "1d3", "dead of dysentery")
    morale(turn, -1)


def threaten(colony: Colony, turn: Turn, danger: Ongoing) -> None:
    if chance(turn, 10, "The disaster returns"):
        turn.tell("The ground was ill chosen, and disaster strikes it again.", kind="event")
        errands.devastate(colony, turn)


@events.add(16, "Ill-Chosen Ground", course=Lasting(monthly=threaten, errands=(LEAVE, MOVE), ends="Moving the colony."))
def ill_chosen_ground(colony: Colony, turn: Turn, danger: Ongoing) -> Outcome:
    """Flood, fire or landslip shows why such a fine spot was standing empty.

    Every building is damaged. It has a 10% chance of returning each month, until everyone spends a month moving.
    """
    errands.devastate(colony, turn)
    ways = {"stay": "Repair in place, and risk it again", "move": "Move, which takes everyone the month"}
    if turn.choose("move", "Does the colony stay?", ways) == "move":
        errands.move(colony, turn)
        return ENDED
    return CONTINUES


@events.add(18, "A Cruel Season")
def cruel_season(colony: Colony, turn: Turn) -> None:
    """The prospectus called the climate mild.

    3d8 percent of the people die.
    """
    people.lose(colony, turn, percent_of_people(colony, turn.roll("3d8", "Percentage lost")), "dead of exposure")


@events.add(28, "Sinkhole")
def sinkhole(colony: Colony, turn: Turn) -> None:
    """The street sags, sighs and is gone. A torch dropped after it falls for a long time.

    1d4 buildings are lost, and a site opens under the colony.
    """
    destroy_some(colony, turn, turn.roll("1d4", "Buildings lost"))
    sites.report(colony, turn, 0)


@events.add(33, "Gale")
def gale(colony: Colony, turn: Turn) -> None:
    """By morning there is thatch in the treetops and a boat in the square.

    1d6 buildings are damaged.
    """
    damage_some(colony, turn, turn.roll("1d6", "Buildings damaged"))
