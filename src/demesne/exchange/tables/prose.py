"""Tables and lists in running text, as pasted from a blog, a PDF or a forum."""

import itertools
import re
import statistics
from collections.abc import Iterator

from demesne.exchange.tables.columns import role
from demesne.exchange.tables.draft import Cell, Draft, DraftRow, Wording, even_list, weighted
from demesne.exchange.tables.numbering import ALONE, BARE, Numbering, Start
from demesne.exchange.tables.ranges import HEADER, meanings, reach

NARROWEST_PAGE = 30
_BULLET = re.compile(r"(?:[-*+•·▪◦–—]|1\.) ")
_ITEM = re.compile(r"\(?[0-9]+(?:[-–][0-9]+)?(?:[.:)] |(?<=[-–][0-9]) )|[-*•] ")
_SENTENCE_END = (".", "!", "?", ":", "”", '"', ")")


def tables(lines: list[Cell]) -> Iterator[Draft]:
    runs, done = list(Numbering(lines).runs()), 0
    for run, following in itertools.zip_longest(runs, runs[1:]):
        if run[0].place >= done:  # or else it is a table inside the last row of the one before
            yield from _lists(lines[done : run[0].place])
            inside = following and _hangs_from(following[0], run[-1], lines)
            limit = following[-1].place + 1 if inside else following[0].place if following else len(lines)
            bodies = [_body(lines[a.place + 1 : b.place], a) for a, b in itertools.pairwise(run)]
            below = lines[run[-1].place + 1 : limit]
            bodies.append(below if inside else _last_body(run[-1], below, bodies))
            done = run[-1].place + 1 + len(bodies[-1])
            yield _numbered(run, bodies, lines)
    yield from _lists(lines[done:])


def is_heading(line: Cell) -> bool:
    return line.heading or (line.text.isupper() and bool(re.fullmatch(r"[^0-9.!?]{4,60}", line.text)))


def _hangs_from(first: Start, last: Start, lines: list[Cell]) -> bool:
    directly = not any(line.text for line in lines[last.place + 1 : first.place])
    return directly and (last.rest.endswith(":") or first.indent > last.indent + 1)


def _body(below: list[Cell], start: Start) -> list[Cell]:
    """A row's further lines, without the heading of the next rows."""
    while below and (
        not below[-1].text or (is_heading(below[-1]) and (start.rest or any(line.text for line in below[:-1])))
    ):
        below = below[:-1]
    return below


def _last_body(last: Start, below: list[Cell], bodies: list[list[Cell]]) -> list[Cell]:
    """No row follows the last to show where it ends, so it is taken to be shaped like the others."""
    if last.style == ALONE:
        cells = statistics.mode([sum(bool(line.text) for line in body) for body in bodies] or [1])
        return below[: max([n + 1 for n, line in enumerate(below) if line.text][:cells], default=0)]
    breaks = statistics.mode(
        [sum(bool(b.text and not a.text) for a, b in itertools.pairwise(x)) for x in bodies] or [0]
    )
    end, wraps = 0, any(bodies)
    for n, line in enumerate(below):
        if line.text and line.indent <= last.indent + 1:
            breaks -= n > end
            new_table = HEADER.fullmatch(line.text) and (not n or below[n - 1].text.endswith(_SENTENCE_END))
            if breaks < 0 or is_heading(line) or (new_table and line is below[-1]):
                break
            if not (wraps or line.text[0].islower()):
                break
        end = n + 1 if line.text else end
    return below[:end]


def _numbered(run: list[Start], bodies: list[list[Cell]], lines: list[Cell]) -> Draft:
    draft, header = Draft([]), lines[run[0].place - 1].text if run[0].place else ""
    width = max(NARROWEST_PAGE, *(len(line.text) for line in lines[run[0].place : run[-1].place + 1] + bodies[-1]))
    for start, body in zip(run, bodies, strict=True):
        draft.headings += [line for line in body if line.text == header != ""]  # as a new page repeats it
        body = [line for line in body if line not in draft.headings]
        draft.rows.append(DraftRow(start.rolls, _wording(lines[start.place], start.rest, body, width)))
    if all("%" in start.style and start.rolls.is_one_number for start in run):
        draft = weighted([(row.rolls.low, row.wording) for row in draft.rows if row.rolls.low > 0], percent=True)
    counts = run[0].style == BARE and all(start.rolls.is_one_number for start in run) and not HEADER.fullmatch(header)
    loose = [line for body in bodies for line in body if line.text[:1].isupper() and line.text[-1] not in ".!?"]
    if counts and loose:
        draft.guesses.append(f"Line {loose[0].line} has no number, and is taken for part of the row above it.")
    _unfold(draft.rows)
    return draft


