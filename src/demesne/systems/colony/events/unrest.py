"""The colonists fall out with their officers, and with each other."""

from demesne.engine.events import CONTINUES, Outcome
from demesne.engine.state import Ongoing
from demesne.engine.turn import Turn
from demesne.systems.colony.events.common import (
    chance,
    damage_some,
    destroy_some,
    for_good,
    lose,
    lose_groups,
    morale,
    one_of,
    site_within,
)
from demesne.systems.colony.events.table import ATTENDED, Lasting, events
from demesne.systems.colony.moments import for_months
from demesne.systems.colony.rules import factions, officers, people
from demesne.systems.colony.rules.labour import ATTEND
from demesne.systems.colony.state import Colony
from demesne.systems.colony.tables import FOOD, MATERIALS, TREASURE

SCAPEGOATS = (*["those of one descent"] * 4, "those of one trade", "those of one class")
PANICS = events.sub_table("1d6", dict.fromkeys((5, 6), ("supernatural",)))


@events.add(4, "Mutiny", themes=("execution",))
def mutiny(colony: Colony, turn: Turn) -> None:
    """The morning bell rings, and the work gangs stand still with their tools in their fists.

    Leadership: on a pass 5 ringleaders hang. On a failure it takes a fight, and 1d20 people die.
    """
    if officers.leadership_check(colony, turn).passed:
        people.lose(colony, turn, 5, "hanged as ringleaders")
    else:
        people.lose(colony, turn, turn.roll("1d20", "People lost"), "killed before order returns")


@events.add(6, "Scapegoats", themes=("ethnic-violence",))
def scapegoats(colony: Colony, turn: Turn) -> None:
    """Hard times want someone to blame, and one night the blame goes from door to door with torches.

    1d20 of each resource and 1d10 groups are lost, and morale -2.
    """
    turn.tell(f"The mob turns on {one_of(turn, 'Who is blamed', SCAPEGOATS)}.")
    lose(colony, turn, "1d20")
    lose_groups(colony, turn, "1d10", "killed in the streets")
    morale(turn, -2)


@events.add(7, "The Children's Council", themes=("harm-to-children",))
def childrens_council(colony: Colony, turn: Turn) -> None:
    """The children have studied the colony's accounts, and found the grown-ups wanting. The knife drawers are empty.

    Leadership: on a pass a group is lost. On a failure 1d3 are, and morale -1.
    """
    held = officers.leadership_check(colony, turn).passed
    lose_groups(colony, turn, 1 if held else "1d3", "lost in the rising")
    if not held:
        morale(turn, -1)


@events.add(8, "Built on Graves", themes=("colonial-tropes",))
def built_on_graves(colony: Colony, turn: Turn) -> None:
    """Spring rain brings up what lay under the floor. Nobody will go in again, except with a torch.

    One building that is not housing is burned.
    """
    destroy_some(colony, turn, 1, but=("housing",))


def sabotage(colony: Colony, turn: Turn, agents: Ongoing) -> None:
    match turn.roll("1d6", "This month's accident"):
        case 1:
            lose(colony, turn, "1d20", [FOOD])
        case 2:
            lose(colony, turn, "1d20", [MATERIALS])
        case 3:
            lose(colony, turn, "1d10", [TREASURE])
        case 4:
            lose_groups(colony, turn, "1d2", "killed in an accident")
        case _:
            damage_some(colony, turn, 1)


@events.add(11, "Sabotage", course=Lasting(monthly=sabotage, errands=(ATTEND,), ends=ATTENDED))
def saboteurs(colony: Colony, turn: Turn, agents: Ongoing) -> Outcome:
    """A sawn rope, a salted cask, a lamp left in the straw. Someone here draws two wages.

    Now and monthly until dealt with, 1d6: 1d20 food, 1d20 materials, 1d10 treasure, 1d2 groups, or (5-6) damage to a
    building.
    """
    sabotage(colony, turn, agents)
    return CONTINUES


