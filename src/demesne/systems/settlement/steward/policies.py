"""What the steward studies and makes under each focus, and the margins that it keeps."""

from msgspec import Struct

from demesne.systems.settlement.tables import INFLUENCE, MILITARY, TECHNOLOGY

WORKING_CAPITAL = 400  # about what a good week on two projects costs
WORST_ROLL_NEEDED = 13  # it does not attack with less than 2 chances in 5


class Policy(Struct, frozen=True):
    field: str
    stat: str
    wishes: list[str]


_MINE = ["smelter_i", "mining_tools"]
POLICIES = {
    "mining": Policy(
        "mining",
        TECHNOLOGY,
        [*_MINE, "smelter_ii", "infirmary", "market_hall", "workshop", "smelter_iii", "shrine", "aqueduct"],
    ),
    "trade": Policy("mining", INFLUENCE, [*_MINE, "market_hall", "smelter_ii", "workshop", "smelter_iii"]),
    "defense": Policy(
        "fortification",
        MILITARY,
        ["watchtower", *_MINE, "armor_i", "walls", "barracks", "infirmary", "shrine", "smelter_ii", "armor_ii"],
    ),
}
