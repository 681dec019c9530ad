"""Events 76 to 83: visitors."""

from demesne.engine.events import CONTINUES, ENDED, Course, Outcome
from demesne.engine.state import Ongoing
from demesne.engine.turn import Turn
from demesne.systems.kingdom.events.armies import offer_armies
from demesne.systems.kingdom.events.table import A_SETTLEMENT, capital, events, for_good, gain
from demesne.systems.kingdom.moments import YEAR, next_event_phase
from demesne.systems.kingdom.rules import missing_facts
from demesne.systems.kingdom.rules.checks import check
from demesne.systems.kingdom.state import Kingdom
from demesne.systems.kingdom.tables import STABILITY

CARAVAN_CHANCES = {"minor": 28, "medium": 16, "major": 6}
BANE = "+2 to hit, to damage, on spell DCs and against SR when facing"
DAILY = "once a day each, at their own level:"
FIELDWORK = (
    ("arcana", f"{BANE} fey, dragons and magical beasts"),
    ("dungeoneering", f"{DAILY} alarm, darkvision, feather fall, find traps, identify, spider climb"),
    ("engineering", "a random medium magic item each"),
    ("geography", f"{DAILY} endure elements, expeditious retreat, feather fall, jump, spider climb"),
    ("history", "one feat each for which they qualify"),
    ("local", "+4 on social skills inside the kingdom"),
    ("nature", f"{BANE} animals, fey, plants and vermin"),
    ("nobility", "+1 to one ability score each"),
    ("planes", f"{BANE} fey and outsiders"),
    ("religion", f"{DAILY} the four cure wounds spells from levels 1, 3, 5 and 7, and restoration from level 9"),
)


@events.add(76, "Barbarian Vassals", themes=("colonial-tropes",))
def barbarian_vassals(kingdom: Kingdom, turn: Turn) -> None:
    """Two warbands out of {wild_country} plant their axes at the gate, and ask who needs hitting.

    Two armies, for Consumption 1 in reserve or 3 a week deployed in all. Dismissed, they go to a neighbour.
    """
    offer_armies(kingdom, turn, "half_orc_berserkers", "Half-Orc Berserkers", units=2)


@events.add(77, "Nomad Caravan")
def nomad_caravan(kingdom: Kingdom, turn: Turn) -> None:
    """A town of painted wagons unfolds on the common. Trade is brisk, and the shopkeepers sulk.

    2d6 BP, and Unrest +1 for every 3 of them.
    """
    kingdom.stir(gain(kingdom, turn, "2d6") // 3)


@events.add(78, "Mercenary Company")
def mercenary_company(kingdom: Kingdom, turn: Turn) -> None:
    """A scarred captain lays down a price list and some excellent references.

    An army, for Consumption 1 in reserve or 3 a week deployed. Dismissed, they go to a neighbour.
    """
    offer_armies(kingdom, turn, "elite_army_commandos", "Elite Commandos")


@events.add(79, "Merchant Caravan", needs=A_SETTLEMENT)
def merchant_caravan(kingdom: Kingdom, turn: Turn) -> None:
    """Camels, of all things, and bales that smell of the far side of the world.

    A minor, a medium and a major item may be for sale for a turn: 28%, 16% and 6%.
    """
    grades = [
        g for g, chance in CARAVAN_CHANCES.items() if turn.roll("1d100", f"A {g} item on {chance} or less") <= chance
    ]
    for grade in grades:
        turn.remind(f"One more {grade} magic item is for sale in {capital(kingdom).name}", until=next_event_phase(turn))
    if not grades:
        turn.tell("It is all carpets.")


@events.add(80, "Practical Peripatetic Pedagogy")
def wandering_scholar(kingdom: Kingdom, turn: Turn) -> None:
    """The world's authority on something very small has come to look at yours.

    Stability at -5, and the PCs gain a lasting gift from one Knowledge skill.
    """
    if not check(kingdom, turn, STABILITY, -5).passed:
        turn.tell("The fieldwork comes to nothing.")
        return
    field, gift = FIELDWORK[turn.roll("1d10", "Which field") - 1]
    turn.remind(f"The PCs gain {gift}")
    turn.remind(f"Knowledge ({field}) is a class skill for the PCs; ten minutes with the scholar's journal gives +4")
    turn.remind(f"+2 on Knowledge ({field}) inside the kingdom", until=next_event_phase(turn, YEAR))


@events.add(81, "Surrender")
def surrender(kingdom: Kingdom, turn: Turn) -> None:
    """A band of outlaws walks in, thin and footsore, and piles its weapons on the green.

    Punish them for Loyalty +1 and Stability -1, or pardon them for Economy +1 and Loyalty -1.
    """
    bandits = turn.roll("4d10+10", "Bandits")
    options = {"pardon": "Pardon them: Economy +1, Loyalty -1", "punish": "Punish them: Loyalty +1, Stability -1"}
    if turn.choose("bandits", f"{bandits} bandits await judgement.", options) == "punish":
        turn.tell(f"All {bandits} are punished.")
        for_good(turn, loyalty=1, stability=-1)
    else:
        turn.tell(f"All {bandits} are pardoned, and put to work.")
        for_good(turn, economy=1, loyalty=-1)


@events.add(82, "Visiting Celebrity")
def visiting_celebrity(kingdom: Kingdom, turn: Turn) -> None:
    """Somebody famous is passing through, and there is not a bed to be had.

    2d6! BP.
    """
    gain(kingdom, turn, "2d6!")


@events.add(83, "Visiting Superstar Bard", course=Course(continuous=False, ends="The tour is over after three turns."))
def superstar_bard(kingdom: Kingdom, turn: Turn, tour: Ongoing) -> Outcome:
    """The voice of the age is in town, and grown soldiers are fainting in the queue.

    Unrest -1 and 3d6! BP; three turns running if the capital has a Theater.
    """
    stays = tour.age or (kingdom.capital and missing_facts.buildings(kingdom, turn, "theater", town=capital(kingdom)))
    kingdom.stir(-1)
    gain(kingdom, turn, "3d6!")
    return CONTINUES if stays and tour.age < 2 else ENDED
