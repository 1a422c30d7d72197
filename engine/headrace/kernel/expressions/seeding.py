"""A numpy generator straight from a hash, at a third of the cost of a SeedSequence."""

from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.random import PCG64, Generator
from numpy.random.bit_generator import ISeedSequence

# Made with `type`, since a compiled class cannot take part in an abstract base class.
_Digest: Any = type("Digest", (SimpleNamespace,), {})
ISeedSequence.register(_Digest)


def generator(digest: bytes) -> Generator:
    """The generator whose state is these 32 well-mixed bytes."""
    words = np.frombuffer(digest, "<u8").astype(np.uint64)
    return Generator(PCG64(_Digest(generate_state=lambda count, dtype: words)))
