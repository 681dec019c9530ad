"""Draws a sheet in the terminal, one kind of block at a time."""

from rich import box
from rich.columns import Columns
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

from demesne.campaign.views.view import View
from demesne.cli.hex_map import show_map
from demesne.cli.output import console, heading, show, table, text
from demesne.engine.sheet import Block, HexMap, LotGrid, Progress, StatBlock, Stats, Table, Timeline, Warnings
from demesne.engine.typed import listed

BAR_WIDTH = 20


def show_sheet(view: View) -> None:
    when = f"{view.phase} phase of turn" if view.phase else "before turn"
    show(Text.assemble(text(view.name, "bold"), text(f"  {view.date}, {when} {view.turn + 1}", "dim")))
    if view.festivals:
        show(text(f"It is the time of {listed(view.festivals)}.", "dim"))
    for entry in view.due():
        parts = f"{entry.title}." * bool(entry.event), entry.reminder, entry.warning
        show(text(f"On your calendar: {' '.join(filter(None, parts))}", "yellow"))
    if view.ended:
        show(text(f"It has ended: {view.ended}.", "bold red"))
    for block in view.sheet():
        show_block(block, view)


def show_block(block: Block, view: View) -> None:
    if isinstance(block, Progress):
        filled = BAR_WIDTH * min(block.done, block.goal) // max(1, block.goal)
        bar = "█" * filled + "░" * (BAR_WIDTH - filled)
        show("", f"{block.title} {bar} {block.done:,} of {block.goal:,}, {block.note}")
        return
    if isinstance(block, StatBlock):
        block = block.as_table()
    if isinstance(block, Table | Warnings):
        show_table_or_warnings(block)
        return
    heading(block.title) if block.title else show("")
    match block:
        case Stats():
            stats = view.stats
            cells = [
                Text.assemble(text(f"{view.stat_titles[name]} ", "dim"), (f"{stats[name]:,}", "bold"))
                for name in block.stats
            ]
            show(Padding(Columns(cells, padding=(0, 3)), (0, 0, 0, 2), expand=False))
        case Timeline():
            _show_timeline(block)
        case HexMap():
            show_map(block)
        case LotGrid():
            _show_lots(block)


def show_table_or_warnings(block: Table | Warnings) -> None:
    heading(block.title) if block.title else show("")
    if isinstance(block, Table):
        show(table(block.columns, block.rows))
    else:
        show(*(Padding(text(line, "yellow"), (0, 0, 0, 2), expand=False) for line in block.lines))


def _show_timeline(block: Timeline) -> None:
    first = min([block.now, *(span.start for span in block.spans)])
    last = max([block.now + 1, *(span.end for span in block.spans)])
    moments = [first + (last - first) * (cell + 0.5) / BAR_WIDTH for cell in range(BAR_WIDTH)]
    rows = []
    for span in block.spans:
        bar = "".join(("█" if at < block.now else "░") if span.start <= at <= span.end else "·" for at in moments)
        rows.append([span.label, bar, f"{block.unit}s {span.start} to {span.end}", span.note])
    show(table([], rows), text(f"  It is {block.unit} {block.now}.", "dim"))


def _show_lots(block: LotGrid) -> None:
    width = max(4, min(12, (console().width - 8) // len(block.rows[0]) - 1))
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, header_style="dim", padding=0)
    grid.add_column(width=3, style="dim")
    for number in range(len(block.rows[0])):
        grid.add_column(chr(ord("a") + number), width=width, no_wrap=True, overflow="ellipsis")
    for number, row in enumerate(block.rows, 1):
        grid.add_row(f"  {number}", *(text(lot) if lot else text("·", "dim") for lot in row))
    show(grid)
    if block.note:
        show(text(f"  With {block.note}.", "dim"))
