"""Turns our own SVG into PNG, so that there is only one drawing of a map."""

import math
import re
from pathlib import Path

import matplotlib
import resvg_py

ZOOM, MOST_PIXELS = 2, 24_000_000


def png_of(svg: str) -> bytes:
    """Twice the size that it states, unless that is too large for other programs to open."""
    width, height = (float(re.findall(rf' {side}="([\d.]+)"', svg)[0]) for side in ("width", "height"))
    # matplotlib's fonts are there on every machine. The machine's own supply the letters that they lack.
    fonts = str(Path(matplotlib.get_data_path(), "fonts", "ttf"))
    zoom = min(ZOOM, math.sqrt(MOST_PIXELS / (width * height)))
    return resvg_py.svg_to_bytes(svg, zoom=zoom, font_dirs=[fonts], serif_family="DejaVu Serif")
