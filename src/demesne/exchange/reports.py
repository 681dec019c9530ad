"""A forecast or comparison as a file: JSON, CSV, PNG, SVG, or one HTML page that needs nothing else."""

import base64
import csv
import io
from collections.abc import Collection, Iterator
from os import PathLike
from pathlib import Path

import msgspec

from demesne.errors import lookup
from demesne.exchange.writing import check_writable, write_bytes
from demesne.forecast import tables
from demesne.forecast.pictures import chart
from demesne.forecast.results import Forecast
from demesne.forecast.tables import Result

KINDS = ("json", "csv", "png", "svg", "html")
FIGURES = ("mean", "p5", "p25", "p50", "p75", "p95", "survivors")


def report_kind(path: Path, *, force: bool = False) -> str:
    """Ask before a long run, so as not to lose it to a mistyped name."""
    kind = lookup(path.suffix.removeprefix("."), KINDS, "kind of report that ends in")
    check_writable(path, force=force)
    return kind


def write_report(
    result: Result, path: str | PathLike[str], stats: Collection[str] = (), *, force: bool = False
) -> None:
    """The file's ending says what kind. `stats` names the stats and outcomes to chart."""
    write_bytes(Path(path), encode_report(result, report_kind(Path(path), force=force), stats), force=force)


def encode_report(result: Result, kind: str, stats: Collection[str] = ()) -> bytes:
    if kind == "json":
        return msgspec.json.encode(result)
    if kind == "csv":
        return _csv(result)
    # These are slow to import.
    import jinja2

    from demesne.figures.charts import picture

    described = chart(result, stats)
    drawn = picture(described, "png" if kind == "png" else "svg")
    if kind != "html":
        return drawn
    pages = jinja2.Environment(loader=jinja2.PackageLoader("demesne.exchange"), autoescape=True, trim_blocks=True)
    page = pages.get_template("report.html").render(
        title=described.title,
        headline=tables.headline(result),
        verdict=tables.verdict(result),
        chart=base64.b64encode(drawn).decode(),
        blocks=tables.blocks(result),
    )
    return page.encode()


def _csv(result: Result) -> bytes:
    named = [(result.name, result)] if isinstance(result, Forecast) else [(o.name, o.forecast) for o in result.options]
    file = io.StringIO()
    writer = csv.DictWriter(file, ["option", "measure", "turn", *FIGURES, "chance", "low", "high"])
    writer.writeheader()
    for name, forecast in named:
        writer.writerows(row | {"option": _as_text(name)} for row in _rows(forecast))
    return file.getvalue().encode("utf-8-sig")  # Excel takes a file with no mark for the local code page


def _rows(forecast: Forecast) -> Iterator[dict[str, object]]:
    turns = range(forecast.first_turn, forecast.first_turn + forecast.turns)
    for name, band in forecast.stats.items():
        for place, turn in enumerate(turns):
            yield {"measure": name, "turn": turn, **{part: getattr(band, part)[place] for part in FIGURES}}
    for name, outcome in forecast.outcomes.items():
        measure = _as_text(name)
        yield from (
            {"measure": measure, "turn": t, "chance": c} for t, c in zip(turns, outcome.by_turn[:-1], strict=False)
        )
        yield {
            "measure": measure,
            "turn": turns[-1],
            "chance": outcome.chance,
            "low": outcome.low,
            "high": outcome.high,
        }


def _as_text(words: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{words}" if words.lstrip().startswith(("=", "+", "-", "@")) else words
