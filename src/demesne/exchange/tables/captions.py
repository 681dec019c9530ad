"""What stands round a table: its title and dice above, its other parts, and its rows' descriptions below."""

import itertools
import re

from demesne.errors import slug
from demesne.exchange.tables.columns import role
from demesne.exchange.tables.draft import UNNUMBERED, Cell, Draft, Page
from demesne.exchange.tables.prose import is_heading
from demesne.exchange.tables.ranges import DICE, HEADER, STATED, reach
from demesne.exchange.tables.table import LONGEST_TITLE

PREAMBLE = 12  # lines above a table in which its name and dice are looked for


def named(page: Page, drafts: list[Draft]) -> list[Draft]:
    drafts = [draft for draft in drafts if not draft.loose] or drafts
    places = {cell: place for place, cell in enumerate(page.cells)}
    held = {cell for draft in drafts for cell in draft.cells}
    for draft in drafts:
        first, last = min(places[cell] for cell in draft.cells), places[draft.rows[-1].wording.cells[0]]
        nearest = (page.cells[n] for n in range(first - 1, -1, -1) if page.cells[n].text)
        above = list(itertools.islice(itertools.takewhile(lambda cell: cell not in held, nearest), PREAMBLE))
        # Where rows are grouped under headings, the one above the first row is not the table's title.
        grouped = any(is_heading(cell) and cell not in held for cell in page.cells[first:last])
        columns = [cell.text for cell in draft.headings if not role(cell.text)]
        _read_caption(draft, above[bool(grouped and above[1:] and is_heading(above[0])) :])
        draft.name = draft.name or (columns[0] if columns and len(drafts) > 1 else page.name)
        held.update(draft.headings)
        if UNNUMBERED in draft.notes:
            draft.number_evenly()
    return drafts


def _read_caption(draft: Draft, above: list[Cell]) -> None:
    """From the nearest line upwards, as far as the title. A header's dice are believed."""
    for place, cell in enumerate(above):
        near = place < 4 and not _is_sentence(cell)
        header = HEADER.fullmatch(cell.text) if near else None
        dice = "" if draft.dice else _suited(cell.text, draft) or (header[1] if header else "")
        names_columns = near and (role(cell.text) or role(cell.text.split()[0]) in ("rolls", "weight"))
        title = _title(header[2] if header else cell.text, cell, above)
        if names_columns and not (header or cell.heading or role(cell.text) == "name"):
            title = ""
        draft.name = draft.name or title
        draft.dice = draft.dice or dice or [*STATED.findall(cell.text if title else ""), ""][0]
        if title or ((dice or names_columns) and len(cell.text) <= LONGEST_TITLE):
            draft.headings.append(cell)
        if title and (cell.heading or not (header or names_columns)):
            draft.headings += itertools.takewhile(lambda line: role(line.text), above[place + 1 :])
            higher = (_suited(line.text, draft) for line in above[place + 1 :])
            draft.dice = draft.dice or next(filter(None, higher), "")
            return


def _is_sentence(cell: Cell) -> bool:
    return bool(re.search(r"[^.]\.$", cell.text))


def _title(text: str, cell: Cell, above: list[Cell]) -> str:
    title = re.sub(rf"(?i)^\(?[0-9]+[.)] |\(?(?:roll )?\b{DICE}\)?", "", text).strip(" :-–—")
    if _is_sentence(cell) or cell.fault or len(title) > LONGEST_TITLE * (1 + cell.heading):
        return ""
    leads_in = text.endswith(":") and any(line.heading for line in above)
    outdone = len(above) > 1 and (re.search(" [0-9]", title) or role(title))
    column = text != cell.text and all(map(role, title.removeprefix("Suggested ").split(": ")))
    return title if cell.heading or not (leads_in or outdone or column) else ""


def _suited(text: str, draft: Draft) -> str:
    """Dice in a sentence count only if they suit the rows."""
    low, high = min(row.rolls.low for row in draft.rows), max(row.rolls.high for row in draft.rows)
    for stated in reversed(STATED.findall(text)):
        totals = reach(stated)
        fits = len(totals) == high if UNNUMBERED in draft.notes else totals and totals[0] <= (low or 1)
        if fits and high <= totals[-1] < 2 * high:
            return str(stated)
    return ""


def joined(drafts: list[Draft]) -> list[Draft]:
    """A long table is often printed in parts, side by side or one below the other."""
    whole: list[Draft] = []
    for draft in drafts:
        if whole and _continues(draft, whole[-1]):
            whole[-1].rows += draft.rows
            whole[-1].headings += draft.headings
        else:
            whole.append(draft)
    return whole


def _continues(part: Draft, table: Draft) -> bool:
    lows, totals = {row.rolls.low for row in table.rows}, reach(table.dice)
    start = part.rows[0].rolls
    beside = part.rows[0].line <= table.rows[-1].line
    follows = any(start.follows(row.rolls) for row in table.rows) or ((beside or totals) and start.low > max(lows))
    fits = reach(part.dice) in (range(0), totals) and (not totals or start.low in totals)
    return bool(follows) and fits and not any(row.rolls.low in lows for row in part.rows)


def described(page: Page, drafts: list[Draft]) -> list[Draft]:
    """A book often lists only names in the table, and explains each further down."""
    held = {cell for draft in drafts for cell in draft.cells}
    free = [cell for cell in page.cells if cell not in held]
    openings = [re.split(r"[:.] | [-–—] ", re.sub(r"^[-*•] ", "", cell.text), maxsplit=1) for cell in free]
    names: dict[str, list[int]] = {}
    for n, opening in enumerate(openings):
        names.setdefault(slug(opening[0][: LONGEST_TITLE + 1]), []).append(n)
    for draft in drafts:
        places = [
            next((n for n in names.get(slug(row.wording.text) or " ", []) if free[n].line > draft.rows[-1].line), None)
            for row in draft.rows
        ]
        starts = sorted({place for place in places if place is not None})
        if 2 * sum(place is not None for place in places) < len(places):
            continue
        ends = dict(itertools.pairwise(starts))
        for row, place in zip(draft.rows, places, strict=True):
            if place is not None:
                row.description.add(free[place], "".join(openings[place][1:]))
                for cell in free[place + 1 : ends.get(place)]:
                    if is_heading(cell) or (place not in ends and not cell.text and row.description.text):
                        break
                    row.description.add(cell, cell.text)
        draft.notes.append("The rows' descriptions are taken from the paragraphs below the table.")
    return drafts
