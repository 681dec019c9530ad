"""What is written for other programs, read back as they would read it."""

import io
import json
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from python_calamine import CalamineWorkbook
from ruamel.yaml import YAML

import demesne
from demesne import GM, Act, Answer, Note, Play, Refusal, SetValues, Undo
from demesne.exchange.exports import KINDS
from demesne.exchange.sources import Source
from tests.conftest import SHEETS
from tests.exchange.files import unzipped

NASTY = '=HYPERLINK("x") <b>*a*</b> [url=x]b[/url] [[1d6]] @everyone #tag $1$ %%c%% &amp; | `d`'
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def book(start):
    """The rule book's turn 61: Unrest goes from 5 to 4, and Treasury from 12 to 7 and then to 27."""
    campaign = start(sheet=SHEETS / "kingdom" / "totals-only.yaml", name="Stagmark")
    campaign.apply(Act("orders", {"adventurers": "never"}))
    for command in (Play(dice=[19]), Answer("no"), Act("done"), Note(NASTY), Note("The heir lives.", secret=True)):
        campaign.apply(command)
    campaign.apply(Act("done", dice=[12, 100]))
    return campaign


def out(campaign, kind, **options):
    path = campaign.path.with_suffix(KINDS[kind].ending)
    demesne.export(campaign, path, kind, **options)
    return path.read_bytes()


def sheets(data):
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}


def readable(data):
    return str(sheets(data)) if data.startswith(b"PK") else data.decode()


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data.replace("\N{ZERO WIDTH SPACE}", "")


@pytest.mark.parametrize("kind", ["campaign", "workbook", "chronicle", "markdown", "bbcode", "journal"])
def test_only_the_gms_edition_tells_a_secret(book, kind):
    gms, players = readable(out(book, kind, actor=GM)), readable(out(book, kind, actor=book.player()))
    assert "The heir lives" in gms
    assert "The heir lives" not in players
    assert "Stagmark" in players


def test_the_workbook_has_numbers_to_add_up_and_no_formula(book):
    book.apply(SetValues({"name": "=1+1"}))
    book.apply(Note("<r><f>2+2</f></r>"))
    data = out(book, "workbook")
    found = sheets(data)
    assert found["Sheet"][0][0] == "=1+1"
    assert ["Treasury", 27] in [row[:2] for row in found["Sheet"]]
    history = [dict(zip(found["History"][0], row, strict=True)) for row in found["History"][1:]]
    assert [(row["After turn"], row["Treasury"], row["Unrest"]) for row in history] == [(60, 12, 5), (61, 27, 4)]
    assert any(NASTY in row[5] for row in found["Ledger"])
    assert "<r><f>2+2</f></r>" in found["Ledger"][-1][5]
    assert not any("<f>" in part or "<hyperlink" in part for part in unzipped(Source("", data)).values())


def test_the_chronicle_is_a_note_with_properties_and_a_heading_for_each_turn(book):
    book.apply(SetValues({"name": 'A: "b" <% c %> [[d]]'}))
    book.apply(Play(auto=True))
    book.apply(Play(auto=True))
    book.apply(Undo())
    _, front, body = out(book, "chronicle").decode().split("---\n", 2)
    assert YAML(typ="safe").load(front)["domain"] == 'A: "b" <% c %> [[d]]'
    assert not re.search(r"(?<!\\)(<%|\[\[|%%|#tag|\$1)", front + body)
    assert re.findall(r"(?m)^## Turn (\d+)", body) == ["61", "62"]
    assert "Treasury 12 → 7" in body


@pytest.mark.parametrize("kind", ["chronicle", "markdown"])
def test_markdown_shows_what_was_typed(book, kind):
    page = Page(MarkdownIt("commonmark").enable("table").render(out(book, kind).decode()))
    assert NASTY in page.text
    assert not page.tags & {"a", "b", "code"}


def test_bbcode_has_only_our_tags(book):
    post = out(book, "bbcode").decode()
    assert post.startswith("[b][u]Stagmark, turn 61: ")
    assert set(re.findall(r"\[/?(\w+)", post)) == {"b", "u", "i"}
    assert NASTY in post.replace("\N{ZERO WIDTH SPACE}", "")


def test_a_post_tells_the_turn_that_is_asked_for(book, start):
    book.apply(Play(auto=True))
    assert b"turn 62" in out(book, "markdown").splitlines()[0]
    assert b"turn 61" in out(book, "markdown", turn=61).splitlines()[0]
    with pytest.raises(Refusal, match="from turn 61 to turn 62"):
        out(book, "markdown", turn=7)
    with pytest.raises(Refusal, match="No turn has been played"):
        out(start(), "bbcode")


