"""A file for a campaign that is under way: what it is, how it was understood, and the command that takes it in."""

import bisect
import itertools
import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any, Self

from demesne import dice
from demesne.campaign.campaign import Campaign
from demesne.campaign.commands import GM, AddPack, Command, Import, ImportMap
from demesne.campaign.handlers import maps
from demesne.campaign.views.pack_summary import contents
from demesne.engine.run.registry import load_system
from demesne.engine.sheet import Table
from demesne.engine.system import System
from demesne.engine.typed import a, counted
from demesne.errors import Refusal, lookup, slug
from demesne.exchange.campaign_json import is_campaign
from demesne.exchange.grids import read_grids
from demesne.exchange.lists.headers import find_header
from demesne.exchange.maps.reading import is_map, read_map
from demesne.exchange.maps.translating import Meaning, Translation
from demesne.exchange.packs import parse_pack, table_pack
from demesne.exchange.recognising import is_yaml, system_kind
from demesne.exchange.sources import Source
from demesne.exchange.tables import as_table, read_table
from demesne.exchange.tables.table import RandomTable

MOST_TOGETHER = 20  # overlapping rows in one event


@dataclass(frozen=True)
class ImportPreview:
    kind: str
    shown: Table
    warnings: list[str]
    notes: list[str]
    tables: list[str]  # those that the file holds, if it is of tables
    _command: Command
    doubts: list[str] = field(default_factory=list)  # why it is not to replace the event table unasked
    meanings: list[Meaning] = field(default_factory=list)  # what each of a map's words becomes

    @property
    def command(self) -> Command:
        if self.doubts:
            raise Refusal(f"{self.why_held} To go ahead, use `confirmed().command`, or `join=True`.")
        return self._command

    @property
    def why_held(self) -> str:
        return f"The table may not be what you meant, so it has not replaced the events. {' '.join(self.doubts)}"

    def confirmed(self) -> Self:
        """Once someone has seen the doubts, and wants it all the same."""
        return replace(self, doubts=[])


def examine(
    campaign: Campaign, source: Source, kind: str, table: str, join: bool, terrains: Mapping[str, str], domain: str
) -> ImportPreview:
    """Nothing is changed until the command is applied."""
    system = load_system(campaign.view().system)
    kinds, read = ["table", "pack", "map", *system.importers], as_table if kind else read_table
    kind = lookup(kind, kinds, "kind of file") if kind else _kind_of(source, system, bool(table or join))
    if kind == "map":
        return _map(campaign, source, terrains, domain)
    if terrains:
        raise Refusal(f"{source.name} is {a(kind)}, and only a map has terrains.")
    if kind == "table":
        return _table(read(source, table), join, campaign.packs())
    if kind == "pack":
        form = parse_pack(source.text, source.name)
        summary = campaign.preview_pack(form)
        rows = [[section.title, row.name, row.does] for section in summary.sections for row in section.rows]
        shown = Table(f"{summary.pack['name']}: {contents(summary.pack)}", ["Part", "Name", "What it does"], rows)
        return ImportPreview(kind, shown, summary.warnings, [], [], AddPack(form))
    reading = system.importers[kind].read(source.text, source.name)
    command = Import(source.text, PurePath(source.name).name)
    return ImportPreview(kind, reading.table, reading.warnings, list(reading.notes), [], command)


def _kind_of(source: Source, system: System[Any], is_table: bool) -> str:
    """Almost any text can pass for a table, so everything else is ruled out first."""
    if is_campaign(source):
        raise Refusal(f"{source.name} is a whole campaign, which can only be imported as a new one.")
    if is_map(source):
        if system.atlas is None:
            raise Refusal(f"{source.name} is a hex map, which the {system.id} rules have no use for.")
        return "map"
    if is_table:
        return "table"
    if is_yaml(source):
        return "pack"
    if source.ending == ".json":
        return "table"
    if source.is_spreadsheet:
        for header in filter(None, (find_header(system, grid) for grid in read_grids(source))):
            if sum(map(bool, header.columns)) > 1:
                what = header.listing.section if header.listing else "totals"
                raise Refusal(f"{source.name} lists {what}, which are for starting a campaign from a game in progress.")
    if kind := system_kind(source):
        if kind not in system.importers:
            raise Refusal(f"{source.name} is {a(kind)}, which the {system.id} rules have no use for.")
        return kind
    return "table"


def _map(campaign: Campaign, source: Source, terrains: Mapping[str, str], domain: str) -> ImportPreview:
    snapshot = campaign._snapshot(GM, domain)
    block, foreign = maps.gms_map(snapshot.world, snapshot.domain_id), read_map(source)
    price = campaign.view(GM, domain).price
    translation = Translation(foreign, block, terrains, lambda grid: not price("set_grid", grid).refusal)
    command = ImportMap(translation.acts, PurePath(source.name).name, domain=domain)
    warnings = translation.warnings + maps.draw(snapshot.world.clone(), maps.moves_of(command, snapshot.domain_id))
    meanings, layout = list(translation.meanings.values()), translation.layout
    rows = [[each.theirs, each.uses, each.ours] for each in meanings]
    shown = Table(
        f"{foreign.program} map: {counted(len(foreign.hexes), 'hex')}", ["Theirs", "Used in", "Becomes"], rows
    )
    notes = [
        f"Its hexes have {layout.tops} tops, and are numbered like {layout.name(3, 7)}.",
        "The players see none of it but the hexes that they have explored.",
    ]
    return ImportPreview("map", shown, warnings, notes, [], command, meanings=meanings)


def shown_table(table: RandomTable) -> Table:
    rows = [[row.rolls, row.wording, str(row.line)] for row in table.rows]
    return Table(f"{table.name}: {counted(len(rows), 'row')} on {table.dice}", [table.dice, "Result", "Line"], rows)


def _table(table: RandomTable, join: bool, held: Container[str]) -> ImportPreview:
    pack = table_pack(table.name, table.dice, _events(table), instead=not join)
    use = "It joins the campaign's event table." if join else "It is rolled in place of the campaign's event table."
    twin = [f"It replaces the house rules called '{table.name}'. To keep both, give it another title."]
    warnings = table.warnings + twin * (slug(table.name) in held)
    doubts = [] if join else table.doubts
    return ImportPreview(
        "table", shown_table(table), warnings, [*table.notes, use], table.tables, AddPack(pack), doubts
    )


def _events(table: RandomTable) -> Iterator[tuple[int, int, str, str]]:
    """Rows that overlap come up together, as in Foundry. What the dice cannot roll is left out."""
    rows, totals = table.rows, sorted(dice.odds(table.dice).chances)
    edges = sorted({edge for row in rows for edge in (row.low, row.high + 1)})
    for low, end in itertools.pairwise(edges):
        rolls = totals[bisect.bisect_left(totals, low) : bisect.bisect_left(totals, end)]
        if rolls and (together := [row for row in rows if row.low <= low <= row.high]):
            title, text = together[0].title, "\n".join(row.wording for row in together[:MOST_TOGETHER])
            yield rolls[0], rolls[-1], title, re.sub(rf"^{re.escape(title)}(?:[:.]?\s+(?:[–—] )?|\.?$)", "", text)
