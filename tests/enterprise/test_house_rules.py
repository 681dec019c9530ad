import pytest

from demesne import Act, BringEvent, Play
from demesne.campaign.commands import AddPack
from demesne.exchange.yaml_form import parse_form
from demesne.systems.enterprise import SYSTEM


@pytest.fixture
def amended(start):
    """Futuron Farms, with a BAC of Cr20,000 and Cr250,000 in the purse."""

    def amended(pack, dealt_with=100):
        campaign = start("enterprise")
        campaign.apply(Act("orders", {"threats_dealt_with": dealt_with}))
        campaign.apply(AddPack(pack))
        return campaign

    return amended


@pytest.mark.parametrize(("dealt_with", "dice", "purse"), [(100, [7, 2], 310_000), (0, [7, 6, 6], 250_000)])
def test_the_orbs_are_a_threat_that_pays_if_it_is_dealt_with(amended, dealt_with, dice, purse):
    text = (SYSTEM.vocabulary.examples / "quacking_orb.yaml").read_text(encoding="utf-8")
    campaign = amended(parse_form(text, "pack"), dealt_with)
    campaign.apply(Play(auto=True, dice=dice))
    view = campaign.view()
    assert (view.stats["purse"], view.state["domains"]["futuron_farms"]["effects"]) == (purse, {})


def test_formulas_change_the_books(amended):
    campaign = amended({"name": "Taxes", "formulas": {"income": "usual + planets", "losses": "usual + level"}})
    campaign.apply(Play(auto=True, dice=[1, 6]))
    assert campaign.view().stats["purse"] == 250_000 + (7 - 5) * 20_000


@pytest.mark.parametrize(("levels", "level", "bac"), [(1, 6, 50_000), (-99, 1, 1_000), (99, 20, 2 * 10**9)])
def test_a_change_of_level_stays_on_the_table(amended, levels, level, bac):
    event = {"title": "Upheaval", "do": [{"change": {"purse": "-bac", "level": levels}}]}
    campaign = amended({"name": "Ours", "events": [event]})
    campaign.apply(BringEvent("Upheaval", auto=True))
    stats = campaign.view().stats
    assert (stats["level"], stats["bac"], stats["purse"]) == (level, bac, 230_000)
