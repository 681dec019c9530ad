"""When effects begin and end, and how they read."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

from demesne.engine.state import NOTE, Domain, Effect, Moment, sees
from demesne.engine.typed import titled

if TYPE_CHECKING:
    from demesne.engine.system import System
    from demesne.engine.turn import Turn

FOR_GOOD = "from now on"


class Description(NamedTuple):
    what: str
    until: str


def expire(domain: Domain, turn: "Turn") -> None:
    """Begin and end the effects whose time has come. Every named point of a turn runs this, and nothing else."""
    now = turn.world.turn + 1
    if domain.next_due > now:
        return
    order = turn.system.order
    here = now, order[turn.world.step]
    for name, effect in list(domain.effects.items()):
        if effect.until and (effect.until.turn, order[effect.until.point]) <= here:
            turn.announce(domain.remove_effect(name), ended=True)
        elif effect.begins and (effect.begins.turn, order[effect.begins.point]) <= here:
            effect.begins = None
            domain.forget(effect.target)


def describe(system: "System[Any]", effect: Effect) -> Description:
    begins, until, ends = effect.begins, effect.until, []
    if begins and until and begins.point == until.point == _last_point(system) and not (effect.once or effect.event):
        first, last = begins.turn + 1, until.turn
        return Description(_what(system, effect), f"in turn {last}" if first >= last else f"in turns {first}-{last}")
    if effect.once:
        ends.append("until used")
    if effect.event:
        ends.append("while the event lasts")
    if effect.until:
        ends.append(f"until {_when(system, effect.until)}")
    if begins and begins.point == _last_point(system):
        return Description(_what(system, effect), f"from turn {begins.turn + 1}, {' or '.join(ends)}".rstrip(", "))
    if effect.begins:
        return Description(
            _what(system, effect), f"from when {_when(system, effect.begins)} {' or '.join(ends)}".strip()
        )
    return Description(_what(system, effect), " or ".join(ends) or FOR_GOOD)


def _last_point(system: "System[Any]") -> str:
    return str(next(step.id for step in reversed(system.steps) if step.run is expire))


def _when(system: "System[Any]", moment: Moment) -> str:
    return f"{system.step(moment.point).title} in turn {moment.turn}"


def _what(system: "System[Any]", effect: Effect) -> str:
    name, _, scope = effect.target.partition(":")
    if name == NOTE or name not in system.targets:
        return effect.note or effect.target
    words = f"{system.targets[name]} ({titled(scope)})" if scope else system.targets[name]
    words = f"{words} {effect.amount:+}"
    return f"{words} ({effect.note})" if effect.note else words


@contextmanager
def as_known(domain: Domain) -> Iterator[None]:
    """Inside, the domain has no effect that its owner does not know of."""
    effects = domain.effects
    secret = [effect for effect in effects.values() if not sees(domain.owner, effect.audience)]
    try:
        domain.effects = {name: effect for name, effect in effects.items() if effect not in secret}
        for effect in secret:
            domain.forget(effect.target)
        yield
    finally:
        domain.effects = effects
        for effect in secret:
            domain.forget(effect.target)
