"""The highlights and the lobby, as a GM uses them."""

import pytest
from playwright.sync_api import expect

from demesne import Note
from tests.web.browsing import button, press
from tests.web.served import Served


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """The shared one's lobby would list the campaigns of every other test."""
    server = Served(tmp_path_factory.mktemp("story"))
    yield server
    server.stop()


def test_skipping_ends_on_the_highlights_where_a_note_opens_to_be_changed(table, visit):
    game = table("enterprise")
    game.campaign.apply(Note("We swore an oth"))
    page = visit(game.host_link)
    page.get_by_text("Steward, skipping and real dice").click()
    page.get_by_role("button", name="Skip", exact=True).click()
    expect(page.locator("#highlights h2")).to_have_text("Year 1105 to Year 1110")
    page.locator("summary", has_text="an oth").click()
    page.get_by_text("Change this note").click()
    page.get_by_label("The note", exact=True).fill("We swore an oath")
    press(page, button(page, "Save"))
    expect(page.locator("summary", has_text="an oath")).to_be_visible()
    page.get_by_role("link", name="Year 1106").click()
    expect(page.locator(".chapter")).to_have_count(1)


def test_a_campaign_is_renamed_deleted_and_restored_in_the_lobby(served, table, visit):
    game, page = table("rivals"), visit(served.link)
    page.get_by_label(f"Rename {game.name}", exact=True).click()
    page.get_by_label("Name").and_(page.locator("input")).fill("Open table")
    press(page, page.get_by_role("button", name="Rename", exact=True))
    press(page, button(page, "Delete open_table"))
    expect(page.locator("#campaign-open_table")).to_have_count(0)
    page.locator("#deleted summary").click()
    press(page, button(page, "Restore Open table"))
    expect(page.locator("#campaign-open_table")).to_contain_text("Open table")
