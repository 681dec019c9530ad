"""The markup of the places where a turn is told. In each, what a user typed stays text."""

import html
import re
from collections.abc import Callable
from typing import NamedTuple

GAP = "\N{ZERO WIDTH SPACE}"  # breaks up markup that has no escape


class Dialect(NamedTuple):
    """Each pattern takes text that has been escaped."""

    escape: Callable[[str], str]
    title: str
    phase: str
    move: str
    event: str  # its title, and its text
    bold: str
    italic: str
    secret: str
    parting: str = "\n\n"  # between a phase's name, its moves, and the next phase

    def text(self, words: str) -> str:
        return self.escape(re.sub(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+", " ", words).strip())


def _markdown(text: str) -> str:
    """Also Obsidian's tags, highlights, comments, maths and block ids, and a forum's mentions."""
    text = re.sub(r"[\\`*_\[\]<>#|~$^]|&(?=#?\w+;)|(?<==)=|=(?==)|(?<=%)%|%(?=%)|^[-+=]", r"\\\g<0>", text)
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", text).replace("@", f"@{GAP}")


def _discord(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<>#|~]|^-", r"\\\g<0>", text)
    return re.sub(r"^(\d+)\.", r"\1\\.", text).replace("@", f"@{GAP}")


def foundry_html(text: str) -> str:
    """Foundry would roll `[[1d6]]` and follow `@Macro[...]`."""
    return html.escape(re.sub(r"(?<=\S)\[", f"{GAP}[", text))


MARKDOWN = Dialect(_markdown, "## {}", "### {}", "- {}", "- **{}** {}", "**{}**", "*{}*", "**Secret:** {}")
OBSIDIAN = MARKDOWN._replace(event="\n> [!example] {}\n> {}\n", secret="==Secret:== {}")
DISCORD = MARKDOWN._replace(escape=_discord, phase="**{}**", parting="\n")
BBCODE = Dialect(
    lambda text: text.replace("[", f"[{GAP}"),
    "[b][u]{}[/u][/b]",
    "\n[b]{}[/b]",
    "• {}",
    "[quote][b]{}[/b] {}[/quote]",
    "[b]{}[/b]",
    "[i]{}[/i]",
    "[b]Secret:[/b] {}",
    "\n",
)
FOUNDRY = Dialect(
    foundry_html,
    "",  # a page has its name for a title
    "<h2>{}</h2>",
    "<p>{}</p>",
    "<blockquote><p><strong>{}</strong> {}</p></blockquote>",
    "<strong>{}</strong>",
    "<em>{}</em>",
    "",  # a secret has a paragraph of its own
    "\n",
)
