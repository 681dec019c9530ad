"""The plain words of HTML, BBCode, Markdown, Obsidian and Foundry."""

import re
from collections import Counter

from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag

from demesne.errors import Refusal
from demesne.exchange.grids import MOST_COLUMNS, spaced

MOST_TAGS = 20_000
LINE_BREAK = "\v"  # within one line of the file
OTHER_TABLE = "(roll on the table "

_MARKS = {"br": LINE_BREAK, "table": "---", "caption": "# "} | {f"h{level}": "# " for level in range(1, 7)}
_BLOCKS = "p|div|li|ul|ol|dl|dt|dd|h[1-6]|table|caption|tr|hr|pre|blockquote|section|article|details|summary|title"
_TAGS = (
    f"{_BLOCKS}|a|b|i|u|s|em|strong|span|font|small|sub|sup|code|mark|center|br|img|figure|figcaption|td|th|thead|tbody"
    "|tfoot|col|colgroup|html|head|body|meta|link|script|style|nav|main|header|footer|aside|button"
)
# Any other `<` or `&` is text, as in `Raid by <faction>`.
_HTML = rf"<(?:/?(?:{_TAGS})(?:\s[^<>=]*+=[^<>]*+|\s*+/?)>|!--(?=[^<]*-->)|!doctype)|&#?\w{{1,30}};"
_BBCODE_BLOCK = re.compile(r"(?i)\[(/?)(table|t[rdh]|h[1-6]|[uo]l|li)(?:[= ][^\[\]]*)?\](?!\()")
_BBCODE_LIST = re.compile(r"(?is)\[list(=[^\[\]]*)?\]((?:(?!\[/?list).)*+)\[/list\]")
_BBCODE = re.compile(r"(?i)\[/?(?:[biu]|list|color|size|font|quote|spoiler|code|url|center|indent)(?:=[^\[\]]*)?\]")
_BRACKETED = r"((?:[^\[\]]|\[[^\[\]]*\])*+)"
_LABEL = r"(?:\{([^{}]*)\})?"
_ENRICHER = re.compile(rf"[@&][A-Za-z]{{1,30}}\[{_BRACKETED}\]{_LABEL}")
_DOUBLE_BRACKETS = re.compile(rf"!?\[\[{_BRACKETED}\]\]{_LABEL}")
_DICE_ROLLER = re.compile(r"`dice[+-]?(?:-mod)?: ?(?:\[\[([^\[\]]*)\]\]|\[[^\[\]]*\]\(([^()]*)\)|([^`|]*+))[^`]*+`")
_LINK = re.compile(r"!?\[([^\[\]]+)\]\((?:[^()\s]|\([^()]*\))*+(?: \"[^\"]*\")?\)")
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,3}|_{1,3}|`|==)(?=\S)([^*_`]+)(?<=\S)\1(?![\w*])|\*\*([^*]+)\*\*")


def as_markdown(text: str) -> list[tuple[int, str]]:
    """Numbered lines, in which the tables, lists and headings of HTML and BBCode are written as Markdown's."""
    text = _BBCODE_LIST.sub(lambda found: ("<ol>{}</ol>" if found[1] else "<ul>{}</ul>").format(found[2]), text)
    text = _BBCODE_BLOCK.sub(r"<\1\2>", text).replace("[*]", "<li>")
    if not re.search(f"(?i){_HTML}", text):
        return list(enumerate(text.split("\n"), 1))
    if text.count("<") > MOST_TAGS:
        raise Refusal(f"The text has more than {MOST_TAGS:,} tags of HTML.")
    escaped = re.sub(f"(?i)(?!{_HTML})[<&]", lambda found: f"&#{ord(found[0])};", text)
    soup = BeautifulSoup(f"<span>{escaped}", "html.parser")
    marks = _item_marks(soup) | _cell_marks(soup)
    lines, number, in_row = [(1, [""])], 1, set[int]()
    for node in soup.descendants:
        inside, before = id(node.parent) in in_row, node.previous_sibling
        if isinstance(node, Tag):
            number = node.sourceline or number
            if inside or node.name == "tr":
                in_row.add(id(node))
            if node.name == "tr" or (_is_block(node) and not inside):
                lines.append((number, []))
            mark = marks.get(id(node)) or _MARKS.get(node.name, "")
            lines[-1][1].append(LINE_BREAK if inside and _is_block(node) and node.name != "tr" else mark)
        elif type(node) is NavigableString and inside:  # comments and scripts are of other types
            lines[-1][1].append(node.replace("\n", " ").replace("|", r"\|"))
        elif type(node) is NavigableString:
            first, *rest = node.split("\n")
            lines += [(number, [])] * bool(_is_block(before) and first.strip())
            lines[-1][1].append(first)
            lines += [(number + n, [words]) for n, words in enumerate(rest, 1)]
            number += len(rest)
    return [(number, "".join(parts)) for number, parts in lines]


