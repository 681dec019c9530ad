"""The chronicle, and one turn of it, as text."""

import itertools
import json
import re
from collections.abc import Iterator

from demesne.campaign.views.highlights import Highlights
from demesne.engine.state import EVERYONE
from demesne.exchange.exports.blocks import Plain, notes_and_plot
from demesne.exchange.exports.dialects import BBCODE, MARKDOWN, OBSIDIAN, Dialect
from demesne.exchange.exports.edition import Account, Edition, Told


def told(account: Account, dialect: Dialect, name: str = "") -> str:
    parts = [dialect.title.format(dialect.text(f"{name}, t{account.title[1:]}" if name else account.title))]
    for phase, moves in itertools.groupby(account.moves, lambda move: move.phase):
        parts += [dialect.phase.format(dialect.text(phase))] * bool(phase)
        parts.append("\n".join(line for move in moves for line in _move(move, dialect)))
    if account.summary:
        parts.append(dialect.phase.format("In all"))
        parts.append("\n".join(dialect.move.format(dialect.text(line)) for line in account.summary))
    return re.sub(r"\n{3,}", "\n\n", dialect.parting.join(filter(None, parts))).strip()


def _move(move: Told, dialect: Dialect) -> Iterator[str]:
    secrets = dialect.text(move.secrets)
    moved = dialect.italic.format(f"({dialect.text(move.moved)})") * bool(move.moved)
    text = " ".join(filter(None, [dialect.text(move.text), moved, secrets and dialect.secret.format(secrets)]))
    if move.event:
        title = move.event if move.event.endswith((".", "!", "?")) or dialect is OBSIDIAN else f"{move.event}."
        yield dialect.event.format(dialect.text(title), text).rstrip(" ")
    elif text:
        yield dialect.move.format(text)
    if secrets and not dialect.secret:
        yield dialect.move.format(secrets)


def markdown_post(edition: Edition) -> bytes:
    return f"{told(edition.account(), MARKDOWN, _name(edition))}\n".encode()


def bbcode_post(edition: Edition) -> bytes:
    return f"{told(edition.account(), BBCODE, _name(edition))}\n".encode()


def _name(edition: Edition) -> str:
    rivals = edition.actor.side == EVERYONE and len(edition.view.domains) > 1
    return edition.view.name if len(edition.views) == 1 and not rivals else ""


def chronicle(edition: Edition) -> bytes:
    """One note: properties, highlights, figures, and a heading a turn, which `[[note#Turn 12...]]` can link to."""
    view, text = edition.view, OBSIDIAN.text
    properties = {
        "domain": view.name,
        "system": view.system,
        "turn": view.turn,
        "game_date": view.date,
        "edition": "gm" if edition.is_gms else "player",
        "tags": ["demesne"],
    }
    # JSON is YAML. A `<` or `[` is written by its code, or a plug-in might take a name for a template or a link.
    quoted = {key: json.dumps(value, ensure_ascii=False) for key, value in properties.items()}
    front = [f"{key}: " + re.sub(r"[<\x7f-\x9f\u2028\u2029]|(?<=\[)\[", _code, value) for key, value in quoted.items()]
    parts = ["\n".join(["---", *front, "---"]), f"# The chronicle of {text(view.name)}"]
    parts += [part for story in edition.highlights() if story.episodes for part in _highlights(story)]
    parts += ["## Today's figures", _figures(edition)]
    parts += map(_listed, notes_and_plot(view))
    parts += [told(account, OBSIDIAN) for account in edition.accounts()]
    return ("\n\n".join(parts) + "\n").encode()


def _highlights(story: Highlights) -> Iterator[str]:
    text = OBSIDIAN.text
    yield OBSIDIAN.title.format(text(f"In brief: {story.title}"))
    for episode in story.episodes:
        told = [(OBSIDIAN.secret if each.secret else "{}").format(text(str(each))) for each in episode.highlights]
        yield "\n".join([OBSIDIAN.bold.format(text(episode.date)), *map(OBSIDIAN.move.format, told)])
    yield from map(text, story.closing)


def _listed(table: Plain) -> str:
    lines = (": ".join(OBSIDIAN.text(str(cell)) for cell in row if cell) for row in table.rows)
    return f"## {table.title}\n\n" + "\n".join(map(OBSIDIAN.move.format, lines))


def _code(character: re.Match[str]) -> str:
    return f"\\u{ord(character[0]):04x}"


def _figures(edition: Edition) -> str:
    views, text = edition.views, OBSIDIAN.text
    stats = [view.stats for view in views]
    rows = [[text(edition.view.date), *(text(view.name) for view in views)], ["---", *["---:"] * len(views)]]
    for stat, title in edition.view.stat_titles.items():
        if stat not in edition.view.minor_stats:
            rows.append([text(title), *(f"{each[stat]:,}" for each in stats)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
