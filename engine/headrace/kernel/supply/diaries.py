"""Each unit's diary, and the sessions in which it can be booked."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from headrace.kernel.base.context import HORIZON, NEVER
from headrace.kernel.base.timeline import YEAR, Timeline
from headrace.kernel.core.station import Station
from headrace.kernel.core.units import Member, Unit

KEPT_FOR: Final[i64] = 604_800_000_000  # a past booking can be looked at for a week
LOOK_AHEAD: Final[i64] = 10 * YEAR  # sessions are taken to have ceased after so long without one


@final
class Sessions:
    """The spells in which some schedules are all active. With none, there is one, without end."""

    def __init__(self, timelines: list[Timeline]) -> None:
        self.timelines: Final = timelines

    def next_start(self, tick: i64) -> i64:
        """The first tick in a session from `tick` on, or NEVER."""
        give_up = min(tick + LOOK_AHEAD, HORIZON)
        before: i64 = -1
        while before < tick < give_up:
            before = tick
            for timeline in self.timelines:
                tick = timeline.first_active(tick, give_up)
        return tick if tick < give_up else NEVER

    def end_of(self, tick: i64) -> i64:
        """The end of the session that `tick` is in."""
        end = NEVER
        for timeline in self.timelines:
            end = min(end, timeline.spell_end(tick))
        return end

    def time_between(self, start: i64, end: i64) -> i64:
        """There are at most two schedules: a unit's and a step's."""
        if not self.timelines:
            return end - start
        first, last = self.timelines[0], self.timelines[-1]
        total: i64 = 0
        while start < end:
            until = min(first.next_change(start), end)
            if first.is_active(start):
                total += last.active_between(start, until)
            start = until
        return total

    def longest(self, since: i64, enough: i64) -> i64:
        """The length of the longest from `since` on, or of the first that is long `enough`."""
        longest: i64 = 0
        start = self.next_start(since)
        while start < min(since + LOOK_AHEAD, NEVER) and longest < enough:
            end = self.end_of(start)
            longest = max(longest, end - start)
            start = self.next_start(end)
        return longest


@final
class Booking:
    def __init__(self, diary: Diary, start: i64, end: i64, number: i64, step: str) -> None:
        self.diary: Final = diary
        self.start: Final = start
        self.end: Final = end
        self.number: Final = number  # the transaction's id
        self.step: Final = step


class DiaryListener:
    """Something that keeps its own list of a diary's free time."""

    def freed(self, booking: Booking) -> None:
        raise NotImplementedError


@final
class Diary:
    """One unit's bookings, in order. No two overlap."""

    def __init__(self, unit: Unit, diaries: Diaries) -> None:
        self.unit: Final = unit
        self.diaries: Final = diaries
        self.forgotten: Final[dict[Timeline | None, int]] = {}  # booked time, by a step's hours
        self.bookings: Final[list[Booking]] = []
        self.readers: Final[list[DiaryListener]] = []
        self.tidy_at: i64 = 0

    def add(self, booking: Booking, now: i64) -> None:
        if len(self.bookings) >= self.tidy_at:
            for hours in self.diaries.hours:
                self.forgotten[hours] = self.time_booked(hours, now - KEPT_FOR, False)
            del self.bookings[: self.ended_by(now - KEPT_FOR)]
            self.tidy_at = 2 * len(self.bookings) + 16
        if booking.end > booking.start:
            self.bookings.insert(self.ended_by(booking.start), booking)

    def cancel(self, booking: Booking) -> None:
        if booking.end > booking.start:
            del self.bookings[self.ended_by(booking.start)]
            for reader in self.readers:
                reader.freed(booking)

    def time_booked(self, hours: Timeline | None, until: i64, in_part: bool) -> i64:
        """Within a step's hours, since the warm-up. A slot under way may count `in_part`."""
        total: i64 = self.forgotten.get(hours, 0)
        for booking in self.bookings:
            if (booking.start if in_part else booking.end) > until:
                break
            start, end = max(booking.start, self.diaries.since), min(booking.end, until)
            if end > start:
                total += end - start if hours is None else hours.active_between(start, end)
        return total

    def ended_by(self, tick: i64) -> i64:
        """How many bookings end at or before `tick`, which is also the index of the next."""
        low: i64 = 0
        high: i64 = len(self.bookings)
        while low < high:
            middle = (low + high) >> 1
            if self.bookings[middle].end <= tick:
                low = middle + 1
            else:
                high = middle
        return low

    def between(self, start: i64, end: i64) -> list[Booking]:
        """Those that overlap [start, end)."""
        first = last = self.ended_by(start)
        while last < len(self.bookings) and self.bookings[last].start < end:
            last += 1
        return self.bookings[first:last]

    def is_free(self, start: i64, end: i64) -> bool:
        at = self.ended_by(start)
        return at == len(self.bookings) or self.bookings[at].start >= end

    def free_around(self, tick: i64) -> tuple[i64, i64]:
        """From the booking before an unbooked tick to the one after."""
        at = self.ended_by(tick)
        start = self.bookings[at - 1].end if at > 0 else 0
        return start, self.bookings[at].start if at < len(self.bookings) else NEVER


@final
class Diaries:
    """Those of one resource, which every step that books it shares."""

    def __init__(self, timelines: dict[str, Timeline]) -> None:
        self.timelines: Final = timelines  # by name, of each member that has a schedule
        self.sessions: Final[dict[object, Sessions]] = {}
        self.steps: Final[list[Station]] = []
        self.hours: Final[set[Timeline | None]] = set()  # of those steps
        self.since: i64 = 0  # the end of the warm-up, once that has come
        self.by_unit: Final[dict[Unit, Diary]] = {}

    def restart(self, now: i64) -> None:
        self.since = now
        for diary in self.by_unit.values():
            diary.forgotten.clear()

    def of(self, unit: Unit) -> Diary:
        diary = self.by_unit.get(unit)
        if diary is None:
            diary = self.by_unit[unit] = Diary(unit, self)
        return diary

    def sessions_of(self, member: Member, hours: Timeline | None) -> Sessions:
        """Those for a step with these hours. Members on one schedule get the same object."""
        own = self.timelines.get(member.name)
        if (own, hours) not in self.sessions:
            self.sessions[own, hours] = Sessions(
                [each for each in (own, hours) if each is not None]
            )
        return self.sessions[own, hours]
