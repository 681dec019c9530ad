"""Shapes in which people publish tables."""

import itertools
import json
from fractions import Fraction

import pytest

from demesne import odds, read_table
from tests.exchange.files import text


def read(words, name="paste", table=""):
    return read_table(text(words, name), table)


def rows(table):
    return [(row.low, row.high, row.wording) for row in table.rows]


@pytest.mark.parametrize(
    "words",
    [
        "| | | | |\n|-|-|-|-|\n| **1** | Ash | **3** | Cold |\n| **2** | Bees | **4** | Dust |",
        "|d4|Omen|d4|Omen|\n|-|-|-|-|\n|1|Ash|2|Bees|\n|3|Cold|4|Dust|",
        "|Omen|d4|Omen|d4|\n|-|-|-|-|\n|Ash|1|Cold|3|\n|Bees|2|Dust|4|",
        "| 1. Ash | 3. Cold |\n|-|-|\n| 2. Bees | 4. Dust |",
        "|d4|1|2|3|4|\n|-|-|-|-|-|\n|Omen|Ash|Bees|Cold|Dust|",
        "|d4|Omen|\n|-|-|\n|1|Ash|\n|2|Bees|\n\n\\page\n\n|d4|Omen|\n|-|-|\n|3|Cold|\n|4|Dust|",
        "|d4|Omen|\n|-|-|\n|1-|Ash\n|2|Bees\n|3|Cold\n|4+|Dust",
        "| `dice: d4` |\n|-|\n|Ash|\n|Bees|\n|Cold|\n|Dust|\n\n^omens",
        "> [!tip]- Omens\n> |d4|Omen|\n> |-|-|\n> |1|[[Ash]]|\n> |2|[[hive|Bees]]|\n> |3|[Cold](c.md)|\n> |4|==Dust==|",
        "+---+----+\n|d4 |Omen|\n+===+====+\n|1|Ash|\n+---+----+\n|2|Bees|\n|3|Cold|\n|4|Dust|\n+---+----+",
        "[table][tr][td]1[/td][td][b]Ash[/b][/td][/tr][tr][td]2[/td][td]Bees[/td][/tr]\n"
        "[TR][TD]3[/TD][TD]Cold[/TD][/TR]\n[tr]\n[td]4[/td]\n[td]Dust[/td]\n[/tr]\n[/table]",
        "[list=1]\n[*]Ash\n[*]Bees\n[*]Cold\n[*]Dust\n[/list]",
        "<h2>Omens</h2><ol><li>Ash</li><li><em>Bees</em></li><li>Cold</li><li>Dust</li></ol><script>x()</script>",
        "<table>\n<tr><th>d4<th>Omen\n<tr><td>1<td><p>Ash</p>\n<tr><td>2<td>Bees\n<tr><td>3<td>Cold\n<tr><td>4<td>Dust",
        "|d4|Omen|||\n|-|-|-|-|\n|1|Ash|3|Cold|\n|2|Bees|4|Dust|",
        "#,Name,Weight\n1,Ash,1\n2,Bees,1\n3,Cold,1\n4,Dust,1",
        "On a 1: Ash\nOn a 2: Bees\nOn a 3: Cold\nOn a 4: Dust",
        "1. Ash\n2. Bees\n4. Dust\n3. Cold",
        '{"title": "T", "entries": [{"roll": 1, "result": "Ash"}, {"roll": 2, "result": "Bees"},'
        ' {"roll": "3", "result": "Cold"}, {"roll": [4, 4], "result": "Dust"}]}',
    ],
)
def test_every_shape_gives_the_same_table(words):
    table = read(words)
    assert (table.dice, table.warnings, table.doubts) == ("1d4", [], [])
    assert rows(table) == [(1, 1, "Ash"), (2, 2, "Bees"), (3, 3, "Cold"), (4, 4, "Dust")]


