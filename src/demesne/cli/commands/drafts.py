"""Commands for the draft of orders, which the terminal shares with the browser."""

from typing import Annotated

import typer

from demesne.campaign.commands import Approve, Command, Commit, Draft, Strike
from demesne.cli.app import AsPlayer, Domain, File, Json, Overrule, Why, app, read_pairs
from demesne.cli.chronicle import show_draft
from demesne.cli.commands.play import Pairs, run
from demesne.cli.output import show, show_json
from demesne.cli.session import Session


@app.command()
def draft(
    file: File,
    action: Annotated[str, typer.Argument(metavar="[ACTION]", show_default=False)] = "",
    fields: Pairs = None,
    overrule: Overrule = False,
    why: Why = "",
    domain: Domain = "",
    as_player: AsPlayer = False,
    as_json: Json = False,
) -> None:
    """Show the draft of orders, or add one to it."""
    command = Draft(action, read_pairs(fields), overrule, why=why) if action else None
    _change(Session(file, domain, as_player=as_player), command, as_json)


@app.command()
def strike(
    file: File,
    order: Annotated[str, typer.Argument(metavar="[ORDER]", help="Its id, as `draft` shows it.")] = "",
    turn: Annotated[int | None, typer.Option(metavar="N", help="All the orders that wait for this turn.")] = None,
    why: Why = "",
    domain: Domain = "",
    as_json: Json = False,
) -> None:
    """Take an order out of the draft, or turn down a player's proposal."""
    if bool(order) == (turn is not None):
        raise typer.BadParameter("Give an ORDER, or else --turn N.")
    _change(Session(file, domain), Strike(order, turn, why=why), as_json)


@app.command()
def approve(
    file: File,
    orders: Annotated[list[str], typer.Argument(metavar="ORDER...", help="Their ids, as `draft` shows them.")],
    domain: Domain = "",
    as_json: Json = False,
) -> None:
    """Approve orders or an answer that players have proposed."""
    run(file, Approve(orders, domain=domain), as_json)


@app.command()
def commit(file: File, domain: Domain = "", as_json: Json = False) -> None:
    """Carry out the draft, all or none of it, and stay in the phase."""
    run(file, Commit(domain=domain), as_json)


def _change(session: Session, command: Command | None, as_json: bool) -> None:
    if command:
        session.apply(command)
    view = session.view()
    if as_json:
        kept = {"later": view.later, "answers": view.proposed_answers, "decided": view.decided}
        show_json({"orders": view.draft().orders, **kept})
    elif not show_draft(view):
        show("The draft is empty.")
