"""Turns a file into cells, and hands each block of them to the reader of prose or of columns."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from demesne.errors import Refusal
from demesne.exchange.grids import MOST_ROWS, SEPARATORS, Grid, read_grids
from demesne.exchange.sources import Source
from demesne.exchange.tables import captions, columns, prose
from demesne.exchange.tables.columns import role
from demesne.exchange.tables.draft import Cell, Draft, Page
from demesne.exchange.tables.markup import LINE_BREAK, as_markdown, plain
from demesne.exchange.tables.ranges import is_figure

MOST_PARTS = 1_000  # tables and lists, before those that belong together are joined
MOST_BARS = 200  # in a line. The rest of it is one cell
_RULE = re.compile(r"[\s|:+]*+[-=][\s|:+=-]*")
_BAR = re.compile(r"(?<!\\)\|(?![^\[\]|]*(?:\|[^\[\]|]*){0,5}\])")  # but not the one in a link
_ORNAMENT = re.compile(r"[-=_*~ ]{3,}|(?:```|~~~)\w*|\^[\w-]+|\\page|\\column|[{}:]+|\{\{[\w,]+|\{(?::|%|\{[<%]).*\}")
_HEADING = re.compile(r"#{1,6}\s+|\[![\w-]+\][-+]?\s*|(?=(?:\*\*|\[b\])[^*\[0-9]+(?:\*\*|\[/b\])$)")


class Block(NamedTuple):
    cells: list[Cell]
    drafts: Iterator[Draft]  # made as they are asked for


def pages(source: Source) -> list[Page]:
    if source.is_spreadsheet or _is_separated(source.text):
        return [_of_sheet(grid) for grid in read_grids(source, hidden_too=True)]
    lines = as_markdown(source.text)
    if len(lines) > MOST_ROWS:
        raise Refusal(f"{source.name} has more than {MOST_ROWS:,} lines.")
    properties = re.match(r"---\n(?:[\w -]+:.*\n(?:[ -] .*\n)*)+---\n", source.text)  # above a note
    skipped = properties[0].count("\n") if properties else 0
    page = _page(source.stem, "line", _of_text([line for line in lines if line[0] > skipped]))
    page.cells += [_line(*line) for line in lines if line[0] <= skipped]
    return [page]


def _page(name: str, unit: str, blocks: list[Block]) -> Page:
    page = Page(name, unit, [cell for block in blocks for cell in block.cells])
    drafts = list(itertools.islice((draft for block in blocks for draft in block.drafts if draft.rows), MOST_PARTS + 1))
    if len(drafts) > MOST_PARTS:
        raise Refusal(f"{name} holds more than {MOST_PARTS:,} tables and lists.")
    page.drafts = captions.described(page, captions.joined(captions.named(page, drafts)))
    return page


def _of_sheet(grid: Grid) -> Page:
    rows = [[Cell(text, row.number, column) for column, text in enumerate(row.cells)] for row in grid.rows]
    if grid.hidden:  # it is not read, so all of it is named as left out
        return Page(f"Hidden sheet {grid.name}", grid.unit, [*itertools.chain(*rows)])
    has_figures = any(is_figure(cell.text) for row in rows if len(row) > 1 for cell in row)
    if has_figures or any(role(cell.text) for row in rows[:1] if len(row) > 1 for cell in row):
        return _page(grid.name, grid.unit, [_as_columns(rows, grid.separator)])
    return _page(
        grid.name, grid.unit, [_as_prose(rows, f"{grid.separator} " if grid.separator in (",", ";") else ": ")]
    )


def _is_separated(text: str) -> bool:
    """Whether a paste is CSV or the like: below any title, one separator parts the cells of nearly every line."""
    lines = [line.strip() for line in text.split("\n", 500)[:500] if line.strip()]
    if any(line.startswith(("|", "<", ">")) or _is_under_header(line) for line in lines):
        return False
    for separator in SEPARATORS:
        body = lines[next((n for n, line in enumerate(lines[:4]) if separator in line), 0) :]
        split = [[cell.strip('" ') for cell in line.split(separator)] for line in body if separator in line]
        if len(split) >= max(2, 0.9 * len(body)):
            headed = any(role(cell) in ("rolls", "low", "weight") for cell in split[0])
            # In `13,14 Wolves`, the comma is between two rolls.
            rolls = [is_figure(a) and not (separator == "," and re.match("[0-9]+ ", b)) for a, b, *_ in split[1:]]
            if headed or 2 * sum(rolls) > len(rolls):
                return True
    return False


def _as_columns(rows: list[list[Cell]], separator: str = "") -> Block:
    return Block([*itertools.chain(*rows)], columns.tables(rows, separator))


def _as_prose(rows: list[list[Cell]], joint: str) -> Block:
    lines: list[Cell] = []
    for row in rows:
        number, text = row[0].line, joint.join(cell.text for cell in row if cell.text)
        lines += [Cell("", number)] * bool(lines and lines[-1].line < number - 1) + [Cell(text, number)]
    return Block(lines, prose.tables(lines))


def _of_text(lines: list[tuple[int, str]]) -> list[Block]:
    lines = [(number, re.sub(r"^(?: {0,3}>(?![=0-9]) ?)+", "", text)) for number, text in lines]
    if any([*map(role, text.split(maxsplit=1))] == ["weight", "name"] for _, text in lines[:3]):
        lines = [(number, "|" + "|".join(text.split(maxsplit=1))) for number, text in lines if text.strip()]
    barred: list[bool] = []
    for (_, text), (_, below) in zip(lines, [*lines[1:], (0, "")], strict=False):
        goes_on = bool(barred and barred[-1] and ("|" in text or not text.strip()))
        begins = text.lstrip().startswith(("|", "+--", "+==")) or ("|" in text and _is_under_header(below))
        barred.append(goes_on or begins)
    blocks = []
    for has_columns, group in itertools.groupby(zip(barred, lines, strict=True), lambda pair: pair[0]):
        block = [line for _, line in group]
        blocks.append(_of_bars(block) if has_columns else _of_prose(block))
    return blocks


def _is_under_header(text: str) -> bool:
    return "|" in text and bool(_RULE.fullmatch(text))


def _of_bars(lines: list[tuple[int, str]]) -> Block:
    rows = []
    for (number, text), (_, below) in zip(lines, [*lines[1:], (0, "")], strict=True):
        texts = _BAR.split(text.strip().removeprefix("|"), MOST_BARS)
        row = [Cell(plain(words), number, n, heading=_is_under_header(below)) for n, words in enumerate(texts)]
        if any(cell.text for cell in row) and not _RULE.fullmatch(text):
            rows.append(row)
    numbered_within = sum(bool(re.match(r"[0-9]+(?:[-–][0-9]+)?[.:)] \S", row[0].text)) for row in rows)
    return _as_prose(rows, ": ") if 2 * numbered_within > len(rows) else _as_columns(rows)


def _of_prose(lines: list[tuple[int, str]]) -> Block:
    cells = [_line(number, part) for number, text in lines for part in text.split(LINE_BREAK)]
    return Block(cells, prose.tables(cells))


def _line(number: int, raw: str) -> Cell:
    text = raw.strip()
    heading = _HEADING.match(text)
    text = "" if _ORNAMENT.fullmatch(text) else text[heading.end() if heading else 0 :]
    text = plain(re.sub(r"(?<=[^\W\d])\t+(?=\S)", ": ", text)).replace("\n", " ")
    return Cell(text, number, indent=len(raw.expandtabs(4)) - len(raw.expandtabs(4).lstrip()), heading=bool(heading))
