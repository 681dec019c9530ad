"""Files as bytes, and bytes as text."""

import codecs
from pathlib import Path

from demesne.errors import Refusal
from demesne.exchange.file_kinds import FOR_A_MAP, OLD_OFFICE, ZIP, binary_kind, is_text_mapper, text_kind

LARGEST_FILE = 1_000_000


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
    return within(limit, data, str(path))


def within(limit: int, data: bytes, source: str) -> bytes:
    if len(data) > limit:
        kind = binary_kind(data, source)
        raise Refusal(f"{source} is {kind or f'larger than {limit:,} bytes.'}")
    return data


def read_text(path: Path) -> str:
    return decoded(read_bytes(path, LARGEST_FILE), str(path))


def decoded(data: bytes, source: str, *, may_be_map: bool = False) -> str:
    """The one place where bytes become text. A file of another kind is refused, and called what it is."""
    from bs4 import UnicodeDammit  # slow to import, and few commands read a file

    if kind := binary_kind(data, source):
        raise Refusal(f"{source} is {kind}")
    if data.startswith((ZIP, OLD_OFFICE)):
        raise Refusal(f"{source} is a workbook, and a text file is needed here.")
    if not within(LARGEST_FILE, data, source).removeprefix(codecs.BOM_UTF8):
        return ""  # the library would log a complaint
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if kind := text_kind(text):
        raise Refusal(f"{source} is {kind}")
    if not may_be_map and is_text_mapper(text):
        raise Refusal(f"{source} is a Text Mapper map. {FOR_A_MAP}")
    return text
