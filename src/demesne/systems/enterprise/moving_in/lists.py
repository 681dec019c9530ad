"""What a referee's spreadsheets can hold."""

from demesne.engine.kit.listings import Listing

LISTS = (
    Listing(
        "planets",
        ("planet", "hex", "uwp", "pbg", "population", "inhabitants", "tech_level", "codes", "focus"),
        [("Forge", "0304", "A420987-D", "313"), ("Wick", "0102", "", "", "6", "", "8", "Ag Ri", "local")],
        hint="Give a UWP, or else the population level and the tech level.",
        synonyms={"name": "planet", "world": "planet", "tl": "tech_level", "trade_codes": "codes", "remarks": "codes"},
    ),
    Listing(
        "owners",
        ("owner", "purse", "administration", "side"),
        [("Ilsa Okonkwo", "400,000", "1")],
        synonyms={"name": "owner", "credits": "purse", "admin": "administration"},
    ),
    Listing(
        "enterprises",
        ("enterprise", "owner", "level", "field", "kind", "focus", "planets", "takings", "threat"),
        [("Okonkwo Drives", "Ilsa Okonkwo", "8", "starship parts", "industrial", "trade", "Forge, Wick")],
        hint="The first planet is the headquarters.",
        synonyms={"name": "enterprise", "type": "kind", "economic_level": "level"},
    ),
    Listing(
        "rivals",
        ("rival", "level", "field", "planets"),
        [("Teague Yards", "12", "starship parts", "Forge")],
        synonyms={"name": "rival"},
    ),
)
