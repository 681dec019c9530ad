"""Spreadsheets as GMs keep them, and all their problems at once."""

import pytest

import demesne
from demesne import Play
from demesne.engine.run.registry import load_system
from demesne.errors import FileProblems
from tests.conftest import SHEETS
from tests.exchange.files import ods, text, unzipped, xlsx, zipped
from tests.exchange.test_lists import moved_in

BASE = text("size: 9\ntreasury: 20\nunrest: 0\ncapital: Reed", "base.yaml")


def kingdom(*sources):
    world, warnings = moved_in(*(text(each, "k.csv") if isinstance(each, str) else each for each in sources))
    return world.domains["kingdom"], "\n".join(warnings)


def buildings(realm):
    return {town.name: sorted(each.kind for each in town.buildings.values()) for town in realm.settlements.values()}


def problems(*sources, system="kingdom"):
    with pytest.raises(FileProblems) as refused:
        moved_in(*sources, system=system)
    return [str(problem) for problem in refused.value.problems]


@pytest.mark.parametrize(
    "layout",
    [
        "Size,9,,Economy,16\nUnrest,1,,Loyalty,21\nTreasury,20,,Party level,4",
        "Size,9,Economy,16,Loyalty,21\nUnrest,1,Treasury,20,Party level,4",
        "Name,Size,Unrest,Treasury,Economy,Loyalty,Party level\nReed,9,1,20,16,21,4",
        "Size,9\nUnrest,1\nTreasury,20\nEconomy,7,9,16\nLoyalty,21,12,9\nParty level,4",
        "Stat,Base,Bonus,Total\nEconomy,7,8,16\nLoyalty,,,21\nSize,,,9\nUnrest,,,1\nTreasury,,,20\nParty level,,,4",
        "Size,9,Unrest,1,Treasury,20,Party level,4\n\n,Economy,Loyalty\nLeaders,17,22\nUnrest,-1,-1\nTotal,16,21",
        "Size,9\nUnrest,1\nTreasury,20\nEconomy,7,+,9,=,16\nLoyalty,21\nParty level,4",
        "Stat,Last turn,This turn\nSize,7,9\nUnrest,0,1\nTreasury,3,20\nEconomy,9,16\nLoyalty,9,21\nParty level,4,4",
        "Value,Item\n9,Size\n1,Unrest\n20,Treasury\n16,Economy\n21,Loyalty\n4,Party level",
        "Kingdom size:,9 hexes\nCurrent Unrest,1\nTreasury (BP),20 BP\nEconomy total,+16\nLoyalty,,21\nParty level,4",
        "Size,9,,Role,Name\nUnrest,1,,Ruler,Ada\nTreasury,20\nEconomy,16\nLoyalty,21\nParty level,4",
        "Size,9\nUnrest,1\n\nLeaders\nRole,Name\nRuler,Ada\n\nTreasury,20\nEconomy,16\nLoyalty,21\nParty level,4",
    ],
)
def test_totals_in_any_layout(layout):
    realm, _ = kingdom(layout)
    figures = load_system("kingdom").figures(realm)
    assert [figures[name] for name in ("size", "unrest", "treasury", "economy", "loyalty")] == [9, 1, 20, 16, 21]
    assert realm.party_level == 4


def test_figures_that_do_not_add_up_are_not_guessed_among():
    (problem,) = problems(BASE, text("Economy,7,9,3\nLoyalty,4", "k.csv"))
    assert problem.startswith("k.csv, line 1, column A: 'Economy' has the figures 7, 9 and 3")


def test_a_log_of_past_turns_does_not_outrank_the_totals():
    log = [["Turn", "Size", "Treasury", "Fame"], [1, 1, 50, 1], [2, 3, 41, 4]]
    realm, warnings = kingdom(xlsx(Log=log, Now=[["Size", 9], ["Treasury", 20], ["Unrest", 0], ["Turn", 7]]))
    assert (len(realm.territory), realm.treasury, realm.world.now) == (9, 20, 7)
    assert "sheet Log, row 3: Left out: '2' (A), '3' (B), '41' (C) and '4' (D)." in warnings


