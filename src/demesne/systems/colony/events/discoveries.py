"""Sites, seams and salvage."""

from collections import Counter

from demesne.engine.turn import Turn
from demesne.systems.colony.events.common import chance, for_good, gain, site_within
from demesne.systems.colony.events.table import events
from demesne.systems.colony.moments import this_month
from demesne.systems.colony.rules import labour, officers, sites
from demesne.systems.colony.state import Colony
from demesne.systems.colony.tables import FOOD, MATERIALS


@events.add(39, "Not the First")
def not_the_first(colony: Colony, turn: Turn) -> None:
    """A plough turns up a coin of our own country, three centuries old. No history mentions a voyage.

    The ruins of a forgotten colony are a site 6 miles away.
    """
    sites.report(colony, turn, 1)


@events.add(67, "Gold Fever", themes=("colonial-tropes",))
def gold_fever(colony: Colony, turn: Turn) -> None:
    """Asked about gold, the neighbours point helpfully at some hills a long way from their own.

    50% chance of a site within 18 miles. Unless the leader passes a leadership check, 3d8 random groups bring in
    nothing this month.
    """
    if chance(turn, 50, "There is something there"):
        site_within(colony, turn, 18)
    if officers.leadership_check(colony, turn).passed:
        turn.tell("Everyone is kept at work.")
        return
    at_work = labour.share_out(colony, labour.workforce(colony, colony.away))
    groups = {f"{task} {n + 1}": task for task, count in at_work.items() if task != "build" for n in range(count)}
    gone = turn.sample(groups, turn.roll("3d8", "Groups that go digging"), "Which group")
    this_month(turn, labour.GOLD_FEVER, note="Groups are off digging for gold")
    for task, count in Counter(groups[name] for name in gone).items():
        this_month(turn, f"absent:{task}", count)


@events.add(68, "Directions")
def directions(colony: Colony, turn: Turn) -> None:
    """Over a shared pipe, a friendly hunter draws a map in the ashes.

    A new site lies within 24 miles.
    """
    site_within(colony, turn, 24)


@events.add(72, "Flotsam")
def flotsam(colony: Colony, turn: Turn) -> None:
    """The tide leaves a mile of casks and planking on the beach. Nobody asks whose.

    +5d8 food and +5d8 materials.
    """
    gain(colony, turn, FOOD, "5d8")
    gain(colony, turn, MATERIALS, "5d8")


@events.add(77, "Straight Timber")
def straight_timber(colony: Colony, turn: Turn) -> None:
    """The trees in the next valley split as true as if they had been ruled.

    From now on buildings cost 5% less, and a treasure is had for 1 less of materials.
    """
    for_good(turn, building_cost=-5, materials_rate=-1)


@events.add(85, "The Everything Tree")
def everything_tree(colony: Colony, turn: Turn) -> None:
    """Its bark is rope, its leaves are thatch and its sap is glue.

    From now on each group cutting materials brings in 5 more a month.
    """
    for_good(turn, cut_output=5)


@events.add(92, "Furs and Spices")
def furs_and_spices(colony: Colony, turn: Turn) -> None:
    """The weed that everyone has been burning turns out to sell at home by the ounce.

    From now on factories need 1 unit less for each treasure.
    """
    for_good(turn, factory_input=-1)


@events.add(93, "The Shunned Place", themes=("colonial-tropes",))
def shunned_place(colony: Colony, turn: Turn) -> None:
    """It is heaped with riches, the traders agree, and none of them would go near it.

    A new site lies within 18 miles.
    """
    site_within(colony, turn, 18)


@events.add(97, "A Rich Vein")
def rich_vein(colony: Colony, turn: Turn) -> None:
    """A mule kicks a rock, and the rock glitters.

    The colony gains a mine, in which one group digs 20 treasure a month.
    """
    colony.add_buildings("mine", 1)
    turn.tell("The mine is ready, as soon as a group is ordered to work it.")


@events.add(99, "Beasts of Burden")
def beasts_of_burden(colony: Colony, turn: Turn) -> None:
    """They spit, they sulk, and they will carry anything up anything.

    From now on every five pack animals carry 2 more.
    """
    for_good(turn, pack_slots=2)
