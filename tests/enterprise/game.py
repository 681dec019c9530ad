"""Enterprises to test rules on, played with scripted dice and answers."""

from demesne.systems.enterprise import SYSTEM
from tests.scripted import ScriptedGame

FARMLAND = {"inhabitants": 700_000, "tech_level": 9, "codes": "Ag"}
FARM = {"field": "farming", "kind": "agricultural", "planets": "Alpha", "owner": "Ann"}
RICH = 10**9


def sheet(level=5, admin=None, purse=RICH, planets=None, others=None, rivals=None, **farm):
    """Ann's Futuron Farms on Alpha, where its maximum level is 11. Keywords are its details."""
    return {
        "planets": {"Alpha": FARMLAND, "Beta": FARMLAND} | (planets or {}),
        "owners": {
            "Ann": {"purse": purse, "administration": "none" if admin is None else admin},
            "Bob": {"purse": 50_000, "administration": 2, "side": "bob"},
        },
        "enterprises": {"Futuron Farms": FARM | {"level": level, "planets": farm.pop("on", "Alpha")} | farm}
        | {name: FARM | details for name, details in (others or {}).items()},
        "rivals": {name: {"field": "farming", "planets": "Alpha"} | it for name, it in (rivals or {}).items()} or None,
    }


class Game(ScriptedGame):
    system = SYSTEM
    unwatched = ("bac", "takings")

    def __init__(self, level=5, rules=None, **details):
        super().__init__(sheet(level, **details), rules)
        self.farm = self.domain

    @property
    def purses(self):
        return [owner.purse for owner in self.world.owners.values()]

    @property
    def levels(self):
        return [enterprise.level for enterprise in self.world.domains.values()]

    def open_year(self):
        """Announce a Walkout to every enterprise that has no threat yet, and stop before the books."""
        self.stand_at("open_year")
        self.world.waiting = [name for name, each in self.world.domains.items() if not each.ended]
        self.step("open_year", [2 for name in self.world.waiting if not self.world.domains[name].threat])

    def year(self, dice, *answers):
        """A whole year. Each enterprise's first answer says whether its threat was dealt with."""
        self.open_year()
        return self.play(dice, answers)

    def income_dice(self):
        """What it would roll for income, in a quiet year for everyone."""
        self.open_year()
        for each in self.world.domains.values():
            each.dealt_with = True
        overleveled = [each.level > each.maximum for each in self.world.domains.values() if not each.ended]
        self.play([2 for over in overleveled for _ in range(1 + over)])
        return self.script.rolled[0]