def test_a_kingdoms_population_stays_as_typed():
    realm, _ = kingdom(BASE, 'Population,"2,500"\nFame,2\n\nBuilding,Count\nInn,2')
    assert load_system("kingdom").figures(realm)["population"] == 2500


def test_a_pack_that_is_added_has_a_line_for_each_problem(run, tmp_path):
    (tmp_path / "p.yaml").write_text("name: Ours\nevents:\n- title: Fair\n  weight: many\n  txt: Fun\n")
    run("new kingdom k")
    assert [line[:14] for line in run("import k p.yaml", exits=1).splitlines()] == ["p.yaml, line 4", "p.yaml, line 5"]


def test_a_count_is_not_taken_for_a_name():
    realm, warnings = kingdom(BASE, "Economy,3\nLoyalty,4\nNeighbours,2\nEvents,12")
    assert ([each.name for each in realm.neighbours.values()], realm.events) == (["Brevoy", "Pitax"], {})
    assert "'Events' needs names, and not how many there are. It is left out." in warnings


def test_a_label_that_is_not_known_is_a_warning():
    realm, warnings = kingdom("Kingdom Name:,Reedmark\nSize,9\nTreasury,20\nUnrest,0\nMotto,Onward\nArmies,2\nFam,3")
    assert (realm.name, realm.armies) == ("Reedmark", {})
    assert "line 5, column B: 'Motto' is not understood, and is left out." in warnings
    assert "line 6: Left out: 'Armies' (A) and '2' (B)." in warnings
    assert "'Fam' is not understood, and is left out. Did you mean 'fame'?" in warnings


@pytest.mark.parametrize(
    "layout",
    [
        "Role,Name,,Building,Count\nBaroness,Ada,,Tradesman,2\nRoyal Assassin,Bo,,Guild Hall,1",
        "Leaders\nRole,Name\nRuler,Ada\nEnforcer,Bo\nBuildings\nBuilding,Built\nTrade Shop,2\nGuildhall,✓\nCastle,0",
        "Role,Name\nRuler,Ada\nEnforcer,Bo\n\nBuilding\nTrade Shop\nGuildhall\nTrade Shop",
        "Role,Name\nRuler,Ada\nEnforcer,Bo\n\nBuilding,Count,Lots\nArena,,4\nTrade Shop,2,1\nGuildhall,1,2",
    ],
)
def test_lists_beside_and_below_each_other(layout):
    realm, _ = kingdom(BASE, layout)
    assert buildings(realm) == {"Reed": ["guildhall", "trade_shop", "trade_shop"]}
    assert (realm.leaders["ruler"].name, realm.leaders["royal_enforcer"].name) == ("Ada", "Bo")


def test_a_column_for_each_settlement():
    realm, _ = kingdom(BASE, "Settlement,Districts\nReed,1\nOx,1\n\nBuilding,Reed,Ox\nInn,2,\nMill,,1\nArena,,")
    assert buildings(realm) == {"Reed": ["inn", "inn"], "Ox": ["mill"]}


def test_a_column_that_may_be_the_count_is_asked_about():
    assert "Does 'Standing' say how many" in problems(BASE, text("Building,Standing\nInn,3\nCastle,0", "k.csv"))[0]
    assert buildings(kingdom(BASE, "Building,Cost\nInn,10")[0]) == {"Reed": ["inn"]}


def test_a_slip_in_a_settlements_name_makes_no_town_in_silence():
    _, warnings = kingdom(BASE, "Building,Town\nInn,Reed\nMill,Reeed")
    assert "line 3, column B: 'Reeed' is taken for another settlement than 'Reed'" in warnings


def test_ticks():
    realm, warnings = kingdom(BASE, "Hex,Claimed,Road,Farms,Safe\nA1,✔️,✅,2,x\nA2,☑,Road,✗,x\nA3,,soon,,")
    hexes = [(hex.claimed, hex.improvements) for hex in map(realm.hexes.get, ("A1", "A2", "A3"))]
    assert hexes == [(True, ["road", "farm"]), (True, ["road"]), (False, [])]
    assert "2 Farms in one hex breaks a rule" in warnings
    assert "line 4, column C: Left out: 'soon'." in warnings
    assert warnings.count("'Safe' is not understood") == 1


