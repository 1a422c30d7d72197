"""What a schedule's rules cover on the wall clock, before any time zone comes into it.

Wall time is microseconds from the midnight that begins day 0 of `date.toordinal()`.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from math import lcm
from typing import NamedTuple

from headrace import limits
from headrace.calendars.rules import CycleDays, Dates, Days, Moment, Rule
from headrace.calendars.spans import Span, clipped, merged, without
from headrace.calendars.timebase import DAY, HOUR, SECOND

BLOCK_DAYS = 64  # rules are laid out, and remembered, this many days at a time

_LONGEST_PERIOD = 7 * limits.CYCLE_DAYS
_LONGEST_BREAK = 4 * HOUR  # a longer one, or the end of a day's work, separates working days


class Rotation(NamedTuple):
    start: date
    days: int


@dataclass(frozen=True, eq=False)
class Pattern:
    """The `active` rules, or all time without any, less the `excepted` ones.

    A Moment covers one microsecond, which lets an event be a pattern too.
    """

    active: "tuple[Rule | Moment | Pattern, ...] | None" = None
    excepted: "tuple[Rule | Pattern, ...]" = ()
    first: date | None = None
    last: date | None = None
    rotation: Rotation | None = None
    _blocks: dict[int, list[Span]] = field(default_factory=dict, init=False, repr=False)

    def block(self, index: int) -> list[Span]:
        if index not in self._blocks:
            self._blocks[index] = self._lay_out(index)
        return self._blocks[index]

    def spans(self, first_day: int, end_day: int) -> list[Span]:
        blocks = range(first_day // BLOCK_DAYS, (end_day - 1) // BLOCK_DAYS + 1)
        spans = merged(span for index in blocks for span in self.block(index))
        return clipped(spans, first_day * DAY, end_day * DAY)

    @cached_property
    def dated(self) -> tuple[int, int] | None:
        """The first and last day that it names. Before and after them it only repeats."""
        days = [day.toordinal() for day in (self.first, self.last) if day]
        for part in self._parts:
            if isinstance(part, Pattern):
                days += part.dated or ()
            elif isinstance(part.days, Dates):
                days += (part.days.first.toordinal(), part.days.last.toordinal())
        return (min(days), max(days)) if days else None

    @cached_property
    def period(self) -> int:
        """The days after which its weekdays and rotations repeat."""
        others = (part.period for part in self._parts if isinstance(part, Pattern))
        return lcm(7, self.rotation.days if self.rotation else 1, *others)

    @cached_property
    def settled_day(self) -> int | None:
        """A day from which it never changes, or None if it goes on changing."""
        if self.last:
            return self.last.toordinal() + 1
        if self.period > _LONGEST_PERIOD:
            return None
        day = self.dated[1] + 2 if self.dated else 1
        end = day + self.period
        return day if self.spans(day, end) in ([], [(day * DAY, end * DAY)]) else None

    def average_day(self, from_day: int) -> int:
        """The active time of an ordinary working day: holidays and one-off dates don't count.

        A shift counts for the day on which it begins, however its rules are written.
        """
        regular = self._regular()
        first, last = regular.dated or (from_day, from_day)
        period = min(regular.period, _LONGEST_PERIOD)
        start = first - period if first < from_day - 366 else min(first, from_day)
        end = start + period * (min(last - start, _LONGEST_PERIOD) // period + 1)
        spans = regular.spans(start - period, end + period)
        spells = [
            spell for spell in merged(spans, _LONGEST_BREAK) if start * DAY <= spell[0] < end * DAY
        ]
        if not spells:  # it never stops for long, or never starts
            return _length(clipped(spans, start * DAY, end * DAY)) // (end - start)
        days = {begin // DAY + n for begin, stop in spells for n in range(-((begin - stop) // DAY))}
        return _length(clipped(spans, spells[0][0], spells[-1][1])) // len(days)

    def _regular(self) -> "Pattern":
        active = self.active and (tuple(filter(_recurs, self.active)) or self.active)
        excepted = tuple(filter(_recurs, self.excepted))
        return replace(self, active=active, excepted=excepted, first=None, last=None)

    @property
    def _parts(self) -> "tuple[Rule | Moment | Pattern, ...]":
        return (*(self.active or ()), *self.excepted)

    def _lay_out(self, index: int) -> list[Span]:
        low, high = index * BLOCK_DAYS * DAY, (index + 1) * BLOCK_DAYS * DAY
        if self.first:
            low = max(low, self.first.toordinal() * DAY)
        if self.last:
            high = min(high, (self.last.toordinal() + 1) * DAY)
        wanted, unwanted = (merged(self._cover(parts, index)) for parts in self._by_block)
        return without(
            clipped([(low, high)] if self.active is None else wanted, low, high), unwanted
        )

    @cached_property
    def _by_block(self) -> "tuple[_Filed, _Filed]":
        return _filed(self.active or ()), _filed(self.excepted)

    def _cover(self, parts: "_Filed", index: int) -> Iterator[Span]:
        # Hours that begin the day before the block may reach into it.
        days = range(index * BLOCK_DAYS - 1, (index + 1) * BLOCK_DAYS)
        for part in (*parts.get(None, ()), *parts.get(index, ())):
            if isinstance(part, Pattern):
                yield from part.block(index)
                continue
            if isinstance(part, Rule):
                start, end = part.start * SECOND, part.end * SECOND
            else:
                start, end = part.at * SECOND, part.at * SECOND + 1
            for day in self._matching(part.days, days):
                yield (day * DAY + start, day * DAY + end)

    def _matching(self, wanted: Days, days: range) -> Iterable[int]:
        if isinstance(wanted, Dates):
            first, last = wanted.first.toordinal(), wanted.last.toordinal()
            return range(max(first, days.start), min(last + 1, days.stop))
        if isinstance(wanted, CycleDays):
            start, length = self.rotation or (date.min, 1)
            return [day for day in days if (day - start.toordinal()) % length + 1 in wanted.days]
        return [day for day in days if (day - 1) % 7 in wanted.days]


_Filed = dict[int | None, list[Rule | Moment | Pattern]]


def _filed(parts: Iterable[Rule | Moment | Pattern]) -> _Filed:
    """Holidays by the blocks that they touch, and all else under None, for every block."""
    filed: _Filed = {}
    for part in parts:
        blocks = range(0)
        if not isinstance(part, Pattern) and isinstance(part.days, Dates):
            first, last = part.days.first.toordinal(), part.days.last.toordinal() + 1
            blocks = range(first // BLOCK_DAYS, last // BLOCK_DAYS + 1)
        for index in blocks if 1 <= len(blocks) <= 2 else [None]:
            filed.setdefault(index, []).append(part)
    return filed


def _recurs(part: Rule | Moment | Pattern) -> bool:
    if isinstance(part, Pattern):
        return part.settled_day is None or part.dated is None
    return not isinstance(part.days, Dates)


def _length(spans: list[Span]) -> int:
    return sum(end - start for start, end in spans)
