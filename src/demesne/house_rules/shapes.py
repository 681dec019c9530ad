"""Reads a form into the shape of a msgspec type, so that every error has its line and a suggestion."""

import itertools
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from msgspec import NODEFAULT, Struct, inspect

from demesne.engine.form import DEEPEST, MOST_VALUES, Form
from demesne.errors import Refusal, lookup, slug

MOST_ENTRIES = 1_000  # in one list or mapping

shape_of: Callable[[Any], inspect.Type] = cache(inspect.type_info)


def unwrapped(shape: inspect.Type) -> tuple[inspect.Type, str, str]:
    """Without annotations and `| None`; and the kind of word and the description that those gave."""
    kind = description = ""
    while True:
        if isinstance(shape, inspect.Metadata):
            kind = kind or (shape.extra or {}).get("kind", "")
            description = description or (shape.extra_json_schema or {}).get("description", "")
            shape = shape.type
        elif isinstance(shape, inspect.UnionType) and shape.includes_none:
            shape = shape.types[0]
        else:
            return shape, kind, description


def default_of(field: inspect.Field) -> Any:
    return field.default if field.default_factory is NODEFAULT else field.default_factory()


def form_of(data: Any, source: str, place: Callable[[tuple[str, ...]], str] | None = None) -> Form:
    """Plain data as a form, in which a path stands for a line number, or the `place` that is made of it."""
    count, warnings = itertools.count(1), list[str]()

    def unfold(data: Any, path: tuple[str, ...], name: str) -> Form:
        if next(count) > MOST_VALUES or len(path) > DEEPEST:
            raise Refusal(f"{source} holds more than {MOST_VALUES:,} values, or is nested more than {DEEPEST} deep.")
        where = place(path) if place else f"{source}, at {'.'.join(path)}" if path else source
        form = Form(None, where, name, warnings)
        if isinstance(data, Mapping):
            form.value = {str(key): unfold(part, (*path, str(key)), f"'{key}'") for key, part in data.items()}
        elif isinstance(data, list | tuple):
            form.value = [unfold(part, (*path, str(place)), name) for place, part in enumerate(data, 1)]
        elif data is not None:
            form.value = str(data).strip() or None
        return form

    return unfold(data, (), source)


def written(value: Any) -> Any:
    """Structs as people write them: with no tags, and nothing that goes without saying."""
    if isinstance(value, Struct):
        shape: Any = shape_of(type(value))
        parts = ((field, getattr(value, field.name)) for field in shape.fields)
        return {
            field.encode_name: written(part) for field, part in parts if field.required or part != default_of(field)
        }
    if isinstance(value, dict):
        return {key: written(part) for key, part in value.items()}
    return [written(part) for part in value] if isinstance(value, list) else value


class ShapeReader:
    """Of a union of structs, the one meant is the one whose first field is there."""

    def word(self, kind: str, form: Form) -> Any:
        """Read what the type marks as a kind of word."""
        raise NotImplementedError

    def begin(self, kind: type[Struct]) -> None:
        """A struct is about to be read."""

    def review(self, made: Struct, form: Form) -> None:
        """A struct has been read."""

    def read(self, shape: inspect.Type, form: Form) -> Any:
        shape, kind, _ = unwrapped(shape)
        if kind:
            return self.word(kind, form)
        match shape:
            case inspect.StructType():
                return self._struct(shape, form)
            case inspect.UnionType():
                return self._one_of([each for each in shape.types if isinstance(each, inspect.StructType)], form)
            case inspect.DictType():
                return self._mapping(shape, form)
            case inspect.ListType():
                entries = [entry for entry in form.entries() if entry]
                _limit(form, len(entries), shape.min_length or 0)
                return [self.read(shape.item_type, entry) for entry in entries]
        return _scalar(shape, form)

    def parts(self, shape: inspect.StructType, form: Form) -> dict[str, Any]:
        """Only those that were typed, by the names that they are typed with."""
        fields = {field.encode_name: field for field in shape.fields}
        typed = form.among(list(fields), "part called")
        return {name: self.read(field.type, typed[name]) for name, field in fields.items() if typed[name]}

    def _struct(self, shape: inspect.StructType, form: Form) -> Struct:
        self.begin(shape.cls)
        first = shape.fields[0]
        parts = self.parts(shape, form.spread(first.encode_name) if first.required else form)
        for field in shape.fields:
            if field.required and parts.get(field.encode_name) in (None, [], {}):
                form.fail(f"'{field.encode_name}' is missing.")
        with form.blamed():
            made = shape.cls(
                **{field.name: parts[field.encode_name] for field in shape.fields if field.encode_name in parts}
            )
        self.review(made, form)
        return made

    def _one_of(self, shapes: list[inspect.StructType], form: Form) -> Struct:
        verbs = {shape.fields[0].encode_name: shape for shape in shapes}
        if isinstance(form.value, str):
            if slug(form.value) not in verbs:
                form.fail(f"'{form.value}' is not a step. Each begins with a verb and a colon: {', '.join(verbs)}.")
            flag = isinstance(unwrapped(verbs[slug(form.value)].fields[0].type)[0], inspect.BoolType)
            form = Form({form.value: Form("yes" if flag else None, form.place)}, form.place, form.name, form.warnings)
        found = [key for key in form.parts() if slug(key) in verbs]
        if len(found) > 1:
            form[found[1]].fail(f"A step does one thing. Begin another for '{found[1]}', with '- ' before it.")
        with form.blamed():
            verb = lookup((found or [*form.parts(), ""])[0], list(verbs), "kind of step called")
        return self._struct(verbs[verb], form)

    def _mapping(self, shape: inspect.DictType, form: Form) -> dict[Any, Any]:
        _limit(form, len(form.parts()))
        entries: dict[Any, Any] = {}
        for typed, part in form.parts().items():
            key = self.read(shape.key_type, Form(typed.strip() or None, part.place, "A name", form.warnings))
            if key in entries:
                part.fail(f"'{typed}' is given twice.")
            entries[key] = self.read(shape.value_type, part)
        return entries


def _limit(form: Form, count: int, least: int = 0) -> None:
    if not least <= count <= MOST_ENTRIES:
        form.fail(f"{form.name} must have from {least} to {MOST_ENTRIES:,} entries, not {count:,}.")


def _scalar(shape: inspect.Type, form: Form) -> Any:
    match shape:
        case inspect.IntType():
            return form.number(low=shape.ge, high=shape.le)
        case inspect.BoolType():
            return form.flag()
        case inspect.LiteralType():
            values = {str(value): value for value in shape.values}
            return values[form.choice(list(values), f"{form.name} called")]
        case inspect.StrType() if shape.max_length and len(form.text()) > shape.max_length:
            form.fail(f"{form.name} can be at most {shape.max_length:,} characters long.")
    return form.text()
