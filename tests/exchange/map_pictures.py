"""A picture of a map whose explored hexes are blue, and all else red."""

import io

from PIL import Image, ImageDraw

from demesne.web.presenters.maps import known_map

RED, BLUE = (255, 0, 0), (0, 0, 255)
CORNERS = [(40, 0), (20, 35), (-20, 35), (-40, 0), (-20, -35), (20, -35)]


def centre(column, row):
    return 60 * column - 10, 70 * row - 30 + 35 * (column % 2 == 0)


LINED_UP = {"A1": centre(1, 1), "L9": centre(12, 9)}


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def secret_picture(campaign):
    image = Image.new("RGB", (800, 700), RED)
    for hex in known_map(campaign.view(campaign.player())).hexes:
        x, y = centre(hex.column, hex.row)
        if hex.standing != "unknown":
            ImageDraw.Draw(image).polygon([(x + across, y + down) for across, down in CORNERS], fill=BLUE)
    return saved(image)


def counted_colours(data):
    image = Image.open(io.BytesIO(data)).convert("RGB")
    return {colour: count for count, colour in image.getcolors(2**17)}


def colours(data):
    """Which of red and blue any pixel leans to, even a transparent one."""
    found = counted_colours(data)
    return {RED if red > blue else BLUE for red, green, blue in found if abs(red - blue) > 60 and green < 60}
