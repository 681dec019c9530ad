"""A value as the file holds it: JSON, packed with zlib."""

import zlib
from typing import TypeVar

import msgspec

from demesne.campaign.changes import Damage

LARGEST = 32_000_000  # bytes in one record, packed or not

T = TypeVar("T")


def pack(value: object) -> bytes:
    return zlib.compress(msgspec.json.encode(value))


def unpack(packed: object, kind: type[T]) -> T:
    if not isinstance(packed, bytes):
        raise Damage("a record is not of the right kind")
    try:
        return msgspec.json.decode(zlib.decompressobj().decompress(packed, LARGEST), type=kind)
    except (zlib.error, msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Damage(f"a record cannot be read ({error})") from None
