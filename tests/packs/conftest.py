import pytest

from demesne import AddPack
from demesne.exchange.packs import parse_pack
from tests.kingdom.game import Game


def pack(text, name="Ours"):
    """Its first line, which gives the name, is line 1; so the text's own first line is line 2."""
    lines = text.strip("\n").split("\n")
    margin = min(len(line) - len(line.lstrip()) for line in lines if line.strip())
    return parse_pack("\n".join([f"name: {name}", *(line[margin:] for line in lines)]), "ours.yaml")


class HouseGame(Game):
    def adopt(self, pack):
        self.kingdom = super().adopt(pack).domain
        return self


def kingdom_with(text):
    """Size 6, DC 28, scores of 20, Unrest 3 and 40 BP. Every check needs an 11."""
    return HouseGame().adopt(pack(text))


def told(report):
    return [line.text for entry in report.entries for line in entry.lines]


@pytest.fixture
def glen(start):
    """Makes a campaign of a system that has never heard of packs, with one. Three clans have 10 cattle each."""

    def glen(text):
        campaign = start("rivals", rules={"preview_events": "no"})
        campaign.apply(AddPack(pack(text)))
        return campaign

    return glen
