"""The form of an order."""

from collections.abc import Mapping
from typing import Any

from litestar import Request, get
from litestar.exceptions import NotFoundException
from litestar.params import FromPath

from demesne.errors import Refusal
from demesne.web.context.request import Context, RequestContext
from demesne.web.presenters.templating import Page, page


@get("/order/{action:str}", sync_to_thread=True)
def order(request: Request[Any, Any, Any], context: Context, action: FromPath[str]) -> Page:
    typed = {key.removeprefix("fields."): value for key, value in request.query_params.items() if "." in key}
    return _order_form(context, action, typed)


@get("/suggestion", sync_to_thread=True)
def suggestion(context: Context) -> Page:
    """The order that the steward would add to the draft."""
    suggested = context.preview.after.suggestion() if context.may.give("Draft") else None
    if not isinstance(suggested, tuple):
        raise Refusal("The steward would order nothing more in this phase.")
    action, fields = suggested
    return _order_form(context, action, {name: str(value) for name, value in fields.items() if value is not None})


def _order_form(context: RequestContext, action: str, typed: Mapping[str, str]) -> Page:
    """Drawn again after every change, against the world as the draft would leave it."""
    kind = next(
        (each for each in context.preview.after.kinds() if each.id() == action and context.may.give("Draft")), None
    )
    if kind is None:
        raise NotFoundException("That cannot be ordered at this point of the turn.")
    view = context.view if kind.gm_only or kind.at_once else context.preview.after
    form = view.form(action, typed)
    chosen = {each.field.name: each.value for each in form if each.value is not None}
    foresight = None if any(each.wanting for each in form) else view.foresee(action, chosen)
    warnings = view.warnings(action, chosen) if foresight and (foresight.overruled or not foresight.refusal) else []
    # "Do it now" waits neither for the window nor for the rest of the draft.
    now = context.view.foresee(action, chosen) if foresight and not kind.windows and view is not context.view else None
    if_now = now if now and foresight and now.differs_from(foresight) else None
    filling = {"form": form, "typed": typed, "foresight": foresight, "warnings": warnings, "if_now": if_now}
    return page("panels/order", context=context, view=view, action=kind, **filling)


ROUTES = [order, suggestion]
