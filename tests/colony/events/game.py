"""The settled start, watched for whatever an event can move, with ways to see what an effect does."""

from demesne.systems.colony.rules import factions, market, sites
from demesne.systems.colony.state import Fate, Lot, Party, Visitor, Voyage
from tests.colony import game
from tests.scripted import difference

PASS, FAIL = 2, 12  # on 2d6
HIT, MISS = 20, 1
HERONS, OTTERS = "heron_people", "otter_clans"
DERIVED = ("mercenaries", "hit_points", "housing", "food_storage", "materials_storage", "treasure_storage")


class Game(game.Game):
    """No ship leaves home unless a test sends it, and none meets with anything at sea."""

    unwatched = (*game.Game.unwatched, *DERIVED)

    def __init__(self, rules=None, **sections):
        rules = {"voyage_events": "off", "interlopers": "faction"} | (rules or {})
        super().__init__(rules, **{"next_sailing": 500} | sections)
        self.colony.orders.surplus_food = "keep"

    @property
    def stats(self):
        colony = self.colony
        return super().stats | {
            "sound": sum(colony.buildings.values()),
            "damaged": sum(colony.damaged.values()),
            "sites": len(colony.sites),
            "factions": len(colony.factions),
            **{key: factions.standing(colony, key) if key in colony.factions else 0 for key in (HERONS, OTTERS)},
        }

    def month(self, *dice, answers=(), picks=()):
        """Skip to the next step 1, and let the running events act. The result includes what wore off."""
        before = self.stats
        self.skip_to("old_troubles")
        self.step("old_troubles", dice, answers, picks)
        return difference(before, self.stats, self.unwatched)

    def drawn(self, roll, *dice, answers=(), picks=()):
        """An event that the table gives, and not the GM."""
        return self.step("check_for_event", [12, roll, *dice], answers, picks)

    def order(self, how):
        """An errand for the oldest running event."""
        self.do("deal_with", trouble=next(iter(self.colony.events)), how=how)

    def hunt(self, *dice):
        """Send the company against the oldest running event."""
        self.order("fight")
        return self.step("send_company", dice)

    def send_out(self):
        """The standard company is away."""
        self.skip_to("check_for_event")
        self.colony.away = Party(officers=["bram", "cecily", "duarte", "edda"], mercenaries=15, settlers=15, mules=5)

    def harvest(self, *dice):
        self.step("build")
        return self.step("collect", dice)

    def at_sea(self, weeks, bound="out", **cargo):
        """A ship that is due so many weeks after this month began."""
        lots = [Lot(goods, amount) for goods, amount in cargo.items()]
        voyage = Voyage(bound=bound, left=self.colony.week, distance="distant_lands", cargo=lots, fate=Fate(weeks))
        self.colony.voyages[f"ship_{len(self.colony.voyages)}"] = voyage

    def ship(self, *dice, **cargo):
        """A ship from home arrives at the next step 6. If it takes treasure away, its weeks at sea are rolled."""
        self.skip_to("ships")
        self.at_sea(1, **cargo)
        self.colony.quota_since = self.world.now
        return self.step("ships", dice)

    def rates(self, visitor=None):
        """What a treasure costs in food and in materials, sold to a merchant of standard demand unless to another."""
        visitor = visitor or Visitor(name="", stock={}, demand={"food": "standard", "materials": "standard"})
        return [market.rate(self.colony, visitor, goods, selling=True) for goods in ("food", "materials")]

    @property
    def visitor(self):
        (visitor,) = self.colony.visitors.values()
        return visitor

    @property
    def site(self):
        (site,) = sites.known(self.colony).values()
        return site

    @property
    def newest_faction(self):
        return list(self.colony.factions.values())[-1]

    @property
    def leader(self):
        return self.colony.officers[self.colony.leader]

    @property
    def stand_in(self):
        """The answer that the latest question takes when nobody is there to ask."""
        return self.script.questions[-1].default


def people(change):
    return {"population": change}


def harvest(food=0, materials=0, treasure=0):
    """What 8 groups farm and 12 cut, and so much more."""
    return {"food": 480 + food, "materials": 240 + materials} | ({"treasure": treasure} if treasure else {})
