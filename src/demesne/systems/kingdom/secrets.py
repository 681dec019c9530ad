"""What a side may not know: the part of the map that it has not seen."""

from random import Random

from demesne.systems.kingdom.derived.geography import CAVERN
from demesne.systems.kingdom.rules.wilderness import TERRAIN_ODDS, draw
from demesne.systems.kingdom.state import Hex, Realm


def hide(realm: Realm, side: str) -> None:
    for kingdom in realm.domains.values():
        kingdom.hexes = {
            name: hex if hex.explored or hex.claimed else Hex(terrain=draw(TERRAIN_ODDS, Random(name)))
            for name, hex in kingdom.hexes.items()
            if hex.explored or hex.claimed or not name.endswith(CAVERN)
        }
        known = {name for name, hex in kingdom.hexes.items() if hex.explored or hex.claimed}
        kingdom.atlas = kingdom.atlas.as_known(known)
