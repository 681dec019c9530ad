"""The three packs that ship, against their sources."""

from collections import Counter
from fractions import Fraction

import pytest

import demesne
from demesne import Act, Refusal
from tests.kingdom.game import FAIL, PASS
from tests.packs.conftest import HouseGame


@pytest.fixture
def book():
    return HouseGame().adopt(demesne.read_pack("book_events"))


def test_the_books_tables_are_whole_and_give_its_odds(book):
    events, chances = book.system.events, Counter()
    assert sorted(events.by_roll) == list(range(1, 101))
    for event in events.by_roll.values():
        assert sorted(event.leads_to) in ([], list(range(1, 101)))
        for name in event.leads_to.values():
            chances[events.by_id[name].title] += Fraction(1, 10_000)
    assert len(chances) == 40
    assert chances["Discovery"] == Fraction(21 * 8 + 25 * 12, 10_000)
    assert chances["Plague"] == Fraction(25 * 8 + 21 * 5, 10_000)
    assert chances["Wealthy Immigrant"] == Fraction(25 * 7, 10_000)
    assert all(event.id.startswith("book_events:") for event in events)


def test_a_roll_of_97_brings_bandits_and_then_another_event(book):
    assert book.step("roll_for_event", [1, 97, 5, 21, FAIL, 4, 9]) == {"treasury": -4 + 9}


@pytest.mark.parametrize(
    ("event", "dice", "moved", "goes_on"),
    [
        ("Assassination Attempt", [FAIL, 3], {"unrest": 3, "loyalty": -4}, False),
        ("Cult Activity", [PASS, FAIL], {"unrest": 1, "stability": -1}, False),
        ("Cult Activity", [FAIL, FAIL], {"unrest": 2, "stability": -2}, True),
        ("Crop Failure", [FAIL, FAIL], {"consumption": 4}, False),
        ("Crop Failure", [PASS, FAIL], {"consumption": 2}, False),
        ("Drug Den", [FAIL, FAIL], {"unrest": 1, "economy": -1, "loyalty": -1, "stability": -1}, True),
        ("Feud", [PASS], {"unrest": 1}, False),
        ("Feud", [FAIL, 5], {"unrest": 5}, True),
        ("Food Shortage", [PASS], {"consumption": 2}, False),
        ("Food Shortage", [FAIL], {"consumption": 4}, False),
        ("Food Surplus", [], {"consumption": -2}, False),
        ("Good Weather", [], {"economy": 2, "loyalty": 2}, False),
        ("Justice Prevails", [], {"loyalty": 1, "unrest": -1}, False),
        ("Monster Attack", [2, PASS], {}, False),
        ("Natural Blessing", [], {"stability_checks": 4}, False),
        ("New Subjects", [8], {"stability": 1, "unrest": -1, "treasury": 8}, False),
        ("Outstanding Success", [3], {"fame": 1, "treasury": 3, "unrest": -2, "economy_checks": 4}, False),
        ("Plague", [PASS, PASS, 2], {"stability": -2, "treasury": -2}, False),
        ("Plague", [PASS, FAIL, 6, 3], {"stability": -4, "treasury": -6, "unrest": 3}, True),
        ("Public Scandal", [FAIL], {"infamy": 1, "unrest": 2, "loyalty_checks": -4}, False),
        ("Slavers", [FAIL, FAIL], {"loyalty": -2, "stability": -2, "unrest": 2}, True),
    ],
)
def test_an_event_of_the_book(book, event, dice, moved, goes_on):
    assert book.event(event, dice) == moved
    assert bool(book.running) == goes_on


def test_an_inquisition_ends_on_a_second_success_in_a_row(book):
    assert book.event("Inquisition", [PASS]) == {"loyalty": -1, "stability": -1}
    assert book.month([FAIL]) == {"infamy": 1, "loyalty": -2, "stability": -2}
    book.month([PASS])
    assert book.month([PASS]) == {}
    assert book.running == []


def test_a_demand_ends_when_it_is_met(book):
    book.event("Building Demand", [75])
    assert book.month(answers=["Let them wait"]) == {"unrest": 1}
    book.do("build", settlement="oxford", building="park", overrule=True)
    assert book.month() == {}
    assert book.running == []


def test_the_orb_is_one_threat_in_seven_and_its_shells_pay_if_it_is_driven_off(start):
    plain, orbed = start("enterprise"), start("enterprise", packs=["quacking_orb"])
    assert orbed.rules()["event_table"]["rows"][-1] == {"id": "quacking_orb:quacking_orbs", "low": 7, "high": 7}
    bac = plain.view().stats["bac"]
    for dealt_with, shells in ((100, bac), (0, 0)):
        purses = []
        for campaign, threat in (
            (plain.branch(f"{plain.path}{shells}"), 1),
            (orbed.branch(f"{orbed.path}{shells}"), 7),
        ):
            campaign.apply(demesne.SetValues({"orders.threats_dealt_with": dealt_with}))
            campaign.apply(demesne.Play(auto=True, dice=[threat, 7, 5]))
            purses.append(campaign.view().stats["purse"])
        assert purses[1] - purses[0] == shells


def test_a_feast_takes_gold_and_an_action_and_cannot_be_held_again_soon(start):
    campaign = start("settlement", packs=["founders_feast"])
    before = campaign.view().stats
    campaign.apply(Act("hold_a_feast", {"fare": "hearty"}, dice=[20, 3]))
    after = campaign.view().stats
    assert after["treasury"] == before["treasury"] - 2 * before["population"]
    assert ["Hold a feast", "Output, in percent +20"] in [row[:2] for row in campaign.view().sheet()[-1].rows]
    campaign.apply(Act("done", auto=True))
    with pytest.raises(Refusal, match="before turn 14"):
        campaign.apply(Act("hold_a_feast", {"fare": "plain"}))
