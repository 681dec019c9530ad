"""Tables that come in cells: CSV, workbooks, Markdown, and pastes with tabs."""

import itertools
import math
import re
from fractions import Fraction

from demesne.errors import slug
from demesne.exchange.grids import Grid, GridRow, tidy
from demesne.exchange.tables.markup import from_post
from demesne.exchange.tables.ranges import cell_meanings, likeliest
from demesne.exchange.tables.review import DICE
from demesne.exchange.tables.table import Draft, DraftRow, weighted

HEADINGS = {
    "rolls": ("roll", "rolls", "range", "dice", "die", "dice_roll", "die_roll", "number", "no"),
    "low": ("min", "minimum", "low", "from", "min_roll", "roll_min"),
    "high": ("max", "maximum", "high", "to", "max_roll", "roll_max"),
    "weight": ("weight", "weights", "weighting", "chance", "odds", "probability", "frequency", "percent"),
    "text": ("result", "results", "event", "events", "text", "name", "title", "description", "effect", "outcome"),
}
_ROLES = {heading: role for role, headings in HEADINGS.items() for heading in headings}
_STATED = re.compile(rf"(?<![\w-]){DICE}(?!\w)")
_RULE = re.compile(r"[\s|:]*-[\s|:-]*")


def role(heading: str) -> str:
    if re.fullmatch(rf"(?i)(?:(?:dice|roll):? ?)?\(?{DICE}\)?(?: roll| result)?|#", heading):
        return "rolls"
    return "weight" if heading == "%" else _ROLES.get(slug(heading[:40]), "")


def markdown_grids(text: str, name: str, source: str) -> list[Grid]:
    """Each table that has a rule under its header, named by the heading above it."""
    grids, lines = [], enumerate(text.split("\n"), 1)
    for barred, group in itertools.groupby(lines, lambda numbered: "|" in numbered[1]):
        block = list(group)
        if not barred:
            titles = [line.strip("# ") for _, line in block if line.startswith(("#", "**"))]
            name = from_post(titles[-1]) if titles else name
        elif any(_RULE.fullmatch(line) for _, line in block[:2]):
            split = ((n, re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))) for n, line in block)
            rows = [
                (n, [_markdown_cell(cell) for cell in cells])
                for n, cells in split
                if not _RULE.fullmatch("".join(cells))
            ]
            grids.append(Grid(name, source, "line", tidy(rows)))
    return grids


def _markdown_cell(cell: str) -> str:
    return from_post(re.sub(r"`dice: ?\[\[([^\[\]]*)\]\]`", r"(roll on the table \1)", cell))


def stacked(grid: Grid) -> list[Grid]:
    """A new header begins a new table, which takes with it the title just above."""
    rows = grid.rows
    heads = [n for n, row in enumerate(rows) if _filled(row) > 1 and role(next(filter(None, row.cells))) == "rolls"]
    later = [n for above, n in itertools.pairwise(heads) if rows[n].cells != rows[above].cells and n > above + 1]
    cuts = [0, *(n - (_filled(rows[n - 1]) == 1) for n in later), len(rows)]
    return [grid._replace(rows=rows[start:end]) for start, end in itertools.pairwise(cuts)]


def grid_table(grid: Grid) -> Draft | None:
    """Nothing, if no column holds rolls or weights."""
    width = max((len(row.cells) for row in grid.rows), default=0)
    figures = [column for column in range(width) if _holds_figures(grid.rows, column)]
    if not figures:
        return None
    start = next(
        n for n, row in enumerate(grid.rows) if _filled(row) > 1 and any(_is_figure(row.cell(c)) for c in figures)
    )
    # A first row whose figure is mistyped must not pass for the header.
    headers = [n for n, row in enumerate(grid.rows[:start]) if _filled(row) > 1 and any(map(role, row.cells))]
    start = headers[-1] + 1 if headers else start
    above, rows = grid.rows[:start], grid.rows[start:]
    header = above.pop() if above and (_filled(above[-1]) > 1 or role(above[-1].cells[-1])) else GridRow(0, [])
    roles = [role(header.cell(column)) for column in range(width)]
    stated = [found[0] for row in [header, *reversed(above)] for found in map(_STATED.search, row.cells) if found]
    name = next(cell for cell in above[0].cells if cell) if above else grid.name
    draft = Draft(name, stated[0] if stated else "", [], grid.unit)
    rows = [row for row in rows if row.cells != header.cells]
    if "low" in roles and "high" in roles:
        figures = [roles.index("low"), roles.index("high")]
    elif named := [column for column in range(width) if roles[column] == "rolls" and column in figures]:
        for first, end in itertools.pairwise([*named, width]):  # a long table may be printed in several columns
            texts = range(first if len(named) > 1 else 0, end)
            _read_ranges(draft, grid, rows, [first], [c for c in texts if roles[c] not in ("rolls", "weight")], header)
        return draft
    elif "weight" in roles:
        figures = [roles.index("weight")]
    elif not _are_bounds(rows, figures := figures[:2]):
        figures = figures[:1]
    texts_at = [column for column in range(width) if column not in figures and roles[column] != "weight"]
    if roles[figures[0]] == "weight" or (len(figures) == 1 and _are_weights(rows, figures[0], draft)):
        _read_weights(draft, grid, rows, figures[0], texts_at, header)
    else:
        _read_ranges(draft, grid, rows, figures, texts_at, header)
    return draft


