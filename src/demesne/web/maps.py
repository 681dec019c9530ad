"""What the map's script is given to draw, and where an action's lots lie on a grid."""

import itertools
import re
from collections.abc import Collection, Iterable
from typing import Any

from demesne.engine.actions import Offer
from demesne.engine.hexes import hex_name
from demesne.engine.sheet import HexMap, LotGrid, MapHex

MARGIN = 2  # blank hexes round the GM's map, to paint on
FIRST_SHEET = (8, 6)


def chart(block: HexMap, drafted: Collection[str] = (), lit: Collection[str] = ()) -> dict[str, Any]:
    hexes = [[h.name, h.column, h.row, h.terrain, h.standing, h.label, h.features, h.mark] for h in block.hexes]
    blanks = [[hex_name(*place), *place, "", "blank", "", [], ""] for place in _margin(block.hexes) if block.brushes]
    return {"hexes": hexes + blanks, "drafted": list(drafted), "lit": list(lit)}


def _margin(hexes: list[MapHex]) -> list[tuple[int, int]]:
    taken = dict.fromkeys((hex.column, hex.row) for hex in hexes)
    sides = zip(*(taken or [(1, 1), FIRST_SHEET]), strict=True)
    spans = [range(max(1, min(side) - MARGIN), max(side) + MARGIN + 1) for side in sides]
    return [(column, row) for column, row in itertools.product(*spans) if (column, row) not in taken]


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
