"""A file for a campaign that is under way: what it is, how it was understood, and the command that takes it in."""

import bisect
import itertools
import re
from collections.abc import Container, Iterator
from contextlib import suppress
from pathlib import PurePath
from typing import Any, NamedTuple

from demesne import dice
from demesne.campaign.campaign import Campaign
from demesne.campaign.commands import AddPack, Command, Import
from demesne.campaign.pack_summary import contents
from demesne.engine.registry import load_system, system_names
from demesne.engine.sheet import Table
from demesne.engine.system import System
from demesne.engine.typed import a, counted
from demesne.errors import Refusal, lookup, slug
from demesne.exchange.campaign_json import is_campaign
from demesne.exchange.grids import read_grids
from demesne.exchange.lists.headers import find_header
from demesne.exchange.packs import parse_pack, table_pack
from demesne.exchange.sources import Source
from demesne.exchange.tables import read_table
from demesne.exchange.tables.table import RandomTable

MOST_TOGETHER = 20  # overlapping rows in one event


class Arrival(NamedTuple):
    kind: str
    shown: Table
    warnings: list[str]
    notes: list[str]
    tables: list[str]  # those that the file holds, if it is of tables
    command: Command


def examine(campaign: Campaign, source: Source, kind: str = "", table: str = "", join: bool = False) -> Arrival:
    """Nothing is changed until the command is applied."""
    system = load_system(campaign.view().system)
    kinds = ["table", "pack", *system.importers]
    kind = lookup(kind, kinds, "kind of file") if kind else "table" if table or join else _kind_of(source, system)
    if kind == "table":
        return _table(read_table(source, table), join, campaign.packs())
    if kind == "pack":
        form = parse_pack(source.text, source.name)
        summary = campaign.preview_pack(form)
        rows = [[section.title, row.name, row.does] for section in summary.sections for row in section.rows]
        shown = Table(f"{summary.pack['name']}: {contents(summary.pack)}", ["Part", "Name", "What it does"], rows)
        return Arrival(kind, shown, summary.warnings, [], [], AddPack(form))
    reading = system.importers[kind].read(source.text, source.name)
    return Arrival(kind, reading.table, reading.warnings, [], [], Import(source.text, PurePath(source.name).name))


def _kind_of(source: Source, system: System[Any]) -> str:
    """Almost any text can pass for a table, so everything else is ruled out first."""
    if is_campaign(source):
        raise Refusal(f"{source.name} is a whole campaign, which can only be imported as a new one.")
    if source.ending in (".yaml", ".yml"):
        return "pack"
    if source.ending == ".json":
        return "table"
    if source.is_spreadsheet:
        for header in filter(None, (find_header(system, grid) for grid in read_grids(source))):
            if sum(map(bool, header.columns)) > 1:
                what = header.listing.section if header.listing else "totals"
                raise Refusal(f"{source.name} lists {what}, which are for starting a campaign from a game in progress.")
    if not source.is_workbook:
        for kind, importer in (each for name in system_names() for each in load_system(name).importers.items()):
            try:
                importer.read(source.text, source.name)
            except Refusal:
                if kind in system.importers and not _is_numbered(source):
                    raise
            else:
                if kind not in system.importers:
                    raise Refusal(f"{source.name} is {a(kind)}, which the {system.id} rules have no use for.")
                return kind
    return "table"


def _is_numbered(source: Source) -> bool:
    with suppress(Refusal):
        return read_table(source).numbered
    return False


def shown_table(table: RandomTable) -> Table:
    rows = [[row.rolls, row.wording, str(row.line)] for row in table.rows]
    return Table(f"{table.name}: {counted(len(rows), 'row')} on {table.dice}", [table.dice, "Result", "Line"], rows)


def _table(table: RandomTable, join: bool, held: Container[str]) -> Arrival:
    pack = table_pack(table.name, table.dice, _events(table), instead=not join)
    use = "It joins the campaign's event table." if join else "It is rolled in place of the campaign's event table."
    twin = [f"It replaces the house rules called '{table.name}'. To keep both, give it another title."]
    warnings = table.warnings + twin * (slug(table.name) in held)
    return Arrival("table", shown_table(table), warnings, [*table.notes, use], table.tables, AddPack(pack))


def _events(table: RandomTable) -> Iterator[tuple[int, int, str, str]]:
    """Rows that overlap come up together, as in Foundry. What the dice cannot roll is left out."""
    rows, totals = table.rows, sorted(dice.odds(table.dice).chances)
    edges = sorted({edge for row in rows for edge in (row.low, row.high + 1)})
    for low, end in itertools.pairwise(edges):
        rolls = totals[bisect.bisect_left(totals, low) : bisect.bisect_left(totals, end)]
        if rolls and (together := [row for row in rows if row.low <= low <= row.high]):
            title, text = together[0].title, "\n".join(row.wording for row in together[:MOST_TOGETHER])
            yield rolls[0], rolls[-1], title, re.sub(rf"^{re.escape(title)}(?:[:.]?\s+(?:[–—] )?|\.?$)", "", text)
