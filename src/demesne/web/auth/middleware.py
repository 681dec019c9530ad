"""What every request passes through: checks on where it comes from, and headers that confine the answer."""

from litestar import Request
from litestar.datastructures import MutableScopeHeaders
from litestar.exceptions import HTTPException, PermissionDeniedException
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from demesne.web.context.app_state import Connection, app_state_of

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "content-security-policy": POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}


def check_origin(app: ASGIApp) -> ASGIApp:
    async def checked(scope: Scope, receive: Receive, send: Send) -> None:
        _check(Request(scope), scope.get("method") in ("GET", "HEAD"))
        await app(scope, receive, send)

    return checked


def _check(request: Connection, harmless: bool) -> None:
    app_state, host = app_state_of(request), request.headers.get("host", "")
    if not app_state.answers_to(host):
        raise HTTPException("Demesne does not answer to that name. Behind a proxy, give it --url.", status_code=421)
    # A browser sends our cookies with other sites' requests too, but says whose they are, and adds no such header.
    vouched = request.headers.get("origin") in (f"http://{host}", app_state.address) or bearer(request)
    if not (harmless or vouched):
        raise PermissionDeniedException("That request came from another site, or lacks an Authorization header.")


def bearer(request: Connection) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


async def add_security_headers(message: Message, scope: Scope) -> None:
    if message["type"] == "http.response.start":
        headers = MutableScopeHeaders.from_message(message)
        for name, value in HEADERS.items():
            headers.setdefault(name, value)
