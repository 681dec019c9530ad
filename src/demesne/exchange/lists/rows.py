"""Writes a list's rows into a moving-in sheet, each value with the cell that it came from."""

import re

from demesne.engine.form import FORMULA_ERROR, Form, FormError
from demesne.errors import Problem, near_miss, slug
from demesne.exchange.grids import GridRow
from demesne.exchange.lists.cells import Cells, Spot, is_number, tick
from demesne.exchange.lists.columns import read_columns
from demesne.exchange.lists.headers import Block
from demesne.exchange.lists.hex_numbers import restore_zeros
from demesne.exchange.lists.labels import Labels
from demesne.exchange.lists.merging import find, like, noting, put, section, thing

EXAMPLE = "e.g. "  # a row that begins so is the template's own
_SUMS = ("total", "totals", "sum", "subtotal", "grand_total")


class ListReader:
    def __init__(self, cells: Cells, block: Block, labels: Labels) -> None:
        self.cells, self.sheet, self.block, self.listing = cells, cells.sheet, block, block.listing
        self.key, self.holder_column = block.listing.columns[0], (block.listing.holder or ("",))[0]
        self.rows = [row for row in block.rows if self._is_entry(row)]
        self.columns = read_columns(cells, block, self.rows, labels)
        named = (self.key, self.holder_column, "count")
        self.lots = [place for place, meant in self.columns.meant.items() if meant not in named]
        self.has_counts = any(cells[row.number, place] for row in self.rows for place in self._places("count"))
        self.ticked = {
            place for place in self.columns.ticks for row in self.rows if self._ticks(cells[row.number, place], place)
        }
        self.holder: Form | None = None  # of the row above
        self.heading: Spot | None = None  # of a settlement that is named above its rows
        self.seen: set[str] = set()

    def read(self) -> None:
        if not self._places(self.key):
            why = f"A list of {self.listing.section} needs a column '{self.key}'."
            self.cells.problems.append(Problem(self.cells.grid.at(self.block.header.row), why))
            return
        for place in self._places("hex"):
            restore_zeros(self.cells, [(row.number, place) for row in self.rows])
        for row in self.rows:
            with noting(self.cells.problems):
                self._read_row(row)
        if self.listing.shape == "counts":
            self._warn_of_sizes()

    def _warn_of_sizes(self) -> None:
        """A bare number under Lots is a building's size, and no place."""
        for place in self.lots:
            if sizes := [spot for row in self.rows if is_number(self.cells[spot := (row.number, place)])]:
                self.cells.take_all(sizes)
                heading = self.block.header.row.cell(place)
                why = f"Bare numbers under '{heading}' are taken for sizes, and left out. A place is written as c3."
                self.sheet.warnings.append(f"{self.cells.place(sizes[0])}: {why}")

    def _is_entry(self, row: GridRow) -> bool:
        """The template's examples and repeated headings say nothing. Sums and remarks are left for a warning."""
        span = self.block.header.span
        texts = [text for text in map(row.cell, span) if text]
        examples = [{EXAMPLE + first, *rest} for first, *rest in self.listing.examples]
        if texts == [cell for cell in self.block.header.row.cells if cell] or any(
            set(texts) <= each and any(text.startswith(EXAMPLE) for text in texts) for each in examples
        ):
            self.cells.take_all((row.number, place) for place in span)
            return False
        names = [row.cell(place) for place in span if self.block.header.columns[place] == self.key]
        is_sum = slug(next(filter(None, [*names, *texts]), "")) in _SUMS
        return bool(texts) and not is_sum and not any(text.startswith((EXAMPLE, "# ")) for text in (texts[0], *names))

    def _places(self, column: str) -> list[int]:
        return [place for place, meant in self.columns.meant.items() if meant == column]

    def _take(self, row: GridRow, column: str) -> list[Form]:
        found = [self.cells.take((row.number, place), f"'{column}'") for place in self._places(column)]
        return [form for form in found if form]

    def _read_row(self, row: GridRow) -> None:
        cells, beyond = self.cells, (row.number, len(self.block.header.row.cells))
        if cells.grid.separator and cells[beyond]:
            why = f"Put quotation marks round text with '{cells.grid.separator}'."
            cells.take(beyond).fail(f"The row has more cells than there are headings. {why}")
        names = self._take(row, self.key)
        if not names:
            self._read_nameless(row)
            return
        at, name = names[0], ", ".join(each.text() for each in names)
        at.value, at.name = None, f"'{name}'"
        holder = next(iter(self._take(row, self.holder_column)), None)
        if self.listing.shape == "words":
            at.value = self._words(row) or None
            put(section(self.sheet, self.listing.section, at), name, at)
            if holder:
                put(self._owner(holder), self.key, like(at, name), agreeing=True)
            return
        if self.listing.shape == "counts" and not self._has_any(row, at, holder):
            return
        if self.heading and not holder:
            self.holder = self.cells.take(self.heading)
        self.heading = None
        if self.holder and not holder:
            at.warn(f"No {self.holder_column} is given, so it is {self.holder.text()}, as in the row above.")
        self.holder = holder or self.holder
        if self.listing.shape == "counts":
            self._add_counts(row, name, at)
        else:
            self._add_details(row, name, at)

    def _read_nameless(self, row: GridRow) -> None:
        """Such a row may name the settlement of those below it."""
        details = [place for place, meant in self.columns.meant.items() if meant != self.holder_column]
        if full := [
            spot for place in details if (text := self.cells[spot := (row.number, place)]) and tick(text) is not False
        ]:
            self.cells.take(full[0]).fail(f"The row names no {self.key}.")
        spots = [(row.number, place) for place in self._places(self.holder_column)]
        self.heading = next((spot for spot in spots if self.cells[spot]), self.heading)

    def _owner(self, holder: Form | None) -> Form:
        if not (holder and self.listing.holder):
            return self.sheet
        holders, name = section(self.sheet, self.listing.holder[1], holder), holder.text()
        names = {slug(key): key for key in holders.parts()} if find(holders, name) is None else {}
        if likely := names.get(near_miss(name, list(names)[:200])):
            chosen = self.sheet.corrections.get(name, "")
            why = f"'{name}' is taken for another {self.holder_column} than '{likely}'. Is it a slip?"
            why = f"'{name}' is taken as '{chosen}'." if chosen in names.values() else why
            self.cells.problems.append(Problem(holder.place, why, name, [*names.values(), name], likely, refuses=False))
            name = chosen if chosen in names.values() else name
        return thing(holders, name, holder)

    def _ticks(self, text: str, place: int) -> int | None:
        if text.isdecimal() and len(text) == 1:
            return int(text)
        return 1 if slug(text) == slug(self.columns.ticks[place]) else tick(text)

    def _words(self, row: GridRow) -> list[Form]:
        words = []
        for place in self.block.header.span:
            spot, heading = (row.number, place), self.columns.ticks.get(place)
            if place in self.columns.meant:
                words += _split(self.cells.take(spot, f"'{self.columns.meant[place]}'"))
            elif heading and FORMULA_ERROR.fullmatch(self.cells[spot]):
                words.append(self.cells.take(spot))
            elif heading and (not self.cells[spot] or self._ticks(self.cells[spot], place) is not None):
                text, word = self.cells.take(spot).text(""), slug(heading)
                said = [heading] * (self._ticks(text, place) or 0)
                # Not to be claimed is to be unclaimed, and that is a word too.
                if not said and (text or place in self.ticked) and word.endswith("ed") and not word.startswith("un"):
                    said = [f"un{word}"]
                at = self.cells.place((self.block.header.row.number, place))
                words += [Form(each, at, f"'{heading}'", self.sheet.warnings, optional=True) for each in said]
        return words

    def _add_details(self, row: GridRow, name: str, at: Form) -> None:
        things = section(self._owner(self.holder), self.listing.section, at)
        twin = f"{id(things)} {slug(name)}"
        if twin in self.seen:
            at.fail(f"'{name}' is given twice.")
        self.seen.add(twin)
        for place in self._places(self.listing.columns[1]):
            if slug(self.cells[row.number, place]) in self.listing.absent:
                put(things, name, like(at, self.cells.take((row.number, place)).value))
                return
        entry = thing(things, name, at)
        for column in self.columns.meant.values():
            for cell in self._take(row, column):
                ticked = tick(text := str(cell.value))
                if ticked is not None and column != self.listing.columns[1] and (text in "xX" or not text.isalpha()):
                    cell.value = "yes" if ticked else "no"
                put(entry, column, cell, agreeing=True)
        entry.value = entry.value or None

    def _lots(self, row: GridRow) -> list[int]:
        return [place for place in self.lots if (text := self.cells[row.number, place]) and not is_number(text)]

    def _has_any(self, row: GridRow, at: Form, holder: Form | None) -> bool:
        """Where others are counted, a bare name is a line of a catalogue. One that is given a place is there."""
        counts = [*self._places("count"), *self.columns.holders]
        if not (self.has_counts or self.columns.holders) or self._lots(row):
            return True
        if any(self.cells[row.number, place] for place in counts):
            return True
        at.warn(f"{at.name} has no count, and is " + ("taken as one." if holder else "left out."))
        return bool(holder)

    def _add_counts(self, row: GridRow, name: str, at: Form) -> None:
        for place, heading in self.columns.holders.items():
            if count := self.cells.take((row.number, place), "'count'"):
                self._add_count(self._owner(like(count, heading)), name, like(at, None), count, [])
        places = [each for place in self._lots(row) for each in _split(self.cells.take((row.number, place), at.name))]
        count = next(iter(self._take(row, "count")), like(at, None))
        if count or places or not self.columns.holders:
            self._add_count(self._owner(self.holder), name, at, count, places)

    def _add_count(self, owner: Form, name: str, at: Form, count: Form, places: list[Form]) -> None:
        """A count includes the places that are given. The same thing may be in many rows."""
        things = section(owner, self.listing.section, at)
        rest = self._count(count, len(places)) - len(places)
        entries = places + [like(count, str(rest))] * bool(rest or not places)
        if (entry := find(things, name)) is None:
            entry = things.parts()[name] = at
        else:
            entries = [like(each, each.value) for each in entry.entries() or [like(entry, "1")]] + entries
        # What has a place takes it before the rest are fitted in.
        entry.value = sorted(entries, key=lambda each: str(each.value).isdecimal())

    def _count(self, cell: Form, least: int) -> int:
        key = f"{cell.place}: {cell.name}"
        if correction := self.sheet.corrections.get(key):
            cell.value = correction
            self.cells.problems.append(Problem(cell.place, f"The count is taken as {correction}.", key, refuses=False))
        if (ticked := tick(str(cell.value))) is not None:
            return max(least, ticked)
        try:
            return cell.number(least or 1, low=least, unit="x|×")
        except FormError as error:
            self.cells.problems.append(Problem(cell.place, error.why, key))
            return least


def _split(cell: Form) -> list[Form]:
    text = str(cell.value or "")
    words = [text] if FORMULA_ERROR.fullmatch(text) else re.split(r"[,;/+&]| and ", text)
    return [like(cell, word.strip()) for word in words if word.strip() and slug(text) != "none"]
