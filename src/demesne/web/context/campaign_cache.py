"""One campaign, and what all who are looking at it have in common."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from demesne.campaign.campaign import Campaign
from demesne.campaign.commands import GM, Actor
from demesne.campaign.storage.seats import Seat, seats
from demesne.exchange.discord.background import BackgroundPoster

T = TypeVar("T")


class Members(NamedTuple):
    campaign: Campaign
    host: Actor
    seats: list[Seat]
    owners: dict[str, str]  # by domain

    def actor(self, seat: Seat) -> Actor:
        return seat.actor(self.owners.get(seat.domain))


class CampaignCache:
    def __init__(self, path: Path) -> None:
        self.path, self.name = path, path.stem
        self.poster = BackgroundPoster()
        self._writes = 0
        self._lock = threading.RLock()
        self._kept: dict[Hashable, tuple[Hashable, Any]] = {}

    @property
    def version(self) -> Hashable:
        """Changes with the file, whoever writes to it. Our own writes count too, since some disks keep coarse times."""
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size, self._writes

    @contextmanager
    def changing(self) -> Iterator[None]:
        yield
        self._writes += 1
        self.poster.notify(self.path)

    @property
    def members(self) -> Members:
        return self.once("members", self.version, self._gather)

    def _gather(self) -> Members:
        campaign = Campaign(self.path)
        view = campaign.view()
        host = GM if view.settings.referee else campaign.host()
        return Members(campaign, host, seats(self.path), {holder.id: holder.owner for holder in view.holders()})

    def once(self, key: Hashable, version: Hashable, compute: Callable[[], T]) -> T:
        """Worked out once for each version, however many ask."""
        with self._lock:
            if key not in self._kept or self._kept[key][0] != version:
                self._kept[key] = version, compute()
            kept: T = self._kept[key][1]
            return kept
