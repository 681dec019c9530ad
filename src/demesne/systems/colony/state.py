"""What a campaign of colonies remembers."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple, Self

from msgspec import Meta, Struct, field

from demesne.engine.caching import cached
from demesne.engine.calendar import ENGLISH, Calendar
from demesne.engine.state import Domain, World
from demesne.engine.tables import in_force
from demesne.systems.colony.rulings import Rulings
from demesne.systems.colony.tables import TABLES, WEEKS, Count, Positive, Quality, Tables

Goods = Literal["officers", "settlers", "mercenaries", "food", "materials", "mules", "equipment", "treasure"]
AT_THE_TABLE = 5  # the tier of site that no company enters on its own
Market = Literal["food", "materials", "population"]


class Corporation(Struct, kw_only=True):
    name: str
    wealth: int
    experience: Count = 0
    level: Positive = 1
    modifiers: dict[Market, int] = field(default_factory=lambda: {"food": 0, "materials": 0, "population": 0})
    points: Count = 0  # from levels, and not yet put into a modifier


class Officer(Struct, kw_only=True):
    name: str
    calling: str = "fighter"
    level: Positive = 1
    leadership: int = 8
    skills: dict[str, int] = {}  # in 6
    stays: bool = False  # never goes out with the company
    note: str = ""


class Job(Struct, kw_only=True):
    """One building to raise or repair."""

    kind: str
    repair: bool = False
    crew: Positive = 1  # groups
    paid: int | None = None  # the materials, once work has started
    worked: Count = 0  # days, out of the `days` that its last crew needed
    days: Positive = 1


class Lot(Struct, frozen=True):
    """Goods or people, on order or in a hold."""

    goods: Goods
    amount: Count
    quality: Quality = "average"
    kind: str = ""  # an officer's calling, a sort of mercenary, or the name of a piece of equipment
    rarity: int = 0
    pounds: Count = 0  # of one piece of equipment


class Fate(Struct, frozen=True):
    """How a voyage goes. Only the GM knows it before the ship is due."""

    weeks: int
    raids: Count = 0
    wrecked: bool = False

    @property
    def lost(self) -> bool:
        return self.wrecked or self.raids > 1


class Voyage(Struct, kw_only=True):
    bound: Literal["out", "home"]
    left: int  # the week
    distance: str
    cargo: list[Lot] = []
    shortcut: int = 0  # weeks
    delay: int = 0
    founds: str = ""  # the name of the colony that it is to found
    fate: Fate | None = None  # None until rolled


class Venture(Struct, frozen=True):
    """A further colony, for a ship to found."""

    name: str
    distance: str


class Encounter(Struct, frozen=True):
    """A test of skill, or with hit dice a fight."""

    skill: str = ""
    difficulty: int = 0
    hit_dice: int = 0
    armour: int = 0
    to_hit: int = 0
    damage: int = 0
    spell: int = 0
    human: bool = False
    supernatural: bool = False


class Site(Struct, kw_only=True):
    name: str
    distance: Count  # hexes
    tier: Annotated[int, Meta(ge=1, le=5)]
    hidden: bool = False  # the GM has placed it, and nobody has found it
    visited: bool = False
    given_up: bool = False
    haunted: Count = 0  # supernatural foes that are still to be rolled
    captives: Count = 0  # who come home once it is cleared
    encounters: list[Encounter] = []  # rolled when it is first engaged
    passed: Count = 0
    opened: Count = 0  # the encounters whose share of the treasure has been opened
    locked: Count | None = None  # treasure behind the others; None until rolled
    open: Count = 0  # treasure that only needs carrying
    refresh: int = 0  # the weeks after which its encounters return, if more than 0
    last_engaged: int = 0  # the week

    @property
    def cleared(self) -> bool:
        return 0 < len(self.encounters) <= self.opened and not self.haunted

    @property
    def promising(self) -> bool:
        """Whether a company would go to it."""
        if self.given_up and not self.open:
            return False
        return not self.hidden and self.tier != AT_THE_TABLE and (self.open > 0 or not self.cleared)


class Faction(Struct, kw_only=True):
    name: str
    kind: Literal["local", "rival", "pirate", "other"] = "local"
    distance: Count = 3
    reaction: int = 0
    strength: Positive = 10  # its war party's hit points
    armour: int = 12
    to_hit: int = 1
    damage: int = 0
    morale: int = 7
    hostile: bool = False
    attacking: bool = False  # next month
    understood: bool = False
    stores: dict[str, Count] = {}  # to plunder


class Visitor(Struct, kw_only=True):
    """A trading partner, here until the month's market closes."""

    name: str
    stock: dict[str, Count]
    demand: dict[str, str]
    rate: Count = 0  # if set, it is this whatever the demand
    event: str = ""  # the running event that brought it
    sold: list[str] = []  # to it; those goods can no longer be bought from it, and the other way round
    bought: list[str] = []


