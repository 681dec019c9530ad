"""Names in a settlement's state that point at nothing, as a GM's edit can leave them."""

from collections.abc import Collection, Iterator

from demesne.engine.kit.faults import ownerless, unknown, unknown_if_set
from demesne.engine.kit.maps import atlas
from demesne.systems.settlement.actions.base import declared
from demesne.systems.settlement.state import Highlands, Settlement
from demesne.systems.settlement.steps import RULES
from demesne.systems.settlement.tables import PRIMARY, TABLES, TERRAINS, Gives
from demesne.systems.settlement.targets import ROLLED_WITH, TARGETS


def faults(settlement: Settlement) -> Iterator[str]:
    world, tables = settlement.world, settlement.tables
    others = [name for name in world.places if name != settlement.id]
    yield from _world_faults(world)
    yield from ownerless(settlement)
    yield from unknown([settlement.mine], tables.mines, "mine")
    yield from unknown(settlement.traits, tables.traits, "trait")
    yield from unknown([*settlement.holdings, *settlement.projects], world.catalogue, "item")
    yield from unknown(settlement.ranks, tables.fields, "field")
    yield from unknown([*settlement.training, *settlement.week.mishaps], PRIMARY, "stat")
    yield from unknown([*settlement.connections, *settlement.spies], others, "other place called")
    yield from unknown([*settlement.threats, *settlement.goodwill, *settlement.truces], world.outsiders, "outsider")
    yield from unknown([settlement.visit.outsider] if settlement.visit else [], world.outsiders, "outsider")
    for held in settlement.connections.values():
        yield from unknown(held, tables.connections, "form of connection")
    for name, project in settlement.projects.items():
        if project.progress >= project.cost:
            yield f"the project '{name}' must have some of its {project.cost:,} gp still to do"
    yield from _order_faults(settlement, others)


def _world_faults(world: Highlands) -> Iterator[str]:
    yield from (
        f"'{name}' cannot be both a settlement and an outsider" for name in world.outsiders if name in world.domains
    )
    yield from atlas.faults(world.atlas, [*world.land, *world.sites.values()])
    yield from unknown_if_set([ground.terrain for ground in world.land.values()], TERRAINS, "terrain")
    tables = world.figures
    for item in world.designs.values() if tables is TABLES else world.catalogue.values():
        yield from unknown_if_set([item.needs, item.replaces], world.catalogue, "item")
        yield from _unknown_modifiers(item.gives)
    if tables is not TABLES:
        for trait in tables.traits.values():
            yield from _unknown_modifiers(trait.gives)
            yield from unknown(trait.needs, PRIMARY, "stat")
        for gifts in (*tables.peoples.values(), *tables.founders.values()):
            yield from unknown(gifts, (*PRIMARY, "any"), "stat")


def _unknown_modifiers(gives: Gives) -> Iterator[str]:
    return unknown([target.partition(":")[0] for target in gives], TARGETS, "modifier")


def _order_faults(settlement: Settlement, others: list[str]) -> Iterator[str]:
    tables, catalogue = settlement.tables, settlement.world.catalogue
    subjects: dict[str, Collection[str]] = {
        "build": catalogue,
        "craft": catalogue,
        "establish_connection": tables.connections,
    }
    subjects |= {"tech_enhancement": tables.fields, "train": PRIMARY}
    yield from unknown(settlement.declared, RULES, "step")
    for stage, orders in settlement.declared.items():
        yield from unknown([order.action for order in orders.values()], RULES[stage], f"order for '{stage}' called")
    for _, order in declared(settlement):
        if order.action in subjects:
            yield from unknown([order.subject], subjects[order.action], f"subject for {order.action} called")
        if order.target or order.action in ("establish_connection", "spy", "raid", "invade"):
            yield from unknown([order.target], others, "other place called")
        yield from unknown_if_set([order.stat], ROLLED_WITH[order.action], f"stat for {order.action} called")
