"""What a pack changes in the rules that are there: the event table, catalogues, formulas and rulings."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from demesne import Act, AddPack, BringEvent, Play, Refusal, RemovePack, SetValues
from demesne.engine.events import EventTable
from demesne.engine.run.silent import SilentTurn
from demesne.engine.state import Move
from demesne.exchange.packs import table_pack
from demesne.house_rules.model import HouseEvent, Pack
from demesne.house_rules.parts.table import TableDraft
from demesne.systems.kingdom import SYSTEM
from tests.forecast.chance import about
from tests.kingdom.game import Game
from tests.packs.conftest import kingdom_with, pack, told


def drawn(game, *dice):
    """As the system's own rules draw, from their own table."""
    with game.scripted(dice):
        return SYSTEM.events.draw(game.domain, game.script).title


def test_new_events_and_weights_add_faces_and_the_rest_keep_their_rolls():
    game = kingdom_with("""
        events: [{title: Comet, weight: 2}, {title: Eclipse}]
        weights: {Bandit Activity: 3}
    """)
    assert [drawn(game, roll) for roll in (89, 101, 102, 103, 104, 105)] == [
        "Bandit Activity",
        "Comet",
        "Comet",
        "Eclipse",
        "Bandit Activity",
        "Bandit Activity",
    ]
    assert game.script.rolled == ["1d105"]
    assert SYSTEM.events.dice == "1d100"


def test_an_event_is_replaced_by_its_title_its_name_or_its_rolls():
    game = kingdom_with(
        "events: [{title: Bandit activity, text: Ours}, {title: Comet, replaces: Detour}, {title: Fog, rolls: 1-2}]"
    )
    assert [drawn(game, roll) for roll in (89, 39, 1, 2)] == ["Bandit activity", "Comet", "Fog", "Fog"]
    assert game.system.events.find("bandit_activity", game.domain).text == "Ours"
    assert game.system.events.dice == "1d100"


@pytest.mark.parametrize("text", ["without: {events: [Bandit Activity]}", "weights: {bandit_activity: 0}"])
def test_an_event_that_is_switched_off_is_rolled_again(text):
    assert drawn(kingdom_with(text), 89, 31) == "Crop Failure"


def test_an_event_is_rolled_again_unless_it_can_happen():
    game = kingdom_with("events: [{title: Riot, needs: unrest >= 4}, {title: Orgy, themes: vice}]")
    game.world.settings.skip_themes = ["vice"]
    assert drawn(game, 101, 102, 31) == "Crop Failure"
    game.domain.stir(1)
    assert drawn(game, 101) == "Riot"


def test_a_table_of_its_own_takes_the_place_of_the_usual_but_not_of_other_packs_additions():
    game = kingdom_with("events: [{title: Comet}]")
    game.adopt(
        pack(
            "dice: 1d4\nevents: [{title: Fog, rolls: 1}, {title: Old, rolls: 2, table: {1: Crop Failure, 2-3: Fog}}]",
            "New",
        )
    )
    assert [drawn(game, 1), drawn(game, 2, 1), drawn(game, 3, 2, 3), drawn(game, 5)] == [
        "Fog",
        "Crop Failure",
        "Fog",
        "Comet",
    ]
    assert sorted(event.title for event in game.system.events) == ["Comet", "Crop Failure", "Fog", "Old"]


def test_a_table_on_two_dice_keeps_its_curve_when_events_are_added():
    usual = EventTable("2d6")
    usual.add((2, 6), "Low")(lambda domain, turn: None)
    usual.add((7, 12), "High")(print)
    draft, added = TableDraft(usual), Pack("Ours", events=[HouseEvent("New", weight=11)])
    draft.amend(added, {"ours:new": usual.by_roll[2].__class__("ours:new", 0, 0, "New", "", "", print)})
    table, game = draft.finished(), Game()
    turn = SilentTurn(game.system, game.world, Random(1))
    turn.take_up(Move("step", "", game.domain.id), "")
    seen = Counter(table.draw(game.domain, turn).title for _ in range(4000))
    assert seen["New"] / 4000 == about(1 / 2, 4000)
    assert seen["Low"] / 4000 == about(float(Fraction(15, 72)), 4000)


@pytest.mark.parametrize(("instead", "dice", "rolls"), [(True, "2d6", [12]), (False, "1d5", [3, 12])])
def test_an_imported_table_replaces_the_event_table_or_joins_it(start, instead, dice, rolls):
    campaign = start("rivals", rules={"preview_events": "no"})
    rows = [(2, 6, "Rain", "Rain"), (7, 11, "Rain", "More {rain}"), (12, 12, "40", "40 days of it")]
    campaign.apply(AddPack(table_pack("Weather", "2d6", rows, instead=instead)))
    assert campaign.rules()["event_table"]["dice"] == dice
    campaign.apply(Play())
    campaign.apply(Act("done"))
    campaign.apply(SetValues({"domains.grey.target": ""}))
    campaign.apply(Act("done", domain="blue", dice=[6, *rolls]))
    assert campaign.view().question.prompt == "40 (roll 12): 40 days of it What does it change?"