class Offer(Struct, kw_only=True):
    """A bargain put to another colony. It stands until the end of the next month."""

    to: str
    made: int  # the turn
    give: dict[str, Count]
    take: dict[str, Count]


class Party(Struct, kw_only=True):
    """Who is out with the company this month."""

    officers: list[str] = []
    mercenaries: Count = 0
    settlers: Count = 0
    mules: Count = 0
    rations: Count = 0


class StandingOrders(Struct, kw_only=True):
    # Groups at work. Farms are manned first, and factories last.
    farm: Count = 8
    mine: Count = 0
    forage: Count = 0
    build: Count = 20
    cut: Count = 0
    factory: Count = 0
    factory_uses: Literal["materials", "food"] = "materials"
    spare: Literal["cut", "forage", "idle"] = "cut"
    # The company.
    trips: Annotated[int, Meta(ge=0, le=2)] = 1
    days: Annotated[int, Meta(ge=1, le=28)] = 14
    company_officers: Count = 4
    company_mercenaries: Count = 15
    company_labourers: Count = 15
    company_mules: Count = 5
    site: str = ""  # to make for first
    drill: Literal["armour", "hit_points", "to_hit"] = "armour"  # where the mercenaries' quality shows
    # Stores and trade.
    surplus_food: Literal["discard", "keep"] = "discard"
    keep_treasure: Count = 0
    trade_with: str = ""
    # Each ship brings people and mules back up to these numbers, and this much food and materials.
    officers: Count = 5
    settlers: Count = 85
    mercenaries: Count = 15
    mules: Count = 5
    food: Count = 0
    materials: Count = 400
    quality: Quality = "average"
    haggling: Literal["then_worse", "one_grade", "every_grade"] = "then_worse"
    # The steward.
    steward: Literal["manages", "follows_orders"] = "manages"
    housing: str = "wood_hut"
    strongrooms: Count = 14
    stance: Literal["peaceful", "raider"] = "peaceful"  # a raider attacks rival colonies that look weak
    guardian: Literal["failed_checks", "every_roll"] = "failed_checks"


class Totals(Struct, kw_only=True):
    """Of a colony's whole history."""

    starved: Count = 0
    spoiled: Count = 0  # food
    stolen: Count = 0  # treasure, from the stores
    found: Count = 0  # treasure, by the company
    made: Count = 0  # treasure, by groups at work
    traded: int = 0  # treasure taken in trade, less that spent
    trips: Count = 0
    fallen: Count = 0  # of the company
    unbought: Count = 0  # lots that a ship sailed without
    ships_lost: Count = 0


class Ratings(NamedTuple):
    """What the sound buildings add up to."""

    housing: int
    armour: int
    to_hit: int
    morale: int
    hit_points: int
    merchants: int
    storage: dict[str, int]


