"""The house-rules page, and the form that writes a pack."""

from html.parser import HTMLParser

import pytest
from playwright.sync_api import expect

import demesne
from demesne import BringEvent
from demesne.errors import slug
from demesne.exchange.packs import example_packs
from tests.packs.everything import everything
from tests.web.conftest import browser, served, table, visit  # noqa: F401 (fixtures)

# ruff: noqa: F811

HOSTILE = "<script>alert(1)</script>"


class Inputs(HTMLParser):
    """What a browser would post from a page."""

    def __init__(self, page):
        super().__init__()
        self.values, self.open = {}, None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self.values[given["name"]] = given["value"]
        elif tag in ("select", "textarea") and "name" in given:
            self.open, self.values[given["name"]] = given["name"], ""
        elif tag == "option" and "selected" in given:
            self.values[self.open] = given["value"]

    def handle_data(self, text):
        if self.open and self.lasttag == "textarea":
            self.values[self.open] = text

    def handle_endtag(self, tag):
        self.open = None if tag in ("select", "textarea") else self.open


@pytest.mark.parametrize("system", ["kingdom", "settlement"])
def test_the_form_holds_all_of_a_rule_so_saving_it_as_it_stands_changes_nothing(table, system):
    game = table(system, packs=[everything(system), *example_packs(system)])
    chosen = {"Building Demand", "Festive Invitation", "Bad for a Settlement", "Localized Disaster"}
    assert len(game.campaign.packs()) == 1 + len(example_packs(system))
    for name, pack in game.campaign.packs().items():
        rules = [(part, rule["title"]) for part in ("events", "actions", "every_turn") for rule in pack.get(part, ())]
        rules = [(part, slug(title)) for part, title in rules if name != "book_events" or title in chosen]
        for section, item in [*rules, ("changes", "")]:
            inputs = Inputs(game.gm.page("house_rules/write", pack=name, section=section, item=item)).values
            assert "already has" in game.gm.form("house_rules/save", status=422, **inputs)["detail"], item


def test_a_pack_is_previewed_uploaded_downloaded_and_removed(table):
    game, text = table("rivals"), f"name: {HOSTILE}é\nevents: [{{title: {HOSTILE}, text: {HOSTILE}}}]"
    assert HOSTILE not in game.gm.form("house_rules/add", text=text, preview="yes")["panel"]
    assert game.campaign.packs() == {}
    assert game.gm.post("house_rules/add", files={"file": ("ours.yaml", text.encode("utf-16"))}).status_code == 200
    [name] = game.campaign.packs()
    pages = game.gm.page("house_rules") + game.gm.page(
        "house_rules/write", pack=name, section="events", item=slug(HOSTILE)
    )
    assert "&lt;script&gt;" in pages
    assert HOSTILE not in pages
    again = game.gm.get("house_rules/download", params={"pack": name}).text
    assert "already has" in game.gm.form("house_rules/add", status=422, text=again)["detail"]
    assert "line 2" in game.gm.form("house_rules/add", status=422, text="name: A\nevnts: []")["detail"]
    game.gm.form("do/RemovePack", name=name)
    assert game.campaign.packs() == {}


def test_a_player_cannot_reach_the_page_or_add_a_pack(table):
    game = table("kingdom")
    token = game.invite()
    player = game.pages(token)
    assert [player.get(path).status_code for path in ("house_rules", "house_rules/write?section=events")] == [403, 403]
    player.form("house_rules/add", status=403, example="book_events")
    command = {"command": {"type": "AddPack", "pack": {"name": "Mine"}}}
    assert "Only the GM" in game.api(token).post("commands", json=command).text
    assert game.api().post("commands", json=command).is_success
    assert list(game.campaign.packs()) == ["mine"]


def test_a_gm_writes_an_event_on_a_phone_and_forecasts_with_and_without_it(table, visit):
    game = table("rivals", rules={"preview_events": "no"})
    page = visit(game.host_link, phone=True)

    def add(name, verb):
        page.locator(f'[id="list-{name}"] > .adding select').select_option(verb)
        page.click(f'[data-edit="add {name}"]')

    page.goto(f"{game.url}/house_rules")
    page.click("#write >> text=An event")
    page.fill('[name="rule.title"]', "Fair")
    add("rule.do", "tell")
    page.fill('[name="rule.do.0.tell"]', "Second")
    add("rule.do", "check")
    page.fill('[name="rule.do.1.check.0"]', "2d6")
    page.fill('[name="rule.do.1.dc"]', "7")
    add("rule.do.1.success", "change")
    page.select_option('[name="rule.do.1.success.0.change.0.key"]', "cattle")
    page.fill('[name="rule.do.1.success.0.change.0.is"]', "1d4 + catle / 5")
    page.click('[data-edit="raise rule.do.1"]')
    expect(page.locator('[name="rule.do.1.tell"]')).to_have_value("Second")
    page.click("text=Save")
    expect(page.locator("#notices")).to_contain_text("Steps › 1 › success › 1 › change › cattle: There is no")
    page.fill('[name="rule.do.0.success.0.change.0.is"]', "1d4 + cattle / 5")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.click("text=Save")
    expect(page.locator("#pack-our_house_rules")).to_contain_text("success: Cattle +(1d4 + cattle / 5)")
    game.campaign.apply(BringEvent("Fair", dice=[7, 3]))
    assert demesne.Campaign(game.campaign.path).view().stats["cattle"] == 15
    page.click("text=Forecast with and without")
    expect(page.locator("main")).to_contain_text("Without Our house rules")
