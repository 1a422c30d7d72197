"""Keeping Python's garbage collector from stalling a run."""

import gc

_USUAL = gc.get_threshold()
_NEVER = 1 << 30


def defer_full_collections(defer: bool) -> None:
    """A full collection stops the window for 0.1 s or more. Young objects are still collected."""
    gc.set_threshold(*_USUAL[:2], _NEVER if defer else _USUAL[2])
