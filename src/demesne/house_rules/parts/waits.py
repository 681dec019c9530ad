"""Events that do not come again for a while, or ever."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from demesne.engine.events import Event, Need
from demesne.engine.state import Domain, Ongoing, Use
from demesne.engine.turn import Turn
from demesne.engine.typed import counted
from demesne.house_rules.compiling import all_of
from demesne.house_rules.model import ALL, CAME_UP, Pack, is_from_pack

NEVER = 10**10  # turns


def with_waits(events: Mapping[str, Event[Any]], packs: Iterable[Pack]) -> dict[str, Event[Any]]:
    """What is said of one event outranks what is said of all."""
    waits: dict[str, int] = {}
    for pack in packs:
        waits |= {pack.id_of(own): NEVER if own.once else own.wait for own in pack.events if own.once or own.wait}
        waits |= pack.waits
    return {name: _waiting(event, waits.get(name, waits.get(ALL, 0))) for name, event in events.items()}


def _waiting(event: Event[Any], turns: int) -> Event[Any]:
    """A house event is timed even if it has no wait, in case it is given one."""
    if event.leads_to or not (turns or is_from_pack(event.id)):
        return event
    key, course = CAME_UP + event.id, event.course

    def is_due(domain: Domain) -> bool:
        return key not in domain.rule_uses or domain.world.now > domain.rule_uses[key].turn + turns

    def run(domain: Domain, turn: Turn) -> None:
        event.run(domain, turn)
        domain.rule_uses[key] = Use(turn.world.now, 1)

    def onset(domain: Domain, turn: Turn, ongoing: Ongoing) -> None:
        if course and course.onset:
            course.onset(domain, turn, ongoing)
        domain.rule_uses[key] = Use(turn.world.now, 1)

    words = (
        "never to have come before" if turns == NEVER else f"{counted(turns, 'turn')} to go by before it comes again"
    )
    timed = replace(event, course=replace(course, onset=onset)) if course else replace(event, run=run)
    return replace(timed, needs=all_of(event.needs, Need(words, is_due))) if turns else timed
