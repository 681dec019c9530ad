"""The tables that every system's sheet ends with."""

from typing import Any

from demesne.engine import effects
from demesne.engine.sheet import Table
from demesne.engine.state import GM, Domain
from demesne.engine.system import System


def running_events(system: System[Any], domain: Domain) -> Table:
    titles, places = system.events.titles(domain), system.vocabulary.places(domain)
    rows = [
        [titles[event.event], f"{event.kind} {places.get(event.place, event.place)}".strip(), str(event.age), name]
        for name, event in domain.events.items()
    ]
    return Table("Running events", ["Event", "About", "Turns so far", "Id"], rows)


def running_effects(system: System[Any], domain: Domain) -> Table:
    shown = [effect for effect in domain.effects.values() if effect.amount or effect.note]
    shown.sort(key=lambda e: (e.until.turn, 0) if e.until else (10**9, not (e.event or e.once)))
    rows = [
        [effect.source + (" (secret)" if effect.audience == GM else ""), *effects.describe(system, effect)]
        for effect in shown
    ]
    return Table("Effects", ["Source", "Effect", "Lasts"], rows)
