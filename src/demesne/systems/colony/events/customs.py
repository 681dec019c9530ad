"""Fashions, feasts and vices."""

from demesne.engine.events import CONTINUES, ENDED, Outcome
from demesne.engine.state import Ongoing
from demesne.engine.turn import Turn
from demesne.systems.colony.events.common import for_good, gain, lose_groups, morale, one_of, stopped
from demesne.systems.colony.events.errands import STOP
from demesne.systems.colony.events.table import ATTENDED, Lasting, events
from demesne.systems.colony.moments import MONTH_ENDS, for_months
from demesne.systems.colony.rules import factions
from demesne.systems.colony.rules.labour import ATTEND
from demesne.systems.colony.rules.ships.harbour import ODD_WAYS
from demesne.systems.colony.state import Colony
from demesne.systems.colony.tables import DAYS, FOOD

DRUGS = events.sub_table("1d6", dict.fromkeys((1, 2), ("religion",)))
CRAZES = ("a dish", "a drink", "a cut of coat", "pipes and pet lizards", "a new devotion", "play-acting")
ORIGINS = ("pedlars brought from the slums of home", "the demi-monde brought from the capital", "began right here")


def close_the_houses(colony: Colony, turn: Turn, trade: Ongoing) -> Outcome:
    if not stopped(colony, trade):
        return CONTINUES
    morale(turn, -1)
    return ENDED


@events.add(
    15,
    "The Red Lamp Trade",
    themes=("sexual",),
    course=Lasting(
        meanwhile={"output": -1}, monthly=close_the_houses, errands=(STOP,), ends="Closing the houses, for 1 morale."
    ),
)
def houses_of_pleasure(colony: Colony, turn: Turn, trade: Ongoing) -> Outcome:
    """Red lamps go up along the waterfront, and the working day starts later and later.

    Each group brings in 1 less a month until the houses are closed, which costs 1 morale.
    """
    if not turn.confirm("close", "Close the houses, for -1 morale?"):
        return CONTINUES
    morale(turn, -1)
    return ENDED


@events.add(37, "The Prize Gourd")
def prize_gourd(colony: Colony, turn: Turn) -> None:
    """It takes six men to carry it to the harvest fair. Nobody remembers the three days after that.

    Morale +1, but each group brings in 1 less next month.
    """
    morale(turn, 1)
    for_months(turn, 1, "output", -1)


def crave_more(colony: Colony, turn: Turn, craving: Ongoing) -> None:
    turn.affect("morale", -1, begins=None if craving.age else turn.next(MONTH_ENDS), during=craving)


@events.add(
    42,
    "The Last Tortoise",
    themes=("harm-to-animals",),
    course=Lasting(onset=crave_more, errands=(ATTEND,), ends=ATTENDED),
)
def last_tortoise(colony: Colony, turn: Turn, craving: Ongoing) -> Outcome:
    """They are slow, enormous and better than butter. Then there are none, and nothing else tastes of anything.

    +1d20 food. From next month, morale -1 until it is dealt with.
    """
    gain(colony, turn, FOOD, "1d20")
    return CONTINUES


@events.add(43, "The Grey Leaf", themes=("drugs", "colonial-tropes"))
def grey_leaf(colony: Colony, turn: Turn) -> None:
    """Everyone has been chewing it for weeks. The officers have only just asked why their teeth are that colour.

    1d6: morale -1 on 1-2; on 3-4 every building takes a week less, for good; on 5-6 morale +1.
    """
    match DRUGS.roll(turn, "Where it comes from"):
        case 1 | 2:
            turn.tell("It belongs to a local rite, and the devout are appalled.")
            morale(turn, -1)
        case 3 | 4:
            turn.tell("The foremen hand it out, since it keeps the gangs at work.")
            for_good(turn, building_days=-DAYS)
        case _:
            turn.tell("Someone has been putting it in the well.")
            morale(turn, 1)


@events.add(44, "All the Rage", themes=("drugs",))
def all_the_rage(colony: Colony, turn: Turn) -> None:
    """Last week nobody had heard of it. This week nobody can be seen without it.

    Morale +1, but each group brings in 1 less next month.
    """
    craze, origin = one_of(turn, "The craze", CRAZES), ORIGINS[(turn.roll("1d6", "Its origin") - 1) // 2]
    turn.tell(f"The craze is for {craze}, which {origin}.")
    morale(turn, 1)
    for_months(turn, 1, "output", -1)


@events.add(52, "Local Customs", themes=("sexual",))
def local_customs(colony: Colony, turn: Turn) -> None:
    """Far from home, courtship has taken a turn that hurts nobody and is very hard to explain.

    From now on, morale -1 for a month after each ship that lands settlers.
    """
    turn.affect(ODD_WAYS, note="Morale -1 for a month whenever settlers land", stacks=False)


def find_the_meat(colony: Colony, turn: Turn, shop: Ongoing) -> None:
    if turn.roll("1d6", "Where the meat comes from") <= 3:
        shop.place = factions.nearest(colony, turn)
        turn.tell(f"Hunters of {colony.factions[shop.place].name} have been going missing.")
        factions.sway(turn, shop.place, -2, during=shop)
    else:
        turn.tell("He takes a great interest in colonists who live alone.")
        shop.tally["opened"] = turn.world.now


def restock(colony: Colony, turn: Turn, shop: Ongoing) -> Outcome:
    if stopped(colony, shop):
        return ENDED
    if "opened" in shop.tally and (turn.world.now - shop.tally["opened"]) % 2 == 0:
        lose_groups(colony, turn, 1, "last seen near the pie shop")
    return CONTINUES


@events.add(
    54,
    "The Pie Shop",
    themes=("gore", "cannibalism", "colonial-tropes"),
    course=Lasting(
        onset=find_the_meat,
        meanwhile={"food_income": 8},
        monthly=restock,
        errands=(STOP,),
        ends="Putting a stop to it.",
    ),
)
def pie_shop(colony: Colony, turn: Turn, shop: Ongoing) -> Outcome:
    """The last cow died in the winter, yet the butcher's window is full. Game, he says.

    +8 food a month until he is stopped. 1d6: on 1-3 the nearest locals react at -2; on 4-6 a group is lost every
    second month.
    """
    return ENDED if turn.confirm("close", "Shut the butcher's shop?") else CONTINUES


@events.add(84, "Drill Sergeants")
def drill_sergeants(colony: Colony, turn: Turn) -> None:
    """Sunday muster used to be a picnic with pikes. Two old soldiers have put a stop to that.

    The colony's armour class and to-hit rise by 1.
    """
    for_good(turn, armour=1, to_hit=1)
