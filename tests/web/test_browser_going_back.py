"""Undo, notes, proposals and waiting dice, as a GM on a laptop and a player on a phone meet them."""

import re

from playwright.sync_api import expect

from demesne import Actor, BringEvent, Draft, Note, Play
from tests.web.browsing import button, press

ANA = Actor("Ana", proposes=True)


def test_a_proposal_is_approved_or_turned_down_and_its_author_sees_which(table, visit):
    game = table()
    game.campaign.apply(Play())
    gm, ana = visit(game.host_link), visit(game.link(game.invite(proposes=True)), phone=True)
    for action in ("claim", "prepare_site"):
        game.campaign.apply(Draft(action, {"hex": "H7"}), ANA)
    expect(ana.locator(".history")).to_contain_text("drafting Prepare site")
    expect(gm.locator("#draft > li").first).to_contain_text("Ana")
    press(gm, button(gm, "Approve Claim"))
    expect(ana.locator(".vitals")).to_contain_text("48 if all is approved")
    gm.locator(".refusing summary").click()
    gm.get_by_label("Why, for the player").fill("Too soon")
    press(gm, button(gm, "Turn it down"))
    expect(ana.locator("#decided")).to_contain_text("Too soon")
    game.campaign.apply(BringEvent("festival_invitation", dice=[3], overrule=True))
    press(ana, button(ana, "Yes"))
    expect(gm.locator("#proposed-answers")).to_contain_text("Ana proposes Yes")
    press(gm, button(gm, "Approve Yes"))
    expect(ana.locator("#decided")).to_contain_text("Approved and carried out")


def test_going_back_says_what_will_go_and_the_orders_wait_for_their_turns(table, visit):
    game = table()
    for tax in ("light", "heavy", "normal"):
        game.campaign.apply(Draft("edicts", {"taxation": tax}))
        game.campaign.apply(Play(auto=True))
        game.campaign.apply(Note(f"Taxes were {tax}."))
    gm = visit(game.host_link)
    gm.get_by_role("link", name="GM tools").click()
    gm.get_by_label("Go back to the end of turn").fill("1")
    press(gm, button(gm, "Go back…"))
    expect(gm.locator("#panel")).to_contain_text("turns 2 to 3")
    assert game.campaign.view().turn == 3
    gm.locator("#go-back .primary").click()
    expect(gm.locator("#later")).to_contain_text("Turn 3")
    expect(gm.locator("#draft")).to_contain_text("Heavy")


def test_a_player_changes_deletes_and_brings_back_their_note(table, visit):
    game = table()
    game.campaign.apply(Note("The GM's own."))
    ana = visit(game.link(game.invite(proposes=True)), phone=True)
    ana.get_by_role("link", name="Chronicle", exact=True).click()
    ana.get_by_text("Write a note").click()
    ana.get_by_label("Your note").fill("A <b>trol.")
    press(ana, button(ana, "Add to the chronicle"))
    ana.locator("summary", has_text="trol.").click()
    ana.get_by_text("Change this note").click()
    ana.get_by_label("The note", exact=True).fill("A <b>troll.")
    press(ana, button(ana, "Save"))
    expect(ana.locator(".said.note").last).to_have_text("Note by Ana: A <b>troll.")
    press(ana, button(ana, "Delete"))
    expect(ana.locator(".said.note")).to_have_count(1)
    press(ana, button(ana, "Undo deleting a note"))
    expect(ana.locator(".said.note")).to_have_count(2)


def test_waiting_dice_show_and_can_be_dropped(table, visit):
    game = table()
    game.campaign.apply(Play(dice=[10, 50]))
    gm = visit(game.host_link)
    expect(gm.locator("#waiting-dice")).to_contain_text("50")
    press(gm, button(gm, "Drop them"))
    expect(gm.locator("#waiting-dice")).to_have_count(0)


def test_an_order_whose_answer_was_lost_is_drafted_once_when_it_is_sent_again(table, visit):
    game = table()
    gm = visit(game.host_link)
    gm.locator("[data-panel*='order/edicts']").click()
    gm.locator("[name='fields.taxation']").select_option("heavy")
    gm.route(
        "**/do/Draft", lambda route: (route.fetch(headers={**route.request.all_headers()}), route.abort()), times=1
    )
    press(gm, button(gm, "Add to the draft"))
    expect(gm.locator("#draft > li")).to_have_count(1)
    expect(gm.locator("[name='fields.taxation']")).to_have_attribute("data-today", "heavy")  # the form is redrawn too
    press(gm, button(gm, "Add to the draft"))
    expect(gm.locator("#notices")).to_contain_text("already done")
    assert len(game.campaign.view().drafted) == 1


def test_an_undo_button_does_only_what_it_says(table):
    game = table()
    game.campaign.apply(Note("First."))
    named = re.search(r'name="undo" value="([^"]*)"', game.pages().page())[1]
    game.campaign.apply(Draft("claim", {"hex": "H7"}))
    game.pages().form("do/Undo", status=409, undo=named)
    assert len(game.campaign.view().drafted) == 1
