"""Keeping Python's garbage collector from looking where there is nothing to find."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# New objects between collections. At Python's usual figure a short replication is scanned while
# it is still alive; far above this one, dead replications have left the processor's cache.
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


def settle_collector() -> None:
    """For a process of our own, once it has started: all that it holds will last until exit."""
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS)
    gc.enable()
