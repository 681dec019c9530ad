"""What a campaign of mining settlements remembers."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Self

from msgspec import Meta, field

from demesne.engine.caching import cached
from demesne.engine.state import Domain, Effect, World, sees
from demesne.engine.tables import Catalogue, every_entry, in_force
from demesne.engine.typed import titled
from demesne.systems.settlement.derived.totals import Means, means_of
from demesne.systems.settlement.records import (
    DeclaredOrder,
    Holding,
    Outsider,
    Project,
    StandingOrders,
    Threat,
    Week,
)
from demesne.systems.settlement.rulings import Rulings
from demesne.systems.settlement.tables import TABLES, TOP_TIER, YEAR, Count, Gives, Item, Positive, Tables

ABANDONED = "abandoned"

TierNumber = Annotated[int, Meta(ge=1, le=TOP_TIER)]


class Settlement(Domain, kw_only=True):
    people: str = ""
    founder: str = ""
    mine: str = "iron"
    military: Positive = 10
    flexibility: Positive = 10
    resistance: Positive = 10
    technology: Positive = 10
    culture: Positive = 10
    influence: Positive = 10
    tier: TierNumber = 1
    xp: Count = 0
    population: Count = 0
    growth: int = 0  # what maximum population has gained besides tiers and traits
    treasury: Count = 0
    stock: Count = 0
    traits: list[str] = []
    holdings: dict[str, Holding] = {}
    projects: dict[str, Project] = {}  # oldest first
    ranks: dict[str, Count] = {}  # of Tech Enhancement, by field
    training: dict[str, Count] = {}  # points, by stat
    connections: dict[str, dict[str, Count]] = {}  # by partner and form: its last week, or 0 if it has none
    spies: dict[str, Count] = {}  # by target: the last week in which their report holds
    attacked: dict[str, int] = {}  # the latest week in which it was raided, and invaded
    quiet_weeks: Count = 0  # since the weekly chance last brought an event
    declared: dict[str, dict[str, DeclaredOrder]] = {}  # by the step that will carry them out
    guessed: bool = False  # this is a rival's copy, in which the orders are the steward's guess
    threats: dict[str, Threat] = {}  # by outsider
    week: Week = field(default_factory=Week)
    orders: StandingOrders = field(default_factory=StandingOrders)

    if TYPE_CHECKING:

        @cached
        def world(self) -> "Highlands": ...

    @cached
    def rulings(self) -> Rulings:
        return self.world.rulings

    @cached
    def tables(self) -> Tables:
        return self.world.figures

    @cached
    def means(self) -> Means:
        return means_of(self, self.kept_means)

    @cached
    def kept_means(self) -> dict[object, Means]:
        return {}

    @cached
    def built(self) -> int:
        return sum(holding.cost for holding in self.holdings.values())

    @cached
    def last_finished(self) -> int | None:
        """The week in which the newest holding was."""
        return max([holding.since for holding in self.holdings.values()], default=None)

    @property
    def max_population(self) -> int:
        return self.means.max_population

    def sources(self) -> Iterator[tuple[str, Gives, int]]:
        """Each thing that gives lasting modifiers, what it gives, and how many times over."""
        for trait in self.traits:
            yield titled(trait), self.tables.traits[trait].gives, 1
        for name in self.holdings:
            item = self.world.catalogue[name]
            yield item.name, item.gives, 1
        for name, rank in self.ranks.items():
            yield f"{titled(name)}, rank {rank}", self.tables.fields[name], rank

    def score(self, stat: str) -> int:
        score: int = getattr(self.means, stat)
        return score

    def modifier(self, stat: str) -> int:
        return (self.score(stat) - 10) // 2

    def knows(self, effect: Effect) -> bool:
        return sees(self.owner, effect.audience)

    def take(self, gp: int) -> int:
        """Lose up to so much, from stock and then from the treasury. Returns how much there was to lose."""
        from_stock = min(gp, self.stock)
        from_treasury = min(gp - from_stock, self.treasury)
        self.stock -= from_stock
        self.treasury -= from_treasury
        return from_stock + from_treasury

    def disconnect(self, partner: str, form: str) -> None:
        del self.connections[partner][form]
        if not self.connections[partner]:
            del self.connections[partner]

    def develop(self) -> None:
        """Call after changing a stat, the mine, the tier, growth, traits, holdings or ranks."""
        for cache in ("means", "built", "last_finished"):
            self.__dict__.pop(cache, None)

    def forget(self, target: str) -> None:
        super().forget(target)
        self.__dict__.pop("means", None)

    def inherit(self, original: Self) -> None:
        self.tables, self.kept_means, self.means = original.tables, original.kept_means, original.means
        self.rulings, self.built, self.last_finished = original.rulings, original.built, original.last_finished

    def reckon(self) -> None:
        self.develop()
        if not self.population:
            self.ended, self.declared, self.threats = ABANDONED, {}, {}
        elif self.ended == ABANDONED:
            self.ended = None


class Highlands(World[Settlement], kw_only=True):
    rulings: Rulings = field(default_factory=Rulings)
    outsiders: dict[str, Outsider] = {}
    designs: dict[str, Item] = {}  # the GM's additions to the catalogue

    @cached
    def figures(self) -> Tables:
        return in_force(TABLES, self)

    @cached
    def catalogue(self) -> dict[str, Item]:
        items = self.figures.items
        return Catalogue(items | self.designs, every_entry(items)) if self.designs else items

    def design(self, name: str, item: Item) -> None:
        self.designs[name] = item
        self.__dict__.pop("catalogue", None)

    @property
    def places(self) -> dict[str, Settlement | Outsider]:
        return {**self.domains, **self.outsiders}

    def place(self, name: str) -> Settlement | Outsider:
        return self.outsiders.get(name) or self.domains[name]

    def date(self, turn: int) -> str:
        years, week = divmod(turn - 1, YEAR)
        return f"Week {week + 1} of year {years + 1}"
