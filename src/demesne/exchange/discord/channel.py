"""A campaign's channel: its webhook, and how far its news has been posted.

Nothing is queued. What is due is read from the ledger when it is sent, so a turn that was undone in the meantime is
never posted, and a failure costs nothing but the wait.
"""

import secrets
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from msgspec import Struct

from demesne.campaign.campaign import Campaign
from demesne.campaign.storage import state_folder, store
from demesne.errors import Refusal
from demesne.exchange.discord import news
from demesne.exchange.discord.news import Mark
from demesne.exchange.discord.webhook import LONGEST_REQUEST, NotPosted, Webhook, checked, parts

REST = 30  # seconds after a failure before play tries again by itself
BATCH = 20  # turns read from the ledger at a time
ELSEWHERE = (
    "The webhook was set for another copy of this campaign, or on another computer, so this file posts nothing."
    " Set it again if it should."
)


class Record(Struct):
    """Kept beside the state and the ledger, and left out of every copy and export."""

    key: str = ""  # to the URL, which is in the state folder
    posted: Mark = Mark()  # every turn that was finished by then
    begun: tuple[int, int] = (0, 0)  # the entry whose report is partly posted, and how many parts are
    awaited: str = ""  # as last posted
    failure: str = ""
    failed_at: float = 0
    hopeless: bool = False  # Discord penalises going on with such a webhook
    not_before: float = 0  # by Discord's rate limit
    busy_until: float = 0  # another program or thread is posting


class Status(Struct):
    connected: bool
    unposted: list[int]  # turns
    failure: str  # of the last try, if it failed


class _Post(NamedTuple):
    content: str
    progress: dict[str, object]  # what changes in the record once it is posted


class Discord:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    def connect(self, url: str) -> None:
        """Turns finished from now on are posted, and so are any that an earlier webhook failed to take."""
        url, key, path = checked(url), secrets.token_hex(16), self.campaign.path
        with store.transaction(path, write=True) as saved:
            old = saved.aside("discord", Record)
            now = next((Mark(entry.id, entry.when) for entry in saved.ledger.live()), Mark())
            state_folder.keep_webhook(path, key, url)
            saved.set_aside("discord", Record(key, old.posted if self._url(old) else now), private=True)
        state_folder.forget_webhook(path, old.key)

    def disconnect(self) -> None:
        with store.transaction(self.campaign.path, write=True) as saved:
            state_folder.forget_webhook(self.campaign.path, saved.aside("discord", Record).key)
            saved.set_aside("discord", Record(), private=True)

    def status(self) -> Status:
        record = self._record()
        if not self._url(record):
            return Status(False, [], ELSEWHERE if record.key else "")
        return Status(True, [entry.turn for entry in news.finished(self.campaign, record.posted)], record.failure)

    def is_due(self) -> bool:
        """Whether there is news, and no reason to hold it back for now."""
        record, now = self._record(), time.time()
        resting = record.hopeless or now < record.not_before or record.failed_at <= now < record.failed_at + REST
        return bool(self._url(record) and not resting and next(self._posts(record), None))

    def send(self, *, turn: int | None = None, patience: float = 60) -> int:
        """Post what is due, or else one turn's report, within `patience` seconds. Gives the number of messages."""
        if turn is not None and turn not in (entry.turn for entry in news.finished(self.campaign, Mark())):
            raise Refusal(f"Turn {turn} has not been played to its end here.")
        sent, deadline = 0, time.monotonic() + patience
        with self._floor(patience) as record, closing(Webhook(self._url(record), deadline)) as webhook:
            again = [_Post(part, {}) for part in parts(*news.reports(self.campaign, [turn]))] if turn else []
            try:
                while posts := again or list(self._posts(self._record(record.key))):
                    for post in posts:
                        webhook.post(post.content)
                        self._note(record.key, **post.progress, failure="", not_before=time.time() + webhook.wait)
                        sent += 1
                    if again:
                        break
            except NotPosted as failure:
                now = time.time()
                self._note(
                    record.key,
                    failure=str(failure),
                    hopeless=failure.hopeless,
                    failed_at=now,
                    not_before=now + failure.wait,
                )
                raise Refusal(f"Not posted: {failure}") from None
        return sent

    def _posts(self, record: Record) -> Iterator[_Post]:
        if not record.key:
            return
        due = news.finished(self.campaign, record.posted)
        for entry, report in zip(due, news.reports(self.campaign, [entry.turn for entry in due[:BATCH]]), strict=False):
            # Of several that are due, the earlier ones' reports hold their own notes.
            notes = news.late_notes(self.campaign, record.posted.entry, entry) if entry is due[0] else ""
            messages, mark = list(parts(notes + report)), Mark(entry.id, max(entry.when, record.posted.when))
            for done in range(record.begun[1] if record.begun[0] == entry.id else 0, len(messages)):
                whole = done + 1 == len(messages)
                yield _Post(
                    messages[done], {"posted": mark, "begun": (0, 0)} if whole else {"begun": (entry.id, done + 1)}
                )
        if not due and (awaited := news.awaited(self.campaign)) and awaited != record.awaited:
            yield _Post(next(parts(awaited)), {"awaited": awaited})

    @contextmanager
    def _floor(self, patience: float) -> Iterator[Record]:
        """One sender at a time, so that nothing is posted twice or out of order."""
        with store.transaction(self.campaign.path, write=True) as saved:
            record, now = saved.aside("discord", Record), time.time()
            if not self._url(record):
                raise Refusal(ELSEWHERE if record.key else "This campaign has no Discord webhook.")
            if record.hopeless:
                raise Refusal(f"Not posted: {record.failure}")
            if record.not_before - now >= patience:
                raise Refusal(f"Not posted: Discord asks for a pause of {record.not_before - now:,.0f} more seconds.")
            if now < record.busy_until:
                raise Refusal("A post is on its way already.")
            record.busy_until = now + patience + LONGEST_REQUEST
            saved.set_aside("discord", record, private=True)
        try:
            time.sleep(max(0, record.not_before - now))
            yield record
        finally:
            self._note(record.key, busy_until=0)

    def _url(self, record: Record) -> str:
        return state_folder.webhook(self.campaign.path, record.key)

    def _record(self, key: str = "") -> Record:
        """With a `key`, an empty record if the webhook is no longer that one."""
        with self.campaign.reading() as saved:
            record = saved.aside("discord", Record)
        return record if key in ("", record.key) else Record()

    def _note(self, key: str, **changes: object) -> None:
        with store.transaction(self.campaign.path, write=True) as saved:
            record = saved.aside("discord", Record)
            if record.key == key:
                for name, value in changes.items():
                    setattr(record, name, value)
                saved.set_aside("discord", record, private=True)
