"""Events 89 to 95, but for the hauntings: enemies."""

from msgspec import structs

from demesne.engine.events import CONTINUES, ENDED, Course, Need, Outcome
from demesne.engine.lines import NOTABLE
from demesne.engine.state import GM, Ongoing
from demesne.engine.turn import NoTarget, Turn
from demesne.systems.kingdom.derived.council import serving
from demesne.systems.kingdom.derived.geography import called, linked, partly_unmapped, town_in
from demesne.systems.kingdom.derived.holdings import size
from demesne.systems.kingdom.events import armies
from demesne.systems.kingdom.events.table import (
    A_SETTLEMENT,
    calm,
    capital,
    events,
    gain,
    lose,
    needs_land,
    spoil_harvest,
    strike_at,
    unrest,
    untouched,
)
from demesne.systems.kingdom.rules import missing_facts, territory
from demesne.systems.kingdom.rules.checks import check, successes
from demesne.systems.kingdom.rules.diplomacy import council_speaks
from demesne.systems.kingdom.rules.neighbours.forces import distance, town_hexes
from demesne.systems.kingdom.rules.war.muster import ready_made
from demesne.systems.kingdom.state import Kingdom
from demesne.systems.kingdom.tables import STABILITY

GP_PER_FAVOUR = 2000
WARBANDS = 3


@events.add(89, "Bandit Activity", course=Course(ends="A Stability check."))
def bandit_activity(kingdom: Kingdom, turn: Turn, bandits: Ongoing) -> Outcome:
    """Felled trees across the road, and polite men with crossbows behind them.

    Stability ends it. Otherwise they take 1d6! BP.
    """
    if check(kingdom, turn, STABILITY).passed:
        return ENDED
    lose(kingdom, turn, "1d6!")
    return CONTINUES


def find_farms(kingdom: Kingdom, turn: Turn, raiders: Ongoing) -> None:
    if not missing_facts.land(kingdom, turn, "farm"):
        raise NoTarget


def make_camp(kingdom: Kingdom, turn: Turn, raiders: Ongoing) -> None:
    """On the Farm that is furthest from any settlement. They do their harm through the event, and not as a raid."""
    if not (farms := missing_facts.land(kingdom, turn, "farm")):
        raise NoTarget
    camp = max(farms, key=lambda farm: (not town_in(kingdom, farm), distance(kingdom, farm, town_hexes(kingdom))))
    warbands = [ready_made(kingdom, "half_orc_berserkers", "Berserker Warband") for _ in range(WARBANDS)]
    armies.take_the_field(kingdom, turn, raiders, (structs.replace(army, aim="hold") for army in warbands), camp)


@events.add(
    90,
    "Barbarian Raiders",
    themes=("colonial-tropes",),
    needs=needs_land("a Farm", "barbarian_raiders", "farm"),
    course=Course(onset=find_farms, aftermath=armies.leave_the_field, ends="Beating the three warbands."),
)
def barbarian_raiders(kingdom: Kingdom, turn: Turn, raiders: Ongoing) -> Outcome:
    """Three warbands are over the border, and the ricks are burning.

    2d4 Farms yield nothing each turn, until three armies of Half-Orc Berserkers (Medium, ACR 1) are beaten.
    """
    if armies.is_beaten(kingdom, raiders):
        turn.highlight("The warbands are beaten, and the farms are safe.", NOTABLE)
        return ENDED
    if armies.FIELDED not in raiders.tally:
        make_camp(kingdom, turn, raiders)
    options = {"roll": "Settle it with a Stability check", "beaten": "Yes", "raiding": "Not yet: they stay on the map"}
    news = turn.choose("fight", "Have the three warbands been beaten?", options, to=GM)
    if news == "beaten" or (news == "roll" and check(kingdom, turn, STABILITY).passed):
        return ENDED
    for farm in turn.sample(missing_facts.land(kingdom, turn, "farm"), turn.roll("2d4", "Farms raided"), "Which Farm"):
        spoil_harvest(kingdom, turn, farm)
    return CONTINUES


def take_offence(kingdom: Kingdom, turn: Turn, fey: Ongoing) -> None:
    turn.affect("economy_checks", -2 if fey.tally.get("progress") else -4, during=fey)


