"""A ruling is a field of a system's `Rulings` struct: a Literal of its options, with a sentence."""

from typing import Any, NamedTuple, get_args, get_type_hints

import msgspec
from msgspec import Meta, Struct


class Ruling(NamedTuple):
    id: str
    question: str
    options: dict[str, str]
    default: str


def ruling(question: str, **options: str) -> Meta:
    """The annotation for a ruling: what is unclear, and what each option makes of it."""
    return Meta(description=question, extra=options)


def rulings_of(rulings: Struct) -> list[Ruling]:
    hints: dict[str, Any] = get_type_hints(type(rulings), include_extras=True)
    found = []
    for field in msgspec.structs.fields(rulings):
        literal, meta = get_args(hints[field.name])
        options = {option: meta.extra[option] for option in get_args(literal)}
        found.append(Ruling(field.name, meta.description, options, field.default))
    return found
