"""Tables as they come off a blog, a PDF or a forum."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from demesne import Refusal, read_table
from tests.exchange.files import text

WEATHER = [(1, 2, "Fog"), (3, 3, "Hail"), (4, 6, "Fair skies")]


def read(words, table=""):
    return read_table(text(words), table)


def rows(table):
    return [(row.low, row.high, row.text) for row in table.rows]


@pytest.mark.parametrize(
    "paste",
    [
        "1-2 Fog\n3 Hail\n4-6 Fair skies",
        "01–02 Fog\n03 Hail\n04–06 Fair skies",
        "1 — 2 Fog\n3 Hail\n4 − 6 Fair skies",
        "(1-2) Fog\n\n(3) Hail\n\n(4-6) Fair skies",
        "1-2. Fog\n3. Hail\n4-6. Fair skies",
        "1-2) Fog\n3) Hail\n4-6) Fair skies",
        "1-2: Fog\n3: Hail\n4-6: Fair skies",
        "1-2 - Fog\n3 - Hail\n4-6 - Fair skies",
        "1-2. Fog\n3) Hail\n4-6. Fair skies",
        "1,2 Fog\n3 Hail\n4, 5, 6 Fair skies",
        "1 to 2 Fog\n3 Hail\n4 to 6 Fair skies",
        "d6 Weather\n2 or less Fog\n3 Hail\n4+ Fair skies",
        "d6 Weather\n≤2 Fog\n3 Hail\n4 or more Fair skies",
        "1d6Weather\n1-2Fog\n3Hail\n4-6Fair skies",
        "Roll\nWeather\n1-2\nFog\n3\nHail\n4-6\nFair skies",
        "d6\tWeather\n1-2\tFog\n3\tHail\n4-6\tFair skies",
        "Weather\n\nd6 Sky\n1–2 Fog\n3 Hail\nd6 Sky\n4–6 Fair\nskies",
        "- **1-2** Fog\n- **3** Hail\n- **4-6** *Fair skies*",
        "[b]Weather[/b]\n[list]\n[*]1-2 Fog\n[*]3 Hail\n[*]4-6 Fair skies\n[/list]",
        "1â€“2 Fog\n3 Hail\n4â€“6 Fair skies",
        "1-2\u00a0Fog \r\n3\u00a0\u00a0Hail\r\n4-6 Fair\u00a0skies\r\n",
        "1-2|Fog\n3|Hail\n4-6|Fair skies",
        "1-2,Fog\n3,Hail\n4-6,Fair skies",
        "weight,result\n2,Fog\n1,Hail\n3,Fair skies",
        "Weight Result\n2 Fog\n1 Hail\n3 Fair skies",
        "4-6 Fair skies\n3 Hail\n1-2 Fog",
        "Weather (roll 1d6)\n01-02% Fog\n03% Hail\n04-06% Fair skies",
        "1-2. Fog 3. Hail 4-6. Fair skies",
        "### 1-2. Fog\n### 3. Hail\n### 4-6. Fair skies",
    ],
)
def test_every_spelling_gives_the_same_table(paste):
    table = read(paste)
    assert (table.dice, rows(table), table.warnings) == ("1d6", WEATHER, [])


@pytest.mark.parametrize(
    ("paste", "dice", "spans"),
    [
        ("2 A\n3-6 B\n7 C\n8-11 D\n12 E", "2d6", [(2, 2), (3, 6), (7, 7), (8, 11), (12, 12)]),
        ("3-10 A\n11-18 B", "3d6", [(3, 10), (11, 18)]),
        ("11-26 A\n31-46 B\n51-66 C", "d66", [(11, 26), (31, 46), (51, 66)]),
        ("01–95 A\n96–00 B", "1d100", [(1, 95), (96, 100)]),
        ("d%\n01–99 A\n00 B", "1d100", [(1, 99), (100, 100)]),
        ("00 A\n01-49 B\n50-99 C", "1d100", [(1, 49), (50, 99), (100, 100)]),
        ("d10\n1-9 A\n0 B", "1d10", [(1, 9), (10, 10)]),
        ("d3-2 Mood\n-1 A\n0 B\n1 C", "1d3-2", [(-1, -1), (0, 0), (1, 1)]),
        ("0 A\n1-2 B\n3 C", "1d4-1", [(0, 0), (1, 2), (3, 3)]),
        ("Roll 2d6 each night.\n6 or less A\n7-9 B\n10+ C", "2d6", [(2, 6), (7, 9), (10, 12)]),
        ("1,3 A\n2,4 B", "1d4", [(1, 1), (2, 2), (3, 3), (4, 4)]),
    ],
)
def test_the_dice_follow_from_the_rolls_and_not_from_the_count_of_rows(paste, dice, spans):
    table = read(paste)
    assert (table.dice, [(row.low, row.high) for row in table.rows], table.warnings) == (dice, spans, [])


def test_a_flat_table_of_66_rows_is_not_rolled_as_two_digits():
    from demesne import odds

    table = read("\n".join(f"{n}. Result" for n in range(1, 67)))
    assert set(odds(table.dice).chances.items()) == {(n, odds("1d2").chances[1] / 33) for n in range(1, 67)}


def test_the_next_row_settles_where_a_glued_range_ends():
    table = read("1d20Meeting\n1-22d6+3 Orcs\n31d4 Wolves\n4-1012 Pilgrims\n11-19Nobody\n202 Ogres")
    assert rows(table) == [
        (1, 2, "2d6+3 Orcs"),
        (3, 3, "1d4 Wolves"),
        (4, 10, "12 Pilgrims"),
        (11, 19, "Nobody"),
        (20, 20, "2 Ogres"),
    ]


def test_a_wrapped_line_may_start_with_any_number():
    paste = (
        "Finds\nd4 Find\n1 A purse of\n10 silver pieces\n2 A box with\n3 rings in it\n"
        "3 A map, good for\n1 use\n4 A key to\n5 doors"
    )
    assert [row.text for row in read(paste).rows] == [
        "A purse of 10 silver pieces",
        "A box with 3 rings in it",
        "A map, good for 1 use",
        "A key to 5 doors",
    ]


def test_a_dash_before_a_number_need_not_make_a_range():
    assert rows(read("1 - 2 wolves\n2 - A bear\n3 - 5 crows\n4 - 6 rats")) == [
        (1, 1, "2 wolves"),
        (2, 2, "A bear"),
        (3, 3, "5 crows"),
        (4, 4, "6 rats"),
    ]


BLOG = """(3) Happenings

