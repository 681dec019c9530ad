"""The wizard that starts a campaign, from an example or from today's totals."""

import secrets
from collections.abc import Mapping
from typing import Any

from litestar import get, post
from litestar.di import NamedDependency
from litestar.params import FromPath

from demesne import api
from demesne.campaign import founding
from demesne.engine.form import Document, Form
from demesne.engine.run.registry import load_system
from demesne.engine.typed import whole_number
from demesne.errors import Refusal
from demesne.exchange.lists import read_sheet
from demesne.exchange.sources import Source
from demesne.web.context.app_state import AppState
from demesne.web.context.posted import Done, Posted
from demesne.web.context.request import campaign_url
from demesne.web.presenters.reference import reference
from demesne.web.presenters.sheet_review import reviewed
from demesne.web.presenters.templating import Page, page
from demesne.web.routes.files import LARGEST_UPLOAD

TOTALS, FILE = ":totals", ":file"  # the starts that are not examples


@get("/new/{system:str}", sync_to_thread=True)
def wizard(system: FromPath[str]) -> Page:
    parts = load_system(system)
    return page("wizard", rules=reference(system), blanks=parts.blanks, lists=parts.lists)


@post("/new/{system:str}", sync_to_thread=True, request_max_body_size=LARGEST_UPLOAD)
def found(app_state: NamedDependency[AppState], system: FromPath[str], posted: NamedDependency[Posted]) -> Done:
    start, name = posted.text("start"), posted.text("name")
    campaign = api.new(
        system,
        app_state.campaigns.free_path(name or system),
        example="" if start in (TOTALS, FILE) else start,
        sheet=_sheet(system, posted),
        seed=_seed(posted),
        **_settings(posted),
    )
    unseen = [] if posted.text("reviewed") else campaign.warnings
    notices = list(filter(None, [campaign.foreword, *unseen]))
    return Done(notices, campaign_url(campaign.path.stem) + ("/names" if posted.text("then") == "names" else ""))


@post("/new/{system:str}/review", sync_to_thread=True, request_max_body_size=LARGEST_UPLOAD, status_code=200)
def review(system: FromPath[str], posted: NamedDependency[Posted]) -> Page:
    """How the files would be understood. Nothing is saved."""
    rules, sheet, world, refusal, seed = load_system(system), None, None, None, secrets.randbits(63)
    try:
        sheet, chosen = _sheet(system, posted), _seed(posted)
        seed = seed if chosen is None else chosen
        world = founding.found(rules, seed, sheet=sheet, **_settings(posted))
    except Refusal as error:
        refusal = error
    return page("parts/review", review=reviewed(rules, sheet, world, refusal), seed=seed)


def _sheet(system: str, posted: Posted) -> Document | None:
    start = posted.text("start")
    if start not in (TOTALS, FILE):
        return None
    files = [Source(*file) for file in posted.files("lists" if start == TOTALS else "file")]
    if start == FILE and not files:
        raise Refusal("Choose the file that holds your sheet.")
    typed = _totals(system, posted.under("sheet")) if start == TOTALS else None
    corrections = dict(zip(posted.all("mistake"), posted.all("correction"), strict=False))
    return read_sheet(load_system(system), files, typed, corrections)


def _seed(posted: Posted) -> int | None:
    """What was rolled for the review is what the campaign gets."""
    seed = posted.text("seed") or posted.text("reviewed")
    return whole_number(seed, "The seed") if seed else None


def _settings(posted: Posted) -> dict[str, Any]:
    return {
        "name": posted.text("name"),
        "preset": posted.text("preset"),
        "rules": {rule: value for rule, value in posted.under("rules").items() if value},
        "skip_themes": posted.all("without"),
    }


def _totals(system: str, typed: Mapping[str, str]) -> Form:
    """The blanks as the tree that a typed sheet would give. A mistake is blamed on its section of the form."""
    sheet = Form({}, "Your totals")
    for section, blanks in load_system(system).blanks.items():
        for blank in blanks:
            if text := typed.get(blank.path):
                *branches, leaf = blank.path.split(".")
                form = sheet
                for branch in branches:
                    form = form.parts().setdefault(branch, Form({}, section, branch, sheet.warnings))
                form.parts()[leaf] = Form(text, section, f"'{blank.label}'", sheet.warnings)
    return sheet


ROUTES = [wizard, found, review]
