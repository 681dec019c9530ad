"""Spreadsheets on the browser's page for moving in."""

import re

import demesne
from tests.exchange.files import xlsx
from tests.web.conftest import served

__all__ = ["served"]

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
    for building, says in [("Tavren", "line 2: There is no building 'Tavren'"), ("Tavern", "/c/filed")]:
        files = [("file", (book.name, book.data)), ("file", ("b.csv", f"Building,Count\n{building},1".encode()))]
        assert says in served.client().post("new/kingdom", data={"start": ":file", "name": "Filed"}, files=files).text
