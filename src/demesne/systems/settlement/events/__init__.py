"""The twelve events, two for each stat. The series says when they come; what they are is ours."""

from demesne.engine.events import Event, EventTable
from demesne.engine.turn import Turn
from demesne.engine.vocabulary import Formula
from demesne.systems.settlement.moments import after_weeks
from demesne.systems.settlement.rules.rolls import save, spend
from demesne.systems.settlement.rules.war import bury
from demesne.systems.settlement.state import Settlement
from demesne.systems.settlement.tables import PRIMARY


class Troubles(EventTable[Settlement]):
    def roll(self, domain: Settlement, turn: Turn) -> int:
        return self._of_stat(turn, turn.roll("1d6", "The event's stat", secret=True) - 1)

    def mishap(self, domain: Settlement, turn: Turn, stat: str) -> Event[Settlement] | None:
        """The event that a natural 1 brings: one of that stat's two, and the other if the table leaves it out."""
        row = PRIMARY.index(stat)
        for roll in (self._of_stat(turn, row), 2 * row + 1, 2 * row + 2):
            if not self.refusal(self.by_roll[roll], domain):
                return self.by_roll[roll]
        return None

    def _of_stat(self, turn: Turn, row: int) -> int:
        return 2 * row + (1 if turn.roll("1d6", f"Which {PRIMARY[row]} event", secret=True) <= 3 else 2)


events = Troubles("1d12", lambda settlement: {"name": settlement.name})
EVENT_CHANCE = Formula("event_chance", "The weekly chance of an event", {"quiet_weeks": "since it last came up"})


def event_chance(settlement: Settlement) -> int:
    usual = settlement.tables.event_chance.weekly * (settlement.quiet_weeks + 1)
    return EVENT_CHANCE(settlement, usual, quiet_weeks=settlement.quiet_weeks) if settlement.world.packs else usual


def roll_for_events(settlement: Settlement, turn: Turn) -> None:
    mishaps, chance = settlement.week.mishaps, event_chance(settlement)
    coming = []
    for stat in mishaps:
        coming.append(events.mishap(settlement, turn, stat))
    settlement.quiet_weeks += 1
    if turn.roll("1d100", f"An event on {chance} or less" if turn.heard else "", secret=True) <= chance:
        settlement.quiet_weeks = 0
        coming.append(events.draw(settlement, turn))
    if coming:
        events.bring(turn, *coming)


def saves(settlement: Settlement, turn: Turn, escape: str) -> bool:
    """Save against the event now happening, with the stat that it belongs to."""
    event = events.by_id[turn.move.rule]
    if passed := save(settlement, turn, PRIMARY[(event.low - 1) // 2], event.id).passed:
        turn.tell(escape)
    return passed


def gold(settlement: Settlement, turn: Turn) -> int:
    harm = settlement.tables.events[turn.move.rule]
    return turn.roll(f"1d{harm.die}", f"Gold, in lots of {harm.gp} gp") * harm.gp


def kill(settlement: Settlement, turn: Turn) -> None:
    rolled = turn.roll(f"1d{settlement.tables.events[turn.move.rule].die}", "Population lost")
    dead = min(max(0, rolled + settlement.means.edge.get("event_deaths", 0)), settlement.population)
    spend(settlement, ("event_deaths",))
    turn.tell(f"{settlement.name} buries {dead}." if dead else "The healers pull everyone through.")
    bury(settlement, turn, dead)


def hamper(settlement: Settlement, turn: Turn) -> None:
    harm = settlement.tables.events[turn.move.rule]
    for target, amount in harm.gives.items():
        turn.affect(target, amount, until=after_weeks(turn, harm.weeks), stacks=False)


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
