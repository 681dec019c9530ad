"""What players may see and do, with one domain and with several."""

import pytest

from demesne import Act, Actor, AddModifier, Answer, BringEvent, Play, Refusal, SetValues, Undo
from tests.campaign.tables import kingdom, stat, story
from tests.conformance.players import all_shown_to

PLAYER, ANN, BOB = Actor("Pat"), Actor("Ann", "ann"), Actor("Bob", "bob")


@pytest.mark.parametrize(
    "command",
    [SetValues({"treasury": 99}), BringEvent("10"), Play(dice=[20]), Act("claim", overrule=True), Act("restore_order")],
)
def test_overrides_are_the_gms_alone(book, command):
    with pytest.raises(Refusal, match="Only the GM"):
        book.apply(command, PLAYER)


def test_players_learn_nothing_of_an_event_before_the_gm_allows_it(bandits):
    assert b"andit" not in all_shown_to(bandits, PLAYER)
    with pytest.raises(Refusal, match="someone else"):
        bandits.apply(Answer("veto"), PLAYER)
    bandits.apply(Answer("veto"))
    assert "andit" not in repr(bandits.log(PLAYER))


def test_a_secret_modifier_works_but_does_not_show(book):
    book.apply(AddModifier("stability", -7, secret=True, why="Curse"))
    book.apply(AddModifier("control_dc", 2, secret=True, why="Curse"))
    book.apply(
        Play(dice=[19]),
    )
    assert "19 + 44 = 63 against DC 62" in story(book)
    assert "19 + 51 = 70 against DC 60" in story(book, PLAYER)
    assert "Curse" not in repr(book.log(PLAYER))
    assert (stat(book, "stability"), book.view(PLAYER).stats["stability"]) == (49, 56)


def test_unexplored_hexes_are_secret_until_explored(start):
    plain, rich = start(), start()
    rich.apply(Act("chart", {"hex": "H5", "terrain": "desert", "features": "resource, lake"}))
    rich.apply(Act("chart", {"hex": "H7u", "terrain": "cavern"}))
    for campaign in (plain, rich):
        campaign.apply(Play(), PLAYER)
    assert all_shown_to(plain, PLAYER) == all_shown_to(rich, PLAYER)
    assert story(plain, PLAYER) == story(rich, PLAYER)
    rich.apply(Act("explore", {"hex": "H5"}), PLAYER)
    assert "H5 (desert, resource, lake)" in story(rich, PLAYER)


def test_a_player_undoes_their_own_order_but_not_a_reveal_or_anothers(start):
    campaign = start()
    campaign.apply(Play(), PLAYER)
    campaign.apply(Act("claim", {"hex": "H7"}), PLAYER)
    with pytest.raises(Refusal, match="Only the GM can undo"):
        campaign.apply(Undo(), Actor("Sam"))
    campaign.apply(Undo(), PLAYER)
    assert not kingdom(campaign)["hexes"]["H7"]["claimed"]
    campaign.apply(Act("explore", {"hex": "H5"}), PLAYER)
    with pytest.raises(Refusal, match="Only the GM can undo"):
        campaign.apply(Undo(), PLAYER)


def test_a_player_cannot_undo_a_roll_of_a_move_that_is_still_open(book):
    book.apply(Play(), PLAYER)
    with pytest.raises(Refusal, match="Only the GM can undo"):
        book.apply(Undo(), PLAYER)


@pytest.fixture
def glen(start):
    campaign = start("rivals")
    campaign.apply(Play())
    return campaign


def test_sealed_orders_come_in_any_order_and_resolve_when_all_are_in(glen):
    glen.apply(Act("raid", {"target": "blue"}, domain="red"), ANN)
    glen.apply(Act("raid", {"target": "grey"}, domain="blue"), BOB)  # while Ann's question is open
    glen.apply(Answer("yes", domain="red"), ANN)
    glen.apply(Answer("yes", domain="blue"), BOB)
    glen.apply(Act("done", domain="blue"), BOB)
    assert glen.view(ANN).state["domains"]["blue"]["target"] == ""
    assert "against grey" not in story(glen, ANN)
    assert glen.view().phase == "Orders"
    # Red passes, Blue fails, and the steward's Grey takes a cow from Red without being asked.
    glen.apply(Act("done", domain="red", dice=[7, 6, 12, 1, 1, 1]))
    glen.apply(Answer("yes", domain="red"), ANN)
    assert [glen.view(domain=name).stats["cattle"] for name in ("red", "blue", "grey")] == [10, 9, 11]
    assert glen.view().turn == 1


def test_nobody_gives_orders_for_anothers_domain(glen):
    with pytest.raises(Refusal, match="Red is not yours"):
        glen.apply(Act("done", domain="red"), BOB)


def test_the_others_play_on_when_one_domain_has_ended(glen):
    glen.apply(SetValues({"ended": "starved"}, domain="red"))
    glen.apply(Play(2, auto=True))
    assert glen.view().turn == 2
    assert not any(entry.domain == "red" and entry.move for entry in glen.log())
