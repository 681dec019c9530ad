"""The backup that every command keeps up to date."""

import multiprocessing
import os
import shutil
import signal
import sqlite3
from contextlib import closing

import pytest

from demesne import Campaign, Draft, Note, Play, Redo, Refusal, SetValues, Undo
from demesne.campaign.storage import backups, mirror, restoring, store
from tests.saves.files import cattle, tamper

forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="It needs fork and signals.")


def contents(path):
    with closing(sqlite3.connect(path)) as database:
        return sorted(line for line in database.iterdump() if "'mirrors'" not in line)


def is_mirrored(campaign):
    return contents(mirror.path_of(campaign.path)) == contents(campaign.path)


@pytest.fixture
def copies(monkeypatch):
    """The files that have been written whole."""
    made, new_file = [], store.new_file
    monkeypatch.setattr(store, "new_file", lambda path: made.append(path.name) or new_file(path))
    return made


@pytest.mark.parametrize("system", ["kingdom", "colony", "charter", "settlement", "enterprise"])
def test_four_quick_turns_and_a_note_outlive_the_file(start, system):
    campaign = start(system)
    for command in (*[Play(auto=True)] * 4, Note("The last word")):
        campaign.apply(command)
    state, log = campaign.view().state, campaign.log()
    campaign.path.write_bytes(campaign.path.read_bytes()[:9000])
    restoring.restore(campaign.path)
    assert (campaign.view().turn, campaign.view().state, campaign.log()[:-1], campaign.check()) == (4, state, log, [])


def test_it_follows_every_command_without_copying_the_campaign(glen, copies):
    glen.apply(Play(auto=True))
    copies.clear()
    for command in (Play(3, auto=True), Undo(), Redo(), Note("Hm"), Draft("raid", {"target": "blue"}), Undo(to_turn=1)):
        glen.apply(command)
        assert is_mirrored(glen)
    assert copies == []


@pytest.mark.parametrize(
    "statements",
    [
        ["UPDATE ledger SET status = 'dropped', entry = x'00' WHERE id % 2"],
        ["DELETE FROM ledger"],
        ["UPDATE ledger SET id = id + 1000"],
        ["REPLACE INTO aside VALUES ('a', 0, '1')", "REPLACE INTO aside VALUES ('a', 0, '2')"],
        ["INSERT INTO aside VALUES ('a', 0, '1')", "DELETE FROM aside WHERE name = 'a'"],
        ["SAVEPOINT s", "DELETE FROM present", "ROLLBACK TO s"],
    ],
)
def test_it_follows_whatever_a_transaction_writes(glen, statements):
    glen.apply(Play(2, auto=True))
    for statement in (statements, *([each] for each in statements if "aside" in each)):
        with store.transaction(glen.path, write=True) as saved:
            for each in statement:
                saved.database.execute(each)
        assert is_mirrored(glen)


def test_a_refused_command_leaves_it_alone(glen):
    glen.apply(Play(auto=True))
    before = mirror.path_of(glen.path).read_bytes()
    with pytest.raises(Refusal):
        glen.apply(SetValues({"cattle": 5, "unicorns": 1}))
    assert mirror.path_of(glen.path).read_bytes() == before


def test_it_takes_in_what_another_program_wrote(glen):
    glen.apply(Play(auto=True))
    written = glen.path.stat().st_mtime_ns
    tamper(glen.path, "UPDATE campaign SET seed = '7'")
    os.utime(glen.path, ns=(written + 10**10,) * 2)
    glen.apply(Play(auto=True))
    assert is_mirrored(glen)
    assert not any(backup.before for backup in backups.backups(glen.path))


def test_a_file_replaced_by_an_older_copy_does_not_take_the_newer_turns_with_it(glen):
    glen.apply(Play(auto=True))
    older = glen.path.read_bytes()
    glen.apply(Play(4, auto=True))
    glen.path.write_bytes(older)
    glen.apply(SetValues({"cattle": 50}))
    assert is_mirrored(glen)
    (kept,) = [backup for backup in backups.backups(glen.path) if backup.before == "replacement"]
    assert (Campaign(kept.path).view().turn, Campaign(kept.path).check()) == (5, [])


def test_a_copy_of_the_same_size_and_time_is_told_apart(glen, tmp_path):
    glen.apply(Play(auto=True))
    twin = Campaign(shutil.copy(glen.path, tmp_path / "twin"))
    glen.apply(SetValues({"cattle": 50}))
    twin.apply(SetValues({"cattle": 60}))
    was = glen.path.stat()
    shutil.copy(twin.path, glen.path)
    os.utime(glen.path, ns=(was.st_atime_ns, was.st_mtime_ns))
    assert glen.path.stat().st_size == was.st_size
    glen.apply(Note("On we go"))
    assert is_mirrored(glen)


@pytest.mark.parametrize(
    "spoil", [os.unlink, lambda path: os.truncate(path, 5000), lambda path: Campaign(path).apply(Note("A stray"))]
)
def test_it_is_made_afresh_if_it_is_lost_ruined_or_played_in(glen, spoil):
    glen.apply(Play(auto=True))
    spoil(mirror.path_of(glen.path))
    assert glen.apply(Play(auto=True)).notices == []
    assert is_mirrored(glen)


def in_processes(*jobs):
    processes = [multiprocessing.get_context("fork").Process(target=job) for job in jobs]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    return [process.exitcode for process in processes]


@forks
@pytest.mark.parametrize(("step", "saved"), [("follow", 40), ("mark", 50)])
def test_a_kill_between_the_two_files_leaves_both_sound(glen, step, saved):
    def killed():
        holder = mirror.Mirror if step == "follow" else mirror
        work = getattr(holder, step)

        def then_die(first, second):
            work(first, second)
            if step == "mark" or second.total_changes:
                os.kill(os.getpid(), signal.SIGKILL)

        setattr(holder, step, then_die)
        glen.apply(SetValues({"cattle": 50}))

    glen.apply(SetValues({"cattle": 40}))
    assert in_processes(killed) == [-signal.SIGKILL]
    latest = Campaign(mirror.path_of(glen.path))
    assert (cattle(glen), cattle(latest), latest.check()) == (saved, 40, [])
    glen.apply(Note("On we go"))
    assert is_mirrored(glen)
    assert not list(backups.folder(glen.path).glob("*-journal"))


@forks
def test_writers_at_once_keep_it_in_step(glen):
    glen.apply(Note("First"))
    assert in_processes(*[lambda: [glen.apply(Note("More")) for _ in range(15)]] * 3) == [0] * 3
    assert is_mirrored(glen)
    assert len(backups.backups(glen.path)) == 2  # it was never put away and made afresh
