"""The steward in the field: exploring, claiming and improving."""

from collections.abc import Iterator

from demesne.engine.hexes import distance, position
from demesne.systems.kingdom import improvements
from demesne.systems.kingdom.actions.land import Claim, Explore, Improve, RepairLand
from demesne.systems.kingdom.actions.order import Order
from demesne.systems.kingdom.edicts import has_allowance
from demesne.systems.kingdom.geography import ROADS, has_water, holds, mapped, neighbours, partly_unmapped, town_in
from demesne.systems.kingdom.holdings import size
from demesne.systems.kingdom.scores import consumption, food_balance
from demesne.systems.kingdom.state import Kingdom
from demesne.systems.kingdom.steward.judgement import spare, wants_land

APPEAL = {"plains": 3, "hills": 3, "forest": 2, "mountains": 1}
CHOICE_OF_HEXES = 3  # how many it likes to have explored before it picks one
LARDER = 2  # the surplus of food that it aims for, which leaves room for edicts


def _appeal(kingdom: Kingdom, name: str) -> float:
    hex = kingdom.hexes[name]
    inside = sum(kingdom.hexes[other].claimed for other in neighbours(kingdom, name))
    return APPEAL.get(hex.terrain, 0) + has_water(hex) + len(hex.features) + inside - 3 * holds(hex, "free_city")


def _remoteness(kingdom: Kingdom, name: str) -> int:
    here, seat = position(name), position(kingdom.settlements[kingdom.capital].hex) if kingdom.capital else None
    return distance(here, seat) if here and seat else 0


def _frontier(kingdom: Kingdom, explored: bool) -> list[str]:
    beside = (
        (other for name in kingdom.territory for other in neighbours(kingdom, name)) if size(kingdom) else kingdom.hexes
    )
    return [
        name
        for name in dict.fromkeys(beside)
        if not kingdom.hexes[name].claimed and kingdom.hexes[name].explored == explored
    ]


def expand(kingdom: Kingdom) -> Iterator[Order]:
    while has_allowance(kingdom, "claims") and (not size(kingdom) or wants_land(kingdom)):
        before, known = size(kingdom), _frontier(kingdom, explored=True)
        if before and len(known) < CHOICE_OF_HEXES:
            # Only distance guides the scouts: what lies in a hex is a secret until they get there.
            unknown = sorted(_frontier(kingdom, explored=False), key=lambda name: _remoteness(kingdom, name))
            yield from map(Explore, unknown[: CHOICE_OF_HEXES - len(known)])
            known = _frontier(kingdom, explored=True)
        if known:
            cradle = 0 if before else 5  # a first hex must take a settlement, and soon
            yield Claim(max(known, key=lambda n: _appeal(kingdom, n) + cradle * (kingdom.hexes[n].terrain == "plains")))
        elif partly_unmapped(kingdom):
            yield Claim(("plains", "hills", "forest")[before % 3])
        if size(kingdom) == before:
            return


def repair(kingdom: Kingdom) -> Iterator[Order]:
    for name, hex in kingdom.territory.items():
        for kind in list(hex.damaged):
            if (order := RepairLand(name, kind)).price(kingdom) <= spare(kingdom):
                yield order


def _improve(kingdom: Kingdom, kind: str, off_map: str = "") -> Iterator[Order]:
    """Every place for one kind of improvement, the best first, for as long as there are means."""
    if not has_allowance(kingdom, "improvements"):
        return
    sites = {
        name: improvements.price(kingdom, hex, kind) - 2 * holds(hex, "resource")
        for name, hex in kingdom.territory.items()
        if mapped(name) and kind not in hex.improvements and not improvements.objection(kingdom, name, hex, kind)
    }
    if kind == "road":
        sites = {name: _remoteness(kingdom, name) for name in sites if _on_the_network(kingdom, name)}
    for site in [*sorted(sites, key=sites.__getitem__), *[off_map] * 3 * bool(off_map and partly_unmapped(kingdom))]:
        order = Improve(site, kind)
        # A Farm is paid for with what would have gone on Consumption.
        means = spare(kingdom) + (consumption(kingdom) if kind == "farm" else 0)
        if not has_allowance(kingdom, "improvements") or order.obstacle(kingdom) or order.price(kingdom) > means:
            return
        yield order


def _on_the_network(kingdom: Kingdom, name: str) -> bool:
    return bool(town_in(kingdom, name)) or any(
        holds(kingdom.hexes[other], *ROADS) for other in neighbours(kingdom, name)
    )


def farm(kingdom: Kingdom) -> Iterator[Order]:
    for kind in ("farm", "fishery"):
        orders = _improve(kingdom, kind, off_map="plains" if kind == "farm" else "")
        while food_balance(kingdom) > (-LARDER if kind == "farm" else 0) and (order := next(orders, None)):
            yield order


def open_works(kingdom: Kingdom) -> Iterator[Order]:
    """These repay their price sooner than any building, but cannot calm the people."""
    for kind in ("sawmill", "mine", "quarry") if kingdom.unrest < 3 else ():
        yield from _improve(kingdom, kind)


def lay_roads(kingdom: Kingdom) -> Iterator[Order]:
    if size(kingdom) >= 4:
        yield from _improve(kingdom, "road")
