"""Which advanced project the steward builds, or saves for."""

from collections.abc import Iterator

from demesne.systems.charter.actions.advanced import NOWHERE, Build
from demesne.systems.charter.derived import scores, siting
from demesne.systems.charter.events.problems import POLICE, SEWERS, enough_hospitals, problems
from demesne.systems.charter.state import Charter
from demesne.systems.charter.tables import EMBASSY, HOSPITAL, MAGIC, NODE, TRADE_DEAL, TRAITS, UPGRADED_NODE

CURES = {"crime_wave": POLICE, "pollution_problem": SEWERS}
# Once every trait is this far above the TN, it builds what events ask for.
COMFORT = 1
PRECAUTIONS = (SEWERS, POLICE, HOSPITAL, "defenses", "research_institute")
MOST_DEALS = 3


def best_project(charter: Charter, vacant: list[str]) -> Build | None:
    """None if there is nothing to build, or it is saving up."""
    if charter.resource_units < charter.tables.cheapest:
        return None
    for kind in _wishes(charter):
        if (
            kind in charter.tables.on_offer
            and (at := _place(charter, kind, vacant))
            and not siting.unready(charter, kind)
        ):
            return Build(kind, at) if siting.price(charter, kind) <= _budget(charter) else None
    return None


def _budget(charter: Charter) -> int:
    at_risk = scores.upkeep(charter) - scores.income(charter) * 3 // 4  # what a lean month would leave owing
    return charter.resource_units - charter.orders.reserve - (at_risk if at_risk > 0 else 0)


def _wishes(charter: Charter) -> Iterator[str]:
    traits = charter.scores
    weakest_first = sorted(TRAITS, key=traits.__getitem__)
    for problem in problems(charter) if charter.events else ():
        if problem.event in CURES:
            yield CURES[problem.event]
        elif problem.event == "mystical_plague" and not enough_hospitals(charter):
            yield HOSPITAL
        else:
            yield from charter.tables.bargains[MAGIC]
    if traits[weakest_first[0]] >= scores.threshold(charter) + COMFORT:
        yield from PRECAUTIONS
    for trait in weakest_first:
        yield from charter.tables.bargains[trait]


def _place(charter: Charter, kind: str, vacant: list[str]) -> str:
    """Somewhere that a project could go, or nothing."""
    holdings = charter.holdings
    match charter.tables.projects[kind].place:
        case "settlement" if kind != EMBASSY:
            for key, town in charter.settlements.items():
                if kind not in holdings.at[town.hex] and not siting.unsuited(charter, kind, town.hex):
                    return key
        case "charter" if holdings.counts[kind] < (MOST_DEALS if kind == TRADE_DEAL else 1):
            return NOWHERE
        case "hex":
            return next((hex for hex in vacant if not siting.unsuited(charter, kind, hex)), "")
        case "land" if kind == UPGRADED_NODE:
            nodes = (hex for hex, filled in holdings.occupants.items() if filled == NODE)
            return next((hex for hex in nodes if kind not in holdings.at[hex]), "")
    return ""
