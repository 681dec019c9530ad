"""What a GM's spreadsheets can hold."""

from demesne.engine.kit.listings import Listing
from demesne.systems.settlement.tables import PRIMARY

LISTS = (
    Listing(
        "settlements",
        ("settlement", "owner", "people", "mine", *PRIMARY, "tier", "xp", "population", "treasury", "stock", "traits"),
        [("Sootfang", "steward", "hobgoblin", "copper", "16", "12", "14", "10", "7", "10", "2", "", "", "900")],
        hint="Rivals, and any settlement besides the one under Totals. The owner is players, steward or a side.",
        synonyms={"name": "settlement", "race": "people"},
    ),
    Listing(
        "holdings",
        ("holding", "settlement", "week"),
        [("Watchtower", "Sootfang"), ("Smelter I", "Sootfang", "12")],
        hint="The week is that in which it was finished.",
        holder=("settlement", "settlements"),
        synonyms=dict.fromkeys(("name", "building", "equipment", "item"), "holding"),
    ),
    Listing(
        "outsiders",
        ("outsider", "defense", "tier", "hostile"),
        [("Saltbridge", "18", "4", "no")],
        synonyms={"name": "outsider", "defence": "defense"},
    ),
)
