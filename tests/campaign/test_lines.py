"""What happened is read from a line's figures, whatever its words are."""

import msgspec
import pytest

import demesne
from demesne import AddModifier, AddPack, Answer, BringEvent, Play, SetValues
from demesne.campaign.views.chronicle import chapters, passage_of
from demesne.campaign.views.digest import digest
from demesne.engine.lines import Checked, Summary

OMENS = ["Omen: Red Comet", "Omen: Black Sun"]


@pytest.fixture
def kingdom(tmp_path):
    return demesne.new("kingdom", tmp_path / "k.demesne", example="midgame", seed=1)


def figures(entries, sort):
    return [(line.subject, line.figures) for e in entries for line in e.lines if isinstance(line.figures, sort)]


def test_events_whose_titles_share_a_beginning_stay_distinct(kingdom):
    events = [{"title": OMENS[0], "text": "Look: it burns."}, {"title": OMENS[1]}]
    kingdom.apply(AddPack({"name": "Omens", "events": events}))
    entries = []
    for title in OMENS:
        kingdom.apply(BringEvent(title))
        assert passage_of(kingdom.view().so_far).event == title
        entries += kingdom.apply(Answer("done", kingdom.view().question.id)).entries
    view = kingdom.view()
    assert list(digest(entries, view.id, view.stats).events) == OMENS
    for log in (kingdom.log(), kingdom.log(kingdom.player())):
        told = [passage for chapter in chapters(view, log) for passage in chapter.passages if passage.event]
        assert [passage.event for passage in told] == OMENS
        assert told[0].sentences[0].text == "Look: it burns."


def test_the_players_figures_leave_out_a_secret_bonus(kingdom):
    kingdom.apply(AddModifier("stability", 700, secret=True))
    turn = kingdom.apply(Play(auto=True)).entries[0].turn
    true, known = kingdom.log(since=turn), kingdom.log(kingdom.player(), since=turn)
    (_, check), (_, seen) = (next(f for f in figures(log, Checked) if "Stability" in f[0]) for log in (true, known))
    assert (check.bonus - seen.bonus, check.natural, check.passed) == (700, seen.natural, seen.passed)
    real, shown = ({name: n for name, _, n in figures(log, Summary)[0][1].stats} for log in (true, known))
    assert real["stability"] - shown["stability"] == 700
    assert b"known_" not in msgspec.json.encode(known)


def test_an_option_keeps_a_name_that_holds_a_colon(kingdom):
    town = next(iter(kingdom.view().state["domains"][kingdom.view().id]["settlements"]))
    kingdom.apply(SetValues({f"settlements.{town}.name": "Fort: North"}))
    labels = {each.field.name: each.labels for each in kingdom.view().form("build", {"settlement": town})}
    assert labels["settlement"][town] == ("Fort: North", "")
    assert labels["building"]["academy"] == ("Academy", "Economy +2, Loyalty +2")
