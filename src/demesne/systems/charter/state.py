"""What a charter campaign remembers."""

from typing import Annotated, Literal, Self

from msgspec import Meta, Struct, field

from demesne.engine.caching import cached, invalidate
from demesne.engine.kit.calendar import Calendar
from demesne.engine.kit.maps.atlas import Atlas
from demesne.engine.state import Domain, Effect, World, free_id
from demesne.engine.tables import in_force
from demesne.systems.charter.derived.holdings import Holdings, Project, Settlement
from demesne.systems.charter.rulings import Rulings
from demesne.systems.charter.tables import TABLES, TRAITS, Tables

Count = Annotated[int, Meta(ge=0)]

SOMEONE, NOBODY = "someone", "nobody"  # who may administer, beside a character on record
UNSTACKED = "does not stack"  # ends the note of a penalty of which only the worst copy counts
MONTHS = "Abadius Calistril Pharast Gozran Desnus Sarenith Erastus Arodus Rova Lamashan Neth Kuthona"


class Hex(Struct, kw_only=True, gc=False):
    terrain: str = ""  # empty if nobody has said
    scouted: bool = True
    threat: bool = False


class Character(Struct, kw_only=True):
    name: str
    wisdom: int = 0  # the modifier
    feats: list[str] = []


class Plan(Struct, gc=False):
    """A project that is chosen and paid for, and not yet finished."""

    kind: str
    hex: str = ""
    detail: str = ""  # a settlement's name, a partner or a terrain
    ready: int = 0  # the turn in which it is finished, if that is a later one


class Month(Struct, kw_only=True):
    """What is forgotten when a turn ends, but for the plans that take longer."""

    administrator: str = ""  # empty until Resource Collection
    weeks: dict[str, int] = {}  # of downtime, by character
    expeditions: int = 0
    bolstered: dict[str, int] = {}
    withheld: bool = False  # upkeep
    omen: str = ""  # the Oracle's word on this turn's event
    chosen: list[str] = []  # the projects that count against the turn's limit
    claims: int = 0
    abandoned: int = 0
    plans: list[Plan] = []


class StandingOrders(Struct, kw_only=True):
    stance: Literal["idle", "cautious", "balanced", "expansionist"] = "balanced"
    reserve: Count = 0  # RU kept back, beyond what upkeep may need
    tolerance: Count = 2  # Unrest that is left alone
    goal: Count = 100  # the size at which claims stop
    rerolls: Literal["ask", "best"] = "ask"


class Charter(Domain, kw_only=True):
    created: bool = True  # until it is, its patron and first traits are still to be chosen
    patron: str = ""
    focus: str = ""
    traits: dict[str, int] = field(default_factory=lambda: dict.fromkeys(TRAITS, 0))  # as created
    resource_units: Count = 0
    unrest: Count = 0
    anarchy: bool = False
    in_arrears: bool = False  # the latest upkeep went unpaid
    seceded: bool = False  # the latest Upkeep cost a hex
    event_chance: Annotated[int, Meta(ge=0, le=100)] = 0
    item_level: Count = 0
    new_terrain: Literal["rolled", "asked"] = "rolled"  # of the GM, who has a map of their own
    hexes: dict[str, Hex] = {}
    atlas: Atlas = field(default_factory=Atlas)
    territory: dict[str, int] = {}  # the claimed hexes, oldest first, and the turn when each was claimed
    settlements: dict[str, Settlement] = {}
    projects: dict[str, Project] = {}
    characters: dict[str, Character] = {}
    administrator: str = SOMEONE
    month: Month = field(default_factory=Month)
    orders: StandingOrders = field(default_factory=StandingOrders)

    @cached
    def rulings(self) -> Rulings:
        rulings: Rulings = self.world.rulings
        return rulings

    @cached
    def tables(self) -> Tables:
        return in_force(TABLES, self.world)

    @cached
    def numbers(self) -> dict[str, int]:
        return self.tables.numbers

    @cached
    def holdings(self) -> Holdings:
        return Holdings(self.tables, self.settlements.values(), self.projects.values())

    @cached
    def off_map(self) -> bool:
        """While a claimed hex is on no map, the GM vouches for whatever depends on position."""
        return not all(map(self.atlas.layout.position, self.territory))

    @cached
    def scores(self) -> dict[str, int]:
        """The traits as they stand, before Bolster Trait and anarchy."""
        gains, bonuses = self.holdings.gains, self.bonuses
        return {trait: self.traits[trait] + gains[trait] + bonuses.get(trait, 0) for trait in TRAITS}

    @cached
    def counted(self) -> list[Effect]:
        """The effects in force, less the milder copies of a penalty that does not stack."""
        counted: dict[object, Effect] = {}
        for name, effect in self.effects.items():
            key = (effect.source, effect.target) if effect.note.endswith(UNSTACKED) else name
            if not effect.begins and (key not in counted or abs(effect.amount) > abs(counted[key].amount)):
                counted[key] = effect
        return list(counted.values())

    @cached
    def bonuses(self) -> dict[str, int]:
        bonuses: dict[str, int] = {}
        for effect in self.counted:
            bonuses[effect.target] = bonuses.get(effect.target, 0) + effect.amount
        return bonuses

    def effects_on(self, target: str) -> list[Effect]:
        return [effect for effect in self.counted if effect.target == target]

    def forget(self, target: str) -> None:
        super().forget(target)
        invalidate(self, "counted")
        if target in TRAITS:
            invalidate(self, "scores")

    def inherit(self, original: Self) -> None:
        self.rulings, self.tables, self.numbers = original.rulings, original.tables, original.numbers
        self.off_map = original.off_map

    def invalidate_totals(self) -> None:
        """Drop the totals, after any change to the charter's holdings but a claim or a new project."""
        invalidate(self, "holdings", "scores", "off_map")

    def add_project(self, project: Project) -> None:
        scores = self.scores
        for trait, gain in self.holdings.add(project).items():
            scores[trait] += gain
        self.projects[project.id(self.projects)] = project

    def enlist(self, character: Character) -> Character:
        self.characters[free_id(character.name, [*self.characters, SOMEONE, NOBODY])] = character
        return character

    def spend(self, units: int) -> None:
        self.resource_units = self.resource_units - units if units < self.resource_units else 0

    def stir(self, unrest: int) -> None:
        self.unrest = max(0, self.unrest + unrest)


class Planet(World[Charter], kw_only=True):
    rulings: Rulings = field(default_factory=Rulings)
    calendar: Calendar = field(default_factory=lambda: Calendar(months=MONTHS.split(), first_month=1, first_year=321))

    def charter(self, name: str) -> Charter:
        """Admit a charter that has nothing yet."""
        charter = self.admit("charter", Charter(name=name))
        charter.event_chance, charter.item_level = charter.numbers["event_chance"], charter.numbers["item_level"]
        return charter
