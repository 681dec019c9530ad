"""The steward in the field: exploring, claiming and improving."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from demesne.systems.kingdom.actions.base import KingdomAction
from demesne.systems.kingdom.actions.land import Claim, Explore, Improve, RepairLand
from demesne.systems.kingdom.derived import improvements
from demesne.systems.kingdom.derived.geography import (
    ROADS,
    apart,
    border,
    has_water,
    holds,
    mapped,
    neighbours,
    partly_unmapped,
    rivals,
    town_in,
)
from demesne.systems.kingdom.derived.holdings import size
from demesne.systems.kingdom.derived.scores import consumption, food_balance
from demesne.systems.kingdom.rules.edicts import has_allowance
from demesne.systems.kingdom.rules.war.invasion import claim_objection
from demesne.systems.kingdom.state import Kingdom
from demesne.systems.kingdom.steward.judgement import spare, wants_land

APPEAL = {"plains": 3, "hills": 3, "forest": 2, "mountains": 1}
CHOICE_OF_HEXES = 3  # how many it likes to have explored before it picks one
LARDER = 2  # the surplus of food that it aims for, which leaves room for edicts


def _appeal(kingdom: Kingdom, name: str) -> float:
    hex = kingdom.hexes[name]
    inside = sum(kingdom.hexes[other].claimed for other in neighbours(kingdom, name))
    return APPEAL.get(hex.terrain, 0) + has_water(hex) + len(hex.features) + inside - 3 * holds(hex, "free_city")


def _remoteness(kingdom: Kingdom) -> Callable[[str], int]:
    """How far a hex is from the capital."""
    return partial(apart, kingdom.atlas.layout, kingdom.settlements[kingdom.capital].hex if kingdom.capital else "")


def _frontier(kingdom: Kingdom) -> list[str]:
    hexes = border(kingdom) if size(kingdom) else list(kingdom.hexes)
    return [name for name in hexes if not claim_objection(kingdom, name)] if kingdom.atlas.realms else hexes


def expand(kingdom: Kingdom) -> Iterator[KingdomAction]:
    while has_allowance(kingdom, "claims") and (not size(kingdom) or wants_land(kingdom)):
        before, frontier = size(kingdom), _frontier(kingdom)
        known = [name for name in frontier if kingdom.hexes[name].explored]
        if before and len(known) < CHOICE_OF_HEXES:
            # Only distance guides the scouts: what lies in a hex is a secret until they get there.
            unknown = sorted((name for name in frontier if name not in known), key=_remoteness(kingdom))
            yield from map(Explore, unknown[: CHOICE_OF_HEXES - len(known)])
            known = [name for name in frontier if kingdom.hexes[name].explored]
        if known:
            cradle = 0 if before else 5  # a first hex must take a settlement, and soon
            yield Claim(max(known, key=lambda n: _appeal(kingdom, n) + cradle * (kingdom.hexes[n].terrain == "plains")))
        elif partly_unmapped(kingdom):
            yield Claim(("plains", "hills", "forest")[before % 3])
        if size(kingdom) == before:
            return


def repair(kingdom: Kingdom) -> Iterator[KingdomAction]:
    for order in [
        RepairLand(name, kind) for name, hex in kingdom.territory.items() if hex.damaged for kind in hex.damaged
    ]:
        if order.price(kingdom) <= spare(kingdom):
            yield order


def _improve(kingdom: Kingdom, kind: str, sites: Iterable[str]) -> Iterator[KingdomAction]:
    """One kind of improvement in each of the sites that suits it, for as long as there are means."""
    for site in sites:
        if site in kingdom.hexes and improvements.objection(kingdom, site, kingdom.hexes[site], kind):
            continue
        order = Improve(site, kind)
        # A Farm is paid for with what would have gone on Consumption.
        means = spare(kingdom) + (consumption(kingdom) if kind == "farm" else 0)
        if order.obstacle(kingdom) or order.price(kingdom) > means:
            return
        yield order
        if not has_allowance(kingdom, "improvements"):
            return


def _likely_sites(kingdom: Kingdom, kind: str) -> list[str]:
    """Hexes of the right terrain that lack it, the best bargain first."""
    rules = kingdom.tables.improvements[kind]
    if not has_allowance(kingdom, "improvements") or (rules.cost and rules.cost > spare(kingdom)):
        return []
    lacks, terrain = set(rivals(kind)).isdisjoint, rules.terrain or kingdom.tables.terrain
    prices = {
        name: improvements.full_price(kingdom, hex, kind) - 2 * ("resource" in hex.features)
        for name, hex in kingdom.territory.items()
        if hex.terrain in terrain and lacks(hex.improvements) and mapped(name)
    }
    return sorted(prices, key=prices.__getitem__)


def farm(kingdom: Kingdom) -> Iterator[KingdomAction]:
    for kind, aim in (("farm", -LARDER), ("fishery", 0)):
        if food_balance(kingdom) > aim:
            off_map = ["plains"] * 3 if kind == "farm" and partly_unmapped(kingdom) else []
            for order in _improve(kingdom, kind, _likely_sites(kingdom, kind) + off_map):
                yield order
                if food_balance(kingdom) <= aim:
                    break


def open_works(kingdom: Kingdom) -> Iterator[KingdomAction]:
    """These repay their price sooner than any building, but cannot calm the people."""
    if kingdom.unrest < 3 and spare(kingdom) > 0:
        for kind in ("sawmill", "mine", "quarry"):
            yield from _improve(kingdom, kind, _likely_sites(kingdom, kind))


def lay_roads(kingdom: Kingdom) -> Iterator[KingdomAction]:
    """Outwards from the settlements."""
    if size(kingdom) < 4 or spare(kingdom) <= 0 or not has_allowance(kingdom, "improvements"):
        return
    lacks = set(ROADS).isdisjoint
    unpaved = sorted(
        [name for name, hex in kingdom.territory.items() if lacks(hex.improvements)], key=_remoteness(kingdom)
    )
    yield from _improve(kingdom, "road", (name for name in unpaved if mapped(name) and _on_the_network(kingdom, name)))


def _on_the_network(kingdom: Kingdom, name: str) -> bool:
    joined = any(holds(kingdom.hexes[other], *ROADS) for other in neighbours(kingdom, name))
    return joined or bool(town_in(kingdom, name))
