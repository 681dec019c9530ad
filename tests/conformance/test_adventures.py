"""In every built-in system the GM can grant gifts and call for checks."""

import pytest

import demesne
from demesne import Act, AddModifier, Answer, Play, Refusal, Undo
from tests.conformance.players import snapshot

PURSES = {
    "kingdom": "treasury",
    "colony": "treasure",
    "charter": "resource_units",
    "settlement": "treasury",
    "enterprise": "purse",
}


@pytest.fixture(params=PURSES)
def system(request):
    return request.param


@pytest.fixture
def campaign(system, tmp_path):
    campaign = demesne.new(system, tmp_path / "game.demesne", seed=3)
    campaign.apply(Play(2, auto=True))
    return campaign


def allowed(view, action, field, chosen):
    return [offer.id for offer in view.options(action, field, chosen) if not offer.refusal]


def test_a_sum_arrives_with_its_reason_and_only_the_gm_can_give_it(campaign, system):
    before, fields = campaign.view().stats, {"gift": "sum", "what": PURSES[system], "amount": 7}
    with pytest.raises(Refusal, match="Only the GM"):
        campaign.apply(Act("grant", fields), campaign.player())
    campaign.apply(Act("grant", fields | {"reason": "The dragon's hoard"}))
    assert campaign.view().stats[PURSES[system]] == before[PURSES[system]] + 7
    assert campaign.log(campaign.player())[-1].lines[-1].text.endswith(": The dragon's hoard.")


def test_every_kind_of_gift_changes_something_and_can_be_undone(campaign):
    view, before = campaign.view(), snapshot(campaign)
    gifts = allowed(view, "grant", "gift", {})
    assert len(gifts) >= 3
    for gift in gifts:
        chosen = {"gift": gift}
        for field in ("what", "where"):
            chosen[field] = allowed(view, "grant", field, chosen)[0]
        campaign.apply(Act("grant", chosen | {"amount": 1}))
        assert campaign.view().state != view.state
        campaign.apply(Undo())
        assert snapshot(campaign) == before


def test_the_players_roll_a_called_check_at_the_odds_that_the_gm_saw(campaign):
    player = campaign.player()
    for check in allowed(campaign.view(), "call_check", "check", {})[:3]:
        fields = {"check": check, "dc": 9, "reason": "The dam groans"}
        foreseen = campaign.view().foresee("call_check", fields).unsure
        campaign.apply(Act("call_check", fields))
        question = campaign.view(player).question
        assert f"{question.chance:.0%} to pass" in foreseen
        campaign.apply(Answer(str(question.low + 3), question.id), player)
        told, *_, result = campaign.log(player)[-1].lines
        assert "The dam groans" in told.text
        assert (result.figures.natural, result.figures.dc) == (question.low + 3, 9)
        assert campaign.view().question is None


def test_a_modifier_takes_only_a_place_that_counts(campaign):
    view = campaign.view()
    anywhere = next(each["id"] for each in campaign.rules()["modifiers"] if each["id"] not in view.scopes())
    with pytest.raises(Refusal, match="takes no place"):
        campaign.apply(AddModifier(anywhere, 1, place="Atlantis"))
    for target, places in [(target, places) for target, places in view.scopes().items() if places][:2]:
        with pytest.raises(Refusal, match="no place called 'Atlantis'"):
            campaign.apply(AddModifier(target, 1, place="Atlantis"))
        place, name = next(iter(places.items()))
        campaign.apply(AddModifier(target, 1, place=name))
        *_, effect = campaign.view().state["domains"][view.id]["effects"].values()
        assert effect["target"] == f"{target}:{place}"
