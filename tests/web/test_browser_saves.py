"""Links and backups, as a GM handles them."""

from playwright.sync_api import expect

from demesne import Note, Play
from demesne.campaign.storage import seats, state_folder
from tests.web.browsing import button, press


def test_a_link_is_on_screen_only_while_it_is_handed_over(table, visit):
    game = table("rivals")
    gm = visit(game.host_link)
    gm.goto(f"{game.url}/players")
    for name in ("Ana", "Bo"):
        gm.get_by_label("Their name").fill(name)
        press(gm, button(gm, "Make their link"))
        expect(gm.get_by_role("img", name="QR code")).to_have_attribute("alt", f"QR code of the link for {name}")
        button(gm, "Done").click()
        expect(gm.get_by_role("img", name="QR code")).to_have_count(0)
    ana, bo = (seat.token for seat in seats.seats(game.campaign.path))
    assert "/join/" not in game.gm.page("players")

    button(gm, "Show the link for Ana").click()
    link = gm.get_by_label("The link for Ana", exact=True)
    expect(link).to_have_value(game.link(ana))
    press(gm, button(gm, "Replace it with a new link"))
    new = seats.seats(game.campaign.path)[0].token
    expect(link).to_have_value(game.link(new))
    assert [game.api(token).get("").status_code for token in (ana, new, bo)] == [401, 200, 200]


def test_a_link_made_elsewhere_works_but_is_not_shown(table):
    game = table("rivals")
    token = game.invite()
    assert [seat["token"] for seat in game.api().get("seats").json()] == [token]
    state_folder.forget_token(state_folder.digest(token))
    assert [seat["token"] for seat in game.api().get("seats").json()] == [""]
    assert "made on another computer" in game.gm.page("players/newest/link")
    assert [game.api(each).get("").status_code for each in (token, state_folder.digest(token))] == [200, 401]


def test_an_invitation_that_is_sent_again_changes_nothing(table):
    game = table("rivals")
    form = {"name": "Ana", "place": "red", "rival": "yes"}
    game.gm.form("players", 201, **form)
    before = game.campaign.path.read_bytes()
    assert "taken" in game.gm.form("players", 422, **form)["detail"]
    assert game.campaign.path.read_bytes() == before


def test_restoring_asks_first(table, visit):
    game = table("rivals")
    for command in (Play(auto=True), Play(2, auto=True), Note("Soon gone")):
        game.campaign.apply(command)
    gm = visit(game.host_link, phone=True)
    gm.goto(f"{game.url}/gm")
    gm.get_by_label("Backups").select_option(index=1)
    press(gm, button(gm, "Restore…"))
    expect(gm.get_by_role("dialog")).to_contain_text("This takes away turns 2 to 3 and 1 note.")
    button(gm, "Cancel").click()
    assert game.campaign.view().turn == 3

    press(gm, button(gm, "Restore…"))
    game.campaign.apply(Note("Written meanwhile"))
    press(gm, button(gm, "Restore it"))
    expect(gm.get_by_text("nothing was restored").first).to_be_visible()
    button(gm, "Cancel").click()

    press(gm, button(gm, "Restore…"))
    expect(gm.get_by_role("dialog")).to_contain_text("2 notes")
    press(gm, button(gm, "Restore it"))
    expect(gm.get_by_text("The backup is restored").first).to_be_visible()
    assert game.campaign.view().turn == 1
    assert "restored from a backup" in game.pages(game.invite()).page("chronicle")
