"""Makes the campaigns that later releases must open. Run it once for each format: python -m tests.saves.keepsakes"""

import json
import shutil
import tempfile
from pathlib import Path

import demesne
from demesne import AddModifier, AddPack, BringEvent, Note, Play, SetValues, Undo
from demesne.campaign.storage import store

RELEASED = Path(__file__).with_name("released")
STARTS = {"kingdom": "new", "colony": "rivals", "charter": "midgame", "settlement": "rivals", "enterprise": "midgame"}
PACKS = {"kingdom": "book_events", "settlement": "founders_feast", "enterprise": "quacking_orb"}


def remembered(campaign):
    """What a group would notice the loss of."""
    view = campaign.view()
    return {
        "turn": view.turn,
        "domains": view.domains,
        "question": view.question and view.question.topic,
        "story": [line.text for entry in campaign.log(undone=True) for line in entry.lines],
        "state": view.state,
    }


def make(system, path):
    campaign = demesne.new(system, path, example=STARTS[system], seed=1)
    campaign.apply(Play(4, auto=True))
    if system in PACKS:
        campaign.apply(AddPack(demesne.read_pack(PACKS[system])))
    target = demesne.rules(system)["modifiers"][0]["id"]
    campaign.apply(AddModifier(target, 1, turns=9, secret=True, why="An omen"))
    campaign.apply(SetValues({"name": "Żuławy <March>"}))
    campaign.apply(Note("We sail at dawn."))
    campaign.apply(Play(4, auto=True))
    if system == "kingdom":
        campaign.apply(Play())
        campaign.apply(BringEvent(campaign.rules()["events"][0]["id"], preview=True, overrule=True))
    campaign.apply(Note("This was undone."))
    campaign.apply(Undo())
    return campaign


if __name__ == "__main__":
    (shelf := RELEASED / f"format-{store.FORMAT}").mkdir()
    with tempfile.TemporaryDirectory() as folder:
        for system in STARTS:
            campaign = make(system, Path(folder, f"{system}.demesne"))
            shutil.copy(campaign.path, shelf)
            (shelf / f"{system}.json").write_text(json.dumps(remembered(campaign)) + "\n", encoding="utf-8")
