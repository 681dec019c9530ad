"""Packs of house rules as files: from YAML, to YAML, and the examples that come with a rule system."""

import io
import re
import textwrap
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from demesne.engine.form import Form
from demesne.engine.run.registry import load_system, system_names
from demesne.errors import lookup, slug
from demesne.exchange.text import read_text
from demesne.house_rules.reading import NONE
from demesne.house_rules.script import VERBS

SUFFIX = ".yaml"


def example_packs(system: str) -> dict[str, str]:
    """The text of each, by its name."""
    folder = load_system(system).vocabulary.examples
    files = sorted(folder.iterdir(), key=lambda file: file.name) if folder else []
    return {file.name.removesuffix(SUFFIX): file.read_text("utf-8") for file in files if file.name.endswith(SUFFIX)}


def read_pack(source: str | PathLike[str]) -> Form:
    """From a YAML file, or by the name of an example. It is checked when it is added to a campaign."""
    path = Path(source)
    if path.suffix or path.is_file() or len(path.parts) > 1:
        return parse_pack(read_text(path), str(path))
    examples = {name: text for system in system_names() for name, text in example_packs(system).items()}
    name = lookup(str(source), list(examples), "file or example pack called")
    return parse_pack(examples[name], name)


def packs_to_sweep(typed: str, held: Mapping[str, Mapping[str, Any]]) -> list[str | Form]:
    """Of `none,ours,other.yaml`, read those that are neither `none` nor among a campaign's own packs."""
    names = [name.strip() for name in typed.split(",") if name.strip()]
    own = {NONE, *held, *(slug(pack["name"]) for pack in held.values())}
    return [name if slug(name) in own else read_pack(name) for name in names]


def parse_pack(text: str, source: str) -> Form:
    from demesne.exchange.yaml_form import parse_form  # the YAML library is slow to import

    form = parse_form(re.sub(r"(?m)^\ufeff?```\w*\s*?$", "", text), source)  # packs are often shared in a chat's fences
    form.name = "A pack"
    return form


def as_yaml(pack: dict[str, Any] | list[Any]) -> str:
    from ruamel.yaml import YAML

    yaml, text = YAML(), io.StringIO()
    yaml.width = 120
    yaml.indent(sequence=4, offset=2)
    yaml.dump(_plain_numbers(pack), text)
    return text.getvalue()


def _plain_numbers(data: Any) -> Any:
    """An amount is kept as text, which YAML would put in quotes."""
    if isinstance(data, dict):
        return {_plain_numbers(key): _plain_numbers(part) for key, part in data.items()}
    if isinstance(data, list):
        return [_plain_numbers(part) for part in data]
    return int(data) if isinstance(data, str) and re.fullmatch("0|-?[1-9][0-9]{0,17}", data) else data


def table_pack(name: str, dice: str, rows: Iterable[tuple[int, int, str, str]], *, instead: bool) -> dict[str, Any]:
    """A pack of a random table whose rows (low, high, title, text) have no mechanics, and are put to the GM.

    Unless it is rolled `instead` of the event table, it joins that with a face of the die for each row.
    """
    events: dict[str, dict[str, Any]] = {slug(name): {}, "random": {}, "done": {}}
    for low, high, title, text in rows:
        rolls, title = f"{low}-{high}" if high > low else str(low), title[:80]
        if slug(title) in events or not re.search(r"[^\W\d_]", title):
            title = f"{title} (roll {rolls})".strip()
        events[slug(title)] = {"title": title, "text": "" if text == title else text[:4000], "rolls": rolls}
    found = [event for event in events.values() if event]
    if instead:
        return {"name": name, "dice": dice, "events": found}
    door = {"title": name, "weight": len(found), "dice": dice, "table": {row["rolls"]: row["title"] for row in found}}
    return {
        "name": name,
        "events": [door, *({"title": row["title"], "text": row["text"], "weight": 0} for row in found)],
    }


def parse_steps(text: str, source: str) -> Form | None:
    """Steps as in a pack, where the dash before each may be left out. None if there is no text."""
    lines = textwrap.dedent(text).strip().splitlines()
    if lines and not lines[0].startswith(("-", "[")):
        lines = [
            ("- " if line.partition(":")[0].lower() in VERBS or not n else "  ") + line for n, line in enumerate(lines)
        ]
    return parse_pack("\n".join(lines), source) if lines else None
