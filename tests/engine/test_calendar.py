import pytest

import demesne
from demesne import Refusal
from demesne.engine.kit.calendar import month_now, season_now
from demesne.engine.kit.dates import is_now, turns_meant
from demesne.engine.run.registry import load_system
from demesne.house_rules.amending import load_world

SHEETS = {
    "kingdom": "name: Rome\nsize: 5\ntreasury: 9\nunrest: 0\n",
    "charter": "name: Rome\n",
    "colony": "name: Rome\nsettlers: 80\n",
    "settlement": "name: Rome\npeople: dwarf\nmine: iron\n",
    "enterprise": "planets: {name: Harrow, population: 7, tech_level: 10}\nenterprises: {name: Rome, level: 3}\n",
}
HARPTOS = """
months: Hammer, Alturiak, Ches, Tarsakh, Mirtul, Kythorn, Flamerule, Eleasis, Eleint, Marpenoth, Uktar, Nightal
festivals: {Midsummer: after Flamerule, Harvest Home: 9 Eleint}
"""


@pytest.fixture
def moved_in(tmp_path):
    def move_in(system, lines):
        (tmp_path / "sheet.yaml").write_text(SHEETS[system] + lines, encoding="utf-8")
        campaign = demesne.new(system, tmp_path / "c.demesne", sheet=tmp_path / "sheet.yaml")
        return load_world(load_system(system), campaign.view().state)

    return move_in


@pytest.mark.parametrize(
    ("system", "lines", "dates"),
    [
        ("kingdom", "date: March 44 BC", {1: "March 44 BC", 11: "January 43 BC", 527: "January 1 AD"}),
        ("charter", "date: Gozran 321 AG", {1: "Gozran 321 AG", 10: "Abadius 322 AG"}),
        ("colony", "date: December 1 BR\nera: AR\nera_before: BR", {1: "December 1 BR", 2: "January 1 AR"}),
        ("colony", "date: 14 October AD 1066", {1: "October 1066 AD"}),
        ("colony", "date: May 3\nera: BCE", {1: "May 3 BCE", 13: "May 2 BCE"}),
        ("settlement", "date: Week 52 of year 44 BC", {1: "Week 52 of year 44 BC", 2: "Week 1 of year 43 BC"}),
        ("settlement", f"date: Ches 1492 DR{HARPTOS}", {1: "Week 1 of Ches 1492 DR", 5: "Week 1 of Tarsakh 1492 DR"}),
        ("enterprise", "year: 2 BBY", {1: "Year 2 BBY", 2: "Year 1 BBY", 3: "Year 1 ABY"}),
        ("enterprise", "year: 1,107", {1: "Year 1107"}),
    ],
)
def test_a_date_keeps_its_era_and_years_before_it_count_down(moved_in, system, lines, dates):
    world = moved_in(system, lines)
    assert {turn: world.system.date(world, turn) for turn in dates} == dates


def test_a_typed_date_finds_its_turns(moved_in):
    world = moved_in("kingdom", f"date: Ches 1492 DR{HARPTOS}")
    meant = {
        "ches": [1, 13],
        "Ches 1493": [13],
        "15th of Ches, 1493 DR": [13],
        "15 Ches": [1, 13],
        "1493-04": [14],
        "1492": list(range(1, 11)),
        "winter": [10, 11, 12],
        "fall 1492": [7, 8, 9],
        "Midsummer": [5],
        "harvest home 1492": [7],
        "Turn 9": [9],
        "bandits": [],
        "Ches 1493 AR": [],
        "": [],
    }
    assert {typed: turns_meant(world, typed, range(1, 15)) for typed in meant} == meant


def test_a_festival_falls_in_its_week(moved_in):
    world = moved_in("settlement", f"date: Eleint 1492{HARPTOS}")
    assert [world.calendar.festivals_in(turn) for turn in (1, 2, 3)] == [[], ["Harvest Home"], []]


def test_the_month_and_the_season_are_known_by_name(moved_in):
    world = moved_in("charter", "date: Calistril 322\nseasons: {Rains: Neth, Dust: Gozran}")
    assert (month_now(world), season_now(world)) == ("Calistril", "Rains")
    assert [is_now(world, name) for name in ("rains", "calistril", "dust", "winter")] == [True, True, False, False]


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        ("date: 4715", "Write a month and a year"),
        ("date: Gozrun 4715", "Did you mean 'Gozran'"),
        ("months: Ice, Mud, ice", "Two months are called 'ice'"),
        ("festivals: {Yule: 3 Frost}", "line 5: There is no month 'Frost'"),
        ("festivals: Yule", "a name, a colon and its date"),
    ],
)
def test_a_calendar_that_cannot_be_read_is_refused(moved_in, lines, why):
    with pytest.raises(Refusal, match=why):
        moved_in("kingdom", lines)
