"""Cuts a sector file into rows. Its layout is told from its text, since file names mislead."""

import csv
import difflib
import itertools
import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

from demesne.errors import slug

Line = tuple[int, str]

HEADINGS = {
    **{name: name for name in ("hex", "name", "uwp", "pbg", "remarks")},
    **dict.fromkeys(("trade_codes", "comments"), "remarks"),
}
DELIMITERS = {"\t": "T5 tab-delimited", ";": "CSV", ",": "CSV", "|": "a Markdown table"}
LONGEST_LINE = 1_000

_UNUSED = re.compile("sector|ss|b|bases?|z|zone|a|al|allegiance|stars|stellar|ix|ex|cx|n|nobility|w|worlds|ru|routes")
_PROFILE = "[A-Z?][0-9A-Z?]{6}[-‐‑–—−][0-9A-Z?]"  # a word processor changes the hyphen
_RULER = re.compile(r"[ |:\t]*+-[- |:\t]*|(?:\.{4}[+0-9])+\.*|\"?sep=.\"?")
_BRACKETED = re.compile(r"\([^)]*\)|\{[^}]*\}|\[[^\]]*\]")
# The hex and the profile side by side are all that legacy files agree on.
_ANCHOR = re.compile(rf"([0-9]{{4}})\s+({_PROFILE})(?!\w)", re.IGNORECASE)
_NEAR_MISS = re.compile(rf"[0-9]{{4}}\s+[A-Z?][0-9?][0-9A-Z?-]{{3}}|{_PROFILE}")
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
    spare: tuple[str, ...] = ()  # cells in no column that we know


class Layout(NamedTuple):
    name: str
    rows: list[Row]
    unread: list[Line]  # every line that is not a row, a heading or a comment
    missing: list[str]  # columns
    unused: list[str]  # the format's own columns, for which the rules have no use


def cut(text: str) -> Layout:
    plain = re.sub(r"\x1b\[[0-9;]*m|\ufeff", "", unicodedata.normalize("NFC", text)).replace("\N{NO-BREAK SPACE}", " ")
    numbered = enumerate(re.split(r"\r*\n|\r", plain), 1)
    filled = [(n, line) for n, line in numbered if line.strip(' \t,;"') and not _is_comment(line)]
    lines = [(n, line) for n, line in filled if len(line) <= LONGEST_LINE and line.lstrip(' "')[0] != "#"]
    layout, header = _layout(lines)
    read = {row.line for row in layout.rows}
    unread = [(n, line) for n, line in filled if n not in read and line != header and not _RULER.fullmatch(line)]
    return layout._replace(unread=unread)


def _is_comment(line: str) -> bool:
    """A world behind a `#` is left out too, but not in silence."""
    return line.lstrip(' "').startswith(("#", "```")) and not re.search(_PROFILE, line)


def _layout(lines: list[Line]) -> tuple[Layout, str]:
    for place, (_, line) in enumerate(lines):
        if not {"hex", "uwp"} <= set(slug(line).split("_")):
            continue
        body = [(n, text) for n, text in lines[place + 1 :] if text != line and not _RULER.fullmatch(text)]
        for delimiter, name in DELIMITERS.items():
            if {"hex", "uwp"} <= set(map(slug, line.split(delimiter))):
                return _under_headings(name, line, body, _at_delimiter(delimiter)), line
        if place + 1 < len(lines) and _RULER.fullmatch(ruler := lines[place + 1][1]):
            return _under_headings("T5 column-delimited", line, body, _at_columns(ruler)), line
    return Layout("legacy SEC", list(_legacy(lines)), [], [], ["bases", "zone", "allegiance", "stars"]), ""


def words_of(remarks: str) -> list[str]:
    return _BRACKETED.sub(" ", remarks).replace(",", " ").split()


def _at_columns(ruler: str) -> Callable[[str], list[str]]:
    """The last column runs to the end of the line."""
    starts = [run.start() for run in re.finditer("-+", ruler)]
    return lambda line: [line[start:end] for start, end in itertools.zip_longest(starts, starts[1:])]


def _at_delimiter(delimiter: str) -> Callable[[str], list[str]]:
    if delimiter in "\t|":  # it has no quoting, but a spreadsheet may wrap a whole cell
        return lambda line: [re.sub('^"(.*)"$', r"\1", cell.strip()) for cell in line.split(delimiter)]
    return lambda line: next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def _under_headings(name: str, header: str, body: list[Line], split: Callable[[str], list[str]]) -> Layout:
    titles = [title.strip() for title in split(header)]
    headings = [slug(title) for title in titles]
    places: dict[str, int] = {}
    for cutoff in (1, 0.75):  # a misspelt heading counts only if no other is spelt right
        for known, column in HEADINGS.items():
            if close := difflib.get_close_matches(known, headings, n=1, cutoff=cutoff):
                places.setdefault(column, headings.index(close[0]))
    unused = {n: titles[n] for n, heading in enumerate(headings) if _UNUSED.fullmatch(heading)}
    rows = []
    for number, line in body:
        cells = {place: " ".join(cell.split()) for place, cell in enumerate(split(line)) if cell.strip(" -")}
        found = {column: cells.pop(place, "") for column, place in places.items()}
        rows.append(Row(number, **found, spare=tuple(cell for place, cell in cells.items() if place not in unused)))
    return Layout(name, rows, [], [column for column in HEADINGS.values() if column not in places], [*unused.values()])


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
