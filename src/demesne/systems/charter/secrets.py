"""What a side may not know: the hexes that nobody has scouted."""

from demesne.systems.charter.state import Planet


def hide(planet: Planet, side: str) -> None:
    for charter in planet.domains.values():
        charter.hexes = {name: hex for name, hex in sorted(charter.hexes.items()) if hex.scouted}
        charter.atlas = charter.atlas.as_known(charter.hexes)
