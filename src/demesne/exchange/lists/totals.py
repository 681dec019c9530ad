"""Finds the totals wherever they stand: under headings, below a row of labels, or each beside its label."""

import itertools
import re
from contextlib import suppress
from typing import Any

from demesne.engine.form import LEAVE_OUT, Form
from demesne.engine.system import System
from demesne.engine.typed import listed, whole_number
from demesne.errors import Problem, Refusal, slug
from demesne.exchange.grids import GridRow
from demesne.exchange.lists.cells import Cells, Spot, is_number, tick
from demesne.exchange.lists.labels import Labels
from demesne.exchange.lists.merging import find, noting, put, thing

MOST_UNKNOWN_LABELS = 100
LABEL_HEADINGS = ("total", "item", "stat", "statistic", "name", "field", "what", "attribute", "label")
VALUE_HEADINGS = ("value", "current", "now", "today", "this_turn", "total", "score", "amount")  # the likeliest first


class TotalsReader:
    def __init__(self, cells: Cells, system: System[Any]) -> None:
        self.cells, self.rows, self.labels = cells, cells.grid.rows, Labels(system)
        self.examples = {blank.path: blank.example for blanks in system.blanks.values() for blank in blanks}
        self.by_number = {row.number: row for row in self.rows}
        self.lists = {
            each.section for each in system.lists if each.section not in self.examples or each.shape == "counts"
        }
        self.unknown = 0
        starts = [spots[:2] for row in self.rows if len(spots := self._spots(row)) > 1]
        pairs = sum(self._is_label(label) and not self._is_label(value) for label, value in starts)
        is_headed = any(
            "value" in map(slug, row.cells) and any(label is not None for label, _ in self._headed(row))
            for row in self.rows
        )
        # A plain column of totals outranks those that are found elsewhere, as in a log of past turns.
        self.is_plain = is_headed or pairs > 1
        self.found = sum(self._is_label(spot) for row in self.rows for spot in self._spots(row))
        texts = [cells[spot] for row in self.rows[:3] for spot in self._spots(row)]
        is_one_figure = self.found == 1 and len(texts) == 2 and is_number(texts[1])
        self.is_of_totals = is_headed or self.found > 1 or is_one_figure

    def read(self) -> None:
        pairs: list[tuple[int | None, int]] = []
        for place, row in enumerate(self.rows if self.found or self.is_plain else ()):
            if headed := self._headed(row):
                pairs = headed
                self.cells.take_all(spot for spot in self._spots(row) if self._is_heading(spot, headed))
            elif self._is_over_values(row):
                self._read_down(row, self.rows[place + 1 : place + 200])
            else:
                for label, value in pairs:
                    self._read_pair(row, label, value)
                self._read_across(row)

    def _spots(self, row: GridRow) -> list[Spot]:
        return [(row.number, column) for column in range(len(row.cells)) if self.cells[row.number, column]]

    def _is_label(self, spot: Spot) -> bool:
        return bool(self.cells[spot] and self.labels.path(self.cells[spot]))

    def _is_heading(self, spot: Spot, pairs: list[tuple[int | None, int]]) -> bool:
        return any(spot[1] in pair for pair in pairs) or slug(self.cells[spot]) == "example"

    def _headed(self, row: GridRow) -> list[tuple[int | None, int]]:
        """In a row of headings, each column of values, after that of its labels if that is headed."""
        names = {column: slug(self.cells[number, column][:40]) for number, column in self._spots(row)}
        word = next((word for word in VALUE_HEADINGS if word in names.values()), "")
        if not word or any(is_number(self.cells[spot]) for spot in self._spots(row)):
            return []
        values = [column for column, name in names.items() if name == word and (column or word == "value")]
        labels = [column for column, name in names.items() if name in LABEL_HEADINGS and column not in values]
        return [(max((c for c in labels if c < value), default=min(labels, default=None)), value) for value in values]

    def _read_pair(self, row: GridRow, column: int | None, value: int) -> None:
        spots = self._spots(row)
        words = [spot for spot in spots if spot[1] < value and not is_number(self.cells[spot])]
        label = (
            max(words, key=lambda spot: (self._is_label(spot), spot), default=None)
            if column is None
            else (row.number, column)
        )
        if label is None or not self.cells[label]:
            return
        example = self.examples.get(self.labels.path(self.cells[label]))
        if self.cells[row.number, value]:
            self._store(label, (row.number, value))
        elif self._is_label(label):
            self.cells.take(label)  # what stands beside it is a part or an example, and not the total
        self.cells.take_all(spot for spot in spots if spot[1] == value + 1 and self.cells[spot] == example)

    def _is_over_values(self, row: GridRow) -> bool:
        spots = self._spots(row)
        labels = [column for _, column in filter(self._is_label, spots)]
        if not labels or any(is_number(self.cells[spot]) for spot in spots):
            return False
        below = [(row.number + 1, column) for column in labels]
        in_a_row = len(labels) > 1 and len(labels) == len(spots)
        has_figure = any(is_number(self.cells[spot]) for spot in below)
        if len(labels) == 1:  # as on a card, unless the figure has a label of its own
            return has_figure and len(spots) == 1 and not self.cells[row.number + 1, labels[0] - 1]
        return (has_figure or in_a_row) and not any(map(self._is_label, below))

    def _read_down(self, row: GridRow, below: list[GridRow]) -> None:
        block: list[GridRow] = []
        for each in below:
            if (block and each.number > block[-1].number + 1) or self._is_over_values(each):
                break
            block.append(each)
        sums = [
            each for each in block if slug(next(filter(None, each.cells))[:40]) in ("total", "totals", *VALUE_HEADINGS)
        ]
        if sums:
            parts, block = block[: block.index(sums[-1])], sums[-1:]
            self.cells.take_all(self._spots(sums[-1])[:1])
            self.cells.reserve(spot for each in parts for spot in self._spots(each) if spot[1] < len(row.cells))
        else:
            block = block[:1] + list(
                itertools.takewhile(lambda each: not any(map(self._is_label, self._spots(each))), block[1:])
            )
        for label in self._spots(row):
            if values := [spot for each in block if self.cells[spot := (each.number, label[1])]]:
                self._choose(label, values, beside=False)

    def _read_across(self, row: GridRow) -> None:
        spots = self._spots(row)
        for place, label in enumerate(spots):
            if not self.cells[label] or is_number(self.cells[label]):
                continue
            values = list(itertools.takewhile(lambda spot: not self._is_label(spot), spots[place + 1 :]))
            first = self.cells[values[0]] if values else ""
            is_beside = bool(values) and values[0][1] == label[1] + 1
            if not self._is_label(label):
                # After a total, a word is as likely to be a remark as another label.
                is_apart = not any(row.cells[: label[1]][-1:])
                if is_beside and (is_apart or is_number(first) or tick(first) is not None):
                    self._choose(label, values, beside=True)
            elif is_beside or is_number(first):
                self._choose(label, values, beside=True)
            elif not values:
                self.cells.take(label)  # left empty, which is to say unknown

    def _choose(self, label: Spot, values: list[Spot], *, beside: bool) -> None:
        """Of several figures, the total is the one that the others add up to."""
        values = [spot for spot in values if self.cells[spot] not in ("+", "=")] or values
        figures = list(itertools.takewhile(lambda spot: is_number(self.cells[spot]), values)) or values[:1]
        texts = [self.cells[spot] for spot in figures]
        total = 0 if len(set(texts)) == 1 else _sum_among(texts)
        if total is None and (not self._is_label(label) or (beside and len(figures) == 2)):
            total = 0
        if self._is_outranked(label):
            return
        if total is None:
            key = f"{self.cells.place(label)}: {self.cells[label]}"
            chosen = self.cells.sheet.corrections.get(key, "")
            why = f"'{self.cells[label]}' has the figures {listed(texts)}, and none is the sum of the others."
            why += f" It is taken as {chosen}." if chosen in texts else " Keep only its total, or head that 'Total'."
            refuses = beside and chosen not in (*texts, LEAVE_OUT)
            self.cells.problems.append(Problem(self.cells.place(label), why, key, texts, refuses=refuses))
            if not refuses and chosen not in texts:
                return
            total = texts.index(chosen) if chosen in texts else -1
        self._store(label, figures[total])

    def _is_outranked(self, label: Spot) -> bool:
        if self.is_plain and not any(self.by_number[label[0]].cells[: label[1]]):
            return False
        held: Form | None = self.cells.sheet
        for name in (self.labels.path(self.cells[label]) or self.cells[label]).split("."):
            held = find(held, name) if held and isinstance(held.value, dict) else None
        return held is not None

    def _store(self, label: Spot, value: Spot) -> None:
        sheet, typed = self.cells.sheet, self.cells[label].rstrip(": ")
        path = self.labels.path(typed)
        is_figure = is_number(self.cells[value])
        if is_figure and (path or slug(typed)) in self.lists:  # a count of what a list would name
            return
        if not path:
            is_aside = slug(typed) in ("", "total") or typed.startswith(("e.g. ", "# "))
            if is_aside or self.unknown >= MOST_UNKNOWN_LABELS:
                return
            self.unknown += 1
        self.cells.take(label)
        form = self.cells.take(value, f"'{typed}'")
        if (ticked := tick(str(form.value))) is not None and not str(form.value).isalpha():
            form.value = "yes" if ticked else "no"
        example = self.examples.get(path, "1")
        form.optional = not path or (is_figure and "." not in path and not is_number(example))
        with noting(self.cells.problems):
            if path or re.fullmatch(r"\w+\.\w+", typed):
                section, _, name = (path or typed).rpartition(".")
                holder = thing(sheet, section, form) if section else sheet
                holder.optional |= not path and not holder.value
                put(holder, name, form, agreeing=True)
            else:
                # The rules may know a label that has no blank, and they say whether two of it clash.
                while typed in sheet.parts():
                    typed += " "
                sheet.parts()[typed] = form


def _sum_among(texts: list[str]) -> int | None:
    with suppress(Refusal):
        numbers = [whole_number(text, "") for text in texts]
        return next((place for place in (-1, 0) if 2 * numbers[place] == sum(numbers) and len(texts) > 2), None)
    return None
