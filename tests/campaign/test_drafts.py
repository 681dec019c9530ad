"""The shared draft, staleness, seats and trends."""

import pytest

from demesne import (
    Act,
    Actor,
    AddModifier,
    Answer,
    Approve,
    Batch,
    Commit,
    Draft,
    Play,
    Redo,
    Refusal,
    Reroll,
    SetValues,
    Shelve,
    Stale,
    Strike,
    Undo,
    Unshelve,
)
from demesne.campaign.handlers import drafts
from demesne.campaign.storage import seats
from demesne.campaign.views.trends import trends
from tests.campaign.tables import kingdom, stat, story

ANN, PIA = Actor("Ann"), Actor("Pia", proposes=True)


@pytest.fixture
def founding(start):
    """The first Edict phase: 50 BP, and H7 is explored plains."""
    campaign = start()
    campaign.apply(Play())
    return campaign


def draft_a_town(campaign, actor=ANN):
    campaign.apply(Draft("claim", {"hex": "H7"}), actor)
    campaign.apply(Draft("prepare_site", {"hex": "H7"}), actor)
    campaign.apply(Draft("found", {"hex": "H7", "name": "Ford"}), actor)
    campaign.apply(Draft("build", {"building": "house"}), actor)


def orders(campaign, actor=ANN, domain=""):
    return campaign.view(actor, domain).draft().orders


def test_orders_build_on_each_other_and_change_nothing_until_committed(founding):
    before = founding.view().state
    draft_a_town(founding)
    assert founding.view().state == before
    assert [order.cost.get("BP", 0) for order in orders(founding)] == [1, 1, 0, 3]
    assert founding.view(ANN).draft().after.stats["treasury"] == 45
    founding.apply(Commit(), ANN)
    assert (stat(founding, "treasury"), orders(founding)) == (45, [])


def test_a_plan_set_aside_is_not_committed_until_it_is_taken_up(founding):
    draft_a_town(founding)
    founding.apply(Shelve("  Ford   first "), ANN)
    view = founding.view(ANN)
    assert (view.drafted, view.holders()[0].orders, len(view.shelved["Ford first"])) == ([], 0, 4)
    with pytest.raises(Refusal, match="no approved order"):
        founding.apply(Commit(), ANN)
    founding.apply(Unshelve("Ford first"), ANN)
    founding.apply(Commit(), ANN)
    assert (stat(founding, "treasury"), founding.view().shelved) == (45, {})


def test_a_plan_needs_orders_and_a_name_of_its_own(founding):
    with pytest.raises(Refusal, match="nothing to set aside"):
        founding.apply(Shelve("Ford"))
    draft_a_town(founding)
    founding.apply(Shelve("Ford"))
    draft_a_town(founding)
    for name, why in {"Ford": "already a plan", " ": "a name", "x" * 61: "at most 60"}.items():
        with pytest.raises(Refusal, match=why):
            founding.apply(Shelve(name))
    founding.apply(Unshelve("Ford", discard=True))
    assert (len(orders(founding)), founding.view().shelved) == (4, {})
    with pytest.raises(Stale):
        founding.apply(Unshelve("Ford"))


def test_plans_count_towards_the_most_orders(founding, monkeypatch):
    monkeypatch.setattr(drafts, "MOST_ORDERS", 4)
    draft_a_town(founding)
    founding.apply(Shelve("Ford"))
    with pytest.raises(Refusal, match="4 orders at most"):
        founding.apply(Draft("claim", {"hex": "H7"}))


def test_a_player_who_proposes_moves_only_their_own_orders_and_needs_approval_again(founding):
    founding.apply(Draft("claim", {"hex": "H7"}), PIA)
    founding.apply(Approve([order.id for order in orders(founding)]))
    founding.apply(Shelve("Mine"), PIA)
    draft_a_town(founding)
    with pytest.raises(Refusal, match="for the GM to approve"):
        founding.apply(Shelve("Theirs"), PIA)
    founding.apply(Shelve("Theirs"), ANN)
    with pytest.raises(Refusal, match="for the GM to approve"):
        founding.apply(Unshelve("Theirs", discard=True), PIA)
    founding.apply(Unshelve("Mine"), PIA)
    assert [order.approved for order in orders(founding)] == [False]


def test_a_rivals_plans_are_secret(start):
    glen, red, blue = start("rivals"), Actor("Ann", "ann"), Actor("Bob", "bob")
    news = glen.view(blue, "blue").news
    glen.apply(Draft("raid", {"target": "blue"}), red)
    glen.apply(Shelve("By night"), red)
    assert list(glen.view(red).shelved) == ["By night"]
    assert (glen.view(blue, "red").shelved, glen.view(blue, "blue").news) == ({}, news)
    with pytest.raises(Refusal, match="not yours"):
        glen.apply(Unshelve("By night", domain="red"), blue)


def test_a_commit_is_undone_as_one_and_its_orders_come_back(founding):
    draft_a_town(founding)
    founding.apply(Commit(), ANN)
    founding.apply(Undo(), ANN)
    assert (stat(founding, "treasury"), len(orders(founding))) == (50, 4)
    founding.apply(Redo())
    assert (stat(founding, "treasury"), orders(founding), founding.check()) == (45, [], [])


def test_a_refused_order_holds_up_the_whole_commit(founding):
    draft_a_town(founding)
    founding.apply(Strike(orders(founding)[1].id), ANN)
    assert "prepared first" in orders(founding)[1].refusal
    with pytest.raises(Refusal, match="order 2"):
        founding.apply(Commit())
    assert (stat(founding, "size"), len(orders(founding))) == (0, 3)


