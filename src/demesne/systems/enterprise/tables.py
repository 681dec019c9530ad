"""The figures of the rules, read from data/tables.toml."""

import tomllib
from functools import cached_property
from importlib.resources import files

import msgspec
from msgspec import Struct


class Numbers(Struct, frozen=True):
    highest_level: int
    tech_divisor: int
    founding_divisor: int
    founding_cost: int
    expansion_cost: int
    income_dice: int
    threat_dice: int
    competition_dice: int
    overlevel_dice: int
    contested_percent: int
    growth_profit: int
    level_pays: int
    survival_throw: int
    administration_dm: int
    unskilled_dm: int
    remedy_cost: int
    remedy_throw: int


class TradeCode(Struct, frozen=True):
    name: str
    amount: int
    kind: str = ""  # the only kind of enterprise that it bears on, if there is one


class Tables(Struct, dict=True):
    numbers: Numbers
    bac: dict[str, int]
    focus: dict[str, int]
    codes: dict[str, TradeCode]
    editions: dict[str, dict[str, dict[str, str]]]

    @cached_property
    def bac_at(self) -> tuple[int, ...]:
        """By level. Level 0 is what a collapse leaves."""
        return 0, *self.bac.values()


def data_file(name: str) -> str:
    return (files(__package__) / "data" / name).read_text(encoding="utf-8")


def cr(credits: int) -> str:
    return f"{'-' if credits < 0 else ''}Cr{abs(credits):,}"


TABLES = msgspec.convert(tomllib.loads(data_file("tables.toml")), Tables)
TOP_LEVEL = len(TABLES.bac)
