"""Measures how a campaign file bears a long game, and how quickly `show` starts. docs/performance.md has the method.

Usage: python bench/saves.py [history | size | start]
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from verdicts import report

import demesne
from demesne import Campaign, Play, SetValues, Undo
from demesne.campaign import store

ROUNDS = 41
FOLDER = tempfile.TemporaryDirectory()
# No claims and no building, so that the kingdom stays as large as it is; and no Unrest can end it.
STILL = {
    f"limits.{size}.{allowance}": 0
    for size in (0, 11, 26)
    for allowance in ("claims", "improvements", "buildings", "settlements")
} | {"numbers.anarchy_unrest": 10**6, "numbers.hex_loss_unrest": 10**6}


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def history():
    """The older game is played for 900 turns more, and then put back to the younger one's state."""
    young = demesne.new("kingdom", Path(FOLDER.name, "young"), example="midgame", seed=1)
    young.apply(SetValues(STILL))
    young.apply(Play(100, auto=True))
    old = Campaign(shutil.copy(young.path, Path(FOLDER.name, "old")))
    old.apply(Play(900, auto=True))
    put_back(old, young)
    measures = {
        "Opening": lambda game: Campaign(game.path).view().sheet(),
        "Playing a turn": lambda game: game.apply(Play(auto=True)),
        "Undoing": lambda game: game.apply(Undo()),
    }
    rounds = [
        [seconds(lambda: work(old)) / seconds(lambda: work(young)) for work in measures.values()]  # noqa: B023
        for _ in range(ROUNDS)
    ]
    for measure, ratios in zip(measures, zip(*rounds, strict=True), strict=True):
        report(f"{measure} at 1,000 turns against 100", statistics.median(ratios), 1.5)


def put_back(game, to):
    """Events change even a kingdom that builds nothing. This way both games also meet the same dice."""
    with store.transaction(to.path) as theirs, store.transaction(game.path, write=True) as ours:
        ours.save(theirs.load())


def size():
    """A new kingdom that the steward grows for as long as it can."""
    game, sizes = demesne.new("kingdom", Path(FOLDER.name, "growing"), seed=1), [0]
    for _ in range(4):
        game.apply(Play(250, auto=True))
        sizes.append(game.path.stat().st_size / 1e6)
        print(f"(Turn {game.view().turn}, Size {game.view().stats['size']}: {sizes[-1]:.1f} MB.)")
    report("Growth in turns 751-1,000 against 251-500", (sizes[4] - sizes[3]) / (sizes[2] - sizes[1]), 1.5)
    report("MB of a kingdom at 1,000 turns", sizes[-1], 50)


def start():
    path = demesne.new("kingdom", Path(FOLDER.name, "shown"), seed=1).path

    def run(*arguments):
        return seconds(lambda: subprocess.run([sys.executable, *arguments], check=True, capture_output=True))

    libraries = "import typer, rich.console, rich.table, msgspec"
    ratios = [run("-m", "demesne", "show", path) / run("-c", libraries) for _ in range(ROUNDS)]
    report("`show` against importing Typer, Rich and msgspec", statistics.median(ratios), 2)


if __name__ == "__main__":
    for name in sys.argv[1:] or ("history", "size", "start"):
        globals()[name]()