def test_an_order_is_judged_after_those_before_it(founding):
    founding.apply(Draft("claim", {"hex": "H7"}), ANN)
    with pytest.raises(Refusal, match="used up"):
        founding.apply(Draft("claim", {"hex": "H7"}), PIA)


def test_a_commit_of_a_draft_that_has_changed_is_stale(founding):
    founding.apply(Draft("claim", {"hex": "H7"}), ANN)
    seen = [order.id for order in orders(founding)]
    founding.apply(Commit(seen), ANN)
    with pytest.raises(Stale):
        founding.apply(Commit(seen))
    assert stat(founding, "treasury") == 49


def test_proposed_orders_wait_for_the_gm(founding):
    founding.apply(Draft("claim", {"hex": "H7"}), PIA)
    for command in (Commit(), Act("claim", {"hex": "H7"}), Answer("done"), Play(), Approve([])):
        with pytest.raises(Refusal, match="GM"):
            founding.apply(command, PIA)
    with pytest.raises(Refusal, match="no approved order"):
        founding.apply(Commit())
    founding.apply(Approve([orders(founding)[0].id]))
    assert founding.apply(Commit()).entries[0].who == "Pia"


def test_orders_can_be_left_between_turns_against_fresh_limits(founding):
    founding.apply(Act("claim", {"hex": "H7"}))
    founding.apply(SetValues({"hexes.H6.explored": True, "hexes.H6.terrain": "plains"}))
    founding.apply(Act("done"))
    founding.apply(Play(auto=True))
    founding.apply(Draft("claim", {"hex": "H6"}), PIA)
    preview = founding.view(PIA).draft()
    assert (preview.window, preview.is_open, preview.orders[0].refusal) == ("Edict", False, None)


def test_a_preview_neither_rolls_nor_shows_what_is_hidden(founding):
    known = {name for name, hex in kingdom(founding)["hexes"].items() if hex["explored"]}
    unknown = next(offer.id for offer in founding.view().options("explore", "hex") if not offer.refusal)
    founding.apply(Draft("explore", {"hex": unknown}), ANN)
    founding.apply(Draft("dismiss", {"leader": "warden"}), ANN)
    founding.apply(Draft("reassign", {"leader": "marshal", "role": "warden"}), ANN)
    preview = founding.view(ANN).draft()
    assert {
        name for name, hex in preview.after.state["domains"]["kingdom"]["hexes"].items() if hex["explored"]
    } == known
    assert "once it is carried out" in preview.orders[0].unsure
    assert founding.rolls() == []


def test_the_coming_checks_have_their_chances(book):
    # Stability 56 less Unrest 5 meets DC 60 on a 9.
    assert book.view().checks_ahead()[0] == ("Stability check", 0.6)


def test_an_order_that_asks_leaves_the_rest_in_the_draft(start):
    glen, ann = start("rivals"), Actor("Ann", "ann")
    glen.apply(Play())
    for target in ("blue", "grey"):
        glen.apply(Draft("raid", {"target": target}), ann)
    assert orders(glen, Actor("Bob", "bob"), "red") == []
    glen.apply(Commit(done=True), ann)
    assert glen.view(ann).question.prompt == "Raid blue?"
    assert [order.terms for order in orders(glen, ann)] == [["Grey"]]


def test_a_batch_is_all_or_nothing(founding):
    paint = [Act("chart", {"hex": hex, "terrain": "desert"}) for hex in ("A1", "A2", "nowhere")]
    with pytest.raises(Refusal, match="nowhere"):
        founding.apply(Batch(paint))
    assert "desert" not in story(founding)
    founding.apply(Batch(paint[:2]))
    assert {kingdom(founding)["hexes"][hex]["terrain"] for hex in ("A1", "A2")} == {"desert"}


def test_the_second_of_two_who_act_at_once_is_told(founding):
    stamp = founding.view(ANN).stamp
    founding.apply(AddModifier("economy", 3, secret=True))
    founding.apply(Act("done"), ANN, seen=stamp)
    with pytest.raises(Stale):
        founding.apply(Act("done"), Actor("Bea"), seen=stamp)
    assert founding.view().phase == "Income"


def test_another_sides_orders_make_nobody_stale(start):
    glen, ann = start("rivals"), Actor("Ann", "ann")
    glen.apply(Play())
    stamp = glen.view(ann).stamp
    glen.apply(Act("done", domain="blue"), Actor("Bob", "bob"))
    glen.apply(Act("done"), ann, seen=stamp)
    assert glen.view().phase != "Orders"


def test_a_leaders_question_is_not_for_the_other_leaders(book):
    book.apply(Play(dice=[19]))
    with pytest.raises(Refusal, match="someone else"):
        book.apply(Answer("no"), Actor("Tom", role="treasurer"))
    book.apply(Answer("no"), Actor("Eve", role="royal_enforcer"))
    assert book.view().phase == "Edict"


def test_no_copy_holds_a_token(founding, tmp_path):
    seat = seats.invite(founding.path, "Ann", "kingdom")
    branch = founding.branch(tmp_path / "branch.demesne")
    assert seat.token.encode() not in founding.path.read_bytes()
    assert seat.token.encode() not in branch.path.read_bytes()
    seats.revoke(founding.path, seat.id)
    assert seats.seats(founding.path) == []


def test_trends_leave_out_secrets_and_what_was_rerolled(book):
    book.apply(AddModifier("economy", 3, secret=True))
    book.apply(Play(dice=[19]))  # a pass: Unrest 5 to 4
    book.apply(Reroll("Stability", to="8"))  # a near miss: 5 to 6
    true, known = (trends(book, view) for view in (book.view(), book.view(ANN)))
    assert (true.turns, true.stats["unrest"], true.stats["economy"]) == ([60, 61], [5, 6], [52, 55])
    assert known.stats["economy"] == [52, 52]
