"""What a referee's edit can leave making no sense."""

from collections.abc import Iterator

from demesne.engine.kit.faults import unknown
from demesne.errors import Refusal
from demesne.systems.enterprise.derived.planets import DIGITS, Planet, read_hex, read_profile
from demesne.systems.enterprise.state import Enterprise, Rival
from demesne.systems.enterprise.tables import Tables


def faults(enterprise: Enterprise) -> Iterator[str]:
    sector = enterprise.sector
    for wanted in enterprise.tables.earned_codes.values():
        for digits in wanted.values():
            if not all(digit in f"{DIGITS}, " for digit in digits):
                yield f"write each digit that a profile may show, as in 9ABC, and not '{digits}'"
    for planet in sector.planets.values():
        yield from _planet_faults(planet, enterprise.tables)
    yield from unknown([enterprise.controller], sector.owners, "owner")
    if not (enterprise.level or enterprise.ended):
        yield f"{enterprise.name} needs a level of at least 1"
    concerns: list[Enterprise | Rival] = [enterprise, *sector.rivals.values()]
    for concern in concerns:
        if not concern.sites or len(set(concern.sites)) < len(concern.sites):
            yield f"{concern.name} needs at least one planet, and each only once"
        yield from unknown(concern.sites, sector.planets, "planet")
    for place, name in enumerate(enterprise.sites):
        if sector.planets[name].unknown(as_headquarters=not place):
            yield f"{enterprise.name} is on {sector.planets[name].name}, so its figures must be known"


def _planet_faults(planet: Planet, tables: Tables) -> Iterator[str]:
    yield from unknown(planet.codes, tables.codes, "trade code")
    for written, read in ((planet.hex, read_hex), (planet.uwp, read_profile)):
        try:
            if written and read(written) != written:
                yield f"write '{written}' as '{read(written)}'"
        except Refusal as refusal:
            yield str(refusal).rstrip(".")
