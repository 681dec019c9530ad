"""The house-rule forms lose nothing: not to a second tab, a form sent twice, or a new name."""

import re

import pytest
from playwright.sync_api import expect

from demesne import Act, AddPack, BringEvent, RemovePack
from demesne.exchange.packs import table_pack
from demesne.web.pack_editor.merging import Merge
from tests.packs.conftest import pack
from tests.packs.test_pages import Inputs
from tests.web.conftest import browser, served, table, visit  # noqa: F401 (fixtures)

# ruff: noqa: F811

AERIE = "catalogue: {buildings: {Aerie: {cost: 5, stability: 3}, Shed: {cost: 1}}}"
WOLVES = "events: [{title: Wolves, text: Howls., continues: yes, do: {change: {cattle: -1}}}]"
ROWS = [(1, 2, "Rain", "Wet."), (3, 3, "Hail", "Hard."), (4, 6, "Sun", "Dry.")]


class Tab:
    def __init__(self, game, section, item="", pack="ours"):
        self.game = game
        self.inputs = Inputs(game.gm.page("house_rules/write", pack=pack, section=section, item=item)).values

    def type(self, typed):
        self.inputs |= {f"rule.{name}": text for name, text in typed.items()}
        return self

    def save(self, status=200, **buttons):
        return self.game.gm.form("house_rules/save", status=status, **self.inputs, **buttons)

    def resolve(self, keep, **buttons):
        panel = self.save(409, **buttons)["clash"]
        return self.save(keep=re.search(f'value="({keep} \\w+)"', panel)[1], **Inputs(panel).values)


def another_building(name, cost):
    return {"catalogue.0.is": "3", "catalogue.0.is.2.key": name, "catalogue.0.is.2.is.cost": cost}


def buildings(game):
    rows = game.campaign.packs()["ours"]["catalogue"]["buildings"]
    return {row["name"]: row["cost"] for row in rows.values()}


def events(game, name="ours"):
    return {event["title"]: event.get("text") for event in game.campaign.packs()[name].get("events", ())}


def test_lists_of_words_merge_as_sets_and_lists_of_steps_do_not():
    merge = Merge(keep_typed=True)
    assert merge.merged(["a", "b", "c"], ["a", "c", "d"], ["b", "c", "e"]) == ["c", "e", "d"]
    assert merge.clashes == []
    assert merge.merged({"do": [{"a": 1}]}, {"do": [{"a": 2}]}, {"do": [{"a": 3}]}) == {"do": [{"a": 2}]}
    assert merge.clashes == [(("do",), [{"a": 2}], [{"a": 3}])]


def test_two_catalogue_forms_keep_each_others_work_and_each_can_be_sent_twice(table):
    game = table(packs=[pack(AERIE)])
    first = Tab(game, "changes").type(another_building("Sky Dock", "7") | {"catalogue.0.is.0.key": "Great Aerie"})
    first.type({"formulas": "1", "formulas.0.key": "tax", "formulas.0.is": "usual + 1", "name": "Our laws"})
    second = Tab(game, "changes").type(another_building("Kennel", "2") | {"catalogue.0.is.0.is.cost": "6"})
    first.save()
    second.save()
    assert buildings(game) == {"Great Aerie": 6, "Shed": 1, "Sky Dock": 7, "Kennel": 2}
    saved = game.campaign.packs()
    assert (saved["ours"]["name"], saved["ours"]["formulas"]) == ("Our laws", {"tax": "usual + 1"})
    assert [tab.save()["notices"] for tab in (first, second)] == [["That is already saved."]] * 2
    assert game.campaign.packs() == saved


def test_forms_that_were_opened_before_the_pack_existed_add_to_it(table):
    game = table()
    tabs = [Tab(game, "changes", pack="Ours") for _ in range(2)]
    for tab, name in zip(tabs, ("Aerie", "Shed"), strict=True):
        tab.type({"catalogue": "1", "catalogue.0.key": "buildings", "catalogue.0.is": "1"})
        tab.type({"catalogue.0.is.0.key": name, "catalogue.0.is.0.is.cost": "1"}).save()
    assert buildings(game) == {"Aerie": 1, "Shed": 1}


@pytest.mark.parametrize(("keep", "cost"), [("typed", 9), ("saved", 8)])
def test_a_clash_saves_nothing_until_the_gm_has_chosen(table, keep, cost):
    game = table(packs=[pack(AERIE)])
    late = Tab(game, "changes").type(another_building("Kennel", "2") | {"catalogue.0.is.0.is.cost": "9"})
    Tab(game, "changes").type({"catalogue.0.is.0.is.cost": "8"}).save()
    assert "Catalogue › buildings › aerie › cost" in late.save(409)["detail"]
    late.save(409, keep="typed of-an-earlier-clash")
    assert buildings(game) == {"Aerie": 8, "Shed": 1}
    late.resolve(keep)
    assert buildings(game) == {"Aerie": cost, "Shed": 1, "Kennel": 2}


def test_a_building_that_is_renamed_in_the_form_stays_built(table):
    game = table(example="midgame")
    game.campaign.apply(AddPack(pack(AERIE)))
    capital = game.campaign.view().state["domains"]["kingdom"]["capital"]
    game.campaign.apply(Act("build", {"settlement": capital, "building": "aerie"}, overrule=True))
    Tab(game, "changes").type({"catalogue.0.is.0.key": "Sky Hall"}).save()
    before = game.campaign.view().stats["stability"]
    Tab(game, "changes").type({"catalogue.0.is.0.key": "Roost", "catalogue.0.is.0.is.stability": "5"}).save()
    assert game.campaign.view().stats["stability"] == before + 2
    assert "Roost" in game.gm.page("sheet")


