"""The command line."""

import copy
import gc
import io
import os
import sys
from importlib import import_module

from typer import Typer

from demesne.cli.app import app
from demesne.cli.output import clean
from demesne.errors import Refusal

# Each adds its commands to the app. The most used come first.
MODULES = ("play", "history", "overrides", "reference", "forecasts", "files", "packs", "serve")


def app_for(command: str = "") -> Typer:
    """An app of that command alone, which starts sooner; or, if there is no such command, of them all."""
    for module in MODULES:
        import_module(f"{__name__}.{module}")
        for each in app.registered_commands:
            if each.callback and command == (each.name or each.callback.__name__.replace("_", "-")):
                alone = copy.copy(app)
                alone.registered_commands = [each]
                return alone
    return app


def main() -> None:
    gc.set_threshold(50_000)  # nearly all that start-up makes is kept, so collecting then is wasted
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app_for(*sys.argv[1:2])(prog_name="demesne")
    except Refusal as refusal:
        sys.exit(clean(str(refusal)))
    except Exception as error:
        if os.environ.get("DEMESNE_DEBUG"):
            raise
        sys.exit(
            clean(f"Demesne failed ({type(error).__name__}: {error}). That is a fault of ours, and worth reporting.")
            + " Set DEMESNE_DEBUG=1 for the details."
        )
