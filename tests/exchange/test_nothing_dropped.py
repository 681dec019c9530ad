"""Write something new anywhere in a good file: the campaign changes, or a warning or a refusal names the place."""

import re
from random import Random

import pytest

from demesne import Refusal
from demesne.campaign.founding import found
from demesne.engine.run.registry import load_system
from demesne.exchange.grids import letters
from demesne.exchange.lists.templates import pages
from demesne.exchange.packs import example_packs, parse_pack
from tests.conftest import SHEETS
from tests.exchange.files import text
from tests.exchange.test_lists import as_csv, moved_in

SYSTEMS = ["kingdom", "colony", "charter", "settlement", "enterprise"]
TRIES = 24


def filled_in(system):
    """The template, with its own examples."""
    grids = {}
    for name, page in pages(load_system(system)).items():
        rows = [[row[0].removeprefix("e.g. "), *row[1 + (name == "totals") :]] for row in page.rows]
        grids[name] = [page.headings[:2] if name == "totals" else page.headings, *rows]
    return grids


def rearranged(grids, random):
    totals = grids.pop("totals")
    layout = random.choice(["headed", "bare", "across", "two to a row"])
    totals = totals if layout == "headed" else totals[1:]
    if layout == "across":
        totals = [list(cells) for cells in zip(*totals, strict=True)]
    elif layout == "two to a row":
        totals = [[cell for row in totals[n : n + 2] for cell in (*row, "")] for n in range(0, len(totals), 2)]
    if random.random() < 0.5:
        return {"totals": totals, **grids}
    return {"all": [row for rows in (totals, *grids.values()) for row in (*rows, [])]}


def outcome(system, sources):
    try:
        return moved_in(*sources, system=system)
    except Refusal as refusal:
        return None, str(refusal).splitlines()


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_cell_is_used_or_named(system):
    random, read = Random(system), 0
    clean, _ = outcome(system, [as_csv(*each) for each in filled_in(system).items()])
    for _ in range(TRIES):
        grids = rearranged(filled_in(system), random)
        assert outcome(system, [as_csv(*each) for each in grids.items()])[0] == clean is not None
        name = random.choice(list(grids))
        rows = grids[name] = [[], *grids[name], []]
        line = random.randrange(len(rows))
        column, new = random.randrange(len(rows[line]) + 3), random.choice(["Quux", "37", "#REF!"])
        rows[line] = rows[line] + [""] * (column + 1 - len(rows[line]))
        rows[line][column] = new
        world, said = outcome(system, [as_csv(*each) for each in grids.items()])
        read += world is not None
        place = rf"'{new}' is not understood|{name}\.csv(, line {line + 1}\b|.*left out.*\({letters(column)}\))"
        assert world != clean or re.search(place, "\n".join(said)), (name, line + 1, column, new, rows)
    assert read > TRIES / 4


def scribbled(sheet, random):
    """With one value changed, or one line added."""
    lines = sheet.splitlines()
    line = random.choice([n for n, each in enumerate(lines) if re.search(r": \w", each) and "#" not in each])
    if random.random() < 0.3:
        lines.insert(line, re.match(" *", lines[line])[0] + random.choice(["quux: 37", "districts: 37", "rolls: 3"]))
    else:
        word = random.choice(list(re.finditer(r"(?<=: )\w+", lines[line])))
        new = int(word[0]) + 1 if word[0].isdecimal() else "Quux"
        lines[line] = f"{lines[line][: word.start()]}{new}{lines[line][word.end() :]}"
    return "\n".join(lines), line + 1


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_line_of_a_sheet_is_used_or_named(system):
    random = Random(system)
    sheet = max((path.read_text() for path in sorted((SHEETS / system).iterdir())), key=len)
    clean, _ = outcome(system, [text(sheet, "s.yaml")])
    assert clean
    for _ in range(TRIES // 2):
        changed, line = scribbled(sheet, random)
        world, said = outcome(system, [text(changed, "s.yaml")])
        assert world != clean or f"s.yaml, line {line}:" in "\n".join(said), changed.splitlines()[line - 1]


def test_a_section_that_no_rule_asks_for_is_named():
    sheet = "hexes: {B2: unclaimed}\nbuildings: {inn: 2}\nevent_last_month: yes"
    assert moved_in(text(sheet, "s.yaml"))[1] == [
        "s.yaml, line 2: 'buildings' has no use here, and is left out.",
        "s.yaml, line 3: 'event_last_month' has no use here, and is left out.",
    ]


@pytest.mark.parametrize("system", [system for system in SYSTEMS if example_packs(system)])
def test_every_line_of_a_pack_is_used_or_refused(system):
    def adopted(pack):
        try:
            return found(
                load_system(system), 1, rules={}, skip_themes=(), packs=[parse_pack(pack, "p.yaml")]
            ).amendments
        except Refusal:
            return None

    random, pack = Random(system), min(example_packs(system).values(), key=len)
    clean = adopted(pack)
    assert clean
    for _ in range(4):
        changed, line = scribbled(pack, random)
        assert adopted(changed) != clean, changed.splitlines()[line - 1]
