"""Any block of a sheet as a plain table, for the places that can show nothing else."""

from collections.abc import Sequence
from typing import NamedTuple

from demesne.campaign.views.view import View
from demesne.engine.kit.hexes import letters
from demesne.engine.kit.maps.drawing import writing
from demesne.engine.sheet import Block, HexMap, LotGrid, Progress, StatBlock, Stats, Table, Timeline, Warnings


class Plain(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str | int]]


def plain(block: Block, view: View) -> Plain:
    match block:
        case Stats():
            stats = view.stats
            return Plain(block.title, [], [(view.stat_titles[name], stats[name]) for name in block.stats])
        case Table():
            return Plain(block.title, block.columns, block.rows)
        case StatBlock():
            return plain(block.as_table(), view)
        case Progress():
            return Plain(block.title, [], [(f"{block.done:,} of {block.goal:,}", block.note)])
        case Timeline():
            spans = [(span.label, span.start, span.end, span.note) for span in block.spans]
            return Plain(block.title, ["What", f"From {block.unit}", f"To {block.unit}", "Note"], spans)
        case Warnings():
            return Plain(block.title, [], [(line,) for line in block.lines])
        case HexMap():
            return _plain_map(block)
        case LotGrid():
            columns = [letters(column).lower() for column in range(1, len(block.rows[0]) + 1)]
            return Plain(block.title, ["", *columns], [(str(n), *row) for n, row in enumerate(block.rows, 1)])


def _plain_map(block: HexMap) -> Plain:
    """The columns for notes are there only if there are some."""
    notes = {hex.name: [hex.note, hex.realm and f"Land of {hex.realm}"] for hex in block.hexes}
    for token in block.tokens:
        notes[token.hex].append(token.described)
    for path in block.paths:
        for name in notes.keys() & path.hexes:
            notes[name].append(path.name)
    rows = [
        (hex.name, hex.terrain, hex.standing, place, ", ".join(hex.features), note, hex.secret)
        for hex in sorted(block.hexes, key=lambda hex: (hex.column, hex.row))
        for place, note in [(_joined(hex.label, hex.place), _joined(*notes[hex.name]))]
        if hex.terrain or place or note or hex.secret
    ]
    last = ["Notes", "Secret"] if any(row[-1] for row in rows) else ["Notes"] * any(row[-2] for row in rows)
    columns = ["Hex", "Terrain", "Standing", "Place", "Features", *last]
    return Plain(block.title, columns, [row[: len(columns)] for row in rows])


def _joined(*texts: str) -> str:
    return "; ".join(dict.fromkeys(filter(None, texts)))


def notes_and_plot(view: View) -> list[Plain]:
    """What stands on the map and the GM's calendar, for the exports that have no map of their own."""
    notes = writing(block) if (block := the_map(view)) else []
    tables = [Plain("On the map", ["Where", "What"], notes), plot(view)]
    return [table for table in tables if table.rows]


def plot(view: View) -> Plain:
    """It has no rows for a player."""
    rows = [(each.title, each.reminder * bool(each.event), each.timing) for each in view.plot()]
    return Plain("The GM's plot", ["What", "Reminder", "When"], rows)


def the_map(view: View) -> HexMap | None:
    """The GM's own, with its secrets, if there is one."""
    return view.atlas() or next((block for block in view.sheet() if isinstance(block, HexMap)), None)
