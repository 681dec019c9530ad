"""What a modifier can add to."""

from demesne.engine.fields import names_of
from demesne.engine.typed import titled
from demesne.systems.kingdom.state import TOWN_YIELDS, Kingdom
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
    # These count in every settlement, unless they are confined to one, as in defense:stagfall.
    "defense": "Defense",
    "base_value": "Base value",
    "salvage": "BP off the next building",
    **{name: titled(name) for name in SETTLEMENT_MODIFIERS},
}


def scopes(kingdom: Kingdom) -> dict[str, dict[str, str]]:
    checks = [f"{name}_checks" for name in SCORES]
    local = (*TOWN_YIELDS, *checks, "defense", "base_value", "salvage", *SETTLEMENT_MODIFIERS)
    return dict.fromkeys(local, names_of(kingdom.settlements)) | {"edict_checks": names_of(kingdom.neighbours)}
