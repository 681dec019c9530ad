import json

from typer.testing import CliRunner

from demesne.cli import app_for


def run(*words):
    result = CliRunner().invoke(app_for(), list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == 0
    return result.output


def test_the_draft_is_shown_changed_and_carried_out(start):
    campaign = start()
    run("draft", campaign.path, "claim", "hex=H7")
    run("draft", campaign.path, "prepare_site", "hex=H7")
    assert "Prepare site" in run("turn", campaign.path)
    run("strike", campaign.path, json.loads(run("draft", campaign.path, "--json"))["orders"][1]["id"])
    assert "Undone: taking out Prepare site" in run("undo", campaign.path)
    run("commit", campaign.path)
    assert (campaign.view().stats["treasury"], run("draft", campaign.path)) == (48, "The draft is empty.\n")


def test_notes_are_listed_changed_and_undone_without_a_referee_too(start):
    path = start(rules={"referee": "no"}).path
    run("note", path, "A trol.")
    (note,) = json.loads(run("notes", path, "--json"))["notes"]
    run("note", path, "A troll.", "--edit", note["id"])
    run("note", path, "--delete", note["id"])
    assert run("notes", path) == "There are no notes.\n"
    run("undo", path)
    assert "A troll." in run("log", path)


def test_waiting_dice_are_shown_and_dropped(start):
    path = start().path
    assert "Dice waiting: 10, 50" in run("turn", path, "--dice", "10,50")
    assert json.loads(run("drop-dice", path, "--json"))["dice"] == []


def test_the_draft_says_where_an_order_would_not_go_as_it_reads(start):
    campaign = start("colony", example="third_year")
    shown = " ".join(run("draft", campaign.path, "company", "trips=0", "days=28").split())
    warnings = campaign.view().draft().orders[0].warnings
    assert warnings
    assert all(word in shown for warning in warnings for word in warning.split())


def test_without_a_referee_a_packs_warnings_and_what_going_back_keeps_are_told(start, tmp_path):
    path, pack = start(rules={"referee": "no"}).path, tmp_path / "pack.yaml"
    pack.write_text('{name: P, system: kingdom, events: [{title: "Hi {nobody}", text: x, do: {change: {unrest: 1}}}]}')
    assert "nobody" in run("add-pack", path, pack)
    run("draft", path, "claim", "hex=H7")
    run("turn", path, "--auto")
    assert "Back in the draft for turn 1: Claim" in run("undo", path, "--to-turn", 0)
