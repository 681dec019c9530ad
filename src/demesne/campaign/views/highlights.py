"""Some turns as a short story: the best of `highlight_candidates`, within a number of words."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from demesne.campaign.ledger import Entry, Shift
from demesne.campaign.views.chronicle import Passage, passage
from demesne.campaign.views.highlight_candidates import BY_WEIGHT, Candidate, Candidates, words
from demesne.campaign.views.running import running_events
from demesne.campaign.views.view import View
from demesne.engine.lines import HISTORIC, Announced, Summary
from demesne.engine.state import GM, World
from demesne.engine.typed import counted, listed
from demesne.errors import Refusal

SPAN = 24  # turns
MOST_WORDS = 600
FRAME_WORDS = 25  # of those, what a page or a terminal may add
NOTE_WORDS = 280  # and what the notes may take
LONGEST = 60  # words in one highlight
SHORTEST_NOTE, LONGEST_REASON = 10, 25
LEAST_WORTH = 7
REPEAT, CROWDING = 0.7, 0.8  # what is left of a worth for each one told of its family, and of its turn
SILENCE, LONGEST_SILENCE = 0.3, 5  # what a worth gains for each untold turn on both sides of it
MOST_LISTED = 5


class Span(NamedTuple):
    """Some of a campaign's turns. The first span and the last also take in the notes that lie beyond them."""

    first: int
    last: int
    reads_from: int
    reads_to: int | None

    @classmethod
    def of(cls, view: View, founded: int, since: int | None, until: int | None) -> "Span":
        now = max(view.turn + bool(view.phase), founded)
        if since is not None and since > now:
            raise Refusal(f"The chronicle has reached turn {now}, so it has no turn {since} yet.")
        if since is not None and until is not None and until < since:
            raise Refusal(f"Turn {until} comes before turn {since}.")
        if until is None:
            until = now if since is None else max(since, founded) + SPAN - 1
        last = min(max(until, founded), now)
        first = max(founded, min(last, view.turn) - SPAN + 1 if since is None else since)
        return cls(first, last, first * (first > founded), last if last < now else None)


class Highlight(NamedTuple):
    kind: str  # "note", "ending", "event", "deed" or "running"
    title: str  # an event's, or who wrote a note
    text: str
    where: str  # among several domains, whose it is, unless it says so itself
    aside: str  # the stats that it moved
    secret: bool
    detail: list[Passage]

    def __str__(self) -> str:
        return " ".join(
            filter(None, [self.where and f"{self.where}:", self.lead, self.text, self.aside and f"({self.aside})"])
        )

    @property
    def lead(self) -> str:
        if self.kind == "note":
            return f"{self.title} writes:"
        if self.kind == "running" or not self.title:
            return self.title
        return self.title + "." * (self.title[-1:] not in ".!?")

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {"detail": [told.text for each in self.detail for told in each.sentences]}


class Episode(NamedTuple):
    """The highlights of one turn."""

    turn: int
    date: str
    highlights: list[Highlight]


class Highlights(NamedTuple):
    title: str
    first_turn: int
    last_turn: int
    earlier: bool  # the campaign has turns before these
    later: bool
    episodes: list[Episode]
    outcome: list[str]  # how the stats moved, for each domain
    running: list[Highlight]  # if it reaches the present
    notes_left_out: int

    def __str__(self) -> str:
        told = [f"{each.date}: {' '.join(map(str, each.highlights))}" for each in self.episodes]
        return "\n\n".join([self.title, *told, *self.closing])

    @property
    def closing(self) -> list[str]:
        running = [f"Still running: {listed(map(str, self.running))}."] if self.running else []
        more = [f"And {counted(self.notes_left_out, 'more note')}."] if self.notes_left_out else []
        return [*self.outcome, *running, *more]

    def as_json(self) -> dict[str, Any]:
        episodes = [e._asdict() | {"highlights": [each.as_json() for each in e.highlights]} for e in self.episodes]
        return self._asdict() | {"episodes": episodes, "running": [each.as_json() for each in self.running]}


