"""Shares futures out: to this process, to one a core, or to a Dask cluster."""

import itertools
import os
import signal
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import closing, contextmanager
from dataclasses import dataclass

from demesne.errors import Refusal
from demesne.forecast.futures import Futures, Job, play_futures
from demesne.forecast.tally import Tally

Progress = Callable[[int, int], object]

SAMPLE = 8  # futures of each job, played here to learn how long one takes
BATCH_SECONDS = 0.25  # short enough for a lively progress bar and a prompt Ctrl-C
LARGEST_BATCH = 25_000  # turns, whose figures are all held until the batch is counted
WORTH_SHARING = 2.0  # seconds of work; less is over before other processes have started
CLUSTER_PATIENCE = 10  # seconds


@dataclass(frozen=True)
class Workers:
    count: int | None = 1  # None for one a core, if the work is long enough
    cluster: str = ""
    progress: Progress | None = None  # told how many futures are done, of how many; it may raise to cancel

    def run(self, jobs: list[Job], runs: int) -> list[Tally]:
        """Futures 1 to `runs` of every job."""
        started, sample = time.perf_counter(), range(1, min(runs, SAMPLE) + 1)
        here = [Futures(job) for job in jobs]
        tallies = [futures.tally for futures in here]
        for futures in here:
            futures.play(sample)
            self._report(tallies, runs * len(jobs))
        each = (time.perf_counter() - started) / (len(sample) * len(jobs))
        size = max(1, min(int(BATCH_SECONDS / max(each, 1e-9)), LARGEST_BATCH // jobs[0].turns))
        batches = (
            (place, range(first, min(first + size, runs + 1)))
            for first in range(sample.stop, runs + 1, size)
            for place in range(len(jobs))
        )
        count = self.count or (_cores() if each * runs * len(jobs) > WORTH_SHARING else 1)
        if count == 1 and not self.cluster:
            for place, numbers in batches:
                here[place].play(numbers)
                self._report(tallies, runs * len(jobs))
        else:
            with closing(self._share(jobs, batches, count)) as shared:
                for place, tally in shared:
                    tallies[place].merge(tally)
                    self._report(tallies, runs * len(jobs))
        return tallies

    def _report(self, tallies: list[Tally], total: int) -> None:
        if self.progress:
            self.progress(sum(tally.runs for tally in tallies), total)

    def _share(
        self, jobs: list[Job], batches: Iterator[tuple[int, range]], count: int
    ) -> Generator[tuple[int, Tally], None, None]:
        with _dask(self.cluster) if self.cluster else _processes(count) as (executor, capacity):
            running: dict[Future[Tally], int] = {}
            while True:
                # Only a few batches are out at a time, or their tallies would pile up.
                for place, numbers in itertools.islice(batches, max(0, 2 * capacity() - len(running))):
                    running[executor.submit(play_futures, jobs[place], numbers)] = place
                if not running:
                    return
                for finished in wait(running, return_when=FIRST_COMPLETED).done:
                    yield running.pop(finished), finished.result()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _processes(count: int) -> Iterator[tuple[Executor, Callable[[], int]]]:
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    # Spawning works alike on every system, and in a server with threads. Ctrl-C is the parent's to handle.
    pool = ProcessPoolExecutor(
        count, multiprocessing.get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN)
    )
    try:
        yield pool, lambda: count
    except BrokenExecutor:
        raise Refusal("A worker process died, or could not start. Try again with one worker.") from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _dask(address: str) -> Iterator[tuple[Executor, Callable[[], int]]]:
    try:
        from distributed import Client
    except ImportError:
        raise Refusal("A cluster needs Dask. Install Demesne with its extra: demesne[cluster].") from None
    try:
        client = Client(address, timeout=CLUSTER_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Refusal(f"Cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        if not client.nthreads():
            raise Refusal(f"The Dask scheduler at {address} has no workers.")
        yield client.get_executor(pure=False), lambda: max(1, sum(client.nthreads().values()))
