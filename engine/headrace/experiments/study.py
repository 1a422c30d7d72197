"""Any study in the background, for callers that must stay responsive."""

import threading
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from headrace.experiments.runner import Progress
from headrace.results import Outcome

T = TypeVar("T")


class Study(Generic[T]):
    """`Study(run, model, replications=20)` starts at once; `poll` it, then take its `result`.

    Its thread only hands out jobs: all simulating is done by worker processes.
    """

    def __init__(self, function: Callable[..., T], /, *arguments: Any, **keywords: Any) -> None:
        self.progress = Progress()
        self._cancelled = threading.Event()
        self._outcome: T | None = None
        self._error: Exception | None = None
        keywords |= {"progress": self._note, "cancel": self._cancelled.is_set, "in_process": False}
        self._thread = threading.Thread(
            target=self._work, args=(function, arguments, keywords), daemon=True
        )
        self._thread.start()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    def poll(self) -> bool:
        """Whether it is over, and its workers have ended."""
        return not self._thread.is_alive()

    def cancel(self) -> None:
        """Stop soon, keeping the replications that have finished."""
        self._cancelled.set()

    def close(self) -> None:
        """Cancel, and wait until no worker is left."""
        self.cancel()
        self._thread.join()

    def result(self) -> T | None:
        """Wait for the outcome, or raise the study's error. None if nothing had finished."""
        self._thread.join()
        if self._error:
            raise self._error
        outcome = self._outcome
        return None if isinstance(outcome, Outcome) and outcome.is_empty else outcome

    def _note(self, progress: Progress) -> None:
        self.progress = progress

    def _work(self, function: Callable[..., T], arguments: Any, keywords: Any) -> None:
        try:
            self._outcome = function(*arguments, **keywords)
        except Exception as error:
            self._error = error
