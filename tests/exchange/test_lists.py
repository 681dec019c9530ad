"""Moving in from spreadsheets gives what the same sheet in YAML gives."""

import csv
import io
import itertools
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import demesne
from demesne import Refusal
from demesne.campaign.founding import found
from demesne.engine.run.registry import load_system
from demesne.exchange.grids import read_grids
from demesne.exchange.lists import read_sheet
from demesne.exchange.sources import Source
from tests.exchange.files import text, xlsx

TOTALS = "size: 9\ntreasury: 1200\nunrest: 1\neconomy: 20\nloyalty: 18\nstability: 19\nconsumption: 2\nturn: 13\n"
DETAILS = """
leaders:
  ruler: {name: "Zoë, the Bold", cha: 4, pc: yes}
  royal_enforcer: vacant
  warden: {name: Hild, modifier: 3}
hexes:
  D4: plains, river, road
  C4: plains, farm, road
  E4: hills, unclaimed
settlements:
  Stagfall: {hex: D4, buildings: {house: [c3, 2], inn: 1}}
  Oxford: {buildings: {shrine: 2}}
"""
LISTS = {
    "leaders": [
        ["Role", "Name", "Cha", "Modifier", "PC"],
        ["Ruler", "Zoë, the Bold", 4, "", "yes"],
        ["Royal Enforcer", "vacant"],
        ["Warden", "Hild", "", 3],
    ],
    "hexes": [
        ["Hex", "Terrain", "Features", "Improvements", "Status", "Settlement"],
        ["D4", "plains", "river", "road", "", "Stagfall"],
        ["C4", "plains", "", "farm, road"],
        ["E4", "hills", "", "", "unclaimed"],
    ],
    "buildings": [
        ["Settlement", "Building", "Count", "Lots"],
        ["Stagfall", "House", 3, "c3"],
        ["Stagfall", "Inn"],
        ["Oxford", "Shrine", 2],
    ],
}


def as_csv(name, rows, separator=",", encoding="utf-8"):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    return Source(f"{name}.csv", file.getvalue().encode(encoding))


def moved_in(*sources, system="kingdom"):
    system = load_system(system)
    sheet = read_sheet(system, sources)
    return found(system, 1, sheet=sheet, rules={}, skip_themes=()), sheet.warnings


def with_lists(**changed):
    return moved_in(text(TOTALS, "k.yaml"), *itertools.starmap(as_csv, (LISTS | changed).items()))


@pytest.fixture(scope="module")
def typed():
    return moved_in(text(TOTALS + DETAILS, "k.yaml"))[0]


def untidy(rows):
    shouting = [f" {heading.upper()} " for heading in rows[0]]
    return [["Our kingdom, as of Gozran"], [], ["", *shouting], [""], *(["", *row] for row in rows[1:]), [], []]


@pytest.mark.parametrize(
    ("separator", "encoding"), [(",", "utf-8"), (";", "cp1252"), ("\t", "utf-16"), ("|", "utf-8-sig")]
)
@pytest.mark.parametrize("layout", [list, untidy])
def test_csv_files_beside_a_sheet(typed, layout, separator, encoding):
    files = [as_csv(f"export {n}", layout(rows), separator, encoding) for n, rows in enumerate(LISTS.values())]
    assert moved_in(*files, text(TOTALS, "k.yaml"))[0] == typed


def test_one_workbook_holds_it_all(typed):
    totals = [[name.title(), int(value)] for name, value in (line.split(": ") for line in TOTALS.splitlines())]
    world, warnings = moved_in(xlsx(Sheet1=totals, Notes=[["Buy dice"]], **{n: untidy(r) for n, r in LISTS.items()}))
    assert world == typed
    assert "book.xlsx, sheet Notes has no headings that Demesne knows, and is left out." in warnings


def test_lists_as_a_gm_keeps_them(typed):
    world, warnings = with_lists(
        leaders=[
            ["Position", "Character", "Charisma", "Bonus", "PC", "Notes"],
            ["RULER", "Zoë, the Bold", "+4", "-", "x", "Owes Hild"],
            ["enforcer", "Vacant", "", 0],
            ["Warden", "Hild", "", "3.0"],
            ["Total", "", "", 7],
        ],
        hexes=[
            ["Hex", "Terrain", "River", "Farm", "Road", "Claimed", "City"],
            ["d4", "Plain", "x", "", "x", "TRUE", "Stagfall"],
            ["C 4", "plains", "no", "yes", "yes", "TRUE"],
            ["E4", "Hill", "", "", "", "FALSE"],
        ],
        buildings=[
            ["City", "Building", "Qty", "Lot"],
            ["Stagfall", "House", "", "C3"],
            ["", "Inn", 1],
            ["stagfall", "house", 2],
            ["Oxford", "Shrines"],
            ["Oxford", "Shrines"],
        ],
    )
    assert world == typed
    assert any("leaders.csv, line 1: Columns left out: 'Notes' (F)." in warning for warning in warnings)
    assert (
        "buildings.csv, line 3, column B: No settlement is given, so it is Stagfall, as in the row above." in warnings
    )