@pytest.mark.parametrize(
    ("words", "dice", "spans"),
    [
        ("|Roll 2dF|Mood|\n|-|-|\n|−2 to −1|Low|\n|0|Flat|\n|+1 or +2|Glad|", "2dF", [(-2, -1), (0, 0), (1, 2)]),
        ("-4 to -1: Low\n0: Flat\n+1 to +4: Glad", "4dF", [(-4, -1), (0, 0), (1, 4)]),
        ("-1 Low\n0 Flat\n+1 Glad", "1d3-2", [(-1, -1), (0, 0), (1, 1)]),
        ("6 or less: Miss\n7-9: Near\n10+: Hit", "2d6", [(2, 6), (7, 9), (10, 12)]),
        ("On a 10+, they cheer\nOn a 7-9, they wait\nOn a 6-, they riot", "2d6", [(2, 6), (7, 9), (10, 12)]),
        ("6-: Miss\n7-9: Near\n10+: Hit", "2d6", [(2, 6), (7, 9), (10, 12)]),
        ("1-33 Rain\n34-66 Sun", "1d33*2+1d2-2", [(1, 33), (34, 66)]),
        ("10% Rain\n30% Fog\n60% Sun", "1d100", [(1, 10), (11, 40), (41, 100)]),
        ("- Rain (10%)\n- Sun (90%)", "1d100", [(1, 10), (11, 100)]),
        ("|%|Event|\n|-|-|\n|01-10%|Rain|\n|11-00%|Sun|", "1d100", [(1, 10), (11, 100)]),
        ("12.5% Rain\n87.5% Sun", "1d200", [(1, 25), (26, 200)]),
        ("|Event|Chance|\n|-|-|\n|Rain|1/6|\n|Fog|2 in 6|\n|Sun|1/2|", "1d6", [(1, 1), (2, 3), (4, 6)]),
        ("<ol start=2><li>Rain<li>Fog<li>Sun<li>Hail<li>Snow<li>Gale<li>Calm", "2d4", [(n, n) for n in range(2, 9)]),
        ("d66\n1-33 Rain\n34-66 Sun", "1d33*2+1d2-2", [(1, 33), (34, 66)]),
        ("d88\n11-48 Rain\n51-88 Sun", "1d8*10+1d8", [(11, 48), (51, 88)]),
    ],
)
def test_other_dice(words, dice, spans):
    table = read(words)
    assert (table.dice, [(row.low, row.high) for row in table.rows], table.warnings) == (dice, spans, [])


@pytest.mark.parametrize("layout", ["{} Omen", "{},Omen"])
def test_three_dice_read_as_digits(layout):
    rolls = ["".join(digits) for digits in itertools.product("123456", repeat=3)]
    table = read("\n".join(map(layout.format, rolls)))
    assert (len(table.rows), table.warnings) == (216, [])
    assert odds(table.dice).chances == {int(roll): Fraction(1, 216) for roll in rolls}


def test_a_minus_sign_after_the_roll_is_text():
    assert rows(read("1 −2 BP\n2 +1 BP\n3 −5 BP")) == [(1, 1, "−2 BP"), (2, 2, "+1 BP"), (3, 3, "−5 BP")]


def test_a_row_may_begin_with_its_own_number_or_end_the_table_in_small_letters():
    assert rows(read("1 - 1 bear\n2 - Fog")) == [(1, 1, "1 bear"), (2, 2, "Fog")]
    assert rows(read("1 Ash\n2 Bees\n3 Cold\n4 Dust\n5 an eel"))[-1] == (5, 5, "an eel")


def test_a_table_does_not_take_its_missing_rolls_from_the_next():
    assert read("Sea\n2-6. Calm\n7-12. Rough\n\nSky\n1. Rain\n2. Sun").tables == ["Sea", "Sky"]


def test_quantities_are_not_rolls_and_an_unmarked_title_is_asked_about():
    table = read("In the barn\n1 bale of hay\nA plough\n2 goats\nAn owl\n3 rakes")
    assert [row.text for row in table.rows][1:] == ["1 bale of hay", "A plough", "2 goats", "An owl", "3 rakes"]
    assert table.warnings[0].startswith("Line 1: 'In the barn' is taken for a row")
    assert "Line 2 has no number" in read("1 Bale\nA plough\n2 Goats\nAn owl\n3 Rakes").warnings[0]


@pytest.mark.parametrize(
    "words",
    [
        "1 Ash\n2 Bees\n\nAsh\nIt falls.\n\nBees\nThey swarm.",
        "|d2|Omen|\n|-|-|\n|1|Ash|\n|2|Bees|\n\n### Bees\n\nThey swarm.\n\n### Ash\n\nIt falls.",
        "1. Ash\n2. Bees\n\n**Ash.** It falls.\n\n**Bees.** They swarm.",
        "1. Ash\nIt falls.\n2. Bees\nThey swarm.",
        "## 1. Ash\n\nIt falls.\n\n## 2. Bees\n\nThey swarm.",
    ],
)
def test_descriptions(words):
    table = read(words)
    found = [(row.title, row.wording.removeprefix(row.title).strip(":\n ")) for row in table.rows]
    assert (found, table.warnings) == ([("Ash", "It falls."), ("Bees", "They swarm.")], [])


