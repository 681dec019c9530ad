"""Names in a charter's state that point at nothing, as a GM's edit can leave them."""

from collections import Counter
from collections.abc import Iterator

from demesne.engine.kit.faults import below_one, unknown, unknown_if_set
from demesne.engine.kit.maps import atlas
from demesne.engine.tables import every_entry
from demesne.systems.charter.rules.land import UNCHARTED
from demesne.systems.charter.state import NOBODY, SOMEONE, Charter
from demesne.systems.charter.tables import (
    ABANDON,
    BASIC_PROJECTS,
    CLAIM,
    FEATS,
    NODE,
    SETTLE,
    TABLES,
    TERRAFORM,
    TERRAINS,
    TRAITS,
    UPGRADED_NODE,
    Tables,
)

DIVISORS = ("hexes_per_tn", "hexes_per_assuage_ru", "hexes_per_orator_ru", "hexes_abandoned_per_unrest")
MOST_SIDES = 1000


def faults(charter: Charter) -> Iterator[str]:
    yield from _table_faults(charter)
    yield from _catalogue_faults(charter.tables) if charter.tables is not TABLES else ()
    yield from unknown(charter.traits, TRAITS, "trait")
    yield from (f"the charter needs a score in {trait}" for trait in TRAITS if trait not in charter.traits)
    yield from unknown_if_set([charter.patron], charter.tables.patrons, "patron")
    yield from unknown_if_set([charter.focus], charter.tables.focuses, "focus")
    yield from unknown([charter.administrator], [SOMEONE, NOBODY, *charter.characters], "administrator")
    for character in charter.characters.values():
        yield from unknown(character.feats, FEATS, "feat")
    yield from unknown_if_set([hex.terrain for hex in charter.hexes.values()], TERRAINS, "terrain")
    yield from unknown(charter.territory, [name for name, hex in charter.hexes.items() if hex.scouted], "scouted hex")
    yield from atlas.faults(charter.atlas, (name for name in charter.hexes if not name.startswith("hex_")))
    if not (charter.settlements or charter.ended):
        yield "a charter needs a settlement"
    yield from _project_faults(charter)
    yield from _plan_faults(charter)


def _table_faults(charter: Charter) -> Iterator[str]:
    tables, numbers = charter.tables, charter.numbers
    yield from (f"{name} cannot be negative" for name, number in numbers.items() if number < 0)
    yield from below_one(DIVISORS, numbers)
    yield from (f"{name} must be at most 100" for name in ("event_chance", "event_chance_cap") if numbers[name] > 100)
    dice = [numbers["node_die"], numbers["upgraded_node_die"], *tables.settlement_dice.values()]
    if not all(1 <= sides <= MOST_SIDES for sides in dice):
        yield f"a die must have from 1 to {MOST_SIDES} sides"
    if not 1 <= sum(tables.terrain_odds.values()) <= MOST_SIDES or min(tables.terrain_odds.values()) < 0:
        yield f"the terrain odds cannot be negative, and must add up to between 1 and {MOST_SIDES}"


def _catalogue_faults(tables: Tables) -> Iterator[str]:
    for kind, row in tables.projects.items():
        if kind in BASIC_PROJECTS:
            yield f"'{kind}' is the name of a basic project"
        yield from unknown([*row.needs, *row.gains], TRAITS, "trait")
        yield from unknown_if_set([*row.after, row.beside], tables.projects, "project")
        yield from unknown(row.terrain, TERRAINS, "terrain")
    for traits in (*tables.patrons.values(), *tables.focuses.values()):
        yield from unknown(traits, TRAITS, "trait")


def _project_faults(charter: Charter) -> Iterator[str]:
    blueprints, projects = every_entry(charter.tables.projects), charter.projects.values()
    towns = [town.hex for town in charter.settlements.values()]
    yield from unknown(towns, charter.territory, "claimed hex")
    yield from unknown([project.kind for project in projects], [NODE, *blueprints], "project")
    yield from unknown_if_set([project.hex for project in projects], charter.territory, "claimed hex")
    filled, nodes = Counter(towns), [project.hex for project in projects if project.kind == NODE]
    for name, project in charter.projects.items():
        place = "hex" if project.kind == NODE else blueprints[project.kind].place
        if place == "settlement" and project.hex not in towns:
            yield f"the project '{name}' must stand in a settlement; `lose_hex` takes both away"
        if place == "hex" and project.hex:
            filled[project.hex] += 1
        if project.kind == UPGRADED_NODE and project.hex not in nodes:
            yield f"the project '{name}' needs a node of its own to upgrade"
        elif project.kind == UPGRADED_NODE:
            nodes.remove(project.hex)
    yield from (f"{hex} has room for one settlement, node or project" for hex, count in filled.items() if count > 1)


def _plan_faults(charter: Charter) -> Iterator[str]:
    for plan in charter.month.plans:
        yield from unknown([plan.kind], [*BASIC_PROJECTS, *every_entry(charter.tables.projects)], "project")
        if plan.kind == CLAIM:
            yield from unknown([plan.hex], [*charter.hexes, *TERRAINS, UNCHARTED], "hex")
        elif plan.hex or plan.kind in (NODE, SETTLE, ABANDON, TERRAFORM):
            yield from unknown([plan.hex], charter.territory, "claimed hex")
