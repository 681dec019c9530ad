"""A hex of the map, looked at closely: who or what is there, and what can be ordered about it."""

from collections.abc import Iterator

from demesne.engine.sheet import HexDetails, HexOrder
from demesne.engine.typed import titled
from demesne.systems.settlement.derived import land, visits
from demesne.systems.settlement.derived.prospects import NEIGHBOUR_COLUMNS, neighbour, prospect
from demesne.systems.settlement.rules import mining, projects
from demesne.systems.settlement.state import Settlement
from demesne.systems.settlement.targets import benefits, worded

Detail = list[str] | HexOrder


def hex_details(settlement: Settlement, hex: str) -> HexDetails:
    world, found = settlement.world, list[Detail]()
    for name, site in land.sites(world).items():
        if site == hex:
            found += _hall(settlement) if name == settlement.id else _neighbour(settlement, name)
        if owner := world.domains.get(name):
            works = _works(owner, land.workings(owner, site), hex)
            found += works if owner is settlement else (each for each in works if isinstance(each, list))
    facts = [each for each in found if isinstance(each, list) and each[1]]
    return HexDetails(facts, [each for each in found if isinstance(each, HexOrder)])


def _hall(settlement: Settlement) -> Iterator[Detail]:
    yield ["Population", f"{settlement.population} of {settlement.max_population}"]
    yield ["Treasury", f"{settlement.treasury:,} gp, and {settlement.stock:,} gp of stock"]
    yield from (HexOrder(action, {}, titled(action)) for action in ("defend", "recover", "craft", "train"))


def _neighbour(settlement: Settlement, name: str) -> Iterator[Detail]:
    yield from map(list, zip(NEIGHBOUR_COLUMNS, neighbour(settlement, name), strict=True))
    if (visit := visits.waiting(settlement)) and visit.outsider == name:
        for answer, stakes in visits.Reckoning(settlement, visit).stakes().items():
            yield HexOrder("reply", {"answer": answer}, titled(answer), stakes)
    yield HexOrder("sell_product", {"market": name}, "Sell here")
    for form, terms in settlement.tables.connections.items():
        gain = f"DC {terms.dc}. {worded(terms.gives)}"
        yield HexOrder("establish_connection", {"form": form, "target": name}, terms.name, gain)
    yield from (HexOrder(action, {"target": name}, titled(action)) for action in ("spy", "raid", "invade"))


def _works(owner: Settlement, workings: land.Workings, hex: str) -> Iterator[Detail]:
    for vein in (vein for vein in workings.veins if vein.hex == hex):
        if vein.rank <= owner.ranks.get(land.MINING, 0):
            yield ["Vein", f"{titled(owner.mine)}. All of {owner.name}'s yield {mining.output(owner):,} gp this week"]
            yield HexOrder("produce", {}, "Produce")
        else:
            yield ["Next vein", f"Opens with rank {vein.rank} of mining: {worded(owner.tables.fields[land.MINING])}"]
            yield HexOrder("tech_enhancement", {"field": land.MINING}, "Open the vein")
    for name in (name for name, plot in workings.plots.items() if plot == hex):
        item, project = owner.world.catalogue[name], owner.projects.get(name)
        if name in owner.holdings:
            yield [item.name, benefits(item) or "Built"]
            continue
        if project:
            yield [item.name, f"{project.progress:,} of {project.cost:,} gp, {prospect(owner, name)[1]}"]
        else:
            yield [f"Site for {item.name}", f"{projects.plan(owner, item).cost:,} gp, by {item.stat}"]
        yield HexOrder("build", {"item": name}, f"Build {item.name}", benefits(item))
