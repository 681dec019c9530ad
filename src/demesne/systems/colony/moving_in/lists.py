"""What a GM's spreadsheets can hold."""

from demesne.engine.kit.listings import Listing

LISTS = (
    Listing(
        "officers",
        ("officer", "calling", "level", "leadership", "stays", "note"),
        [("Anne Drake", "fighter", "3"), ("Bram Hale", "fighter", "1")],
        hint="The first is the leader.",
        synonyms={"name": "officer", "leader": "officer", "class": "calling"},
    ),
    Listing(
        "buildings",
        ("building", "count"),
        [("Farm", "8"), ("Granary", "14"), ("Wood hut", "20")],
        "counts",
        synonyms={"name": "building", "type": "building"},
    ),
    Listing(
        "factions",
        ("faction", "kind", "distance", "strength", "reaction", "hostile", "hex"),
        [("The River People", "local", "2", "12")],
        hint="A distance is in hexes, or in miles if it says so.",
        synonyms={"name": "faction", "type": "kind"},
    ),
    Listing(
        "sites",
        ("site", "distance", "tier", "treasure", "hidden", "hex"),
        [("The Drowned Tower", "18 miles", "2")],
        hint="A distance is in hexes, or in miles if it says so.",
        synonyms={"name": "site"},
    ),
)
