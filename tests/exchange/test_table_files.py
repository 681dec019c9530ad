"""Tables in Markdown, spreadsheets and Foundry's JSON."""

import datetime
import json

import pytest

from demesne import Refusal, read_table
from demesne.exchange.sources import Source
from tests.exchange.files import ods, text, xlsx

OMENS = [(1, 1, "A comet"), (2, 8, "Crows, in a ring"), (9, 10, "Café gossip")]
CELLS = [["d10", "Omen"], [1, "A comet"], ["2-8", "Crows, in a ring"], ["9-10", "Café gossip"]]


def rows(table):
    return [(row.low, row.high, row.text) for row in table.rows]


def csv(words, encoding="utf-8"):
    return Source("omens.csv", words.encode(encoding))


@pytest.mark.parametrize(
    "source",
    [
        csv('Roll,Omen\n1,A comet\n2-8,"Crows, in a ring"\n9-10,Café gossip'),
        csv("Roll,Omen\n1,A comet\n2-8,Crows, in a ring\n9-10,Café gossip"),
        csv(
            "sep=;\r\nOmens;\r\n;\r\n ROLL ; omen\r\n1;A comet\r\n\r\n2–8;Crows, in a ring\r\n9–10;Café gossip",
            "cp1252",
        ),
        csv("min\tmax\ttext\n1\t1\tA comet\n2\t8\tCrows, in a ring\n9\t10\tCafé gossip", "utf-16"),
        csv('Text,To,From\nA comet,,1\n"Crows, in a ring",8.0,2.0\nCafé gossip,10,9', "utf-8-sig"),
        csv('1,1,A comet\n2,8,"Crows, in a ring"\n9,10,Café gossip'),
        csv("Omen;Weight\nA comet;１\nCrows, in a ring;7.0E+00\nCafe\u0301 gossip;2,00"),
        csv("1|A comet\n2-8|Crows, in a ring\n9-10|Café gossip"),
        csv("Omen;Weight\nA comet;1\nCrows, in a ring;7\nCafé gossip;2\nTotal;10"),
        csv("Omen;Chance\nA comet;0,1\nCrows, in a ring;0,7\nCafé gossip;0,2"),
        csv("d10;Omen;d10;Omen\n1;A comet;9-10;Café gossip\n2-8;Crows, in a ring;;"),
        csv('1 A comet\n"2-8 Crows, in a ring"\n9-10 Café gossip'),
        xlsx(Omens=CELLS),
        xlsx(Empty=[], Omens=[[], ["", "Omens of 4712"], [], *(["", *row] for row in CELLS)]),
        ods(CELLS),
        text(
            "| d10 | Omen |\n|:-:|---|\n| 1 | A **comet** |\n"
            "| 2–8 | [[Crow|Crows]], in a ring |\n| 9-10 | Café gossip |".replace("[[Crow|", "[[Crow\\|")
        ),
        text("# Notes\n\ndice: 1d10 | Omen\n--- | ---\n1 | A comet\n2-8 | Crows, in a ring\n9+ | Café gossip\n^omens"),
    ],
)
def test_every_layout_gives_the_same_table(source):
    table = read_table(source)
    assert (table.dice, rows(table), table.warnings) == ("1d10", OMENS, [])


@pytest.mark.parametrize("date", ["8-Feb", "Feb-08", "2/8/2026", "02.08.2026", datetime.date(2026, 8, 2)])
def test_a_range_that_became_a_date_is_mended_with_a_warning(date):
    table = read_table(xlsx(Omens=[*CELLS[:2], [date, CELLS[2][1]], CELLS[3]]))
    assert rows(table) == OMENS
    assert table.warnings == ["Row 3: a spreadsheet has turned the range into a date. It is taken for 2–8."]


def test_the_next_row_says_whether_a_date_was_a_day_or_a_year():
    table = read_table(xlsx(Omens=[[datetime.date(1950, 1, 1), "Nothing"], ["51-00", "Something"]]))
    assert rows(table) == [(1, 50, "Nothing"), (51, 100, "Something")]


def test_further_columns_and_merged_cells_join_the_text():
    table = read_table(csv("Roll,Event,Effect,Unrest\n1,Riot,Shops burn.,2\n,,So do barns.,\n2,Calm,,\nsix,Feast,,"))
    assert rows(table) == [(1, 1, "Riot: Shops burn. Unrest 2\nSo do barns."), (2, 2, "Calm")]
    assert table.warnings == ["Line 5: 'six' is not a roll or a range, so the row is left out."]


def test_numbers_that_do_not_count_upwards_are_weights():
    table = read_table(csv("5,Rain\n1,Snow\n5,Sun"))
    assert rows(table) == [(1, 5, "Rain"), (6, 6, "Snow"), (7, 11, "Sun")]
    assert "weights" in table.warnings[0]