def test_two_forms_of_one_running_event_are_merged_whatever_it_is_now_called(table):
    game = table("rivals", packs=[pack(WOLVES)])
    game.campaign.apply(BringEvent("Wolves"))
    late = Tab(game, "events", "wolves").type({"text": "Snarls."})
    Tab(game, "events", "wolves").type({"title": "Wargs"}).save()
    late.save()
    assert events(game) == {"Wargs": "Snarls."}
    assert game.campaign.view().running()[0].rows[0][0] == "Wargs"


@pytest.mark.parametrize("section", ["events", "actions", "every_turn"])
def test_a_new_rule_that_is_sent_twice_is_added_once(table, section):
    game = table("rivals")
    tab = Tab(game, section, pack="Ours").type({"title": "Fair", "do": "1", "do.0": "event", "do.0.event": "Murrain"})
    tab.save()
    assert tab.save()["notices"] == ["That is already saved."]
    Tab(game, section, "fair").type({"title": "Market"}).save()
    tab.save(409)
    assert [rule["title"] for rule in game.campaign.packs()["ours"][section]] == ["Market"]
    Tab(game, section).type({"title": "Fair"}).save()
    assert [rule["title"] for rule in game.campaign.packs()["ours"][section]] == ["Market", "Fair"]


def test_deleting_and_changing_one_rule_is_a_clash_either_way_round(table):
    game = table("rivals", packs=[pack(WOLVES)])
    deleting, changing = Tab(game, "events", "wolves"), Tab(game, "events", "wolves").type({"text": "Snarls."})
    changing.save()
    deleting.resolve("typed", delete="yes")
    deleting.save(delete="yes")
    assert events(game) == {}
    game.campaign.apply(RemovePack("ours"))
    changing.resolve("typed")
    assert events(game) == {"Wolves": "Snarls."}


def test_joined_rows_can_be_renamed_and_deleted(table):
    game = table("rivals", rules={"preview_events": "no"})
    game.campaign.apply(AddPack(table_pack("Weather", "1d6", ROWS, instead=False)))
    Tab(game, "events", "rain", "weather").type({"title": "Drizzle"}).save()
    Tab(game, "events", "weather", "weather").type({"title": "Skies"}).save()
    Tab(game, "events", "sun", "weather").save(delete="yes")
    door = game.campaign.packs()["weather"]["events"][0]
    assert (door["weight"], door["dice"], list(door["table"])) == (2, "1d6", ["1-2", "3"])
    report = game.campaign.apply(BringEvent("Skies", dice=[2], auto=True))
    assert "Drizzle: Wet." in [line.text for entry in report.entries for line in entry.lines]
    for row in ("rain", "hail"):
        Tab(game, "events", row, "weather").save(delete="yes")
    assert events(game, "weather") == {}


def test_an_event_that_a_step_brings_on_is_not_deleted(table):
    game = table("rivals", packs=[pack("events: [A, {title: B, do: {event: A}}]")])
    assert "A step of B brings on A" in Tab(game, "events", "a").save(422, delete="yes")["detail"]


def test_a_clash_is_shown_below_what_was_typed_on_a_phone(table, visit):
    game = table("rivals", packs=[pack(WOLVES)])
    page = visit(game.host_link, phone=True)
    page.goto(f"{game.url}/house_rules/write?pack=ours&section=events&item=wolves")
    page.fill('[name="rule.text"]', "Snarls.")
    Tab(game, "events", "wolves").type({"title": "Wargs", "text": "<b>Yelps</b>"}).save()
    page.click("text=Save")
    expect(page.locator("#clash")).to_contain_text("<b>Yelps</b>")
    expect(page.locator('[name="rule.text"]')).to_have_value("Snarls.")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.click("text=Keep mine")
    expect(page.locator("#pack-ours")).to_contain_text("Wargs")
    assert events(game) == {"Wargs": "Snarls."}


def test_a_stat_and_an_edict_are_written_and_renamed_in_the_form(table, visit):
    game = table(packs=[pack("stats: [{title: Doom, secret: yes}]")])
    page = visit(game.host_link)
    page.goto(f"{game.url}/house_rules")
    page.click("#pack-ours >> text=A stat or resource")
    page.fill('[name="rule.title"]', "Timber")
    page.fill('[name="rule.start"]', "many")
    page.click("text=Save")
    expect(page.get_by_text("Start: 'start' must be")).to_be_visible()
    page.fill('[name="rule.start"]', "5")
    page.click("text=Save")
    page.click("#pack-ours >> text=An edict")
    typed = {"title": "Curfew", "levels.0.title": "Lifted", "levels.1.title": "Strict"}
    for name, text in typed.items():
        page.fill(f'[name="rule.{name}"]', text)
    page.click('[data-edit="add rule.levels.1.modifier"]')
    page.select_option('[name="rule.levels.1.modifier.0.key"]', "timber")
    page.fill('[name="rule.levels.1.modifier.0.is"]', "2")
    page.click("text=Save")
    expect(page.locator("#pack-ours")).to_contain_text("Strict: Timber +2.")
    game.campaign.apply(Act("curfew", {"level": "strict"}, overrule=True))
    Tab(game, "edicts", "curfew").type({"levels.1.title": "Harsh"}).save()
    Tab(game, "stats", "timber").type({"title": "Oak"}).save()
    parts = game.campaign.view().why("oak").parts
    assert [(part["label"], part["amount"]) for part in parts] == [("On the books", 5), ("Curfew (Harsh)", 2)]
