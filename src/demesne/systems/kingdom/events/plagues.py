"""Events 67 and 68."""

from demesne.engine.events import CONTINUES, ENDED, Course, Need, Outcome
from demesne.engine.state import Ongoing
from demesne.engine.turn import NoTarget, Turn
from demesne.systems.kingdom.derived.geography import called, neighbours, town_in
from demesne.systems.kingdom.events.table import events, for_good, lose, setback, strike_at, unrest, untouched
from demesne.systems.kingdom.rules import missing_facts
from demesne.systems.kingdom.rules.checks import check, successes
from demesne.systems.kingdom.state import Kingdom, Settlement
from demesne.systems.kingdom.tables import STABILITY

# fmt: off
BREEDING_GROUNDS = (
    "barracks", "dance_hall", "dump", "foreign_quarter", "inn", "jail", "menagerie", "orphanage", "pier", "stable",
    "tavern", "tenement", "waterfront",
)
# fmt: on
HEALERS = ("cathedral", "herbalist", "temple")


def a_healthy_town(event: str) -> Need[Kingdom]:
    return Need("a settlement that it has not reached", lambda kingdom: untouched(kingdom, event, kingdom.towns))


def break_out(kingdom: Kingdom, turn: Turn, plague: Ongoing) -> None:
    towns = {name: kingdom.settlements[name].name for name in untouched(kingdom, plague.event, kingdom.towns)}
    turn.tell(f"It begins in {towns[strike_at(plague, turn, towns, 'Which settlement')]}.")


def epicentre(kingdom: Kingdom, plague: Ongoing) -> Settlement:
    if plague.place not in kingdom.towns:
        raise NoTarget
    return kingdom.settlements[plague.place]


@events.add(
    67,
    "Plague (lesser)",
    themes=("disease",),
    needs=a_healthy_town("lesser_plague"),
    course=Course(
        onset=break_out, stacks=True, ends="A Stability check, which a Hospital and a Sewer System make easier."
    ),
)
def lesser_plague(kingdom: Kingdom, turn: Turn, plague: Ongoing) -> Outcome:
    """A cough goes round the market, and by evening it has a name.

    Stability ends it: +2 with a Hospital, -4 with no Sewer System, -1 a Dump. Otherwise Unrest +1d4 and -1d4 BP.
    """
    town = epicentre(kingdom, plague)
    missing_facts.buildings(kingdom, turn, "hospital", "sewer_system", "dump", town=town)
    modifier = (2 if town.count("hospital") else 0) - (0 if town.count("sewer_system") else 4) - town.count("dump")
    if check(kingdom, turn, STABILITY, modifier, where=town.hex).passed:
        return ENDED
    unrest(kingdom, turn, "1d4")
    lose(kingdom, turn, "1d4")
    return CONTINUES


def infect(kingdom: Kingdom, turn: Turn, plague: Ongoing, hex: str) -> None:
    turn.affect(f"plague:{hex}", during=plague, note=f"Nothing can be built in {called(kingdom, hex)}")


def take_hold(kingdom: Kingdom, turn: Turn, plague: Ongoing) -> None:
    break_out(kingdom, turn, plague)
    infect(kingdom, turn, plague, kingdom.settlements[plague.place].hex)


@events.add(
    68,
    "Plague (greater)",
    themes=("disease",),
    needs=a_healthy_town("greater_plague"),
    course=Course(onset=take_hold, stacks=True, ends="Passing both of a turn's Stability checks."),
)
def greater_plague(kingdom: Kingdom, turn: Turn, plague: Ongoing) -> Outcome:
    """Crosses are daubed on the doors, and the carts go round at dawn.

    Stability twice, modified by the town's buildings. Every outcome costs Stability and BP; two passes end it,
    and two failures spread it. Nothing can be built where it is.
    """
    town = epicentre(kingdom, plague)
    missing_facts.buildings(kingdom, turn, *BREEDING_GROUNDS, *HEALERS, "hospital", town=town)
    modifier = town.count(*HEALERS) + 2 * town.count("hospital") - town.count(*BREEDING_GROUNDS)
    match successes(kingdom, turn, STABILITY, STABILITY, modifier=modifier, where=town.hex):
        case 2:
            for_good(turn, stability=-2)
            lose(kingdom, turn, "1d3")
            return ENDED
        case 1:
            setback(kingdom, turn, plague, stability=-1)
            lose(kingdom, turn, "1d6")
            unrest(kingdom, turn, "1d3")
        case _:
            setback(kingdom, turn, plague, economy=-2, stability=-2)
            lose(kingdom, turn, "1d6")
            unrest(kingdom, turn, "1d6")
            spread(kingdom, turn, plague)
    return CONTINUES


def spread(kingdom: Kingdom, turn: Turn, plague: Ongoing) -> None:
    held = [effect.target for effect in kingdom.effects.values() if effect.event == plague.id]
    sick = [name for name in kingdom.hexes if f"plague:{name}" in held]
    healthy = [
        name for name in kingdom.territory if name not in sick and not set(sick).isdisjoint(neighbours(kingdom, name))
    ]
    if healthy:
        hex = turn.pick(healthy, "Where it spreads")
        infect(kingdom, turn, plague, hex)
        if town := town_in(kingdom, hex):
            plague.tally[town] = 1  # so that no second outbreak begins there