def test_a_mistyped_first_row_is_not_taken_for_the_header():
    table = read_table(csv("Event,Weight\nRain,lots\nSnow,2\nSun,2"))
    assert (table.dice, table.warnings) == ("1d4", ["Line 2: the row has no weight, and is left out."])


def test_one_column_is_a_plain_list():
    assert rows(read_table(csv("Event\nRain, then sun\nSnow"))) == [(1, 1, "Rain, then sun"), (2, 2, "Snow")]


def test_an_obsidian_link_to_another_table_is_named():
    table = read_table(text("|dice:1d%|Find|\n|-|-|\n|01-99|Dust|\n|00|`dice: [[Loot^gems]]`|", "finds.md"))
    assert rows(table) == [(1, 99, "Dust"), (100, 100, "(roll on the table Loot^gems)")]
    assert "Line 4: it rolls on another table" in table.warnings[0]


def test_an_open_quotation_mark_does_not_swallow_the_rest():
    with pytest.raises(Refusal, match="line 2: a quotation mark is never closed"):
        read_table(csv('1,Rain\n2,"Snow\n3,Sun'))


def foundry(results, **more):
    return read_table(text(json.dumps({"name": "Harvest", "formula": "d6", "results": results} | more), "t.json"))


@pytest.mark.parametrize(
    ("blight", "wolf"),
    [
        ({"type": 0, "text": "Blight", "id": 1}, {"type": 2, "text": "Wolf", "collection": "a.b", "resultId": "x"}),
        ({"text": "Blight", "img": None}, {"type": 1, "text": "Wolf", "documentCollection": "Actor"}),
        ({"type": "text", "text": "<p>Blight</p>"}, {"type": "pack", "text": "Wolf", "documentCollection": "a.b"}),
        (
            {"type": "text", "name": "", "description": "<p>Blight</p>"},
            {"type": "document", "name": "Wolf", "description": "", "documentUuid": "Compendium.a.b.Actor.x"},
        ),
    ],
)
def test_every_version_of_foundry(blight, wolf):
    table = foundry([blight | {"range": [1, 2], "weight": 1}, wolf | {"range": [3, 6], "weight": None}])
    assert (table.name, table.dice, table.warnings) == ("Harvest", "1d6", [])
    assert rows(table) == [(1, 2, "Blight"), (3, 6, "Wolf")]


def test_foundrys_markup_becomes_words():
    words = (
        "<p>[[1d5+4]] &amp; [[/r 1d10]] for @UUID[Item.aaaaaaaaaaaaaaaa]{Rope}</p><script>x()</script><p>1 &lt; 2</p>"
    )
    table = foundry([{"name": "Loot", "description": words, "range": [1, 6]}])
    assert table.rows[0].text == "Loot: 1d5+4 & 1d10 for Rope\n1 < 2"


def test_without_a_formula_foundry_goes_by_the_weights():
    results = [{"text": "A", "range": [1, 1], "weight": 3}, {"text": "B", "range": [2, 2], "weight": 1}]
    assert rows(foundry(results, formula="")) == [(1, 3, "A"), (4, 4, "B")]


def test_gaps_overlaps_and_links_are_warnings():
    link = {"text": "Gems", "range": [100, 100], "documentUuid": "RollTable.aaaaaaaaaaaaaaaa"}
    table = foundry([{"text": "Dust", "range": [1, 100]}, link], formula="1d101")
    assert [warning.split(":")[0] for warning in table.warnings] == [
        "Result 2",
        "Overlap of results 1 and 2",
        "Gap after result 1",
    ]


def test_a_formula_that_needs_foundry_is_replaced():
    table = foundry([{"text": "A", "range": [1, 4]}], formula="1d4 + @abilities.str.mod")
    assert (table.dice, len(table.warnings)) == ("1d4", 1)


def test_raw_control_characters_and_the_importer_modules_json():
    assert rows(read_table(text('{"name": "T", "results": ["A\tb", "C\\ud83d"]}'))) == [(1, 1, "A b"), (2, 2, "C?")]
    ranged = '{"name": "T", "results": [{"range": [1, 3], "text": "A"}, {"range": [4, 4], "name": "B"}]}'
    assert rows(read_table(text(ranged))) == [(1, 3, "A"), (4, 4, "B")]


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ('{"name": "T",\n"results": [}', "line 2: this is not valid JSON"),
        ('{"name": "A journal", "pages": []}', "not a RollTable.*results"),
        ('{"results": [{"text": 7}]}', r"results\[0\].text"),
        ('{"results": []}', "holds no table"),
    ],
)
def test_other_json_is_refused_with_the_place(words, why):
    with pytest.raises(Refusal, match=why):
        read_table(text(words, "t.json"))
