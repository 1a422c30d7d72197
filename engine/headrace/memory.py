"""Keeping Python's garbage collector from looking where there is nothing to find."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# New objects between collections. At Python's usual figure a short replication is scanned while
# it is still alive, and then lingers among the old.
_YOUNG_OBJECTS = 5_000


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that makes many objects and no garbage, which would be scanned over and over."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def clearing_up() -> Iterator[None]:
    """For a replication. Freed as it ends, its memory is still in the cache for the next."""
    young, *older = gc.get_threshold()
    if is_raised := 0 < young < _YOUNG_OBJECTS:
        gc.set_threshold(_YOUNG_OBJECTS, *older)
    try:
        yield
        gc.collect(0)
    finally:
        if is_raised:
            gc.set_threshold(young, *older)


def settle_collector() -> None:
    """For a process of our own, once it has started: all that it holds will last until exit."""
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS)
    gc.enable()
