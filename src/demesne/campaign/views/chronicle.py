"""The ledger, arranged for reading: chapters of passages."""

import itertools
import re
from collections.abc import Iterable
from typing import NamedTuple

from demesne.campaign.ledger import Entry, Line, Shift
from demesne.campaign.views.view import View
from demesne.engine.state import GM

DETAILS = ("roll", "answer")


class Sentence(NamedTuple):
    kind: str  # a line's kind, or for a check "passed" or "failed"
    text: str
    secret: bool


class Passage(NamedTuple):
    entry: Entry
    event: str  # the title of the event that it tells, if it does
    sentences: list[Sentence]
    shifts: list[Shift]

    @property
    def gist(self) -> str:
        return self.event or next((sentence.text for sentence in self.sentences if sentence.kind == "story"), "")

    def mentions(self, words: list[str]) -> bool:
        text = " ".join(
            [self.event, self.entry.title, self.entry.why, *(sentence.text for sentence in self.sentences)]
        ).casefold()
        return all(word in text for word in words)


class Chapter(NamedTuple):
    turn: int
    date: str
    passages: list[Passage]


def chapters(view: View, entries: Iterable[Entry], *, search: str = "", details: bool = False) -> list[Chapter]:
    """Oldest first. With a search, only the passages that hold all its words."""
    words = search.casefold().split()
    passages = [passage(view, entry, details or bool(words)) for entry in entries]
    found = [each for each in passages if (each.event or each.sentences or each.shifts) and each.mentions(words)]
    found.sort(key=lambda each: each.entry.turn)
    by_turn = itertools.groupby(found, lambda each: each.entry.turn)
    return [Chapter(turn, view.date_of(turn), list(each)) for turn, each in by_turn]


def passage(view: View, entry: Entry, details: bool = False) -> Passage:
    own = [shift for shift in entry.shifts if shift.domain == view.id]
    shifts = [shift for shift in own if details or shift.stat not in view.minor_stats]
    if entry.note:
        return Passage(entry, "", [Sentence("note", line.text, line.audience == GM) for line in entry.lines], [])
    return passage_of(entry.lines, details)._replace(entry=entry, shifts=shifts)


def passage_of(lines: Iterable[Line], details: bool = False) -> Passage:
    """Of lines that are in no entry yet."""
    left_out = ("summary",) if details else ("summary", *DETAILS)
    sentences, event = [_sentence(line) for line in lines if line.kind not in left_out], ""
    if opening := next((sentence for sentence in sentences if sentence.kind == "event"), None):
        event, _, text = opening.text.partition(": ")
        sentences = [each._replace(text=text) if each is opening else each for each in sentences]
    return Passage(Entry(turn=0, title=""), event, [sentence for sentence in sentences if sentence.text], [])


def _sentence(line: Line) -> Sentence:
    verdict = re.search(r", (passed|failed) \(", line.text) if line.kind == "check" else None
    return Sentence(verdict[1] if verdict else line.kind, line.text, line.audience == GM)
