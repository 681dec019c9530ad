"""The command line."""

import io
import os
import sys

# Each adds its commands to the app.
from demesne.cli import files, forecasts, history, overrides, play, reference, serve  # noqa: F401
from demesne.cli.app import app
from demesne.cli.output import clean
from demesne.errors import Refusal


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="demesne")
    except Refusal as refusal:
        sys.exit(clean(str(refusal)))
    except Exception as error:
        if os.environ.get("DEMESNE_DEBUG"):
            raise
        sys.exit(
            clean(f"Demesne failed ({type(error).__name__}: {error}). That is a fault of ours, and worth reporting.")
            + " Set DEMESNE_DEBUG=1 for the details."
        )
