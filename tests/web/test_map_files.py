"""A picture and other programs' maps, on the web."""

import base64
import html
import re

import pytest
from playwright.sync_api import expect

from demesne import Act, Draft, SetPicture
from demesne.web.presenters.maps import known_map
from tests.exchange.map_files import VALE
from tests.exchange.map_pictures import BLUE, LINED_UP, RED, centre, colours, counted_colours, secret_picture
from tests.web.browsing import button, press


def test_no_route_gives_a_player_an_unexplored_pixel(table, monkeypatch):
    monkeypatch.setattr("demesne.figures.raster.ZOOM", 0.5)
    game = table("kingdom", example="new")
    upload = secret_picture(game.campaign)
    game.campaign.apply(SetPicture(upload, LINED_UP))
    player = game.pages(game.invite())
    gms = game.gm.get("map/picture.webp")
    assert (colours(gms.content), gms.content == upload) == ({RED, BLUE}, False)

    def address(client):
        return game.served.address + html.unescape(re.search(r'<image [^>]*href="([^"]+)', client.page("map"))[1])

    # Even by the GM's address, and saying that the GM's is in the browser's cache.
    theirs = player.get(address(game.gm), headers={"if-none-match": gms.headers["etag"]})
    assert (theirs.status_code, colours(theirs.content)) == (200, {BLUE})
    assert colours(game.gm.get("map/picture.webp", params={"as": "player"}).content) == {BLUE}
    svg = player.get("export", params={"kind": "map", "edition": "gm"}).text
    assert colours(base64.b64decode(re.search('base64,([^"]+)', svg)[1])) == {BLUE}
    assert player.get("map/picture").status_code == 403

    def has_red(client):
        png = client.get("export", params={"kind": "png", "edition": "gm"}).content
        return any(red > 230 and green < 110 for red, green, _ in counted_colours(png))

    assert (has_red(game.gm), has_red(player)) == (True, False)

    cached = {"if-none-match": theirs.headers["etag"]}
    assert player.get(address(player), headers=cached).status_code == 304
    bare = next(hex.name for hex in known_map(game.campaign.view()).hexes if hex.standing == "unknown")
    game.campaign.apply(Draft("explore", {"hex": bare}), game.campaign.player())  # which has explored nothing yet
    assert player.get(address(player), headers=cached).status_code == 304
    game.campaign.apply(Act("chart", {"hex": "K9", "explored": True}))
    assert colours(player.get(address(player), headers=cached).content) == {RED, BLUE}


def test_on_a_phone_the_gm_imports_a_map_and_lines_a_picture_up(table, visit):
    game = table("kingdom", example="blank")
    page = visit(game.host_link, phone=True)
    page.goto(f"{game.url}/files")
    page.locator("#import textarea").fill(VALE)
    press(page, button(page, "Preview"))
    page.get_by_label("fir-forest becomes").select_option("jungle")
    button(page, "Save the map").click()
    expect(page.locator('[data-hex="0101"] title')).to_contain_text("Hangman's Oak, jungle")

    page.get_by_role("link", name="Picture").click()
    picture = secret_picture(table("kingdom", example="new").campaign)
    page.locator("[name=file]").set_input_files({"name": "vale.png", "mimeType": "image/png", "buffer": picture})
    press(page, button(page, "Use this picture"))
    shown = page.get_by_role("img", name="The picture")
    scale = shown.bounding_box()["width"] / 800
    for which, name, (x, y) in (("First", "0101", centre(1, 1)), ("Second", "1209", centre(12, 9))):
        shown.tap(position={"x": x * scale, "y": y * scale})
        page.get_by_label(f"{which} hex", exact=True).fill(name)
    button(page, "Line it up").click()
    # The picture's hexes are the drawing's size, and the drawing has 0101 at 60, 70 where the picture has it at 50, 40.
    box = [float(page.locator(".hexmap image").get_attribute(side)) for side in ("x", "y", "width", "height")]
    assert box == pytest.approx([10, 30, 800, 700], abs=8)
    expect(page.locator('[data-hex="1310"]')).to_have_count(1)


def test_an_open_panel_follows_its_hex_into_a_new_numbering(table):
    game = table(example="midgame")
    game.campaign.apply(Act("set_grid", {"numbering": "0307"}))
    assert "Hartsford" in game.gm.page("hex/H7")
