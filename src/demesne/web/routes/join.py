"""Links. Each trades its token for a cookie, so that the token does not stay in the address bar."""

from typing import Any

from litestar import Request, get
from litestar.exceptions import NotAuthorizedException
from litestar.params import FromPath, FromQuery
from litestar.response import Redirect

from demesne.campaign.commands import GM
from demesne.errors import Refusal
from demesne.web.auth.tokens import HOST_COOKIE, cookie, is_host, same, seat_cookie, seat_for
from demesne.web.context.app_state import app_state_of
from demesne.web.context.request import campaign_url

DEAD_LINK = "That link does not work here, or no longer does. Ask for a new one."


@get("/join/{token:str}", sync_to_thread=False)
def host_door(request: Request[Any, Any, Any], token: FromPath[str], to: FromQuery[str] = "") -> Redirect:
    if not same(token, app_state_of(request).key):
        raise NotAuthorizedException(DEAD_LINK)
    return Redirect(campaign_url(to) if to else "/", cookies=[cookie(request, HOST_COOKIE, token)])


@get("/c/{campaign:str}/join/{token:str}", sync_to_thread=True)
def players_door(request: Request[Any, Any, Any], campaign: FromPath[str], token: FromPath[str]) -> Redirect:
    cache = app_state_of(request).campaigns.cache(campaign)
    if not (cache and (seat := seat_for(cache, token))):
        raise NotAuthorizedException(DEAD_LINK)
    if not is_host(request):
        return Redirect(campaign_url(campaign), cookies=[cookie(request, seat_cookie(campaign), token)])
    if cache.members.host != GM:
        raise Refusal(f"That is {seat.name}'s link. With no referee, you see only your own side.")
    return Redirect(f"{campaign_url(campaign)}?as={seat.id}")


ROUTES = [host_door, players_door]
