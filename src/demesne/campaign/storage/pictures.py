"""The pictures that lie under maps. Each is written once, beside the history, which only names it."""

import hashlib
import io
import warnings
from typing import TYPE_CHECKING, NamedTuple

from demesne.campaign.storage.store import Store
from demesne.errors import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

LARGEST_UPLOAD, MOST_PIXELS = 30_000_000, 64_000_000
LONGEST_SIDE, LARGEST_KEPT = 4096, 8_000_000  # once it is encoded again
ROOM = 24_000_000  # for all of a campaign's. Beyond it, the oldest that no map shows are dropped.
QUALITY = 88
_ROWS = "name LIKE 'picture %'"


class Encoded(NamedTuple):
    data: bytes  # WebP
    width: int  # of the original, upright
    height: int

    @property
    def id(self) -> str:
        return picture_id(self.data)


def picture_id(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def encoded(upload: bytes, source: str) -> Encoded:
    """Only the pixels are kept, so nothing else that the file held is ever served."""
    from PIL import Image, ImageOps, UnidentifiedImageError  # slow to import

    if len(upload) > LARGEST_UPLOAD:
        raise Refusal(f"{source} is larger than {LARGEST_UPLOAD // 10**6} MB. Save it smaller, or as JPEG.")
    too_many = Refusal(f"{source} has more than {MOST_PIXELS // 10**6} million pixels. Save it smaller.")
    try:
        with warnings.catch_warnings(action="ignore"):
            given = Image.open(io.BytesIO(upload), formats=["PNG", "JPEG", "WEBP"])
            if given.width * given.height > MOST_PIXELS:
                raise too_many
            upright = ImageOps.exif_transpose(given)
            # Converting would clip 16-bit grey to white.
            image = (upright.point(lambda grey: grey / 257) if upright.mode == "I;16" else upright).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_many from None
    except UnidentifiedImageError:
        raise Refusal(f"{source} is not a PNG, JPEG or WebP picture.") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise Refusal(f"{source} is damaged: {error}.") from None
    size, file = image.size, io.BytesIO()
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    exactly = given.format == "PNG" and image.size == size and len(upload) < LARGEST_KEPT / 2  # so lines stay sharp
    bare = Image.frombytes("RGBA", image.size, image.tobytes())
    bare.save(file, "WEBP", lossless=exactly, quality=20 if exactly else QUALITY, method=2)
    if file.tell() > LARGEST_KEPT:
        raise Refusal(f"{source} has too much fine detail to keep. Save it at half its size.")
    return Encoded(file.getvalue(), *size)


def opened(data: bytes) -> "Picture":
    """One that was kept. Its campaign may have come from anyone."""
    from PIL import Image

    try:
        image = Image.open(io.BytesIO(data), formats=["WEBP"])
        if max(image.size) <= LONGEST_SIDE and len(data) <= LARGEST_KEPT:
            return image.convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError):
        pass
    raise Refusal("The map's picture is damaged. Replace it, or remove it.")


def keep(saved: Store, data: bytes) -> None:
    saved.database.execute("REPLACE INTO aside VALUES (?, 0, ?)", (f"picture {picture_id(data)}", data))


def make_room(saved: Store, needed: set[str]) -> None:
    sizes = saved.database.execute(f"SELECT name, length(value) FROM aside WHERE {_ROWS} ORDER BY rowid").fetchall()
    excess = sum(size for _, size in sizes) - ROOM
    for name, size in sizes:
        if excess > 0 and name.removeprefix("picture ") not in needed:
            saved.database.execute("DELETE FROM aside WHERE name = ?", (name,))
            excess -= size


def has(saved: Store, name: str) -> bool:
    return bool(saved.database.execute("SELECT 1 FROM aside WHERE name = ?", (f"picture {name}",)).fetchone())


def load(saved: Store, name: str) -> bytes:
    query = "SELECT CAST(value AS BLOB) FROM aside WHERE name = ?"
    return b"".join(value for (value,) in saved.database.execute(query, (f"picture {name}",)))


def load_all(saved: Store) -> list[bytes]:
    return [row[-1] for row in saved.read("aside", _ROWS)]
