"""Reads Worldographer's .wxx, classic and 2025: gzipped XML."""

import gzip
import io
import itertools
import math
import zlib
from collections import Counter
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from bs4 import BeautifulSoup

from demesne.engine.typed import counted
from demesne.errors import Refusal
from demesne.exchange.file_kinds import GZIP
from demesne.exchange.maps.foreign import Cell, ForeignMap, ForeignPath

LARGEST_XML, MOST_ELEMENTS = 30_000_000, 200_000
HEX, STEP = 300, 225  # in the file's units: across a hex, and between columns that interlock
DIGITS = {"NONE": 1, "ZERO": 2, "DOUBLE_ZERO": 2, "TRIPLE_ZERO": 3}
PATH_TAGS = ("river", "stream", "road", "trail", "border")
# What is read, and what only says how the map looks.
KNOWN = {"gridandnumbering", "terrainmap", "maplayer", "tiles", "features", "extraTerrain", "labels", "shapes", "notes"}
KNOWN |= {"informations", "mapkey", "configuration", "blurTerrainBG"}


def read(data: bytes, source: str) -> ForeignMap:
    root = _parsed(data, source)
    tiles, orientation = root.find("tiles"), root.get("hexOrientation", "COLUMNS")
    if root.tag != "map" or tiles is None:
        raise Refusal(f"{source} has no hexes, so it is not a map that Worldographer saved.")
    if orientation not in ("COLUMNS", "ROWS"):
        raise Refusal(f"{source} is a map of squares, and only hexes can be taken in.")
    return _Reader(root, tiles, ForeignMap(source, "Worldographer", pointed=orientation == "ROWS")).read()


class _BoundedTree(TreeBuilder):
    elements = 0

    def doctype(self, *_: object) -> None:
        raise ParseError("it declares a document type, which Worldographer never does")

    def start(self, *tag: Any) -> Element:
        self.elements += 1
        if self.elements > MOST_ELEMENTS:
            raise ParseError(f"it has more than {MOST_ELEMENTS:,} parts")
        return super().start(*tag)


def _parsed(data: bytes, source: str) -> Element:
    try:
        xml = gzip.GzipFile(fileobj=io.BytesIO(data)).read(LARGEST_XML + 1) if data.startswith(GZIP) else data
        if len(xml) > LARGEST_XML:
            raise Refusal(f"{source} unpacks to more than {LARGEST_XML // 10**6} MB. Save a part of the map.")
        parser = XMLParser(target=_BoundedTree())
        for start in range(0, len(xml), 65_536):  # a refusal takes effect at the end of a piece
            parser.feed(xml[start : start + 65_536])
        root: Element = parser.close()
    except (OSError, EOFError, zlib.error, ParseError, LookupError, ValueError) as error:
        raise Refusal(f"{source} cannot be read as a Worldographer map: {error}.") from None
    return root


