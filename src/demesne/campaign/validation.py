"""Whether a state makes sense, so that no edit can leave a campaign that will not open."""

from collections.abc import Iterator
from typing import Any

from demesne.engine.state import Domain, Move, World
from demesne.engine.system import System

LAST_TURN = 1_000_000_000


def fault(world: World[Any]) -> str | None:
    """The first thing wrong with a state. Later tests rely on the earlier ones having passed."""
    return next(_faults(world.system, world), None)


def move_fault(world: World[Any], move: Move) -> str | None:
    """Why a move that waits could never be made."""
    system: System[Any] = world.system
    steps = [step.id for step in system.steps]
    known = {"action": [*system.actions_by_id], "event": [*system.events.by_id], "step": steps, "done": steps}
    if move.domain not in world.domains:
        return f"the turn waits for '{move.domain}', which is not a domain"
    if move.kind in known and move.rule not in known[move.kind]:
        return f"the turn waits for the {move.kind} '{move.rule}', which the rules do not have"
    return None


def _faults(system: System[Any], world: World[Any]) -> Iterator[str]:
    if not world.domains:
        yield "a campaign needs a domain"
    if not 0 <= world.turn <= LAST_TURN:
        yield f"the turn cannot be negative, or above {LAST_TURN:,}"
    if world.step not in system.order:
        yield f"the turn has no step '{world.step}'"
    if world.step and not (world.waiting or world.agenda):
        yield "a step needs a domain to wait for"
    for name in set(world.waiting) - set(world.domains):
        yield f"the turn waits for '{name}', which is not a domain"
    yield from filter(None, (move_fault(world, move) for move in world.agenda))
    for path in set(world.tables) - set(system.tunables if world.tables else ()):
        yield f"the tables have no value '{path}'"
    for domain in world.domains.values():
        yield from _domain_faults(system, domain)


def _domain_faults(system: System[Any], domain: Domain) -> Iterator[str]:
    for name, effect in domain.effects.items():
        if effect.event and effect.event not in domain.events:
            yield f"the effect '{name}' would outlive its event; use `end` to end an event"
        for moment in (effect.begins, effect.until):
            if moment and not (moment.point and moment.point in system.order):
                yield f"the effect '{name}' waits for '{moment.point}', which is no point of the turn"
    for name, ongoing in domain.events.items():
        if ongoing.id != name:
            yield f"the running event '{name}' must keep its id"
        if ongoing.event not in system.events.by_id or not system.events.by_id[ongoing.event].course:
            yield f"'{name}' is not an event that can go on"
    try:
        yield from system.faults(domain)
        system.figures(domain)
        system.sheet(domain)
    except (LookupError, ValueError, ArithmeticError) as error:
        yield f"the sheet of {domain.name} could not be worked out ({type(error).__name__}: {error})"