@events.add(
    93,
    "Mischievous Fey",
    needs=A_SETTLEMENT,
    course=Course(onset=take_offence, ends="Making peace, by a leader's Diplomacy."),
)
def mischievous_fey(kingdom: Kingdom, turn: Turn, fey: Ongoing) -> Outcome:
    """The signposts lie, the wheels come off, and something in the hedge is giggling.

    -4 on Economy checks and Unrest +2 a turn, until Diplomacy beats 10 + Size. A near miss eases it.
    """
    seat, progress = capital(kingdom).hex, fey.tally.get("progress", 0)
    someone_to_send = any(serving(kingdom, role) for role in kingdom.leaders)
    if someone_to_send and turn.confirm("fey", "Send a leader to make peace with the fey?"):
        gifts = turn.number("fey_gifts", f"How many gp of gifts? Each {GP_PER_FAVOUR:,} gives +1.", 0, 10**7, default=0)
        reach = size(kingdom) if partly_unmapped(kingdom) else len(linked(kingdom, seat, lambda hex: True))
        bonus = 5 * progress + 4 * kingdom.fey_vassals + gifts // GP_PER_FAVOUR
        if result := council_speaks(kingdom, turn, "Who goes into the woods?", 10 + reach, bonus):
            if result.passed:
                return ENDED
            fey.tally["progress"] = progress + 1 if result.short_by < 5 else 0
            turn.tell("They are half won over." if fey.tally["progress"] else "Somebody says the wrong thing.")
            if easing := bool(fey.tally["progress"]) - bool(progress):
                turn.affect("economy_checks", 2 * easing, during=fey)
    kingdom.stir(2)
    return CONTINUES


def make_lair(kingdom: Kingdom, turn: Turn, monster: Ongoing) -> None:
    hexes = {name: called(kingdom, name) for name in untouched(kingdom, monster.event, kingdom.territory)}
    if hexes and not monster.place:
        seat = kingdom.settlements[kingdom.capital].hex if kingdom.capital else ""
        chosen = turn.choose("lair", "Where is the monster?", {"random": "Roll for it"} | hexes, to=GM)
        monster.place = (
            turn.pick([n for n in hexes if n != seat] or hexes, "Which hex") if chosen == "random" else chosen
        )
    strike_at(monster, turn, hexes, "Which hex")
    edge = turn.roll("1d4-1", "CR above the party's level")
    monster.kind = monster.kind or (f"CR {kingdom.party_level + edge}" if kingdom.party_level else f"CR APL+{edge}")
    turn.tell(f"It lairs in {hexes[monster.place]}, and is {monster.kind}.")


A_LAIR: Need[Kingdom] = Need("a claimed hex", lambda kingdom: untouched(kingdom, "monster_attack", kingdom.territory))


@events.add(
    94,
    "Monster Attack",
    needs=A_LAIR,
    course=Course(onset=make_lair, stacks=True, ends="The leaders killing it, or a Stability check."),
)
def monster_attack(kingdom: Kingdom, turn: Turn, monster: Ongoing) -> Outcome:
    """First the sheep went missing, then the shepherd, then the barn.

    The PCs kill it, or Stability does. Otherwise Unrest +4, and at 5 or more its hex is lost.
    """
    hunters = {"guards": "The guards: a Stability check", "leaders": "The leaders, in person"}
    if turn.choose("monster", "Who goes after it?", hunters) == "leaders":
        slain = turn.confirm("fight", "Do the leaders kill it?", to=GM)
    else:
        slain = check(
            kingdom, turn, STABILITY, where=monster.place if monster.place in kingdom.territory else ""
        ).passed
    if slain:
        turn.tell("Its head goes up over the gate.")
        return ENDED
    kingdom.stir(4)
    if kingdom.unrest >= 5 and monster.place in kingdom.territory and not monster.tally.get("hexes_taken"):
        monster.tally["hexes_taken"] = 1
        territory.lose(kingdom, turn, monster.place)
    return CONTINUES


@events.add(
    95,
    "Treasury Heist",
    course=Course(ends="Passing both Stability checks catches her. Failing both lets her rob you and go."),
)
def treasury_heist(kingdom: Kingdom, turn: Turn, thief: Ongoing) -> Outcome:
    """A calling card is found inside the locked vault. The Visitor regrets having missed you.

    Stability twice, at -1 for every 5 BP. Both: Unrest -1d6 and 4d4 BP. One: she bides her time. Neither: Unrest
    +1d4, and a tenth is gone.
    """
    hoard = max(0, kingdom.treasury)
    match successes(kingdom, turn, STABILITY, STABILITY, modifier=-(hoard // 5)):
        case 2:
            turn.tell("She is caught, and rewards arrive from six countries.")
            calm(kingdom, turn, "1d6")
            gain(kingdom, turn, "4d4")
        case 1:
            turn.tell("The new locks give her pause.")
            return CONTINUES
        case _:
            turn.tell("She leaves a thank-you note.")
            unrest(kingdom, turn, "1d4")
            kingdom.treasury -= max(0, kingdom.treasury) // 10
    return ENDED
