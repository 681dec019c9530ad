"""Names for new officers, factions and sites. They are dealt in order, so they take no dice."""

import zlib
from functools import lru_cache

from demesne.systems.colony.state import Colony

# The two halves of each sort have lengths with no common factor, so a name is slow to come round again.
HALVES = {
    "officer": (
        "Anne|Bram|Cecily|Duarte|Edda|Fulke|Griet|Hugh|Inês|Joris|Kit|Lucan|Maud|Nils|Odile|Piers|Rosamund",
        "Ashby|Brandt|Corvo|Drake|Eames|Farrow|Gault|Hale|Ivey|Jessop|Kemp|Lowe|Marsh|Noone|Orde|Pike|Quill|Roe|Thorne",
    ),
    "local": ("Heron|Red Cliff|Otter|Salt|Three Rivers|Ash|High Lake|Reed|Elk|Smoke|Far Shore", "People|Clans|League"),
    "rival": ("Fort|Port|New", "Regent|Amsel|Castellan|Vigil|Orange|Sable|Marien"),
    "pirate": ("Black|Red|Hungry|Grey|Laughing", "Gulls|Oars|Brethren"),
    "other": ("Pale|Free|Night", "Commune|Fellowship"),
    "site": (
        "Sunken|Whispering|Broken|Jade|Hollow|Burnt|Painted|Silent|Serpent|Moonlit|Thorny|Drowned|Golden",
        "Temple|Barrow|Stair|Caves|Tower|Cistern|Tombs|Terraces|Gate|Quarry|Shrine",
    ),
}


def next_name(colony: Colony, sort: str) -> str:
    dealt = colony.named[sort] = colony.named.get(sort, 0) + 1
    return _name(colony.id, sort, dealt)


@lru_cache(maxsize=1024)
def _name(colony: str, sort: str, dealt: int) -> str:
    firsts, lasts = (half.split("|") for half in HALVES[sort])
    place = dealt + zlib.crc32(colony.encode())
    return f"{firsts[place % len(firsts)]} {lasts[place % len(lasts)]}"
