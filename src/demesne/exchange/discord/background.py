"""Posts in the background, so that play never waits for Discord."""

import threading
from pathlib import Path

from demesne.campaign.campaign import Campaign
from demesne.campaign.storage import store
from demesne.errors import Refusal


class BackgroundPoster:
    def __init__(self, patience: float = 60) -> None:
        self.patience = patience
        self.failure = ""  # of its last attempt
        self._notified: dict[Path, None] = {}
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    def notify(self, path: Path) -> None:
        """The campaign may have news. Returns at once."""
        with self._lock:
            self._notified[path] = None
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="poster", daemon=True)
                self._thread.start()

    def wait(self, seconds: float) -> bool:
        """True if it has done all that it can."""
        if thread := self._thread:
            thread.join(seconds)
        return self._thread is None

    def _work(self) -> None:
        while path := self._next():
            try:
                self._deliver(path)
            except Refusal as refusal:
                self.failure = str(refusal)
            except Exception as error:  # its words might hold the URL
                self.failure = f"Not posted: {type(error).__name__}."

    def _next(self) -> Path | None:
        with self._lock:
            if not self._notified:
                self._thread = None
                return None
            return self._notified.popitem()[0]

    def _deliver(self, path: Path) -> None:
        with store.transaction(path) as saved:
            if not saved.aside("discord", dict).get("key"):
                return
        from demesne.exchange.discord.channel import Discord  # few campaigns need it

        channel = Discord(Campaign(path))
        if channel.is_due():
            channel.send(patience=self.patience)
        status = channel.status()
        self.failure = f"Not posted: {status.failure}" if status.connected and status.failure else ""
