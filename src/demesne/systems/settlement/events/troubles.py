"""The twelve events, two for each stat."""

from demesne.engine.turn import Turn
from demesne.systems.settlement.events.table import events, gold, hamper, kill, saves
from demesne.systems.settlement.state import Settlement


@events.add(1, "Bandits")
def bandits(settlement: Settlement, turn: Turn) -> None:
    """A felled pine blocks the ore road out of {name}, and the rocks above it have crossbows.

    Military save, or lose 1d4 × 100 gp, from stock and then from the treasury.
    """
    if not saves(settlement, turn, "The carters are better armed than they look."):
        turn.tell(f"They make off with {settlement.take(gold(settlement, turn)):,} gp.")


@events.add(2, "Tunnel Beast")
def tunnel_beast(settlement: Settlement, turn: Turn) -> None:
    """The new gallery under {name} breaks into an older one, and its tenant is awake.

    Military save, or lose 1d6 population.
    """
    if not saves(settlement, turn, "Its skull goes up over the gate."):
        kill(settlement, turn)


@events.add(3, "Flooded Gallery")
def flooded_gallery(settlement: Settlement, turn: Turn) -> None:
    """A pick goes through the wall, and a black lake starts moving into {name}.

    Flexibility save, or next week's output is halved.
    """
    if not saves(settlement, turn, "A bucket chain holds it until the breach is plugged."):
        hamper(settlement, turn)


@events.add(4, "Short Supplies")
def short_supplies(settlement: Settlement, turn: Turn) -> None:
    """The mule train is late, and {name} is counting its candles.

    Flexibility save, or one action fewer next week.
    """
    if not saves(settlement, turn, "Everyone makes do, and complains with relish."):
        hamper(settlement, turn)


@events.add(5, "Plague", themes=("disease",))
def plague(settlement: Settlement, turn: Turn) -> None:
    """A grey cough goes from bunk to bunk in {name}.

    Resistance save, or lose 1d10 population.
    """
    if not saves(settlement, turn, "The sick are moved to the airy levels, and it burns out."):
        kill(settlement, turn)


@events.add(6, "Cave-in")
def cave_in(settlement: Settlement, turn: Turn) -> None:
    """The pit props of {name} creak all morning. At noon they stop.

    Resistance save, or lose 1d4 population, and a quarter of next week's output.
    """
    if not saves(settlement, turn, "The whole shift is dug out alive by supper."):
        kill(settlement, turn)
        hamper(settlement, turn)


@events.add(7, "Fire")
def fire(settlement: Settlement, turn: Turn) -> None:
    """A lamp tips into the shavings in the work yards of {name}.

    Technology save, or the oldest unfinished project loses 1d4 × 100 gp of progress.
    """
    if saves(settlement, turn, "The pumps work, to general surprise."):
        return
    if not settlement.projects:
        turn.tell("Nothing was being made there, and only the sheds burn.")
        return
    name, project = next(iter(settlement.projects.items()))
    burnt = min(gold(settlement, turn), project.progress)
    project.progress -= burnt
    turn.tell(f"It takes {burnt:,} gp of the work on the {settlement.world.catalogue[name].name}.")


@events.add(8, "Broken Gear")
def broken_gear(settlement: Settlement, turn: Turn) -> None:
    """The great wheel of {name} throws a tooth, and every belt in the workshops goes slack.

    Technology save, or -2 to technology action rolls for the next 4 weeks.
    """
    if not saves(settlement, turn, "A new one is cut and fitted overnight."):
        hamper(settlement, turn)


@events.add(9, "Unrest")
def unrest(settlement: Settlement, turn: Turn) -> None:
    """The night shift of {name} sits down at the pithead, and has a list.

    Culture save, or -2 to all action rolls next week.
    """
    if not saves(settlement, turn, "The elders hear them out, and broach a cask."):
        hamper(settlement, turn)


@events.add(10, "Clan Feud")
def clan_feud(settlement: Settlement, turn: Turn) -> None:
    """Two families of {name} follow one vein from opposite ends, and meet.

    Culture save, or lose 1d4 population.
    """
    if not saves(settlement, turn, "It ends in a wedding."):
        kill(settlement, turn)


@events.add(11, "Price Slump")
def price_slump(settlement: Settlement, turn: Turn) -> None:
    """Someone over the mountains has struck the same seam as {name}, only wider.

    Influence save, or -4 to Sell Product for the next 4 weeks.
    """
    if not saves(settlement, turn, "The old buyers stand by their bargains."):
        hamper(settlement, turn)


@events.add(12, "Passing Caravan")
def passing_caravan(settlement: Settlement, turn: Turn) -> None:
    """Forty wagons come down the pass by {name}, with full purses and no plan to stop.

    It does no harm. An influence save gains 1d4 × 100 gp.
    """
    if saves(settlement, turn, "They are talked into staying three nights."):
        takings = gold(settlement, turn)
        settlement.treasury += takings
        turn.tell(f"They leave {takings:,} gp behind them.")
    else:
        turn.tell("They water their mules, and roll on.")
