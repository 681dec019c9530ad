"""Every relative link in the manual leads to a file, and to a heading if it names one."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").rglob("*.md")]


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them."""
    return {
        re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in re.findall(r"(?m)^#+ (.+)", prose(page))
    }


def broken_links(page):
    for link in re.findall(r'(?:]\(|src="|href=")([^\s)"]+)', re.sub(r"`[^`]*`", "", prose(page))):
        parts = urlsplit(link)
        target = page.parent / unquote(parts.path or page.name)
        if not parts.scheme and not (target.exists() and (not parts.fragment or parts.fragment in anchors(target))):
            yield link


def test_every_link_leads_somewhere():
    assert [f"{page.name}: {link}" for page in PAGES for link in broken_links(page)] == []


def test_a_broken_link_is_noticed(tmp_path):
    page = tmp_path / "a.md"
    page.write_text(
        "# The GM's `map`\n[a](#the-gms-map) [b](a.md#maps) ![c](c.png) [d](https://example.com/x) [e](a.md)"
    )
    assert [*broken_links(page)] == ["a.md#maps", "c.png"]