def _is_block(node: object) -> bool:
    return isinstance(node, Tag) and bool(re.fullmatch(_BLOCKS, node.name))


def _figure(tag: Tag, attribute: str) -> int:
    return int(text) if re.fullmatch("[0-9]{1,3}", text := str(tag.get(attribute))) else 1


def _item_marks(soup: Tag) -> dict[int, str]:
    """The bullet or number of each item. One that is never closed holds the next, which is of the same list."""
    marks, lists, counts = {}, dict[int, Tag](), Counter[int]()
    for item in soup.find_all("li"):
        holder = lists[id(item)] = lists.get(id(item.parent)) or item.parent or soup
        mark = f"{_figure(holder, 'start') + counts[id(holder)]}. " if holder.name == "ol" else "- "
        marks[id(item)] = "    " * (id(holder.parent) in lists) + mark
        counts[id(holder)] += 1
    return marks


def _cell_marks(soup: Tag) -> dict[int, str]:
    """A bar before each cell, and an empty cell for each place that a merged one covers."""
    marks, row, column, covered_until = {}, 0, 0, dict[int, int]()
    for tag in soup.find_all(["table", "tr", "td", "th"]):
        if tag.name == "table":
            covered_until.clear()
        elif tag.name == "tr":
            row, column = row + 1, 0
        else:
            free = next((n for n in range(column, MOST_COLUMNS) if covered_until.get(n, 0) <= row), column)
            marks[id(tag)], column = "|" * (free - column + 1), free + 1
            covered = range(free, min(free + _figure(tag, "colspan"), MOST_COLUMNS))
            covered_until |= dict.fromkeys(covered, row + _figure(tag, "rowspan"))
    return marks


def plain(text: str) -> str:
    """Without the markup that lies within a line."""
    text = _DICE_ROLLER.sub(lambda found: found[3] or f"{OTHER_TABLE}{found[1] or found[2]})", text)
    text = _ENRICHER.sub(lambda found: found[2] or _enriched(found[1]), text)
    text = _DOUBLE_BRACKETS.sub(lambda found: found[2] or _enriched(found[1].rpartition("|")[2]), text)
    text = _BBCODE.sub("", _LINK.sub(r"\1", text))
    for _ in range(2):  # bold may hold italics
        text = _EMPHASIS.sub(lambda found: found[2] or found[3], text)
    return "\n".join(filter(None, map(spaced, re.sub(r"\\([-+|*_#\[\]().])", r"\1", text).splitlines())))


def _enriched(target: str) -> str:
    """Words for what has no label: `Item.<id>`, `/r 2d6[fire]` or `type:fortitude|dc:20`."""
    if re.fullmatch(r"\S*\.[A-Za-z0-9]{16}|(?=\w*[0-9])[A-Za-z0-9]{16}", target):
        return "(a link)"
    parts = re.sub(r"^/\w+ |^Compendium\.\S*\.", "", target).split("|")
    words = [re.sub(r"^\w+:(?! )", "", re.sub("^dc:", "DC ", part)) for part in parts]
    return re.sub(r"\[([^\[\]]*)\]", r" \1", " ".join(sorted(words, key=lambda word: not word.startswith("DC "))))


def from_html(text: str) -> str:
    return "\n".join(filter(None, (plain(line) for _, line in as_markdown(text) if line != "---")))
