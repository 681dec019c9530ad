"""Tables in running text, as pasted from a blog, a PDF or a forum."""

import bisect
import itertools
import re
import statistics

from demesne.errors import Refusal, slug
from demesne.exchange.grids import MOST_ROWS, spaced
from demesne.exchange.tables.gridded import role
from demesne.exchange.tables.markup import from_post
from demesne.exchange.tables.ranges import Rolls, meanings
from demesne.exchange.tables.review import DICE, reach
from demesne.exchange.tables.runs import ALONE, BARE, HEADER, Line, Run, Start, runs_in
from demesne.exchange.tables.table import LONGEST_TITLE, UNNUMBERED, Draft, DraftRow, weighted

PREAMBLE = 12  # lines above a table in which its name and dice are looked for
_BULLET = re.compile(r"(?:[-*+•·▪◦–—]|1\.) ")
_SENTENCE_END = (".", "!", "?", ":", "”", '"', ")")


def pasted_tables(text: str, name: str, source: str) -> list[Draft]:
    raw = text.split("\n")
    if len(raw) > MOST_ROWS:
        raise Refusal(f"{source} has more than {MOST_ROWS:,} lines.")
    lines = [Line(_plain(line), len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())) for line in raw]
    texts = [line.text for line in lines]
    runs = _outermost([run for run in runs_in(lines) if _convincing(run, texts)], texts)
    drafts, taken = [], set[int]()
    for before, run, after in zip([None, *runs], runs, [*runs[1:], None], strict=False):
        floor = before.last.line + 1 if before and before.last.line < run.first.line else 0
        limit = after.first.line if after and after.first.line > run.last.line else len(lines)
        draft, end = _numbered(run, texts, floor, limit, name)
        _describe(draft, texts[end:limit])
        drafts.append(draft)
        taken.update(range(run.first.line, end))
    free = ["" if number in taken else text for number, text in enumerate(texts)]
    drafts += _lists(free, name, [run.first.line for run in runs])
    return sorted(drafts, key=lambda draft: draft.rows[0].line)


def _plain(line: str) -> str:
    text = from_post(spaced(line)).strip()
    return "" if re.fullmatch(r"[-=_*~ ]{3,}|```\w*|\^[\w-]+", text) else text.removeprefix("> ")


