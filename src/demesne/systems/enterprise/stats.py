"""An enterprise's stats, and the fates that a forecast looks for."""

from collections.abc import Iterator
from operator import attrgetter

from demesne.engine.stats import Part, Stat, modifiers
from demesne.engine.system import Fate
from demesne.systems.enterprise.derived.rivals import rivalled
from demesne.systems.enterprise.state import COLLAPSED, Enterprise


def _maximum_parts(enterprise: Enterprise) -> Iterator[Part]:
    parts = enterprise.market_parts(enterprise.sites)
    parts += modifiers(enterprise, "maximum_level")
    yield from parts
    highest = enterprise.tables.numbers.highest_level
    yield Part(f"No level is higher than {highest}", min(0, highest - sum(part.amount for part in parts)))


STATS: list[Stat[Enterprise]] = [
    Stat("level", "Level", attrgetter("level"), headline=True),
    Stat("maximum_level", "Maximum level", attrgetter("maximum"), _maximum_parts, headline=True),
    Stat(
        "bac",
        "BAC",
        attrgetter("bac"),
        lambda e: [Part(f"Credits at level {e.level}", e.bac)],
        headline=True,
        minor=True,
    ),
    Stat(
        "purse",
        "Purse",
        attrgetter("holder.purse"),
        lambda e: [Part(f"Credits held by {e.holder.name}", e.holder.purse)],
        headline=True,
        minor=True,
    ),
    Stat("takings", "Takings", attrgetter("takings"), headline=True, minor=True),
]

FATES = {
    "collapse": Fate("Collapses", lambda e: e.ended == COLLAPSED),
    "maximum": Fate("Reaches its maximum level", lambda e: e.level >= e.maximum and not e.ended),
    "competition": Fate("Meets competition", lambda e: e.level >= e.maximum and not e.ended and rivalled(e)),
    "empty_purse": Fate("The purse runs dry", lambda e: e.holder.purse <= 0),
}
