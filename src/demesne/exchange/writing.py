"""Writes files for the user."""

from pathlib import Path
from tempfile import TemporaryDirectory

from demesne.errors import Refusal

SQLITE = b"SQLite format 3"


def write_bytes(path: Path, data: bytes, *, overwrite: bool = True) -> None:
    """An earlier export may be overwritten, but only by a whole file, and a campaign never."""
    try:
        if path.is_file():
            with path.open("rb") as file:
                if not overwrite or file.read(len(SQLITE)) == SQLITE:
                    raise Refusal(f"{path} already exists, and may hold your work. Choose another name.")
        elif path.exists():
            raise Refusal(f"Cannot write {path}: it is not a file.")
        with TemporaryDirectory(prefix=".demesne-", dir=path.parent) as folder:
            (part := Path(folder, "part")).write_bytes(data)
            part.replace(path.resolve())
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from None
