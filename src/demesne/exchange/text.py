"""Files as bytes, and bytes as text."""

from pathlib import Path

from demesne.errors import Refusal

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
        raise Refusal(f"{source} is larger than {limit:,} bytes.")
    return data


def read_text(path: Path) -> str:
    return decoded(read_bytes(path, LARGEST_FILE), str(path))


def decoded(data: bytes, source: str) -> str:
    import charset_normalizer  # slow to import, and few commands read a file

    within(LARGEST_FILE, data, source)
    text = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if text is None:
        raise Refusal(f"{source} is not a text file. Save it as UTF-8.")
    return str(text)
