"""Runs the commands of docs/balance.md, which prints the figures that it quotes and redraws its charts."""

import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"


def commands():
    for block in re.findall(r"(?s)```sh\n(.*?)```", (DOCS / "balance.md").read_text(encoding="utf-8")):
        yield from block.replace("\\\n", " ").splitlines()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for command in commands():
            # With arguments, only the commands that hold one of them.
            wanted = any(word in command for word in sys.argv[1:] or [""])
            if wanted or command.startswith(("demesne new", "demesne set")):
                print(f"\n$ {command}", flush=True)
                subprocess.run([sys.executable, "-m", *shlex.split(command)], cwd=folder, check=True)
        for chart in Path(folder).glob("*.png"):
            shutil.copy(chart, DOCS / "images")
