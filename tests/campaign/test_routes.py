"""No way of playing on passes the draft by; typed dice never jam play; proposals wait, and their authors are told."""

from random import Random

import pytest

from demesne import (
    Act,
    Actor,
    Answer,
    Approve,
    BringEvent,
    Commit,
    Draft,
    DropDice,
    Play,
    Refusal,
    SetValues,
    Strike,
    Undo,
)
from tests.campaign.tables import kingdom, stat, story, topic
from tests.conformance.players import random_action
from tests.conformance.test_writing import STARTS

ANN, PIA = Actor("Ann"), Actor("Pia", proposes=True)


@pytest.mark.parametrize("system", STARTS)
@pytest.mark.parametrize(
    "route", [Play(auto=True), Play(2, auto=True), Play(2, "ended", auto=True), Act("done", auto=True)], ids=range(4)
)
def test_the_draft_is_carried_out_before_anything_that_the_steward_does(start, system, route):
    campaign, rng = start(system, example=STARTS[system]), Random(1)
    for _ in range(40):
        view, advice = campaign.view(), campaign.view().suggestion()
        theirs = campaign.view(Actor("Ann", view.owner))
        if advice == "done" and (act := next(filter(None, (random_action(theirs, rng) for _ in range(9))), None)):
            advice = act.action, act.fields
        if isinstance(advice, tuple):
            break
        campaign.apply(Answer(advice) if advice else Play())
    campaign.apply(Draft(advice[0], {name: value for name, value in advice[1].items() if value is not None}))
    domain, entries = campaign.view().id, campaign.apply(route).entries
    first = next(entry for entry in entries if entry.move and entry.move.kind == "action" and entry.domain == domain)
    assert (first.move.rule, first.who, campaign.view().drafted) == (advice[0], "GM", [])


def test_playing_on_with_typed_dice_carries_out_the_draft(edict):
    edict.apply(Draft("edicts", {"taxation": "heavy"}), ANN)
    edict.apply(Act("done", dice=[12]))
    assert (kingdom(edict)["edicts"]["taxation"], edict.view().phase) == ("heavy", "Income")


def test_an_order_that_cannot_be_carried_out_stays_with_its_reason_and_the_rest_go_ahead(start):
    campaign = start()
    campaign.apply(Draft("claim", {"hex": "H7"}), ANN)
    campaign.apply(Draft("edicts", {"taxation": "heavy"}), ANN)
    campaign.apply(Play())
    campaign.apply(SetValues({"treasury": 0}))
    campaign.apply(Act("done"))
    (order,) = campaign.view(ANN).drafted
    assert (order.action, "BP" in order.reason, kingdom(campaign)["edicts"]["taxation"]) == ("claim", True, "heavy")
    assert f"stays in the draft. {order.reason}" in story(campaign, ANN)


def test_an_order_that_awaits_approval_is_not_carried_out_by_the_steward(start):
    campaign = start()
    campaign.apply(Draft("edicts", {"taxation": "overwhelming"}), PIA)
    campaign.apply(Play(auto=True))
    assert (len(campaign.view().drafted), kingdom(campaign)["edicts"]["taxation"] == "overwhelming") == (1, False)


@pytest.fixture
def jammed(book):
    """The Income phase. A 50 is waiting, and the next roll is the d20 of the taxes."""
    book.apply(Play(dice=[19, 50]))
    book.apply(Answer("no"))
    book.apply(Act("done"))
    return book


def test_a_waiting_die_that_does_not_fit_has_the_roll_asked_for_and_waits_for_its_own(jammed):
    assert (jammed.view().as_json()["dice"], jammed.view(ANN).dice) == ([50], [])
    jammed.apply(Act("done"))
    assert "does not fit 1d20" in jammed.view().question.prompt
    jammed.apply(Answer("12"))
    assert [roll.value for roll in jammed.rolls(9) if roll.by == "GM"] == ["50", "12", "19"]


def test_waiting_dice_can_be_dropped_by_the_gm_and_never_stop_the_steward(jammed):
    with pytest.raises(Refusal, match="Only the GM"):
        jammed.apply(DropDice(), ANN)
    jammed.apply(DropDice())
    assert jammed.view().dice == []
    jammed.apply(Undo())
    jammed.apply(Play(auto=True))
    assert jammed.view().turn == 61


def test_a_die_that_does_not_fit_refuses_the_command_that_it_was_typed_for(book):
    with pytest.raises(Refusal, match="Stability check"):
        book.apply(Play(dice=[50]))


def test_totals_count_approved_orders_apart_and_a_player_sees_what_became_of_each(start):
    campaign = start()
    campaign.apply(Play())
    campaign.apply(Draft("claim", {"hex": "H7"}), PIA)
    campaign.apply(Draft("prepare_site", {"hex": "H7"}), PIA)
    claim, site = campaign.view().drafted
    campaign.apply(Approve([claim.id]))
    preview = campaign.view(PIA).draft()
    assert (preview.approved.stats["treasury"], preview.after.stats["treasury"]) == (49, 48)
    campaign.apply(Strike(site.id, why="Too soon"))
    campaign.apply(Commit())
    decided = [(order.action, order.by, order.fate, order.reason) for order in campaign.view(PIA).decided]
    assert decided == [("claim", "Pia", "given", ""), ("prepare_site", "Pia", "turned_down", "GM: Too soon")]


@pytest.fixture
def invited(edict):
    """The gifts would cost 3 BP of the 7."""
    edict.apply(BringEvent("festival_invitation", dice=[3], overrule=True))
    return edict


def test_an_answer_that_spends_waits_for_approval(invited):
    invited.apply(Answer("yes"), PIA)
    (proposal,) = invited.view().proposed_answers
    assert (stat(invited, "treasury"), proposal.by) == (7, "Pia")
    invited.apply(Approve([proposal.id]))
    assert (stat(invited, "treasury"), topic(invited), invited.view(PIA).decided[0].fate) == (4, "window", "given")


def test_an_answer_that_costs_nothing_is_theirs_to_give(invited):
    invited.apply(Answer("no"), PIA)
    assert (stat(invited, "treasury"), topic(invited)) == (7, "window")


def test_a_command_that_is_sent_again_is_carried_out_once(edict):
    draft, once = Draft("edicts", {"taxation": "heavy"}), edict.form_key(ANN)
    assert [edict.apply(draft, ANN, once=once).repeated for _ in range(2)] == [False, True]
    edict.apply(Undo(), ANN)
    edict.apply(draft, ANN, once=edict.form_key(ANN))
    assert len(edict.view().drafted) == 1
