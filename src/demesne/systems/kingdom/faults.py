"""Names in a kingdom's state that point at nothing, as a GM's edit can leave them."""

from collections.abc import Iterator

from demesne.engine.kit.faults import below_one, unknown, unknown_if_set
from demesne.engine.kit.maps import atlas
from demesne.engine.tables import every_entry
from demesne.systems.kingdom.derived.geography import CAVERN, mapped
from demesne.systems.kingdom.derived.lots import LOTS
from demesne.systems.kingdom.derived.war.faults import army_faults
from demesne.systems.kingdom.rules.battle.faults import battle_faults
from demesne.systems.kingdom.state import ABILITIES, FEATURES, LABELS, SIDES, UNKNOWN, UNSET, Kingdom, Settlement
from demesne.systems.kingdom.tables import GRADES, SCORES, TABLES, Tables

REQUIREMENTS = ("land_border", "water_border", "medium_slot_building")
DIVISORS = ("tax_divisor", "gp_per_bp_deposited", "gp_per_bp_withdrawn", "route_length_per_turn")


def faults(kingdom: Kingdom) -> Iterator[str]:
    tables = kingdom.tables
    yield from unknown(kingdom.leaders, tables.roles, "role")
    for leader in kingdom.leaders.values():
        yield from unknown(leader.abilities, ABILITIES, "ability")
        yield from unknown(leader.focus, SCORES, "score")
    yield from unknown(kingdom.edicts, tables.edicts, "edict")
    for edict, levels in tables.edicts.items():
        yield from unknown([kingdom.edicts[edict]], [*every_entry(levels), UNSET, UNKNOWN], f"level of {edict}")
    for name, hex in kingdom.hexes.items():
        yield from unknown_if_set([hex.terrain], tables.terrain, "terrain")
        yield from unknown(hex.features, FEATURES, "feature")
        yield from unknown(hex.improvements, tables.improvements, "improvement")
        yield from unknown(hex.damaged, hex.improvements, f"improvement in {name} called")
        yield from unknown_if_set([hex.relic], tables.buildings, "building")
    yield from atlas.faults(kingdom.atlas, (name.removesuffix(CAVERN) for name in kingdom.hexes if mapped(name)))
    yield from unknown(kingdom.atlas.realms.values(), kingdom.neighbours, "neighbour")
    for name, town in kingdom.settlements.items():
        yield from unknown([town.id], [name], "settlement")
        yield from _settlement_faults(kingdom, town)
    yield from unknown([kingdom.capital] if kingdom.capital or kingdom.towns else [], kingdom.towns, "settlement")
    yield from unknown(["a", "b"], kingdom.neighbours, "neighbour")
    yield from unknown(kingdom.dispositions, kingdom.neighbours, "neighbour")
    yield from unknown_if_set([mind.troops for mind in kingdom.dispositions.values()], tables.armies, "army")
    yield from unknown(LABELS, kingdom.labels, "label")
    yield from unknown(kingdom.labels, LABELS, "label")
    for neighbour in kingdom.neighbours.values():
        yield from unknown(neighbour.ties, kingdom.neighbours, "neighbour")
        yield from unknown_if_set([neighbour.residence], tables.buildings, "building")
    for expedition in kingdom.expeditions.values():
        yield from unknown([expedition.neighbour], kingdom.neighbours, "neighbour")
        yield from unknown([expedition.settlement], kingdom.settlements, "settlement")
    yield from army_faults(kingdom)
    yield from battle_faults(kingdom.battle) if kingdom.battle else ()
    yield from _catalogue_faults(tables) if tables is not TABLES else ()
    yield from below_one(DIVISORS, tables.numbers)
    for kind in tables.buildings.values():
        if kind.lots not in (0, 1, 2, 4):
            yield f"{kind.name} must take 0, 1, 2 or 4 lots"


def _catalogue_faults(tables: Tables) -> Iterator[str]:
    for kind in tables.buildings.values():
        first, _, needed = kind.requires.rpartition(":")
        named = [*kind.discounts, *kind.upgrades_to, *kind.needs_adjacent, *kind.not_adjacent]
        yield from unknown([*named, *(needed.split(";") if first == "any" else ())], tables.buildings, "building")
        yield from unknown([needed] if needed and first != "any" else [], REQUIREMENTS, "requirement")
        yield from unknown(kind.slot_kinds, [*tables.item_prices["minor"], "any"], "kind of item")
    for role in tables.roles.values():
        yield from unknown(role.abilities, ABILITIES, "ability")
    for improvement in tables.improvements.values():
        yield from unknown(improvement.terrain, tables.terrain, "terrain")
        yield from unknown_if_set([improvement.replaces], tables.improvements, "improvement")


def _settlement_faults(kingdom: Kingdom, town: Settlement) -> Iterator[str]:
    yield from unknown([town.hex], kingdom.hexes, "hex")
    yield from unknown(["1"], town.districts, f"district of {town.name} called")
    if not town.free and not kingdom.hexes[town.hex].claimed:
        yield f"{town.name} stands in {town.hex}, which must then be claimed"
    for district in town.districts.values():
        yield from unknown(district.water, SIDES, "border")
        yield from unknown(district.rubble.values(), kingdom.tables.buildings, "building")
    for building in town.buildings.values():
        yield from unknown([building.kind], kingdom.tables.buildings, "building")
        yield from unknown([building.district], town.districts, "district")
        yield from unknown(building.lots, LOTS, "lot")
    for kinds in town.discounts:
        yield from unknown(kinds.split("|"), kingdom.tables.buildings, "building")
    for item in town.items.values():
        yield from unknown([item.building], town.buildings, "building")
        yield from unknown([item.grade], GRADES, "grade")
