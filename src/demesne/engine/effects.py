"""When effects end, and how they read."""

from typing import TYPE_CHECKING, Any, NamedTuple

from demesne.engine.state import NOTE, Domain, Effect

if TYPE_CHECKING:
    from demesne.engine.system import System
    from demesne.engine.turn import Turn

FOR_GOOD = "from now on"


class Description(NamedTuple):
    what: str
    until: str


def expire(domain: Domain, turn: "Turn") -> None:
    """End the effects whose time has come. Every named point of a turn runs this, and nothing else does."""
    order, now = turn.system.order, turn.world.now
    here = now, order[turn.world.step]
    due = [
        name
        for name, effect in domain.effects.items()
        if effect.until and (effect.until.turn, order[effect.until.point]) <= here
    ]
    for name in due:
        turn.announce(domain.remove_effect(name), ended=True)


def describe(system: "System[Any]", effect: Effect) -> Description:
    ends = []
    if effect.once:
        ends.append("until used")
    if effect.event:
        ends.append("while the event lasts")
    if effect.until:
        ends.append(f"until {system.step(effect.until.point).title} in turn {effect.until.turn}")
    return Description(_what(system, effect), " or ".join(ends) or FOR_GOOD)


def _what(system: "System[Any]", effect: Effect) -> str:
    name, _, scope = effect.target.partition(":")
    if name == NOTE or name not in system.targets:
        return effect.note or effect.target
    words = f"{system.targets[name]} ({scope})" if scope else system.targets[name]
    words = f"{words} {effect.amount:+}"
    return f"{words} ({effect.note})" if effect.note else words
