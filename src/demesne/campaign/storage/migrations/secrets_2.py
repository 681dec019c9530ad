"""Format 2 keeps the players' tokens and the webhook's URL in the user's state folder, and not in the file."""

from typing import Any

from demesne.campaign.storage import state_folder
from demesne.campaign.storage.store import Store


def migrate(saved: Store) -> None:
    saved.database.execute("PRAGMA secure_delete = ON")
    if seats := saved.aside("seats", list[dict[str, Any]]):
        for seat in seats:
            seat["digest"] = state_folder.keep_token(str(seat.pop("token", "")))
        saved.set_aside("seats", seats, private=True)
    if record := saved.aside("discord", dict[str, Any]):
        if url := record.pop("url", ""):
            # Copies of one campaign come to the same key, so only the first to be upgraded goes on posting.
            record["key"] = state_folder.digest(f"{saved.seed} {saved.origin()} {url}")
            state_folder.keep_webhook(saved.path, record["key"], str(url))
        saved.set_aside("discord", record, private=True)
