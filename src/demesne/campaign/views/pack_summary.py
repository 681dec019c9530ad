"""A pack in words, as a GM reads it before and after adding it."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, structs

from demesne.engine.system import System
from demesne.engine.typed import counted, listed
from demesne.house_rules.compiling import action_of, steps_of
from demesne.house_rules.model import WAS, HouseEvent, Pack, Routine
from demesne.house_rules.names import Names
from demesne.house_rules.shapes import written
from demesne.house_rules.wording import Wording


class Row(Struct):
    name: str
    does: str
    id: str = ""  # of an event, action or every-turn effect, within its pack


class Section(Struct):
    id: str
    title: str
    rows: list[Row]


class PackSummary(Struct):
    pack: dict[str, Any]  # as `AddPack` takes it
    sections: list[Section]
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
    names, events = Names(system), system.events
    titles = {name: event.title for name, event in events.by_id.items()}
    wording = Wording(names, titles)

    def event_row(own: HouseEvent) -> Row:
        event = events.by_id[pack.id_of(own)]
        rolls = str(event.low) if event.low == event.high else f"{event.low}-{event.high}"
        needs = f" It needs {event.needs.words}." if event.needs else ""
        return Row(f"{own.title} ({rolls})" if event.high else own.title, event.rule + needs, own.id)

    def routine_row(routine: Routine) -> Row:
        needs = f"If {routine.needs}: " if routine.needs else ""
        return Row(routine.title, needs + wording.sentences(steps_of(routine)), routine.id)

    # A later pack may have replaced an action, or switched it off.
    actions = [action_of(names, wording, action, ()) for action in pack.actions]
    changes = [
        *(
            Row(f"{path}.{name}", _plain(row)[1:-1])
            for path, rows in pack.catalogue.items()
            for name, row in rows.items()
        ),
        *(Row(*change) for change in (*pack.formulas.items(), *pack.rules.items())),
        *(Row(titles.get(name, name), f"weight {weight}") for name, weight in pack.weights.items()),
        *(Row(titles.get(name, name), "switched off") for ids in structs.astuple(pack.without) for name in ids),
    ]
    sections = [
        Section("events", f"Events, on {events.dice}", [*map(event_row, pack.events)]),
        Section("actions", "Actions", [Row(action.title(), action.help(), action.id()) for action in actions]),
        Section("every_turn", "Every turn", [*map(routine_row, pack.every_turn)]),
        Section("changes", "Changes", changes),
    ]
    return PackSummary(written(pack), [section for section in sections if section.rows])


def _plain(value: object) -> str:
    if isinstance(value, dict):
        return f"({', '.join(f'{key} {_plain(part)}' for key, part in value.items() if key != WAS)})"
    return " and ".join(map(str, value)) if isinstance(value, list) else str(value)
