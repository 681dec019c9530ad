"""The JSON Schema of a pack's file, for editors. It describes the usual spellings; the reader forgives more."""

from typing import Any

from msgspec import inspect

from demesne.house_rules.model import Pack
from demesne.house_rules.shapes import shape_of, unwrapped

Schema = dict[str, Any]

# The kinds of word that YAML may take for something other than text.
_TYPES = {
    **dict.fromkeys(("amount", "figure", "rolls"), ("string", "number")),
    "setting": ("string", "number", "boolean"),
    "row": ("object", "null"),
}


def schema() -> Schema:
    definitions: dict[str, Schema] = {}
    _schema(shape_of(Pack), definitions)
    return {"$schema": "http://json-schema.org/draft-07/schema#", **definitions.pop("Pack"), "definitions": definitions}


def _schema(annotated: inspect.Type, definitions: dict[str, Schema]) -> Schema:
    shape, kind, description = unwrapped(annotated)
    found = {"type": list(_TYPES[kind])} if kind in _TYPES else _bare(shape, definitions)
    return {"description": f"{description}.", **found} if description else found


def _bare(shape: inspect.Type, definitions: dict[str, Schema]) -> Schema:
    match shape:
        case inspect.StructType():
            if shape.cls.__name__ not in definitions:
                definitions[shape.cls.__name__] = {}  # it may contain itself
                definitions[shape.cls.__name__] = _struct(shape, definitions)
            return {"$ref": f"#/definitions/{shape.cls.__name__}"}
        case inspect.UnionType():
            if "Step" not in definitions:
                definitions["Step"] = {}
                definitions["Step"] = {"anyOf": [*(_bare(verb, definitions) for verb in shape.types), {"const": "end"}]}
            return {"$ref": "#/definitions/Step"}
        case inspect.DictType():
            return {"type": "object", "additionalProperties": _schema(shape.value_type, definitions)}
        case inspect.ListType():
            entry = _schema(shape.item_type, definitions)
            return {"anyOf": [{"type": "array", "items": entry}, entry]}
        case inspect.IntType():
            return {"type": "integer", "minimum": shape.ge, "maximum": shape.le}
        case inspect.BoolType():
            return {"enum": [True, False, "yes", "no"]}
        case inspect.LiteralType():
            return {"enum": list(shape.values)}
        case inspect.StrType() if shape.max_length:
            return {"type": "string", "maxLength": shape.max_length}
    return {"type": "string"}


def _struct(shape: inspect.StructType, definitions: dict[str, Schema]) -> Schema:
    return {
        "title": shape.cls.__doc__,
        "type": "object",
        "properties": {field.encode_name: _schema(field.type, definitions) for field in shape.fields},
        "required": [field.encode_name for field in shape.fields if field.required],
        "additionalProperties": False,
    }
