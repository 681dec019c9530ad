"""How large an enterprise can grow on its planets, and who stands in its way."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from demesne.errors import slug
from demesne.systems.enterprise.planets import Planet, derived_codes, population_level
from demesne.systems.enterprise.rulings import Rulings

if TYPE_CHECKING:
    from demesne.systems.enterprise.state import Enterprise, Rival

STARPORT_FOCUS = {"A": "trade", "B": "trade", "E": "local", "X": "local"}


def codes(planet: Planet, rulings: Rulings) -> list[str]:
    if rulings.trade_codes == "listed" or not planet.uwp:
        return planet.codes
    return derived_codes(planet.uwp, rulings.trade_codes)


def focus(planet: Planet, rulings: Rulings) -> str:
    if planet.focus == "none" and rulings.planet_focus == "starport":
        return STARPORT_FOCUS.get(planet.uwp[:1], "none")
    return planet.focus


def inhabitants(enterprise: "Enterprise", planets: Sequence[str]) -> int:
    return sum([enterprise.sector.planets[name].inhabitants or 0 for name in planets])


def market_parts(enterprise: "Enterprise", planets: Sequence[str]) -> Iterator[tuple[str, int]]:
    """What the maximum level would be made of on these planets, with headquarters on the first."""
    sector, tables = enterprise.sector, enterprise.tables
    people, tech_level = inhabitants(enterprise, planets), sector.planets[planets[0]].tech_level or 0
    yield f"Population of {people:,}", population_level(people)
    yield f"Tech level {tech_level}", tech_level // tables.numbers.tech_divisor
    for name in planets:
        planet = sector.planets[name]
        for code in codes(planet, sector.rulings):
            row = tables.codes[code]
            if row.kind in ("", enterprise.kind):
                yield f"{planet.name}: {row.name}", row.amount
        if enterprise.focus != "none" and (economy := focus(planet, sector.rulings)) != "none":
            yield (
                f"{planet.name}: {economy} focus",
                tables.focus["shared" if economy == enterprise.focus else "opposed"],
            )


def market(enterprise: "Enterprise", planets: Sequence[str]) -> int:
    return sum([amount for _, amount in market_parts(enterprise, planets)])


def prospects(enterprise: "Enterprise") -> dict[str, int]:
    """The maximum level after expanding to each planet that it could: the highest first, then the nearest."""
    planets, home = enterprise.sector.planets, enterprise.headquarters
    found = {
        name: enterprise.maximum_in(market(enterprise, [*enterprise.sites, name]))
        for name, planet in planets.items()
        if name not in enterprise.sites and planet.inhabitants is not None
    }
    return dict(sorted(found.items(), key=lambda each: (-each[1], planets[each[0]].parsecs_from(home) or 0)))


def rivals(enterprise: "Enterprise") -> list["Enterprise | Rival"]:
    """The others in its field, wherever they are and whatever their level."""
    sector = enterprise.sector
    exempt = enterprise.controller if sector.rulings.common_owner == "exempt" else None
    living = [e for e in sector.domains.values() if e is not enterprise and not e.ended and e.controller != exempt]
    others: list[Enterprise | Rival] = [*living, *sector.rivals.values()]
    return [other for other in others if slug(other.field) == slug(enterprise.field)]


def rivalled(enterprise: "Enterprise") -> bool:
    """Whether rivals of its level or higher reach half its customers. That hurts only at its maximum."""
    sector = enterprise.sector
    if len(sector.domains) == 1 and not sector.rivals:
        return False
    theirs = {name for rival in rivals(enterprise) if rival.level >= enterprise.level for name in rival.sites}
    contested = [name for name in enterprise.sites if name in theirs]
    enough = enterprise.tables.numbers.contested_percent * inhabitants(enterprise, enterprise.sites)
    return bool(contested) and 100 * inhabitants(enterprise, contested) >= enough
