"""The shape of data/tables.toml."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import Literal, Protocol

import msgspec
from msgspec import Struct

FOOD, MATERIALS, TREASURE = RESOURCES = ("food", "materials", "treasure")
WEEKS = 4  # in a month
DAYS = 7  # in a week

Quality = Literal["worst", "awful", "poor", "average", "good", "superior", "best"]
GRADES: dict[Quality, int] = {"worst": -3, "awful": -2, "poor": -1, "average": 0, "good": 1, "superior": 2, "best": 3}
# fmt: off
RARITIES = {"near_unique": -3, "rare": -2, "scarce": -1, "available": 0, "common": 1, "plentiful": 2, "ubiquitous": 3}
SITE_SKILLS = ("architecture", "bushcraft", "climb", "languages", "search", "sleight_of_hand", "stealth", "tinker")
# fmt: on
SKILLS = (*SITE_SKILLS, "navigation", "guide")


class Numbers(Struct, frozen=True):
    group: int
    food_per_week: int
    event_roll: int
    housing: int
    armour: int
    mercenaries_per_to_hit: int
    leaderless: int
    materials_per_day: int
    repair_percent: int
    mill_percent: int
    merchant_percent: int
    factory_input: int


class Resource(Struct, frozen=True):
    silver: int
    rating: int
    penalty: int
    per: int
    store: str


class Demand(Struct, frozen=True):
    roll: int
    rate: int


class BuildingKind(Struct, frozen=True):
    name: str
    use: Literal["housing", "storage", "defence", "improvement"]
    cost: int
    housing: int = 0
    storage: int = 0
    armour: int = 0
    to_hit: int = 0
    morale: int = 0
    hit_points: int = 0
    merchants: int = 0
    does: str = ""


class Business(Struct, frozen=True):
    wealth: int
    tax_percent: int
    quota: int
    shortfall: int
    later_levels: int


class Fortune(Struct, frozen=True):
    roll: int
    wealth: int


class Quantity(Struct, frozen=True):
    least: int
    modifier: int


class Shipping(Struct, frozen=True):
    interval: int
    least_interval: int
    person_slots: int
    mule_slots: int
    pounds_per_slot: int
    units_per_person: int


class Distance(Struct, frozen=True):
    name: str
    roll: int
    dice: int
    sides: int
    plus: int

    @property
    def weeks(self) -> str:
        return f"{self.dice}d{self.sides}{self.plus:+}" if self.plus else f"{self.dice}d{self.sides}"


class Passage(Struct, frozen=True):
    roll: int
    weeks_saved: int = 0


class Ship(Struct, frozen=True):
    crew: int
    slots: int


class Expedition(Struct, frozen=True):
    person_slots: int
    person_burden: int
    mule_slots: int
    mule_burden: int
    mule_food: int
    mules_per_teamster: int
    movement: int
    burdened_movement: int
    terrain: int
    travel_roll: int
    site_tier: int
    site_treasure: int
    skill: int
    sites_per_hex: int
    down_percent: int
    deadly: int


class Fighter(Struct, frozen=True):
    armour: int
    to_hit: int
    morale: int


class Calling(Struct, frozen=True):
    armour: int = 10
    combatant: bool = False
    skills: dict[str, int] = {}


class Tables(Struct, frozen=True):
    numbers: Numbers
    yields: dict[str, int]
    resources: dict[str, Resource]
    demand: dict[str, Demand]
    partner_stock: dict[str, int]
    buildings: dict[str, BuildingKind]
    corporation: Business
    levels: dict[str, int]
    fortunes: dict[str, Fortune]
    quantities: dict[str, Quantity]
    prices: dict[Quality, int]
    shipping: Shipping
    distances: dict[str, Distance]
    passages: dict[str, Passage]
    ships: dict[str, Ship]
    expedition: Expedition
    fighters: dict[str, Fighter]
    callings: dict[str, Calling]


class Rolled(Protocol):
    @property
    def roll(self) -> int: ...


def result(rows: Mapping[str, Rolled], roll: int) -> str:
    """The row that a roll gives."""
    found = next(iter(rows))
    for name, row in rows.items():
        if row.roll <= roll:
            found = name
    return found


def rounded_up(amount: int, divisor: int) -> int:
    return -(-amount // divisor)


def rounded(amount: int, divisor: int) -> int:
    """To the nearest, with halves going up."""
    return (2 * amount + divisor) // (2 * divisor)


TABLES = msgspec.convert(tomllib.loads((files(__package__) / "data" / "tables.toml").read_text("utf-8")), Tables)
BUILDABLE = [kind for kind in TABLES.buildings if kind != "mine"]
FOR_HIRE = [calling for calling in TABLES.callings if calling != "monster"]
