"""Reads a pack's entry for a catalogue, by the type that the system gives its own."""

from typing import Any

import msgspec
from msgspec import Struct, inspect

from demesne.engine.form import Form
from demesne.engine.tables import branch_at, every_entry
from demesne.engine.typed import listed, titled
from demesne.errors import slug
from demesne.house_rules.model import WAS
from demesne.house_rules.parts.catalogues import LIKE
from demesne.house_rules.shapes import ShapeReader, shape_of, unwrapped


def entry_shape(tables: Struct, path: str) -> inspect.Type:
    shape: Any = shape_of(type(tables))
    for name in [*path.split("."), ""]:
        fields = {field.name: field.type for field in getattr(shape, "fields", ())}
        shape = unwrapped(fields[name] if fields else shape.value_type)[0]
    return shape  # type: ignore[no-any-return]


def entry_fields(tables: Struct, path: str) -> list[str]:
    return [field.encode_name for field in getattr(entry_shape(tables, path), "fields", ())]


def read_entry(
    reader: ShapeReader, tables: Struct, path: str, title: str, form: Form, earlier: dict[str, Any]
) -> dict[str, Any]:
    """Only what was typed is kept. `earlier` has the pack's entries so far, and gains this one."""
    shape, known = entry_shape(tables, path), [*every_entry(branch_at(tables, path)), *earlier]
    typed = {key: part for key, part in form.parts().items() if slug(key) not in (LIKE, WAS)}
    like = next((part for key, part in form.parts().items() if slug(key) == LIKE), None)
    row = {WAS: form[WAS].text()} if form[WAS] else {}
    row |= {LIKE: like.choice(known, f"entry of {path} called")} if like else {}
    row |= _given(reader, shape, Form(typed, form.place, form.name, form.warnings))
    if isinstance(shape, inspect.StructType):
        is_new = slug(title) not in map(slug, known)
        if (is_new or like) and "name" in shape.cls.__struct_fields__:
            row.setdefault("name", titled(title) if title.islower() else title)
        missing = [
            f"'{field.encode_name}'" for field in shape.fields if field.required and field.encode_name not in row
        ]
        if missing and is_new and not like:
            form.fail(
                f"'{title}' is a new entry, so it needs {listed(missing)}; or '{LIKE}: {known[0]}' to start from."
            )
    earlier[slug(title)] = row
    return row


def _given(reader: ShapeReader, shape: inspect.Type, form: Form) -> Any:
    shape = unwrapped(shape)[0]
    if not isinstance(shape, inspect.StructType):
        return msgspec.to_builtins(reader.read(shape, form))
    fields = {field.encode_name: field.type for field in shape.fields}
    typed = form.among(list(fields), "part called")
    return {name: _given(reader, fields[name], part) for name, part in typed.parts().items() if part}
