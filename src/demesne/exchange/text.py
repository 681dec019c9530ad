"""Bytes to text, for every file that people type."""

from pathlib import Path

from demesne.errors import Refusal

LARGEST_FILE = 1_000_000


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
    return decoded(data, str(path))


def decoded(data: bytes, source: str) -> str:
    import charset_normalizer  # slow to import, and few commands read a file

    if len(data) > LARGEST_FILE:
        raise Refusal(f"{source} is larger than {LARGEST_FILE:,} bytes.")
    text = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if text is None:
        raise Refusal(f"{source} is not a text file. Save it as UTF-8.")
    return str(text)
