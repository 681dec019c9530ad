"""What a referee's edit can leave making no sense."""

from collections.abc import Iterator

from demesne.errors import Refusal
from demesne.systems.enterprise.planets import read_hex, read_profile
from demesne.systems.enterprise.state import Enterprise, Sector
from demesne.systems.enterprise.tables import TABLES, TOP_LEVEL, Tables

MOST_DICE = 20


def faults(enterprise: Enterprise) -> Iterator[str]:
    sector = enterprise.sector
    yield from _table_faults(enterprise.tables)
    yield from _chart_faults(sector)
    if enterprise.controller not in sector.owners:
        yield f"there is no owner '{enterprise.controller}' for {enterprise.name}"
    if not (enterprise.level or enterprise.ended):
        yield f"{enterprise.name} needs a level of at least 1"
    for name, planets in [(each.name, each.planets) for each in sector.rivals.values()] + [
        (enterprise.name, enterprise.planets)
    ]:
        if not planets or len(set(planets)) < len(planets):
            yield f"{name} needs at least one planet, and each only once"
        yield from (f"there is no planet '{planet}' for {name}" for planet in planets if planet not in sector.planets)
    for place, name in enumerate(enterprise.planets):
        if sector.planets[name].unknown(as_headquarters=not place):
            yield f"{enterprise.name} is on {sector.planets[name].name}, so its figures must be known"


def _table_faults(tables: Tables) -> Iterator[str]:
    numbers = tables.numbers
    if not 1 <= numbers.highest_level <= TOP_LEVEL:
        yield f"highest_level must be from 1 to {TOP_LEVEL}"
    for name in ("tech_divisor", "founding_divisor", "level_pays"):
        if getattr(numbers, name) < 1:
            yield f"{name} must be at least 1"
    for name in ("income_dice", "threat_dice", "competition_dice", "overlevel_dice"):
        if not 0 <= getattr(numbers, name) <= MOST_DICE:
            yield f"{name} must be from 0 to {MOST_DICE}"
    yield from (f"the BAC of level {level} must be at least 1" for level, bac in tables.bac.items() if bac < 1)


def _chart_faults(sector: Sector) -> Iterator[str]:
    for planet in sector.planets.values():
        for code in planet.codes:
            if code not in TABLES.codes:
                yield f"'{code}' on {planet.name} is none of the trade codes {', '.join(TABLES.codes)}"
        for written, read in ((planet.hex, read_hex), (planet.uwp, read_profile)):
            try:
                if written and read(written) != written:
                    yield f"write '{written}' as '{read(written)}'"
            except Refusal as refusal:
                yield str(refusal).rstrip(".")
