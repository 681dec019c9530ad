"""How large an enterprise can grow on its planets."""

from collections.abc import Sequence

from demesne.engine.stats import Part
from demesne.systems.enterprise.derived.planets import Planet, derived_codes, population_level
from demesne.systems.enterprise.rulings import Rulings
from demesne.systems.enterprise.tables import Tables

STARPORT_FOCUS = {"A": "trade", "B": "trade", "E": "local", "X": "local"}


def codes(planet: Planet, rulings: Rulings) -> list[str]:
    if rulings.trade_codes == "listed" or not planet.uwp:
        return planet.codes
    return derived_codes(planet.uwp, rulings.trade_codes)


def focus(planet: Planet, rulings: Rulings) -> str:
    if planet.focus == "none" and rulings.planet_focus == "starport":
        return STARPORT_FOCUS.get(planet.uwp[:1], "none")
    return planet.focus


def inhabitants(planets: Sequence[Planet]) -> int:
    return sum([planet.inhabitants or 0 for planet in planets])


def market_parts(planets: Sequence[Planet], kind: str, own_focus: str, tables: Tables, rulings: Rulings) -> list[Part]:
    """What the maximum level is made of on these planets, with headquarters on the first."""
    people, tech_level = inhabitants(planets), planets[0].tech_level or 0
    parts = [
        Part(f"Population of {people:,}", population_level(people)),
        Part(f"Tech level {tech_level}", tech_level // tables.numbers.tech_divisor),
    ]
    for planet in planets:
        rows = [tables.codes[code] for code in codes(planet, rulings)]
        parts += [Part(f"{planet.name}: {row.name}", row.amount) for row in rows if row.kind in ("", kind)]
        if own_focus != "none" and (economy := focus(planet, rulings)) != "none":
            match = "shared" if economy == own_focus else "opposed"
            parts.append(Part(f"{planet.name}: {economy} focus", tables.focus[match]))
    return parts
