"""The event queue: what happens next, by time, then phase, then serial number."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from headrace.kernel.context import NEVER

# The phases of one instant. Free units are given out between FINISHES and TIMEOUTS.
WARM_UP: Final[i64] = 0
CHANGES: Final[i64] = 1
FINISHES: Final[i64] = 2
TIMEOUTS: Final[i64] = 3
CALENDAR: Final[i64] = 4
ARRIVALS: Final[i64] = 5

# A key packs the phase, a serial number and the timer's slot, so the heaps hold only integers.
PHASE_SHIFT: Final[i64] = 60
SERIAL_SHIFT: Final[i64] = 24
SLOT_MASK: Final[i64] = 0xFF_FFFF
MAX_SERIAL: Final[i64] = 60_000_000_000


class Timer:
    """Something that can be due at one moment."""

    def __init__(self) -> None:
        self.slot: i64 = -1
        self.due: i64 = NEVER
        self.key: i64 = 0

    def fire(self) -> None:
        raise NotImplementedError

    def is_awaited(self, last_move: i64) -> bool:
        """Whether a run without a length must wait for it, however long nothing has moved."""
        return False


@final
class Heap:
    """A 4-ary heap of (due, key) pairs. `due` and `key` mirror the earliest."""

    def __init__(self) -> None:
        self.cells = vec[i64]([0] * 16)
        self.end: i64 = 0
        self.due: i64 = NEVER
        self.key: i64 = 0

    def push(self, due: i64, key: i64) -> None:
        at = self.end
        if at == len(self.cells):
            self.cells = append(append(self.cells, 0), 0)
        self.end = at + 2
        while at > 0:
            parent = ((at - 2) >> 3) << 1
            above = self.cells[parent]
            if above < due or (above == due and self.cells[parent + 1] <= key):
                break
            self.cells[at] = above
            self.cells[at + 1] = self.cells[parent + 1]
            at = parent
        self.cells[at] = due
        self.cells[at + 1] = key
        if at == 0:
            self.due = due
            self.key = key

    def pop(self) -> None:
        end = self.end - 2
        self.end = end
        if end == 0:
            self.due = NEVER
            return
        cells = self.cells
        due = cells[end]
        key = cells[end + 1]
        at: i64 = 0
        child: i64 = 2
        while child < end:
            least = child
            least_due = cells[child]
            last = min(child + 8, end)
            child += 2
            while child < last:
                other = cells[child]
                if other == least_due and cells[child + 1] < cells[least + 1]:
                    least = child
                # Written without branches: which child is earliest cannot be predicted.
                earlier = (other - least_due) >> 63
                least += (child - least) & earlier
                least_due += (other - least_due) & earlier
                child += 2
            if due < least_due or (due == least_due and key <= cells[least + 1]):
                break
            cells[at] = least_due
            cells[at + 1] = cells[least + 1]
            at = least
            child = (at << 2) + 2
        cells[at] = due
        cells[at + 1] = key
        self.due = cells[0]
        self.key = cells[1]


@final
class Agenda:
    """All timers. A cancelled entry stays in its heap until it surfaces or is swept out."""

    def __init__(self) -> None:
        self.timers = vec[Timer]()
        # Generators fire often and soon; apart, they never sift through a large population.
        self.population = Heap()
        self.others = Heap()
        self.cancelled: i64 = 0

    def register(self, timer: Timer) -> None:
        timer.slot = len(self.timers)
        self.timers = append(self.timers, timer)

    def set(self, timer: Timer, due: i64, phase: i64, serial: i64) -> None:
        """Schedule a timer that is not pending. One due at or past NEVER stays unset."""
        if due >= NEVER:
            return
        key = (phase << PHASE_SHIFT) | (serial << SERIAL_SHIFT) | timer.slot
        timer.due = due
        timer.key = key
        if phase == FINISHES or phase == TIMEOUTS:  # noqa: SIM109 (a tuple would box them)
            self.population.push(due, key)
        else:
            self.others.push(due, key)

    def reset(self, timer: Timer, due: i64, phase: i64, serial: i64) -> None:
        """Schedule a timer that may be pending."""
        if timer.due != due:
            self.cancel(timer)
            self.set(timer, due, phase, serial)

    def cancel(self, timer: Timer) -> None:
        if timer.due == NEVER:
            return
        timer.due = NEVER
        self.cancelled += 1
        if self.cancelled > 1024 and self.cancelled * 4 > self.population.end + self.others.end:
            self.population = self._swept(self.population)
            self.others = self._swept(self.others)

    def earliest(self) -> Heap:
        """The heap whose top is the next event; its `due` is NEVER if there is none."""
        while True:
            heap = self.population
            if self.others.due < heap.due or (
                self.others.due == heap.due and self.others.key < heap.key
            ):
                heap = self.others
            if self.cancelled == 0 or heap.due == NEVER or self._is_live(heap.due, heap.key):
                return heap
            heap.pop()
            self.cancelled -= 1

    def timer_of(self, key: i64) -> Timer:
        return self.timers[key & SLOT_MASK]

    def is_any_awaited(self, last_move: i64) -> bool:
        """Whether any transaction's own timer is pending."""
        at: i64 = 0
        while at < self.population.end:
            timer = self.timer_of(self.population.cells[at + 1])
            if timer.due != NEVER and timer.is_awaited(last_move):
                return True
            at += 2
        return False

    def last_awaited(self, last_move: i64) -> i64:
        last: i64 = 0
        for timer in self.timers:
            if timer.due != NEVER and timer.is_awaited(last_move):
                last = max(last, timer.due)
        return last

    def fire(self, heap: Heap) -> None:
        timer = self.timer_of(heap.key)
        timer.due = NEVER
        heap.pop()
        timer.fire()

    def _is_live(self, due: i64, key: i64) -> bool:
        timer = self.timer_of(key)
        return timer.due == due and timer.key == key

    def _swept(self, heap: Heap) -> Heap:
        swept = Heap()
        at: i64 = 0
        while at < heap.end:
            if self._is_live(heap.cells[at], heap.cells[at + 1]):
                swept.push(heap.cells[at], heap.cells[at + 1])
            else:
                self.cancelled -= 1
            at += 2
        return swept
