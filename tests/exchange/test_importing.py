"""A table comes into a campaign, and is played."""

import io
from contextlib import nullcontext

import pytest

import demesne
from demesne import BringEvent, Play, Refusal, Undo
from demesne.cli.commands import files
from tests.exchange.files import text

OMENS = "d6 Omens\n1-2 Comet: It {glows} for a week.\n2-3 Crows gather\n6 Two-headed calf!"
SECTOR = "Hex\tName\tUWP\n0101\tAsh\tA788899-C\n0102\tBirch\tB544456-7\n"


def take_in(campaign, words, **options):
    campaign.apply(demesne.examine(campaign, text(words), **options).command)


def event_table(campaign):
    rules = campaign.rules()
    events = {event["id"]: event for event in rules["events"]}
    rows = [(row["low"], row["high"], events[row["id"]]["text"]) for row in rules["event_table"]["rows"]]
    return rules["event_table"]["dice"], rows


def test_overlapping_rows_come_up_together_and_undo_takes_the_table_out(start):
    campaign = start("charter")
    before = event_table(campaign)
    take_in(campaign, OMENS)
    dice, rows = event_table(campaign)
    assert (dice, [row[:2] for row in rows]) == ("1d6", [(1, 1), (2, 2), (3, 3), (6, 6)])
    assert "week" in rows[1][2]
    assert "Crows" in rows[1][2]
    campaign.apply(Undo())
    assert event_table(campaign) == before


def test_a_row_is_put_to_the_gm_as_text(start):
    campaign = start("charter")
    take_in(campaign, OMENS)
    report = campaign.apply(BringEvent("1"))
    view = campaign.view()
    told = [line.text for line in [*view.so_far, *(line for entry in report.entries for line in entry.lines)]]
    assert "Comet: It {glows} for a week." in told
    assert view.question.to == "gm"


def test_a_table_can_join_the_events(start):
    campaign = start("charter")
    take_in(campaign, OMENS, join=True)
    assert {"Omens", "Crime Wave"} <= {event["title"] for event in campaign.rules()["events"]}


@pytest.mark.parametrize("system", demesne.rule_systems())
@pytest.mark.parametrize(
    "table", ["d3-2\n-1 Ill\n0 Fair\n1 Well", "11-36 Ill\n41-66 Well", "d4\n1,3 Ill\n2 7\n4+ Well\n9 Fair"]
)
def test_any_table_that_is_read_can_be_played(start, system, table):
    campaign = start(system)
    take_in(campaign, table)
    campaign.apply(Play(2, auto=True))
    assert {"Ill", "Well"} <= {event["title"] for event in campaign.rules()["events"]}


def test_a_pack_is_shown_and_taken_in_too(start):
    campaign = start("charter")
    preview = demesne.examine(campaign, text("name: Ours\nevents:\n- {title: Comet, text: It glows.}", "ours.yaml"))
    assert (preview.kind, preview.shown.title) == ("pack", "Ours: 1 event")
    campaign.apply(preview.command)
    assert list(campaign.packs()) == ["ours"]


def test_a_sector_is_not_taken_for_a_table_nor_a_letter_for_either(start):
    firm = start("enterprise")
    assert [demesne.examine(firm, text(words)).kind for words in (SECTOR, OMENS)] == ["sector", "table"]
    assert demesne.examine(firm, text("Dear all,\nno game on Friday.")).doubts
    with pytest.raises(Refusal, match="is a sector, and not a table"):
        demesne.read_table(text(SECTOR))
    with pytest.raises(Refusal, match="is a sector"):
        demesne.examine(start("charter"), text(SECTOR))


def test_the_command_line_shows_the_table_before_it_saves(run, tmp_path, monkeypatch):
    (tmp_path / "omens.txt").write_text(OMENS)
    found = run.json("read-table omens.txt")
    assert (found["dice"], len(found["warnings"])) == ("1d6", 2)
    assert found["rows"][1].items() >= {"low": 2, "high": 3, "text": "Crows gather"}.items()
    run("new charter k --seed 1")
    out = run("import k omens.txt")
    assert out.index("Crows gather") < out.index("Gap after line 3") < out.index("adds the house rules 'Omens'")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"1 Rain\n3 Snow")))
    assert "Gap after line 1" in run.json("import k -")["notices"][0]


