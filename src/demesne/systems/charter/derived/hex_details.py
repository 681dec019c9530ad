"""A hex of the charter's land, looked at closely: what stands in it, what is under way, and what could be built."""

from collections.abc import Iterator

from demesne.engine.sheet import HexDetails, HexOrder
from demesne.engine.typed import titled
from demesne.systems.charter.rules.projects import tale
from demesne.systems.charter.state import Charter
from demesne.systems.charter.tables import NODE, UPGRADED_NODE


def hex_details(charter: Charter, hex: str) -> HexDetails:
    return HexDetails(list(_facts(charter, hex)), list(_orders(charter, hex)))


def _facts(charter: Charter, hex: str) -> Iterator[list[str]]:
    holdings = charter.holdings
    if hex in holdings.towns:
        yield ["Settlement Die", f"d{holdings.dice[hex]} in every Resource Collection"]
    for kind in (kinds := holdings.at[hex]):
        if kind not in (NODE, UPGRADED_NODE):
            yield [titled(kind), charter.tables.projects[kind].described or "Built"]
        elif kind == UPGRADED_NODE or UPGRADED_NODE not in kinds:
            sides = charter.numbers["node_die" if kind == NODE else "upgraded_node_die"]
            yield [titled(kind), f"d{sides} in every Resource Collection"]
    yield from (["Under way", tale(charter, plan)] for plan in charter.month.plans if plan.hex == hex)


def _orders(charter: Charter, hex: str) -> Iterator[HexOrder]:
    town = next((name for name, town in charter.settlements.items() if town.hex == hex), "")
    for kind, blueprint in charter.tables.projects.items() if hex in charter.territory else ():
        at = {"charter": "", "settlement": town}.get(blueprint.place, hex)
        if at and not (town and blueprint.place == "hex"):
            yield HexOrder("build", {"project": kind, "at": at}, titled(kind), blueprint.described)
