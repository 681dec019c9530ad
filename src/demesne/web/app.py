"""Puts the app together, and turns errors into sentences."""

import logging
from typing import Any

from litestar import Litestar, Request, Response, Router
from litestar.config.compression import CompressionConfig
from litestar.datastructures import CacheControlHeader, State
from litestar.di import Provide
from litestar.exceptions import HTTPException
from litestar.static_files import create_static_files_router
from litestar.types import ControllerRouterHandler

from demesne.errors import Refusal, RuleFailure, Stale
from demesne.web.drawing import STATIC, STATIC_URL, page
from demesne.web.gate import confine, gate
from demesne.web.posted import Posted
from demesne.web.routes import (
    api,
    doors,
    exports,
    files,
    forecasts,
    founding,
    gm,
    house_rules,
    lists,
    live,
    lobby,
    maps,
    orders,
    players,
    reading,
    turn,
)
from demesne.web.site import Site
from demesne.web.visits import A_YEAR, Visit, host_only, seated

AnyRequest = Request[Any, Any, Any]

AT_THE_TABLE = [turn, orders, files, exports, reading, maps, forecasts, gm, house_rules, players, live]
LARGEST_FORM = 2_000_000
OUR_FAULT = "Demesne failed, and nothing was changed. That is a fault of ours: the terminal has the details."


def make_app(site: Site) -> Litestar:
    at_the_table = [route for module in AT_THE_TABLE for route in module.ROUTES]
    pages: list[ControllerRouterHandler] = [
        *doors.ROUTES,
        Router("/", route_handlers=[*lobby.ROUTES, *founding.ROUTES, *lists.ROUTES], guards=[host_only]),
        Router("/c/{campaign:str}", route_handlers=at_the_table, guards=[seated]),
        create_static_files_router(STATIC_URL, [STATIC], cache_control=CacheControlHeader(max_age=A_YEAR)),
    ]
    return Litestar(
        [Router("/", route_handlers=pages, include_in_schema=False), api.ROUTER],
        state=State({"site": site}),
        dependencies={"site": Provide(_site), "visit": Provide(_visit), "posted": Provide(_posted)},
        middleware=[gate],
        before_send=[confine],
        exception_handlers={Exception: _explain},
        compression_config=CompressionConfig("gzip", gzip_compress_level=5, exclude_opt_key="streams"),
        request_max_body_size=LARGEST_FORM,
        openapi_config=api.SCHEMA,
        logging_config=None,
        on_shutdown=[site.errands.stop],
    )


async def _site(request: AnyRequest) -> Site:
    site: Site = request.app.state.site
    return site


async def _visit(request: AnyRequest) -> Visit:
    visit: Visit = request.state.visit
    return visit


async def _posted(request: AnyRequest) -> Posted:
    return Posted(await request.form())


def _explain(request: AnyRequest, error: Exception) -> Response[Any]:
    if isinstance(error, Refusal):
        status, detail = 409 if isinstance(error, Stale) else 422, str(error)
    elif isinstance(error, HTTPException) and error.status_code < 500:
        faults = [f"{each['key']}: {each['message']}" for each in error.extra or () if isinstance(each, dict)]
        status, detail = error.status_code, "; ".join(faults) or error.detail
    else:
        logging.getLogger("demesne").error("%s %s failed", request.method, request.url.path, exc_info=error)
        status, detail = 500, OUR_FAULT
    if "text/html" not in request.headers.get("accept", ""):
        failure = {"report": error.report, "skippable": error.skippable} if isinstance(error, RuleFailure) else {}
        return Response({"detail": detail, **failure}, status_code=status)
    response = page("error", status=status, detail=detail)
    response.status_code = status
    return response
