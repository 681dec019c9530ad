"""An enterprise's stats, and the fates that a forecast looks for."""

from collections.abc import Iterator
from operator import attrgetter

from demesne.engine.stats import Part, Stat, modifiers, total
from demesne.engine.system import Fate
from demesne.systems.enterprise.derived.rivals import rivalled
from demesne.systems.enterprise.state import COLLAPSED, Enterprise


def _maximum_parts(enterprise: Enterprise) -> Iterator[Part]:
    parts = [Part(*part) for part in enterprise.market_parts(enterprise.sites)]
    parts += modifiers(enterprise, "maximum_level")
    yield from parts
    highest = enterprise.tables.numbers.highest_level
    yield Part(f"No level is higher than {highest}", min(0, highest - total(parts)))


def _bac_parts(enterprise: Enterprise) -> list[Part]:
    return [Part(f"Credits at level {enterprise.level}", enterprise.bac)]


def _purse_parts(enterprise: Enterprise) -> list[Part]:
    return [Part(f"Credits held by {enterprise.holder.name}", enterprise.holder.purse)]


STATS: list[Stat[Enterprise]] = [
    Stat("level", "Level", attrgetter("level"), headline=True),
    Stat("maximum_level", "Maximum level", attrgetter("maximum"), _maximum_parts, headline=True),
    Stat("bac", "BAC", attrgetter("bac"), _bac_parts, headline=True, minor=True),
    Stat("purse", "Purse", attrgetter("holder.purse"), _purse_parts, headline=True, minor=True),
    Stat("takings", "Takings", attrgetter("takings"), headline=True, minor=True),
]

FATES = {
    "collapse": Fate("Collapses", lambda e: e.ended == COLLAPSED),
    "maximum": Fate("Reaches its maximum level", lambda e: e.level >= e.maximum and not e.ended),
    "competition": Fate("Meets competition", lambda e: e.level >= e.maximum and not e.ended and rivalled(e)),
    "empty_purse": Fate("The purse runs dry", lambda e: e.holder.purse <= 0),
}
