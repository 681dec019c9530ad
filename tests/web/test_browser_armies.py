"""Armies in Chromium."""

from playwright.sync_api import expect

from demesne.campaign.commands import Act, Play
from tests.web.browsing import button, press


def test_a_player_opens_a_stat_block_and_sees_a_march_before_ordering_it(table, visit):
    game = table(example="midgame")
    game.campaign.apply(Play())
    game.campaign.apply(
        Act("recruit", {"kind": "elite_mounted_knights", "name": "Knights", "deployed": True}, overrule=True)
    )
    game.campaign.apply(Act("place_enemy", {"kind": "orc_horde", "hex": "H3"}))
    game.campaign.apply(Act("place_enemy", {"kind": "worg_army", "hex": "A1"}))
    player = visit(game.link(game.invite()), phone=True)
    player.get_by_role("link", name="Sheet").click()
    expect(player.get_by_role("heading", name="Orc Horde (enemy)")).to_be_visible()
    assert "Worg" not in player.content()
    knights = player.locator("section", has=player.get_by_role("heading", name="Knights"))
    knights.locator("summary", has_text="DV").tap()
    expect(knights.locator("details[open]")).to_contain_text("Mounts +2")
    player.get_by_role("link", name="Turn").click()
    press(player, "#action-march button")
    player.get_by_label("Where to").select_option("H3")
    expect(player.locator("#foresight")).to_contain_text("H7 → H6 → H5 → H4 → H3, 7 days")
    press(player, button(player, "Add to the draft"))
    expect(player.get_by_role("dialog")).to_be_hidden()
    assert [(order.action, order.fields["to"]) for order in game.campaign.view().drafted] == [("march", "H3")]
