"""Leaders coming and going."""

from demesne.engine.lines import NOTABLE
from demesne.engine.state import GM
from demesne.engine.turn import Turn
from demesne.engine.typed import titled
from demesne.systems.kingdom.derived.council import RULERS, named, roster
from demesne.systems.kingdom.moments import after_next_event_phase, next_upkeep
from demesne.systems.kingdom.rules import missing_facts
from demesne.systems.kingdom.rules.checks import check
from demesne.systems.kingdom.rules.war import muster
from demesne.systems.kingdom.state import Kingdom, Leader
from demesne.systems.kingdom.tables import LOYALTY

NEWCOMERS_MODIFIER = 2  # the stand-in, when no GM is there to say


def unseat(kingdom: Kingdom, turn: Turn, role: str) -> Leader:
    # Their share of the totals must be known before it can be taken away.
    missing_facts.leader_ability(kingdom, turn, role)
    leader = kingdom.leaders.pop(role)
    for state in ("away", "famed", "shamed", "abroad"):
        kingdom.lift(f"leader_{state}:{role}")
    kingdom.invalidate_policies()
    return leader


def leave(kingdom: Kingdom, turn: Turn, role: str, *, for_another_role: bool = False) -> Leader:
    """Leave a role by choice, which unsettles a kingdom once it is founded."""
    if not for_another_role:
        turn.highlight(f"{named(kingdom, role)} steps down.", NOTABLE)
    if kingdom.founded:
        unrest, modifier = (2, -4) if role in RULERS else (0, 4) if for_another_role else (1, 0)
        kingdom.stir(unrest)
        if not check(kingdom, turn, LOYALTY, modifier, purpose=f"for the change of {titled(role)}").passed:
            turn.affect(
                f"leader_doubted:{role}", until=next_upkeep(turn), note=f"The {titled(role)}'s seat counts as vacant"
            )
    return unseat(kingdom, turn, role)


def seat(kingdom: Kingdom, turn: Turn, role: str, leader: Leader) -> None:
    if role in kingdom.leaders:
        leave(kingdom, turn, role)
    kingdom.leaders[role] = leader
    kingdom.invalidate_policies()
    missing_facts.leader_ability(kingdom, turn, role, new_to_it=True)
    turn.highlight(f"{leader.name or 'A new leader'} becomes {titled(role)}.", NOTABLE)


def die(kingdom: Kingdom, turn: Turn, role: str) -> None:
    turn.highlight(f"{named(kingdom, role)} is dead.")
    muster.lose_leader(kingdom, role)
    unseat(kingdom, turn, role)
    note = f"No new {titled(role)} can start work"
    turn.affect(f"leader_mourned:{role}", until=after_next_event_phase(turn), note=note)


def seat_newcomer(kingdom: Kingdom, turn: Turn, name: str, *roles: str, suggested: str = "") -> Leader:
    """Give a seat, any but the throne unless `roles` says, to someone whom an event has brought."""
    holders = roster(kingdom)
    barred = (*RULERS, "consort", "heir", *["viceroy"] * (not kingdom.vassal))
    open_roles = roles or [role for role in kingdom.tables.roles if role not in barred]
    ranked = sorted(open_roles, key=lambda role: (role != suggested, role in holders))
    seats = {role: f"In place of {holders[role]}" if role in holders else titled(role) for role in ranked}
    role = turn.choose("seat", f"Which seat does {name} take?", seats)
    prompt = f"What ability modifier does {name} bring as {titled(role)}?"
    modifier = turn.number("newcomer", prompt, -5, 30, default=NEWCOMERS_MODIFIER, to=GM)
    abilities = {kingdom.tables.roles[role].abilities[0]: modifier}
    leader = Leader(name=name, abilities=abilities, pc=False, married=False, calling="")
    seat(kingdom, turn, role, leader)
    return leader
