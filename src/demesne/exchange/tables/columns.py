"""Tables that come in columns: CSV, workbooks, Markdown, HTML, and pastes with tabs."""

import itertools
import re
from collections.abc import Iterator

from demesne.errors import slug
from demesne.exchange.tables.draft import Cell, Draft, DraftRow, Wording, even_list, weighted
from demesne.exchange.tables.ranges import DICE, STATED, Rolls, as_figure, cell_meanings, is_figure, likeliest, weight

Cells = list[Cell]

HEADINGS = {
    "rolls": "roll rolls range dice die dice_roll die_roll roll_range roll_result",
    "index": "number no nr id",
    "low": "min minimum low from min_roll roll_min",
    "high": "max maximum high to max_roll roll_max",
    "weight": "weight weights weighting chance odds probability frequency percent",
    "name": "result results event events name title encounter",
    "detail": "text description effect effects outcome details note notes",
}
_ROLES = {heading: role for role, headings in HEADINGS.items() for heading in headings.split()}


def role(heading: str) -> str:
    if re.fullmatch(rf"(?i)(?:(?:dice|roll):? ?)?\(?{DICE}\)?(?: roll| result)?", heading):
        return "rolls"
    return {"%": "weight", "#": "index"}.get(heading) or _ROLES.get(slug(heading[:40]), "")


def tables(rows: list[Cells], separator: str) -> Iterator[Draft]:
    starts = [n for n, row in enumerate(rows) if n == 0 or _is_header(row)]
    for start, end in itertools.pairwise([*starts, len(rows)]):
        if any(len(_filled(row)) > 1 or row[0].heading for row in rows[start:end]) or len(starts) == 1:
            yield from _Grid(rows[start:end], separator).tables()


def _filled(row: Cells) -> Cells:
    return [cell for cell in row if cell.text]


def _is_header(row: Cells) -> bool:
    texts = [cell.text for cell in _filled(row)]
    return row[0].heading or (len(texts) > 1 and role(texts[0]) in ("rolls", "low") and not any(map(is_figure, texts)))


def _rolls(cells: Cells) -> list[Rolls]:
    return likeliest([found for cell in cells if (found := cell_meanings(cell.text))])


def _counts(rolls: list[Rolls]) -> bool:
    """Whether most take up where another leaves off."""
    return 2 * sum(b.follows(a) for a, b in itertools.pairwise(sorted(rolls))) >= len(rolls) - 1


