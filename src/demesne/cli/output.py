"""Printing. Everything goes through `text`, so that what users typed is never taken for markup or escapes."""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import msgspec
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from demesne.errors import FileProblems

PIPED_WIDTH = 120

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def clean(words: str) -> str:
    return _CONTROL.sub(" ", words)


@contextmanager
def problems_listed() -> Iterator[None]:
    """End with a line for each problem in the files that are read inside."""
    try:
        yield
    except FileProblems as refusal:
        sys.exit("\n".join(clean(str(problem)) for problem in refusal.problems))


def text(words: str, style: str = "") -> Text:
    return Text(clean(words), style)


def console() -> Console:
    return Console(markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else PIPED_WIDTH)


def show(*things: RenderableType) -> None:
    out, lines = console(), []
    for thing in things:
        # Rich pads every line to its block's width, which is litter in a file or a paste.
        for segments in out.render_lines(text(thing) if isinstance(thing, str) else thing, pad=False) or [[]]:
            line = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
            line.rstrip()
            lines.append(line)
    if lines:
        out.print(Text("\n").join(lines), soft_wrap=True)


def show_json(data: Any) -> None:
    # JSON is UTF-8 whatever the terminal's own encoding.
    sys.stdout.flush()
    sys.stdout.buffer.write(msgspec.json.encode(data) + b"\n")
    sys.stdout.buffer.flush()


def heading(title: str) -> None:
    show("", text(title, "bold"))


def table(columns: list[str], rows: Iterable[Iterable[str]]) -> Table:
    """With no column titles, the first column is taken for labels."""
    grid = Table(box=None, show_header=bool(columns), header_style="dim", padding=(0, 0, 0, 2))
    for column in columns:
        grid.add_column(text(column), overflow="fold")
    for first, *rest in rows:
        grid.add_row(text(first, "" if columns else "dim"), *map(text, rest))
    return grid


def price(cost: Mapping[str, int]) -> str:
    return ", ".join(f"{amount:,} {resource}" for resource, amount in cost.items())
