"""Events 91 and 92: the dead."""

from demesne.engine.events import CONTINUES, ENDED, Course, Outcome
from demesne.engine.state import Ongoing
from demesne.engine.turn import Turn
from demesne.systems.kingdom.derived.geography import called, neighbours
from demesne.systems.kingdom.derived.holdings import built
from demesne.systems.kingdom.events import armies
from demesne.systems.kingdom.events.improvements import roads_to_capital
from demesne.systems.kingdom.events.table import A_SETTLEMENT, calm, capital, events, for_now, gain, strike_at, unrest
from demesne.systems.kingdom.rules import missing_facts
from demesne.systems.kingdom.rules.checks import check, successes
from demesne.systems.kingdom.rules.construction import raze
from demesne.systems.kingdom.rules.diplomacy import council_speaks
from demesne.systems.kingdom.rules.war import clashes
from demesne.systems.kingdom.rules.war.marching import move_to, watched
from demesne.systems.kingdom.rules.war.muster import ready_made
from demesne.systems.kingdom.state import Kingdom
from demesne.systems.kingdom.tables import LOYALTY, STABILITY

GRAVEYARD_CLEARANCE = 2  # BP, and as much Unrest
PHASES_TO_SIEGE = 5
HORDES = ("skeleton", "skeleton", "zombie", "zombie")
MOTIVES = ("hostile", "confused", "warning", "benevolent")
TERROR = {"stability_checks": -4, "economy_checks": -2, "loyalty_checks": -2}
COUNSEL = {"economy_checks": 1, "loyalty_checks": 1, "stability_checks": -2}


def wake_the_dead(kingdom: Kingdom, turn: Turn, necromancer: Ongoing) -> None:
    town = capital(kingdom)
    missing_facts.buildings(kingdom, turn, "graveyard")
    kingdom.lift(f"idle:{necromancer.place}:graveyard")
    necromancer.place = town.id
    turn.affect(f"idle:{town.id}:graveyard", during=necromancer, note=f"The Graveyards of {town.name} give nothing")


def clear_graveyards(kingdom: Kingdom, turn: Turn) -> None:
    while kingdom.can_pay(GRAVEYARD_CLEARANCE):
        towns = {town.id: f"Destroy one in {town.name}" for town in kingdom.towns.values() if town.count("graveyard")}
        prompt = f"Destroy a Graveyard, for {GRAVEYARD_CLEARANCE} BP and Unrest +{GRAVEYARD_CLEARANCE}?"
        if (chosen := turn.choose("graveyards", prompt, {"no": "No"} | towns)) == "no":
            return
        town = kingdom.settlements[chosen]
        raze(kingdom, town, next(name for name, building in town.buildings.items() if building.kind == "graveyard"))
        kingdom.treasury -= GRAVEYARD_CLEARANCE
        kingdom.stir(GRAVEYARD_CLEARANCE)
        turn.tell(f"A Graveyard in {town.name} is dug up and burned.")


@events.add(
    91,
    "Deadly Serious",
    themes=("undead",),
    needs=A_SETTLEMENT,
    course=Course(
        onset=wake_the_dead,
        aftermath=armies.leave_the_field,
        ends="Passing either of a turn's Stability checks, or beating the hordes once they rise.",
    ),
)
def deadly_serious(kingdom: Kingdom, turn: Turn, necromancer: Ongoing) -> Outcome:
    """A necromancer has moved in, and late relations have begun to call.

    Stability twice, at -2 a Graveyard. One pass ends it, and two win loot. Otherwise Unrest +2 for each Graveyard
    in the capital, and after five turns four hordes of undead besiege it.
    """
    if armies.is_beaten(kingdom, necromancer):
        return _hordes_beaten(turn)
    town = capital(kingdom)
    if necromancer.place != town.id:  # the capital has moved
        wake_the_dead(kingdom, turn, necromancer)
    clear_graveyards(kingdom, turn)
    match successes(kingdom, turn, STABILITY, STABILITY, modifier=-2 * built(kingdom, "graveyard")):
        case 2:
            turn.tell("The lair is stormed.")
            calm(kingdom, turn, "1d4")
            gain(kingdom, turn, "1d6")
            turn.remind("Loot: a stone of good luck, a cloak of the bat and bracers of armor +5")
            return ENDED
        case 1:
            turn.tell("The necromancer packs up and slips away.")
            return ENDED
    kingdom.stir(2 * town.count("graveyard"))
    if necromancer.age + 1 >= PHASES_TO_SIEGE:
        _besiege(kingdom, turn, necromancer)
    return _hordes_beaten(turn) if armies.is_beaten(kingdom, necromancer) else CONTINUES