class Colony(Domain, kw_only=True):
    corporation: str
    landed: bool = True
    first_turn: int = 1  # it opens with a chance to give orders
    # People.
    settlers: Count = 0
    mercenaries: Count = 0
    mercenary_quality: int = 0  # their mean, in hundredths of a grade
    officers: dict[str, Officer] = {}  # longest serving first
    leader: str = ""
    away: Party | None = None
    # Goods.
    food: Count = 0
    materials: Count = 0
    treasure: Count = 0
    mules: Count = 0
    equipment: dict[str, Count] = {}
    # Buildings, by kind, with the oldest kind first.
    buildings: dict[str, Count] = {}  # the sound ones
    damaged: dict[str, Count] = {}
    sturdiness: dict[str, int] = {}  # hit points that good or bad materials have added to each kind, in all
    queue: dict[str, Job] = {}
    # The route home.
    distance: str = "distant_lands"
    ship: str = "caravel"
    next_sailing: int = 0  # the week
    voyages: dict[str, Voyage] = {}
    quota_since: int = 0  # the turn
    shortfalls: Count = 0  # running
    # The country round about.
    sites: dict[str, Site] = {}
    factions: dict[str, Faction] = {}
    visitors: dict[str, Visitor] = {}
    named: dict[str, Count] = {}  # how many names of each sort it has given out
    # Orders.
    orders: StandingOrders = field(default_factory=StandingOrders)
    manifest: dict[str, Lot] = {}  # for the next ship only
    errands: dict[str, str] = {}  # what is to be done about each running event
    offers: dict[str, Offer] = {}
    replies: dict[str, bool] = {}  # to the offers of other colonies
    target: str = ""  # of an attack
    venture: Venture | None = None  # which the next ship is to make
    # The month.
    quiet_months: Count = 0
    weeks_played: Annotated[int, Meta(ge=0, le=WEEKS)] = 0
    at_work: dict[str, Count] = {}
    quarters: dict[str, Count] = {}  # of a unit, left over from a week's work
    guardian_used: int = 0  # the turn
    totals: Totals = field(default_factory=Totals)

    @cached
    def frontier(self) -> "Frontier":
        assert isinstance(self.world, Frontier)
        return self.world

    @cached
    def rulings(self) -> Rulings:
        return self.frontier.rulings

    @cached
    def tables(self) -> Tables:
        return self.frontier.figures

    @cached
    def owners(self) -> Corporation:
        return self.frontier.corporations[self.corporation]

    @cached
    def ratings(self) -> Ratings:
        housing = armour = to_hit = morale = hit_points = merchants = 0
        kinds, summed = self.tables.buildings, self.rulings.building_ratings == "summed"
        for name, count in self.buildings.items():
            kind, in_a_fight = kinds[name], count if summed else min(count, 1)
            housing += kind.housing * count
            armour += kind.armour * in_a_fight
            to_hit += kind.to_hit * in_a_fight
            morale += kind.morale * in_a_fight
            hit_points += self.hit_points_of(name) * count
            merchants += kind.merchants * count
        storage = {name: kinds[r.store].storage * self.count(r.store) for name, r in self.tables.resources.items()}
        return Ratings(housing, armour, to_hit, morale, hit_points, merchants, storage)

    def hit_points_of(self, kind: str) -> int:
        """Of one building."""
        extra = self.sturdiness.get(kind, 0)
        return self.tables.buildings[kind].hit_points + (extra and round(extra / max(1, self.standing(kind))))

    def count(self, kind: str) -> int:
        return self.buildings.get(kind, 0)

    def standing(self, kind: str) -> int:
        return self.buildings.get(kind, 0) + self.damaged.get(kind, 0)

    def add_buildings(self, kind: str, sound: int, damaged: int = 0) -> None:
        self.buildings[kind] = self.count(kind) + sound
        self.damaged[kind] = self.damaged.get(kind, 0) + damaged
        if not self.damaged[kind]:
            del self.damaged[kind]
        if not self.standing(kind):
            del self.buildings[kind]
            self.sturdiness.pop(kind, None)
        self.__dict__.pop("ratings", None)

    @property
    def population(self) -> int:
        """Everyone but the officers."""
        return self.settlers + self.mercenaries

    def groups(self, people: int) -> int:
        return -(-people // self.tables.numbers.group)

    def stock(self, resource: str) -> int:
        held: int = getattr(self, resource)
        return held

    def gain(self, resource: str, amount: int) -> None:
        setattr(self, resource, max(0, getattr(self, resource) + amount))

    def lose(self, resource: str, amount: int) -> int:
        """Returns how much there was to lose."""
        lost = min(amount, self.stock(resource))
        self.gain(resource, -lost)
        return lost

    def lacks(self, goods: Mapping[str, int]) -> str | None:
        """Why it cannot part with so much."""
        for resource, amount in goods.items():
            if amount > self.stock(resource):
                return f"That takes {amount:,} {resource}, and the colony has {self.stock(resource):,}."
        return None

    @property
    def week(self) -> int:
        """The weeks that have passed since turn 1 began."""
        return WEEKS * self.world.turn + self.weeks_played

    @property
    def sisters(self) -> list["Colony"]:
        """The corporation's living colonies, this one among them."""
        return [c for c in self.frontier.domains.values() if c.corporation == self.corporation and not c.ended]

    def inherit(self, original: Self) -> None:
        self.ratings = original.ratings

    def reckon(self) -> None:
        if self.corporation in self.frontier.corporations:
            self.promote()

    def promote(self) -> int:
        """Give the corporation the levels that its experience has earned. Returns how many."""
        owners, track = self.owners, self.tables.levels.values()
        listed = 1 + sum(needed <= owners.experience for needed in track)
        later = max(0, owners.experience - max(track)) // self.tables.corporation.later_levels
        gained = max(0, listed + later - owners.level)
        owners.level, owners.wealth, owners.points = (
            owners.level + gained,
            owners.wealth + gained,
            owners.points + gained,
        )
        return gained

    def experience_for(self, level: int) -> int:
        track = [0, *self.tables.levels.values()]
        return track[min(level, len(track)) - 1] + max(0, level - len(track)) * self.tables.corporation.later_levels


class Frontier(World[Colony], kw_only=True):
    rulings: Rulings = field(default_factory=Rulings)
    calendar: Calendar = field(default_factory=lambda: Calendar(months=ENGLISH.split(), first_year=1607))
    corporations: dict[str, Corporation] = {}

    @cached
    def figures(self) -> Tables:
        return in_force(TABLES, self)

    def date(self, turn: int) -> str:
        return self.calendar.date(turn)
