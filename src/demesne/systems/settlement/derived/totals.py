"""What a settlement's stats, tier, traits, holdings, ranks and effects come to together."""

import math
from typing import TYPE_CHECKING

from msgspec import Struct

from demesne.systems.settlement.tables import PRIMARY, TOP_TIER, Gives, Tier

if TYPE_CHECKING:
    from demesne.systems.settlement.state import Settlement

MOST_KEPT = 2000


class Means(Struct, kw_only=True, gc=False):
    tier: Tier
    next_tier_at: float  # in XP; infinite at the top
    grows: bool  # it has a holding that adds population every year
    edge: Gives  # every modifier in force, by what it adds to
    military: int
    flexibility: int
    resistance: int
    technology: int
    culture: int
    influence: int
    max_population: int
    actions: int
    rate: int  # gp for each miner
    percent: int  # of that rate
    extra_output: int
    skills: dict[str, dict[str, int]] = {}  # the bonuses worked out so far, by action and stat


def means_of(settlement: "Settlement", kept: dict[object, Means]) -> Means:
    """Futures develop along much the same few paths, so they share what has been worked out."""
    key = (
        settlement.military, settlement.flexibility, settlement.resistance, settlement.technology, settlement.culture,
        settlement.influence, settlement.tier, settlement.growth, settlement.mine, (*settlement.traits,),
        (*settlement.holdings,), (*settlement.ranks.items(),), (*settlement.bonuses.items(),),
    )  # fmt: skip
    means = kept.get(key)
    if means is None:
        if len(kept) >= MOST_KEPT:
            kept.clear()
        means = kept[key] = _work_out(settlement)
    return means


def _work_out(settlement: "Settlement") -> Means:
    tables, edge = settlement.tables, dict(settlement.bonuses)
    for _, gives, times in settlement.sources():
        for target, amount in gives.items():
            edge[target] = edge.get(target, 0) + amount * times
    tier, mine = tables.tiers[str(settlement.tier)], tables.mines[settlement.mine]
    scores = {stat: getattr(settlement, stat) + edge.get(stat, 0) for stat in PRIMARY}
    return Means(
        tier=tier,
        next_tier_at=tables.tiers[str(settlement.tier + 1)].xp if settlement.tier < TOP_TIER else math.inf,
        grows=any(settlement.world.catalogue[name].growth_die for name in settlement.holdings),
        edge=edge,
        max_population=max(1, tier.population + settlement.growth + edge.get("max_population", 0)),
        actions=max(0, tier.actions + edge.get("actions", 0)),
        rate=mine.rate,
        percent=100 + edge.get("mining_output", 0) + (edge.get("metal_output", 0) if mine.metal else 0),
        extra_output=edge.get("output", 0),
        **scores,
    )