def _convincing(run: Run, texts: list[str]) -> bool:
    """Two lines of a plain list may well begin `2 wolves` and `3 bears`."""
    first, count = run.first, len(run.starts)
    if first.style != BARE or run.headed or any(not start.rolls.is_one_number for start in run.starts):
        return count > 1 or run.headed or sum(map(bool, texts)) == 1 + (first.style == ALONE)
    steps = sum(abs(b.rolls.low - a.rolls.low) == 1 for a, b in itertools.pairwise(run.starts))
    if first.rolls.low == 1 and all(start.rest[:1].isupper() for start in run.starts):
        return count > 1
    return steps >= max(1 if first.rolls.low == 1 else 3, count // 2)


def _outermost(runs: list[Run], texts: list[str]) -> list[Run]:
    """A table inside a row is part of that row's text, unless it is the larger of the two."""
    kept: list[Run] = []
    for run in runs:
        outer = kept[-1] if kept else None
        inside = outer and (run.first.line < outer.last.line or _hangs_from(run.first, outer.last, texts))
        if not (outer and inside) or (run.first.line < outer.last.line and len(run.starts) > 3 * len(outer.starts)):
            kept.append(run)
    return kept


def _hangs_from(first: Start, last: Start, texts: list[str]) -> bool:
    between = texts[last.line + 1 : first.line]
    return not any(between) and (texts[last.line].endswith(":") or first.indent > last.indent + 1)


def _numbered(run: Run, texts: list[str], floor: int, limit: int, name: str) -> tuple[Draft, int]:
    """The table, and the line after its last."""
    above = [text for text in texts[max(floor, run.first.line - PREAMBLE) : run.first.line] if text]
    bodies = [
        _body(start, texts[start.line + 1 : following.line], above[-1:])
        for start, following in itertools.pairwise(run.starts)
    ]
    grouped = any(_is_heading(texts[n]) for n in range(run.first.line, run.last.line))
    end = _end(run, bodies, texts, limit)
    bodies.append(_body(run.last, texts[run.last.line + 1 : end], above[-1:]))
    rows = [
        DraftRow(start.rolls, _wording(body, start.style == ALONE), start.line + 1)
        for start, body in zip(run.starts, bodies, strict=True)
    ]
    rows = _unfolded(rows)
    draft = Draft(_name([text for text in above if not (grouped and text.isupper())]) or name, _dice(above, rows), rows)
    if left := next((n for n in range(end, limit) if texts[n]), 0):
        draft.notes.append(f"The table is taken to end before line {left + 1}, '{texts[left][:40]}'.")
    return draft, end


def _unfolded(rows: list[DraftRow]) -> list[DraftRow]:
    """A table printed in two columns pastes as `1 Rain 4 Fog`, and its second half counts on from its first."""
    left, right, reached = [], [], rows[-1].rolls.high
    for row in rows:
        found = re.search(rf" (0?{reached + 1}(?:[-–][0-9]+)?)[.:)]? (?=[A-Z0-9])", row.text)
        if not (found and (rolls := meanings(found[1]))):
            break
        left.append(row._replace(text=row.text[: found.start()]))
        right.append(DraftRow(rolls[0], row.text[found.end() :], row.line))
        reached = rolls[0].high
    return [*left, *rows[len(left) :], *right] if len(right) >= max(2, len(rows) - 1) else rows


def _is_heading(text: str) -> bool:
    return bool(re.match("#{1,6} ", text) or (text.isupper() and re.fullmatch(r"[^0-9.!?]{4,60}", text)))


def _body(start: Start, below: list[str], header: list[str]) -> list[str]:
    """A row's lines, without the next rows' heading, or the header that a new page repeats."""
    body = [start.rest, *(text for text in below if [text] != header)]
    while len(body) > 1 and (not body[-1] or (_is_heading(body[-1]) and any(body[:-1]))):
        body.pop()
    return body


def _end(run: Run, bodies: list[list[str]], texts: list[str], limit: int) -> int:
    """No row follows the last to show where it ends, so it is taken to be shaped like the others."""
    last = run.last
    filled = [number for number in range(last.line + 1, min(limit, last.line + 200)) if texts[number]]
    if last.style == ALONE:
        cells = statistics.mode([sum(map(bool, body)) for body in bodies] or [1])
        return max(filled[:cells], default=last.line) + 1
    end, wraps = last.line + 1, any(len(body) > 1 for body in bodies)
    listing = texts[last.line].endswith(":")
    for number in filled:
        text = texts[number]
        goes_on = number == end and (wraps or not text[0].isupper()) and not _is_heading(text)
        if HEADER.fullmatch(text) and texts[number - 1].endswith(_SENTENCE_END):
            break
        if not (goes_on or (listing and re.match(r"\(?[0-9]", text))):
            break
        end = number + 1
    return end


def _wording(body: list[str], in_cells: bool) -> str:
    """A line break stays between cells and paragraphs, and goes where the page only wrapped."""
    text, previous = "", ""
    for line in body:
        if line and text:
            new_cell = in_cells and not line[0].islower()
            breaks = not previous or new_cell or re.match(r"\(?[0-9]+(?:[-–][0-9]+)?[.:)] |[-*•] ", line)
            text += ":" * (new_cell and "\n" not in text and not text.endswith(_SENTENCE_END))
            text += "\n" if breaks else "" if re.search("[a-z]-$", previous) else " "
        text, previous = text + line, line
    return re.sub(" ?### ?", ": ", text)


def _name(above: list[str]) -> str:
    for text in reversed(above):
        header = HEADER.fullmatch(text)
        title = header[2] if header else re.sub(rf"^#+ |^\(?[0-9]+[.)] |\(?\b{DICE}\)?", "", text).strip(" :-–")
        sentence = not header and (title.endswith(".") or re.search("[0-9]", title))
        columns = not title or role(title.split()[0 if len(title.split()) > 2 else -1]) in ("rolls", "weight")
        if not (sentence or columns or role(title) or role(title.removeprefix("Suggested "))):
            return title if len(title) <= LONGEST_TITLE else ""
    return ""


def _dice(above: list[str], rows: list[DraftRow]) -> str:
    """A header is believed. Dice in a sentence count only if they suit the rows."""
    low, high = min(row.rolls.low for row in rows), max(row.rolls.high for row in rows)
    for place, text in enumerate(reversed(above)):
        if place < 4 and (header := HEADER.fullmatch(text)) and not (text.endswith(".") and not text.endswith("..")):
            return header[1]
        for stated in re.findall(rf"(?<!\w){DICE}(?!\w)", text):
            if (span := reach(stated)) and span[0] <= low and high <= span[1] < 2 * high:
                return str(stated)
    return ""


def _describe(draft: Draft, below: list[str]) -> None:
    """A book often lists only names in the table, and explains each further down."""
    named = (text.partition(": ") for text in below)
    paragraphs = {slug(name): text for name, _, text in named if text and len(name) <= LONGEST_TITLE}
    found = [paragraphs.get(slug(row.text), "") for row in draft.rows]
    if 2 * sum(map(bool, found)) >= len(found):
        draft.rows = [row._replace(description=text) for row, text in zip(draft.rows, found, strict=True)]
        draft.notes = ["The rows' descriptions are taken from the paragraphs below the table."]


def _lists(texts: list[str], name: str, numbered: list[int]) -> list[Draft]:
    """Results without numbers. Among numbered tables, a list needs a header that its length bears out."""
    heads = [n for n, text in enumerate(texts) if (not n or not texts[n - 1]) and _heads_a_list(text, texts, n)]
    drafts = []
    for start, end in itertools.pairwise([*sorted({0, *heads}), len(texts)]):
        end = min([end, *numbered[bisect.bisect(numbered, start) :][:1]])
        entries = [(number + 1, texts[number]) for number in range(start, end) if texts[number]]
        draft = _list(entries, name, start in heads)
        if len(draft.rows) > 1 and (not numbered or (draft.dice and _suits(draft.dice, len(draft.rows)))):
            drafts.append(draft)
    return drafts


def _suits(stated: str, count: int) -> bool:
    span = reach(stated)
    return span is not None and span[1] - span[0] + 1 == count


def _heads_a_list(text: str, texts: list[str], number: int) -> bool:
    header = HEADER.fullmatch(text)
    if not header:
        return bool(re.match("#{1,6} ", text)) and not (number and HEADER.fullmatch(texts[number - 1]))
    count = sum(1 for _ in itertools.takewhile(bool, texts[number + 1 : number + 1002]))
    return _suits(header[1], count) or not header[2][:1].islower()


def _list(entries: list[tuple[int, str]], name: str, headed: bool) -> Draft:
    draft = Draft(name, "", [])
    if len(entries) > 1:
        (line, first), rest = entries[0], entries[1:]
        set_apart = rest[0][0] > line + 1 and len(rest) > 1 and rest[1][0] == rest[0][0] + 1
        over_bullets = _BULLET.match(rest[0][1]) and not _BULLET.match(first)
        if headed or set_apart or over_bullets or first.endswith(":") or role(first):
            stated = re.search(rf"(?<!\w){DICE}(?!\w)", first)
            draft.name, draft.dice = _name([first]) or name, stated[0] if stated else ""
            entries = [(line, text) for line, text in rest if not text.startswith("###")]
    texts = [
        (line, _wording([_BULLET.sub("", text, 1) if _BULLET.match(text) else text], False)) for line, text in entries
    ]
    span = reach(draft.dice) if draft.dice else None
    draft.rows = weighted([(1, text, line) for line, text in texts])
    if span and span[0] != 1 and _suits(draft.dice, len(texts)):
        draft.rows = [row._replace(rolls=Rolls.of(n, n)) for n, row in enumerate(draft.rows, span[0])]
    if not draft.dice and texts:
        draft.notes.append(UNNUMBERED)
    return draft
