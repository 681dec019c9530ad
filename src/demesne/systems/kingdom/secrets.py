"""What a side may not know: the part of the map that it has not seen, and the enemy's armies."""

from random import Random

from msgspec import structs

from demesne.systems.kingdom.derived.armies import every_army
from demesne.systems.kingdom.derived.geography import CAVERN
from demesne.systems.kingdom.derived.war.marches import seen_enemies
from demesne.systems.kingdom.rules.battle.secrets import hide_battle
from demesne.systems.kingdom.rules.wilderness import TERRAIN_ODDS, draw
from demesne.systems.kingdom.state import Army, Commander, Hex, Realm


def hide(realm: Realm, side: str) -> None:
    for kingdom in realm.domains.values():
        kingdom.enemies = {name: _as_seen(army) for name, army in sorted(seen_enemies(kingdom).items())}
        hide_battle(kingdom)
        trodden = {name for army in every_army(kingdom).values() for name in (army.hex, *army.route)}
        kingdom.hexes = {
            name: hex if hex.explored or hex.claimed else Hex(terrain=draw(TERRAIN_ODDS, Random(name)))
            for name, hex in kingdom.hexes.items()
            if hex.explored or hex.claimed or not name.endswith(CAVERN) or name in trodden
        }
        known = {name for name, hex in kingdom.hexes.items() if hex.explored or hex.claimed}
        kingdom.atlas = kingdom.atlas.as_known(known)


def _as_seen(army: Army) -> Army:
    """Scouts can count heads and see gear, but not plans. Only study shows how it is led and trained."""
    seen = structs.replace(army, route=[], carried=0, days=0, arrived=0)
    if army.studied:
        return seen
    return structs.replace(seen, aim="invade", morale=0, tactics=[], extra_tactics=0, commander=Commander())
