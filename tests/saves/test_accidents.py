"""Real processes, killed or starved while they write."""

import itertools
import multiprocessing
import os
import shutil
import tempfile
import time
from pathlib import Path
from random import Random

import pytest

from demesne import Campaign, Note, Play, Refusal, SetValues
from demesne.campaign.limits import LONGEST
from tests.saves.files import cattle

resource = pytest.importorskip("resource", reason="These need fork, signals and limits.")
forking = multiprocessing.get_context("fork")
NOBODY = 65534


def write_for_ever(path, first, finished):
    campaign = Campaign(path)
    for number in itertools.count(first):
        # A long reason makes the file grow, so that new pages are written as well as old ones.
        campaign.apply(SetValues({"cattle": number, "target": ""}, why=Random(number).randbytes(LONGEST // 2).hex()))
        finished.value = number


@pytest.fixture
def on_disk(glen):
    """`tmp_path` may be in memory, where a write is over before it can be interrupted."""
    with tempfile.TemporaryDirectory() as folder:
        yield Campaign(shutil.copy(glen.path, folder))


def test_killed_in_mid_write_it_opens_at_the_last_finished_command(on_disk):
    glen = on_disk
    rng, journal, kills = Random(1), Path(f"{glen.path}-journal"), 0
    while kills < 200:
        finished = forking.RawValue("q", cattle(glen))
        writer = forking.Process(target=write_for_ever, args=(glen.path, finished.value + 1, finished))
        writer.start()
        while writer.is_alive() and not journal.exists():
            time.sleep(0.0002)
        time.sleep(rng.random() * 0.004)
        assert writer.is_alive()
        writer.kill()
        writer.join()
        kills += journal.exists()
        # The kill may have come between a command's end and the writer's saying so.
        assert cattle(Campaign(glen.path)) in (finished.value, finished.value + 1)
        journal.unlink(missing_ok=True)  # one that was never filled, which SQLite ignores
    assert glen.check() == []


def in_a_process(prepare, path):
    """What a turn is refused with, after `prepare` has spoilt things for that process."""

    def play(said):
        prepare()
        try:
            Campaign(path).apply(Play(30, auto=True))
            said.send("")
        except Refusal as refusal:
            said.send(str(refusal))

    heard, said = forking.Pipe(duplex=False)
    process = forking.Process(target=play, args=(said,))
    process.start()
    process.join()
    assert process.exitcode == 0
    return heard.recv()


@pytest.mark.parametrize("room", [0, 2_000, 8_000])
def test_a_full_disk_loses_nothing(glen, room):
    glen.apply(Play(2, auto=True))
    before, limit = glen.view().as_json(), glen.path.stat().st_size + room
    refusal = in_a_process(lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)), glen.path)
    assert refusal == f"Cannot use {glen.path}: the disk gave an error, and may be full. Nothing was changed."
    assert (glen.view().as_json(), glen.check()) == (before, [])


@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o444, 0o777), (0o666, 0o555)])
def test_a_read_only_file_or_folder_loses_nothing(glen, file_mode, folder_mode):
    glen.apply(Play(auto=True))  # so that the process has nothing left to import
    with tempfile.TemporaryDirectory() as folder:
        path = Path(shutil.copy(glen.path, folder))
        path.chmod(file_mode)
        path.parent.chmod(folder_mode)
        # Nothing is read-only for root.
        refusal = in_a_process(lambda: os.geteuid() or os.setuid(NOBODY), path)
        assert refusal == f"Cannot use {path}: it or its folder is read-only. Nothing was changed."
        assert path.read_bytes() == glen.path.read_bytes()
        assert Campaign(path).view().turn == 1


def take_notes(path, writer):
    for number in range(25):
        Campaign(path).apply(Note(f"{writer}.{number}"))


def test_writers_at_once_lose_no_command(glen):
    writers = [forking.Process(target=take_notes, args=(glen.path, writer)) for writer in range(4)]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    notes = [entry.lines[0].text.split()[-1] for entry in glen.log() if entry.title == "Note"]
    assert sorted(notes) == sorted(f"{writer}.{number}" for writer in range(4) for number in range(25))
    assert [writer.exitcode for writer in writers] == [0] * 4
