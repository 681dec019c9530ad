"""Opens xlsx and ods files.

A few hundred bytes of either can stand for billions of cells, all of which calamine would make room for. So each
part of the archive is measured first, and calamine is given only the parts that were.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from typing import NamedTuple, NoReturn
from xml.parsers import expat

from demesne.errors import Refusal
from demesne.exchange.sources import OLD_OFFICE, Source
from demesne.exchange.text import within

LARGEST_WORKBOOK = 10_000_000  # zipped, and also unzipped without its pictures
MOST_PARTS = 1_000
MOST_ROWS = 20_000
MOST_COLUMNS = 200
MOST_CELLS = 500_000  # counting the empty ones above and left of a full one
MOST_TEXT = 200_000_000  # the longest text, were it in every cell that has any
DEEPEST = 50
# Calamine gives an empty cell for a formula that failed or was never worked out, so those are made text first.
_AS_TEXT = (
    (rb"""(<(?:\w+:)?c\s[^<>]{0,200}\bt=)["']e["']""", rb'\1"str"'),
    (
        rb'<c (r="\w+")(?: s="\d+")?(?: t="n")?><f\b[^<>]*+(?:(?<=/)>|>[^<]*+</f>)(?:<v ?/>|<v></v>)?</c>',
        rb'<c \1 t="str"><v>#UNCALCULATED!</v></c>',
    ),
    (rb'(?:office:string-value="" )?calcext:value-type="error"', b""),
)


class Worksheet(NamedTuple):
    name: str
    rows: Sequence[Sequence[object]]  # from A1
    hidden: bool


def worksheets(source: Source) -> list[Worksheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum  # slow to import

    if source.data.startswith(OLD_OFFICE):
        raise Refusal(f"{source.name} is an old or locked workbook. Save it as xlsx or ods, without a password.")
    measured = _measured(source)
    try:
        book = CalamineWorkbook.from_filelike(measured)
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = [sheet.name for sheet in sheets]
        if len(names) > len(set(names)) or len(names) > MOST_PARTS:
            raise ValueError("its sheets are too many, or share a name")
        return [
            Worksheet(
                sheet.name,
                book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False),
                sheet.visible != SheetVisibleEnum.Visible,
            )
            for sheet in sheets
        ]
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # a panic in Rust is not an Exception
        raise Refusal(f"{source.name} cannot be read as an xlsx or ods workbook ({error}).") from None


def _measured(source: Source) -> io.BytesIO:
    within(LARGEST_WORKBOOK, source.data, source.name)
    copy, survey, room = io.BytesIO(), _Survey(source.name), LARGEST_WORKBOOK
    try:
        with zipfile.ZipFile(io.BytesIO(source.data)) as archive, zipfile.ZipFile(copy, "w") as kept:
            if len(archive.infolist()) > MOST_PARTS:
                survey.refuse(f"{MOST_PARTS:,} parts")
            for name, part in {part.filename: part for part in archive.infolist()}.items():
                wanted = name.lower().endswith((".xml", ".rels")) or name == "mimetype"
                if wanted and part.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    with archive.open(part) as file:
                        data = file.read(room + 1)
                    if (room := room - len(data)) < 0:
                        survey.refuse(f"{LARGEST_WORKBOOK:,} bytes once unzipped")
                    kept.writestr(name, data[:100] if name == "mimetype" else survey.passed(_with_errors(data)))
    except (zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, LookupError, RuntimeError, ValueError) as error:
        raise Refusal(f"{source.name} is damaged, or is not an xlsx or ods workbook ({error}).") from None
    copy.seek(0)
    return copy


def _with_errors(part: bytes) -> bytes:
    for pattern, replacement in _AS_TEXT:
        part = re.sub(pattern, replacement, part)
    return part


class _Survey:
    """Follows the cells of both formats: xlsx names each one, and ods says how often each repeats."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.area = self.filled = self.longest = self.length = self.depth = 0
        self.row = self.column = self.height = self.width = 0
        self.rows = self.columns = 1  # how many the open row and cell stand for
        self.in_cell = False

    def refuse(self, limit: str) -> NoReturn:
        raise Refusal(f"{self.name} holds more than {limit}.")

    def passed(self, part: bytes) -> bytes:
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = lambda text: self._lengthen(len(text))
        parser.EntityDeclHandler = lambda *declared: self.refuse("cells: it declares XML entities")
        if part.strip():
            parser.Parse(part, True)
        self._next_sheet()
        return part

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self.depth += 1
        if self.depth > DEEPEST:
            self.refuse(f"{DEEPEST} levels of nesting")
        tag, given = tag.rpartition(":")[2], {name.rpartition(":")[2]: value for name, value in attributes.items()}
        if len(given) < len(attributes) and tag in ("c", "row", "s", "sst"):
            raise ValueError("a cell is described twice")
        if tag in ("row", "table-row"):
            self.rows, self.column = _count(attributes, "table:number-rows-repeated"), 0
            self.row = int(given["r"]) if "r" in given else self.row + self.rows
        elif tag in ("c", "table-cell", "covered-table-cell"):
            self.columns, self.length, self.in_cell = _count(attributes, "table:number-columns-repeated"), 0, True
            self.column += self.columns
            if "r" in given and "r" in attributes and tag == "c":
                self.column, self.row = _position(given["r"])
            if any(name.endswith("value") or name in ("value-type", "formula") for name in given):
                self._lengthen(len(given.get("string-value", "")))
                self._fill()
        elif tag in ("v", "is", "f", "p") and self.in_cell:
            self._fill()
        elif tag == "s":
            self._lengthen(_count(given, "c"))
        elif tag == "si":
            self.length = 0
        elif tag == "sst" and _count(given, "uniqueCount") > MOST_CELLS:
            self.refuse(f"{MOST_CELLS:,} cells")

    def _end(self, tag: str) -> None:
        self.depth -= 1
        if tag == "table:table":
            self._next_sheet()
        elif tag.rpartition(":")[2] in ("row", "table-row"):
            self.in_cell = False

    def _fill(self) -> None:
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)
        self.filled += self.rows * self.columns
        if self.height > MOST_ROWS or self.width > MOST_COLUMNS:
            self.refuse(f"{MOST_ROWS:,} rows or {MOST_COLUMNS} columns in a sheet")
        if self.area + self.height * self.width > MOST_CELLS:
            self.refuse(f"{MOST_CELLS:,} cells")
        self._lengthen(0)

    def _lengthen(self, characters: int) -> None:
        self.length += characters
        self.longest = max(self.longest, self.length)
        if self.longest * max(1, self.filled) > MOST_TEXT:
            self.refuse("enough text to fill the memory")

    def _next_sheet(self) -> None:
        self.area += self.height * self.width
        self.row = self.column = self.height = self.width = self.length = 0
        self.in_cell = False


def _count(attributes: dict[str, str], name: str) -> int:
    return max(1, int(attributes.get(name, "1")))


def _position(cell: str) -> tuple[int, int]:
    found = re.fullmatch(r"([A-Za-z]{1,3})([0-9]{1,7})", cell)
    if not found:
        raise ValueError(f"no cell is called {cell[:20]}")
    return sum(26**n * (ord(letter) - ord("A") + 1) for n, letter in enumerate(reversed(found[1].upper()))), int(
        found[2]
    )
