"""How an entry moved the stats."""

from typing import Any, NamedTuple, Self

from demesne.campaign.ledger import Entry, Shift
from demesne.engine.run.secrets import known_figures
from demesne.engine.state import World
from demesne.engine.system import System

ByDomain = dict[str, dict[str, int]]


class Figures(NamedTuple):
    """Every stat as it is, and as its owner knows it."""

    true: ByDomain
    known: ByDomain
    owners: dict[str, str]

    @classmethod
    def of(cls, system: System[Any], world: World[Any]) -> Self:
        domains = world.domains.items()
        true = {name: system.figures(domain) for name, domain in domains}
        known = {name: known_figures(system, domain) for name, domain in domains}
        return cls(true, known, {name: domain.owner for name, domain in domains})


def note_shifts(entry: Entry, before: Figures, after: Figures) -> None:
    def shifts(old: ByDomain, new: ByDomain) -> list[Shift]:
        return [
            Shift(name, stat, old[name][stat], value, after.owners[name])
            for name, figures in new.items()
            for stat, value in figures.items()
            if old.get(name, figures).get(stat, value) != value
        ]

    entry.shifts, known = shifts(before.true, after.true), shifts(before.known, after.known)
    entry.known_shifts = None if known == entry.shifts else known
