"""The charter's stats, what each is made of, and the fates that forecasts look for."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import partial
from operator import attrgetter

from demesne.engine.stats import Part, Stat, at_least, group, modifiers, total
from demesne.engine.system import Fate
from demesne.engine.typed import counted, titled
from demesne.systems.charter.derived import scores
from demesne.systems.charter.events.problems import problems
from demesne.systems.charter.rules import land, party
from demesne.systems.charter.state import Charter
from demesne.systems.charter.tables import NODE, TRAITS


def _size_parts(charter: Charter) -> list[Part]:
    terrain = Counter(charter.hexes[name].terrain for name in charter.territory)
    return [Part(titled(name) or "Terrain not given", count) for name, count in terrain.most_common()]


def _threshold_parts(charter: Charter) -> list[Part]:
    size, span = scores.size(charter), charter.numbers["hexes_per_tn"]
    return [Part(f"Size {size} / {span}, rounded up", math.ceil(size / span)), *modifiers(charter, "threshold")]


def _trait_parts(trait: str, charter: Charter) -> list[Part]:
    built = [
        Part(
            titled(project.kind) + (f" in {land.called(charter, project.hex)}" if project.hex else ""),
            charter.tables.projects[project.kind].gains.get(trait, 0),
        )
        for project in charter.projects.values()
        if project.kind != NODE
    ]
    return [Part("At creation", charter.traits[trait]), group("Projects", built), *modifiers(charter, trait)]


def _income_parts(charter: Charter) -> Iterator[Part]:
    sides = charter.holdings.dice.values()
    towns = (sum(sides) + len(sides)) // 2
    yield Part(f"Settlement Dice ({', '.join(f'd{each}' for each in sides)}), on average", towns)
    yield Part(f"Resource Dice ({resource_dice(charter)}), on average", scores.average_roll(charter) - towns)
    yield from modifiers(charter, "income")
    yield from scores.shortfalls(charter)
    yield Part("Never below 0", max(0, -scores.average_roll(charter) - scores.income_modifier(charter)))


def resource_dice(charter: Charter) -> str:
    return " + ".join(f"{count}d{sides}" for count, sides in scores.resource_dice(charter) if count)


def _upkeep_parts(charter: Charter) -> list[Part]:
    size = scores.size(charter)
    parts = [Part(counted(size, "hex"), size * charter.numbers["upkeep_per_hex"]), *modifiers(charter, "upkeep")]
    return [*at_least(0, *parts), Part("Registered Dietitian", -party.dietitians_saving(charter, total(parts)))]


def _trait(trait: str) -> Stat[Charter]:
    return Stat(trait, titled(trait), lambda charter: charter.scores[trait], partial(_trait_parts, trait))


STATS: list[Stat[Charter]] = [
    Stat("size", "Size", scores.size, _size_parts, headline=True),
    Stat("threshold", "TN", scores.threshold, _threshold_parts, headline=True, better="lower"),
    *map(_trait, TRAITS),
    Stat("unrest", "Unrest", attrgetter("unrest"), headline=True, better="lower"),
    Stat("resource_units", "RU", attrgetter("resource_units"), headline=True),
    Stat("income", "Income", scores.income, _income_parts, headline=True),
    Stat("upkeep", "Upkeep", scores.upkeep, _upkeep_parts, minor=True, better="lower"),
]

FATES = {
    "anarchy": Fate("Anarchy", attrgetter("anarchy")),
    "hex_lost": Fate("Unrest costs a hex", attrgetter("seceded")),
    "unpaid_upkeep": Fate("Upkeep goes unpaid", attrgetter("in_arrears")),
    "recurring_problem": Fate("A recurring problem", lambda charter: bool(charter.events and problems(charter))),
    "outgrown": Fate(
        "Every trait below the TN", lambda charter: max(charter.scores.values()) < scores.threshold(charter)
    ),
    "second_settlement": Fate("Two settlements or more", lambda charter: len(charter.settlements) > 1),
}
