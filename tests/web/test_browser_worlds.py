"""Giving orders from a world on the map, in Chromium."""

import re

from playwright.sync_api import expect

from demesne import Play
from tests.web.browsing import button, press


def test_a_player_looks_at_a_world_and_expands_there_by_touch(table, visit):
    game = table("enterprise")
    game.campaign.apply(Play())
    page = visit(game.link(game.invite()), phone=True)
    page.get_by_role("link", name="Map", exact=True).tap()
    page.locator("[data-hex='0303'] .ground").tap()
    expect(page.get_by_role("dialog", name="Beta")).to_contain_text("11 becomes 14")
    button(page, re.compile("^Expand to Beta")).tap()
    press(page, button(page, "Add to the draft"))
    assert [(order.action, order.fields) for order in game.campaign.view().drafted] == [("expand", {"planet": "beta"})]
