"""Runs the command line in this process."""

import json
import shlex
import sys

from demesne.cli import main


class Terminal:
    def __init__(self, capsys, monkeypatch):
        self.capsys, self.monkeypatch = capsys, monkeypatch

    def __call__(self, command, *more, exits=0):
        """Returns standard output, or standard error if the command is expected to fail."""
        self.monkeypatch.setattr(sys, "argv", ["demesne", *shlex.split(command), *map(str, more)])
        try:
            main()
        except SystemExit as stop:
            # Python itself prints a message given to sys.exit, and exits with 1.
            code, message = (1, stop.code) if isinstance(stop.code, str) else (stop.code, "")
        out, err = self.capsys.readouterr()
        assert code == exits, message or err
        return out if exits == 0 else err + message

    def json(self, command, *more):
        return json.loads(self(command, *more, "--json"))