DOUBTFUL = {
    "no numbers": "Dear all,\n\nNo game on Friday.\nSee you next week.",
    "left out": "1 Rain\n2 Snow\n\nThree: hail, if it is winter.",
    "other tables": "d2 Sky\n1 Rain\n2 Snow\n\nd2 Sea\n1 Calm\n2 Rough",
    "a guess": "5,Rain\n1,Snow\n5,Sun",
    "only one row": "1. Rain",
    "Most rolls": "d20\n1 Rain\n2 Snow",
}


@pytest.mark.parametrize("why", DOUBTFUL)
def test_a_doubtful_table_replaces_the_events_only_when_confirmed(start, why):
    campaign = start("charter")
    before, preview = event_table(campaign), demesne.examine(campaign, text(DOUBTFUL[why]))
    with pytest.raises(Refusal, match=why):
        campaign.apply(preview.command)
    assert event_table(campaign) == before
    assert not demesne.examine(campaign, text(DOUBTFUL[why]), join=True).doubts
    campaign.apply(preview.confirmed().command)
    assert len(event_table(campaign)[1]) == len(preview.shown.rows)


def test_the_command_line_wants_a_yes_for_a_doubtful_table(run, tmp_path):
    (tmp_path / "letter.txt").write_text(DOUBTFUL["no numbers"])
    run("new charter k --seed 1")
    before = (tmp_path / "k").read_bytes()
    assert "--yes" in run("import k letter.txt", exits=1)
    run("import k letter.txt --json", exits=1)
    assert (tmp_path / "k").read_bytes() == before
    assert "adds the house rules" in run("import k letter.txt --yes")


@pytest.mark.parametrize(("words", "saved"), [(OMENS, True), (DOUBTFUL["no numbers"], False)])
def test_in_a_terminal_the_enter_key_saves_only_a_sound_table(start, monkeypatch, words, saved):
    monkeypatch.setattr("sys.stdin", io.StringIO("\n"))
    preview = demesne.examine(start("charter"), text(words))
    with nullcontext() if saved else pytest.raises(Refusal, match="Nothing was imported"):
        files._ask(preview, can_ask=True)


def test_a_pasted_pack_is_no_table(start):
    pack = text("name: Ours\nevents:\n- {title: Comet, text: It glows.}\n- {title: Fog, text: It lies.}")
    assert demesne.examine(start("charter"), pack).kind == "pack"
    with pytest.raises(Refusal, match="is YAML"):
        demesne.read_table(pack)


def test_a_failed_import_changes_nothing(run, tmp_path):
    run("new charter k --seed 1")
    before = (tmp_path / "k").read_bytes()
    (tmp_path / "t.json").write_text('{"results": [')
    (tmp_path / "p.yaml").write_text("name: Ours\nevnts: []")
    assert "not valid JSON" in run("import k t.json", exits=1)
    assert "line 2" in run("import k p.yaml", exits=1)
    assert (tmp_path / "k").read_bytes() == before


def test_a_campaign_goes_out_and_comes_back_by_the_command_line(run):
    run("new charter k --seed 1")
    run("turn k --auto")
    assert run.json("export k k.json") == {"path": "k.json", "kind": "campaign", "edition": "gm"}
    run("import copy k.json")
    assert run.json("show copy") == run.json("show k")
    assert "never overwrites" in run("import k k.json", exits=1)
    assert run.json("export k k.md --player")["edition"] == "player"


def test_without_a_referee_an_export_keeps_the_secrets(run):
    run("new charter k --seed 1 --rule referee=no")
    assert [run.json(f"export k k.json {flag}")["edition"] for flag in ("", "--gm")] == ["player", "gm"]