class _Grid:
    """The rows under one header."""

    def __init__(self, rows: list[Cells], separator: str) -> None:
        width = max((cell.column + 1 for row in rows for cell in _filled(row)), default=0)
        rows = [[*row, *(Cell("", row[0].line, n) for n in range(len(row), width))][:width] for row in rows]
        wide = [row for row in rows if len(_filled(row)) > 1]
        if self._runs_across(wide):
            rows = wide = [list(column) for column in zip(*wide, strict=True)]
        elif len(wide) == 1 and wide[0][0].heading:  # a table that is yet to be filled in
            wide = rows
        self.separator, self.columns = separator, range(len(rows[0]))
        self.figures = [column for column in self.columns if self._holds_figures(wide, column)]
        is_row = [len(_filled(row)) > 1 and any(is_figure(row[n].text) for n in self.figures) for row in rows]
        above = [row for row in rows[: is_row.index(True) if any(is_row) else 1] if _filled(row)[1:] or row[0].heading]
        # A first row whose figure is mistyped must not pass for the header.
        named = [row for row in above if row[0].heading or any(role(cell.text) for cell in row)]
        header = (named or (above if self.figures else []) or [[]])[-1]
        self.body = rows[rows.index(header) + 1 :] if header else rows
        self.header = header or [Cell("", 0)] * len(self.columns)
        self.used = {n for row in self.body for n in self.columns if row[n].text}
        self.roles = [role(cell.text) for cell in self.header]

    @staticmethod
    def _runs_across(rows: list[Cells]) -> bool:
        """The rolls along the top, with the results below them."""
        top = _rolls(rows[0]) if len(rows) > 1 else []
        across = len(top) >= max(2, len(_filled(rows[0])) - 1) if top else False
        return across and _counts(top) and not _rolls([row[0] for row in rows[1:]])

    @staticmethod
    def _holds_figures(rows: list[Cells], column: int) -> bool:
        texts = [row[column].text for row in rows[:200] if row[column].text and not role(row[column].text)]
        figures = sum(map(is_figure, texts))
        return figures > 0 and (2 * figures >= len(texts) or (column == 0 and bool(STATED.search(rows[0][0].text))))

    def rolls(self, column: int) -> list[Rolls]:
        return _rolls([row[column] for row in self.body])

    def _is_of_rolls(self, column: int) -> bool:
        return self.roles[column] == "rolls" or (
            column in self.figures and bool(STATED.search(self.header[column].text))
        )

    def tables(self) -> Iterator[Draft]:
        roles, figures = self.roles, self.figures
        ranged = [n for n in figures if any(not (r.is_one_number or r.from_date) for r in self.rolls(n))]
        named = [n for n in figures if self._is_of_rolls(n)]
        named += [n for n in ranged if roles[n] == "weight" and not all(weight(r[n].text) for r in self.body[:1])]
        counting = [n for n in figures if n in ranged or _counts(self.rolls(n))]
        if "low" in roles and "high" in roles:
            yield from self._ranged([roles.index("low"), roles.index("high")], self.columns)
        elif not named and "weight" in roles:
            yield self._weighted(roles.index("weight"))
        elif not named and self._are_bounds(figures[:2]):
            yield from self._ranged(figures[:2], self.columns)
        elif starts := self._side_by_side(named or counting):
            last_is_rolls = starts[-1] == self.columns[-1]
            edges = [0, *(n + 1 for n in starts)] if last_is_rolls else [0, *starts[1:], len(self.columns)]
            for start, edge in zip(starts, itertools.pairwise(edges), strict=True):
                yield from self._ranged([start], range(*edge))
        elif figures and not self.header[figures[0]].text:
            yield (draft := self._weighted(figures[0]))
            draft.guesses.append("The numbers do not count upwards, so they are taken for weights.")
        else:
            yield self._headed(even_list([self._wording(row, [], self.columns) for row in self.body]), self.columns)

    def _are_bounds(self, columns: list[int]) -> bool:
        """Whether two columns with no headings are where each row starts and ends."""
        spans = likeliest([found for row in self.body if (found := cell_meanings(self._spelling(row, columns)))])
        met = sum(b.follows(a) for a, b in itertools.pairwise(spans))
        adjacent = len(self.used) > len(columns) == 2 and columns[1] == columns[0] + 1
        return adjacent and 3 * met >= 2 * max(1, len(self.body) - 1)

    def _side_by_side(self, candidates: list[int]) -> list[int]:
        """The first column of rolls, and each later one that begins another table or another part of this."""
        starts = candidates[:1]
        for column in (n for n in self.figures if starts and n > starts[-1] + 1):
            before, here = self.rolls(starts[-1]), self.rolls(column)
            alike = self.header[column].text in (self.header[starts[0]].text, "")
            goes_on = not set(before) & set(here) and any(b.follows(a) for a in before for b in here[:1])
            again = before[:2] == here[:2] and column < self.columns[-1]
            has_text = column < self.columns[-1] or starts[0] > 0
            if has_text and ((self.roles[column] == "rolls" and _counts(here)) or (alike and (goes_on or again))):
                starts.append(column)
        return starts

    @staticmethod
    def _spelling(row: Cells, figures: list[int]) -> str:
        return "-".join(as_figure(row[n].text) for n in figures if row[n].text)

    def _ranged(self, figures: list[int], columns: range) -> Iterator[Draft]:
        options, wordings = list[list[Rolls]](), list[Wording]()
        for row in self.body:
            spelling, wording = self._spelling(row, figures), self._wording(row, figures, columns)
            if meanings := cell_meanings(spelling):
                options.append(meanings)
                wordings.append(wording)
            elif wording.text and not spelling and wordings:  # the cell of its rolls was merged with the one above
                self._wording(row, figures, columns, wordings[-1])
            elif wording.text and spelling:
                wording.reject(f"'{spelling[:40]}' is not a roll or a range, so the row is left out.")
        parts: list[list[DraftRow]] = [[]]
        for row_read in map(DraftRow, likeliest(options), wordings):
            part = parts[-1]
            if part[1:] and row_read.rolls.low == part[0].rolls.low and row_read.line > part[-1].line + 1:
                parts.append([])
            parts[-1].append(row_read)
        yield (draft := self._headed(Draft(parts[0]), columns, figures[0]))
        yield from map(Draft, parts[1:])
        if (heading := self.header[figures[0]].text) and not (self.roles[figures[0]] or draft.dice):
            draft.guesses.append(f"The column '{heading[:40]}' is taken for the rolls.")
        second_die = any(self._is_of_rolls(n) for n in columns if n not in figures)
        if second_die or len(_rolls([self.header[n] for n in columns])) > 1:
            draft.guesses.append("It seems to need a second roll. Only the first is made, and gives its whole row.")

    def _weighted(self, column: int) -> Draft:
        rows, totals = [], []
        figures = [column, *(n for n in self.figures if self.roles[n] == "index" and _counts(self.rolls(n)))]
        for row in self.body:
            share, wording = weight(row[column].text), self._wording(row, figures, self.columns)
            if slug(wording.text) == "total":
                totals += wording.cells
            elif share and wording.text:
                rows.append((share, wording))
            elif len(wording.cells) > 1 or (wording.text and rows):
                wording.reject("the row has no weight, and is left out.")
        draft = weighted(rows, percent=any("%" in row[column].text for row in self.body))
        draft.headings = totals
        return self._headed(draft, self.columns)

    def _headed(self, draft: Draft, columns: range, rolls: int = 0) -> Draft:
        draft.headings += _filled([self.header[n] for n in columns])
        stated = (STATED.search(self.header[n].text) for n in (rolls, *columns[:1]) if n in columns)
        draft.dice = next((found[0] for found in stated if found), "")
        return draft

    def _wording(self, row: Cells, figures: list[int], columns: range, wording: Wording | None = None) -> Wording:
        """The row's name comes first. Another cell has its heading before it, unless that says nothing."""
        wording, joint = wording or Wording(), "\n"
        for cell in _filled([row[n] for n in figures]):
            wording.add(cell, "")
        texts = [n for n in columns if n not in figures and n in self.used]
        lead = min(texts, key=lambda n: (self.roles[n] != "name", n in self.figures), default=0)
        texts.sort(key=lambda n: n != lead)
        for place, column in enumerate(n for n in texts if row[n].text):
            text, heading = row[column].text, self.header[column].text
            is_amount = is_figure(text) or bool(re.fullmatch(DICE, text))
            labelled = heading and self.roles[column] not in ("name", "detail") and len(texts) > 1
            if labelled and is_amount:
                text = f"{heading} {text}"
            if labelled and not is_amount and column != lead:
                joint, text = "\n", f"{heading}: {text}"
            elif place and self.separator in (",", ";") and not heading and any(self.roles):
                joint = f"{self.separator} "  # it was split off by a separator in the text
            elif place:
                joint = " " if wording.text.endswith((".", "!", "?", ":")) else ": " if place == 1 else "; "
            wording.add(row[column], re.sub(" ?### ?", ": ", text), joint)
        return wording
