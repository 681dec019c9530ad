"""The same seed gives the same result, wherever the futures are played."""

import os
import subprocess
import sys

import pytest
from distributed import Client, LocalCluster

from demesne import Forecaster, Refusal
from demesne.forecast import workers
from tests.waiting import HANG


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(workers, "LARGEST_BATCH", 600)
    monkeypatch.setattr(workers, "BATCH_SECONDS", HANG)  # so that the size alone decides
    monkeypatch.setattr(workers, "CLUSTER_PATIENCE", HANG)


def test_any_number_of_workers_gives_the_same(last_cow, monkeypatch):
    def results(count):
        forecaster = Forecaster(last_cow, turns=12, runs=400, seed=7, workers=count, goals=["cattle > 4"])
        return forecaster.compare("done", "loot=two") if count == 3 else forecaster.forecast()

    shared = [results(2), results(3)]
    monkeypatch.undo()
    alone = Forecaster(last_cow, turns=12, runs=400, seed=7, goals=["cattle > 4"])
    assert shared == [alone.forecast(), alone.compare("done", "loot=two")]


def test_progress_is_reported_and_can_cancel(glen):
    seen = []

    def watch(done, total):
        seen.append((done, total))
        if done > 100:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Forecaster(glen, runs=10**7, progress=watch).forecast()
    assert seen == sorted(set(seen))
    assert len(seen) > 3
    assert seen[-1][0] < 200
    assert seen[-1][1] == 10**7


@pytest.fixture
def scheduler():
    with LocalCluster(n_workers=0, host="127.0.0.1", scheduler_port=0, dashboard_address="127.0.0.1:0") as cluster:
        yield cluster.scheduler_address


def test_a_cluster_gives_the_same_although_a_worker_is_killed(glen, scheduler):
    command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler, "--host", "127.0.0.1"]
    command += ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    victim, survivor = (subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) for _ in range(2))
    killed_at = []

    def kill_midway(done, total):
        if done > total / 3 and not killed_at:
            victim.kill()
            killed_at.append(done)

    try:
        with Client(scheduler, timeout=HANG) as client:
            client.wait_for_workers(2, timeout=HANG)
            shared = Forecaster(glen, runs=1000, seed=7, cluster=scheduler, progress=kill_midway).forecast()
            assert len(client.nthreads()) == 1
    finally:
        for worker in (victim, survivor):
            worker.kill()
            worker.wait()
    assert killed_at[0] < 500
    assert shared == Forecaster(glen, runs=1000, seed=7).forecast()


def test_a_cluster_with_no_workers_is_refused(glen, scheduler):
    with pytest.raises(Refusal, match="has no workers"):
        Forecaster(glen, runs=100, cluster=scheduler).forecast()
