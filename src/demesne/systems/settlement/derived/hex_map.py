"""The map, as the players know it and as the GM has charted it."""

from collections.abc import Iterator

from demesne.engine.kit.maps import drawing
from demesne.engine.sheet import Brush, HexMap, MapHex, Token
from demesne.systems.settlement.derived import land, visits
from demesne.systems.settlement.state import Settlement
from demesne.systems.settlement.tables import TERRAINS

LEGEND = "A bare name is unexplored. # settlement, o outsider, v vein, ? next vein, = tunnel, * built, + begun, . site"
BRUSHES = [*drawing.terrain_brushes(TERRAINS), *drawing.PATH_BRUSHES, *drawing.fog_brushes("explored")]


def known_map(settlement: Settlement) -> HexMap:
    """What is explored, and a blank ring around it."""
    layout, known = settlement.atlas.layout, {hex.name: hex for hex in _drawn(settlement) if hex.standing != "unknown"}
    ring = {name: MapHex(name, *layout.place(name), "", "", "unknown") for hex in known for name in layout.beside(hex)}
    return drawing.hex_map(settlement.atlas, (ring | known).values(), LEGEND, tokens=_tokens(settlement))


def atlas(settlement: Settlement) -> HexMap:
    world = settlement.world
    places = [Brush(it.name, "move_place", {"place": name}, "Places", "spot") for name, it in world.places.items()]
    realms = drawing.realm_brushes({name: name for name in world.atlas.realms.values()})
    brushes = [*BRUSHES, *places, *realms, *drawing.MARKER_BRUSHES]
    return drawing.hex_map(world.atlas, _drawn(settlement), LEGEND, tokens=_tokens(settlement), brushes=brushes)


def _tokens(settlement: Settlement) -> list[Token]:
    if not (visit := visits.waiting(settlement)):
        return []
    hex, hostile = land.sites(settlement.world)[visit.outsider], visit.errand in ("threaten", "raid")
    return [Token(hex, "enemy" if hostile else "rumour", visits.wish(settlement, visit))]


def _drawn(settlement: Settlement) -> list[MapHex]:
    world, sites = settlement.world, land.sites(settlement.world)
    hexes = {
        name: MapHex(
            name, *world.atlas.layout.place(name), ground.terrain, "", "known" if ground.explored else "unknown"
        )
        for name, ground in land.country(world).items()
    }
    for each in world.domains.values():
        workings = land.workings(each, sites[each.id])
        for name, mark, feature in _works(each, sites[each.id], workings):
            hexes[name].mark += mark * (mark not in hexes[name].mark)
            hexes[name].features.append(feature)
        for name in workings.hexes if each is settlement else ():
            hexes[name].standing = "held"
    for name, place in world.places.items():
        hex = hexes[sites[name]]
        hex.label, hex.mark = place.name, "#" if name in world.domains else "o"
        hex.features += [place.ended] if place.ended else []
    return list(hexes.values())


def _works(settlement: Settlement, hall: str, workings: land.Workings) -> Iterator[tuple[str, str, str]]:
    """What has been dug and built: each with its hex, its mark and its name."""
    yield hall, "", "tunnel"
    for vein in workings.veins:
        if vein.rank <= settlement.ranks.get(land.MINING, 0):
            yield from [
                (vein.tunnel, "=", "tunnel"),
                (vein.hex, "", "tunnel"),
                (vein.hex, "v", f"{settlement.mine} vein"),
            ]
        else:
            yield vein.hex, "?", "next vein"
    for name, hex in workings.plots.items():
        if name in settlement.holdings:
            yield hex, "*", settlement.world.catalogue[name].name
        elif project := settlement.projects.get(name):
            yield hex, "+", f"{settlement.world.catalogue[name].name} {100 * project.progress // project.cost}%"
        else:
            yield hex, ".", f"{settlement.world.catalogue[name].name} site"
