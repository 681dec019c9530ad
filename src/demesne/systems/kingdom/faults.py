"""Names in a kingdom's state that point at nothing, as a GM's edit can leave them."""

from collections.abc import Iterator

from demesne.engine.kit.faults import strays
from demesne.engine.tables import every_entry
from demesne.systems.kingdom.derived.lots import LOTS
from demesne.systems.kingdom.state import ABILITIES, FEATURES, LABELS, SIDES, UNKNOWN, UNSET, Kingdom, Settlement
from demesne.systems.kingdom.tables import GRADES, SCORES, Tables

REQUIREMENTS = ("land_border", "water_border", "medium_slot_building")
DIVISORS = ("tax_divisor", "gp_per_bp_deposited", "gp_per_bp_withdrawn", "route_length_per_turn")


def faults(kingdom: Kingdom) -> Iterator[str]:
    tables = kingdom.tables
    yield from strays(kingdom.leaders, tables.roles, "role")
    for leader in kingdom.leaders.values():
        yield from strays(leader.abilities, ABILITIES, "ability")
        yield from strays(leader.focus, SCORES, "score")
    yield from strays(kingdom.edicts, tables.edicts, "edict")
    for edict, levels in tables.edicts.items():
        yield from strays([kingdom.edicts[edict]], [*every_entry(levels), UNSET, UNKNOWN], f"level of {edict}")
    for name, hex in kingdom.hexes.items():
        yield from strays(filter(None, [hex.terrain]), tables.terrain, "terrain")
        yield from strays(hex.features, FEATURES, "feature")
        yield from strays(hex.improvements, tables.improvements, "improvement")
        yield from strays(hex.damaged, hex.improvements, f"improvement in {name} called")
        yield from strays(filter(None, [hex.relic]), tables.buildings, "building")
    for name, town in kingdom.settlements.items():
        yield from strays([town.id], [name], "settlement")
        yield from _settlement_faults(kingdom, town)
    yield from strays([kingdom.capital] if kingdom.capital or kingdom.towns else [], kingdom.towns, "settlement")
    yield from strays(["a", "b"], kingdom.neighbours, "neighbour")
    yield from strays(LABELS, kingdom.labels, "label")
    yield from strays(kingdom.labels, LABELS, "label")
    for neighbour in kingdom.neighbours.values():
        yield from strays(neighbour.ties, kingdom.neighbours, "neighbour")
        yield from strays(filter(None, [neighbour.residence]), tables.buildings, "building")
    for expedition in kingdom.expeditions.values():
        yield from strays([expedition.neighbour], kingdom.neighbours, "neighbour")
        yield from strays([expedition.settlement], kingdom.settlements, "settlement")
    yield from strays([army.size for army in kingdom.armies.values()], tables.army_sizes, "army size")
    yield from _catalogue_faults(tables) if kingdom.world.amendments else ()
    yield from (f"{name} must be at least 1" for name in DIVISORS if tables.numbers[name] < 1)
    yield from (
        f"{kind.name} must take 0, 1, 2 or 4 lots"
        for kind in tables.buildings.values()
        if kind.lots not in (0, 1, 2, 4)
    )


def _catalogue_faults(tables: Tables) -> Iterator[str]:
    for kind in tables.buildings.values():
        first, _, needed = kind.requires.rpartition(":")
        named = [*kind.discounts, *kind.upgrades_to, *kind.needs_adjacent, *kind.not_adjacent]
        yield from strays([*named, *(needed.split(";") if first == "any" else ())], tables.buildings, "building")
        yield from strays([needed] if needed and first != "any" else [], REQUIREMENTS, "requirement")
        yield from strays(kind.slot_kinds, [*tables.item_prices["minor"], "any"], "kind of item")
    for role in tables.roles.values():
        yield from strays(role.abilities, ABILITIES, "ability")
    for improvement in tables.improvements.values():
        yield from strays(improvement.terrain, tables.terrain, "terrain")
        yield from strays(filter(None, [improvement.replaces]), tables.improvements, "improvement")


def _settlement_faults(kingdom: Kingdom, town: Settlement) -> Iterator[str]:
    yield from strays([town.hex], kingdom.hexes, "hex")
    yield from strays(["1"], town.districts, f"district of {town.name} called")
    if not town.free and not kingdom.hexes[town.hex].claimed:
        yield f"{town.name} stands in {town.hex}, which must then be claimed"
    for district in town.districts.values():
        yield from strays(district.water, SIDES, "border")
        yield from strays(district.rubble.values(), kingdom.tables.buildings, "building")
    for building in town.buildings.values():
        yield from strays([building.kind], kingdom.tables.buildings, "building")
        yield from strays([building.district], town.districts, "district")
        yield from strays(building.lots, LOTS, "lot")
    for kinds in town.discounts:
        yield from strays(kinds.split("|"), kingdom.tables.buildings, "building")
    for item in town.items.values():
        yield from strays([item.building], town.buildings, "building")
        yield from strays([item.grade], GRADES, "grade")
