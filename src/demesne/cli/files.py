"""Commands that take other programs' files in."""

from pathlib import Path
from typing import Annotated

import typer

from demesne import api
from demesne.campaign.commands import Import
from demesne.cli.app import Domain, File, Json, Why, app
from demesne.cli.output import heading, show, show_json, table, text
from demesne.cli.play import run
from demesne.exchange.text import read_text

Source = Annotated[Path, typer.Argument(metavar="PATH", readable=False)]


@app.command()
def read_sector(path: Source, as_json: Json = False) -> None:
    """Show how a sector file is understood."""
    reading = api.read_file("sector", path)
    if as_json:
        show_json(reading.contents | {"warnings": reading.warnings})
        return
    heading(reading.table.title)
    show(table(reading.table.columns, reading.table.rows), *(text(warning, "yellow") for warning in reading.warnings))


@app.command("import")
def import_file(file: File, path: Source, why: Why = "", domain: Domain = "", as_json: Json = False) -> None:
    """Take a file, such as a sector, into a campaign."""
    run(file, Import(read_text(path), path.name, why=why, domain=domain), as_json)
