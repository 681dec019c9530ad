"""Spreadsheets on the browser's page for moving in."""

import re

import pytest
from playwright.sync_api import expect

import demesne
from tests.exchange.files import xlsx
from tests.web.browsing import button
from tests.web.conftest import browser, served, visit

__all__ = ["browser", "served", "visit"]

TOTALS = {"size": "4", "treasury": "12", "unrest": "0"}


def test_a_template_is_downloaded_filled_in_and_added_to_the_typed_totals(served):
    client = served.client()
    link = re.search(r'href="([^"]*/leaders.csv)"', client.page("new/kingdom"))[1]
    filled = client.get(link).content + b"Warden,Hild,3\n"
    typed = {"start": ":totals", "name": "Typed"} | {f"sheet.{name}": value for name, value in TOTALS.items()}
    assert client.post("new/kingdom", data=typed, files=[("lists", ("leaders.csv", filled))]).is_success
    view = demesne.Campaign(served.folder / "typed.demesne").view()
    assert (view.stats["treasury"], view.state["domains"]["kingdom"]["leaders"]["warden"]["name"]) == (12, "Hild")


def test_several_files_and_a_mistake_in_one(served):
    book = xlsx(Totals=list(TOTALS.items()))
    for building, says in [("Tavren", "line 2, column A: There is no building 'Tavren'"), ("Tavern", "/c/filed")]:
        files = [("file", (book.name, book.data)), ("file", ("b.csv", f"Building,Count\n{building},1".encode()))]
        assert says in served.client().post("new/kingdom", data={"start": ":file", "name": "Filed"}, files=files).text


@pytest.mark.parametrize("phone", [False, True])
def test_a_gm_mends_a_workbook_on_the_page_and_sees_what_is_understood(served, visit, tmp_path, phone):
    book = xlsx(
        Totals=[["Size", 9], ["Treasury", "#REF!"], ["Unrest", 0], ["Motto", "<b>Onward</b>"]],
        Leaders=[["Role", "Name"], ["Wardn", "Hild"], ["Royal Assassin", "Ada"], ["Jester", "Bo"]],
        Buildings=[["Building", "Count"], ["Alehouse", 2], ["Tavern", 1], ["Shrin", 1]],
    )
    (file := tmp_path / "ours.xlsx").write_bytes(book.data)
    page, name = visit(served.link, phone), f"mended{phone:d}"
    page.locator("#system-kingdom").get_by_role("link").click()
    page.get_by_role("radio", name="from files").check()
    page.get_by_label("Your workbook").set_input_files(file)
    page.get_by_label("Name", exact=True).fill(name)
    button(page, "Begin the campaign").click()
    review = page.locator("#review")
    expect(review).to_be_focused()
    expect(review).to_contain_text("5 problems")
    expect(review.get_by_role("row", name="Royal Assassin")).to_contain_text("Royal Enforcer (Name: Ada)")
    expect(review.get_by_role("row", name="<b>Onward</b>")).to_contain_text("left out")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    file.unlink()

    button(page, "Take every suggestion").click()
    expect(review).to_contain_text("3 problems")
    review.get_by_label("Alehouse").select_option("inn")
    expect(review.get_by_role("row", name="Alehouse")).to_contain_text("Inn: 2")
    review.get_by_label("Alehouse").select_option("tavern")
    review.get_by_label("Jester").select_option("(leave it out)")
    review.get_by_label("#REF!").fill("lots")
    page.keyboard.press("Enter")
    review.get_by_label("not 'lots'").fill("20")
    page.keyboard.press("Enter")
    expect(review).to_contain_text("All is ready")
    button(page, "Begin the campaign").click()
    page.wait_for_url(f"**/c/{name}*")

    kingdom = demesne.Campaign(served.folder / f"{name}.demesne").view().state["domains"]["kingdom"]
    kinds = sorted(building["kind"] for building in kingdom["settlements"]["the_capital"]["buildings"].values())
    assert (kingdom["treasury"], kinds) == (20, ["shrine", "tavern", "tavern", "tavern"])
    assert {role: each["name"] for role, each in kingdom["leaders"].items() if each["name"]} == {
        "warden": "Hild",
        "royal_enforcer": "Ada",
    }


def test_the_review_names_a_file_that_cannot_be_read_and_saves_nothing(served):
    before = set(served.folder.iterdir())
    files = [("file", ("a.yaml", b"size: [")), ("file", ("b.csv", b"Buy dice"))]
    page = served.client().post("new/colony/review", data={"start": ":file"}, files=files).text
    assert ("2 problems" in page, "a.yaml, line" in page, "b.csv has no row" in page) == (True, True, True)
    assert set(served.folder.iterdir()) == before


def test_a_problem_has_its_words_without_the_choices_for_a_page_that_shows_them(tmp_path):
    sheet = tmp_path / "ours.yaml"
    sheet.write_text("{size: 3, treasury: 1, unrest: 0, government: zzz}")
    with pytest.raises(demesne.Refusal) as refusal:
        demesne.new("kingdom", tmp_path / "k.demesne", sheet=sheet)
    [problem] = refusal.value.problems
    assert problem.brief == "There is no form of government 'zzz'."
    assert problem.why.startswith(f"{problem.brief} Choose from: feudal_monarchy")
