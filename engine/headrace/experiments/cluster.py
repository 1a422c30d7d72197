"""Running jobs on a Dask cluster."""

import os
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from typing import Any

from headrace.errors import HeadraceError, InputError
from headrace.experiments.extras import import_extra
from headrace.experiments.jobs import Order, Report, Stopped, fulfil
from headrace.experiments.worker import WorkerLost

_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 2
_MAX_LANES = 512


class Cluster:
    """A connection to a scheduler, whose workers must have this version of Headrace."""

    def __init__(self, address: str) -> None:
        self.dask = import_extra("distributed", "cluster")
        try:
            self.client = self.dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from error
        # Dask cannot interrupt a running task, so ours watch for this event.
        self.stop_signal = f"headrace-stop-{os.urandom(8).hex()}"
        self._threads, self._counted = 0, -float("inf")

    def lanes(self) -> int:
        """Two for each thread, so that the next jobs are at hand when one ends."""
        if time.monotonic() - self._counted > _RECOUNT_SECONDS:
            try:
                self._threads = sum(self.client.nthreads().values())
            except OSError as error:
                raise HeadraceError(f"lost the Dask scheduler: {error}") from error
            self._counted = time.monotonic()
        return max(1, min(2 * self._threads, _MAX_LANES))

    def hire(self) -> "ClusterWorker":
        return ClusterWorker(self)

    def close(self, *, interrupted: bool) -> None:
        if interrupted and self.client.status == "running":
            self.dask.Event(self.stop_signal, client=self.client).set()
        self.client.close()


class ClusterWorker:
    """Submits one task at a time. Dask itself runs a killed worker's tasks again."""

    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._interrupted = False

    def await_ready(self) -> None:
        pass

    def perform(self, orders: Sequence[Order]) -> Iterator[Report]:
        from headrace import __version__

        cluster = self._cluster
        # A single object, or Dask would search the list for futures.
        task = _Task(orders, cluster.stop_signal, __version__)
        future = cluster.client.submit(task, pure=False, key=f"headrace-{os.urandom(8).hex()}")
        try:
            while not future.done():
                if self._interrupted:
                    raise WorkerLost
                time.sleep(0.005)
            yield from future.result()
        except (cluster.dask.KilledWorker, CancelledError) as error:
            raise WorkerLost from error
        except ImportError as error:
            raise InputError(f"the cluster's workers need Headrace installed: {error}") from error
        finally:
            future.release()

    def interrupt(self) -> None:
        self._interrupted = True

    def close(self) -> None:
        pass


class _Task:
    def __init__(self, orders: Sequence[Order], stop_signal: str, version: str) -> None:
        self.orders, self.stop_signal, self.version = orders, stop_signal, version

    def __call__(self) -> list[Report]:
        from headrace import __version__

        if __version__ != self.version:
            raise InputError(f"the cluster has Headrace {__version__}, and this is {self.version}")
        stop: Any = import_extra("distributed", "cluster").Event(self.stop_signal)
        reports: list[Report] = []

        def send(report: Report) -> None:
            if report.finished:
                reports.append(report)
            if not report.last and stop.is_set():
                raise Stopped

        try:
            fulfil(self.orders, send)
        except Stopped:
            return []
        return reports
