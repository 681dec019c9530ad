"""For the actions that change a record, such as the standing orders, and leave alone whatever was not typed."""

from typing import TypeVar

from msgspec import Struct, structs

S = TypeVar("S", bound=Struct)


def amended(record: S, /, **typed: object) -> S:
    """A copy with new values, but for those that are None or empty text."""
    return structs.replace(record, **{name: value for name, value in typed.items() if value not in ("", None)})
