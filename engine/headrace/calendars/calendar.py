"""Schedules and events in model time.

Wall time maps to model time without ever going backwards, so rules can be combined on the wall
clock and only the result has to be placed in the time zone.
"""

from datetime import date, datetime
from functools import cached_property

from headrace.calendars.pattern import BLOCK_DAYS, Pattern
from headrace.calendars.spans import Span, clipped, merged
from headrace.calendars.timebase import DAY, TICK, Timebase

# Blocks whose days, and their neighbours in any zone, Python's dates can hold.
_BLOCKS = range(1, date.max.toordinal() // BLOCK_DAYS - 1)


class _Placed:
    """A pattern in a time zone. It remembers what it works out, for every replication."""

    def __init__(self, timebase: Timebase, pattern: Pattern) -> None:
        self.timebase = timebase
        self.pattern = pattern
        self._start_day = timebase.date(0).toordinal()

    @cached_property
    def settled(self) -> int | None:
        """A tick from which nothing changes any more, or None if it recurs for ever."""
        day = self.pattern.settled_day
        return None if day is None else max(0, self._ticks(max(day, self._start_day) * DAY))

    def _ticks(self, wall: int) -> int:
        return self.timebase.ticks(datetime.min + (wall - DAY) * TICK)

    def _blocks_around(self, start: int, end: int) -> range:
        # The margins allow for the start's time of day, and for a zone that has skipped a day.
        first = (self._start_day + start // DAY - 2) // BLOCK_DAYS
        last = (self._start_day + end // DAY + 3) // BLOCK_DAYS
        return range(max(first, _BLOCKS.start), min(last + 1, _BLOCKS.stop))


class Calendar(_Placed):
    """A schedule's active time."""

    def __init__(self, timebase: Timebase, pattern: Pattern) -> None:
        super().__init__(timebase, pattern)
        self._blocks: dict[int, list[Span]] = {}

    def intervals(self, start: int, end: int) -> list[Span]:
        """The active time within [start, end), merged and in order."""
        settled = self.settled
        if settled is None or end <= settled + 1:
            return clipped(self._spans(start, end), start, end)
        spans = clipped(self._spans(min(start, settled), settled), start, settled)
        if clipped(self._spans(settled, settled), settled, settled + 1):
            spans.append((max(start, settled), end))
        return merged(spans)

    @cached_property
    def average_day(self) -> int:
        """The ticks in one of its working days; 0 if it is never active."""
        return self.pattern.average_day(self._start_day)

    def _spans(self, start: int, end: int) -> list[Span]:
        blocks = self._blocks_around(start, end)
        return merged(span for index in blocks for span in self._block(index))

    def _block(self, index: int) -> list[Span]:
        if index not in self._blocks:
            spans = self.pattern.block(index)
            self._blocks[index] = [(self._ticks(start), self._ticks(end)) for start, end in spans]
        return self._blocks[index]


class Occurrences(_Placed):
    """The moments at which an event occurs."""

    def __init__(self, timebase: Timebase, pattern: Pattern) -> None:
        super().__init__(timebase, pattern)
        self._blocks: dict[int, list[int]] = {}

    def between(self, start: int, end: int) -> list[int]:
        """Those within [start, end), in order. Times that the clocks skip together occur once."""
        last = end if self.settled is None else min(end, self.settled)
        blocks = map(self._block, self._blocks_around(start, last))
        return sorted({tick for block in blocks for tick in block if start <= tick < end})

    def _block(self, index: int) -> list[int]:
        if index not in self._blocks:
            self._blocks[index] = [self._ticks(start) for start, _ in self.pattern.block(index)]
        return self._blocks[index]
