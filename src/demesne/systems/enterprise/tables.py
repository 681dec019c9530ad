"""The figures of the rules, read from data/tables.toml."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from demesne.engine.caching import cached
from demesne.engine.kit.datafiles import data_tables

TOP_LEVEL = 30
MOST_DICE = 20
PLACES = {
    "starport": 0, "size": 1, "atmosphere": 2, "hydrographics": 3, "population": 4, "government": 5, "law": 6,
    "tech_level": 8,
}  # fmt: skip

Positive = Annotated[int, Meta(ge=1)]
Dice = Annotated[int, Meta(ge=0, le=MOST_DICE)]


class Numbers(Struct, frozen=True):
    highest_level: Annotated[int, Meta(ge=1, le=TOP_LEVEL)]
    tech_divisor: Positive
    founding_divisor: Positive
    founding_cost: int
    expansion_cost: int
    income_dice: Dice
    threat_dice: Dice
    competition_dice: Dice
    overlevel_dice: Dice
    contested_percent: int
    growth_profit: int
    level_pays: Positive
    survival_throw: int
    administration_dm: int
    unskilled_dm: int
    remedy_cost: int
    remedy_throw: int


class TradeCode(Struct, frozen=True):
    name: str
    amount: int
    kind: Literal["", "agricultural", "industrial", "other"] = ""  # the only kind of enterprise that it bears on
    # Besides the planets that list it, those have it whose profile shows one of these digits, in each that is given.
    starport: str = ""
    size: str = ""
    atmosphere: str = ""
    hydrographics: str = ""
    population: str = ""
    government: str = ""
    law: str = ""
    tech_level: str = ""


class Tables(Struct, dict=True):
    numbers: Numbers
    bac: dict[str, Positive]
    focus: dict[str, int]
    codes: dict[str, TradeCode]
    editions: dict[str, dict[str, dict[str, str]]]

    @cached
    def bac_at(self) -> tuple[int, ...]:
        """By level. Level 0 is what a collapse leaves."""
        return 0, *self.bac.values()

    @cached
    def earned_codes(self) -> dict[str, dict[int, str]]:
        """The trade codes that say which profiles have them: the digits wanted at each place."""
        wanted = {
            code: {place: digits for name, place in PLACES.items() if (digits := getattr(row, name).upper())}
            for code, row in self.codes.items()
        }
        return {code: places for code, places in wanted.items() if places}


def cr(credits: int) -> str:
    return f"{'-' if credits < 0 else ''}Cr{abs(credits):,}"


TABLES = msgspec.convert(data_tables(__package__, "tables.toml"), Tables)
