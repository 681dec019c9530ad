"""What the GM enters is not overwritten, and takes the place of nothing without a word."""

import pytest

from demesne import Act, Answer, BringEvent, Play, Refusal, SetValues
from tests.conftest import SHEETS


def domain(campaign):
    view = campaign.view()
    return view.state["domains"][view.id]


def test_a_threat_named_while_the_rolled_one_is_previewed_stands(start):
    campaign = start("enterprise")
    campaign.apply(Play())
    campaign.apply(Act("done"))
    assert campaign.view().question.topic == "preview"
    campaign.apply(Act("name_threat", {"threat": "A mutiny"}))
    campaign.apply(Play())
    assert "(A mutiny)" in campaign.view().question.prompt
    campaign.apply(BringEvent("walkout", auto=True))
    assert domain(campaign)["threat"] == "Walkout"


def test_a_charter_created_while_its_questions_are_open_keeps_its_choices(start):
    campaign = start("charter")
    campaign.apply(Play())
    assert campaign.view().question.topic == "patron"
    last = {topic: campaign.view().options("create", topic)[-1].id for topic in ("patron", "focus")}
    point = next(each.id for each in campaign.view().options("create", "free_point", last) if not each.refusal)
    campaign.apply(Act("create", last | {"free_point": point, "first": "culture", "second": "magic"}))
    campaign.apply(Play(auto=True))
    assert {topic: domain(campaign)[topic] for topic in last} == last


def test_a_charted_threat_outlasts_the_question_of_terrain(start):
    campaign = start("charter")
    campaign.apply(Play(auto=True))
    campaign.apply(SetValues({"new_terrain": "asked"}))
    hex = campaign.view().options("scout", "hex")[0].id
    campaign.apply(Act("chart", {"hex": hex, "threat": True}))
    campaign.apply(Act("scout", {"hex": hex}))
    campaign.apply(Answer("forest", auto=True))
    assert domain(campaign)["hexes"][hex] == {"terrain": "forest", "scouted": True, "threat": True}


def test_a_recorded_settlement_takes_the_capitals_districts_only_when_told_to(start):
    campaign = start("kingdom", sheet=SHEETS / "kingdom" / "totals-only.yaml")

    def districts():
        return [len(town["districts"]) for town in domain(campaign)["settlements"].values()]

    dc = campaign.view().stats["control_dc"]
    assert "keeps its 9 empty districts" in campaign.view().warnings("record_settlement", {"name": "Oxford"})[0]
    campaign.apply(Act("record_settlement", {"name": "Oxford"}))
    assert districts() == [10, 1]
    with pytest.raises(Refusal, match="At most 2"):
        campaign.apply(Act("record_settlement", {"name": "Ely", "districts": 2, "from_capital": 3}))
    campaign.apply(Act("record_settlement", {"name": "Ely", "districts": 2, "from_capital": 2}))
    assert districts() == [8, 1, 2]
    assert campaign.view().stats["control_dc"] == dc


def test_charting_says_what_it_takes_off_a_hex_and_puts_no_town_on_another(start):
    campaign = start("kingdom", example="midgame")
    campaign.apply(Act("chart", {"hex": "A1", "features": "river, lair"}))
    assert campaign.view().warnings("chart", {"hex": "A1", "features": "lair, ruin"}) == [
        "This takes the river off A1."
    ]
    first, second, *_ = domain(campaign)["settlements"].values()
    with pytest.raises(Refusal, match=f"{first['name']} stands in"):
        campaign.apply(Act("chart", {"hex": first["hex"], "settlement": second["id"]}))
    with pytest.raises(Refusal, match="always explored"):
        campaign.apply(Act("chart", {"hex": first["hex"], "explored": False}))


def test_a_planets_pbg_can_be_changed_alone(start):
    campaign = start("enterprise")
    campaign.apply(Act("chart", {"name": "Tern", "uwp": "A788899-C", "tech_level": 3}))
    campaign.apply(Act("chart", {"name": "Tern", "pbg": "703"}))
    planet = campaign.view().state["planets"]["tern"]
    assert (planet["inhabitants"], planet["tech_level"]) == (700_000_000, 3)


def test_a_second_attack_by_one_outsider_says_that_it_replaces_the_first(start):
    campaign = start("settlement")
    campaign.apply(Act("add_outsider", {"name": "Orcs", "defense": 12}))
    campaign.apply(Act("threaten", {"attacker": "Orcs", "attack": "raid", "weeks": 2}))
    report = campaign.apply(Act("threaten", {"attacker": "Orcs", "attack": "invade"}))
    assert report.entries[0].lines[0].text == "This takes the place of its raid from week 3."
    assert "takes the place" not in str(campaign.log(campaign.player()))


@pytest.mark.parametrize(
    "fields",
    [
        {"kind": "building", "value": 5},
        {"kind": "building", "by": 3},
        {"kind": "trade_good", "value": 5, "helps": "raid"},
    ],
)
def test_an_item_is_refused_a_figure_that_it_would_not_use(start, fields):
    view, item = start("settlement").view(), {"name": "Anvil", "gp": 10, "stat": "technology", "dc": 10}
    assert view.price("add_item", item | {"kind": "building"}).refusal is None
    assert view.price("add_item", item | fields).refusal
