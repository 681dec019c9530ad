"""Commands by which the GM overrides the rules."""

from typing import Annotated

import typer

from demesne.campaign.commands import AddModifier, DropDice, EndEvent, RemoveModifier, Reroll, SetValues, Veto
from demesne.cli.app import SIGNED, Domain, File, Json, Why, app, read_pairs
from demesne.cli.commands.play import run

Secret = Annotated[bool, typer.Option("--secret", help="Keep it from the players.")]


@app.command("set")
def set_values(
    file: File,
    values: Annotated[list[str], typer.Argument(metavar="PATH=VALUE...")],
    why: Why = "",
    domain: Domain = "",
    as_json: Json = False,
) -> None:
    """Set any value: treasury=40, economy=52, rulings.debt=allowed, settings.real_dice=yes."""
    run(file, SetValues(read_pairs(values), why=why, domain=domain), as_json)


@app.command(context_settings=SIGNED)
def modifier(
    file: File,
    stat: Annotated[str, typer.Argument(metavar="STAT", show_default=False)] = "",
    amount: Annotated[int | None, typer.Argument(metavar="AMOUNT")] = None,
    name: Annotated[str, typer.Option(help="What the sheet calls it; the reason, by default.")] = "",
    turns: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="End it after N turns, this one included.")
    ] = None,
    until: Annotated[str, typer.Option(metavar="POINT", help="End it at this point of a turn.")] = "",
    once: Annotated[bool, typer.Option("--once", help="End it when first used.")] = False,
    place: Annotated[str, typer.Option("--in", metavar="PLACE", help="The settlement that it belongs to.")] = "",
    secret: Secret = False,
    remove: Annotated[str, typer.Option(metavar="NAME", help="Remove a modifier instead.")] = "",
    why: Why = "",
    domain: Domain = "",
    as_json: Json = False,
) -> None:
    """Add a named modifier, or remove one."""
    if remove and not stat:
        run(file, RemoveModifier(remove, why=why, domain=domain), as_json)
    elif stat and amount is not None and not remove:
        run(file, AddModifier(stat, amount, name, turns, until, once, secret, place, why=why, domain=domain), as_json)
    else:
        raise typer.BadParameter("Give a STAT and an AMOUNT, or else --remove NAME.")


@app.command()
def end(
    file: File,
    event: Annotated[str, typer.Argument(metavar="EVENT")],
    why: Why = "",
    domain: Domain = "",
    as_json: Json = False,
) -> None:
    """End a running event, and lift its effects."""
    run(file, EndEvent(event, why=why, domain=domain), as_json)


@app.command()
def veto(file: File, why: Why = "", domain: Domain = "", as_json: Json = False) -> None:
    """Strike out the event, action or step that is waiting for an answer."""
    run(file, Veto(why=why, domain=domain), as_json)


@app.command()
def reroll(
    file: File,
    roll: Annotated[
        str, typer.Argument(metavar="[ROLL]", help="Words from its purpose; the last roll by default.")
    ] = "",
    to: Annotated[str, typer.Option(metavar="RESULT", help="Choose what it shows.")] = "",
    why: Why = "",
    domain: Domain = "",
    as_json: Json = False,
) -> None:
    """Take play back to a roll, and roll it again or choose it."""
    run(file, Reroll(roll, to, why=why, domain=domain), as_json)


@app.command("drop-dice")
def drop_dice(file: File, as_json: Json = False) -> None:
    """Put away the typed dice that are waiting for their rolls."""
    run(file, DropDice(), as_json)
