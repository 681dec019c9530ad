"""The kingdom's catalogues, read from `data/`."""

import csv
import tomllib
from importlib.resources import files
from typing import Any

import msgspec
from msgspec import Struct

ECONOMY, LOYALTY, STABILITY = SCORES = ("economy", "loyalty", "stability")
SETTLEMENT_MODIFIERS = ("corruption", "crime", "law", "lore", "productivity", "society")
GRADES = ("minor", "medium", "major")
HOUSING = ("house", "mansion", "noble_villa", "tenement")


class Scores(Struct, frozen=True, kw_only=True):
    economy: int = 0
    loyalty: int = 0
    stability: int = 0


class Role(Struct, frozen=True):
    abilities: list[str]
    score: str = ""
    half: bool = False
    vacancy: Scores = Scores()
    vacancy_unrest: int = 0


class EdictLevel(Scores, frozen=True):
    consumption: int = 0


class Terrain(Struct, frozen=True):
    explore_days: int
    prepare_months: int = 0
    prepare_cost: int = 0
    farm_cost: int = 0
    road_cost: int = 0


class Improvement(Scores, frozen=True):
    cost: int = 0
    road_costs: int = 0
    terrain: list[str] = []
    replaces: str = ""
    consumption: int = 0
    income: int = 0
    defense: int = 0
    unrest: int = 0


class Category(Struct, frozen=True):
    name: str
    base_value_cap: int


class ArmySize(Scores, frozen=True):
    quarters: str = ""


class Experience(Struct, frozen=True):
    founding: int
    capital: int
    size: dict[str, int]
    lots: dict[str, int]


class BuildingKind(Scores, frozen=True):
    name: str
    cost: int
    lots: int
    placement: str
    unrest: int
    defense: int
    fame: int
    base_value: int
    corruption: int
    crime: int
    law: int
    lore: int
    productivity: int
    society: int
    discounts: list[str]
    upgrades_to: list[str]
    one_per: str
    needs_adjacent_count: int
    needs_adjacent: list[str]
    not_adjacent: list[str]
    requires: str
    minor_slots: int
    medium_slots: int
    major_slots: int
    slot_kinds: list[str]
    special: str


class Tables(Struct, frozen=True):
    numbers: dict[str, int]
    alignments: dict[str, Scores]
    roles: dict[str, Role]
    edicts: dict[str, dict[str, EdictLevel]]
    limits: dict[str, dict[str, int]]
    unsponsored_rates: dict[str, int]
    terrain: dict[str, Terrain]
    improvements: dict[str, Improvement]
    categories: dict[str, Category]
    army_sizes: dict[str, ArmySize]
    attitudes: dict[str, int]
    experience: Experience
    item_prices: dict[str, dict[str, list[int]]]
    buildings: dict[str, BuildingKind]


def benefits(row: Struct) -> str:
    """What a building, an improvement or an edict level does, in a few words for a menu."""
    figures = ((name, getattr(row, name, 0)) for name in (*SCORES, "unrest", "consumption", "income", "defense"))
    return ", ".join(f"{name.title()} {amount:+}" for name, amount in figures if amount)


def data_file(name: str) -> str:
    return (files(__package__) / "data" / name).read_text(encoding="utf-8")


def _buildings() -> dict[str, Any]:
    lists = [field.name for field in msgspec.structs.fields(BuildingKind) if field.type == list[str]]
    rows = csv.DictReader(data_file("buildings.csv").splitlines())
    return {row["id"]: row | {name: row[name].split(";") if row[name] else [] for name in lists} for row in rows}


TABLES = msgspec.convert(tomllib.loads(data_file("tables.toml")) | {"buildings": _buildings()}, Tables, strict=False)
BUILDING_NAMES = {kind: building.name for kind, building in TABLES.buildings.items()}
