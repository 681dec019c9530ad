"""What a modifier can add to."""

from demesne.engine.fields import names_of
from demesne.systems.colony.rules.labour import TASKS
from demesne.systems.colony.state import Colony

TARGETS = {
    "morale": "Morale",
    "armour": "Armour class",
    "to_hit": "To-hit",
    "hit_points": "Hit points",
    "leadership": "Leadership tests",
    "housing": "Housing rating",
    "food_storage": "Food storage",
    "materials_storage": "Materials storage",
    "treasure_storage": "Treasure storage",
    "output": "Every group's output",
    "farm_output": "A farm's output",
    "forage_output": "A foraging group's output",
    "cut_output": "A cutting group's output",
    "mine_output": "A mine's output",
    "factory_output": "A factory group's output",
    "factory_input": "Goods used for each treasure made",
    "food_income": "Food each month",
    "materials_income": "Materials each month",
    "treasure_income": "Treasure each month",
    "idle_groups": "Groups not working",
    "absent": "Groups off hunting gold",
    "building_cost": "Building costs (%)",
    "building_days": "Days to build",
    "building_hit_points": "Hit points of new buildings",
    "merchants": "Chance of a merchant (%)",
    "demand": "Demand when selling",
    "materials_rate": "Materials sold for each treasure",
    "reaction": "Reactions",
    "local_reaction": "Reactions of local factions",
    "skills": "The company's skills",
    "supernatural": "Rolls against the supernatural",
    "pack_slots": "Slots for every five mules",
    "wealth": "Wealth",
    "quota": "Quota (%)",
    "fees": "Treasure due",
    "hold": "Slots in the hold",
    "sailings": "Doublings of the sailings",
    "voyage_weeks": "Weeks at sea",
    "voyage_delay": "Weeks' delay to new voyages",
    "more_settlers": "Settlers on each ship (%)",
    "gift_of_mercenaries": "Mercenaries on the next ship",
    "gift_of_materials": "Materials on the next ship",
    "specimens": "Treasure for the next ship home",
}


def scopes(colony: Colony) -> dict[str, dict[str, str]]:
    return {"reaction": names_of(colony.factions), "absent": TASKS}