def test_new_entries_in_every_catalogue_of_the_kingdom():
    game = kingdom_with("""
        catalogue:
          buildings:
            Griffon Aerie: {cost: 12, stability: 3, unrest: -1}
            Great Park: {like: park, loyalty: 5}
            monument: {cost: 1}
          improvements: {orchard: {cost: 3, terrain: [forest], economy: 2}}
          roles: {jester: {abilities: cha, score: loyalty, vacancy: {loyalty: -1}}}
          edicts.taxation: {ruinous: {economy: 9, loyalty: -20}}
    """)
    assert game.stats["loyalty"] == 19
    assert game.do("build", settlement="oxford", building="Griffon Aerie", overrule=True) == {
        "treasury": -12,
        "stability": 3,
        "unrest": -1,
    }
    assert game.do("build", settlement="oxford", building="great_park", overrule=True) == {
        "treasury": -4,
        "loyalty": 5,
        "unrest": -1,
    }
    assert game.do("build", settlement="oxford", building="monument", overrule=True) == {
        "treasury": -1,
        "loyalty": 1,
        "unrest": -1,
    }
    assert game.do("improve", hex="D5", kind="orchard") == {"treasury": -3, "economy": 2}
    assert game.do("appoint", role="jester", name="Yorick", modifier=3) == {"loyalty": 4}
    game.do("edicts", taxation="none")
    assert game.do("edicts", taxation="ruinous") == {"economy": 9, "loyalty": -21}


def test_an_entry_that_is_switched_off_is_not_offered():
    game = kingdom_with("without: {entries: [buildings.park], actions: [claim]}")
    with pytest.raises(Refusal, match="no building 'park'"):
        game.do("build", settlement="oxford", building="park")
    size = game.stats["size"]
    SilentTurn(game.system, game.world, Random(0)).play(6)
    assert "claim" not in game.system.actions_by_id
    assert game.stats["size"] <= size


def test_the_kingdoms_formulas_are_replaced_and_explained():
    game = kingdom_with("formulas: {tax: total / 2 + 1, control_dc: 15 + size / 2, consumption: 2 * size + land}")
    assert (game.stats["control_dc"], game.stats["consumption"]) == (18, 12 - 4)
    assert game.step("collect_taxes", [4]) == {"treasury": (4 + 20 - 3) // 2 + 1 + 1}  # and the Mine
    parts = game.system.stats_by_id["control_dc"].explain(game.domain)
    assert [part[:2] for part in parts][-1] == ("Ours: 15 + size / 2", -10)
    with game.scripted() as moved:
        game.script.affect("control_dc", 2)
    assert moved == {"control_dc": 2}


def test_a_formula_follows_what_it_reads():
    game = kingdom_with("formulas: {control_dc: usual + treasury / 10, consumption: treasury}")
    with game.scripted() as moved:
        game.domain.treasury += 10
    assert moved == {"treasury": 10, "control_dc": 1, "consumption": 10}


def test_formulas_that_need_each_other_find_the_usual_figures():
    assert kingdom_with("formulas: {control_dc: control_dc + 1}").stats["control_dc"] == 29
    assert kingdom_with("formulas: {control_dc: consumption, consumption: control_dc}").stats["control_dc"] == 28


def test_rules_go_back_when_the_last_pack_that_sets_them_goes(glen):
    def rules():
        state = campaign.view().state
        return state["rulings"]["loot"], state["tables"]

    campaign = glen("rules: {loot: two, raid_dc: 5}")
    campaign.apply(AddPack(pack("rules: {tables.raid_dc: 6}", "Later")))
    assert rules() == ("two", {"raid_dc": 6})
    campaign.apply(RemovePack("ours"))
    assert rules() == ("one", {"raid_dc": 6})
    campaign.apply(RemovePack("later"))
    assert rules() == ("one", {})

    campaign.apply(AddPack(pack("rules: {raid_dc: 5}")))
    campaign.apply(SetValues({"raid_dc": 9}))
    campaign.apply(RemovePack("ours"))
    assert rules() == ("one", {"raid_dc": 9})


def test_an_action_with_the_name_of_the_systems_replaces_it(glen):
    campaign = glen("actions: [{title: Raid, do: {change: {cattle: 1}}}]")
    report = campaign.apply(Play(auto=True, dice=[1, 1, 1]))
    assert told(report).count("Raid.") == 3
    assert [campaign.view(domain=name).stats["cattle"] for name in ("red", "blue", "grey")] == [11, 11, 11]


def test_the_gm_can_still_force_an_event_that_is_off(glen):
    campaign = glen("without: {events: [Scouts]}")
    with pytest.raises(Refusal, match="off the table"):
        campaign.apply(BringEvent("Scouts"))
    campaign.apply(BringEvent("Scouts", overrule=True))
    assert campaign.view().stats["might"] == 3
