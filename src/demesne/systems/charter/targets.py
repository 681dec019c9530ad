"""What a modifier can add to."""

from demesne.engine.fields import names_of
from demesne.engine.typed import titled
from demesne.systems.charter.state import Charter
from demesne.systems.charter.tables import TRAITS

TARGETS = {
    **{trait: titled(trait) for trait in TRAITS},
    "threshold": "TN",
    "income": "Income",
    "upkeep": "Upkeep",
    "project_cost": "Cost of advanced projects",
    "rerolls": "Settlement Die rerolls",
}


def scopes(charter: Charter) -> dict[str, dict[str, str]]:
    return {"project_cost": names_of(charter.settlements)}
