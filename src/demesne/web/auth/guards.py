"""Who may use a route."""

from litestar.exceptions import NotAuthorizedException, PermissionDeniedException
from litestar.handlers import BaseRouteHandler

from demesne.web.auth.tokens import NO_ENTRY, is_host
from demesne.web.context.app_state import Connection
from demesne.web.context.request import RequestContext


def members_only(connection: Connection, handler: BaseRouteHandler) -> None:
    """A guard runs before the body is read, so a stranger's upload costs nothing."""
    connection.state.context = RequestContext(connection)


def host_only(connection: Connection, handler: BaseRouteHandler) -> None:
    context = connection.state.get("context")
    if context and not context.hosting:
        raise PermissionDeniedException("That is for whoever runs the table.")
    if not is_host(connection):
        raise NotAuthorizedException(NO_ENTRY)


def gm_only(connection: Connection, handler: BaseRouteHandler) -> None:
    if not connection.state.context.is_gm:
        raise PermissionDeniedException("That is for the GM's eyes only.")
