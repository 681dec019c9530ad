"""Whatever a file holds is in the table, or its place is named."""

import itertools
import json
import re
import string

from hypothesis import given, settings
from hypothesis import strategies as st

from demesne import Refusal, read_table
from tests.exchange.files import text, unzipped, xlsx, zipped
from tests.exchange.places import named_lines

# Each `W` becomes a word that is nowhere else in the file, and each `N` a roll.
PROSE = [
    "N W",
    "N. W",
    "(N) W: W",
    "N",
    "W",
    "W W.",
    "  N. W",
    "- W",
    "# W",
    "d6 W",
    "W:",
    "",
    "N W N W",
    "> W",
    "**W**",
]
BARS = ["| N | W |", "| N | W | N | W |", "| d6 | W |", "|---|---|", "| W | W | W |", "| | W |", "| N | N |", "N | W"]
TAGS = ["<tr><td>N</td><td>W</td></tr>", "<li>W</li>", "<p>W<br>W</p>", "<table>", "[tr][td]N[/td][td]W[/td][/tr]"]
CELLS = ["N", "N", "W", "W", "W", "", "d6", "Weight", "Result", "min", "max", "Total"]
ROLLS = st.lists(st.sampled_from([1, 1, 1, 1, 1, 0, 2, -3, 30]), min_size=1, max_size=9)


def filled(lines, steps):
    words = ("Zq" + "".join(letters) for letters in itertools.product(string.ascii_lowercase, repeat=2))
    rolls = (str(abs(roll)) for roll in itertools.accumulate(itertools.cycle(steps)))
    return [re.sub(r"\b[WN]\b", lambda mark: next(words if mark[0] == "W" else rolls), line) for line in lines]


def unaccounted(source, lines):
    try:
        table = read_table(source)
    except Refusal:
        return []
    headings = [note for note in table.notes if note.startswith("Taken for headings")]
    used = " ".join([table.name, *(row.wording for row in table.rows), *headings])
    named = named_lines(warning.split(": '")[0] for warning in table.warnings if "left out" in warning)
    words = ((n, word) for n, line in enumerate(lines, 1) for word in re.findall("Zq[a-z]{2}", line))
    return [(number, word) for number, word in words if word not in used and number not in named]


@settings(max_examples=400)
@given(st.lists(st.lists(st.sampled_from(PROSE + BARS + TAGS), min_size=1, max_size=3), max_size=6), ROLLS, st.data())
def test_text(patterns, steps, data):
    lines = filled([line for pattern in patterns for line in pattern * data.draw(st.integers(1, 4))], steps)
    assert not unaccounted(text("\n".join(lines)), lines)


@settings(max_examples=200)
@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=5), max_size=5), ROLLS, st.sampled_from(",;\tx"), st.data())
def test_spreadsheets(patterns, steps, separator, data):
    rows = [row for row in patterns for _ in range(data.draw(st.integers(1, 4)))]
    lines = filled(["\t".join(row) for row in rows], steps)
    if separator == "x":
        source = xlsx(Omens=[line.split("\t") for line in lines])
    else:
        source = text("\n".join(lines).replace("\t", separator), "t.csv")
    assert not unaccounted(source, lines)


FIELDS = {"text": "W", "name": "W", "description": "<p>W</p>", "gold": "W", "range": "N", "weight": 0}


@given(st.lists(st.sets(st.sampled_from(sorted(FIELDS))), max_size=6), ROLLS, st.sampled_from(["", "1d6"]))
def test_json(keys, steps, formula):
    lines = filled([json.dumps({key: FIELDS[key] for key in sorted(each)}) for each in keys], steps)
    assert not unaccounted(text(f'{{"formula": "{formula}", "results": [{",".join(lines)}]}}', "t.json"), lines)


def test_another_sheet_is_named_with_its_rows():
    table = read_table(xlsx(Omens=[[1, "Rain"], [2, "Snow"]], Notes=[[], ["Ask Pat."]]))
    assert table.warnings == ["Notes, row 2: left out, as no part of a table: 'Ask Pat.'"]


def test_a_hidden_sheet_is_named_and_not_read():
    parts = unzipped(xlsx(Omens=[[1, "Rain"], [2, "Snow"]], Old=[[1, "Ash"], [2, "Bees"], [3, "Cold"]]))
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace('name="Old"', 'name="Old" state="hidden"')
    table = read_table(zipped("book.xlsx", parts))
    assert (table.tables, table.warnings[0].split(":")[0]) == (["Omens"], "Hidden sheet Old, rows 1–3")


def test_past_the_warnings_that_are_quoted_the_lines_are_still_named():
    table = read_table(text("d30,Omen\n" + "".join(f"{n},Rain\nx{n},Snow\n" for n in range(1, 31)), "t.csv"))
    assert named_lines(table.warnings) == set(range(3, 62, 2))
