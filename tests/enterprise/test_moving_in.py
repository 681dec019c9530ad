import pytest

from demesne.campaign.founding import found
from demesne.errors import Refusal
from demesne.exchange.yaml_form import parse_form
from demesne.systems.enterprise import SYSTEM
from tests.conftest import SHEETS

LEAST = "planets: {Harrow: B867745-A}\nowners: {Ilsa: 400000}\nenterprises: {Vines: 6}\n"


def moved_in(text):
    form = parse_form(text, "sheet")
    return found(SYSTEM, 0, sheet=form, rules={}, skip_themes=()), form.warnings


def test_the_detailed_sheet():
    sector, warnings = moved_in((SHEETS / "enterprise" / "detailed.yaml").read_text())
    # 9 + 6 + industrial, rich and trade, capped; 6 + 4 + agricultural, rich and local; 9 + 6 + industrial - poor.
    assert [(each.level, each.maximum) for each in sector.domains.values()] == [(8, 19), (4, 16), (12, 15)]
    assert [(each.purse, each.administration, each.side) for each in sector.owners.values()] == [
        (2_400_000, 1, "players"),
        (90_000, None, "players"),
        (50_000_000, 2, "steward"),
    ]
    drives = sector.domains["okonkwo_drives"]
    assert (drives.takings, drives.orders.threats_dealt_with, drives.orders.reserve) == (1_900_000, 75, 500_000)
    assert (warnings, sector.date(sector.now), sector.now) == ([], "Year 1108", 4)


def test_the_browsers_blanks_found_a_campaign():
    sections = {}
    for blank in (blank for section in SYSTEM.blanks.values() for blank in section):
        section, _, detail = blank.path.partition(".")
        sections[section] = sections.get(section, "") + (f"\n  {detail}: " if detail else " ") + blank.example
    sector, warnings = moved_in("\n".join(f"{name}:{text}" for name, text in sections.items()))
    (vineyards,) = sector.domains.values()
    assert (vineyards.level, vineyards.maximum, vineyards.holder.purse, warnings) == (6, 16, 400_000, [])


@pytest.mark.parametrize("typed", ["Cr400,000", "400 000 credits", "cr. 400000", "400000 Cr"])
def test_credits_as_people_write_them(typed):
    assert moved_in(LEAST.replace("400000", f'"{typed}"'))[0].owners["ilsa"].purse == 400_000


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("B867745-A", "B8677", "line 1: .*not a world profile"),
        ("B867745-A", "{population: 700000}", "line 1: .*as 'inhabitants'"),
        ("B867745-A", "{population: 7}", "line 3: .*needs a uwp, or its population and tech_level"),
        ("B867745-A", "B867745-A, harrow: B867745-A", "line 1: .*given twice"),
        ("B867745-A", "B867745-A, Wick: B867745-A", "line 3: planets is missing"),
        ("400000", "4, Dace: 5", "line 3: owner is missing"),
        ("400000", "lots", "line 2: .*whole number"),
        ("6}", "31}", "line 3: .*at most 30"),
        ("6}", "{level: 6, planets: Harow}}", "line 3: .*Did you mean"),
        ("6}", "{level: 6, dealt_with: yes}}", "line 3: .*needs the 'threat'"),
        ("6}", "{level: 6, orders: {threats_dealt_with: 101%}}}", "line 3: .*at most 100"),
        ("Vines: 6", "level: 6", "line 3: A name is missing"),
        ("enterprises: {Vines: 6}", "", "at least one enterprise"),
        ("planets: {Harrow: B867745-A}", "", "at least one planet"),
    ],
)
def test_a_mistake_is_refused_with_its_line(old, new, error):
    with pytest.raises(Refusal, match=error):
        moved_in(LEAST.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("6}", "15}", "overleveled: its maximum level is 14"),
        ("owners: {Ilsa: 400000}", "", "the crew owns everything"),
        ("6}", "6}\nrivals: {Brewco: {level: 9, field: beer}}", "competes with none"),
    ],
)
def test_what_is_doubtful_is_kept_with_a_warning(old, new, warning):
    (line,) = moved_in(LEAST.replace(old, new))[1]
    assert warning in line
