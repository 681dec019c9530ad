"""Adding, changing and removing packs in the middle of a game."""

import pytest

import demesne
from demesne import Act, Actor, AddPack, Answer, BringEvent, Play, Redo, Refusal, RemovePack, Reroll, SetValues, Undo
from tests.conformance.players import snapshot
from tests.packs.conftest import pack, told

WOLVES = """
    events:
      - title: Wolves
        continues: yes
        first: [{modifier: {might: -1}, meanwhile: yes}, {modifier: {might: 5}, turns: 9}]
        do: {change: {cattle: -1d2}}
"""
ASKS = "{choose: Well?, options: [{option: Left, do: {change: {cattle: 1}}}, Right]}"
AERIE = "catalogue: {buildings: {Aerie: {cost: 1, stability: 3}, Unbuilt: {cost: 1}}}"


def plays_on(campaign):
    campaign = demesne.Campaign(campaign.path)
    turn = campaign.view().turn
    assert campaign.view().sheet()
    assert demesne.Forecaster(campaign, turns=2, runs=2).forecast().runs == 2
    campaign.apply(Play(2, auto=True))
    return campaign.view().turn == turn + 2 and campaign.check() == []


def test_a_pack_is_copied_in_and_leaves_the_past_alone(start, tmp_path):
    campaign, path = start("rivals"), tmp_path / "tithe.yaml"
    campaign.apply(Play(2, auto=True))
    past, before = campaign.log(), snapshot(campaign)
    path.write_text("name: Tithe\nevery_turn: [{title: Tithe, do: {change: {cattle: 100}}}]")
    campaign.apply(AddPack(demesne.read_pack(path)))
    path.unlink()
    campaign.apply(Play(auto=True))
    assert campaign.view().stats["cattle"] > 100
    campaign.apply(RemovePack("Tithe"))
    campaign.apply(Play(auto=True))
    assert 100 < campaign.view().stats["cattle"] < 200
    assert campaign.log()[: len(past)] == past
    after = snapshot(campaign)
    for command, state in ((Undo(), before), (Redo(), after)):
        for _ in range(4):
            campaign.apply(command)
        assert snapshot(campaign) == state


def test_a_running_event_goes_on_in_a_system_that_does_not_carry_events_on(start):
    campaign = start(
        "enterprise",
        packs=[
            pack(
                "events: [{title: Leak, weight: 0, continues: yes, "
                "do: [{tell: 'Drip {age}'}, {if: age = 2, then: end}]}]"
            )
        ],
    )
    campaign.apply(BringEvent("Leak"))
    drips = [line for line in told(campaign.apply(Play(4, auto=True))) if line.startswith(("Drip", "Leak"))]
    assert drips == ["Leak goes on.", "Drip 1", "Leak goes on.", "Drip 2", "Leak is over."]


def test_removing_it_ends_its_running_event_but_not_what_that_has_done(glen):
    campaign = glen(WOLVES)
    campaign.apply(BringEvent("Wolves", dice=[2]))
    assert campaign.view().stats == {"cattle": 8, "might": 5}
    assert "Wolves is over." in told(campaign.apply(RemovePack("ours")))
    assert campaign.view().stats == {"cattle": 8, "might": 6}
    assert plays_on(campaign)


def test_changing_it_keeps_its_event_running(glen):
    campaign = glen(WOLVES)
    campaign.apply(BringEvent("Wolves", dice=[2]))
    campaign.apply(AddPack(pack(WOLVES.replace("-1d2", "50"))))
    campaign.apply(Play(auto=True))
    assert 55 <= campaign.view().stats["cattle"] <= 60
    campaign.apply(AddPack(pack("events: [{title: Wolves}]")))
    assert campaign.view().state["domains"]["red"]["events"].keys() <= {"murrain"}


