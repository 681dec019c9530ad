"""What a GM's spreadsheets can hold."""

from demesne.engine.kit.listings import Listing

TOWN = ("settlement", "settlements")

LISTS = (
    Listing(
        "characters",
        ("character", "wisdom", "feats"),
        [("Ishka Vorn", "3", "Registered Dietitian"), ("Brix",)],
        hint="Wisdom is the modifier.",
        synonyms={"name": "character", "leader": "character", "wis": "wisdom"},
    ),
    Listing(
        "hexes",
        ("hex", "terrain", "projects", "status", "settlement"),
        [("C3", "plains", "", "", "Landfall"), ("D3", "hill", "node, road"), ("E4", "forest", "", "unscouted")],
        "words",
        "A hex is claimed, unless its status is unclaimed, unscouted or threat.",
        TOWN,
        {"coordinates": "hex", "improvements": "projects", "features": "projects"},
    ),
    Listing(
        "projects",
        ("project", "settlement", "count"),
        [("Hospital", "Landfall"), ("Library", "Landfall")],
        "counts",
        holder=TOWN,
        synonyms={"name": "project", "building": "project"},
    ),
)
