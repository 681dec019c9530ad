"""The picture under a map, as one side may see it. Every route to its pixels comes through here."""

import base64
import hashlib
import io
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from demesne.campaign.campaign import Campaign
from demesne.campaign.map_picture import Fit, MapPicture, fitted
from demesne.campaign.storage import pictures
from demesne.campaign.views.view import View
from demesne.engine.kit.hexes import Position
from demesne.engine.sheet import HexMap
from demesne.engine.state import GM
from demesne.errors import Refusal
from demesne.figures.hex_shapes import centre
from demesne.figures.maps import Underlay

BLEED = 3  # pixels inside the edge of what is explored, into which compression may have mixed what lies beyond


@dataclass(frozen=True)
class Backdrop:
    picture: MapPicture
    fit: Fit
    explored: tuple[Position, ...] | None  # None for the GM, who sees it all
    load: Callable[[], bytes] = field(compare=False, repr=False)

    @cached_property
    def box(self) -> tuple[int, int, int, int]:
        """The left, top, right and bottom of what is shown, in the picture's pixels."""
        width, height = self.picture.width, self.picture.height
        if self.explored is None:
            return 0, 0, width, height
        xs, ys = zip(*(corner for place in self.explored for corner in self.fit.corners(place)), strict=True)
        left, top = max(0, math.floor(min(xs))), max(0, math.floor(min(ys)))
        return left, top, min(width, math.ceil(max(xs))), min(height, math.ceil(max(ys)))

    def underlay(self, address: str = "") -> Underlay:
        """With no address to fetch it from, it holds the pixels itself."""
        # Both the drawing and the picture are even stretches of the grid, so two hexes tie them together.
        layout, (left, top, right, bottom) = self.fit.layout, self.box
        (x, y), (far_x, far_y) = centre(layout, (0, 0)), centre(layout, (2, 2))
        (u, v), (far_u, far_v) = self.fit.centre((0, 0)), self.fit.centre((2, 2))
        across, down = (far_x - x) / (far_u - u), (far_y - y) / (far_v - v)
        if not address:
            pictures.opened(data := self.webp())
            address = f"data:image/webp;base64,{base64.b64encode(data).decode()}"
        box = x + (left - u) * across, y + (top - v) * down, (right - left) * across, (bottom - top) * down
        covered = set(self.fit.covered(self.picture))
        return Underlay(address, box, covered if self.explored is None else covered.intersection(self.explored))

    @property
    def key(self) -> str:
        """Changes whenever the pixels do."""
        return hashlib.sha256(repr(self).encode()).hexdigest()[:16]

    def webp(self) -> bytes:
        return self.load() if self.explored is None else _explored_part(self)


def backdrop_of(campaign: Campaign, view: View) -> Backdrop | None:
    """Give it the view of the present, never of a draft: an order to explore has not yet explored anything."""
    if not (view.picture and view.picture.anchors):
        return None
    picture, known = view.picture, (block for block in view.sheet() if isinstance(block, HexMap))
    block = view.atlas() if view.side == GM else next(known, None)
    with campaign.reading() as saved:
        if block is None or not (picture.fits(block.layout) and pictures.has(saved, picture.id)):
            return None
    try:
        fit = fitted(block.layout, view.picture.anchors)
        fit.covered(picture)
    except Refusal:  # as in a file that was edited by hand
        return None
    explored = tuple(sorted((hex.column, hex.row) for hex in block.hexes if hex.standing != "unknown"))
    if view.side != GM and not explored:
        return None
    backdrop = Backdrop(picture, fit, None if view.side == GM else explored, lambda: whole(campaign, picture))
    left, top, right, bottom = backdrop.box
    return backdrop if left < right and top < bottom else None


def whole(campaign: Campaign, picture: MapPicture) -> bytes:
    with campaign.reading() as saved:
        return pictures.load(saved, picture.id)


@lru_cache(maxsize=4)
def _explored_part(backdrop: Backdrop) -> bytes:
    """The rest is not merely transparent: its colours are gone."""
    from PIL import Image, ImageDraw  # slow to import

    fit, explored = backdrop.fit, set(backdrop.explored or ())
    image = pictures.opened(backdrop.load())
    across, down = image.width / backdrop.picture.width, image.height / backdrop.picture.height
    mask = Image.new("1", image.size)
    pen = ImageDraw.Draw(mask)
    edge = {other for place in explored for other in fit.layout.around(place)} - explored
    for places, shown, width in ((explored, 1, 1), (edge, 0, 2 * BLEED)):
        for place in places:
            corners = [(x * across, y * down) for x, y in fit.corners(place)]
            pen.polygon(corners, fill=shown)
            pen.line([*corners, *corners[:2]], fill=shown, width=width, joint="curve")
    part, file = Image.new("RGBA", image.size), io.BytesIO()
    part.paste(image, mask=mask)
    left, top, right, bottom = backdrop.box
    box = int(left * across), int(top * down), math.ceil(right * across), math.ceil(bottom * down)
    part.crop(box).save(file, "WEBP", quality=pictures.QUALITY, method=2)
    return file.getvalue()
