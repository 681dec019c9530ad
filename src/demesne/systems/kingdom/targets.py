"""What a modifier can add to."""

from demesne.engine.typed import titled
from demesne.systems.kingdom.tables import SCORES, SETTLEMENT_MODIFIERS

TARGETS = {
    **{name: titled(name) for name in SCORES},
    **{f"{name}_checks": f"{titled(name)} checks" for name in SCORES},
    "continuous_checks": "Checks against continuous events",
    "edict_checks": "Edict checks",
    "control_dc": "Control DC",
    "consumption": "Consumption",
    "income": "Income",
    "mine_income": "BP from each Mine",
    "population": "Population",
    "fame": "Fame",
    "infamy": "Infamy",
    "rerolls": "Rerolls",
    "unrest_floor": "Unrest that cannot be eased",
    # These are confined to a settlement, as in defense:stagfall.
    "defense": "Defense",
    "base_value": "Base value",
    "salvage": "BP off the next building",
    **{name: titled(name) for name in SETTLEMENT_MODIFIERS},
}
