"""The command that lays a picture under the map."""

import re
from pathlib import Path
from typing import Annotated

import typer

from demesne.campaign.commands import Command, RemovePicture, SetPicture
from demesne.cli.app import Domain, File, Json, Why, app
from demesne.cli.chronicle import show_outcome
from demesne.cli.session import Session
from demesne.errors import Refusal
from demesne.exchange.sources import Source


@app.command()
def picture(
    file: File,
    path: Annotated[
        Path | None, typer.Argument(metavar="[PICTURE]", readable=False, help="PNG, JPEG or WebP.", show_default=False)
    ] = None,
    at: Annotated[
        list[str] | None,
        typer.Option(metavar="HEX=X,Y", help="A hex and the pixel at its centre, from the top left. Give two."),
    ] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take the picture away.")] = False,
    why: Why = "",
    domain: Domain = "",
    as_json: Json = False,
) -> None:
    """Lay a picture under the map, line it up, or take it away."""
    if remove and (path or at):
        raise typer.BadParameter("--remove goes alone.")
    hexes = dict(map(_anchor, at or ()))
    command: Command = RemovePicture(why=why) if remove else SetPicture(hexes=hexes, why=why)
    if path:
        if not (data := Source.of(path).data):
            raise Refusal(f"{path} is empty.")
        command = SetPicture(data, hexes, str(path), why=why)
    with Session(file, domain) as session:
        show_outcome(session, session.apply(command), as_json)


def _anchor(typed: str) -> tuple[str, tuple[int, int]]:
    if found := re.fullmatch(r"(.+)=\s*([0-9]{1,8})\s*[,x ]\s*([0-9]{1,8})\s*", typed):
        return found[1].strip(), (int(found[2]), int(found[3]))
    raise Refusal(f"'{typed}' does not give a hex and its pixel. Write them as in --at C7=410,655.")
