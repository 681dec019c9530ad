"""The event stream. It says only that there is news; the page then fetches itself by the ordinary, guarded route."""

import asyncio
import time
from collections.abc import AsyncIterator, Hashable
from typing import Any

from litestar import Request, get
from litestar.exceptions import HTTPException
from litestar.response import ServerSentEvent, ServerSentEventMessage

from demesne.errors import Refusal
from demesne.web.context.app_state import app_state_of
from demesne.web.context.campaign_cache import CampaignCache
from demesne.web.context.request import Context, RequestContext

POLL_SECONDS = 0.1  # between looks at the file, which the command line may be changing too
HEARTBEAT = 20  # proxies drop a stream that is silent for long
RETRY_MS = 1000


@get("/events", opt={"streams": True}, summary="Follow the campaign")
async def events(request: Request[Any, Any, Any], context: Context) -> ServerSentEvent:
    """Server-sent events: a digest at once, and a new one whenever what you may see has changed."""
    del request.state.context  # or the stream would keep this version of the campaign in memory
    return ServerSentEvent(_news(request, context.cache))


async def _news(request: Request[Any, Any, Any], cache: CampaignCache) -> AsyncIterator[ServerSentEventMessage]:
    version: Hashable = ()
    told, spoke = "", time.monotonic()
    while not app_state_of(request).closing():
        if cache.modified != version:
            version = cache.modified
            try:
                # Asked afresh, since the link may have been revoked or the domain changed hands.
                news = await asyncio.to_thread(lambda: RequestContext(request).news)
            except (HTTPException, Refusal):
                yield ServerSentEventMessage("closed")
                return
            if news != told:
                told = news
                yield ServerSentEventMessage(news, retry=RETRY_MS)
        if time.monotonic() - spoke > HEARTBEAT:
            spoke = time.monotonic()
            yield ServerSentEventMessage(None, comment="still here")
        await asyncio.sleep(POLL_SECONDS)


ROUTES = [events]
