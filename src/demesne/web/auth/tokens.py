"""Who is asking. The host holds the app's key; a player holds the token of a seat at one campaign."""

import hashlib
import secrets

from litestar.datastructures import Cookie

from demesne.web.auth.middleware import bearer
from demesne.web.context.app_state import Connection, app_state_of

HOST_COOKIE = "demesne"
A_YEAR = 365 * 24 * 3600
NO_ENTRY = "This table is by invitation. Open the link that your GM gave you, or the one that Demesne printed."


def same(token: str, other: str) -> bool:
    return secrets.compare_digest(token.encode(), other.encode())


def seat_cookie(campaign: str) -> str:
    return f"demesne-{hashlib.sha256(campaign.encode()).hexdigest()[:12]}"


def cookie(connection: Connection, name: str, token: str) -> Cookie:
    secure = app_state_of(connection).address == f"https://{connection.headers['host']}"
    # A strict cookie would be left out when a link is opened from a chat.
    return Cookie(name, value=token, max_age=A_YEAR, httponly=True, samesite="lax", secure=secure)


def is_host(connection: Connection) -> bool:
    return same(bearer(connection) or connection.cookies.get(HOST_COOKIE, ""), app_state_of(connection).key)
