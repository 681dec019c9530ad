"""Finds the rows of headings in a grid, and from each what its list is of. Lists may be stacked or side by side."""

import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

from demesne.engine.kit.listings import Listing
from demesne.engine.system import System
from demesne.engine.typed import plural
from demesne.errors import near_miss, slug
from demesne.exchange.grids import Grid, GridRow
from demesne.exchange.lists.cells import is_number
from demesne.exchange.lists.labels import Labels, totals

LOWEST_HEADER = 30  # rows from the top, for one that has no empty row above it
_COUNTS = ("quantity", "qty", "number", "amount", "built", "number_built", "no", "num", "how_many", "owned", "have")


class Header(NamedTuple):
    listing: Listing | None  # none for the totals
    row: GridRow  # without the cells that belong to something beside the list
    columns: list[str]  # what each heading means; empty if it is not known

    @property
    def known(self) -> int:
        return len(set(self.columns) - {""})

    @property
    def span(self) -> range:
        return range(next(n for n, cell in enumerate(self.row.cells) if cell), len(self.row.cells))


class Block(NamedTuple):
    header: Header
    listing: Listing
    rows: list[GridRow]


def headings(listing: Listing) -> dict[str, str]:
    """Every spelling of a heading, and the column that it means."""
    known = dict.fromkeys(_COUNTS if "count" in listing.columns else (), "count") | dict(listing.synonyms)
    known |= {column: column for column in listing.columns} | {f"{listing.columns[0]}_name": listing.columns[0]}
    return {form: to for name, to in known.items() for form in (plural(name), name.removesuffix("s"))} | known


def misspelt(heading: str, listing: Listing) -> str:
    known = headings(listing)
    return known.get(near_miss(heading, known), "")


