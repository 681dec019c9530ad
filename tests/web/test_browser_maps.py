"""The hex map in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from demesne.campaign.commands import Play
from tests.web.browsing import button, press


def test_the_gm_paints_and_reveals_a_hex_and_a_player_claims_it_by_touch(table, visit):
    game = table(example="midgame")
    game.campaign.apply(Play())
    hexes = game.campaign.view().state["domains"]["kingdom"]["hexes"]
    column = (f"H{row}" for row in range(7, 14))
    name = next(name for name in column if not hexes[name]["claimed"])
    gm, player = visit(game.host_link), visit(game.link(game.invite()), phone=True)
    for page in (gm, player):
        page.get_by_role("link", name="Map").click()
    for group, brush in [("Terrain", "Desert"), ("Fog", "Reveal")]:
        gm.get_by_role("radio", name=group).check()
        gm.get_by_role("radio", name=brush).check()
        press(gm, f"[data-hex={name}] .ground")
    expect(player.locator(f"[data-hex={name}] title")).to_contain_text(f"{name}: desert")
    hex = player.locator(f"[data-hex={name}] .ground")
    assert hex.bounding_box()["height"] >= 44
    hex.tap()
    button(player, re.compile("^Claim")).tap()
    press(player, button(player, "Add to the draft"))
    expect(gm.locator(".rings .drafted")).to_have_count(1)
    assert [order.fields for order in game.campaign.view().drafted] == [{"hex": name}]


def test_the_map_is_walked_and_read_out_by_keyboard(table, visit):
    page = visit(table(example="midgame").host_link)
    page.get_by_role("link", name="Map").click()
    page.locator("[data-hex=H7] .ground").click()
    expect(page.get_by_role("dialog", name="Hartsford")).to_be_visible()
    page.keyboard.press("Escape")
    for key, name in [("Right", "I7"), ("Right", "J7"), ("Down", "J8"), ("Left", "I8"), ("Up", "I7")]:
        page.keyboard.press(f"Arrow{key}")
        expect(page.locator("#herald")).to_contain_text(f"{name}: ")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog", name="Hex I7")).to_be_visible()


def test_two_fingers_zoom_and_do_not_paint(table, visit):
    game = table(example="midgame")
    page, entries = visit(game.host_link, phone=True), len(game.campaign.log())
    page.get_by_role("link", name="Map").click()
    page.get_by_role("radio", name="Terrain").check()
    capital, screen = page.locator("[data-hex=H7] .ground"), page.context.new_cdp_session(page)
    before = capital.bounding_box()["width"]
    for kind, reach in [("touchStart", 50), ("touchMove", 75), ("touchMove", 100), ("touchEnd", 0)]:
        fingers = [{"x": 195 + side * reach, "y": 450} for side in (-1, 1) if reach]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert capital.bounding_box()["width"] == pytest.approx(2 * before, rel=0.02)
    expect(page.locator("form[aria-busy]")).to_have_count(0)
    assert len(game.campaign.log()) == entries


def test_quick_strokes_each_keep_their_brush(table, visit):
    game = table(example="blank")
    page = visit(game.host_link)
    page.get_by_role("link", name="Map").click()
    for brush, ends in [(["Terrain", "Block"], "C3 F7"), (["Forest", "One hex"], "D3 D6"), (["Paths"], "E3 E6")]:
        for name in brush:
            page.get_by_role("radio", name=name, exact=True).check()
        for name, button_does in zip(ends.split(), (page.mouse.down, page.mouse.up), strict=True):
            page.locator(f"[data-hex={name}] .ground").hover(force=True)
            button_does()
    expect(page.locator(".path.river")).to_have_count(1)
    atlas = game.campaign.view().atlas()
    assert len(atlas.hexes) == 4 * 5
    assert [hex.name for hex in atlas.hexes if hex.terrain != "plains"] == ["D3", "D4", "D5", "D6"]
    assert [path.hexes for path in atlas.paths] == [["E3", "E4", "E5", "E6"]]
