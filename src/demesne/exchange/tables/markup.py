"""The plain words of HTML, Foundry's markup, Markdown and BBCode."""

import html
import re

from demesne.exchange.grids import spaced

_HIDDEN = re.compile(r"(?is)<(script|style)\b.*?(?:</\1>|\Z)")
_BREAK = re.compile(r"(?i)<(?:br|/p|/li|/h[1-6]|/tr|/div)\b[^<>]*>")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_LINK = re.compile(r"[@&][A-Za-z]{1,30}\[([^\[\]]*)\](?:\{([^{}]*)\})?")
_INLINE_ROLL = re.compile(r"\[\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\](?:\{([^{}]*)\})?")
_BBCODE = re.compile(r"(?i)\[/?(?:b|i|u|list|color|size|font|quote|spoiler|code|url|center)(?:=[^\[\]]*)?\]")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3}|`)(?=\S)([^*_`]+)(?<=\S)\1(?![\w*])")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]|\[([^\[\]]+)\]\([^()\s]*\)")


def from_foundry(text: str) -> str:
    text = _TAG.sub("", _BREAK.sub("\n", _HIDDEN.sub("", text)))
    text = _LINK.sub(lambda link: link[2] or _unlabelled(link[1]), html.unescape(text))
    text = _INLINE_ROLL.sub(lambda roll: roll[2] or re.sub(r"^/\w+ ", "", roll[1]), text)
    return "\n".join(filter(None, map(spaced, text.splitlines())))


def _unlabelled(target: str) -> str:
    name = target.rpartition(".")[2]
    return "(a link)" if re.fullmatch("[A-Za-z0-9]{16}", name) else name


def from_post(text: str) -> str:
    """Markdown, or a forum's BBCode."""
    text = _BBCODE.sub("", _BREAK.sub(" ", text.replace("[*]", "- ")))
    text = _WIKI_LINK.sub(lambda link: link[1] or link[2] or "", text)
    return re.sub(r"\\([|*_#\[\].])", r"\1", _EMPHASIS.sub(r"\2", text))