class _Reader:
    def __init__(self, root: Element, tiles: Element, found: ForeignMap) -> None:
        self.root, self.tiles, self.found = root, tiles, found
        self.hidden_layers = {each.get("name") for each in root.findall("maplayer") if each.get("isVisible") == "false"}
        self.left_out: Counter[tuple[str, str]] = Counter()  # by what it is, and why
        numbering = next(root.iterfind("gridandnumbering"), Element("none"))
        self.first = int(self._number(numbering, "numberFirstCol")), int(self._number(numbering, "numberFirstRow"))
        found.shifted = (self.first[found.pointed] + 1) % 2
        found.digits = DIGITS.get(numbering.get("numberPrePad", ""), 2)
        found.separator = numbering.get("numberSeparator", ".")
        found.row_first = numbering.get("numberOrder") == "ROW_COL"

    def read(self) -> ForeignMap:
        root, found = self.root, self.found
        self._terrain()
        for layer in root.iterfind("extraTerrain/mapLayer"):
            for each in layer:
                x, _, y = each.get("location", "").partition(",")  # of the hex's top left
                secret = each.get("gmOnly") == "true" or layer.get("name") in self.hidden_layers
                self._put(each, _name(each.get("name", "")), "", self._cell(Element("hex", x=x, y=y), HEX / 2), secret)
        for each in root.iterfind("features/feature"):
            cell, secret = self._located(each), self._is_secret(each)
            self._put(each, _name(each.get("type", "")), "", cell, secret)
            for label in each.iterfind("label"):
                self._put(label, "", _words(label), cell, secret or self._is_secret(label))
        for each in root.iterfind("labels/label"):
            self._put(each, "", _words(each), self._located(each), self._is_secret(each))
        for each in root.iterfind("notes/note"):
            body = BeautifulSoup(f"<p>{''.join(each.itertext())}", "html.parser").get_text(" ")
            text = ": ".join(filter(None, [each.get("title", "").strip(), " ".join(body.split())]))
            self._put(each, "", text, self._located(each), secret=True)
        for number, each in enumerate(root.iterfind("shapes/shape"), 1):
            self._shape(each, f"shape {number}")
        self._count_the_rest()
        found.must_fit(len(found.hexes))
        found.warnings += [f"Left out: {counted(n, what)} {why}." for (what, why), n in self.left_out.items() if n]
        return found

    def _terrain(self) -> None:
        listed = (self.root.findtext("terrainmap") or "").strip().split("\t")
        names = {number.strip(): _name(name) for name, number in zip(listed[::2], listed[1::2], strict=False)}
        columns = [(column.text or "").strip().splitlines() for column in self.tiles.iterfind("tilerow")]
        self.found.must_fit(sum(map(len, columns)))
        marked = 0
        for column, lines in enumerate(columns):
            for row, (number, *rest) in enumerate(line.split() for line in lines if line.strip()):
                marked += not set(rest[1:]) <= {"0", "Z"}  # after its elevation
                word = names.get(number, f"terrain number {number[:9]}")
                self.found.hexes[column + self.first[0], row + self.first[1]].words.append(word)
        if not self.found.hexes:
            raise Refusal(f"{self.found.source} has no hexes.")
        if marked:
            self.found.warnings.append(
                f"Left out: the ice, resources, colour or GM-only mark of {counted(marked, 'hex')}."
            )
        said = int(self._number(self.tiles, "tilesWide") * self._number(self.tiles, "tilesHigh"))
        if said > len(self.found.hexes):
            self.found.warnings.append(f"The file should have {said:,} hexes, and holds {len(self.found.hexes):,}.")

    def _put(self, element: Element, word: str, label: str, cell: Cell | None, secret: bool) -> None:
        if not (text := word or label):
            return
        if cell is None or cell not in self.found.hexes:
            self.found.warnings.append(f"Left out: the {element.tag} '{text[:60]}', which is in none of the hexes.")
            return
        hex = self.found.hexes[cell]
        (hex.secrets if secret else hex.words if word else hex.labels).append(text)

    def _shape(self, shape: Element, place: str) -> None:
        tags = shape.get("tags", "").lower()
        word = next((tag for tag in PATH_TAGS if tag in tags), tags.strip() or _coloured(shape))
        if shape.get("type") != "Path" and word != "border":
            self.left_out["shape", "that is not a line, such as a coast or a circle"] += 1
            return
        if self._is_secret(shape):
            word = f"GM-only {word}"
        strokes: list[list[Cell]] = [[]]
        for point in shape.iterfind("p"):
            cell = self._cell(point) if self._is_on_this_level(shape, "currentShapeViewLevel") else None
            if point.get("type") == "m":
                strokes.append([])
            if cell and (cell := self._nearest_on_map(cell)) not in strokes[-1][-1:]:
                strokes[-1].append(cell)
        paths = [ForeignPath(word, stroke, "", place) for stroke in strokes if stroke]
        self.left_out["line", "with no points on this level of the map"] += not paths
        self.found.paths += paths

    def _count_the_rest(self) -> None:
        pages = sum(bool((each.text or "").strip()) for each in self.root.iter("information"))
        self.left_out["page", "of world information, such as nations and religions"] = pages
        self.left_out["closer level", "of the map"] = len(self.root.findall("tiles")) - 1
        for each in self.root:
            self.left_out["part", f"called '{each.tag[:40]}', which Demesne does not know"] += each.tag not in KNOWN

    def _is_secret(self, element: Element) -> bool:
        return element.get("isGMOnly") == "true" or element.get("mapLayer", "") in self.hidden_layers

    def _is_on_this_level(self, element: Element, attribute: str = "viewLevel") -> bool:
        return element.get(attribute) in (None, self.tiles.get("viewLevel"))

    def _located(self, element: Element) -> Cell | None:
        locations = element.findall("location") or [element] * ("x" in element.attrib)
        return next((self._cell(each) for each in locations if self._is_on_this_level(each)), None)

    def _cell(self, point: Element, offset: float = 0) -> Cell:
        """The hex whose centre is nearest. A point on a side goes to the same one of its two hexes every time."""
        x, y = (self._number(point, axis) + offset - HEX / 2 for axis in "xy")
        across, along = (y, x) if self.found.pointed else (x, y)

        def gap(cell: tuple[int, ...]) -> float:
            return round(math.hypot((across - cell[0] * STEP) * 2 / 3**0.5, along - (cell[1] + cell[0] % 2 / 2) * HEX))

        near = itertools.product(*(range(int(at) - 1, int(at) + 2) for at in (across / STEP, along / HEX)))
        column, row = min(near, key=gap)[:: -1 if self.found.pointed else 1]
        return column + self.first[0], row + self.first[1]

    def _nearest_on_map(self, cell: Cell) -> Cell:
        last = next(reversed(self.found.hexes))
        return min(max(cell[0], self.first[0]), last[0]), min(max(cell[1], self.first[1]), last[1])

    def _number(self, element: Element, attribute: str) -> float:
        text = element.get(attribute, "0")
        try:
            if abs(number := float(text)) < 1e9:
                return number
        except ValueError:
            pass
        raise Refusal(f"{self.found.source} is damaged: the {attribute} of a <{element.tag}> is '{text[:20]}'.")


def _name(kind: str) -> str:
    """Without the set of icons that it is from, as in Classic/Flat Beach."""
    return kind.rpartition("/")[2].strip()


def _words(label: Element) -> str:
    return " ".join("".join(label.itertext()).split())


def _coloured(shape: Element) -> str:
    """A line that has no tag is known by its colour."""
    try:
        red, green, blue = map(float, shape.get("strokeColor", "").split(",")[:3])
    except ValueError:
        return "plain line"
    return "blue line" if blue > red + 0.15 else "red line" if red > green + 0.4 else "plain line"
