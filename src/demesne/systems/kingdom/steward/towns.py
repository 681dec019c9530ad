"""The steward in town: founding settlements, and choosing what to build."""

from collections import Counter
from collections.abc import Iterator

from demesne.engine.hexes import distance, position
from demesne.systems.kingdom.actions.buildings import Build
from demesne.systems.kingdom.actions.land import PrepareSite
from demesne.systems.kingdom.actions.order import Order
from demesne.systems.kingdom.actions.settlements import AddDistrict, Found
from demesne.systems.kingdom.edicts import has_allowance, limit
from demesne.systems.kingdom.geography import has_water, mapped, town_in
from demesne.systems.kingdom.holdings import size
from demesne.systems.kingdom.names import town_name
from demesne.systems.kingdom.placement import free_lots
from demesne.systems.kingdom.prices import discount_for, half
from demesne.systems.kingdom.state import Kingdom, Settlement
from demesne.systems.kingdom.steward.judgement import can_grow, roll_needed, spare, weights
from demesne.systems.kingdom.tables import SCORES
from demesne.systems.kingdom.townscape import lots_built

HEXES_A_TOWN = 12
SAMENESS = 0.7  # each building of a kind makes the next in that town this much less attractive
ENOUGH = -3  # once every check would pass on a roll this low, it saves up for something grand
GRAND_WORKS = 40  # BP
MOST_BUILDINGS = 24  # a turn, where the rules set no limit


def settle(kingdom: Kingdom) -> Iterator[Order]:
    sites = [name for name, hex in kingdom.territory.items() if hex.site_ready is not None]
    crowded = size(kingdom) >= HEXES_A_TOWN * len(kingdom.towns) and can_grow(kingdom) and spare(kingdom) >= 6
    if not sites and (crowded or not kingdom.capital):
        land = [
            name for name, hex in kingdom.territory.items() if hex.terrain != "water" and not town_in(kingdom, name)
        ]
        sites = sorted(filter(mapped, land), key=lambda name: _site_appeal(kingdom, name))[-1:]
        yield from map(PrepareSite, sites)
    for name in sites:
        yield Found(name, town_name(kingdom))


def _site_appeal(kingdom: Kingdom, name: str) -> int:
    hex, here = kingdom.hexes[name], position(name)
    others = filter(None, (position(town.hex) for town in kingdom.towns.values()))
    elbow_room = min((distance(here, other) for other in others if here), default=0)
    return 2 * min(elbow_room, 3) + has_water(hex) - kingdom.tables.terrain[hex.terrain or "plains"].prepare_months


def build(kingdom: Kingdom) -> Iterator[Order]:
    if not kingdom.capital:
        return
    yield from _house_people(kingdom, _growing_town(kingdom))
    most = limit(kingdom, "buildings")
    for left in range((MOST_BUILDINGS if most is None else most) - kingdom.used.get("buildings", 0), 0, -1):
        town, secure = _growing_town(kingdom), max(roll_needed(kingdom, name) for name in SCORES) < ENOUGH
        if spare(kingdom) < (GRAND_WORKS if secure else 2) or (
            secure and kingdom.used.get("buildings", 0) > spare(kingdom) // GRAND_WORKS
        ):
            return
        if free_lots(kingdom, town) < 4:
            yield AddDistrict(town.id)
        before = len(town.buildings)
        for kind in _wishes(kingdom, town, 1 if secure else left):
            yield Build(town.id, kind)
            if len(town.buildings) > before or not has_allowance(kingdom, "buildings"):
                break
        if len(town.buildings) == before:
            return


def _growing_town(kingdom: Kingdom) -> Settlement:
    """The smallest that has room, with the capital kept well ahead of the rest."""

    def claim_to_grow(town: Settlement) -> tuple[bool, bool, float]:
        lots = lots_built(kingdom, town) / (2.5 if town.id == kingdom.capital else 1)
        return kingdom.has(f"plague:{town.hex}"), free_lots(kingdom, town) < 4, lots

    return min(kingdom.towns.values(), key=claim_to_grow)


def _house_people(kingdom: Kingdom, town: Settlement) -> Iterator[Order]:
    """The first House of a turn uses no allowance, eases Unrest, and lets a shop open beside it."""
    needed = sum(kingdom.tables.buildings[building.kind].needs_adjacent_count for building in town.buildings.values())
    wanted = kingdom.unrest or town.count("house") <= needed
    if wanted and not kingdom.used.get("housing") and spare(kingdom) >= (0 if kingdom.unrest > 2 else 3):
        yield Build(town.id, "house")


def _wishes(kingdom: Kingdom, town: Settlement, builds_left: int) -> list[str]:
    """What it can afford, the best bargain first."""
    worth, means = weights(kingdom), spare(kingdom)
    standing = Counter(building.kind for building in town.buildings.values())
    demanded = [demand.place for demand in kingdom.running("demand_for_building") if demand.kind == "build"]
    # With BP to spare, the scarce thing is the allowance, so large buildings gain on cheap ones.
    opportunity = 2 + means / builds_left / 2
    grandest = 12 + 4 * lots_built(kingdom, town)  # no Mint in a hamlet
    appeal = {}
    for name, kind in kingdom.tables.buildings.items():
        price = half(kind.cost) if town.discounts and discount_for(town, name) else kind.cost
        if price <= means and (kind.cost <= grandest or name in demanded):
            value = (
                worth["economy"] * kind.economy + worth["loyalty"] * kind.loyalty + worth["stability"] * kind.stability
            )
            calm = 0 if name in town.once else min(-kind.unrest, kingdom.unrest)
            value += calm * (0.8 + kingdom.unrest / 4) + kind.base_value / 2500 + 5 * (name in demanded)
            if value > 0:
                appeal[name] = (
                    value * SAMENESS ** (standing[name] / len(town.districts)) / (price + opportunity + kind.lots)
                )
    return sorted(appeal, key=appeal.__getitem__, reverse=True)
