"""Events 1 to 7: the council."""

from demesne.engine.events import CONTINUES, ENDED, Course, Need, Outcome
from demesne.engine.state import GM, Ongoing
from demesne.engine.turn import Turn
from demesne.engine.typed import titled
from demesne.systems.kingdom.derived.council import named, roster
from demesne.systems.kingdom.derived.names import person_name
from demesne.systems.kingdom.events.table import (
    A_LEADER,
    AN_NPC,
    any_neighbour,
    events,
    for_good,
    for_now,
    strike_at,
    unrest,
)
from demesne.systems.kingdom.moments import after_next_event_phase
from demesne.systems.kingdom.rules import missing_facts, succession
from demesne.systems.kingdom.rules.checks import check
from demesne.systems.kingdom.state import Kingdom
from demesne.systems.kingdom.tables import LOYALTY, STABILITY


def any_leader(kingdom: Kingdom, turn: Turn, but: list[str] | None = None) -> str:
    return turn.pick({role: name for role, name in roster(kingdom).items() if role not in (but or ())}, "Which leader")


def player_characters(kingdom: Kingdom, turn: Turn) -> list[str]:
    return missing_facts.leaders_who_are(kingdom, turn, "pc", "a player character")


@events.add(1, "Ad Naturalem Mortum", themes=("death",), needs=AN_NPC)
def natural_death(kingdom: Kingdom, turn: Turn) -> None:
    """A chair at the council table stands empty one morning, and a bell begins to toll.

    A random NPC leader dies. The role stays vacant through next turn.
    """
    succession.die(kingdom, turn, any_leader(kingdom, turn, but=player_characters(kingdom, turn)))


def covet_a_seat(kingdom: Kingdom, turn: Turn, merchant: Ongoing) -> None:
    strike_at(merchant, turn, ["councilor", "treasurer", *["viceroy"] * kingdom.vassal], "The seat coveted")
    merchant.kind = merchant.kind or person_name(kingdom)
    turn.tell(f"{merchant.kind} means to be {titled(merchant.place)}.")


@events.add(
    2,
    "Ambitious Politician",
    course=Course(onset=covet_a_seat, ends="A Stability check at -2, a seat on the council, or violence."),
)
def ambitious_politician(kingdom: Kingdom, turn: Turn, merchant: Ongoing) -> Outcome:
    """A guild-founder with deep pockets is buying drinks, friends and speeches.

    Stability at -2 ends it; so does a seat, or violence (Unrest +1d4, Loyalty -1). Otherwise Unrest +1 a turn.
    """
    if check(kingdom, turn, STABILITY, -2).passed:
        return ENDED
    options = {"endure": "Put up with it", "seat": "Give them a seat", "violence": "Have them silenced"}
    match turn.choose("politician", f"{merchant.kind} will not be put off. What now?", options):
        case "seat":
            succession.seat_newcomer(kingdom, turn, merchant.kind, suggested=merchant.place)
        case "violence":
            turn.tell(f"{merchant.kind} is found in the river.")
            unrest(kingdom, turn, "1d4")
            for_good(turn, loyalty=-1)
        case _:
            kingdom.stir(1)
            return CONTINUES
    return ENDED


def assassination(kingdom: Kingdom, turn: Turn, edge: int) -> None:
    role = any_leader(kingdom, turn)
    target, leader, fate = named(kingdom, role), kingdom.leaders[role], "roll"
    turn.tell(f"The mark is {target}.")
    if missing_facts.whether(turn, leader, "pc", f"{target} is the mark. Is that a player character?"):
        rating = f"CR {max(1, leader.level + edge)}" if leader.level else f"CR equal to their level {edge:+}"
        options = {"roll": "Settle it with a Stability check", "survived": "They live", "killed": "They are killed"}
        fate = turn.choose("fight", f"{target} faces an assassin of {rating}. How does it end?", options, to=GM)
    if fate == "survived" or (fate == "roll" and check(kingdom, turn, STABILITY, -edge).passed):
        turn.tell("The attempt fails.")
    else:
        succession.die(kingdom, turn, role)
        unrest(kingdom, turn, "1d6")


@events.add(3, "Assassination Attempt (lesser)", themes=("death",), needs=A_LEADER)
def lesser_assassination(kingdom: Kingdom, turn: Turn) -> None:
    """A cut-rate killer slips in with the kitchen deliveries.

    A PC fights; Stability at +1 saves an NPC. A death leaves a vacancy, and Unrest +1d6.
    """
    assassination(kingdom, turn, -1)


@events.add(4, "Assassination Attempt (greater)", themes=("death",), needs=A_LEADER)
def greater_assassination(kingdom: Kingdom, turn: Turn) -> None:
    """Someone has paid for the best, and the best is already inside the walls.

    A PC fights; Stability at -1 saves an NPC. A death leaves a vacancy, and Unrest +1d6.
    """
    assassination(kingdom, turn, 1)


@events.add(5, "Family Emergency", themes=("death",), needs=AN_NPC)
def family_emergency(kingdom: Kingdom, turn: Turn) -> None:
    """A rider brings a black-edged letter, and a leader leaves within the hour.

    A random NPC leader gives no benefit until after the next Event phase.
    """
    role = any_leader(kingdom, turn, but=player_characters(kingdom, turn))
    missing_facts.leader_ability(kingdom, turn, role)
    turn.affect(f"leader_away:{role}", until=after_next_event_phase(turn), note=f"{named(kingdom, role)} is on leave")


@events.add(6, "Public Scandal", needs=A_LEADER)
def public_scandal(kingdom: Kingdom, turn: Turn) -> None:
    """A leader's private letters are being sung, to a very catchy tune.

    Loyalty, or Unrest +2 and -4 on Loyalty checks until the next Event phase.
    """
    if not check(kingdom, turn, LOYALTY).passed:
        kingdom.stir(2)
        for_now(turn, loyalty_checks=-4)


SOMEONE_SINGLE: Need[Kingdom] = Need(
    "an unmarried leader", lambda k: any(not each.married for each in k.leaders.values())
)


@events.add(7, "Suitor", themes=("romance",), needs=SOMEONE_SINGLE)
def suitor(kingdom: Kingdom, turn: Turn) -> None:
    """A dazzling foreign noble arrives with flowers, and with instructions from home.

    A wedding gives Loyalty +2 while it and the leader last. A snub gives Unrest +1d2.
    """
    role = any_leader(kingdom, turn, but=missing_facts.leaders_who_are(kingdom, turn, "married", "married"))
    home, leader = kingdom.neighbours[any_neighbour(kingdom, turn, ["a", "b"])].name, kingdom.leaders[role]
    with turn.addressing(role):
        wed = turn.confirm("marry", f"{named(kingdom, role)} is courted by a noble of {home}. Is there a wedding?")
    if wed:
        leader.married = leader.foreign_match = True
        kingdom.invalidate_policies()
        turn.tell(f"{named(kingdom, role)} marries into {home}.")
    else:
        turn.tell(f"{named(kingdom, role)} sends the flowers back to {home}.")
        unrest(kingdom, turn, "1d2")
