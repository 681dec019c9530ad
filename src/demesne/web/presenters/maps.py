"""The maps that pages show, and where an action's lots lie on a grid."""

import itertools
import re
from collections.abc import Iterable

from markupsafe import Markup

from demesne.campaign.views.view import View
from demesne.engine.actions import Offer
from demesne.engine.kit.hexes import Position
from demesne.engine.sheet import Brush, HexMap, HexOrder, LotGrid
from demesne.figures.backdrop import backdrop_of
from demesne.figures.maps import PAPER, TERRAIN, Underlay, key, map_svg
from demesne.web.context.request import RequestContext

MARGIN = 3  # rings of blank hexes round the GM's map, to paint on
FIRST_SHEET = list(itertools.product(range(1, 21), range(1, 16)))


def hex_map_of(view: View) -> HexMap | None:
    """The GM's own map if there is one, or else the one on the sheet."""
    return view.atlas() or known_map(view)


def known_map(view: View) -> HexMap | None:
    return next((block for block in view.sheet() if isinstance(block, HexMap)), None)


def grids_of(view: View, chosen: Iterable[object]) -> list[LotGrid]:
    """The districts of whichever place a form has chosen."""
    places = list(chosen)
    return [block for block in view.sheet() if isinstance(block, LotGrid) and block.place in places]


def filled_in(order: HexOrder) -> dict[str, str]:
    """The query that opens its form."""
    return {f"fields.{name}": value for name, value in order.fields.items()}


def drawn(block: HexMap, under: Underlay | None = None) -> Markup:
    return Markup(map_svg(block, blanks=_blanks(block) if block.brushes else (), under=under))


def underlay(context: RequestContext) -> Underlay | None:
    backdrop = backdrop_of(context.campaign, context.view)
    return backdrop.underlay(context.url("map/picture.webp", v=backdrop.key)) if backdrop else None


def legend(block: HexMap) -> str:
    return f"{key(block)} A dashed ring marks a drafted order."


def colour(terrain: str) -> str:
    return TERRAIN.get(terrain, PAPER)


def _blanks(block: HexMap) -> list[Position]:
    """They follow the land's edge, so a far hex costs only its own rings."""
    land = {(hex.column, hex.row) for hex in block.hexes}
    places, edge = set(land), land
    for _ in range(MARGIN):
        edge = {other for place in edge for other in block.layout.around(place)} - places
        places |= edge
    if not land or not land.isdisjoint(FIRST_SHEET):
        places.update(FIRST_SHEET)
    return sorted(place for place in places - land if block.layout.position(block.layout.name(*place)))


def palette(block: HexMap) -> dict[str, list[Brush]]:
    groups: dict[str, list[Brush]] = {}
    for brush in block.brushes:
        groups.setdefault(brush.group, []).append(brush)
    return groups


def lot_name(column: int, row: int) -> str:
    """Counting from 0."""
    return f"{chr(ord('a') + column)}{row + 1}"


def lots_of(grid: LotGrid, option: str | None) -> list[str]:
    """The lots of this grid that a field's option covers."""
    found = re.fullmatch(re.escape(grid.prefix) + r"([a-z])(\d+)(?:-([a-z])(\d+))?", option or "")
    if not found:
        return []
    columns = range(ord(found[1]) - ord("a"), ord(found[3] or found[1]) - ord("a") + 1)
    return [lot_name(column, row) for row in range(int(found[2]) - 1, int(found[4] or found[2])) for column in columns]


def legal_lots(grid: LotGrid, offers: Iterable[Offer]) -> dict[str, list[str]]:
    """For each lot, the allowed options that cover it."""
    covering: dict[str, list[str]] = {}
    for offer in offers:
        for lot in () if offer.refusal else lots_of(grid, offer.id):
            covering.setdefault(lot, []).append(offer.id)
    return covering
