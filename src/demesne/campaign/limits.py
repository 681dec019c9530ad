"""How much text a command may hold. What is kept is read again with every page, so nothing may be boundless."""

import re
from collections.abc import Iterator

from msgspec import Struct, structs

from demesne.campaign.commands import Actor, Command
from demesne.errors import Refusal

LONGEST = 2_000
LONGEST_BY_FIELD = {"text": 20_000, "values": 1_000_000, "name": 200}  # a value may be a whole map, as JSON
MOST_PARTS = 1_000  # of a list or a mapping
FILES = {("Import", "text"), ("ImportMap", "acts"), ("AddPack", "pack")}  # their readers have limits of their own


def check(command: Command, actor: Actor) -> None:
    for field, value in [*structs.asdict(command).items(), ("name", actor.name)]:
        limit = LONGEST_BY_FIELD.get(field, LONGEST)
        what = {"why": "reason", "values": "value", "fields": "field"}.get(field, field)
        for text in () if (type(command).__name__, field) in FILES else _texts(field, value):
            if len(text) > limit:
                raise Refusal(f"The {what} has {len(text):,} characters, and can have {limit:,} at most.")
            if re.search(r"[\ud800-\udfff]", text):  # as from a terminal in another encoding
                raise Refusal(f"The {what} has bytes that are not UTF-8 text.")


def _texts(field: str, value: object) -> Iterator[str]:
    if isinstance(value, Struct):
        value = structs.asdict(value)
    if isinstance(value, dict | list | tuple):
        if len(value) > MOST_PARTS:
            raise Refusal(f"A command can have {MOST_PARTS:,} {field} at most.")
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _texts(field, part)
    elif isinstance(value, str):
        yield value
