"""Workers that are copies of this process, and so start at once with its models ready to run."""

import contextlib
import gc
import os
import signal
import sys
import threading
from collections.abc import Mapping

from headrace.checks import Model
from headrace.experiments.jobs import inherit
from headrace.experiments.worker import WorkerProcess, serve


def can_fork() -> bool:
    """Only with one thread: a copy has no others, so any lock that they held would stay held.

    The system libraries of macOS are unsafe to copy even then.
    """
    try:
        return sys.platform == "linux" and len(os.listdir("/proc/self/task")) == 1
    except OSError:
        return False


def fork_workers(count: int, models: Mapping[bytes, Model]) -> list[WorkerProcess]:
    """As many as the system allows. `models` are by their parcels."""
    workers = []
    with contextlib.suppress(OSError):
        for _ in range(count):
            workers.append(WorkerProcess(_Copy(models)))
    return workers


class _Copy:
    """As much of `subprocess.Popen` as a worker needs."""

    def __init__(self, models: Mapping[bytes, Model]) -> None:
        with contextlib.ExitStack() as theirs, contextlib.ExitStack() as ours:
            orders, to_orders = os.pipe()
            theirs.callback(os.close, orders)
            self.stdin = ours.enter_context(os.fdopen(to_orders, "wb"))
            from_reports, reports = os.pipe()
            theirs.callback(os.close, reports)
            self.stdout = ours.enter_context(os.fdopen(from_reports, "rb"))
            self._pid: int | None = os.fork()
            if self._pid == 0:
                try:
                    gc.disable()  # the caller's garbage is the caller's to finalize
                    _let_go_of_all_but(orders, reports)
                    inherit(models)
                    serve(orders, reports)
                finally:
                    os._exit(1)  # never back into the caller's code
            ours.pop_all()
        self._reaping = threading.Lock()  # a reaped process's number may go to another

    def kill(self) -> None:
        with self._reaping, contextlib.suppress(ProcessLookupError):
            if self._pid:
                os.kill(self._pid, signal.SIGKILL)

    def wait(self) -> None:
        with self._reaping, contextlib.suppress(ChildProcessError):
            pid, self._pid = self._pid, None
            if pid:
                os.waitpid(pid, 0)


def _let_go_of_all_but(*kept: int) -> None:
    """Leave the caller's terminal, signal handlers, files and locks on files to the caller."""
    os.setsid()
    signal.set_wakeup_fd(-1)
    for number in signal.valid_signals():
        if callable(signal.getsignal(number)):
            signal.signal(number, signal.SIG_DFL)
    # Not closed, since the caller's objects still know these numbers, and they would be reused.
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in {*map(int, os.listdir("/proc/self/fd"))} - {nowhere, *kept}:
        os.dup2(nowhere, descriptor)