def _besiege(kingdom: Kingdom, turn: Turn, necromancer: Ongoing) -> None:
    town = capital(kingdom)
    if armies.FIELDED not in necromancer.tally:
        turn.highlight(f"Hordes of skeletons and zombies rise, and besiege {town.name}.")
        hordes = (ready_made(kingdom, f"{kind}_horde_large", f"{kind.title()} Horde") for kind in HORDES)
        armies.take_the_field(kingdom, turn, necromancer, hordes, town.hex)
    with watched(kingdom, turn):
        for horde in armies.armies_of(kingdom, necromancer).values():
            if horde.hex not in kingdom.territory:  # it has taken one capital, or fallen back
                move_to(kingdom, horde, town.hex)
    clashes.attack(kingdom, turn, armies.armies_of(kingdom, necromancer))


def _hordes_beaten(turn: Turn) -> Outcome:
    turn.highlight("The hordes are destroyed, and the necromancer flees.")
    return ENDED


def besieged(kingdom: Kingdom) -> bool:
    return bool(kingdom.events) and any(each.age >= PHASES_TO_SIEGE for each in kingdom.running("deadly_serious"))


def haunts(kingdom: Kingdom) -> list[str]:
    return list(dict.fromkeys([*(town.hex for town in kingdom.towns.values()), *roads_to_capital(kingdom)]))


def appear(kingdom: Kingdom, turn: Turn, ghost: Ongoing) -> None:
    where = strike_at(ghost, turn, haunts(kingdom), "Where it walks")
    if ghost.kind not in MOTIVES:
        ghost.kind = MOTIVES[turn.roll("1d4", "The ghost's motive") - 1]
    rating = f"CR {kingdom.party_level + 4}" if kingdom.party_level else "CR APL+4"
    turn.tell(f"It walks in {called(kingdom, where)}: a {ghost.kind} spirit, {rating}.")
    for target, amount in (COUNSEL if ghost.kind == "benevolent" else TERROR).items():
        turn.affect(target, amount, during=ghost)
    if ghost.kind == "hostile" and ghost.age:  # the kingdom moved in already haunted
        turn.affect("unrest_floor", 2 * ghost.age, during=ghost)


def laid_to_rest(kingdom: Kingdom, turn: Turn, motive: str) -> bool:
    if motive == "hostile":
        return successes(kingdom, turn, STABILITY, STABILITY) == 2
    if motive == "benevolent":
        return (
            turn.confirm("ghost", "Persuade it to cross over? A Loyalty check.")
            and check(kingdom, turn, LOYALTY).passed
        )
    if motive == "confused":
        if blessed := check(kingdom, turn, STABILITY).passed:
            for_now(turn, economy_checks=2, loyalty_checks=2, stability_checks=2)
        return blessed
    result = council_speaks(kingdom, turn, "Who hears the ghost out?", 14 + missing_facts.party_level(kingdom, turn))
    if result and result.passed:
        turn.tell("It warns of a doom from another world, thorn-toothed and winged with flame, and is gone.")
        turn.affect("rerolls", len(kingdom.leaders), note="one for each leader")
    return bool(result and result.passed)


@events.add(
    92,
    "Ghosts of Kingdoms Past",
    themes=("undead",),
    needs=A_SETTLEMENT,
    course=Course(onset=appear, ends="Laying it to rest: by Stability, Loyalty or Diplomacy, as its motive requires."),
)
def ghost_of_the_past(kingdom: Kingdom, turn: Turn, ghost: Ongoing) -> Outcome:
    """Someone who ruled here long before you is walking the roads again.

    -4 on Stability checks, -2 on the others, and Unrest +2 a turn. A d4 gives its motive, and so the way to lay it.
    """
    if laid_to_rest(kingdom, turn, ghost.kind):
        return ENDED
    if ghost.kind == "benevolent":
        kingdom.treasury += 1
        unrest(kingdom, turn, "1d3")
    else:
        kingdom.stir(2)
    if ghost.kind == "hostile":
        turn.affect("unrest_floor", 2, during=ghost)
    if onward := [name for name in haunts(kingdom) if name in neighbours(kingdom, ghost.place)]:
        ghost.place = turn.pick(onward, "Where it drifts")
    return CONTINUES
