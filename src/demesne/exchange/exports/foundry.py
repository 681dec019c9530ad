"""A JournalEntry and a RollTable for Foundry VTT."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any, NamedTuple

import msgspec

from demesne.campaign.views.view import View
from demesne.engine.sheet import HexMap
from demesne.errors import Refusal
from demesne.exchange.exports.blocks import notes_and_plot, plain
from demesne.exchange.exports.dialects import FOUNDRY
from demesne.exchange.exports.edition import Edition, public
from demesne.exchange.exports.telling import told

# Foundry migrates a file onward from its stamp, so the stamp must match the shape of the rows.
STAMPS = {11: "11.315", 12: "12.331", 13: "13.344"}
SORT_STEP = 100_000


class Page(NamedTuple):
    name: str
    blocks: list[str]  # each is whole HTML


Pages = dict[str | int, Page]  # by domain, and then by turn


def journal(edition: Edition) -> bytes:
    """The GM's is the players', with all that it lacks added in secret sections."""
    pages = _pages(edition)
    if edition.is_gms:
        edition = replace(edition, actor=public(edition.campaign, edition.domain))
        contents = _with_secrets(_pages(edition), pages)
    else:
        contents = [(page.name, "\n".join(page.blocks)) for page in pages.values()]
    written = [
        {
            "_id": _id("page", place, name),
            "name": name,
            "type": "text",
            "sort": place * SORT_STEP,
            "title": {"show": True, "level": 1},
            "text": {"format": 1, "content": content},
            "ownership": {"default": -1},
            "flags": {},
        }
        for place, (name, content) in enumerate(contents, 1)
    ]
    return _document(edition, {"name": f"The chronicle of {edition.view.name}", "pages": written})


def _pages(edition: Edition) -> Pages:
    pages: Pages = {view.id: Page(f"Sheet of {view.name}", list(_sheet(view))) for view in edition.views}
    return pages | {each.turn: Page(each.title, told(each, FOUNDRY).split("\n")) for each in edition.accounts()}


def _with_secrets(known: Pages, whole: Pages) -> list[tuple[str, str]]:
    """Even a page's name could be a secret, so one that the players lack joins the page before it."""
    strays: dict[str | int, list[str]] = {key: [] for key in known}
    last = next(iter(known))
    for key, page in whole.items():
        if key in known:
            last = key
        else:
            strays[last] += [f"<h1>{FOUNDRY.text(page.name)}</h1>", *page.blocks]
    contents = []
    for key, page in known.items():
        blocks, content = whole.get(key, page).blocks + strays[key], ""
        for change, start, end, first, stop in SequenceMatcher(None, page.blocks, blocks, False).get_opcodes():
            content += "".join("\n" * bool(place) + page.blocks[place] for place in range(start, end))
            if change != "equal" and (secret := "".join(blocks[first:stop])):
                content += f'<section class="secret" id="secret-{_id(key, first)}">{secret}</section>'
        contents.append((page.name, content))
    return contents


def _sheet(view: View) -> Iterator[str]:
    text = FOUNDRY.text
    yield f"<p>{text(view.date)}, turn {view.turn + 1}.</p>"
    tables = [plain(block, view) for block in view.sheet() if not isinstance(block, HexMap)]
    for table in (*tables, *notes_and_plot(view)):
        head = "".join(f"<th>{text(column)}</th>" for column in table.columns)
        rows = ("".join(f"<td>{text(c) if isinstance(c, str) else f'{c:,}'}</td>" for c in row) for row in table.rows)
        yield (
            f"<h2>{text(table.title)}</h2>" * bool(table.title)
            + "<table>"
            + f"<thead><tr>{head}</tr></thead>" * bool(head)
            + f"<tbody>{''.join(f'<tr>{row}</tr>' for row in rows)}</tbody></table>"
        )


def roll_table(edition: Edition) -> bytes:
    """The players' has what is read aloud, and the GM's the rule as well. Foundry rolls again on a gap, as we do."""
    rules, left_out = edition.campaign.rules(edition.actor), set(edition.view.settings.skip_themes)
    events = {event["id"]: event for event in rules["events"] if left_out.isdisjoint(event["themes"])}
    results = []
    for row in rules["event_table"]["rows"]:
        if event := events.get(row["id"]):
            low, high = row["low"], row["high"]
            about = FOUNDRY.text(f"{event['text']} {event['rule']}" if edition.is_gms else event["text"])
            result = {"_id": _id("row", row["id"], low), "range": [low, high], "weight": high - low + 1}
            results.append(result | _wording(event["title"], about, edition.foundry) | {"drawn": False, "flags": {}})
    if not results and not edition.is_gms:
        raise Refusal("No event of the table has come up yet, so the players' edition would be empty.")
    formula = _formula(rules["event_table"]["dice"])
    table = {"name": f"Events of {edition.view.name}", "description": "", "formula": formula, "results": results}
    return _document(edition, table | {"replacement": True, "displayRoll": True})


def _formula(dice: str) -> str:
    """Foundry has no d%, d66 or d666, and takes the books' `x` for an explosion."""
    dice = re.sub(r"[x×] ?(?=[0-9])", "*", dice.lower().replace("d%", "d100"))
    dice = re.sub(r"\bd666\b", "(1d6*100+1d6*10+1d6)", dice)
    return re.sub(r"\b1?d66\b", "(1d6*10+1d6)", dice)


def _wording(title: str, about: str, version: int) -> dict[str, Any]:
    if version >= 13:
        return {"type": "text", "name": title, "description": about}
    text = f"<strong>{FOUNDRY.text(title)}</strong>" + f": {about}" * bool(about)
    return {"type": "text" if version == 12 else 0, "text": text, "documentCollection": "", "documentId": None}


def _id(*parts: object) -> str:
    """The same at every export, so that links in Foundry survive another import."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _document(edition: Edition, fields: dict[str, Any]) -> bytes:
    if edition.foundry not in STAMPS:
        raise Refusal("Demesne writes for Foundry 11, 12 or 13. A file for 12 also loads in every later version.")
    stamp = {"coreVersion": STAMPS[edition.foundry], "systemId": None, "systemVersion": None}
    return msgspec.json.format(msgspec.json.encode(fields | {"flags": {}, "_stats": stamp}), indent=2)
