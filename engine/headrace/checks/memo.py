"""Work carried from one check to the next, so that a keystroke costs only what it changed."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    """Remembers what this check and the one before it used, and nothing older."""

    def __init__(self) -> None:
        self._current: dict[Hashable, Any] = {}
        self._previous: dict[Hashable, Any] = {}

    def get(self, key: Hashable, compute: Callable[..., T], *arguments: Any) -> T:
        current = self._current
        if key not in current:
            current[key] = self._previous[key] if key in self._previous else compute(*arguments)
        value: T = current[key]
        return value

    def begin_check(self) -> None:
        self._previous, self._current = self._current, {}


MEMO = Memo()
