"""Many copies of one world, made quickly."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from demesne.engine.state import World

W = TypeVar("W", bound=World[Any])


def copier(world: W) -> Callable[[], W]:
    """Collections of frozen structs, such as a map, are shared entry by entry. The rest is decoded afresh."""
    bare = world.clone()
    shared = [
        (name, field, getattr(holder, field))
        for name, holder in [("", bare), *bare.domains.items()]
        for field in holder.__struct_fields__
        if _all_frozen(getattr(holder, field))
    ]
    for name, field, _ in shared:
        setattr(bare.domains[name] if name else bare, field, {})
    state, decode = msgspec.json.encode(bare), msgspec.json.Decoder(type(world)).decode

    def copy() -> W:
        fresh: W = decode(state)
        fresh.system, fresh.formulas = world.system, world.formulas
        for name, field, entries in shared:
            setattr(fresh.domains[name] if name else fresh, field, entries.copy())
        for name, domain in fresh.domains.items():
            original = world.domains[name]
            domain.next_due = original.next_due
            domain.inherit(original)
        return fresh

    return copy


def _all_frozen(value: object) -> bool:
    entries = value.values() if isinstance(value, dict) else ()
    return bool(entries) and all(isinstance(entry, Struct) and entry.__struct_config__.frozen for entry in entries)
