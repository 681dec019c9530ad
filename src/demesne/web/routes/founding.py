"""The wizard that starts a campaign, from an example or from today's totals."""

from collections.abc import Mapping

from litestar import get, post
from litestar.di import NamedDependency
from litestar.params import FromPath

from demesne import api
from demesne.engine.form import Form
from demesne.engine.registry import load_system
from demesne.engine.typed import whole_number
from demesne.errors import Refusal
from demesne.exchange.sources import Source
from demesne.web.drawing import Page, page
from demesne.web.posted import Done, Posted
from demesne.web.reference import reference
from demesne.web.routes.files import LARGEST_UPLOAD
from demesne.web.site import Site
from demesne.web.visits import campaign_url

TOTALS, FILE = ":totals", ":file"  # the starts that are not examples


@get("/new/{system:str}", sync_to_thread=True)
def wizard(system: FromPath[str]) -> Page:
    parts = load_system(system)
    return page("wizard", rules=reference(system), blanks=parts.blanks, lists=parts.lists)


@post("/new/{system:str}", sync_to_thread=True, request_max_body_size=LARGEST_UPLOAD)
def found(site: NamedDependency[Site], system: FromPath[str], posted: NamedDependency[Posted]) -> Done:
    start, name, seed = posted.text("start"), posted.text("name"), posted.text("seed")
    sheet = _totals(system, posted.under("sheet")) if start == TOTALS else None
    files = [Source(*file) for file in posted.files({TOTALS: "lists", FILE: "file"}.get(start, ""))]
    if start == FILE and not files:
        raise Refusal("Choose the file that holds your sheet.")
    campaign = api.new(
        system,
        site.library.free_path(name or system),
        example="" if start in (TOTALS, FILE) else start,
        sheet=sheet,
        lists=files,
        name=name,
        seed=whole_number(seed, "The seed") if seed else None,
        preset=posted.text("preset"),
        rules={rule: value for rule, value in posted.under("rules").items() if value},
        skip_themes=posted.all("without"),
    )
    notices = list(filter(None, [campaign.foreword, *campaign.warnings]))
    return Done(notices, campaign_url(campaign.path.stem) + ("/names" if posted.text("then") == "names" else ""))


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


ROUTES = [wizard, found]