@events.add(17, "Schism", themes=("ethnic-violence", "religion"))
def schism(colony: Colony, turn: Turn) -> None:
    """Two congregations share one chapel, and settle a point of doctrine with the pews. The neighbours take note.

    Morale -1, and -1 to the reactions of all locals. If a rival colony is near, a group defects to it unless the
    leader passes a leadership check.
    """
    morale(turn, -1)
    turn.affect("local_reaction", -1)
    if rivals := factions.of_kind(colony, turn, "rival", least=0):
        suitor = colony.factions[rivals[0]].name
        turn.tell(f"Preachers from {suitor} promise the losers a chapel of their own.")
        if not officers.leadership_check(colony, turn).passed:
            lose_groups(colony, turn, 1, f"gone over to {suitor}")


@events.add(23, "Short Pay", course=Lasting(meanwhile={"morale": -1}, errands=(ATTEND,), ends=ATTENDED))
def short_pay(colony: Colony, turn: Turn, grievance: Ongoing) -> Outcome:
    """Somebody who can read has read the labourers their contracts.

    Morale -1 until it is dealt with.
    """
    return CONTINUES


@events.add(26, "Witch Scare")
def witch_scare(colony: Colony, turn: Turn) -> None:
    """The milk turns, a calf is born wrong, and everyone remembers who looked at it.

    Traders pay a step less next month. 25% chance of a riot, costing 1d10 of each resource and damaging 1d4 buildings.
    """
    for_months(turn, 1, "demand", -1)
    if chance(turn, 25, "A riot"):
        turn.tell("The whispering becomes a riot.")
        lose(colony, turn, "1d10")
        damage_some(colony, turn, turn.roll("1d4", "Buildings damaged"))


@events.add(40, "Over the Fence", themes=("colonial-tropes",))
def over_the_fence(colony: Colony, turn: Turn) -> None:
    """Some of the settlers notice that the neighbours work less and eat better.

    1d3 groups leave to join the nearest locals, whose reactions are as likely to gain 1 as to lose it.
    """
    hosts = factions.nearest(colony, turn)
    lose_groups(colony, turn, "1d3", f"gone to live with {colony.factions[hosts].name}")
    if colony.ended:
        return
    welcome = turn.roll("1d2", "Welcome on a 1") == 1
    turn.tell("They make good go-betweens." if welcome else "They prove hungry and useless guests.")
    factions.sway(turn, hosts, 1 if welcome else -1)


@events.add(60, "The Great Sobering", themes=("drugs",))
def great_sobering(colony: Colony, turn: Turn) -> None:
    """Overnight, every cask in the colony turns as harmless as rainwater.

    Riots cost 1d3 groups. From now on each group brings in 4 more food or materials a month.
    """
    lose_groups(colony, turn, "1d3", "killed in the riots")
    if not colony.ended:
        for_good(turn, farm_output=4, forage_output=4, cut_output=4)


def find_the_cause(colony: Colony, turn: Turn, panic: Ongoing) -> None:
    cause = PANICS.roll(turn, "The cause")
    if cause >= 5:
        turn.tell("Something out in the wilds is really doing it.")
        site_within(colony, turn, 18).haunted = 1
    else:
        turn.tell("It is all in their minds, and no easier for that." if cause <= 2 else "There is mould in the rye.")


@events.add(
    61,
    "Dancing Madness",
    themes=("disease",),
    course=Lasting(onset=find_the_cause, meanwhile={"morale": -1}, errands=(ATTEND,), ends=ATTENDED),
)
def dancing_madness(colony: Colony, turn: Turn, panic: Ongoing) -> Outcome:
    """One weaver begins to dance and cannot stop. By Sunday there are thirty, all weeping.

    Morale -1 until it is dealt with. On 5-6 of 1d6 the cause is a haunted site within 18 miles.
    """
    return CONTINUES
