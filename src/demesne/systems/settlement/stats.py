"""A settlement's numbers, and what each is made of."""

from collections.abc import Iterator
from operator import attrgetter

from demesne.engine.stats import Part, Stat, at_least, total
from demesne.engine.system import Fate
from demesne.engine.typed import titled
from demesne.systems.settlement.rules.mining import miners, output
from demesne.systems.settlement.state import Settlement
from demesne.systems.settlement.tables import PRIMARY
from demesne.systems.settlement.targets import parts


def wealth(settlement: Settlement) -> int:
    """Gold, stock, and all that has gone into holdings and projects."""
    total = settlement.treasury + settlement.stock + settlement.built
    for project in settlement.projects.values():
        total += project.cost if project.prepaid else project.progress
    return total


def _wealth_parts(settlement: Settlement) -> Iterator[Part]:
    catalogue = settlement.world.catalogue
    yield Part("Treasury", settlement.treasury)
    yield Part("Stock", settlement.stock)
    yield from (Part(catalogue[name].name, holding.cost) for name, holding in settlement.holdings.items())
    for name, project in settlement.projects.items():
        yield Part(f"{catalogue[name].name}, unfinished", project.cost if project.prepaid else project.progress)


def _output_parts(settlement: Settlement) -> list[Part]:
    seam = settlement.tables.mines[settlement.mine]
    base = miners(settlement) * seam.rate
    percents = [*parts(settlement, "mining_output"), *(parts(settlement, "metal_output") if seam.metal else ())]
    percents.append(Part("Produce", settlement.week.surge))
    found = [Part(f"{miners(settlement)} miners of {settlement.mine}, at {seam.rate} gp", base)]
    found += [Part(f"{part.label}, {part.amount:+}%", base * part.amount // 100) for part in percents]
    found += parts(settlement, "output")
    causes = ["this week's fighting"] * bool(settlement.week.cuts) + [
        cut.label for cut in parts(settlement, "output_cut")
    ]
    rest = output(settlement, as_written=True) - total(found)
    return [*found, Part(f"Lost to {' and '.join(causes)}" if causes else "Rounding", rest)]


def _population_parts(settlement: Settlement) -> list[Part]:
    found = [Part(f"Tier {settlement.tier}", settlement.totals.tier.population), Part("Growth", settlement.growth)]
    return at_least(1, *found, *parts(settlement, "max_population"))


def _primary(stat: str) -> Stat[Settlement]:
    def score_parts(settlement: Settlement) -> list[Part]:
        return [Part("Score", getattr(settlement, stat)), *parts(settlement, stat)]

    return Stat(stat, titled(stat), attrgetter(f"totals.{stat}"), score_parts)


STATS: list[Stat[Settlement]] = [
    Stat("tier", "Tier", attrgetter("tier"), headline=True),
    Stat("xp", "XP", attrgetter("xp"), headline=True, minor=True),
    Stat("population", "Population", attrgetter("population"), headline=True),
    Stat("max_population", "Maximum population", attrgetter("totals.max_population"), _population_parts, minor=True),
    Stat("treasury", "Treasury", attrgetter("treasury"), headline=True),
    Stat("stock", "Stock", attrgetter("stock"), headline=True, minor=True),
    Stat("output", "Output", output, _output_parts, minor=True),
    Stat("wealth", "Wealth", wealth, _wealth_parts, minor=True),
    *map(_primary, PRIMARY),
]

FATES = {
    "half_empty": Fate("Population falls to half", lambda each: 2 * each.population <= each.totals.max_population),
    "penniless": Fate("Gold and stock run out", lambda each: not (each.treasury or each.stock)),
    "invaded": Fate("An invasion comes", lambda each: each.attacked.get("invade") == each.world.turn),
    "finished": Fate("A holding is finished", lambda each: each.last_finished == each.world.turn),
    "tier_2": Fate("It reaches tier 2", lambda each: each.tier >= 2),
    "tier_5": Fate("It reaches tier 5", lambda each: each.tier >= 5),
}
