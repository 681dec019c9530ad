"""The GM brings an adventure home, and a player rolls on their phone."""

from playwright.sync_api import expect

from tests.web.browsing import button, press


def test_the_gm_sees_an_annexations_burden_first_and_a_player_rolls_the_check_that_follows(table, visit):
    game = table(example="midgame")
    dc, page = game.campaign.view().stats["control_dc"], visit(game.host_link)
    page.get_by_role("link", name="GM tools").click()

    button(page, "Annex").click()
    page.get_by_label("Which hexes").fill("2 hexes")
    page.get_by_label("Settlements").fill("Varnhold: house")
    page.get_by_label("They join willingly").check()
    expect(page.locator("#foresight")).to_contain_text(f"Control DC is now {dc + 3} (it was {dc})")
    press(page, button(page, "Do it"))
    assert game.campaign.view().stats["control_dc"] == dc + 3

    form = page.locator("#add-modifier")
    form.locator("[name=target]").select_option(label="Defense")
    form.locator("[name='scope.defense']").select_option(label="Varnhold")
    form.get_by_label("Amount").fill("2")
    press(page, button(page, "Add the modifier"))
    *_, effect = game.campaign.view().state["domains"]["kingdom"]["effects"].values()
    assert effect["target"] == "defense:varnhold"

    button(page, "Call check").click()
    page.get_by_role("radio", name="Stability check").check()
    page.get_by_label("Why, for the chronicle (optional)").fill("The dam groans")
    expect(page.locator("#foresight")).to_contain_text("The dam groans")
    press(page, button(page, "Do it"))
    phone = visit(game.link(game.invite()), phone=True)
    expect(phone.locator("main")).to_contain_text("The dam groans")
    press(phone, button(phone, "Let Demesne roll"))
    assert game.campaign.rolls(1)[0].key.startswith("Stability check")


def test_what_was_typed_outlasts_a_change_of_mind_about_the_gift(table, visit):
    game = table(example="midgame")
    treasury, page = game.campaign.view().stats["treasury"], visit(game.host_link)
    page.goto(f"{game.url}/gm")
    button(page, "Grant").click()
    page.get_by_role("radio", name="A sum").check()
    page.get_by_label("How much").fill("20")
    page.get_by_label("Why, for the chronicle (optional)").fill("The hoard")
    page.get_by_role("radio", name="A building").check()
    expect(page.get_by_label("How much")).to_have_count(0)
    page.get_by_role("radio", name="A sum").check()
    expect(page.locator("#foresight")).to_contain_text("20 BP: The hoard")
    expect(page.get_by_label("How much")).to_have_value("20")
    press(page, button(page, "Do it"))
    assert game.campaign.view().stats["treasury"] == treasury + 20