def _filled(row: GridRow) -> int:
    return sum(map(bool, row.cells))


def _is_figure(cell: str) -> bool:
    return bool(cell) and (bool(cell_meanings(cell)) or _weight(cell) is not None)


def _holds_figures(rows: list[GridRow], column: int) -> bool:
    cells = [row.cell(column) for row in rows[:200] if row.cell(column) and _filled(row) > 1]
    cells = [cell for cell in cells if not role(cell)]
    return 2 * sum(map(_is_figure, cells)) >= len(cells) > 0


def _are_bounds(rows: list[GridRow], columns: list[int]) -> bool:
    """Whether two columns with no headings are where each row starts and ends."""
    spans = [cell_meanings("-".join(map(row.cell, columns))) for row in rows]
    met = sum(bool(one and other and one[0].high + 1 == other[0].low) for one, other in itertools.pairwise(spans))
    return len(columns) == 2 and columns[1] == columns[0] + 1 and 2 * met >= len(rows) - 1


def _are_weights(rows: list[GridRow], column: int, draft: Draft) -> bool:
    cells = [row.cell(column) for row in rows if _is_figure(row.cell(column))]
    weights = [weight for weight in map(_weight, cells) if weight is not None]
    steps = sum(abs(one - other) == 1 for one, other in itertools.pairwise(sorted(weights)))
    counting = len(set(weights)) >= 0.8 * len(weights) and 2 * steps >= len(weights) - 1
    if draft.dice or len(weights) < len(cells) or counting:
        return False
    draft.warnings.append("The numbers do not count upwards, so they are taken for weights.")
    return True


def _weight(cell: str) -> Fraction | None:
    found = re.fullmatch(r"([0-9]{1,6}(?:[.,][0-9]{1,15})?) ?%?", cell)
    return round(Fraction(found[1].replace(",", ".")), 4) if found else None


def _wording(grid: Grid, row: GridRow, columns: list[int], header: GridRow) -> str:
    """The first cell is the row's name. Cells beyond the header were split off by a separator in the text."""
    text = ""
    for column in columns:
        if cell := row.cell(column):
            stray = grid.separator in (",", ";") and column >= len(header.cells) > 0
            label = f"{header.cell(column)} " if text and header.cell(column) and _is_figure(cell) else ""
            joint = f"{grid.separator} " if stray else " " if text.endswith((".", "!", "?", ":")) else ": "
            text += (joint if text else "") + label + cell
    return text.replace(" ### ", ": ").replace("###", ": ")


def _read_ranges(
    draft: Draft, grid: Grid, rows: list[GridRow], figures: list[int], texts: list[int], header: GridRow
) -> None:
    options, wordings, lines = [], [], []
    for row in rows:
        spelling, text = "-".join(filter(None, map(row.cell, figures))), _wording(grid, row, texts, header)
        if meanings := cell_meanings(re.sub(r"[.,]0+\b", "", spelling) if len(figures) > 1 else spelling):
            options.append(meanings)
            wordings.append(text)
            lines.append(row.number)
        elif not spelling and text and wordings:
            wordings[-1] += f"\n{text}"  # the cell of its rolls was merged with the one above
        elif spelling and text and slug(spelling) != "total":
            draft.warn(row.number, f"'{spelling[:40]}' is not a roll or a range, so the row is left out.")
        if "(roll on the table " in text:
            draft.warn(row.number, "it rolls on another table, which is not followed. Its name is kept.")
    draft.rows += map(DraftRow, likeliest(options), wordings, lines)


def _read_weights(
    draft: Draft, grid: Grid, rows: list[GridRow], column: int, texts: list[int], header: GridRow
) -> None:
    found = []
    for row in rows:
        weight, text = _weight(row.cell(column)), _wording(grid, row, texts, header)
        if weight and text and slug(text) != "total":
            found.append((weight, text, row.number))
        elif text and slug(text) != "total":
            draft.warn(row.number, "the row has no weight, and is left out.")
    scale = math.lcm(*(weight.denominator for weight, _, _ in found))
    draft.rows = weighted([(int(weight * scale), text, line) for weight, text, line in found])
