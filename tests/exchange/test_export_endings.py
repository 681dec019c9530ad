"""A file holds what its ending says."""

import pytest
from PIL import Image, ImageColor

import demesne
from demesne import Act, Refusal
from demesne.figures.maps import TERRAIN


def test_a_png_is_a_png_and_the_players_lacks_what_is_unexplored(start, tmp_path):
    campaign = start("kingdom", example="new")
    campaign.apply(Act("chart", {"hex": "K2", "terrain": "desert", "explored": True}))

    def desert(name, kind):
        demesne.export(campaign, tmp_path / name, kind, actor=campaign.player())
        with Image.open(tmp_path / name) as image:
            assert image.format == "PNG"
            counts = {colour: count for count, colour in image.convert("RGB").getcolors(2**17)}
        return counts.get(ImageColor.getrgb(TERRAIN["desert"]), 0)

    assert desert("map.png", "") > 5_000
    campaign.apply(Act("chart", {"hex": "K2", "explored": False}))
    assert desert("MAP.PNG", "map") < 100


def test_an_ending_never_gets_the_bytes_of_another_format(start, tmp_path):
    campaign, folder = start("kingdom"), tmp_path / "out"
    folder.mkdir()
    wrong = {"map": "jpg", "png": "svg", "workbook": "csv", "chronicle": "pdf", "campaign": "demesne", "journal": "md"}
    for kind, ending in wrong.items():
        with pytest.raises(Refusal, match=f"a.{ending} would not hold what its ending says"):
            demesne.export(campaign, folder / f"a.{ending}", kind)
    assert not list(folder.iterdir())
    assert demesne.export(campaign, folder / "story.txt", "chronicle") == "chronicle"
