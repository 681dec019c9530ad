"""Every page in Chromium at a phone's width, with markup in all that a user can type."""

import re

import pytest
from playwright.sync_api import expect

import demesne
from demesne.campaign.commands import AddModifier, BringEvent, Note, Play
from tests.web.browsing import well_along
from tests.web.served import PAGES, SYSTEMS

MARKUP = "<img src=x onerror=alert(1)>\"'&$x${{7*7}}"


# What a page gets wrong, of: markup taken as such, controls with no name, and running off a phone's screen.
FAULTS = """() => [
    ...[...document.querySelectorAll("img[onerror]")].map(() => "markup"),
    ...[...document.querySelectorAll("a, button, select, textarea, input:not([type=hidden])")]
        .filter(each => !each.ariaLabel && !each.labels?.length && !(each.matches("a, button") && each.textContent))
        .map(each => each.outerHTML),
    ...(document.documentElement.scrollWidth > 390 ? ["too wide"] : []),
]"""


@pytest.mark.parametrize("system", SYSTEMS)
def test_markup_in_every_name_and_note_stays_text_on_pages_that_fit_a_phone(served, table, visit, system):
    rules = demesne.rules(system)
    game = table(system, example=well_along(system))
    paths = re.findall(r'name="(values\.[^"]+)"', game.gm.page("names"))
    game.gm.form("names", **{path: f"{MARKUP}{number}" for number, path in enumerate(paths)})
    game.invite(MARKUP[:40])
    game.campaign.apply(AddModifier(rules["modifiers"][0]["id"], 1, name=MARKUP, why=MARKUP))
    game.campaign.apply(Play(auto=True))
    game.campaign.apply(Note(MARKUP))
    game.campaign.apply(BringEvent(rules["events"][0]["id"], preview=True, overrule=True))
    page = visit(game.host_link, phone=True)
    for url in [
        *(f"{game.url}/{path}" for path in [*PAGES, "gm", "files", "house_rules", "players", "names"]),
        served.address,
    ]:
        page.goto(url)
        expect(page.locator("body")).to_contain_text(MARKUP)
        assert page.evaluate(FAULTS) == [], url
    page.goto(game.url)
    for opener in ("#orders .menu button", ".vitals button"):
        page.locator(opener).first.click()
        expect(page.get_by_role("dialog")).to_be_visible()
        assert page.evaluate(FAULTS) == []
        page.keyboard.press("Escape")
    game.campaign.path.unlink()
