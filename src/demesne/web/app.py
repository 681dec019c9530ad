"""Puts the app together, and turns errors into sentences."""

import logging
from pathlib import Path
from typing import Any

from litestar import Litestar, Request, Response, Router
from litestar.config.compression import CompressionConfig
from litestar.datastructures import CacheControlHeader, State
from litestar.di import Provide
from litestar.exceptions import HTTPException
from litestar.static_files import create_static_files_router

from demesne.errors import Refusal, Stale
from demesne.web.drawing import page
from demesne.web.gate import confine, gate
from demesne.web.posted import Posted
from demesne.web.routes import api, doors, forecasts, founding, gm, live, lobby, players, reading, turn
from demesne.web.site import Site
from demesne.web.visits import Visit, host_only, seated

AnyRequest = Request[Any, Any, Any]

LARGEST_FORM = 2_000_000
OUR_FAULT = "Demesne failed, and nothing was changed. That is a fault of ours: the terminal has the details."


def make_app(site: Site) -> Litestar:
    at_the_table = [*turn.ROUTES, *reading.ROUTES, *forecasts.ROUTES, *gm.ROUTES, *players.ROUTES, live.events]
    pages = [
        *doors.ROUTES,
        Router("/", route_handlers=[*lobby.ROUTES, *founding.ROUTES], guards=[host_only]),
        Router("/c/{campaign:str}", route_handlers=at_the_table, guards=[seated]),
        create_static_files_router(
            "/static", [Path(__file__).parent / "static"], cache_control=CacheControlHeader(no_cache=True)
        ),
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
        faults = [f"{fault['key']}: {fault['message']}" for fault in error.extra if isinstance(fault, dict)] if error.extra else []
        status, detail = error.status_code, "; ".join(faults) or error.detail
    else:
        logging.getLogger("demesne").error("%s %s failed", request.method, request.url.path, exc_info=error)
        status, detail = 500, OUR_FAULT
    if "text/html" not in request.headers.get("accept", ""):
        return Response({"detail": detail}, status_code=status)
    response = page("error", status=status, detail=detail)
    response.status_code = status
    return response
