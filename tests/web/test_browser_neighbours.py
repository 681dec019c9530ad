"""The GM sets a neighbour on the kingdom, and a player meets its army from their phone."""

from playwright.sync_api import expect

from demesne import Act, Answer, Play
from tests.web.browsing import button, press


def test_a_player_sends_the_armies_and_the_gm_hands_the_neighbour_back(table, visit):
    game = table(example="war")
    campaign = game.campaign
    campaign.apply(Act("direct_neighbour", {"neighbour": "Pitax", "goodwill": -3}))
    campaign.apply(Play())
    while (question := campaign.view().question).topic != "meet":
        campaign.apply(Answer("veto" if question.topic == "preview" else question.default))
    phone = visit(game.link(game.invite()), phone=True)
    expect(phone.locator("main")).to_contain_text("Pitax is at war with the kingdom")
    press(phone, button(phone, "% to win"))
    assert "Goodwill" not in phone.content()

    page = visit(game.host_link)
    press(page, button(page, "The enemy holds off"))
    page.get_by_role("link", name="GM tools").click()
    button(page, "Neighbour acts").click()
    page.get_by_role("radio", name="Pitax").check()
    page.get_by_label("Does it act by itself?").select_option(label="No")
    expect(page.locator("#foresight")).to_contain_text("stay where they are")
    press(page, button(page, "Do it"))
    assert campaign.view().state["domains"]["kingdom"]["dispositions"] == {}
