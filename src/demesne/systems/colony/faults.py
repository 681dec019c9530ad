"""Names in a colony's state that point at nothing, as a GM's edit can leave them."""

from collections.abc import Iterator

from demesne.engine.kit.faults import ownerless, unknown, unknown_if_set
from demesne.engine.kit.maps import atlas
from demesne.systems.colony.events import events
from demesne.systems.colony.rules import sites
from demesne.systems.colony.rules.expeditions import FIGHT
from demesne.systems.colony.rules.labour import TASKS
from demesne.systems.colony.state import Colony, Party
from demesne.systems.colony.tables import FOOD, MATERIALS, RESOURCES, SKILLS, TERRAINS

MOST_OVERDUE = 10_000  # weeks. Every sailing that is overdue is made up
FOES_FIGURES = ("hit_dice", "armour")


def faults(colony: Colony) -> Iterator[str]:
    tables, world = colony.tables, colony.frontier
    yield from ownerless(colony)
    yield from unknown([colony.corporation], world.corporations, "corporation")
    kinds = [*colony.buildings, *colony.damaged, *colony.sturdiness, *(job.kind for job in colony.queue.values())]
    yield from unknown(kinds, tables.buildings, "building")
    if colony.orders.housing not in tables.buildings or tables.buildings[colony.orders.housing].use != "housing":
        yield from unknown([colony.orders.housing], tables.homes, "kind of housing called")
    yield from unknown_if_set([colony.orders.site], sites.known(colony), "known site called")
    for calling in tables.callings.values():
        yield from unknown(calling.skills, SKILLS, "skill")
    yield from unknown(colony.at_work, TASKS, "task")
    for job in colony.queue.values():
        if job.worked > job.days:
            yield f"the work on a {job.kind} cannot be more than its {job.days} days"
    for site in colony.sites.values():
        if site.passed > site.opened:
            yield f"the encounters passed at {site.name} cannot be more than those opened"
    yield from _map(colony)
    yield from _people(colony)
    yield from _route(colony)
    yield from _dealings(colony)
    yield from _troubles(colony)


def _map(colony: Colony) -> Iterator[str]:
    ground, placed = colony.frontier.ground, [place.hex for place in colony.surroundings if place.hex]
    yield from atlas.faults(colony.atlas, [colony.hex, *placed, *colony.ways, *colony.explored, *ground])
    yield from unknown_if_set({each.terrain for each in ground.values()}, TERRAINS, "terrain")


def _people(colony: Colony) -> Iterator[str]:
    away = colony.away or Party()
    if trip := colony.trip:
        if not colony.away:
            yield "a company that is on a trip must be away"
        yield from (f"'{hex}' is on no map" for hex in (trip.hex, *trip.stops) if not colony.atlas.layout.position(hex))
    yield from unknown_if_set([colony.leader, *away.officers], colony.officers, "officer")
    if away.settlers > colony.settlers or away.mercenaries > colony.mercenaries:
        yield f"{colony.name} cannot have fewer people than are away with its company; lower those under `away` too"
    for officer in colony.officers.values():
        yield from unknown([officer.calling], colony.tables.callings, "calling")
        yield from unknown(officer.skills, SKILLS, "skill")


def _route(colony: Colony) -> Iterator[str]:
    voyages, ventures = colony.voyages.values(), [colony.venture] if colony.venture else []
    distances = [colony.distance] * bool(colony.landed or colony.distance)
    distances += [voyage.distance for voyage in voyages] + [venture.distance for venture in ventures]
    if colony.landed and not colony.ended and colony.next_sailing < colony.week - MOST_OVERDUE:
        yield f"the next sailing cannot be so long before today, which is week {colony.week}"
    yield from unknown(distances, colony.tables.distances, "distance")
    yield from unknown([colony.ship], colony.tables.ships, "ship")
    lots = [*colony.manifest.values(), *(lot for voyage in voyages for lot in voyage.cargo)]
    yield from unknown(
        [lot.kind for lot in lots if lot.goods == "officers" and lot.kind], colony.tables.callings, "calling"
    )


def _dealings(colony: Colony) -> Iterator[str]:
    colonies = colony.frontier.domains
    yield from unknown_if_set([colony.orders.trade_with], colony.factions, "faction")
    yield from unknown_if_set([colony.target], [*colony.factions, *colonies], "faction or colony called")
    yield from unknown([offer.to for offer in colony.offers.values()], colonies, "colony")
    stocks = [faction.stores for faction in colony.factions.values()]
    stocks += [amounts for offer in colony.offers.values() for amounts in (offer.give, offer.take)]
    yield from unknown([resource for stock in stocks for resource in stock], RESOURCES, "resource")
    for visitor in colony.visitors.values():
        yield from unknown(visitor.stock, RESOURCES, "resource")
        demands = [visitor.demand.get(resource, "") for resource in (FOOD, MATERIALS)]
        yield from unknown(demands, colony.tables.demand, "demand")


def _troubles(colony: Colony) -> Iterator[str]:
    for name, trouble in colony.events.items():
        if trouble.event not in events.by_id:
            continue
        yield from unknown_if_set([trouble.place], colony.factions, "faction")
        yield from unknown_if_set([colony.errands.get(name)], events.errands(trouble), "errand")
        if FIGHT in events.errands(trouble) and not trouble.place:
            yield from (f"the foe of '{name}' needs its {key}" for key in FOES_FIGURES if key not in trouble.tally)
