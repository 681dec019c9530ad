"""Fields, fruit and game."""

from demesne.engine.events import CONTINUES, ENDED, Outcome
from demesne.engine.state import Ongoing
from demesne.engine.turn import Turn
from demesne.engine.typed import counted
from demesne.systems.colony.events.common import for_good, gain, lose_a_farm, lose_groups, morale
from demesne.systems.colony.events.table import Lasting, events
from demesne.systems.colony.moments import this_month
from demesne.systems.colony.rules.labour import FULL_BASKETS
from demesne.systems.colony.state import Colony
from demesne.systems.colony.tables import FOOD

EARLY_HARVEST = 180


def fill_the_baskets(turn: Turn) -> None:
    this_month(turn, FULL_BASKETS, note="Foragers bring in the most that they can")


@events.add(63, "The Great Grazers")
def great_grazers(colony: Colony, turn: Turn) -> None:
    """They are as big as barns, they eat a field in a morning, and they stand quite still to be hunted.

    A farm is lost, but foragers bring in the most that they can this month.
    """
    lose_a_farm(colony, turn)
    fill_the_baskets(turn)


def ripen(colony: Colony, turn: Turn, crop: Ongoing) -> Outcome:
    if turn.world.now < crop.tally.get("last_turn", 0):
        return CONTINUES
    colony.add_buildings("farm", 1)
    turn.tell("The wild rice has seeded, and the colony has a new farm.", kind="event")
    return ENDED


@events.add(
    74,
    "Wild Rice",
    course=Lasting(continuous=False, monthly=ripen, stacks=True, ends="Its ripening, within six months."),
)
def wild_rice(colony: Colony, turn: Turn, crop: Ongoing) -> Outcome:
    """The neighbours show us a marsh full of grain, and beg us not to cut it before it seeds.

    Cutting it now gives 180 food. Waiting 1d6 months gives a farm.
    """
    ways = {"wait": "Wait 1d6 months for a farm", "harvest": f"Take {EARLY_HARVEST} food now"}
    if turn.choose("harvest", "What is done with the rice?", ways) == "harvest":
        gain(colony, turn, FOOD, EARLY_HARVEST)
        return ENDED
    months = turn.roll("1d6", "Months to wait")
    crop.tally["last_turn"] = turn.world.now + months
    turn.tell(f"It will be ready in {counted(months, 'month')}.")
    return CONTINUES


@events.add(75, "Blue Fruit")
def blue_fruit(colony: Colony, turn: Turn) -> None:
    """The trees behind the stockade are suddenly heavy with it. Somebody has to go first.

    1d6: morale +1 on 1-2; +4 food a month on 3-4; on 5-6 a group dies, and the colony has a supply of poison.
    """
    match turn.roll("1d6", "What it is like"):
        case 1 | 2:
            turn.tell("It tastes of honey and smoke.")
            morale(turn, 1)
        case 3 | 4:
            turn.tell("It is dull, and very filling.")
            for_good(turn, food_income=4)
        case _:
            colony.equipment["poison"] = colony.equipment.get("poison", 0) + 1
            turn.tell("It is deadly, and the physic chest gains a bottle of poison.")
            lose_groups(colony, turn, 1, "dead by supper")


@events.add(76, "A Fish in Every Hill")
def fish_in_every_hill(colony: Colony, turn: Turn) -> None:
    """The farmers give up doing it as it is done at home, and try what works here.

    From now on each farm grows 4 more food a month.
    """
    for_good(turn, farm_output=4)


@events.add(83, "Not Poison After All")
def not_poison_after_all(colony: Colony, turn: Turn) -> None:
    """A gardener eats the red devil-apple for a bet, and asks for salt. Gums stop bleeding, and dinner improves.

    Morale +1.
    """
    morale(turn, 1)


@events.add(87, "Golden Days")
def golden_days(colony: Colony, turn: Turn) -> None:
    """It rains by night and shines by day, as if someone had arranged it.

    Each farm grows 4 more food this month.
    """
    this_month(turn, "farm_output", 4)


@events.add(94, "The Run")
def the_run(colony: Colony, turn: Turn) -> None:
    """The river is so thick with fish that the children throw them out by hand.

    Foragers bring in the most that they can this month.
    """
    fill_the_baskets(turn)
