"""The host's shelf of campaigns."""

from collections.abc import Sequence
from typing import NamedTuple

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.exceptions import NotFoundException
from litestar.params import FromPath

from demesne import api
from demesne.campaign.storage import restoring
from demesne.campaign.storage.backups import Backup, backups
from demesne.campaign.views.view import View
from demesne.errors import Refusal
from demesne.web.drawing import Page, page
from demesne.web.library import copy_of
from demesne.web.posted import Done, Posted
from demesne.web.reference import reference
from demesne.web.room import Room
from demesne.web.routes.exports import attachment
from demesne.web.site import Site
from demesne.web.visits import campaign_url

LARGEST_UPLOAD = 200_000_000


class Volume(NamedTuple):
    name: str
    view: View | None
    problem: str = ""
    backups: Sequence[Backup] = ()


@get("/", sync_to_thread=True)
def shelf(site: NamedDependency[Site]) -> Page:
    paths = sorted(site.library.paths().values(), key=lambda path: -path.stat().st_mtime)
    volumes = [_volume(_room(site, path.stem)) for path in paths]
    return page("lobby", volumes=volumes, systems=[reference(name) for name in api.rule_systems()], site=site)


def _volume(room: Room) -> Volume:
    try:
        return Volume(room.name, room.company.campaign.view(room.company.host))
    except Refusal as refusal:
        return Volume(room.name, None, str(refusal), backups(room.path))


def _room(site: Site, name: str) -> Room:
    if room := site.library.room(name):
        return room
    raise NotFoundException(f"There is no campaign '{name}'.")


@get("/download/{name:str}", sync_to_thread=True)
def download(site: NamedDependency[Site], name: FromPath[str]) -> Response[bytes]:
    path = _room(site, name).path
    return attachment(copy_of(path), path.name, "application/vnd.sqlite3")


@post("/upload", sync_to_thread=True, request_max_body_size=LARGEST_UPLOAD)
def upload(site: NamedDependency[Site], posted: NamedDependency[Posted]) -> Done:
    if not (file := posted.file("file")):
        raise Refusal("Choose a campaign file first.")
    return Done(go=campaign_url(site.library.take_in(*file).stem))


@post("/branch/{name:str}", sync_to_thread=True)
def branch(site: NamedDependency[Site], name: FromPath[str]) -> Done:
    path = site.library.free_path(f"{name} branch")
    _room(site, name).company.campaign.branch(path)
    return Done(
        [f"This is a branch, {path.name}. What you do here leaves the original as it was."], campaign_url(path.stem)
    )


@post("/restore/{name:str}", sync_to_thread=True, status_code=200)
def go_back(site: NamedDependency[Site], name: FromPath[str], posted: NamedDependency[Posted]) -> Done:
    """Asks first. The answer comes back with what was seen, so a form that is sent again takes nothing more away."""
    room, backup = _room(site, name), posted.text("backup")
    if not posted.all("seen"):
        return Done(panel=page("panels/restore", name=name, restoration=restoring.preview(room.path, backup)).content)
    with room.changing():
        restoring.restore(room.path, backup, seen=posted.text("seen"))
    return Done(["The backup is restored. What was here is among the backups."], campaign_url(name))


ROUTES = [shelf, download, upload, branch, go_back]
