"""What a side may not know: the part of the map that it has not seen, the enemy's armies, and a neighbour's mind."""

from random import Random

from msgspec import structs

from demesne.systems.kingdom.derived.armies import every_army
from demesne.systems.kingdom.derived.geography import CAVERN
from demesne.systems.kingdom.derived.war.marches import seen_enemies
from demesne.systems.kingdom.derived.war.scouting import as_seen
from demesne.systems.kingdom.rules.battle.secrets import hide_battle
from demesne.systems.kingdom.rules.wilderness import TERRAIN_ODDS, draw
from demesne.systems.kingdom.state import Disposition, Hex, Kingdom, Realm


def hide(realm: Realm, side: str) -> None:
    for kingdom in realm.domains.values():
        kingdom.enemies = {name: as_seen(army) for name, army in sorted(seen_enemies(kingdom).items())}
        kingdom.dispositions = {name: _as_known(kingdom, mind) for name, mind in kingdom.dispositions.items()}
        hide_battle(kingdom)
        trodden = {name for army in every_army(kingdom).values() for name in (army.hex, *army.route)}
        kingdom.hexes = {
            name: hex if hex.explored or hex.claimed else Hex(terrain=draw(TERRAIN_ODDS, Random(name)))
            for name, hex in kingdom.hexes.items()
            if hex.explored or hex.claimed or not name.endswith(CAVERN) or name in trodden
        }
        known = {name for name, hex in kingdom.hexes.items() if hex.explored or hex.claimed}
        kingdom.atlas = kingdom.atlas.as_known(known)


def _as_known(kingdom: Kingdom, mind: Disposition) -> Disposition:
    """Musters, wars and truces are there for all to see. What it thinks, and what it would field, are not."""
    defenders_seen = any(kingdom.dispositions.get(army.realm) is mind for army in kingdom.enemies.values())
    return structs.replace(mind, goodwill=0, deeds={}, troops="", defending=mind.defending and defenders_seen)