def highlights(view: View, world: World[Any], entries: Iterable[Entry], span: Span) -> Highlights:
    """The world, and the entries of the span, are as the viewer knows them."""
    system = world.system
    rising = [stat for stat in system.stats if stat.headline and stat.better == "higher"]
    growing = [stat.id for stat in rising if not stat.minor or stat.id == system.aim]
    first, last, earlier, later = span.first, span.last, span.reads_from > 0, span.reads_to is not None
    standing = (entry for entry in entries if entry.status == "live" or any(line.weight for line in entry.lines))
    live = sorted(standing, key=lambda entry: entry.turn)
    dates = " to ".join(dict.fromkeys(map(view.date_of, (first, last))))
    running = list(_running(view, world, live))[:MOST_LISTED] if last >= view.turn else []
    frame = Highlights(dates, first, last, earlier, later, [], list(_outcome(live, growing))[:MOST_LISTED], running, 0)
    candidates = Candidates(view, live, growing).all()
    notes = sum(each.kind == "note" for each in candidates)
    teller = _Teller(view, note_words=max(SHORTEST_NOTE, NOTE_WORDS // max(notes, 1) - 6))
    chosen = teller.choose(candidates, MOST_WORDS - FRAME_WORDS - words(str(frame)))
    # An event's tale goes with the earliest of its kind, which may be a few words dearer than the one first chosen.
    while True:
        told = [candidates[place] for place in sorted(chosen)]
        left_out = notes - sum(each.kind == "note" for each in told)
        story = frame._replace(episodes=teller.episodes(told), notes_left_out=left_out)
        if not chosen or words(str(story)) <= MOST_WORDS - FRAME_WORDS:
            return story
        chosen.pop()


class _Teller:
    def __init__(self, view: View, note_words: int) -> None:
        self.view, self.note_words = view, min(note_words, LONGEST)

    def choose(self, candidates: Sequence[Candidate], room: int) -> list[int]:
        """The places of those that fit, the worthiest first, spread over the turns and over kinds of thing."""
        families, turns, said = Counter[str](), Counter[int](), set[str]()
        left, chosen, note_room = dict(enumerate(candidates)), [], NOTE_WORDS

        def worth(place: int) -> float:
            each = left[place]
            repeats = families[each.family] + 2 * (each.is_bare and families[each.family] > 0)
            gap = min((abs(turn - each.entry.turn) - 1 for turn in turns), default=0)
            spread = (1 + SILENCE) ** min(max(gap, 0), LONGEST_SILENCE) if each.worth < BY_WEIGHT[HISTORIC] else 1
            return each.worth * spread * REPEAT**repeats * CROWDING ** min(turns[each.entry.turn], 4)

        while left and worth(best := max(left, key=worth)) >= LEAST_WORTH:
            each = left.pop(best)
            again = each.kind == "event" and families[each.family] > 0
            if again and each.is_bare and not turns[each.entry.turn]:
                continue
            cost = words(text := str(self.told(each, again))) + 2 * _is_secret(each)
            cost += 0 if turns[each.entry.turn] else words(self.view.date_of(each.entry.turn))
            is_note = each.kind == "note"
            if cost > (min(room, note_room) if is_note else room) or (not is_note and text in said):
                continue
            room, note_room = room - cost, note_room - cost * is_note
            families[each.family] += bool(each.family)
            turns[each.entry.turn] += 1
            said.add(text)
            chosen.append(best)
        return chosen

    def episodes(self, chosen: Sequence[Candidate]) -> list[Episode]:
        firsts = {each.family: each for each in reversed(chosen) if each.kind == "event"}
        return [
            Episode(turn, self.view.date_of(turn), [self.told(e, firsts.get(e.family, e) is not e) for e in told])
            for turn, told in itertools.groupby(chosen, lambda each: each.entry.turn)
        ]

    def told(self, each: Candidate, again: bool) -> Highlight:
        view = self.view
        title, text = (f"{each.title} again", each.text) if again else (each.title, f"{each.tale} {each.text}")
        text = _cut(text, self.note_words if each.kind == "note" else LONGEST)
        text += f" “{_cut(each.why, LONGEST_REASON)}”" * bool(each.why)
        whose = view.names.get(each.domain, "") if len(view.names) > 1 else ""
        where = _cut(whose, 8) * (whose not in title + text)
        aside = ", ".join(filter(None, [each.verdict, *(self._moved(shift, each.entry) for shift in each.shifts[:2])]))
        detail = [passage(view, entry) for entry in (each.entry, *each.sequel)]
        return Highlight(each.kind, _cut(title, LONGEST), text, where, aside, _is_secret(each), detail)

    def _moved(self, shift: Shift, entry: Entry) -> str:
        whose = self.view.names.get(shift.domain, "") if entry.domain not in ("", shift.domain) else ""
        return f"{whose} {self.view.stat_titles[shift.stat]} {shift.before:,}→{shift.after:,}".strip()


def _is_secret(candidate: Candidate) -> bool:
    return candidate.line.audience == GM


def _cut(text: str, most: int) -> str:
    parts = text.split()
    return " ".join(parts[:most]) + "…" * (len(parts) > most)


def _outcome(entries: Sequence[Entry], growing: Sequence[str]) -> Iterator[str]:
    """The headline stats that changed, the first few in the system's order."""
    began = {(shift.domain, shift.stat): shift.before for entry in reversed(entries) for shift in entry.shifts}
    lines = (line for entry in entries for line in entry.lines)
    summaries = {line.subject: line.figures for line in lines if isinstance(line.figures, Summary)}
    for name, summary in summaries.items():
        moved = [(title, began.get((name, stat), now), now) for stat, title, now in summary.stats if stat in growing]
        told = [f"{title} from {then:,} to {now:,}" for title, then, now in moved if then != now]
        if told and not summary.ended:
            yield f"In all, {_cut(summary.name, 8)} takes {listed(told[: 3 if len(summaries) < 3 else 1])}."


def _running(view: View, world: World[Any], entries: Sequence[Entry]) -> Iterator[Highlight]:
    domains = dict.fromkeys([view.id, *(shift.domain for entry in entries for shift in entry.shifts)])
    living = [domain for name, domain in world.domains.items() if name in domains and not domain.ended]
    running = [(domain, event) for domain in living for event in running_events(world.system, domain, view.side)]
    for domain, event in running:
        name, subject = domain.id, domain.events[event.id].event
        about = [e for e in entries if e.domain in ("", name) and any(line.subject == subject for line in e.lines)]
        starts = [n for n, entry in enumerate(about) if any(isinstance(e.figures, Announced) for e in entry.lines)]
        detail = [passage(view, entry) for entry in about[starts[-1] if starts else 0 :]]
        since = f"since {view.date_of(detail[0].entry.turn)}" if starts else ""
        aside = ", ".join(filter(None, [_cut(view.names[name], 8) * (len(view.names) > 1), since]))
        yield Highlight("running", _cut(event.title, 8), "", "", aside, event.secret, detail)
