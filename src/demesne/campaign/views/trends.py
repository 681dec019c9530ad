"""How the stats have moved, read back from the ledger."""

from typing import NamedTuple

from demesne.campaign.campaign import Campaign
from demesne.campaign.ledger import Entry, known_entries
from demesne.campaign.views.view import View
from demesne.engine.lines import Summary


class Trends(NamedTuple):
    turns: list[int]  # how many were finished at each point; the last point is the present
    stats: dict[str, list[int]]


def trends(campaign: Campaign, view: View, since: int = 0, until: int | None = None) -> Trends:
    """Each stat before turn `since` and at the end of every turn from then on, as the viewer knew it.

    With `until`, it has only the headline stats, which that turn's summary gives.
    """
    # A reroll's entry only takes back moves that the log already leaves out.
    entries = [entry for entry in campaign.log(since=since, until=until) if not (entry.takes_back or entry.note)]
    own = [holder.id for holder in view.holders() if holder.owner == view.side]
    entries = known_entries(entries, view.side, own)
    first = last = view.turn + bool(view.phase) if until is None else until
    latest = view.stats if until is None else _summed_up(entries, view.id)
    began: dict[str, int] = {}
    ended: dict[tuple[str, int], int] = {}
    for entry in entries:
        if entry.status == "live":
            first = min(first, entry.turn - 1)
        for shift in entry.shifts:
            if shift.domain == view.id:
                began.setdefault(shift.stat, shift.before)
                ended[shift.stat, entry.turn] = shift.after
    stats = {}
    for stat, now in latest.items():
        values = [began.get(stat, now)]
        for turn in range(first + 1, last + 1):
            values.append(ended.get((stat, turn), values[-1]))
        stats[stat] = [*values[:-1], now]
    return Trends(list(range(first, last + 1)), stats)


def _summed_up(entries: list[Entry], domain: str) -> dict[str, int]:
    figures = [line.figures for entry in entries for line in entry.lines if line.subject == domain]
    return {stat: value for each in figures if isinstance(each, Summary) for stat, _, value in each.stats}
