"""Looking closely at a hex, and giving orders from it."""

import pytest

from demesne import Act, Play
from demesne.exchange.exports.blocks import the_map


@pytest.mark.parametrize("system", ["enterprise", "charter", "settlement"])
def test_an_order_from_a_hex_opens_its_form_filled_in(start, system):
    view = start(system, example="midgame").view().draft().after
    orders = [order for hex in the_map(view).hexes if hex.standing == "held" for _, order in view.offers_at(hex.name)]
    assert orders
    for order in {order.title: order for order in orders}.values():
        asked = {each.field.name: each.value for each in view.form(order.action, order.fields)}
        assert order.fields.items() <= asked.items()


def test_a_charters_project_is_ordered_on_a_hex_and_then_stands_there(start):
    campaign = start("charter", example="midgame")
    campaign.apply(Play())
    while campaign.view().phase != "Projects":
        campaign.apply(Act("done"))
    view = campaign.view()
    hex, order = next(
        (hex.name, order)
        for hex in the_map(view).hexes
        for offer, order in view.offers_at(hex.name)
        if order.action == "build" and not offer.refusal
    )
    campaign.apply(Act(order.action, order.fields))
    assert order.title in dict(campaign.view().facts_at(hex))["Under way"]
    campaign.apply(Play(auto=True))
    assert dict(campaign.view().facts_at(hex))[order.title] == order.detail
