"""A game in progress, as a GM types it up."""

import pytest

from demesne import Refusal, SetValues
from demesne.systems.colony.faults import faults
from demesne.systems.colony.state import Party, Site
from tests.colony.game import BUILDINGS, Game
from tests.conftest import SHEETS


def test_the_detailed_sheet(start):
    view = start("colony", sheet=SHEETS / "colony" / "detailed.yaml").view()
    colony = view.state["domains"]["cape_fortune"]
    assert (view.turn, view.date) == (30, "July 1622")
    expected = {"population": 129, "level": 2, "wealth": 12, "housing": 12 + 26 - 26, "armour": 10 + 13 + 9 + 1}
    assert view.stats.items() >= (expected | {"to_hit": 3 + 1 + 1, "morale": 9 + 3 - 1}).items()
    # A wood tower is 270 with the mill: 54 days, less 3 for the extra groups.
    assert colony["queue"]["wood_tower"].items() >= {"paid": 270, "worked": 20, "days": 51}.items()
    assert [voyage["left"] for voyage in colony["voyages"].values()] == [105, 108]
    assert (colony["next_sailing"], colony["orders"]["farm"], colony["orders"]["settlers"]) == (129, 10, 104)
    assert view.state["corporations"]["the_muscovy_adventurers"]["points"] == 0


@pytest.mark.parametrize(
    "typed",
    [
        "20 wood huts, 14 granaries, 8 farms, 2 palisades, warehouse, strongroom",
        ["Hut, wood x20", "Granary (14)", "farm ×8", "palisade", "palisade", "1 Warehouse", "Strongroom"],
        {"Mudbrick huts": "20", "granaries": 14, "farm": 8, "palisade": 2, "warehouse": 1, "strongroom": 1, "port": 0},
    ],
)
def test_buildings_as_people_type_them(typed):
    assert Game(buildings=typed).colony.buildings == BUILDINGS


def test_a_population_includes_its_mercenaries():
    assert Game(population=120, settlers=None).colony.settlers == 105


def test_running_events_keep_what_they_remember():
    game = Game(turn=5, events={"31": {"captives": 10}, "74": {"months_left": 3}})
    assert [ongoing.tally for ongoing in game.colony.events.values()] == [{"settlers": 10}, {"last_turn": 7}]


@pytest.mark.parametrize(
    ("sheet", "why"),
    [
        ({"buildings": "3 granarys"}, "line 1: There is no building 'granarys'. Did you mean 'granary'"),
        ({"population": 90}, "come to 100"),
        ({"settlers": 0, "mercenaries": 0}, "needs a population"),
        ({"damaged": "9 farms"}, "has only 8"),
        ({"queue": [{"building": "farm", "repair": "yes"}]}, "no damaged farm"),
        ({"food": -1}, "at least 0"),
        ({"orders": {"trips": 3}}, "at most 2"),
        ({"orders": {"spare": "dance"}}, "Choose from: cut, forage, idle"),
        ({"corporation": {"level": 3, "experience": 10}}, "at least 4,000"),
        ({"voyages": [{"bound": "home", "food": 5}]}, "only treasure"),
        ({"events": [1]}, "over at once"),
        ({"colonies": {"hope": {"settlers": 5}}}, "already a colony called Hope"),
    ],
)
def test_a_bad_sheet_is_refused_with_the_reason(sheet, why):
    with pytest.raises(Refusal, match=why):
        Game(**sheet)


@pytest.mark.parametrize(
    ("path", "value", "why"),
    [
        ("leader", "nobody", "no officer 'nobody'"),
        ("buildings.granery", 1, "Did you mean 'granary'"),
        ("ship", "raft", "no ship 'raft'"),
        ("corporation", "other", "no corporation 'other'"),
        ("orders.housing", "farm", "no kind of housing"),
        ("numbers.group", 0, ">= 1"),
    ],
)
def test_an_edit_that_would_break_the_colony_is_refused(start, path, value, why):
    with pytest.raises(Refusal, match=why):
        start("colony").apply(SetValues({path: value}))


@pytest.mark.parametrize("kind", ["settlers", "mercenaries"])
def test_a_colony_cannot_have_fewer_people_than_its_company(kind):
    game = Game()
    game.colony.away = Party(settlers=5, mercenaries=5)
    setattr(game.colony, kind, 5)
    assert not list(faults(game.colony))
    setattr(game.colony, kind, 4)
    assert "fewer people than are away" in next(faults(game.colony))


def test_a_site_cannot_be_passed_further_than_it_is_opened():
    colony = Game().colony
    colony.sites["cave"] = Site(name="the cave", distance=1, tier=1, passed=3, opened=2)
    assert "passed at the cave" in next(faults(colony))


def test_distances_in_hexes_or_miles():
    game = Game(sites={"A": 2, "B": "2 hexes", "C": "13 Miles"})
    assert [site.distance for site in game.colony.sites.values()] == [2, 2, 3]
