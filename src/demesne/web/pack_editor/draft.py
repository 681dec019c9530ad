"""A pack while it is being written in the browser.

A draft is a pack's plain data as text, except that a mapping is a list of pairs, since keys may still be blank.
A third part of the pair tells which catalogue entry it was, so that one can be renamed.
Every change to the form's outline, such as one more step, posts it all and has it drawn afresh.
"""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, inspect

from demesne.engine.form import DEEPEST
from demesne.engine.system import System
from demesne.engine.typed import whole_number
from demesne.errors import Refusal, lookup
from demesne.house_rules.entries import entry_shape
from demesne.house_rules.model import WAS
from demesne.house_rules.parts.catalogues import LIKE
from demesne.house_rules.script import VERBS
from demesne.house_rules.shapes import MOST_ENTRIES, shape_of, unwrapped

TEXT = inspect.StrType()


class Drafter:
    def __init__(self, system: System[Any]) -> None:
        self.system = system
        self.latest: dict[str, str] = {}  # the word of each kind that came last, on which a later part may hang

    def resolved(self, annotated: inspect.Type) -> tuple[inspect.Type, str, str]:
        """A catalogue's entries have the shape that the system gives them."""
        shape, kind, hint = unwrapped(annotated)
        if kind != "row":
            return shape, kind, hint
        path = self.latest.get("catalogue", "")
        entry = (
            entry_shape(self.system.tables, path)
            if path in self.system.vocabulary.catalogues
            else inspect.StructType(Struct, ())
        )
        if isinstance(entry, inspect.StructType):
            like = inspect.Field(
                LIKE, LIKE, inspect.Metadata(TEXT, {"description": "An entry to start from"}, {"kind": LIKE})
            )
            entry = inspect.StructType(entry.cls, (like, *entry.fields))
        return entry, "row", hint

    def draft(self, annotated: inspect.Type, data: Any) -> Any:
        shape, kind, _ = self.resolved(annotated)
        match shape:
            case inspect.StructType():
                given = [each for each in shape.fields if each.encode_name in data]
                return {each.encode_name: self.draft(each.type, data[each.encode_name]) for each in given}
            case inspect.UnionType():
                return self.draft(shape_of(VERBS[next(iter(data))]), data)
            case inspect.DictType():
                return [self._pair(shape, key, part) for key, part in data.items()]
            case inspect.ListType():
                return [self.draft(shape.item_type, entry) for entry in data]
        self.latest[kind] = ("yes" if data else "no") if isinstance(data, bool) else str(data)
        return self.latest[kind]

    def _pair(self, shape: inspect.DictType, key: str, data: Any) -> tuple[Any, Any, str]:
        if unwrapped(shape.value_type)[1] != "row":
            return self.draft(shape.key_type, key), self.draft(shape.value_type, data), ""
        row = {name: part for name, part in data.items() if name != WAS}
        return self.draft(shape.key_type, key), self.draft(shape.value_type, row), data.get(WAS, "")

    def posted(self, annotated: inspect.Type, name: str, inputs: Mapping[str, str]) -> Any:
        """The draft that a form holds, after the change of outline that its `edit` input asks for."""
        shape, kind, _ = self.resolved(annotated)
        if name.count(".") > DEEPEST + 4:
            raise Refusal("Steps cannot be nested so deeply.")
        match shape:
            case inspect.StructType():
                return {f.encode_name: self.posted(f.type, f"{name}.{f.encode_name}", inputs) for f in shape.fields}
            case inspect.UnionType():
                return self.posted(shape_of(VERBS[lookup(inputs.get(name, ""), list(VERBS), "step")]), name, inputs)
            case inspect.DictType() | inspect.ListType():
                count = whole_number(inputs.get(name) or "0", "The number of entries", 0, MOST_ENTRIES)
                entries = [self._entry(shape, f"{name}.{place}", inputs) for place in range(count)]
                return self._edited(entries, name, inputs.get("edit", ""))
        self.latest[kind] = inputs.get(name, "")
        return self.latest[kind]

    def _entry(self, shape: inspect.DictType | inspect.ListType, name: str, inputs: Mapping[str, str]) -> Any:
        if name not in inputs and not any(key.startswith(f"{name}.") for key in inputs):
            raise Refusal("That form is incomplete. Open it again.")
        if isinstance(shape, inspect.ListType):
            return self.posted(shape.item_type, name, inputs)
        key = self.posted(shape.key_type, f"{name}.key", inputs)
        was = inputs.get(f"{name}.{WAS}", "") if unwrapped(shape.value_type)[1] == "row" else ""
        return key, self.posted(shape.value_type, f"{name}.is", inputs), was

    def _edited(self, entries: list[Any], name: str, edit: str) -> list[Any]:
        match edit.split():
            case ["add", target, *verb] if target == name:
                entries.append({lookup(verb[0], list(VERBS), "step"): None} if verb else None)
            case [change, target] if target in (names := [f"{name}.{place}" for place in range(len(entries))]):
                entry = entries.pop(place := names.index(target))
                if change == "raise":
                    entries.insert(max(0, place - 1), entry)
        return entries

    def finished(self, annotated: inspect.Type, draft: Any) -> Any:
        """As a pack has it. What is blank is left out."""
        shape, kind, _ = self.resolved(annotated)
        match shape:
            case inspect.StructType():
                given = [each for each in shape.fields if each.encode_name in draft]
                parts = ((each, self.finished(each.type, draft[each.encode_name])) for each in given)
                return {each.encode_name: part for each, part in parts if part or (each.required and kind != "row")}
            case inspect.UnionType():
                return self.finished(shape_of(VERBS[next(iter(draft))]), draft)
            case inspect.DictType():
                pairs = [(self.finished(shape.key_type, k), self.finished(shape.value_type, v), w) for k, v, w in draft]
                keys = [key for key, part, _ in pairs if key or part]
                if twice := next((key for key in keys if keys.count(key) > 1), None):
                    raise Refusal(f"'{twice}' is given twice in one list.")
                return {key: part | {WAS: was} if was else part for key, part, was in pairs if key or part}
            case inspect.ListType():
                return [entry for each in draft if (entry := self.finished(shape.item_type, each))]
        self.latest[kind] = draft
        return draft
