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
