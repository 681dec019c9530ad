"""Many turns in brief."""

from msgspec import Struct

from demesne.campaign.ledger import Entry
from demesne.engine.lines import Announced


class Digest(Struct):
    first_turn: int
    last_turn: int
    stats: dict[str, list[int]]  # at the start, and after each turn
    events: dict[str, list[int]]  # the turns in which each came


def digest(entries: list[Entry], domain: str, stats_now: dict[str, int]) -> Digest:
    """Of one or more entries, of which the last is the latest in the ledger."""
    first, last = entries[0].turn, entries[-1].turn
    stats = {name: [value] * (last - first + 2) for name, value in stats_now.items()}
    earliest = {(s.stat, e.turn): s.before for e in reversed(entries) for s in e.shifts if s.domain == domain}
    for name, values in stats.items():
        for place in reversed(range(len(values) - 1)):
            values[place] = earliest.get((name, first + place), values[place + 1])
    events: dict[str, list[int]] = {}
    for entry in entries:
        for line in entry.lines if entry.domain in ("", domain) else ():
            if isinstance(line.figures, Announced):
                events.setdefault(line.figures.title, []).append(entry.turn)
    return Digest(first, last, stats, events)