@pytest.mark.parametrize(
    ("cell", "error"),
    [('<c r="B2" t="e"><f>A9</f><v>#REF!</v></c>', "#REF!"), ('<c r="B2"><f>1+1</f><v/></c>', "#UNCALCULATED!")],
)
def test_a_failed_formula_is_no_empty_cell(cell, error):
    parts = unzipped(xlsx(Town=[["Building", "Count"], ["Inn", 7]]))
    parts["xl/worksheets/sheet1.xml"] = parts["xl/worksheets/sheet1.xml"].replace('<c r="B2"><v>7</v></c>', cell)
    (problem,) = problems(BASE, zipped("b.xlsx", parts))
    assert problem.startswith(f"b.xlsx, sheet Town, cell B2: The cell holds the error {error}")


def test_a_failed_formula_as_libreoffice_saves_it():
    parts = unzipped(ods([["Building", "Count"], ["Inn", "#REF!"]]))
    failed = ' office:string-value="" calcext:value-type="error"><text:p>#REF!'
    parts["content.xml"] = parts["content.xml"].replace("><text:p>#REF!", failed)
    assert "cell B2: The cell holds the error #REF!" in problems(BASE, zipped("b.ods", parts))[0]


def test_a_hidden_sheet_is_named():
    parts = unzipped(xlsx(Town=[["Building"], ["Inn"]], Old=[["Building"], ["Castle"]]))
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace('name="Old"', 'name="Old" state="hidden"')
    realm, warnings = kingdom(BASE, zipped("b.xlsx", parts))
    assert (buildings(realm), "sheet Old is hidden" in warnings) == ({"Reed": ["inn"]}, True)


@pytest.mark.parametrize("says_so", ["complete: yes", "settlements: none"])
def test_a_kingdom_with_no_town_is_given_none(tmp_path, says_so):
    sheet = text(f"turn: 4\ntreasury: 31\nunrest: 0\n{says_so}\nhexes: {{C3: hills, C4: hills, C5: forest}}", "k.yaml")
    campaign = demesne.new("kingdom", tmp_path / "k", sheet=sheet, seed=1)
    assert (campaign.view().stats["control_dc"], campaign.view().stats["consumption"]) == (20 + 3, 3)
    campaign.apply(Play(2, auto=True))
    assert campaign.view().turn == 5


@pytest.mark.parametrize(
    ("system", "sheet", "said"),
    [
        ("kingdom", "size: 9\ntreasury: 2\nunrest: 0", "taken to have a capital"),
        ("colony", "settlers: 80", "No faction is listed"),
        ("colony", "settlers: 80\nfactions: {Fen Folk: {distance: 2}}", "was rolled: strength"),
        ("settlement", "name: Deep", "taken to mine iron"),
        ("settlement", "week: 9\ntreasury: 5", "No population is given"),
    ],
)
def test_whatever_stands_in_for_the_untold_is_named(system, sheet, said):
    assert said in "\n".join(moved_in(text(sheet, "s.yaml"), system=system)[1])


def test_holdings_can_name_the_settlement_of_the_totals():
    book = xlsx(Totals=[["Name", "Deep"], ["Treasury", "1,450 gp"]], Has=[["Holding", "Settlement"], ["Walls", "Deep"]])
    (deep,) = moved_in(book, system="settlement")[0].domains.values()
    assert (deep.treasury, list(deep.holdings)) == (1450, ["walls"])


