"""A numpy generator straight from a hash, at a third of the cost of a SeedSequence."""

from typing import Any, Final

import numpy as np
from mypy_extensions import mypyc_attr
from numpy.random import PCG64, Generator
from numpy.random.bit_generator import ISeedSequence

_LITTLE_ENDIAN: Final = np.dtype("<u8")


@mypyc_attr(native_class=False)
class _Digest(ISeedSequence):
    def __init__(self, digest: bytes) -> None:
        self.digest = digest

    def generate_state(self, n_words: int, dtype: Any = np.uint64) -> Any:
        return np.asarray(np.frombuffer(self.digest, _LITTLE_ENDIAN, n_words), dtype)


def generator(digest: bytes) -> Generator:
    """The generator whose state is these 32 well-mixed bytes."""
    seed: Any = _Digest(digest)
    return Generator(PCG64(seed))
