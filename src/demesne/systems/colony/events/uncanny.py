"""Omens, spirits and magic."""

from demesne.engine.events import CONTINUES, ENDED, Outcome
from demesne.engine.state import Ongoing
from demesne.engine.turn import Turn
from demesne.systems.colony.events.common import (
    for_good,
    gain,
    lose_a_farm,
    lose_groups,
    morale,
    pays,
    site_within,
    spend,
    stopped,
)
from demesne.systems.colony.events.errands import LEAVE, STOP
from demesne.systems.colony.events.table import DISASTERS, FOREWARNED, Lasting, events
from demesne.systems.colony.moments import this_month
from demesne.systems.colony.rules import sites
from demesne.systems.colony.rules.checks import GUARDIAN
from demesne.systems.colony.rules.country import places
from demesne.systems.colony.rules.officers import WELLSPRING
from demesne.systems.colony.state import Colony
from demesne.systems.colony.tables import FOOD, TREASURE

FAIRY_MANNERS = events.sub_table("1d4", {1: ("gore", "cannibalism"), 4: ("sexual",)})
FAIRY_FEAST = 5  # food eaten, and treasure left


def feed_the_oracle(colony: Colony, turn: Turn, oracle: Ongoing) -> Outcome:
    if not stopped(colony, oracle) and spend(colony, turn, 1, "the oracle"):
        return CONTINUES
    turn.tell("The head goes unfed. It says one last thing, and laughs.", kind="event")
    possible = turn.system.events.possible(colony, but=[oracle.event])
    curses = {event.id: event.title for event in possible if events.among(event, DISASTERS)}
    events.bring(turn, events.by_id[turn.pick(curses, "Which disaster")])
    return ENDED


@events.add(
    25,
    "The Oracle on the Stake",
    themes=("gore", "harm-to-animals", "supernatural"),
    course=Lasting(
        continuous=False,
        monthly=feed_the_oracle,
        errands=(LEAVE, STOP),
        ends="Ceasing to feed it, which brings a disaster.",
    ),
)
def oracle(colony: Colony, turn: Turn, oracle: Ongoing) -> Outcome:
    """The boar's head over the gate clears what is left of its throat, and begins to prophesy.

    Morale -1. Heeding it cancels the next event from 1 to 33. It then wants 1 treasure a month, or sends one.
    """
    morale(turn, -1)
    prompt = "Heed the oracle, and owe it 1 treasure every month?"
    if not oracle.age and not turn.confirm("heed", prompt, default=colony.treasure > 0, price=1):
        return ENDED
    turn.affect(FOREWARNED, during=oracle, note="The next event from 1 to 33 is averted", stacks=False)
    return CONTINUES


@events.add(30, "The Untended Shrines", themes=("colonial-tropes", "supernatural"))
def untended_shrines(colony: Colony, turn: Turn) -> None:
    """The people who sang at the stones each dusk were moved off that land. It seems the singing was for something.

    Morale -1, and a supernatural foe moves into the nearest site.
    """
    morale(turn, -1)
    known = sites.known(colony).values()
    site = min(known, key=lambda site: site.distance) if known else site_within(colony, turn, 18)
    site.haunted += 1
    turn.tell(f"Something now walks in {site.name}.")


@events.add(36, "The Good Neighbours", themes=("supernatural",))
def good_neighbours(colony: Colony, turn: Turn) -> None:
    """There are lights under the hill, and the folk who live there have decided to call.

    1d4: they eat a group; give a feast, and expect 1d6 treasure (or morale -1); trade 5 treasure for a dinner of
    5 food; or hold a revel, for morale +1 or -1.
    """
    match FAIRY_MANNERS.roll(turn, "How they call"):
        case 1:
            lose_groups(colony, turn, 1, "invited to dinner, as the dinner")
        case 2:
            turn.tell("They give a feast beyond describing, and then wait with their hands out.")
            if not pays(colony, turn, turn.roll("1d6", "The gift expected"), "a guest's gift"):
                morale(turn, -1)
        case 3 if colony.food >= FAIRY_FEAST:
            turn.tell(f"They ask themselves to supper, eat {colony.lose(FOOD, FAIRY_FEAST)} food, and leave presents.")
            gain(colony, turn, TREASURE, FAIRY_FEAST)
        case 3:
            turn.tell("They come to supper, find the larder bare, and leave.")
        case _:
            turn.tell("Nobody wakes in their own bed.")
            morale(turn, 1 if turn.roll("1d2", "No regrets on a 1") == 1 else -1)


