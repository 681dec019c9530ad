"""What pacts, embassies, trade routes and armies add to the kingdom's totals."""

from collections.abc import Iterator

from demesne.systems.kingdom.derived.armies import army_cost
from demesne.systems.kingdom.derived.holdings import Yield, holdings
from demesne.systems.kingdom.state import Kingdom, Settlement
from demesne.systems.kingdom.tables import ECONOMY, SCORES, STABILITY

CARGO_BUILDINGS = {
    "goods": ("guildhall", "smithy", "shop", "trade_shop", "tannery"),
    "luxuries": ("alchemist", "casters_tower", "exotic_artisan", "herbalist", "luxury_store", "magic_shop"),
}


def foreign_yields(kingdom: Kingdom) -> Iterator[Yield]:
    pacts = {ECONOMY: 0, STABILITY: 0}
    for neighbour in kingdom.neighbours.values():
        for score, percent in neighbour.shares.items():
            gain = max(0, (getattr(neighbour, score) or 0) * percent // 100 - (pacts[score] > 0))
            pacts[score] += 1
            yield f"{'Treaty' if score == ECONOMY else 'Alliance'} with {neighbour.name}", score, gain
        if neighbour.residence:
            kind, source = kingdom.tables.buildings[neighbour.residence], f"Embassy in {neighbour.name}"
            yield from ((source, target, getattr(kind, target)) for target in (*SCORES, "fame", "society"))
            yield from ((source, ECONOMY, 2), (source, "society", 2), (source, "consumption", 1))


def exporters(kingdom: Kingdom, cargo: str, town: Settlement) -> int:
    """How many holdings feed a trade route. Every ten add 1 to Economy."""
    totals = holdings(kingdom)
    if cargo == "food":
        return totals["working:farm"] + totals["working:fishery"]
    if cargo == "raw_materials":
        mines = totals["working:mine"] if town.count("foundry") else 0
        return mines + totals["working:quarry"] + totals["working:sawmill"]
    return town.count(*CARGO_BUILDINGS[cargo])


def army_upkeep(kingdom: Kingdom) -> int:
    upkeep = sum(army_cost(kingdom, army) for army in kingdom.armies.values())
    return upkeep // 2 if kingdom.has("war_omen") else upkeep
