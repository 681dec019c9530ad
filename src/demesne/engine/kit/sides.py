"""Reads the name of the side that is to own a domain."""

from demesne.engine.state import EVERYONE
from demesne.errors import Refusal, slug


def side_called(typed: str) -> str:
    if slug(typed) in ("", EVERYONE):
        raise Refusal(f"'{typed}' cannot be an owner. Name a side, such as players, steward or gm.")
    return slug(typed)