@events.add(38, "The Watchers")
def watchers(colony: Colony, turn: Turn) -> None:
    """There is a bird the size of a child on every roof. They do not feed or call, and their heads turn together.

    Morale -1.
    """
    morale(turn, -1)


@events.add(45, "The Dogs Know", themes=("harm-to-animals",))
def dogs_know(colony: Colony, turn: Turn) -> None:
    """The dogs howl at the sky until sleepless people silence them. Then there is nothing to warn of the wings.

    1d4: nothing on 1-2, morale -1 on 3, and 1d2 groups lost on 4.
    """
    match turn.roll("1d4", "What comes of it"):
        case 3:
            morale(turn, -1)
        case 4:
            lose_groups(colony, turn, "1d2", "snatched up in the dark")
        case _:
            turn.tell("Whatever it was passes over.")


@events.add(50, "War in the Sky", themes=("supernatural",))
def war_in_the_sky(colony: Colony, turn: Turn) -> None:
    """Spheres and crosses duel above the bay at dawn. With the end so near, people put back what they have pocketed.

    Morale -1, and +4 treasure this month.
    """
    morale(turn, -1)
    this_month(turn, "treasure_income", 4)


@events.add(58, "A Crop of Skulls", themes=("gore", "supernatural"))
def crop_of_skulls(colony: Colony, turn: Turn) -> None:
    """They were sown as turnips. They come up wet, and with teeth.

    A farm is lost, and a small site with 1d6 x 10 treasure appears 6 miles away.
    """
    lose_a_farm(colony, turn)
    sites.report(colony, turn, 1, tier=1).locked = 10 * turn.roll("1d6", "Its treasure, in tens", secret=True)


@events.add(79, "A Word of Warning", themes=("supernatural",))
def word_of_warning(colony: Colony, turn: Turn) -> None:
    """A local priest spends an evening explaining what not to whistle at, and why.

    From now on the company has +1 against the supernatural.
    """
    for_good(turn, supernatural=1)


@events.add(82, "Wellspring of Magic", themes=("supernatural",))
def wellspring_of_magic(colony: Colony, turn: Turn) -> None:
    """In one hollow the compass spins, and candles light themselves.

    Magic-users count as a level higher within 18 miles of the colony.
    """
    turn.affect(WELLSPRING, note="Magic-users count as a level higher within 18 miles", stacks=False)


@events.add(86, "The Old Straight Tracks", themes=("supernatural",))
def old_straight_tracks(colony: Colony, turn: Turn) -> None:
    """A goatherd walks between two leaning stones, and comes out a day's march away.

    1d3 ways are found. Each brings a known site to within 6 miles.
    """
    far = {key: site for key, site in sites.known(colony).items() if site.distance > 1}
    for key in turn.sample(far, turn.roll("1d3", "Ways found"), "Which site"):
        places.open_way(colony, places.hex_of(colony, far[key]))
        turn.tell(f"One comes out beside {far[key].name}.")
    if not far:
        turn.tell("None leads anywhere that the colony wants to go.")


@events.add(90, "A Guardian", themes=("supernatural",))
def guardian(colony: Colony, turn: Turn) -> None:
    """The spirit of the river has watched the newcomers blunder about, and has grown fond of them.

    Once a month from now on, the colony may move a roll by 1.
    """
    turn.affect(GUARDIAN, note="Once a month, a roll may be moved by 1", stacks=False)