def test_the_journal_is_in_foundrys_shape(book):
    journal = json.loads(out(book, "journal"))
    assert journal["_stats"]["coreVersion"] == "12.331"
    assert [page["name"].split(":")[0] for page in journal["pages"]] == ["Sheet of Stagmark", "Turn 61"]
    assert len({page["_id"] for page in journal["pages"] if re.fullmatch("[a-z0-9]{16}", page["_id"])}) == 2
    content = journal["pages"][1]["text"]["content"]
    assert NASTY in Page(content).text
    assert "[[" not in content


@pytest.mark.parametrize(("version", "kind", "wording"), [(11, 0, "text"), (12, "text", "text"), (13, "text", "name")])
def test_the_roll_table_matches_its_stamp_and_reads_back(book, version, kind, wording):
    data = out(book, "rolltable", foundry=version)
    tree = json.loads(data)
    assert tree["_stats"]["coreVersion"].startswith(f"{version}.")
    assert all(row["type"] == kind and row[wording] for row in tree["results"])
    assert sum(row["weight"] for row in tree["results"]) == 100
    table = demesne.read_table(Source("t.json", data))
    assert (table.dice, table.warnings) == ("1d100", [])
    assert next(row.title for row in table.rows if row.low == 89) == "Bandit Activity"


def test_the_players_roll_table_has_no_rules(book):
    gms, players = (json.loads(out(book, "rolltable", actor=actor))["results"] for actor in (GM, book.player()))
    rules = [event["rule"] for event in demesne.rules("kingdom")["events"]]
    assert all(rule in Page(row["text"]).text for rule, row in zip(rules, gms, strict=True))
    assert not any(rule and rule in Page(row["text"]).text for rule, row in zip(rules, players, strict=True))


def test_a_house_event_enters_the_players_roll_table_when_it_comes_up(start):
    glen = start("rivals")
    glen.apply(demesne.examine(glen, Source.pasted("d2 Omens\n1 A comet\n2 Crows gather")).command)
    with pytest.raises(Refusal, match="would be empty"):
        out(glen, "rolltable", actor=glen.player())
    glen.apply(demesne.BringEvent("A comet", auto=True))
    table = out(glen, "rolltable", actor=glen.player())
    assert (b"A comet" in table, b"Crows" in table) == (True, False)


def test_the_map_shows_each_side_what_it_knows(start):
    campaign = start(sheet=SHEETS / "kingdom" / "detailed.yaml")
    campaign.apply(SetValues({"settlements.stagfall.name": "<script>\x01&"}))

    def hexes(actor):
        root = ElementTree.fromstring(out(campaign, "map", actor=actor))
        assert not list(root.iter(f"{SVG}script"))
        return {g.get("data-hex"): g.findtext(f"{SVG}title") for g in root.iter(f"{SVG}g")}

    gms, players = hexes(GM), hexes(campaign.player())
    assert gms["E4"] == "E4: hills, ruin"
    assert players["E4"] == "E4"
    assert players["D4"].startswith("D4: <script> &, plains")


@pytest.mark.parametrize("system", demesne.rule_systems())
def test_every_system_exports_every_kind(start, system):
    campaign = start(system)
    campaign.apply(Play(2, auto=True))
    for kind in [kind for kind in KINDS if kind != "png"]:
        for actor in (GM, campaign.player()):
            try:
                assert campaign.view().name.split()[-1] in readable(out(campaign, kind, actor=actor))
            except Refusal as refusal:
                if "has no map" not in str(refusal):
                    raise


def test_the_ending_says_the_kind_and_a_campaign_is_never_overwritten(book, tmp_path):
    endings = {"json": "campaign", "XLSX": "workbook", "md": "chronicle", "txt": "bbcode", "bbcode": "bbcode"}
    assert {ending: demesne.export(book, tmp_path / f"a.{ending}") for ending in endings} == endings
    assert demesne.export(book, tmp_path / "a.md", turn=61) == "markdown"
    with pytest.raises(Refusal, match="Did you mean 'xlsx'"):
        demesne.export(book, tmp_path / "a.xls")
    with pytest.raises(Refusal, match="already exists"):
        demesne.export(book, book.branch(tmp_path / "branch.json").path, "campaign", force=True)
    with pytest.raises(Refusal, match="Cannot write"):
        demesne.export(book, tmp_path / "nowhere" / "a.md")
    assert not book.check()
