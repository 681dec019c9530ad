"""Reads Text Mapper's plain text: a line for each hex, path or drawing style."""

import re
from collections import defaultdict

from demesne.engine.kit.importers import numbered
from demesne.errors import Refusal
from demesne.exchange.maps.foreign import Cell, ForeignMap, ForeignPath

# Column, row and level: 0104, -0102, 010201, or with dots 01.104.
_POINT = r"(-?[0-9]{2,4})\.(-?[0-9]{2,4})(?:\.([0-9]{2}))?|(-?[0-9]{2})(-?[0-9]{2})([0-9]{2})?"
_STEP = re.compile(rf"(?:^|\s*[-–]\s*?)(?:{_POINT})(?![0-9.])")
_LABEL = re.compile(r'["“„]([^"“”]*)(?:["“”]|$)(?:\s*[0-9]+(?![\w%]))?(?:\s*[a-z]+\([^()]*\))*')
_LABEL_POSITION = re.compile(r"left|right|[0-9]+%")
_STYLE = re.compile(r"(?:text|label|glow|other|license|url)\s|\S+\s+(?:attributes|path|lib|xml)\s|<")
_INCLUDE = re.compile(r"include\s", re.IGNORECASE)

_INCLUDED = "an include is never followed, so any hexes in that file are not here"
_UNREAD = "neither a hex, a path nor a style, so left out"
_OTHER_LEVEL = "on another level than the first, so left out"
_DRAWN = "free drawing or lettering, which belongs to no hex and is left out"
_NO_KIND = "a path that does not say whether it is a river or a road, so left out"


def read(text: str, source: str) -> ForeignMap:
    found, styles = ForeignMap(source, "Text Mapper"), []
    unused: dict[str, list[int]] = defaultdict(list)
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line.startswith("#"):
            continue
        if _STEP.match(line):
            why = _take(found, line, number)
        elif _INCLUDE.match(line):
            why = _INCLUDED
        elif _STYLE.match(line):
            why = _DRAWN * line.startswith("other")
            styles += [number] * (not why)
        else:
            why = _UNREAD
        if why:
            unused[why].append(number)
    if not (found.hexes or found.paths):
        hint = " Its include is never followed: import the file that holds the hexes." * (_INCLUDED in unused)
        raise Refusal(f'{source} has no hexes. Text Mapper writes one as: 0104 forest "Deep Wood".{hint}')
    found.must_fit(len(found.hexes))
    if styles:
        unused["drawing styles or credits, which are left out"] = styles
    found.warnings += [f"{numbered('Line', lines)}: {why}." for why, lines in unused.items()]
    return found


def _take(found: ForeignMap, line: str, number: int) -> str:
    """Gives the reason, if the line is not used."""
    cells: list[Cell] = []
    end, levels = 0, set()
    while step := _STEP.match(line, end):
        column, row, level = step.groups()[:3] if step[1] else step.groups()[3:]
        cells.append((int(column), int(row)))
        levels.add(int(level or 0))
        end, found.separator = step.end(), "." if step[1] else found.separator
    rest = line[end:]
    if rest[:1].strip(' \t\xa0"“'):
        return _UNREAD
    if levels != {0}:
        return _OTHER_LEVEL
    # After a bar, a label has the page that it links to.
    labels = [name for label in _LABEL.findall(rest) if (name := " ".join(label.partition("|")[0].split()))]
    words = _LABEL.sub(" ", rest).partition(" #")[0].lower().split()
    if len(cells) == 1:
        found.hexes[cells[0]].words += words
        found.hexes[cells[0]].labels += labels
        return ""
    kinds = [word for word in words if not _LABEL_POSITION.fullmatch(word)]
    found.paths += [ForeignPath(kind, cells, ", ".join(labels), f"line {number}") for kind in kinds]
    return "" if kinds else _NO_KIND
