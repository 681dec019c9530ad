"""JSON is measured before it is decoded, since decoders recurse."""

import itertools
import re

from demesne.errors import Refusal

DEEPEST = 50
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


def refuse_deep_json(data: bytes, source: str) -> None:
    brackets = re.sub(rb'(?s)"(?:[^"\\]++|\\.)*+"?', b"", data).translate(None, _NOT_BRACKETS)
    if any(depth > DEEPEST for depth in itertools.accumulate(1 if each in b"[{" else -1 for each in brackets)):
        raise Refusal(f"{source} is nested more than {DEEPEST} deep.")
