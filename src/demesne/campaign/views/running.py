"""The tables that every system's sheet ends with."""

from typing import Any

from msgspec import Struct

from demesne.engine import effects
from demesne.engine.sheet import Table
from demesne.engine.state import GM, Domain, Ongoing
from demesne.engine.system import System


class RunningEvent(Struct):
    id: str
    title: str
    about: str
    age: int
    ends: str  # what ends it
    secret: bool


def running_events(system: System[Any], domain: Domain, side: str) -> list[RunningEvent]:
    events, places = system.events, system.vocabulary.places(domain)

    def described(ongoing: Ongoing) -> RunningEvent:
        event = events.by_id[ongoing.event]
        rule = event.rule if side == GM or event.players_rule is None else event.players_rule
        ends = (event.course and event.course.ends) or rule or "The GM."
        title, ends = (events.worded(words, domain, ongoing.named) for words in (event.title, ends))
        about = f"{ongoing.kind} {places.get(ongoing.place, ongoing.place)}".strip()
        return RunningEvent(ongoing.id, title, about, ongoing.age, ends, ongoing.audience == GM)

    return [described(ongoing) for ongoing in domain.events.values()]


def events_table(events: list[RunningEvent]) -> Table:
    rows = [[event.title, event.about, str(event.age), event.ends, event.id] for event in events]
    return Table("Running events", ["Event", "About", "Turns so far", "What ends it", "Id"], rows)


def effects_table(system: System[Any], domain: Domain) -> Table:
    shown = [effect for effect in domain.effects.values() if effect.amount or effect.note]
    shown.sort(key=lambda e: (e.until.turn, 0) if e.until else (10**9, not (e.event or e.once)))
    rows = [
        [effect.source + (" (secret)" if effect.audience == GM else ""), *effects.describe(system, effect)]
        for effect in shown
    ]
    return Table("Effects", ["Source", "Effect", "Lasts"], rows)
