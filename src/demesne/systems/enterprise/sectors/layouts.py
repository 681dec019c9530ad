"""Cuts a sector file into rows. Its layout is told from its text, since file names mislead."""

import csv
import difflib
import itertools
import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

from demesne.errors import slug
from demesne.systems.enterprise.planets import PROFILE

Line = tuple[int, str]

HEADINGS = {
    **{name: name for name in ("hex", "name", "uwp", "pbg", "remarks")},
    **dict.fromkeys(("trade_codes", "comments"), "remarks"),
}
LONGEST_LINE = 1_000

_RULER = re.compile(r"[- ]*-[- ]*")
_BRACKETED = re.compile(r"\([^)]*\)|\{[^}]*\}|\[[^\]]*\]")
# The hex and the profile side by side are all that legacy files agree on.
_ANCHOR = re.compile(rf"([0-9]{{4}})\s+({PROFILE})(?!\w)")
_NEAR_MISS = re.compile(rf"[0-9]{{4}}\s+[A-Z?][0-9?][0-9A-Z?-]{{3}}|{PROFILE}")
# Zone, PBG and allegiance, which may run together: R456Im.
_PBG = re.compile(r"(?<!\S)[A-Z-]?([0-9X?][0-9A-FX?]{2})(\s*[A-Za-z?-]\S{1,3})?(?!\S)")
_PLACEHOLDER = re.compile(r"[A-P]-[0-9]{1,2}")
_OLDEST_REMARKS = slice(19)  # where they lie after the profile, in a line with no PBG to end them


class Row(NamedTuple):
    line: int
    hex: str = ""
    name: str = ""
    uwp: str = ""
    remarks: str = ""
    pbg: str = ""


class Layout(NamedTuple):
    name: str
    rows: list[Row]
    missing: list[str]  # columns


def cut(text: str) -> Layout:
    plain = unicodedata.normalize("NFC", text).replace("\N{BYTE ORDER MARK}", "").replace("\N{NO-BREAK SPACE}", " ")
    numbered = enumerate(re.split(r"\r*\n|\r", plain), 1)
    lines = [(n, line[:LONGEST_LINE]) for n, line in numbered if line.strip(' \t,;"') and line.lstrip(' "')[0] != "#"]
    for place, (_, line) in enumerate(lines):
        if not {"hex", "uwp"} <= set(slug(line).split("_")):
            continue
        body = lines[place + 1 :]
        if body and _RULER.fullmatch(body[0][1]):
            return _under_headings("T5 column-delimited", line, body[1:], _at_columns(body[0][1]))
        for delimiter, name in {"\t": "T5 tab-delimited", ";": "CSV", ",": "CSV"}.items():
            if {"hex", "uwp"} <= set(map(slug, line.split(delimiter))):
                return _under_headings(name, line, body, _at_delimiter(delimiter))
    return Layout("legacy SEC", list(_legacy(lines)), [])


def words_of(remarks: str) -> list[str]:
    return _BRACKETED.sub(" ", remarks).replace(",", " ").split()


def _at_columns(ruler: str) -> Callable[[str], list[str]]:
    """The last column runs to the end of the line."""
    starts = [run.start() for run in re.finditer("-+", ruler)]
    return lambda line: [line[start:end] for start, end in itertools.zip_longest(starts, starts[1:])]


def _at_delimiter(delimiter: str) -> Callable[[str], list[str]]:
    if delimiter == "\t":  # it has no quoting, but a spreadsheet may wrap a whole cell
        return lambda line: [re.sub('^"(.*)"$', r"\1", cell) for cell in line.split("\t")]
    return lambda line: next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def _under_headings(name: str, header: str, body: list[Line], split: Callable[[str], list[str]]) -> Layout:
    headings = [slug(heading) for heading in split(header)]
    places: dict[str, int] = {}
    for cutoff in (1, 0.75):  # a misspelt heading counts only if no other is spelt right
        for known, column in HEADINGS.items():
            if close := difflib.get_close_matches(known, headings, n=1, cutoff=cutoff):
                places.setdefault(column, headings.index(close[0]))
    rows = []
    for number, line in body:
        if line != header and not _RULER.fullmatch(line):
            cells = dict(enumerate(" ".join(cell.split()) for cell in split(line)))
            found = {column: cells.get(place, "") for column, place in places.items()}
            rows.append(Row(number, **{column: cell for column, cell in found.items() if cell != "-"}))
    return Layout(name, rows, [column for column in Row._fields[1:] if column not in places])


def _legacy(lines: list[Line]) -> Iterator[Row]:
    for number, line in lines:
        if line.lstrip()[:1] in "$@":
            continue
        if anchor := _ANCHOR.search(line):
            name, rest = " ".join(line[: anchor.start()].split()).rstrip(".+ "), line[anchor.end() :]
            rest = _BRACKETED.sub(lambda found: " " * len(found[0]), rest)
            # Remarks can hold what looks like a PBG, so the true one is the last with an allegiance.
            pbg = max(_PBG.finditer(rest), key=lambda found: (bool(found[2]), found.start()), default=None)
            remarks = rest[: pbg.start()] if pbg else rest[_OLDEST_REMARKS]
            unnamed = name == anchor[1] or _PLACEHOLDER.fullmatch(name)
            yield Row(number, anchor[1], "" if unnamed else name, anchor[2], remarks, pbg[1] if pbg else "")
        elif _NEAR_MISS.search(line):
            yield Row(number)
