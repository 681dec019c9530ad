"""The templates of the lists that a campaign can move in from."""

from litestar import Response, get
from litestar.params import FromPath

from demesne.engine.run.registry import load_system
from demesne.exchange.exports import XLSX
from demesne.exchange.lists.templates import template
from demesne.web.routes.exports import attachment


@get("/new/{system:str}/template/{name:str}", sync_to_thread=True)
def blank_lists(system: FromPath[str], name: FromPath[str]) -> Response[bytes]:
    return attachment(template(load_system(system), name), name, "text/csv" if name.endswith(".csv") else XLSX)


ROUTES = [blank_lists]
