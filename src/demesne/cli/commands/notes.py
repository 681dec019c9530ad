"""Commands for the table's notes."""

from typing import Annotated

import typer

from demesne.campaign.commands import DeleteNote, EditNote, Note
from demesne.cli.app import AsGm, AsPlayer, Domain, File, Json, app
from demesne.cli.commands.play import run
from demesne.cli.output import show, show_json, table
from demesne.cli.session import Session
from demesne.engine.state import EVERYONE


@app.command()
def note(
    file: File,
    words: Annotated[str, typer.Argument(metavar="[TEXT]", show_default=False)] = "",
    secret: Annotated[bool | None, typer.Option("--secret/--public", help="Keep it from the players, or not.")] = None,
    turn: Annotated[int | None, typer.Option(metavar="N", help="File it under this turn.")] = None,
    edit: Annotated[str, typer.Option(metavar="ID", help="Change this note instead; `notes` has the ids.")] = "",
    delete: Annotated[str, typer.Option(metavar="ID", help="Delete this note instead.")] = "",
    domain: Domain = "",
    as_json: Json = False,
) -> None:
    """Write a note in the log, or change or delete one."""
    if bool(words) == bool(delete) or (edit and (delete or turn is not None)):
        raise typer.BadParameter("Give a TEXT, with --turn or --edit if you like; or else --delete ID alone.")
    if delete:
        run(file, DeleteNote(delete, domain=domain), as_json)
    elif edit:
        run(file, EditNote(edit, words, secret, domain=domain), as_json)
    else:
        run(file, Note(words, bool(secret), turn, domain=domain), as_json)


@app.command()
def notes(
    file: File, domain: Domain = "", as_player: AsPlayer = False, as_gm: AsGm = False, as_json: Json = False
) -> None:
    """List the notes, with their ids."""
    found = [
        {"id": e.note.id, "turn": e.turn, "who": e.who, "secret": e.lines[0].audience != EVERYONE, "text": e.note.text}
        for e in Session(file, domain, as_player=as_player, as_gm=as_gm).log()
        if e.note
    ]
    if as_json:
        show_json({"notes": found})
        return
    rows = [
        [f"{n['id']}", f"{n['turn']}", f"{n['who']}{' (secret)' * bool(n['secret'])}", f"{n['text']}"] for n in found
    ]
    show(table(["Id", "Turn", "By", "Note"], rows) if rows else "There are no notes.")