@pytest.mark.parametrize(
    ("name", "rows", "why"),
    [
        ("leaders", [["Role", "Name"], ["Wardn", "Hild"]], "leaders.csv, line 2, column A: .*Did you mean 'warden'"),
        (
            "leaders",
            [["Role", "Modifer"], ["Warden", 3]],
            "line 1, column B: There is no column 'Modifer'. Did you mean 'modifier'",
        ),
        ("leaders", [["Rol", "Name", "Level"], ["Warden", "Hild"]], "Did you mean 'role'"),
        ("leaders", [["Role", "Level"], [], ["Warden", "six"]], "line 3, column B: 'level' must be a whole number"),
        (
            "leaders",
            [["Role", "Name"], ["Warden", "Hild"], ["warden", "Hild"]],
            "line 3, column A: 'warden' is given twice",
        ),
        ("leaders", [["Role", "Name"], ["", "Hild"]], "line 2, column B: The row names no role"),
        ("leaders", [["Role", "Name"], ["Warden", "Hild", "the Red"]], "line 2, column C: The row has more cells"),
        ("leaders", [["Warden", "Hild"]], "no row of headings.*'role' for leaders"),
        ("hexes", [["Hex", "Terrain"], ["C4", "forrest"]], "hexes.csv, line 2, column B: .*Did you mean 'forest'"),
        ("hexes", [["Hex", "Terrain"], ["C4", "forest"], ["c4", "hills"]], "line 3, column A: 'c4' is given twice"),
        (
            "buildings",
            [["Building", "Count"], ["Tavren", 1]],
            "buildings.csv, line 2, column A: .*Did you mean 'tavern'",
        ),
        (
            "buildings",
            [["Building", "Count", "Lots"], ["House", 1, "c3, d3"]],
            "line 2, column B: 'count' must be at least 2",
        ),
    ],
)
def test_a_mistake_is_refused_with_its_place(name, rows, why):
    with pytest.raises(Refusal, match=why):
        with_lists(**{name: rows})


def test_a_list_adds_to_the_sheet_but_does_not_overrule_it():
    sheet = text(TOTALS + "buildings: house, inn\nleaders: {warden: Hild}", "k.yaml")
    world, _ = moved_in(sheet, as_csv("b", [["Building", "Count"], ["House", 2]]))
    kinds = [building.kind for building in world.domains["kingdom"].settlements["the_capital"].buildings.values()]
    assert sorted(kinds) == ["house"] * 3 + ["inn"]
    with pytest.raises(Refusal, match=r"given twice: here, and in k\.yaml, line 10"):
        moved_in(sheet, as_csv("l", [["Role", "Name"], ["Warden", "Bram"]]))


@pytest.mark.parametrize("system", ["kingdom", "colony", "charter", "settlement", "enterprise"])
def test_a_template_filled_in_with_its_own_examples_starts_a_campaign(system, tmp_path):
    demesne.write_template(system, tmp_path / "lists.xlsx")
    filled = {}
    for grid in read_grids(Source.of(tmp_path / "lists.xlsx")):
        rows = [[cell.removeprefix("e.g. ") for cell in row.cells] for row in grid.rows]
        filled[grid.name] = rows[:2] + [[row[0], *row[2:]] for row in rows[2:]] if grid.name == "Totals" else rows
    campaign = demesne.new(system, tmp_path / "game", lists=[xlsx(**filled)])
    assert not [warning for warning in campaign.warnings if "left out" in warning]
    state = str(campaign.view().state).lower()
    assert len(filled) > 2
    assert all(rows[2][0].lower() in state for name, rows in filled.items() if name != "Totals")
    campaign.apply(demesne.Play(auto=True))


def test_the_command_line_hands_out_a_template_and_takes_it_back(run, tmp_path):
    run("template kingdom leaders.csv")
    with (tmp_path / "leaders.csv").open("a", encoding="utf-8") as file:
        file.write("Warden,Hild,3\n")
    assert "may hold your work" in run("template kingdom leaders.csv", exits=1)
    assert "hexes.csv" in run("template kingdom mine.csv", exits=1)
    (tmp_path / "k.yaml").write_text(TOTALS)
    leaders = run.json("new kingdom k --from k.yaml --from leaders.csv")["state"]["domains"]["kingdom"]["leaders"]
    assert (leaders["warden"]["name"], leaders["ruler"]["name"]) == ("Hild", "")
    assert "for starting a campaign" in run("import k leaders.csv", exits=1)


CELLS = ["", "x", "no", "2", "-1", "Ruler", "vacant", "House", "c3", "D4", "plains", "Stagfall", "a.b", "Size", "none"]
HEADINGS = ["Role", "Name", "Hex", "Terrain", "Settlement", "Building", "Count", "Lots", "Total", "Value", "Road", ""]


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from(HEADINGS), min_size=1, max_size=4),
    st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=4),
    st.booleans(),
)
def test_any_list_is_understood_or_refused(headings, rows, detailed):
    with suppress(Refusal):
        world, _ = moved_in(text(TOTALS + DETAILS * detailed, "k.yaml"), as_csv("list", [headings, *rows]))
        assert world.domains["kingdom"].treasury == 1200