def find_header(system: System[Any], grid: Grid) -> Header | None:
    """What says that a grid is for moving in: its first list's headings, or some that stand for its totals."""
    if blocks := Layout(system, grid).blocks():
        return blocks[0].header
    labels = {slug(name) for blank in totals(system) for name in (blank.path, blank.label)}
    starts = [[cell for cell in row.cells if cell][:2] for row in grid.rows[:200]]
    if sum(len(cells) == 2 and slug(cells[0][:40]) in labels for cells in starts) < max(2, len(starts) // 3):
        return None
    return Header(None, GridRow(0, []), ["total", "value"])


class Layout:
    def __init__(self, system: System[Any], grid: Grid) -> None:
        self.grid, self.labels = grid, Labels(system)
        self.lists = [(listing, headings(listing)) for listing in system.lists]
        self.words = {word for _, spellings in self.lists for word in spellings}
        self.by_number = {row.number: row for row in grid.rows}

    def blocks(self) -> list[Block]:
        """The lists that two or more known headings mark, and those that stand apart and begin with their own."""
        blocks: list[Block] = []
        running: list[Block] = []
        for row in self.grid.rows:
            for header in self._headers(row):
                above = [block for block in running if set(block.header.span) & set(header.span)]
                if header.listing and self._begins(header, above):
                    blocks.append(Block(header, header.listing, []))
                    for block in above:
                        self._end(block, header)
                    running = [block for block in running if not any(block is each for each in above)]
                    running.append(blocks[-1])
            running = [block for block in running if not self._is_total(row, block)]
            for block in running:
                if row.number > block.header.row.number and any(map(row.cell, block.header.span)):
                    block.rows.append(row)
        # Of two rows of headings, one over the other, the lower names the columns.
        return [
            block
            for block, after in itertools.zip_longest(blocks, blocks[1:])
            if block.rows or not after or after.header.row.number != block.header.row.number + 1
        ]

    def bare_list(self) -> list[Block]:
        """A list that only the heading of its first column marks."""
        found = [header for row in self.grid.rows[:LOWEST_HEADER] if (header := self._best(row))]
        best = max(found, key=lambda header: (self._merit(header), header.row.number), default=None)
        if not (best and best.listing):
            return []
        first = next(header for header in found if header.row.cells == best.row.cells)
        return [Block(first, best.listing, [row for row in self.grid.rows if row.number > first.row.number])]

    def _is_apart(self, number: int, span: range) -> bool:
        return number - 1 not in self.by_number or not any(map(self.by_number[number - 1].cell, span))

    def _begins(self, header: Header, above: list[Block]) -> bool:
        cells, first = [cell for cell in header.row.cells if cell], header.columns[header.span[0]]
        is_apart = self._is_apart(header.row.number, header.span)
        if header.known < 2:
            below = self.by_number.get(header.row.number + 1, GridRow(0, [])).cell(header.span[0])
            is_total = any(map(is_number, cells)) or self.labels.path(cells[0]) or self.labels.path(below)
            is_own = header.listing is not None and slug(cells[0]) == header.listing.columns[0]
            return is_apart and is_own and bool(below) and not is_total
        if not above:
            return True
        # Inside a list, a row may use such words by chance.
        is_repeat = any(block.header.row.cells == header.row.cells for block in above)
        return not is_repeat and 2 * header.known >= len(cells) and (is_apart or bool(first))

    def _end(self, block: Block, header: Header) -> None:
        """The title of the next list is not the last row of this one."""
        if block.rows and len(cells := [cell for cell in map(block.rows[-1].cell, block.header.span) if cell]) == 1:
            number = block.rows[-1].number
            is_between = number + 1 == header.row.number and self._is_apart(number, block.header.span)
            if is_between or (header.listing and header.listing.section in slug(cells[0])):
                block.rows.pop()

    def _is_total(self, row: GridRow, block: Block) -> bool:
        first = next(filter(None, map(row.cell, block.header.span)), "")
        path = self.labels.path(first) or "totals" * (slug(first) == "totals" and len(row.cells) == 1)
        is_label = bool(path) and not path.startswith(block.listing.section) and slug(first) not in self.words
        return is_label and bool(block.rows) and self._is_apart(row.number, block.header.span)

    def _headers(self, row: GridRow) -> list[Header]:
        """An empty column parts two lists, or a list from totals. Otherwise it is only a gap in one list."""
        if not any(slug(cell[:40]) in self.words for cell in row.cells):
            return []
        runs = [
            list(run) for full, run in itertools.groupby(range(len(row.cells)), lambda n: bool(row.cells[n])) if full
        ]
        groups: list[list[int]] = []
        for run in runs:
            first, *rest = map(row.cell, run)
            if rest and self.labels.path(first) and len(rest) < 3 and slug(rest[0]) not in self.words and len(runs) > 1:
                continue
            if groups and not (self._stands_alone(row, run) and self._stands_alone(row, groups[-1])):
                groups[-1] += run
            else:
                groups.append(run)
        return [header for group in groups if (header := self._best(_only(row, group)))]

    def _stands_alone(self, row: GridRow, columns: list[int]) -> bool:
        header = self._best(_only(row, columns))
        return bool(header and header.known > 1)

    def _best(self, row: GridRow) -> Header | None:
        best = max(self._readings(row), key=self._merit, default=None)
        is_long = row.number + 2 in self.by_number and row.number + 1 in self.by_number
        if (
            best
            and best.listing
            and not (best.known > 3 and is_long)
            and best.listing.columns[0] not in map(slug, row.cells)
        ):
            # "Name, Size, Treasury, Unrest" is no list of armies, and nor is "Name, Reedmark, Size, 9".
            labels = sum(bool(self.labels.path(cell)) for cell in row.cells)
            if labels > best.known or (labels == best.known and any(map(is_number, row.cells))):
                return None
        return best

    def _merit(self, header: Header) -> tuple[int, ...]:
        """Most known headings. A title or the sheet's name settles a tie, and then whose first column comes first."""
        assert header.listing
        section, key = header.listing.section, header.listing.columns[0]
        above = self.by_number.get(header.row.number - 1, GridRow(0, [])).cell(header.span[0])
        named = any(section in slug(title) for title in (self.grid.name, *self.grid.rows[0].cells[:1]))
        own = key in map(slug, header.row.cells)
        return header.known, section in slug(above), named, own, next(filter(None, header.columns)) == key

    def _readings(self, row: GridRow) -> Iterator[Header]:
        names = ["number" if cell == "#" and n else slug(cell[:40]) for n, cell in enumerate(row.cells)]
        for listing, spellings in self.lists:
            key = listing.columns[0]
            columns = [
                spellings.get(name) or spellings.get(slug(cell[:40].partition("(")[0]), "")
                for name, cell in zip(names, row.cells, strict=True)
            ]
            for own in [key] if listing.shape == "words" else listing.columns:
                # Beside a column `planet`, one called `name` is something else.
                if own in names:
                    columns = [
                        "" if column == own != name else column for name, column in zip(names, columns, strict=True)
                    ]
            if key in columns or (any(columns) and any(misspelt(name, listing) == key for name in names)):
                yield Header(listing, row, columns)


def _only(row: GridRow, columns: list[int]) -> GridRow:
    return GridRow(row.number, [cell * (n in columns) for n, cell in enumerate(row.cells[: columns[-1] + 1])])
