"""What a modifier can add to."""

from demesne.engine.typed import titled
from demesne.systems.charter.tables import TRAITS

TARGETS = {
    **{trait: titled(trait) for trait in TRAITS},
    "threshold": "TN",
    "income": "Income",
    "upkeep": "Upkeep",
    "project_cost": "Cost of advanced projects",
    "rerolls": "Settlement Die rerolls",
}
