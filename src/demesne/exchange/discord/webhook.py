"""One webhook, and Discord's rules for using it. Its URL is a secret, which no message or log may hold."""

import logging
import math
import re
import time
from collections.abc import Iterator
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from demesne.errors import Refusal

if TYPE_CHECKING:
    import httpx

LONGEST_MESSAGE = 2_000  # UTF-16 code units
TRIES = 4
FIRST_PAUSE = 0.5  # seconds, doubled after each failure
LONGEST_REQUEST = 10.0
NO_LINK_PREVIEWS = 4

_DISCORD = r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com"
_THIS_MACHINE = r"http://(?:127\.0\.0\.1|localhost|\[::1\])(?::[0-9]{1,5})?"  # a relay, or a test
_URL = re.compile(
    rf"((?:{_DISCORD}|({_THIS_MACHINE}))/api(?:/v[0-9]+)?/webhooks/[0-9]+/[\w-]+)/?"
    r"(?:\?(?:wait=\w+&?)?(?:thread_id=([0-9]+))?(?:&wait=\w+)?)?",
    re.ASCII,
)
_HOPELESS = {
    10015: "Discord no longer knows this webhook",
    50027: "Discord does not accept this webhook's token",
    220001: "This is a forum channel, so the URL needs ?thread_id= and a thread's id at its end",
}

# httpx logs the URL of every request.
logging.getLogger("httpx").addFilter(lambda record: "/webhooks/" not in record.getMessage())


class NotPosted(Refusal):
    def __init__(self, why: str, *, wait: float = 0, hopeless: bool = False) -> None:
        super().__init__(f"{why}." + " Set the webhook again." * hopeless)
        self.wait, self.hopeless = wait, hopeless


def checked(url: str) -> str:
    if len(url) > 400 or not _URL.fullmatch(url := url.strip()):
        raise Refusal("That is not a Discord webhook's URL. Copy it from the channel's settings, under Integrations.")
    return url


def parts(text: str) -> Iterator[str]:
    """As many whole lines in each message as fit."""
    message = ""
    for line in (piece for whole in text.split("\n") for piece in _pieces(whole)):
        if message and _units(message) + 1 + _units(line) > LONGEST_MESSAGE:
            yield from [message] * bool(message.strip())
            message = ""
        message = f"{message}\n{line}" if message else line
    if message.strip():
        yield message


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _pieces(line: str) -> Iterator[str]:
    """Too long a line is broken at a space if it can be, and never between a backslash and what it escapes."""
    while _units(line) > LONGEST_MESSAGE:
        fits = line.encode("utf-16-le")[: 2 * LONGEST_MESSAGE].decode("utf-16-le", "ignore")
        fits = fits.rpartition(" ")[0] if " " in fits[len(fits) // 2 :] else fits
        fits = fits[: len(fits) - (len(fits) - len(fits.rstrip("\\"))) % 2]
        yield fits
        line = line[len(fits) :].lstrip(" ")
    yield line


class Webhook:
    def __init__(self, url: str, deadline: float) -> None:
        """Nothing is begun, and no wait is sat out, that would end after `deadline` on the monotonic clock."""
        import httpx  # slow to import

        found = _URL.fullmatch(checked(url))
        assert found
        self._url, is_local, thread = found.groups()
        self._query = {"wait": "true"} | ({"thread_id": thread} if thread else {})
        self._deadline = deadline
        self._ready = 0.0  # when the rate limit next allows a request
        agent = {"User-Agent": f"DiscordBot (demesne, {version('demesne')})"}
        self._client = httpx.Client(headers=agent, trust_env=not is_local, verify=not is_local)

    def close(self) -> None:
        self._client.close()

    @property
    def wait(self) -> float:
        return max(0, self._ready - time.monotonic())

    def post(self, content: str) -> None:
        failure = NotPosted("There was no time to post it all", wait=self.wait)
        for attempt in range(TRIES):
            if time.monotonic() + self.wait >= self._deadline:
                break
            time.sleep(self.wait)
            try:
                self._try(content)
                return
            except _Passing as passing:
                failure = NotPosted(str(passing), wait=self.wait)
                self._ready = max(self._ready, time.monotonic() + FIRST_PAUSE * 2**attempt * (not self.wait))
        raise failure

    def _try(self, content: str) -> None:
        import httpx

        body = {"content": content, "allowed_mentions": {"parse": []}, "flags": NO_LINK_PREVIEWS}
        timeout = max(0.1, min(LONGEST_REQUEST, self._deadline - time.monotonic()))
        try:
            answer = self._client.post(self._url, params=self._query, json=body, timeout=timeout)
        except (httpx.ConnectError, httpx.ConnectTimeout):
            raise _Passing("Discord cannot be reached") from None
        except (httpx.HTTPError, httpx.InvalidURL):
            # It may have arrived, so trying again at once could post it twice.
            raise NotPosted("Discord did not answer") from None
        status, said = answer.status_code, _said(answer)
        if status == 429 or answer.headers.get("X-RateLimit-Remaining") == "0":
            waits = [said.get("retry_after"), *map(answer.headers.get, ("Retry-After", "X-RateLimit-Reset-After"))]
            self._ready = time.monotonic() + next((s for s in map(_seconds, waits) if s is not None), FIRST_PAUSE)
        if status == 429:
            raise _Passing("Discord asks for a pause")
        if status >= 500:
            raise _Passing(f"Discord has a fault of its own (status {status})")
        if not answer.is_success:
            known = next((why for code, why in _HOPELESS.items() if code == said.get("code")), "")
            hopeless = bool(known) or status in (401, 403, 404)
            raise NotPosted(known or f"Discord refused the post (status {status})", hopeless=hopeless)


class _Passing(Exception):
    """A failure that another try may not meet."""


def _said(answer: "httpx.Response") -> dict[str, Any]:
    try:
        said = answer.json()
    except (ValueError, RecursionError):
        return {}
    return said if isinstance(said, dict) else {}


def _seconds(value: Any) -> float | None:
    try:
        return min(86_400, max(0, float(value))) if math.isfinite(float(value)) else None
    except (TypeError, ValueError, OverflowError):
        return None