One month in four, something happens.

AT COURT

(1)  Old Age: A minister dies.

(2) Envoy [continuous]: She offers a truce (01–60), or a war (61–100). Roll 1d4 for her temper:

1: Meek.

2-3: Proud.

4: Drunk.

IN THE FIELDS

(3-4) Rain! It pours.

(5) Roll twice

(6) Omen: Roll 1d2:

1: Good.

2: Bad.

No comments:
"""


def test_a_heading_that_looks_like_a_row_and_tables_inside_rows():
    table = read(BLOG)
    assert (table.name, table.dice) == ("Happenings", "1d6")
    assert [warning.split(":")[0] for warning in table.warnings] == ["Lines 3 and 5", "Line 17", "Line 29"]
    assert [(row.low, row.high, row.title, row.line) for row in table.rows] == [
        (1, 1, "Old Age", 7),
        (2, 2, "Envoy", 9),
        (3, 4, "Rain!", 19),
        (5, 5, "Roll twice", 21),
        (6, 6, "Omen", 23),
    ]
    assert table.rows[1].text.endswith("temper:\n1: Meek.\n2-3: Proud.\n4: Drunk.")
    assert table.rows[4].text == "Omen: Roll 1d2:\n1: Good.\n2: Bad."


def test_a_table_inside_a_row_may_be_numbered_like_the_rows():
    indented = read("1. Ash\n2. Beasts\n    1. Wolf\n    2. Bear\n3. Cold\n4. Dust")
    rolled = read("1. Ash\n2. Beasts, roll 1d2\n1. Wolf\n2. Bear\n3. Cold\n4. Dust")
    for table in (indented, rolled):
        assert [row.text.split()[0].strip(",") for row in table.rows] == ["Ash", "Beasts", "Cold", "Dust"]
        assert table.rows[1].text.endswith("\n1. Wolf\n2. Bear")


def test_one_cell_a_line_with_cells_that_start_with_numbers():
    paste = (
        "Roll\nWhat\nEffect\n1\nRats\n2 sacks are lost\n2\nA craze\n3-4 for hats\n3\n"
        "Ghosts\n-1 morale\n4\nFish\nFeast\nThanks for reading."
    )
    table = read(paste)
    assert [row.text for row in table.rows] == [
        "Rats:\n2 sacks are lost",
        "A craze:\n3-4 for hats",
        "Ghosts:\n-1 morale",
        "Fish:\nFeast",
    ]
    assert table.warnings == ["Line 16: left out, as no part of a table: 'Thanks for reading.'"]


def test_names_in_the_table_are_matched_with_paragraphs_below_it():
    table = read("1d2Event\n1Comet\n2Crime Wave\n\nDescriptions\n\nComet: It glows.\n\nCrime wave: Lock up.")
    assert [row.wording for row in table.rows] == ["Comet: It glows.", "Crime Wave: Lock up."]


@pytest.mark.parametrize(
    "paste",
    [
        "2d6 goblins\n3 wolves\n4 bears\nA dragon",
        "2d6 goblins\n\n3 wolves\n\n4 bears\n\nA dragon",
        "On the road:\n- 2d6 goblins\n- 3 wolves\n- 4 bears\n- A dragon",
        "d4 The road holds...\n2d6 goblins\n3 wolves\n4 bears\nA dragon",
        "1. 2d6 goblins\n1. 3 wolves\n1. 4 bears\n1. A dragon",
    ],
)
def test_a_plain_list_keeps_the_numbers_in_its_text(paste):
    table = read(paste)
    assert table.dice == "1d4"
    assert rows(table) == [(1, 1, "2d6 goblins"), (2, 2, "3 wolves"), (3, 3, "4 bears"), (4, 4, "A dragon")]


FORUM = (
    "d2 The ruin holds...\nBats\nGold\n\nd4 Its keeper is...\n1-3 Dead\n"
    "4 Asleep ### and snoring\n\nd3 Its door\n### Roll once.\nOak\nIron\nGone"
)


def test_a_post_with_several_tables():
    longest = read(FORUM)
    assert longest.tables == ["The ruin holds...", "Its keeper is...", "Its door"]
    assert longest.name == "Its door"
    assert longest.warnings[0] == "The file holds 3 tables. The rest are left out: lines 1–3 and 5–7."
    assert rows(read(FORUM, "2")) == [(1, 3, "Dead"), (4, 4, "Asleep: and snoring")]
    assert rows(read(FORUM, "the ruin holds")) == [(1, 1, "Bats"), (2, 2, "Gold")]
    with pytest.raises(Refusal, match="no table '7'"):
        read(FORUM, "7")


def test_a_table_printed_in_two_columns():
    table = read("d8 Sky d8 Sky\n1 Rain for 6 days 5-6 Fog\n2-3 Sun 7-8 Hail\n4 Snow")
    assert rows(table) == [(1, 1, "Rain for 6 days"), (2, 3, "Sun"), (4, 4, "Snow"), (5, 6, "Fog"), (7, 8, "Hail")]


def test_a_glued_header_shows_that_the_rows_are_glued():
    assert rows(read("1d3Meeting\n120 Orcs\n230 Elves\n35 Bears")) == [
        (1, 1, "20 Orcs"),
        (2, 2, "30 Elves"),
        (3, 3, "5 Bears"),
    ]


def test_tables_with_tabs_one_below_the_other():
    paste = "2d6\tSea\n2-6\tCalm\n7-12\tRough\n\nWinds\nd4\tWind\n1\tNone\n2-4\tStiff"
    tables = [read_table(text(paste, "sea.tsv"), which) for which in ("1", "Winds")]
    assert [(table.dice, table.warnings) for table in tables] == [("2d6", []), ("1d4", [])]


def test_a_short_table_does_not_run_on_into_a_longer_one():
    paste = "d2 One\n1 A\n2 B\n\nd4 Other\n1 C\n2 D\n3 E\n4 F"
    assert [row.text for which in "12" for row in read(paste, which).rows] == list("ABCDEF")


def test_gaps_and_overlaps_are_named_by_line():
    table = read("d12 Loot\n1-2 Rags\n2-4 Bones\n7 Gold\n8-10 Gems")
    assert len(table.rows) == 4
    assert table.warnings == [
        "Overlap of lines 2 and 3: both have 2, and would come up together.",
        "Gap after line 3: no row has 5–6, which would be rolled again.",
        "Gap after line 5: no row has 11–12, which would be rolled again.",
    ]


def test_rows_that_the_dice_cannot_reach():
    assert read("d4 Luck\n1-4 None\n5 Some").warnings == ["1d4 never rolls 5 without a modifier."]


WORDS = st.sampled_from(["Fog", "A wolf, 3 crows", "Rain: 2d6 days", "Gold (01–50) or tin", "2d4 Ogres", "Élan — 7"])


@given(
    st.lists(st.tuples(st.integers(1, 9), WORDS), min_size=2, max_size=30),
    st.sampled_from(["{} {}", "({}) {}", "{}. {}", "{}: {}", "{}\t{}", "{}\n{}", "{} | {}", "{}) {}\n"]),
    st.sampled_from(["-", "–", " - "]),
)
def test_a_table_that_is_written_out_is_read_back(weighted, layout, dash):
    expected, low = [], 1
    for weight, words in weighted:
        expected.append((low, low + weight - 1, words))
        low += weight
    paste = "\n".join(layout.format(a if a == b else f"{a}{dash}{b}", words) for a, b, words in expected)
    table = read(paste)
    assert (rows(table), table.warnings) == (expected, [])


@given(st.lists(WORDS, min_size=20, max_size=20), st.sets(st.integers(1, 20), max_size=5))
def test_exactly_the_lost_rows_are_reported(words, lost):
    table = read("d20 Things\n" + "\n".join(f"{n}. {w}" for n, w in enumerate(words, 1) if n not in lost))
    assert {row.low for row in table.rows} == set(range(1, 21)) - lost
    assert len(table.warnings) == sum(n - 1 not in lost for n in lost)
