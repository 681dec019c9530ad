"""Whatever comes in is either understood or refused, and what is past a limit is refused."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from demesne import Refusal, odds, read_table
from demesne.exchange.sources import OLD_OFFICE, Source
from demesne.exchange.yaml_form import parse_form
from tests.exchange.files import ods, ods_cell, text, unzipped, xlsx, zipped

SHEET = "xl/worksheets/sheet1.xml"
BOOK = xlsx(Omens=[[1, "Rain"], [2, "Snow"]])


def tampered(old, new, part=SHEET):
    parts = unzipped(BOOK)
    assert old in parts[part]
    return zipped("book.xlsx", parts | {part: parts[part].replace(old, new)})


def repeated(rows, columns, cell="x"):
    cells = ods_cell(cell, f' table:number-columns-repeated="{columns}"')
    return ods([], f'<table:table-row table:number-rows-repeated="{rows}">{cells}</table:table-row>')


PAST_A_LIMIT = {
    "larger than 1,000,000 bytes": lambda: text("Rain\n" * 200_001),
    "more than 20,000 lines": lambda: text("a\n" * 20_001),
    "more than 1,000 rows": lambda: text("".join(f"{n}. Rain\n" for n in range(1, 1002))),
    "more than 20,000 tags": lambda: text("<br>" * 20_001),
    "more than 200 columns": lambda: text("1," * 300 + "a", "t.csv"),
    "more than 200 tables": lambda: text("d2 T\n1 A\n2 B\n\n" * 201),
    "more than 1,000 tables and lists": lambda: text("1. A\n2. B\n" * 1_001),
    "nested more than 50": lambda: text("[" * 100_000, "t.json"),
    "would need 1d90000": lambda: text("1-5 Rain\n6-90000 Snow"),
    "bytes once unzipped": lambda: tampered("<sheetData>", "<sheetData>" + " " * 10_000_000),
    "20,000 rows or 200 columns": lambda: tampered('r="B2"', 'r="XFD1048576"'),
    "rows or 200 columns in a sheet": lambda: repeated(1_000_000, 16_000),
    "500,000 cells": lambda: repeated(10_000, 100),
    "more than 500,000 cells": lambda: tampered('uniqueCount="2"', 'uniqueCount="4000000000"', "xl/sharedStrings.xml"),
    "text to fill the memory": lambda: repeated(4_000, 100, "x" * 1_000),
    "50 levels": lambda: tampered("<sheetData>", "<a>" * 100 + "</a>" * 100 + "<sheetData>"),
    "XML entities": lambda: tampered("<worksheet", '<!DOCTYPE a [<!ENTITY b "c">]><worksheet'),
    "1,000 parts": lambda: zipped("book.xlsx", {f"xl/{n}.xml": "" for n in range(1001)}),
    "old or locked": lambda: Source("book.xls", OLD_OFFICE + bytes(600)),
    "damaged": lambda: Source("book.xlsx", BOOK.data[:900]),
    "cannot be read as an xlsx": lambda: zipped("book.xlsx", {"xl/other.xml": "<a/>"}),
    "holds no table": lambda: text(" \n\n"),
}


@pytest.mark.parametrize("why", PAST_A_LIMIT)
def test_what_is_past_a_limit_is_refused_by_name(why):
    with pytest.raises(Refusal, match=why):
        read_table(PAST_A_LIMIT[why]())


def test_a_table_at_the_limit_is_read():
    assert read_table(text("".join(f"{n}. Rain\n" for n in range(1, 1001)))).dice == "1d1000"


def sound_or_refused(source):
    with suppress(Refusal):
        table = read_table(source)
        assert table.rows
        assert odds(table.dice).chances
        assert all(row.low <= row.high and row.line > 0 for row in table.rows)
        assert [row.low for row in table.rows] == sorted(row.low for row in table.rows)
        assert all(row.title for row in table.rows if row.text)


PIECES = [
    *'0123619 \n\n\n\t,;|-–+.:()"*#<',
    "00",
    "d6",
    "2d",
    "d%",
    "Ab",
    "ab",
    " or less",
    "---",
    "min",
    "max",
    "weight",
    "8-Feb",
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.sampled_from(["t.txt", "t.csv"]))
def test_any_text(words, name):
    sound_or_refused(text(words, name))


VALUES = st.none() | st.integers(-3, 12) | st.sampled_from(["", "1-2", "d6", "<b>", "[[", 1.5, 10**30, True])
RESULTS = st.dictionaries(st.sampled_from(["range", "weight", "text", "name"]), VALUES | st.lists(VALUES, max_size=3))


@settings(max_examples=150)
@given(st.lists(RESULTS | VALUES, max_size=4), VALUES)
def test_any_json(results, formula):
    sound_or_refused(text(json.dumps({"results": results, "formula": formula}), "t.json"))


@settings(max_examples=150)
@given(st.data())
def test_any_damage_to_a_workbook(data):
    source = data.draw(st.sampled_from([BOOK, ods([[1, "Rain"], [2, "Snow"]])]))
    if data.draw(st.booleans()):
        place = data.draw(st.integers(4, len(source.data) - 1))
        source = Source(source.name, source.data[:place] + data.draw(st.binary(max_size=2)) + source.data[place + 1 :])
    else:
        parts = unzipped(source)
        name = SHEET if SHEET in parts else "content.xml"
        place = data.draw(st.sampled_from([n for n, letter in enumerate(parts[name]) if letter.isdigit()]))
        figure = data.draw(st.sampled_from(["", "0", "-1", "99999999999", "x"]))
        source = zipped(source.name, parts | {name: parts[name][:place] + figure + parts[name][place + 1 :]})
    sound_or_refused(source)


def test_a_sheet_is_measured_with_its_aliases_unfolded():
    layers = [f"l{n + 1}: &l{n + 1} [{', '.join([f'*l{n}'] * 9)}]" for n in range(12)]
    with pytest.raises(Refusal, match="more than 100,000 values"):
        parse_form("\n".join(["l0: &l0 x", *layers]), "k.yaml")
