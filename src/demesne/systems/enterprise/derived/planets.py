"""Planets, and what their Universal World Profiles say of them."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from demesne.engine.fields import names_of
from demesne.engine.kit.amendments import amended
from demesne.engine.kit.hexes import Position, distance
from demesne.engine.tables import every_entry
from demesne.errors import Refusal, lookup
from demesne.systems.enterprise.tables import PLACES, TABLES, Tables

Focus = Literal["none", "trade", "local"]

COLUMNS, ROWS = 32, 40
DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"  # extended hex, which skips I and O
PROFILE = "[A-Z?][0-9A-Z?]{6}-[0-9A-Z?]"
HIGHEST_POPULATION = 15
MOST_INHABITANTS = 10 ** (HIGHEST_POPULATION + 1) - 1


class Planet(Struct, frozen=True, kw_only=True):
    name: str
    hex: str = ""
    uwp: str = ""
    inhabitants: Annotated[int, Meta(ge=0, le=MOST_INHABITANTS)] | None = None  # None if unknown
    tech_level: Annotated[int, Meta(ge=0)] | None = None
    codes: list[str] = []
    focus: Focus = "none"

    @property
    def position(self) -> Position | None:
        return (int(self.hex[:2]), int(self.hex[2:])) if self.hex else None

    def parsecs_from(self, other: "Planet") -> int | None:
        return distance(self.position, other.position) if self.position and other.position else None

    def unknown(self, *, as_headquarters: bool) -> str | None:
        """Why no maximum level can be worked out with it."""
        if self.inhabitants is None or (as_headquarters and self.tech_level is None):
            figure = "population" if self.inhabitants is None else "tech level"
            return f"The {figure} of {self.name} is unknown. The referee can give it with `chart`."
        return None


def population_level(inhabitants: int) -> int:
    return len(str(inhabitants)) - 1


def read_hex(typed: str) -> str:
    """A spreadsheet drops the zero of 0102."""
    found = re.fullmatch("([0-9]{1,2})([0-9]{2})", typed)
    if not (found and 1 <= int(found[1]) <= COLUMNS and 1 <= int(found[2]) <= ROWS):
        raise Refusal(f"'{typed}' is not a hex. They run from 0101 to {COLUMNS}{ROWS}.")
    return typed.zfill(4)


def read_profile(typed: str) -> str:
    """Old transcriptions have O for 0 and I for 1."""
    uwp = re.sub(r"\s*[-‐‑–—−]\s*", "-", typed.upper())
    if not re.fullmatch(PROFILE, uwp):
        raise Refusal(f"'{typed}' is not a world profile, such as A788899-C.")
    uwp = uwp[0] + uwp[1:].replace("O", "0").replace("I", "1")
    if (digit(uwp, "population") or 0) > HIGHEST_POPULATION:
        raise Refusal(f"The population digit of {uwp} is past F.")
    return uwp


def read_codes(typed: str, tables: Tables) -> list[str]:
    """Codes or their names, as a referee types them."""
    names = names_of(every_entry(tables.codes))
    words = re.findall(r"(?i)(?:non[ -])?[^\s,;]+", typed)
    return list(dict.fromkeys(lookup(word, names, "trade code") for word in words if word.lower() != "none"))


def digit(uwp: str, name: str) -> int | None:
    written = uwp[PLACES[name]]
    return None if written in "?X" else DIGITS.index(written)


def derived_codes(uwp: str, edition: str = "classic") -> list[str]:
    conditions = TABLES.editions["classic"] | TABLES.editions[edition]
    return [
        code for code, needs in conditions.items() if all(uwp[PLACES[name]] in among for name, among in needs.items())
    ]


def profiled(planet: Planet, uwp: str, pbg: str = "") -> Planet:
    """The planet with the figures and codes of a profile. The first digit of a PBG multiplies its population."""
    if not re.fullmatch("[0-9A-Z?]{0,3}", pbg):
        raise Refusal(f"'{pbg}' is not a PBG, such as 703.")
    uwp, first = read_profile(uwp), pbg.zfill(3)[0]
    level, multiplier = digit(uwp, "population"), int(first) if first.isdecimal() else 0
    # Old files give a multiplier of 0 to worlds that have people.
    inhabitants = None if level is None else (multiplier or min(level, 1)) * 10**level
    return structs.replace(
        planet, uwp=uwp, inhabitants=inhabitants, tech_level=digit(uwp, "tech_level"), codes=derived_codes(uwp)
    )


def charted(
    planet: Planet,
    tables: Tables = TABLES,
    *,
    hex: str = "",
    uwp: str = "",
    pbg: str = "",
    population: int | None = None,
    inhabitants: int | None = None,
    tech_level: int | None = None,
    codes: str = "",
    focus: str = "",
) -> Planet:
    """The planet with what a referee has typed of it. Plain figures outrank a profile."""
    if pbg and not (uwp or planet.uwp):
        raise Refusal("A PBG needs the UWP that it goes with.")
    if uwp:
        planet = profiled(planet, uwp, pbg.upper())
    elif pbg:
        planet = structs.replace(planet, inhabitants=profiled(planet, planet.uwp, pbg.upper()).inhabitants)
    if population is not None and inhabitants is None:
        agrees = planet.inhabitants is not None and population_level(planet.inhabitants) == population
        inhabitants = planet.inhabitants if agrees else 10**population if population else 0
    if inhabitants is not None and population not in (None, level := population_level(inhabitants)):
        raise Refusal(f"{inhabitants:,} inhabitants make population level {level}, not {population}.")
    return amended(
        planet,
        hex=hex and read_hex(hex),
        inhabitants=inhabitants,
        tech_level=tech_level,
        codes=codes and read_codes(codes, tables),
        focus=focus,
    )
