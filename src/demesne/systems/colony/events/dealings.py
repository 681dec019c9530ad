"""The peoples who were here first: trade, marriage and friendship."""

from demesne.engine.events import CONTINUES, ENDED, Outcome
from demesne.engine.state import Ongoing, free_id
from demesne.engine.turn import Turn
from demesne.engine.typed import counted
from demesne.systems.colony.events.common import (
    behind,
    crowd,
    gain,
    lose_groups,
    one_of,
    pick_any_locals,
    settle,
    still_here,
    stopped,
)
from demesne.systems.colony.events.errands import LEAVE, STOP
from demesne.systems.colony.events.table import Lasting, events
from demesne.systems.colony.moments import for_months
from demesne.systems.colony.rules import factions, market, officers, people
from demesne.systems.colony.state import Colony, Visitor
from demesne.systems.colony.tables import FOOD, MATERIALS, TREASURE

WARES = ("pearls", "reeking delicacies", "healing orchids", "poisons", "singing gourds", "potions of spite")


def meet_the_outcasts(colony: Colony, turn: Turn, friendship: Ongoing) -> None:
    friendship.place = factions.create(colony, turn)
    turn.tell(f"They deal in {one_of(turn, 'What they gather', WARES)}.")
    turn.affect(f"reaction:{friendship.place}", 2, during=friendship, note="exempt from the others' -2")


def keep_faith(colony: Colony, turn: Turn, friendship: Ongoing) -> Outcome:
    return ENDED if stopped(colony, friendship) or behind(colony, friendship).hostile else CONTINUES


@events.add(
    46,
    "An Unpopular Friendship",
    themes=("colonial-tropes",),
    course=Lasting(
        continuous=False,
        onset=meet_the_outcasts,
        meanwhile={"treasure_income": 4, "local_reaction": -2},
        monthly=keep_faith,
        errands=(LEAVE, STOP),
        ends="Breaking with them, or their turning hostile.",
    ),
)
def unpopular_friends(colony: Colony, turn: Turn, friendship: Ongoing) -> Outcome:
    """They are charming, they have wonderful things to sell, and everyone else spits at their name.

    While the colony keeps their friendship it gains 4 treasure a month, and all other locals react at -2.
    """
    return CONTINUES if turn.confirm("befriend", f"Stay friends with {behind(colony, friendship).name}?") else ENDED


def lay_out_gold(colony: Colony, turn: Turn, bargain: Ongoing) -> Outcome:
    faction = behind(colony, bargain)
    if faction.hostile:
        return ENDED
    if still_here(colony, bargain):
        return CONTINUES
    stock = {FOOD: 0, MATERIALS: 0, TREASURE: 10 * turn.roll("2d6", "Treasure on offer, in tens")}
    demand = dict.fromkeys((FOOD, MATERIALS), "excessive")
    colony.visitors[free_id(faction.name, colony.visitors)] = Visitor(
        name=faction.name, stock=stock, demand=demand, rate=1, event=bargain.id
    )
    turn.tell(f"Traders of {faction.name} lay out {stock[TREASURE]} treasure, at one for one.")
    return CONTINUES


def count_the_beads(colony: Colony, turn: Turn, bargain: Ongoing) -> Outcome:
    if bargain.tally.pop("traded", 0) and turn.roll("1d6", "They see through it on a 1") == 1:
        faction = behind(colony, bargain)
        turn.tell(f"Someone has told {faction.name} what gold is worth.", kind="event")
        faction.hostile = True
        factions.attack(colony, turn, faction)
        return ENDED
    return ENDED if stopped(colony, bargain) else lay_out_gold(colony, turn, bargain)


@events.add(
    70,
    "Gold for Trinkets",
    themes=("ethnic-violence", "colonial-tropes"),
    course=Lasting(
        continuous=False,
        onset=pick_any_locals,
        monthly=count_the_beads,
        errands=(STOP,),
        ends="Stopping the trade, or their learning the truth.",
    ),
)
def gold_for_trinkets(colony: Colony, turn: Turn, bargain: Ongoing) -> Outcome:
    """The neighbours have plenty of yellow metal and no nails. Each side thinks the other a fool.

    Each month they give up to 2d6 x 10 treasure for food or materials, one for one. After a month's trading there is
    1 chance in 6 that they learn the truth, and attack.
    """
    return lay_out_gold(colony, turn, bargain)


@events.add(71, "The Interpreter")
def interpreter(colony: Colony, turn: Turn) -> None:
    """One of the local traders bursts into tears, and then into the accent of home. The wreck was eleven years ago.

    A guide joins the officers, who speaks every local tongue.
    """
    guide = colony.officers[officers.commission(colony, "guide")]
    guide.skills["languages"], guide.note = factions.FLUENT, "speaks every local tongue"
    for faction in colony.factions.values():
        faction.understood = True
    turn.tell(f"{guide.name} joins the officers.")


def come_for_more(colony: Colony, turn: Turn, fad: Ongoing) -> Outcome:
    faction = behind(colony, fad)
    if not faction.hostile:
        market.welcome(colony, turn, faction.name, {FOOD: "high"})
    return ENDED if turn.world.now >= fad.tally.get("last_turn", 0) else CONTINUES


@events.add(
    80,
    "A Taste for Dumplings",
    course=Lasting(
        continuous=False, onset=pick_any_locals, monthly=come_for_more, ends="The fad passes within four months."
    ),
)
def taste_for_dumplings(colony: Colony, turn: Turn, fad: Ongoing) -> Outcome:
    """A visitor is given the cook's plainest dish, and comes back the next day with forty relations.

    For the next 1d4 months a local faction comes to trade, with a high demand for food.
    """
    months = turn.roll("1d4", "Months it lasts")
    fad.tally["last_turn"] = max(fad.tally.get("last_turn", 0), turn.world.now + months)
    turn.tell(f"Traders of {behind(colony, fad).name} will come for {counted(months, 'month')}.")
    return CONTINUES


@events.add(81, "Marriages of State", themes=("slavery", "sexual", "colonial-tropes"))
def marriages_of_state(colony: Colony, turn: Turn) -> None:
    """A local lord holds that peace is best kept between in-laws. He has brought gifts, and expects brides.

    Accepting gains 20 treasure and loses a group.
    """
    if turn.confirm("marry", "Send a group away to be married, for 20 treasure?", default=False):
        gain(colony, turn, TREASURE, 20)
        lose_groups(colony, turn, 1, "married into the lord's house")
    else:
        turn.tell("He takes his gifts home again.")


@events.add(100, "Two Peoples, One Town", themes=("colonial-tropes",))
def two_peoples(colony: Colony, turn: Turn) -> None:
    """A whole town's elders have weighed the colony up, and propose to move in.

    Accepting adds 5d20 groups, and morale is -1 for 1d6 months while everyone learns to get along.
    """
    newcomers = crowd(colony, turn.roll("5d20", "Newcomers"))
    if turn.confirm("join", f"Take in {people.heads(newcomers)}, who bring no food?", default=False):
        settle(colony, turn, newcomers)
        for_months(turn, turn.roll("1d6", "Months of friction"), "morale", -1)
    else:
        turn.tell("The elders are thanked, and turned down.")
