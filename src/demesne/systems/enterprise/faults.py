"""What a referee's edit can leave making no sense."""

from collections.abc import Iterator

from demesne.engine.kit.faults import unknown
from demesne.errors import Refusal
from demesne.systems.enterprise.derived.planets import Planet, read_hex, read_profile
from demesne.systems.enterprise.state import Enterprise, Rival
from demesne.systems.enterprise.tables import TABLES


def faults(enterprise: Enterprise) -> Iterator[str]:
    sector = enterprise.sector
    for planet in sector.planets.values():
        yield from _planet_faults(planet)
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


def _planet_faults(planet: Planet) -> Iterator[str]:
    yield from unknown(planet.codes, list(TABLES.codes), "trade code")
    for written, read in ((planet.hex, read_hex), (planet.uwp, read_profile)):
        try:
            if written and read(written) != written:
                yield f"write '{written}' as '{read(written)}'"
        except Refusal as refusal:
            yield str(refusal).rstrip(".")
