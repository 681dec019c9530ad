"""The steward's projects: a settlement, then an advanced project, then a node, then a claim."""

from collections.abc import Iterator
from functools import lru_cache, partial

from demesne.engine.actions import Action
from demesne.engine.kit.hexes import Layout
from demesne.systems.charter.actions.basic import BuildNode, Claim, Settle
from demesne.systems.charter.actions.hexploration import Scout, Secure
from demesne.systems.charter.derived import scores
from demesne.systems.charter.rules import land
from demesne.systems.charter.state import Charter
from demesne.systems.charter.steward.building import best_project

# How far the weakest trait must be above the TN that a claim would bring.
MARGINS = {"cautious": 1, "balanced": 0, "expansionist": -2}
HEXES_PER_SETTLEMENT = 8
RESTLESS = 6  # Unrest at which nothing more is claimed


def choose_projects(charter: Charter) -> Iterator[Action[Charter]]:
    month, most = charter.month, charter.numbers["projects_per_turn"]
    size, weakest = len(charter.territory), min(charter.scores.values())
    crowded = size >= HEXES_PER_SETTLEMENT * len(charter.settlements)
    filled = charter.holdings.occupants
    vacant = [hex for hex in charter.territory if hex not in filled] if size > len(filled) else []
    site = _site(charter, vacant) if crowded else ""
    if site:
        vacant.remove(site)
        yield Settle(site)
    saving = site and weakest >= scores.threshold(charter) and not charter.events
    if not saving and (project := best_project(charter, vacant)):
        yield project
    for hex in vacant[:most]:
        if len(month.chosen) < most:
            yield BuildNode(hex)
    if len(month.chosen) >= most or month.claims or not charter.resource_units:
        return
    orders = charter.orders
    if size >= orders.goal or charter.unrest >= RESTLESS:
        return
    # Land that does not raise the TN is always worth having.
    same_tn = size % charter.numbers["hexes_per_tn"]
    if same_tn or weakest >= scores.threshold(charter, 1) + MARGINS[orders.stance]:
        yield from _expand(charter, outward=crowded and not site)


def _site(charter: Charter, vacant: list[str]) -> str:
    """Off the map, the land is taken to be spread thin enough."""
    least = charter.numbers["settlement_distance"]
    if charter.off_map and len(charter.territory) <= least * len(charter.settlements):
        return ""
    towns = tuple(charter.holdings.towns)
    return next((hex for hex in vacant if land.remoteness(charter.atlas.layout, towns, hex) >= least), "")


@lru_cache(maxsize=4096)
def _best_placed(layout: Layout, hexes: tuple[str, ...], towns: tuple[str, ...], outward: bool) -> str:
    return (max if outward else min)(hexes, key=partial(land.remoteness, layout, towns))


def _expand(charter: Charter, outward: bool) -> Iterator[Action[Charter]]:
    """Claim beside the newest hex that has a free side: near a settlement, unless room is wanted for another."""
    if charter.off_map:
        yield Claim(land.UNCHARTED)
        return
    territory, layout = charter.territory, charter.atlas.layout
    beside = layout.beside
    for held in reversed(territory):
        if free := [hex for hex in beside(held) if hex not in territory]:
            hex = _best_placed(layout, tuple(free), tuple(charter.holdings.towns), outward)
            if not land.is_scouted(charter, hex):
                yield Scout(hex)
            if land.is_scouted(charter, hex) and charter.hexes[hex].threat:
                yield Secure(hex)
            yield Claim(hex)
            return
