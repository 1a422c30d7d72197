"""The largest of some amounts that come and go."""

from heapq import heappop, heappush
from typing import Final, final

from mypy_extensions import i64


@final
class Sizes:
    """While the amounts are all alike, as they mostly are, only `count` changes."""

    def __init__(self) -> None:
        self.largest = 0.0
        self.count: i64 = 0  # of the largest
        self.smaller: Final[dict[float, int]] = {}  # how many there are of each
        self.heap: list[float] = []  # those, negated, and some that have since gone

    def add(self, size: float) -> None:
        if size == self.largest:
            self.count += 1
        elif size < self.largest:
            self._add_smaller(size, 1)
        else:
            if self.count > 0:
                self._add_smaller(self.largest, self.count)
            self.largest, self.count = size, 1

    def remove(self, size: float) -> None:
        if size < self.largest:
            left = self.smaller.pop(size) - 1
            if left > 0:
                self.smaller[size] = left
            return
        self.count -= 1
        while self.count == 0 and self.smaller:
            self.largest = -heappop(self.heap)
            self.count = self.smaller.pop(self.largest, 0)
        if self.count == 0:
            self.largest = 0.0

    def _add_smaller(self, size: float, count: int) -> None:
        if len(self.heap) > 2 * len(self.smaller) + 8:
            self.heap = sorted([-each for each in self.smaller])
        if size not in self.smaller:
            heappush(self.heap, -size)
        self.smaller[size] = self.smaller.get(size, 0) + count
