"""Forecasts, run away from the requests. Each person has their latest, until the app stops."""

import logging
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

from msgspec import Struct

from demesne.errors import Refusal
from demesne.forecast.ranking import Comparison
from demesne.forecast.results import Forecast

AT_ONCE = 3  # so that one long forecast does not keep the next person waiting


class _Cancelled(Exception):
    pass


class ForecastJob(Struct):
    status: Literal["running", "finished", "refused", "cancelled"] = "running"
    done: int = 0
    total: int = 0  # futures; 0 while it waits its turn
    stamp: str = ""  # of the view that it started from
    forecast: Forecast | None = None
    comparison: Comparison | None = None
    detail: str = ""  # why it was refused

    @property
    def busy(self) -> bool:
        return self.status == "running"

    def progress(self, done: int, total: int) -> None:
        if self.status == "cancelled":
            raise _Cancelled
        self.done, self.total = done, total

    def cancel(self) -> None:
        if self.busy:
            self.status = "cancelled"


class ForecastJobs:
    def __init__(self) -> None:
        self._runner = ThreadPoolExecutor(AT_ONCE, "forecast")
        self.latest: dict[Hashable, ForecastJob] = {}

    def start(self, owner: Hashable, job: ForecastJob, work: Callable[[], Forecast | Comparison]) -> None:
        if earlier := self.latest.get(owner):
            earlier.cancel()
        self.latest[owner] = job
        self._runner.submit(_run, job, work)

    def stop(self) -> None:
        for job in list(self.latest.values()):
            job.cancel()
        self._runner.shutdown(cancel_futures=True)


def _run(job: ForecastJob, work: Callable[[], Forecast | Comparison]) -> None:
    try:
        job.progress(0, 0)
        result = work()
    except _Cancelled:
        return
    except Refusal as refusal:
        job.detail, job.status = str(refusal), "refused"
    except Exception:
        logging.getLogger("demesne").exception("A forecast failed")
        job.detail, job.status = "The forecast failed. That is a fault of ours.", "refused"
    else:
        job.forecast, job.comparison = (result, None) if isinstance(result, Forecast) else (None, result)
        job.status = "finished"
