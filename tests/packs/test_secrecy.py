"""A house event is secret until it comes up."""

import json

import pytest

import demesne
from demesne import Actor, AddPack, Answer, BringEvent, Undo
from demesne.campaign.storage import store
from demesne.campaign.storage.migrations import house_events_2
from demesne.campaign.storage.migrations.restating import restate
from demesne.exchange.packs import table_pack
from tests.packs.conftest import pack

ANN, BOB = Actor("Ann", "ann"), Actor("Bob", "bob")
TRAITOR = "events: [{title: Traitor, text: It is the Duke., rule: Only for me., do: {tell: Gasp.}}]"
ROWS = [(1, 2, "Rain", "Wet."), (3, 6, "Sun", "Dry.")]


def titles(campaign, actor):
    return [event["title"] for event in campaign.rules(actor)["events"] if ":" in event["id"]]


def test_it_is_known_once_it_has_come_up_but_not_to_a_rival(glen):
    campaign = glen(TRAITOR)
    rival = campaign.view(BOB).state
    assert (titles(campaign, ANN), campaign.packs(ANN)) == ([], {})
    campaign.apply(BringEvent("Traitor"))
    assert campaign.packs(ANN)["ours"]["events"] == [
        {"title": "Traitor", "text": "It is the Duke.", "do": [{"tell": "Gasp."}]}
    ]
    assert titles(campaign, ANN) == ["Traitor"]
    assert (titles(campaign, BOB), campaign.view(BOB).state) == ([], rival)
    campaign.apply(AddPack(pack(TRAITOR.replace("Traitor", "Turncoat, was: Traitor"))))
    assert titles(campaign, ANN) == ["Turncoat"]
    assert "Ours" in str(campaign.log(ANN))
    assert "Ours" not in str(campaign.log(BOB))


@pytest.mark.parametrize(("verdict", "known"), [("apply", ["Traitor"]), ("story", ["Traitor"]), ("veto", [])])
def test_it_stays_secret_while_the_gm_weighs_it_and_if_it_is_turned_down(start, verdict, known):
    campaign = start("rivals", packs=[pack(TRAITOR)])
    campaign.apply(BringEvent("Traitor", preview=True))
    assert titles(campaign, ANN) == []
    campaign.apply(Answer(verdict))
    assert titles(campaign, ANN) == known


def test_a_known_event_does_not_give_away_what_follows_it(glen):
    campaign = glen("events: [{title: Omen, do: {if: turn > 9, then: {event: Doom}}}, {title: Doom, weight: 0}]")
    campaign.apply(BringEvent("Omen"))
    assert titles(campaign, ANN) == ["Omen"]
    assert "doom" not in json.dumps([campaign.rules(ANN), campaign.view(ANN).state]).lower()


@pytest.mark.parametrize(("instead", "rows"), [(True, ["3-6 weather:sun"]), (False, ["7-7 weather:sun"])])
def test_of_an_imported_table_the_players_have_the_rows_that_have_come_up(start, instead, rows):
    campaign = start("enterprise")
    usual, player = campaign.rules()["events"], campaign.player()
    campaign.apply(AddPack(table_pack("Weather", "1d6", ROWS, instead=instead)))
    assert campaign.rules(player)["events"] == ([] if instead else usual)
    campaign.apply(BringEvent("Sun", auto=True))
    listed = campaign.rules(player)["event_table"]["rows"]
    assert [f"{row['low']}-{row['high']} {row['id']}" for row in listed[0 if instead else 6 :]] == rows


def test_the_players_pick_offers_only_the_house_events_that_they_know(start):
    campaign = start(packs=[pack("events: [{title: Met, do: {tell: Hm.}}, Traitor]")], rules={"preview_events": "no"})
    campaign.apply(BringEvent("Met"))
    campaign.apply(BringEvent("players_pick"))
    assert [name for name in campaign.view(campaign.player()).question.options if ":" in name] == ["ours:met"]


def test_the_oracle_gives_away_the_event_that_it_foresees_and_no_other(start):
    text = """
        dice: 1d1
        events: [{title: Omen, rolls: 1, rule: Then Doom., do: [{change: {unrest: 1}}, {event: Doom}]}, Doom]
    """
    campaign = start("charter", packs=[pack(text)])
    campaign.apply(demesne.SetValues({"month.omen": "ours:omen"}))
    view = campaign.view(campaign.player())
    for sheet in (view.sheet(), campaign.view().sheet()):
        assert "The Oracle foresees Omen. Unrest +1. The GM applies any changes." in str(sheet)
    assert "doom" not in str(view.state).lower()


def test_a_file_from_before_knows_the_events_that_its_ledger_shows(start):
    campaign = start("rivals", packs=[pack("events: [{title: Met, do: {tell: Hm.}}, Vetoed, Unmet]")])
    for command in (BringEvent("Met"), BringEvent("Vetoed", preview=True), Answer("veto")):
        campaign.apply(command)

    def forget(document):
        for domain in document["state"]["domains"].values():
            del domain["house_events"]

    with store.transaction(campaign.path, write=True) as saved:
        restate(saved, forget)
    assert titles(campaign, ANN) == []
    with store.transaction(campaign.path, write=True) as saved:
        house_events_2.migrate(saved)
    assert (titles(campaign, ANN), titles(campaign, BOB), campaign.check()) == (["Met"], [], [])
    campaign.apply(Undo())
    assert campaign.check() == []