@pytest.mark.parametrize(
    ("words", "count", "overlaps"),
    [
        ("1. A\n2. B\n3. C\n2. D\n3. E\n4. F", 6, ["2 and 4", "3 and 5"]),
        ("1-2 A\n1-4 B\n5-6 C", 3, ["1 and 2"]),
        ("1-6 A\n2-3 B\n7-8 C", 3, ["1 and 2"]),
        ("1-3 A. Roll 1d4:\n  1-2 x\n  3-4 y\n3-5 B\n6 C", 3, ["1 and 4"]),
    ],
)
def test_misnumbered_rows_are_kept_and_named(words, count, overlaps):
    table = read(words)
    assert len(table.rows) == count
    assert [warning.split(":")[0] for warning in table.warnings] == [f"Overlap of lines {pair}" for pair in overlaps]


def test_the_result_leads_and_other_cells_keep_their_headings():
    table = read("Notes,Ore,Roll,Result,Where\nSlow,2d6,1,Vein,Hills\n,3,2,,", "t.csv")
    assert [row.text for row in table.rows] == ["Vein: Slow; Ore 2d6\nWhere: Hills", "Ore 3"]


def test_a_merged_cell_does_not_shift_the_others():
    page = "<tr><th>d3<th>Kind<th>Event<th>Where<tr><td>1<td rowspan=2>Sky<td>Rain<tr><td>2<td>Sun<td>Fen"
    table = read(f"<table>{page}<tr><td>3<td colspan=2>Folk<td>Town</table>")
    assert [row.text for row in table.rows] == ["Rain\nKind: Sky", "Sun\nWhere: Fen", "Kind: Folk\nWhere: Town"]


def test_lists_and_tables_in_one_note():
    note = "## 1. Omens\n1. Ash\n2. Bees\n3. Cold\n## 2. Where\n|d2|Place|\n|-|-|\n|1|Town|\n|2|Fen|\n## Names\n"
    note += "- Al\n- Bo\n- Cy\n- Di"
    assert (read(note).name, read(note).tables) == ("Omens", ["Omens", "Where", "Names"])
    assert (read(note, table="where").doubts, len(read(note, table="names").rows)) == ([], 4)


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("|Level|Bonus|\n|-|-|\n|1|+2|\n|2|+2|\n|3|+3|", "The column 'Level' is taken for the rolls"),
        ("10% Rain\n30% Fog\n20% Sun", "The percentages add up to 60"),
        ("Event,Chance\nRain,70%\nFog,50%", "The percentages add up to 120"),
        ("- Rain (10%)\n- Sun (60%)", "do not add up to 100"),
        ("- 2 wolves\n- 3 bears\n- 4 owls\n- 5 rats", "taken to be 1d4+1"),
        ("|Beast|d6 by day|d6 by night|\n|-|-|-|\n|Wolf|1-2|1-4|\n|Goat|3-6|5-6|", "a second roll"),
        ("|d2|Rumour|\n|-|-|\n|1||\n|2||", "Line 3: the row has no text"),
        ("## Loot (d20)\n1-3 Rags\n4-6 Bones", "no row has 7–20"),
        ("|d2|1|2|\n|-|-|-|\n|1|A|B|\n|2|C|D|", "a second roll"),
        ("|d2|d2|Result|\n|-|-|-|\n|1|1|A|\n||2|B|\n|2|1|C|\n||2|D|", "a second roll"),
        ("|d2|Guest|\n|-|-|\n|1|`dice: [](Guests.md#^a)`|\n|2|Nobody|", "Line 3: it rolls on another table"),
    ],
)
def test_what_cannot_be_settled_is_said(words, why):
    assert why in read(words).warnings[0]


def test_what_only_looks_like_markup_is_text():
    assert [row.text for row in read("1. Raid by <faction> & co\n2. <b>R&D</b> &lt; 3 sword[s]").rows] == [
        "Raid by <faction> & co",
        "R&D < 3 sword[s]",
    ]


def test_a_game_systems_markup_in_foundry():
    words = "@Check[reflex|dc:15] or @Damage[(1d6+2)[cold]], [[/r 1d4]]{some} of @UUID[Item.aaaaaaaaaaaaaaaa]"
    table = read(json.dumps({"results": [words]}))
    assert table.rows[0].text == "DC 15 reflex or (1d6+2) cold, some of (a link)"
