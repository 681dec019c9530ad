"""Every page and panel of every system is drawn, for the GM and for a player."""

import html

import pytest

import demesne
from demesne.campaign.commands import Play
from tests.web.served import PAGES, SYSTEMS, panels


def in_play(table, system):
    game = table(system, example=demesne.rules(system)["examples"][:2][-1])
    game.campaign.apply(Play(2, auto=True))
    game.campaign.apply(Play())
    return game


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_page_and_every_panel_that_it_offers_is_drawn(table, system):
    game = in_play(table, system)
    for client, paths in [(game.gm, [*PAGES, "gm", "players", "names"]), (game.pages(game.invite()), PAGES)]:
        pages = [client.page(path) for path in paths]
        assert all(html.escape(game.campaign.view().name) in page for page in pages)
        urls = sorted({url for page in pages for url in panels(page) if "/suggestion" not in url})
        assert urls
        for url in urls:
            response = client.get(game.served.address + url)
            assert 'id="panel-title"' in response.text, (url, response.text)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_domain_of_every_example_has_its_pages(table, system):
    for example in demesne.rules(system)["examples"]:
        if example == "empire":
            continue
        game = table(system, example=example)
        for holder in game.campaign.view().holders():
            for path in ("", "sheet", "map"):
                assert f"<h1>{html.escape(holder.name)}" in game.gm.page(path, domain=holder.id)
