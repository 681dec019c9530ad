"""How large an enterprise can grow on its planets."""

from collections.abc import Iterator

from demesne.systems.enterprise.derived.planets import Planet, derived_codes, population_level
from demesne.systems.enterprise.rulings import Rulings
from demesne.systems.enterprise.tables import Tables

Planets = dict[str, Planet]
Parts = Iterator[tuple[str, int]]

STARPORT_FOCUS = {"A": "trade", "B": "trade", "E": "local", "X": "local"}


def codes(planet: Planet, rulings: Rulings) -> list[str]:
    if rulings.trade_codes == "listed" or not planet.uwp:
        return planet.codes
    return derived_codes(planet.uwp, rulings.trade_codes)


def focus(planet: Planet, rulings: Rulings) -> str:
    if planet.focus == "none" and rulings.planet_focus == "starport":
        return STARPORT_FOCUS.get(planet.uwp[:1], "none")
    return planet.focus


def inhabitants(planets: Planets, sites: list[str]) -> int:
    return sum([planets[name].inhabitants or 0 for name in sites])


def market_parts(planets: Planets, sites: list[str], kind: str, own: str, tables: Tables, rulings: Rulings) -> Parts:
    """What the maximum level is made of on these sites, for an enterprise of this kind and its own focus."""
    people, tech_level = inhabitants(planets, sites), planets[sites[0]].tech_level or 0
    yield f"Population of {people:,}", population_level(people)
    yield f"Tech level {tech_level}", tech_level // tables.numbers.tech_divisor
    for name in sites:
        planet = planets[name]
        for code in codes(planet, rulings):
            row = tables.codes[code]
            if row.kind in ("", kind):
                yield f"{planet.name}: {row.name}", row.amount
        if own != "none" and (economy := focus(planet, rulings)) != "none":
            yield f"{planet.name}: {economy} focus", tables.focus["shared" if economy == own else "opposed"]