SLIPS = {
    "kingdom/detailed": "size: 14>size: l4|leaders:>leders:|cha: 4>cha: x|D4: plains>D4: plans|inn: c2>in: c2"
    "|acr: 2>acr: two|friendly>fiendly|Bandit Activity>Bandits",
    "colony/detailed": "ship: cog>ship: log|settlers: 104>settlers: lots|guide>gide|farm: 10>frm: 10"
    "|strength: 14>strength: -1|tier: 4>tier: x|trips: 2>trps: 2",
    "charter/detailed": "grant>gift|units: 41>units: 4l|magic: 3>magic: x|G6: forest>G6: wood|Hospital>Clinic"
    "|wisdom: 3>wisdom: 99|Crime Wave>Crime",
    "settlement/in-progress": "week: 61>week: 6l|dwarf>dwarv|military: 13>military: x|smelter I>smelta I"
    "|mining: 2>minin: 2|warlike>angry|defense: 18>defense: high",
    "enterprise/detailed": "A420987-D>A42|tech_level: 11>tech_level: x|Cr90,000>plenty|level: 8\n>level: 99\n"
    "|kind: agricultural>kind: farming|level: 16>levl: 16",
}


@pytest.mark.parametrize("name", SLIPS)
def test_every_slip_is_told_at_once_and_nothing_else(name):
    sheet, lines = (SHEETS / f"{name}.yaml").read_text(), []
    for old, new in (slip.split(">") for slip in SLIPS[name].split("|")):
        at = sheet.index(old, sheet.index("enterprises:") if old.startswith("level") else 0)
        lines.append(sheet[:at].count("\n") + 1)
        sheet = sheet[:at] + new + sheet[at + len(old) :]
    told = problems(text(sheet, "s.yaml"), system=name.partition("/")[0])
    assert [problem.partition(":")[0] for problem in told] == [f"s.yaml, line {line}" for line in sorted(lines)]


def test_one_slip_in_many_rows_hides_no_other():
    hexes = "Hex,Terrain,Safe\n" + "".join(f"A{row},woods,x\n" for row in range(1, 301))
    told = problems(text("treasury: 2o\nunrest: 0", "k.yaml"), text(hexes, "h.csv"))
    assert (len(told), told[-1]) == (301, "k.yaml, line 1: 'treasury' must be a whole number, not '2o'.")


def test_the_terminal_gives_a_line_for_each_problem_in_every_file(run, tmp_path):
    (tmp_path / "k.yaml").write_text("size: 9\nsize: 8\ntreasury: 2o")
    rows = [["Role", "Level"], ["Wardn", "six"], ["", 2]]
    (tmp_path / "k.xlsx").write_bytes(xlsx(Council=rows).data)
    told = run("new kingdom k --from k.yaml --from k.xlsx", exits=1).splitlines()
    assert [line.partition(":")[0] for line in told] == [
        *(f"k.xlsx, sheet Council, cell {cell}" for cell in ("A2", "B2", "B3")),
        *(f"k.yaml, line {line}" for line in (1, 2, 3)),
    ]


def test_corrections_from_python(tmp_path):
    lists = [text("Building,Count\nAlehouse,2\nTavern,1\nFolly,1", "b.csv")]
    corrections = {"Alehouse": "tavern", "Folly": "(leave it out)"}
    campaign = demesne.new("kingdom", tmp_path / "k", sheet=BASE, lists=lists, corrections=corrections)
    town = campaign.view().state["domains"]["kingdom"]["settlements"]["reed"]
    assert [each["kind"] for each in town["buildings"].values()] == ["tavern"] * 3
    assert "b.csv, line 2, column A: 'Alehouse' is taken as 'tavern'." in campaign.warnings


def test_a_packs_problems_are_told_at_once_and_it_is_left_as_it_was(tmp_path):
    (tmp_path / "p.yaml").write_text(
        "name: Ours\nevents:\n- title: Fair\n  weight: many\n  txt: Fun\n- title: Fog\n  weight: 1\n  colour: grey\n"
    )
    pack = demesne.read_pack(tmp_path / "p.yaml")
    for _ in range(2):
        with pytest.raises(FileProblems) as refused:
            demesne.new("kingdom", tmp_path / "k", packs=[pack])
        assert [problem.place[-6:] for problem in refused.value.problems] == ["line 4", "line 5", "line 8"]
