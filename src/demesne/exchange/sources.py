"""A file that is coming in, whether from a disk, an upload or a paste."""

from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path, PurePath
from typing import BinaryIO, Self

from demesne.exchange.file_kinds import OLD_OFFICE as OLD_OFFICE
from demesne.exchange.file_kinds import ZIP, binary_kind
from demesne.exchange.text import decoded, read_bytes, within

LARGEST_SOURCE = 64_000_000  # a whole campaign; every other kind has a lower limit of its own
PASTED = "Pasted text"


@dataclass(frozen=True)
class Source:
    name: str
    data: bytes

    @classmethod
    def of(cls, path: "str | PathLike[str] | Self") -> Self:
        return cls(str(path), read_bytes(Path(path), LARGEST_SOURCE)) if isinstance(path, str | PathLike) else path

    @classmethod
    def pasted(cls, text: str, name: str = PASTED) -> Self:
        return cls(name, text.encode("utf-8-sig", "replace"))

    @classmethod
    def piped(cls, stream: BinaryIO) -> Self:
        return cls(PASTED, within(LARGEST_SOURCE, stream.read(LARGEST_SOURCE + 1), PASTED))

    @property
    def stem(self) -> str:
        return PurePath(self.name).stem

    @property
    def ending(self) -> str:
        return PurePath(self.name).suffix.lower()

    @cached_property
    def is_workbook(self) -> bool:
        return self.data.startswith((ZIP, OLD_OFFICE)) and not binary_kind(self.data, self.name)

    @property
    def is_spreadsheet(self) -> bool:
        return self.is_workbook or self.ending in (".csv", ".tsv")

    @cached_property
    def text(self) -> str:
        return _newlines(decoded(self.data, self.name))

    @cached_property
    def text_or_map(self) -> str:
        return _newlines(decoded(self.data, self.name, may_be_map=True))


def _newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
