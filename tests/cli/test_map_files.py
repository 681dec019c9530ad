from pathlib import Path

from PIL import Image

import demesne
from tests.exchange.map_files import VALE


def test_a_map_is_shown_first_and_saved_only_with_yes(run):
    run("new charter c --example blank")
    Path("vale.txt").write_text(VALE)
    campaign = demesne.Campaign("c")
    before = campaign.view().state
    shown = run.json("import c vale.txt")
    assert {each["theirs"]: each["ours"] for each in shown["meanings"]}["swamp"] == "marsh"
    assert "add --yes" in run("import c vale.txt", exits=1)
    assert campaign.view().state == before
    assert ["swamp", "1", "hex", "aquatic"] in map(
        str.split, run("import c vale.txt --terrain swamp=aquatic -y").split("\n")
    )
    assert next(hex.terrain for hex in campaign.view().atlas().hexes if hex.name == "0103") == "aquatic"


def test_a_picture_is_lined_up_by_two_hexes_and_their_pixels(run):
    run("new kingdom k --example blank")
    Image.new("RGB", (400, 300), "teal").save("vale.jpg")
    assert "as in --at C7=410,655" in run("picture k vale.jpg --at A1", exits=1)
    run("picture k vale.jpg --at a1=50,40 --at E4=290,250")
    run("export k map.svg")
    # The drawing has A1 at 60, 70, and hexes of the picture's size.
    assert '<image x="10.0" y="30.0" width="400.0" height="300.0"' in Path("map.svg").read_text()
    run("picture k --remove")
    run("export k map.svg")
    assert "<image" not in Path("map.svg").read_text()
