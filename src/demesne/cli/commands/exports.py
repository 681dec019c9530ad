"""The command that writes a campaign out for other programs."""

from pathlib import Path
from typing import Annotated

import typer

from demesne import api
from demesne.cli.app import AsGm, AsPlayer, Domain, File, Json, app
from demesne.cli.output import show, show_json
from demesne.cli.session import Session

Force = Annotated[bool, typer.Option("--force", help="Replace a file that is not an unchanged export.")]


@app.command()
def export(
    file: File,
    out: Annotated[Path, typer.Argument(metavar="OUT", readable=False)],
    kind: Annotated[
        str,
        typer.Option(
            "--as",
            metavar="KIND",
            help="campaign (.json), workbook (.xlsx), chronicle (.md), map (.svg or .png), bbcode (.txt), markdown,"
            " journal or rolltable. The ending says which by default.",
        ),
    ] = "",
    turn: Annotated[
        int | None, typer.Option(metavar="N", help="The turn for a forum post; by default the last.")
    ] = None,
    foundry: Annotated[int, typer.Option(metavar="VERSION", min=11, max=13, help="Foundry's version.")] = 12,
    force: Force = False,
    domain: Domain = "",
    as_player: AsPlayer = False,
    as_gm: AsGm = False,
    as_json: Json = False,
) -> None:
    """Write the campaign out for another program."""
    from demesne.exchange.exports import POSTS, kind_for, public  # slow to import

    session = Session(file, domain, as_player=as_player, as_gm=as_gm)
    kind = kind_for(out, kind, one_turn=turn is not None)
    actor = public(session.campaign, domain) if kind in POSTS and not (as_gm or as_player) else session.actor
    api.export(session.campaign, out, kind, actor=actor, domain=domain, turn=turn, foundry=foundry, force=force)
    if as_json:
        show_json({"path": str(out), "kind": kind, "edition": "gm" if actor.is_gm else "player"})
    elif actor.is_gm:
        show(f"Wrote {out} ({kind}). It is the GM's edition, secrets and all; --player leaves them out.")
    else:
        show(f"Wrote {out} ({kind}), in the players' edition.")
