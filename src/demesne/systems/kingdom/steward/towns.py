"""The steward in town: founding settlements, and choosing what to build."""

from collections import Counter
from collections.abc import Iterator

from demesne.systems.kingdom.actions.base import KingdomAction
from demesne.systems.kingdom.actions.buildings import Build
from demesne.systems.kingdom.actions.land import PrepareSite
from demesne.systems.kingdom.actions.settlements import AddDistrict, Found
from demesne.systems.kingdom.derived.geography import apart, has_water, mapped, town_in
from demesne.systems.kingdom.derived.holdings import size
from demesne.systems.kingdom.derived.names import town_name
from demesne.systems.kingdom.derived.placement import free_lots, legal_places, spot
from demesne.systems.kingdom.derived.prices import half
from demesne.systems.kingdom.derived.town_figures import lots_built
from demesne.systems.kingdom.moments import YEAR
from demesne.systems.kingdom.rules.edicts import has_allowance, limit
from demesne.systems.kingdom.state import Kingdom, Settlement, memoized
from demesne.systems.kingdom.steward.judgement import can_grow, rolls_needed, spare, weights
from demesne.systems.kingdom.tables import BuildingKind

HEXES_A_TOWN = 12
SAMENESS = 0.7  # each building of a kind makes the next in that town this much less attractive
ENOUGH = -3  # once every check would pass on a roll this low, it saves up for something grand
PLENTY = -100  # and on one this low, it builds once a turn, or a rich kingdom would sprawl without end
GRAND_WORKS = 40  # BP
MOST_BUILDINGS = 24  # a turn, where the rules set no limit


def settle(kingdom: Kingdom) -> Iterator[KingdomAction]:
    sites = [name for name, hex in kingdom.territory.items() if hex.site_ready is not None]
    crowded = size(kingdom) >= HEXES_A_TOWN * len(kingdom.towns) and spare(kingdom) >= 6 and can_grow(kingdom)
    if not sites and (crowded or not kingdom.capital):
        land = [
            name for name, hex in kingdom.territory.items() if hex.terrain != "water" and not town_in(kingdom, name)
        ]
        sites = sorted(filter(mapped, land), key=lambda name: _site_appeal(kingdom, name))[-1:]
        yield from map(PrepareSite, sites)
    for name in sites:
        yield Found(name, town_name(kingdom))


def _site_appeal(kingdom: Kingdom, name: str) -> int:
    hex = kingdom.hexes[name]
    layout = kingdom.atlas.layout
    elbow_room = min([apart(layout, name, town.hex) for town in kingdom.towns.values() if mapped(town.hex)], default=0)
    return 2 * min(elbow_room, 3) + has_water(hex) - kingdom.tables.terrain[hex.terrain or "plains"].prepare_months


def build(kingdom: Kingdom) -> Iterator[KingdomAction]:
    if not kingdom.capital:
        return
    yield from _house_people(kingdom, _growing_town(kingdom))
    most = limit(kingdom, "buildings")
    for left in range((MOST_BUILDINGS if most is None else most) - kingdom.used.get("buildings", 0), 0, -1):
        if (means := spare(kingdom)) < 2:
            return
        worst, built = max(rolls_needed(kingdom)), kingdom.used.get("buildings", 0)
        secure = worst < ENOUGH
        if secure and (means < GRAND_WORKS * max(1, built) or (built and worst < PLENTY)):
            return
        town = _growing_town(kingdom)
        if free_lots(kingdom, town) < 4:
            yield AddDistrict(town.id)
        before = len(town.buildings)
        for kind in _wishes(kingdom, town, 1 if secure else left):
            yield from _build(kingdom, town, kind)
            if len(town.buildings) > before or not has_allowance(kingdom, "buildings"):
                break
        if len(town.buildings) == before:
            return


def _build(kingdom: Kingdom, town: Settlement, kind: str) -> Iterator[KingdomAction]:
    if place := next(legal_places(kingdom, town, kind), None):
        yield Build(town.id, kind, spot(place) if place.lots or place.side else "")


def _growing_town(kingdom: Kingdom) -> Settlement:
    """The smallest that has room, with the capital kept well ahead of the rest."""

    def claim_to_grow(town: Settlement) -> tuple[bool, bool, float]:
        lots = lots_built(kingdom, town) / (2.5 if town.id == kingdom.capital else 1)
        return kingdom.has(f"plague:{town.hex}"), free_lots(kingdom, town) < 4, lots

    towns = [*kingdom.towns.values()]
    return min(towns, key=claim_to_grow) if len(towns) > 1 else towns[0]


def _house_people(kingdom: Kingdom, town: Settlement) -> Iterator[KingdomAction]:
    """The first House of a turn uses no allowance, eases Unrest, and lets a shop open beside it."""
    if kingdom.used.get("housing") or spare(kingdom) < (0 if kingdom.unrest > 2 else 3):
        return
    kinds, standing = kingdom.tables.buildings, [building.kind for building in town.buildings.values()]
    if kingdom.unrest or standing.count("house") <= sum([kinds[kind].needs_adjacent_count for kind in standing]):
        yield from _build(kingdom, town, "house")


@memoized
def _catalogue(kingdom: Kingdom) -> list[tuple[str, BuildingKind]]:
    """The cheapest first."""
    return sorted(kingdom.tables.buildings.items(), key=lambda entry: entry[1].cost)


def _wishes(kingdom: Kingdom, town: Settlement, builds_left: int) -> list[str]:
    """What it can afford, the best bargain first."""
    (economy, loyalty, stability), means, unrest = weights(kingdom), spare(kingdom), kingdom.unrest
    standing = Counter([building.kind for building in town.buildings.values()])
    demanded = [demand.place for demand in kingdom.running("demand_for_building") if demand.kind == "build"]
    halved = "|".join(town.discounts).split("|")
    # With BP to spare, the scarce thing is the allowance, so large buildings gain on cheap ones.
    opportunity = 2 + means / builds_left / 2
    grandest = 12 + 4 * lots_built(kingdom, town)  # no Mint in a hamlet
    appeal = {}
    for name, kind in _catalogue(kingdom):
        price = half(kind.cost) if name in halved else kind.cost
        if price <= means and (kind.cost <= grandest or name in demanded):
            value = (
                economy * kind.economy + loyalty * kind.loyalty + stability * kind.stability + kind.base_value / 2500
            )
            if kind.unrest and name not in town.once:
                value += min(-kind.unrest, unrest) * (0.8 + unrest / 4)
            if name in demanded:
                value += 5
            if name in standing:
                value *= SAMENESS ** (standing[name] / len(town.districts))
            if value > 0:
                appeal[name] = value / (price + opportunity + kind.lots + kind.months * price / YEAR)
        elif kind.cost > 2 * means + 1:
            break
    return sorted(appeal, key=appeal.__getitem__, reverse=True)
