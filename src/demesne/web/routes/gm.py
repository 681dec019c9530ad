"""The GM's tools. Most of their forms post a command as it is; these are the few that need more."""

from typing import Any

from litestar import Router, get, post
from litestar.di import NamedDependency
from litestar.exceptions import NotFoundException
from litestar.params import FromQuery

from demesne.campaign.commands import Act, Batch, Import
from demesne.engine.registry import load_system
from demesne.engine.typed import counted, whole_number
from demesne.errors import Refusal
from demesne.exchange.text import decoded
from demesne.web.drawing import Page, page, table_page
from demesne.web.posted import Posted
from demesne.web.reference import reference
from demesne.web.routes.lobby import Done
from demesne.web.story import chapters
from demesne.web.visits import Visit, gm_only

SECRET_TURNS = 3
MOST_PAINTED = 200  # in one stroke


@get("/gm", sync_to_thread=True)
def tools(visit: NamedDependency[Visit]) -> Page:
    view = visit.view
    recent = chapters(view, visit.log(since=view.turn + 2 - SECRET_TURNS), details=True)
    secrets = [(c.turn, each.text) for c in recent for told in c.passages for each in told.sentences if each.secret]
    # A purpose names its latest roll, so older rolls of the same are left out.
    rolls = {roll.key: roll for roll in reversed(visit.campaign.rolls(12))}
    return table_page(
        "gm",
        visit,
        rules=reference(view.system),
        state=view.state,
        secrets=secrets[::-1],
        rolls=list(rolls.values())[::-1],
        importers=list(load_system(view.system).importers),
    )


@get("/state", sync_to_thread=True)
def browse(visit: NamedDependency[Visit], path: FromQuery[str]) -> Page:
    """One level of the state, each of whose values can be set."""
    branch: Any = visit.view.state
    for key in path.split("."):
        branch = branch.get(key) if isinstance(branch, dict) else None
    if not isinstance(branch, dict):
        raise NotFoundException(f"The campaign has nothing at {path}.")
    return page("state", visit=visit, path=path, branch=branch)


@post("/paint", sync_to_thread=True, status_code=200)
def paint(visit: NamedDependency[Visit], posted: NamedDependency[Posted]) -> Done:
    atlas, hexes = visit.view.atlas(), posted.text("hexes").split()
    if not (atlas and atlas.brushes):
        raise Refusal("These rules have no map to paint.")
    if len(hexes) > MOST_PAINTED:
        raise Refusal(f"Paint at most {MOST_PAINTED} hexes in one stroke.")
    brush = atlas.brushes[whole_number(posted.text("brush"), "The brush", 0, len(atlas.brushes) - 1)]
    return Done(visit.apply(Batch([Act(brush.action, {**brush.fields, "hex": hex}) for hex in hexes])).notices)


@post("/import", sync_to_thread=True, status_code=200)
def take_in(visit: NamedDependency[Visit], posted: NamedDependency[Posted]) -> Done:
    if not (file := posted.file("file")):
        raise Refusal("Choose a file first.")
    report = visit.apply(Import(decoded(file[1], file[0]), file[0]))
    return Done([*(line.text for entry in report.entries[:1] for line in entry.lines[:3]), *report.notices])


@post("/check", sync_to_thread=True, status_code=200)
def check(visit: NamedDependency[Visit]) -> Done:
    if problems := visit.campaign.check():
        raise Refusal(f"The file has {counted(len(problems), 'fault')}: {'; '.join(problems)}.")
    return Done(["The file is sound: its ledger adds up to its present state."])


ROUTES = [Router("/", route_handlers=[tools, browse, paint, take_in, check], guards=[gm_only])]
