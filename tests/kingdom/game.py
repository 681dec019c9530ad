"""A kingdom to test rules on, played with scripted dice and answers."""

from demesne.campaign.handlers.overrides import edited
from demesne.systems.kingdom import SYSTEM
from demesne.systems.kingdom.rules.checks import kingdom_test
from demesne.systems.kingdom.tables import SCORES
from tests.scripted import ScriptedGame, difference

PASS, FAIL = 20, 1


def npc(name, **more):
    return {
        "name": name,
        "modifier": 2,
        "pc": False,
        "class": "expert",
        "level": 5,
        "diplomacy": 5,
        "married": False,
    } | more


#      C     D     E
#     C3          E3
#     C4    D3    E4
#     C5    D4    E5
#           D5
HEXES = {
    "D4": "plains, river, road",  # Stagfall
    "D3": "plains, river, farm, road",
    "C4": "plains, farm",
    "C5": "hills, mine",
    "D5": "forest",
    "E4": "plains",  # Oxford
    "E5": "plains, unclaimed",
    "E3": "forest, unclaimed",
    "C3": "hills, unexplored",
}
# Size 6 and two districts make DC 28. With scores of 20 and Unrest 3, every check needs an 11.
SHEET = {
    "name": "Testmark",
    "turn": 13,
    "complete": True,
    "alignment": "NG",
    "party_level": 5,
    "economy": 20,
    "loyalty": 20,
    "stability": 20,
    "unrest": 3,
    "treasury": 40,
    "event_last_month": False,
    "leaders": {
        "ruler": npc("Ada", pc=True, modifier=4, diplomacy=10),
        **{
            role: npc(role.title())
            for role in (
                "councilor",
                "general",
                "grand_diplomat",
                "high_priest",
                "magister",
                "marshal",
                "spymaster",
                "treasurer",
                "warden",
            )
        },
    },
    "hexes": HEXES,
    "settlements": {
        "Stagfall": {"hex": "D4", "buildings": {"house": "a1", "inn": "b1"}},
        "Oxford": {"hex": "E4", "buildings": {"house": "a1"}},
    },
    "neighbours": {
        "Brevoy": {"size": 20, "economy": 50, "stability": 40, "alignment": "NG"},
        "Pitax": {"size": 10, "economy": 30, "stability": 20, "alignment": "CN"},
    },
}


def towns(capital=None, other=None):
    """The two settlements with these buildings instead, as in `towns({"temple": "c3-d3"})`."""
    return {"Stagfall": {"hex": "D4", "buildings": capital or {}}, "Oxford": {"hex": "E4", "buildings": other or {}}}


class Game(ScriptedGame):
    """Stands in the Event phase of turn 13. Keywords replace sections of SHEET, and None leaves one out."""

    system = SYSTEM
    never_skipped = ("set_limits",)
    unwatched = ("population",)

    def __init__(self, rules=None, **sections):
        super().__init__(SHEET | sections, rules)
        self.kingdom = self.domain
        self.kingdom.orders.adventurers = "never"
        self.stand_at("take_stock")

    @property
    def stats(self):
        """The stats, and under `economy_checks` and so on, the modifier on each kind of check."""
        figures = super().stats
        bonuses = {name: kingdom_test(self.kingdom, name).bonus - figures[name] + figures["unrest"] for name in SCORES}
        return figures | {f"{name}_checks": bonus for name, bonus in bonuses.items()}

    def edit(self, path, value):
        """As the GM's `set` does."""
        self.world, _ = edited(self.world, "kingdom", path, str(value))
        self.kingdom = self.domain = self.world.domains["kingdom"]

    def buildings(self, town="stagfall"):
        return sorted(building.kind for building in self.kingdom.settlements[town].buildings.values())

    def month(self, dice=(), answers=(), picks=()):
        """Skip to the next Event phase, in which nothing new happens. The result includes what wore off."""
        before = self.stats
        self.step("roll_for_event", [100, *dice], answers, picks)
        return difference(before, self.stats, self.unwatched)
