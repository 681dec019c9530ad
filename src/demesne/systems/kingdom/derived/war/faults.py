"""Names in an army's record, or in a pack's entry for one, that point at nothing."""

from collections.abc import Iterable, Iterator
from typing import get_args

from demesne.dice import parse
from demesne.engine.kit.faults import unknown, unknown_if_set
from demesne.errors import Refusal
from demesne.systems.kingdom.derived.armies import FRACTIONS, every_army, situations, stepped
from demesne.systems.kingdom.derived.war.stat_blocks import SITUATIONS
from demesne.systems.kingdom.state import Alignment, Army, Kingdom
from demesne.systems.kingdom.tables import TABLES, ArmyKind, Tables

MARKS = ("ranged", "mounted", "unmounted", "living", "evil", "rocks", "fortified", "magic", "armor")


def army_faults(kingdom: Kingdom) -> Iterator[str]:
    tables, armies = kingdom.tables, every_army(kingdom).values()
    yield from (f"'{name}' is the id of two armies" for name in kingdom.armies if name in kingdom.enemies)
    for army in armies:
        yield from _soldier_faults(tables, army)
        yield from unknown_if_set([army.hex, *army.route], kingdom.hexes, "hex")
        yield from unknown_if_set([army.realm], kingdom.neighbours, "neighbour")
        yield from unknown(army.printed, ("hp", "dv", "om", "consumption"), "printed figure")
        if army.hp < 0:
            yield f"{army.name} cannot have fewer than 0 hp"
    yield from (f"{army.name} must stand in some hex" for army in kingdom.enemies.values() if not army.hex)
    for commander in (*kingdom.commanders.values(), *(army.commander for army in armies)):
        yield from unknown(commander.boons, tables.boons, "boon")
        yield from unknown_if_set([commander.role], tables.roles, "role")
    for stock in kingdom.armoury.values():
        yield from unknown([stock.resource], tables.resources, "resource")
        yield from unknown([stock.size], tables.army_sizes, "army size")
    yield from unknown(kingdom.occupied, kingdom.hexes, "hex")
    yield from _catalogue_faults(tables) if tables is not TABLES else ()


def _soldier_faults(tables: Tables, army: Army | ArmyKind) -> Iterator[str]:
    yield from unknown([army.size], tables.army_sizes, "army size")
    yield from unknown([army.alignment], get_args(Alignment), "alignment")
    yield from unknown(army.tactics, tables.tactics, "tactic")
    yield from unknown(army.resources, tables.resources, "resource")
    for name, _, detail in (each.partition(":") for each in army.abilities):
        yield from unknown([name], tables.abilities, "special ability")
        if detail and name in tables.abilities and tables.abilities[name].takes == "number" and not detail.isdecimal():
            yield f"{name} takes a number, as in {name}:2"


def _catalogue_faults(tables: Tables) -> Iterator[str]:
    for kind in tables.armies.values():
        yield from _soldier_faults(tables, kind)
        if kind.cr not in FRACTIONS and not (kind.cr.isdecimal() and int(kind.cr)):
            yield f"the CR of {kind.name} must be {', '.join(FRACTIONS)} or a whole number"
        elif kind.size in tables.army_sizes and not stepped(kind.cr, tables.army_sizes[kind.size].steps):
            yield f"{kind.name} would have an ACR below 1/8"
        if kind.speed < 1:
            yield f"the speed of {kind.name} must be at least 1"
    marks = [*MARKS, *tables.abilities, *tables.resources, *tables.boons]
    known = [*SITUATIONS, *(f"against_{mark}" for mark in marks)]
    for trait in (
        *tables.tactics.values(),
        *tables.boons.values(),
        *tables.resources.values(),
        *tables.abilities.values(),
    ):
        yield from unknown((each for when in trait.when for each in situations(when)), known, "situation")
        yield from unknown_if_set([trait.needs, *trait.counts_as, *trait.immune], marks, "ability")
        yield from _dice_faults(bonus.damage_dice for bonus in (trait, *trait.when.values()))
    for boon in tables.boons.values():
        yield from unknown(boon.roles, tables.roles, "role")
    for resource in tables.resources.values():
        yield from unknown(resource.sold_at, tables.buildings, "building")
        yield from unknown_if_set([resource.replaces], tables.resources, "resource")


def _dice_faults(expressions: Iterable[str]) -> Iterator[str]:
    for expression in filter(None, expressions):
        try:
            parse(expression)
        except Refusal as refusal:
            yield str(refusal).rstrip(".")
