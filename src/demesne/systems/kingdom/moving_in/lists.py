"""What a GM's spreadsheets can hold."""

from demesne.engine.kit.listings import Listing
from demesne.systems.kingdom.moving_in import armies, council, towns

TOWN = ("settlement", "settlements")
TOWN_HEADINGS = {"city": "settlement", "town": "settlement"}
ABILITY_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")

LISTS = (
    Listing(
        "leaders",
        ("role", *council.DETAILS),
        [("Ruler", "Ysolde Varn", "4"), ("Treasurer", "Osric Pell"), ("Royal Enforcer", "vacant")],
        hint="Give the modifier that the role adds, or ability modifiers. A role left out is held by someone unknown.",
        synonyms={
            **dict.fromkeys(("position", "office", "post", "leadership_role"), "role"),
            **dict.fromkeys(("leader", "character", "holder"), "name"),
            **dict.fromkeys(("bonus", "mod", "ability_modifier"), "modifier"),
            **{name: name[:3] for name in ABILITY_NAMES},
        },
        absent=("vacant", "none", "nobody", "empty"),
    ),
    Listing(
        "hexes",
        ("hex", "terrain", "features", "improvements", "status", "settlement"),
        [
            ("D4", "plains", "river", "road", "", "Stagfall"),
            ("C4", "plains", "", "farm, road"),
            ("E4", "hills", "ruin", "", "unexplored"),
        ],
        "words",
        "A hex is claimed, unless its status is unclaimed or unexplored.",
        TOWN,
        TOWN_HEADINGS | {"coordinates": "hex", "terrain_type": "terrain", "special": "features"},
    ),
    Listing(
        "settlements",
        ("settlement", *(detail for detail in towns.DETAILS if detail != "buildings")),
        [("Stagfall", "", "1", "south")],
        hint="The first is the capital. Complete means that it has no buildings but those listed.",
        synonyms=TOWN_HEADINGS | {"name": "settlement"},
    ),
    Listing(
        "buildings",
        ("building", "settlement", "count", "lots"),
        [("House", "Stagfall", "3"), ("Town Hall", "Stagfall", "", "c4-d4"), ("City Wall", "Stagfall", "", "north")],
        "counts",
        "Give a count, or the lots, or both.",
        TOWN,
        TOWN_HEADINGS | {"name": "building", "type": "building", "place": "lots"},
    ),
    Listing(
        "armies",
        ("army", *armies.DETAILS),
        [("Stagfall Guard", "small", "2")],
        hint="Give its ACR, or a soldier's CR, or a soldier such as fighter 2. What you leave out is worked out.",
        synonyms={"name": "army", **armies.SYNONYMS},
    ),
)
