"""A colony to test rules on, played with scripted dice and answers."""

from demesne.systems.colony import SYSTEM
from demesne.systems.colony.stats import TOTALS
from tests.scripted import ScriptedGame

BUILDINGS = {"wood_hut": 20, "granary": 14, "farm": 8, "palisade": 2, "warehouse": 1, "strongroom": 1}
SETTLED = {
    "name": "Hope",
    "settlers": 85,
    "mercenaries": 15,
    "officers": {"Anne": {"level": 3}, "Bram": None, "Cecily": None, "Duarte": None, "Edda": None},
    "mules": 5,
    "food": 600,
    "materials": 75,
    "buildings": BUILDINGS,
    "factions": {
        "the Heron People": {"distance": 1, "strength": 12},
        "the Otter Clans": {"distance": 3, "strength": 8},
    },
    "orders": {"trips": 0},
}


class Game(ScriptedGame):
    """The settled start before turn 1, on even ground, with the company at home. Keywords replace its sections."""

    system = SYSTEM
    never_skipped = ("close_month",)
    unwatched = tuple(stat.id for stat in TOTALS)

    def __init__(self, rules=None, **sections):
        super().__init__(SETTLED | {"map": "blank"} | sections, {"battles": "rolled"} | (rules or {}))
        self.colony = self.domain

    def strike(self, roll, *dice, answers=(), picks=()):
        """An event, at the next event check."""
        if self.world.step != "check_for_event":
            self.skip_to("check_for_event")
        return self.event(roll, dice, answers, picks)

    @property
    def told(self):
        return " ".join(self.script.lines)
