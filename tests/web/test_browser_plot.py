"""The calendar, as a GM on a laptop and a player on a phone meet it."""

from playwright.sync_api import expect

from demesne import BringEvent, Play
from tests.web.browsing import button, press


def test_the_gm_writes_an_event_moves_it_and_it_comes(table, visit):
    game = table()
    gm, ana = visit(game.host_link), visit(game.link(game.invite()), phone=True)
    gm.get_by_role("link", name="Calendar").click()
    gm.get_by_label("Turn 1 is").fill("March 44 BC")
    gm.get_by_label("Festival days").fill("The Ides: 15 March")
    press(gm, button(gm, "Change the calendar"))
    expect(ana.locator(".masthead")).to_contain_text("March 44 BC · The Ides")

    button(gm, "Write an event").click()
    gm.get_by_label("Title").fill("A <b>Comet")
    gm.get_by_label("What is read to the table").fill("It hangs over the town.")
    gm.locator("[name=value]").first.select_option("treasury")
    gm.locator("[name=amount]").first.fill("900")
    press(gm, button(gm, "Put it on the calendar"))
    expect(gm.locator("#notices")).to_contain_text("Say when it comes")
    gm.get_by_label("Or on a date").fill("May")
    press(gm, button(gm, "Put it on the calendar"))
    gm.locator("#turn-3").get_by_role("button", name="A <b>Comet").click()
    gm.get_by_label("In turn").fill("1")
    press(gm, button(gm, "Move it"))
    expect(gm.locator("#turn-1")).to_contain_text("A <b>Comet")

    game.campaign.apply(Play(auto=True))
    expect(ana.locator("#story")).to_contain_text("It hangs over the town.")
    assert game.campaign.view().stats["treasury"] > 900
    game.campaign.apply(BringEvent("bandit_activity", dice=[1], auto=True))
    expect(ana.locator("#running-bandit_activity")).to_contain_text("What ends it: A Stability check.")
