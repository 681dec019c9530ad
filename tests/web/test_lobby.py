"""Starting, moving in, and taking campaigns in and out."""

import pytest

import demesne
from demesne.campaign.commands import Note, Play
from demesne.engine.run.registry import load_system
from tests.conftest import SHEETS
from tests.web.served import SYSTEMS


def opened(served, done):
    return demesne.Campaign(served.folder / f"{done['go'].split('/')[2]}.demesne")


def test_the_wizard_takes_a_name_rulings_and_themes(served):
    choices = {"start": "three", "name": "../Clan Mór", "rules.loot": "two", "rules.referee": "", "without": "disease"}
    done = served.client().form("/new/rivals", 201, then="names", **choices)
    assert done["go"] == "/c/clan_m%C3%B3r/names"
    view = demesne.Campaign(served.folder / "clan_mór.demesne").view()
    assert (view.name, view.state["rulings"], view.settings.skip_themes) == (
        "../Clan Mór",
        {"loot": "two"},
        ["disease"],
    )
    served.client().form(done["go"], **{"values.domains.blue.name": "Azure", "values.domains.red.cattle": "99"})
    view = demesne.Campaign(served.folder / "clan_mór.demesne").view()
    assert (view.domains[1], view.stats["cattle"]) == ("Azure", 10)


@pytest.mark.parametrize("system", [name for name in SYSTEMS if load_system(name).blanks])
def test_every_system_moves_in_from_the_totals_that_its_form_suggests(served, system):
    blanks = [blank for section in load_system(system).blanks.values() for blank in section]
    page = served.client().page(f"/new/{system}")
    assert all(f'name="sheet.{blank.path}"' in page for blank in blanks)
    typed = {f"sheet.{blank.path}": blank.example for blank in blanks}
    view = opened(served, served.client().form(f"/new/{system}", 201, start=":totals", name="Ours", **typed)).view()
    totals = {
        blank.path: int(blank.example.replace(",", ""))
        for blank in blanks
        if blank.example[-1:].isdigit() and blank.path in view.stats
    }
    assert view.name == "Ours"
    assert totals.items() <= view.stats.items()


def test_a_mistyped_total_is_named_and_leaves_no_file(served):
    typed = {f"sheet.{b.path}": b.example for section in load_system("kingdom").blanks.values() for b in section}
    refused = served.client().form("/new/kingdom", 422, start=":totals", name="Typo", **typed | {"sheet.size": "3o"})
    assert "Size" in refused["detail"]
    assert "'3o'" in refused["detail"]
    assert not (served.folder / "typo.demesne").exists()


def test_a_typed_sheet_is_read_as_windows_saves_it(served, tmp_path):
    sheet = SHEETS / "kingdom" / "totals-only.yaml"
    saved = sheet.read_text(encoding="utf-8").replace("\n", "\r\n").encode("utf-16")
    done = served.client().post("/new/kingdom", data={"start": ":file"}, files={"file": ("ours.yaml", saved)}).json()
    assert opened(served, done).view().stats == demesne.new("kingdom", tmp_path / "k", sheet=sheet).view().stats


def test_a_download_uploads_again_with_its_history_and_without_its_tokens(served, table):
    game = table("rivals")
    game.campaign.apply(Play(2, auto=True))
    token, file = game.invite(), served.client().get(f"/download/{game.name}").content
    copy = opened(served, served.client().post("/upload", files={"file": (f"{game.name}.demesne", file)}).json())
    assert copy.path != game.campaign.path
    assert copy.log() == game.campaign.log()
    assert served.client(token).get(f"/c/{copy.path.stem}").status_code == 401


def test_an_upload_that_is_no_campaign_is_refused_by_its_own_name(served):
    before = set(served.folder.iterdir())
    response = served.client().post("/upload", files={"file": ("holiday.jpg", b"\xff\xd8" * 400)})
    assert (response.status_code, response.json()["detail"].split()[0]) == (422, "holiday.jpg")
    assert set(served.folder.iterdir()) == before


def test_a_branch_goes_its_own_way(served, table):
    game = table("rivals")
    branch = served.client().form(f"/branch/{game.name}", 201)
    served.client().form(f"{branch['go']}/do/Play", auto="yes")
    assert (opened(served, branch).view().turn, game.campaign.view().turn) == (1, 0)


def test_a_damaged_campaign_is_listed_with_its_backups_and_can_be_restored(served, table):
    game = table("rivals")
    game.campaign.apply(Note("Before the flood"))
    game.campaign.path.write_bytes(b"ruined" * 100)
    assert f'action="/restore/{game.name}"' in served.client().page("/")
    served.client().form(f"/restore/{game.name}", seen="")
    assert "Before the flood" in game.gm.page("chronicle")