@pytest.mark.parametrize(
    ("text", "commands"),
    [
        (f"events: [{{title: Fork, do: {ASKS}}}]", [BringEvent("Fork")]),
        (
            f"events: [{{title: Fork, continues: yes, do: {ASKS}}}]",
            [BringEvent("Fork"), Answer("right"), Play(), Act("done"), Act("done", domain="blue", dice=[2, 1])],
        ),
        (f"actions: [{{title: Fork, do: {ASKS}}}]", [Play(), Act("fork")]),
        (
            f"every_turn: [{{title: Fork, after: orders, do: {ASKS}}}]",
            [Play(), Act("done"), Act("done", domain="blue")],
        ),
        (
            f"every_turn: [{{title: Fork, after: dusk, do: {ASKS}}}]",
            [Play(), Act("done"), Act("done", domain="blue", dice=[2, 1, 1, 1])],
        ),
    ],
    ids=["event", "running event", "action", "step", "last step"],
)
def test_removing_it_calls_off_its_open_question(glen, text, commands):
    campaign = glen(text)
    for command in commands:
        campaign.apply(command)
    assert campaign.view().question.prompt == "Well?"
    asking = snapshot(campaign)
    assert campaign.apply(RemovePack("ours")).notices == ["Fork was waiting for an answer, and is now called off."]
    assert getattr(campaign.view().question, "prompt", "") != "Well?"
    assert plays_on(campaign)
    campaign.apply(Undo())
    campaign.apply(Undo())
    assert snapshot(campaign) == asking
    campaign.apply(Answer("left"))
    assert campaign.view().stats["cattle"] == 11


def test_a_roll_from_before_its_removal_is_made_again_only_once_that_is_undone(glen):
    campaign = glen(WOLVES)
    campaign.apply(BringEvent("Wolves", dice=[2]))
    campaign.apply(RemovePack("ours"))
    with pytest.raises(Refusal, match="has since been removed"):
        campaign.apply(Reroll("Cattle", to="1"))
    campaign.apply(AddPack(pack(WOLVES)))
    with pytest.raises(Refusal, match="has since been removed"):
        campaign.apply(Reroll("Cattle", to="1"))
    campaign.apply(Undo())
    campaign.apply(Undo())
    campaign.apply(Reroll("Cattle", to="1"))
    assert (campaign.view().stats["cattle"], list(campaign.packs())) == (9, ["ours"])


def test_what_is_built_outlives_its_pack_but_no_more_can_be(start):
    campaign = start(example="midgame", packs=[pack(AERIE)])
    capital = campaign.view().state["domains"][campaign.view().id]["capital"]
    build = Act("build", {"settlement": capital, "building": "aerie"}, overrule=True)
    campaign.apply(build)
    campaign.apply(SetValues({"buildings.unbuilt.cost": 2}))
    stats = campaign.view().stats
    assert "Aerie stays" in told(campaign.apply(RemovePack("ours")))[-1]
    assert (campaign.view().stats, campaign.packs()) == (stats, {})
    assert "Aerie" in str(campaign.view().sheet())
    with pytest.raises(Refusal, match="no building 'aerie'"):
        campaign.apply(build)
    assert plays_on(campaign)
    campaign.apply(AddPack(pack(AERIE)))
    campaign.apply(build)
    assert list(campaign.view().state["packs"]) == ["ours"]


def test_a_role_that_is_held_and_an_edict_in_force_outlive_their_pack(start):
    text = "catalogue: {roles: {jester: {abilities: cha}}, edicts.holidays: {daily: {loyalty: 9}}}"
    campaign = start(example="midgame", packs=[pack(text)])
    campaign.apply(Act("appoint", {"role": "jester", "name": "Yorick", "modifier": 3}, overrule=True, auto=True))
    campaign.apply(Act("edicts", {"holidays": "daily"}, overrule=True))
    stats = campaign.view().stats
    campaign.apply(RemovePack("ours"))
    assert campaign.view().stats == stats
    assert plays_on(campaign)


def test_a_pack_that_another_builds_on_stays(glen):
    campaign = glen(WOLVES)
    campaign.apply(AddPack(pack("weights: {Wolves: 5}", "Later")))
    with pytest.raises(Refusal, match=r"A later pack builds on that one.*Later"):
        campaign.apply(RemovePack("ours"))
    campaign.apply(RemovePack("later"))
    campaign.apply(RemovePack("ours"))
    assert plays_on(campaign)


def test_only_the_gm_changes_packs_and_only_by_their_commands(glen):
    campaign = glen(WOLVES)
    for command in (AddPack({"name": "Mine"}), RemovePack("ours")):
        with pytest.raises(Refusal, match="Only the GM"):
            campaign.apply(command, Actor("Ann", "ann"))
    with pytest.raises(Refusal, match="adding and removing packs"):
        campaign.apply(SetValues({"packs.ours.dice": "x"}))


def test_a_rival_cannot_see_which_homebrew_was_used(glen):
    campaign, bob = glen("actions: [{title: Plot, do: {tell: Hush.}}]"), Actor("Bob", "bob")
    campaign.apply(Play())
    before = campaign.view(bob).state
    campaign.apply(Act("plot"))
    assert campaign.view(bob).state == before
