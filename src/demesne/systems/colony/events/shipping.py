"""What befalls the ships, and what they carry."""

from demesne.engine.turn import Turn
from demesne.engine.typed import counted
from demesne.systems.colony.events.common import by_next_ship, for_good
from demesne.systems.colony.events.table import events
from demesne.systems.colony.rules import corporation
from demesne.systems.colony.rules.ships.harbour import GIFTS, MUDDLED, RECRUITS, REINFORCED
from demesne.systems.colony.state import Colony

PALISADES = 5  # of 100 feet each


@events.add(19, "Overdue")
def overdue(colony: Colony, turn: Turn) -> None:
    """A sprung mast, a quarantine flag, a captain with a sweetheart in the islands: it is always something.

    One ship at sea is delayed by 1d6 weeks.
    """
    if not colony.voyages:
        turn.tell("As it happens, no ship is at sea.")
        return
    voyage = colony.voyages[turn.pick(colony.voyages, "Which ship")]
    weeks = turn.roll("1d6", "Weeks lost")
    voyage.delay += weeks
    turn.tell(f"The {'outward' if voyage.bound == 'out' else 'homeward'} ship loses {counted(weeks, 'week')}.")


@events.add(34, "A Muddled Manifest")
def muddled_manifest(colony: Colony, turn: Turn) -> None:
    """A clerk at the docks has copied the order one line out.

    The next ship brings materials in place of food, settlers in place of materials, and food in place of
    settlers and mercenaries.
    """
    by_next_ship(turn, MUDDLED, "The next ship brings the wrong cargo")


@events.add(69, "Reinforcements")
def reinforcements(colony: Colony, turn: Turn) -> None:
    """A regiment has been paid off at home, and somebody would like it to be a long way away.

    The next ship lands 20 mercenaries, or 20% more than were ordered if that is more.
    """
    by_next_ship(turn, REINFORCED, "The next ship brings extra mercenaries")


@events.add(88, "Sabres Rattle")
def sabres_rattle(colony: Colony, turn: Turn) -> None:
    """The ambassadors have stopped dining together, and the directors want walls.

    The next ship also brings 1d20 groups of mercenaries, and the materials for a wood tower and five palisades.
    """
    kinds = colony.tables.buildings
    turn.affect(GIFTS["mercenaries"], turn.roll("1d20", "Groups sent") * colony.tables.numbers.group, once=True)
    turn.affect(GIFTS["materials"], kinds["wood_tower"].cost + PALISADES * kinds["palisade"].cost, once=True)


@events.add(89, "The Shares Soar")
def shares_soar(colony: Colony, turn: Turn) -> None:
    """Duchesses and their footmen queue together to buy the stock.

    1d6: ships hold 5,000 more on 1-2, and sail twice as often on 3-4. On 5-6 the quota falls by 10%.
    """
    match turn.roll("1d6", "Where the money goes"):
        case 1 | 2:
            turn.affect("hold", 5000)
        case 3 | 4:
            turn.affect("sailings", 1)
        case _:
            corporation.cut_quota(colony, turn, 10)


@events.add(91, "Eager Recruits")
def eager_recruits(colony: Colony, turn: Turn) -> None:
    """A ballad about the colony is sung in every tavern at home. Almost none of it is true.

    Morale +1 when the next ship arrives, if it lands any settlers.
    """
    by_next_ship(turn, RECRUITS, "Morale +1 if the next ship lands settlers")


@events.add(96, "A Shorter Passage")
def shorter_passage(colony: Colony, turn: Turn) -> None:
    """A pilot who was drunk, lost or inspired has come in three weeks early, and kept notes.

    Every voyage from now on is 3 weeks shorter.
    """
    for_good(turn, voyage_weeks=-3)