def _wording(first: Cell, words: str, body: list[Cell], width: int) -> Wording:
    """A line break stays between cells and paragraphs, and goes where the page only wrapped."""
    wording, previous, in_cells = Wording(), "" if first.heading else first.text, not words
    wording.add(first, re.sub(" ?### ?", ": ", words))
    for line in body:
        if text := line.text:
            had_room = text[0].isupper() and len(previous) + len(text.split()[0]) < width
            breaks = not previous or had_room or (in_cells and not text[0].islower()) or _ITEM.match(text)
            colon = ":" * (in_cells and "\n" not in wording.text and not wording.text.endswith(_SENTENCE_END))
            wording.add(line, text, f"{colon}\n" if breaks else "" if re.search("[a-z]-$", previous) else " ")
        previous = text
    return wording


def _unfold(rows: list[DraftRow]) -> None:
    """A table printed in columns pastes as `1 Rain 4 Fog`, and each column counts on from the one before."""
    column = rows
    while column:
        cuts, reached = [], column[-1].rolls.high
        for row in column:
            found = re.search(rf":? (0?{reached + 1}(?:[-–][0-9]+)?)[.:)]? (?=[A-Z0-9])", row.wording.text)
            if not (found and (rolls := meanings(found[1]))):
                break
            cuts.append((row.wording, found, rolls[0]))
            reached = rolls[0].high
        if len(cuts) < max(min(2, len(column)), len(column) - 1 - len(column) // 4):
            return
        column = [DraftRow(rolls, Wording(left.text[cut.end() :], left.cells[:1])) for left, cut, rolls in cuts]
        rows += column
        for left, cut, _ in cuts:
            left.text = left.text[: cut.start()]


def _lists(lines: list[Cell]) -> Iterator[Draft]:
    """Results without numbers: under each heading, the bulleted items, or else every line."""
    heads = {n for n in range(len(lines)) if _heads_a_list(lines, n)}
    for start, end in itertools.pairwise(sorted({0, *heads, len(lines)})):
        part = lines[start + (start in heads) : end]
        bullets = [line for line in part if _BULLET.match(line.text)]
        if len(bullets) > 1:
            yield even_list(list(_bulleted(part, bullets[0].indent)))
        elif len(items := _below_title(part)) > 1:
            has_dice = start in heads and HEADER.fullmatch(lines[start].text)
            draft = even_list([_wording(line, line.text, [], 0) for line in items], loose=not has_dice)
            if draft.loose and start not in heads and items[0] is next(line for line in part if line.text):
                draft.guesses.append(
                    f"Line {items[0].line}: '{items[0].text[:40]}' is taken for a row, as is every line of a list with"
                    " no numbering. If it is the title, leave a blank line below it."
                )
            yield draft


def _heads_a_list(lines: list[Cell], place: int) -> bool:
    line, above = lines[place], lines[place - 1].text if place else ""
    if line.heading:
        return not HEADER.fullmatch(above)
    if above or not (header := HEADER.fullmatch(line.text)):
        return False
    count = sum(1 for _ in itertools.takewhile(lambda below: below.text, lines[place + 1 : place + 1002]))
    return len(reach(header[1])) == count or (line.text[0] in "dDR" and not header[2][:1].islower())


def _bulleted(lines: list[Cell], indent: int) -> Iterator[Wording]:
    starts = [n for n, line in enumerate(lines) if _BULLET.match(line.text) and line.indent <= indent + 1]
    for start, end in itertools.pairwise([*starts, len(lines)]):
        body = itertools.takewhile(lambda line: line.text or line.indent > indent, lines[start + 1 : end])
        yield _wording(lines[start], _BULLET.sub("", lines[start].text, 1), list(body), 0)


def _below_title(lines: list[Cell]) -> list[Cell]:
    items = [line for line in lines if line.text and not line.heading]
    if len(items) < 3:
        return items[bool(items and role(items[0].text)) :]
    first, second, third = items[:3]
    set_apart = second.line - first.line > third.line - second.line
    return items[1:] if set_apart or first.text.endswith(":") or role(first.text) else items
