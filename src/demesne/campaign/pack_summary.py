"""A pack in words, as a GM reads it before and after adding it."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

from demesne.engine.packs.glossary import Glossary
from demesne.engine.packs.homebrew import steps_of
from demesne.engine.packs.model import Pack
from demesne.engine.packs.shapes import written
from demesne.engine.packs.wording import Wording
from demesne.engine.system import System
from demesne.engine.typed import counted, listed, titled
from demesne.errors import slug


class PackSummary(Struct):
    pack: dict[str, Any]  # as `AddPack` takes it
    sections: dict[str, list[list[str]]]  # rows of a name and what it does
    warnings: list[str] = []


def contents(pack: Mapping[str, Any]) -> str:
    counts = {
        "event": len(pack.get("events", ())),
        "action": len(pack.get("actions", ())),
        "every-turn effect": len(pack.get("every_turn", ())),
        "catalogue entry": sum(map(len, pack.get("catalogue", {}).values())),
        "formula": len(pack.get("formulas", ())),
        "changed rule": len(pack.get("rules", ())) + len(pack.get("weights", ())),
        "omission": sum(map(len, pack.get("without", {}).values())),
    }
    return listed([counted(count, noun) for noun, count in counts.items() if count] or ["nothing yet"])


def summary(system: System[Any], pack: Pack) -> PackSummary:
    """`system` is the rules with the pack in force."""
    glossary, events = Glossary(system), system.events
    titles = {name: event.title for name, event in events.by_id.items()}
    wording = Wording(glossary, titles)

    def event_row(name: str) -> list[str]:
        event = events.by_id[name]
        rolls = str(event.low) if event.low == event.high else f"{event.low}-{event.high}"
        needs = f" It needs {event.needs.words}." if event.needs else ""
        return [f"{event.title} ({rolls})" if event.high else event.title, event.rule + needs]

    actions = [system.actions_by_id.get(slug(action.title)) for action in pack.actions]
    sections = {
        f"Events, on {events.dice}": [event_row(pack.id_of(event.title)) for event in pack.events],
        "Actions": [[action.title(), action.help()] for action in actions if action],
        "Every turn": [
            [each.title, f"If {each.needs}: " * bool(each.needs) + wording.sentences(steps_of(each))]
            for each in pack.every_turn
        ],
        "Catalogue": [
            [f"{path}.{name}", ", ".join(f"{key} {_plain(value)}" for key, value in row.items())]
            for path, rows in pack.catalogue.items()
            for name, row in rows.items()
        ],
        "Formulas": [[*formula] for formula in pack.formulas.items()],
        "Rules": [[*rule] for rule in pack.rules.items()],
        "Weights": [[titles.get(name, name), str(weight)] for name, weight in pack.weights.items()],
        "Switched off": [
            [titled(kind), ", ".join(titles.get(name, name) for name in names)]
            for kind, names in msgspec.structs.asdict(pack.without).items()
            if names
        ],
    }
    return PackSummary(written(pack), {title: rows for title, rows in sections.items() if rows})


def _plain(value: object) -> str:
    if isinstance(value, dict):
        return f"({', '.join(f'{key} {_plain(part)}' for key, part in value.items())})"
    return " and ".join(map(str, value)) if isinstance(value, list) else str(value)
