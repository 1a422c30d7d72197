"""Targets: the clock that each keeps for a transaction, from its start to its stop."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from headrace.kernel.base.timeline import Timeline
from headrace.kernel.core.batches import represented
from headrace.kernel.core.expr import Expr
from headrace.kernel.core.transaction import COMPLETED, DISCARDED, Transaction
from headrace.kernel.core.verdicts import Judge

if TYPE_CHECKING:
    from headrace.kernel.core.engine import Engine
    from headrace.kernel.core.ledgers import Ledger

NO_SLOT: Final[i64] = -1
TURNED_AWAY: Final = -1.0


@final
class Target:
    """A time within which transactions should complete, or get from one step to another."""

    def __init__(self, engine: Engine, index: i64, path: str, within: Expr) -> None:
        self.engine: Final = engine
        self.index: Final = index  # among the targets, and so in each ledger
        self.path: Final = path
        self.within: Final = within
        self.is_moment = False  # `within` gives the time at which it is due, not a length
        self.timeline: Timeline | None = None
        self.only: Expr | None = None
        self.judge: Final = Judge()  # its times are on this target's `clock`
        # Places in a transaction's `numbers`, which hold 0 until that has happened.
        self.started: i64 = NO_SLOT  # the tick at which it entered `from`, plus 1
        self.stopped: i64 = NO_SLOT  # 1 once its wait at `until` has ended, or TURNED_AWAY

    def is_timing(self, tx: Transaction) -> bool:
        """Whether its clock runs for `tx`, and `tx` is one of those who count."""
        return self._runs_for(tx) and self._applies(tx)

    def clock(self, tick: i64) -> i64:
        """How much of the time up to `tick` counts."""
        return tick if self.timeline is None else self.timeline.active_between(0, tick)

    def time_left(self, tx: Transaction, now: i64) -> i64:
        """Negative once `tx` is late."""
        return self._allowed(tx) - self._taken(tx, now)

    def start(self, tx: Transaction, held_back: i64) -> None:
        """Being shut out of `from` counts. So does the age of a backlog that is loaded there."""
        if tx.numbers[self.started] == 0.0:
            came = self.engine.context.now - held_back
            is_loaded = tx.origin is not None and tx.origin.backlog_at == came
            tx.numbers[self.started] = float((tx.created if is_loaded else came) + 1)

    def stop(self, tx: Transaction) -> None:
        if self._runs_for(tx):
            tx.numbers[self.stopped] = 1.0
            if tx.weight > 0 and self._applies(tx):
                breakdown = self.engine.breakdown
                self._record(tx, True, [] if breakdown is None else breakdown.ledgers(tx))

    def note_loss(self, tx: Transaction) -> None:
        """It gave up at `until`, or was rejected there. The clock runs on, as it may come back."""
        if self._runs_for(tx):
            tx.numbers[self.stopped] = TURNED_AWAY

    def see_off(self, tx: Transaction, outcome: i64, groups: list[Ledger]) -> None:
        """`tx` leaves the model. One who completes without reaching `until` is left out."""
        was_turned_away = self.stopped != NO_SLOT and tx.numbers[self.stopped] == TURNED_AWAY
        completed = outcome == COMPLETED and not was_turned_away
        is_left_out = outcome == DISCARDED or (completed and self.stopped != NO_SLOT)
        if not is_left_out and self.is_timing(tx):
            self._record(tx, completed, groups)

    def _runs_for(self, tx: Transaction) -> bool:
        if self.started != NO_SLOT and tx.numbers[self.started] == 0.0:
            return False
        return self.stopped == NO_SLOT or tx.numbers[self.stopped] <= 0.0

    def _applies(self, tx: Transaction) -> bool:
        return self.only is None or self.only.number(tx) != 0.0

    def _allowed(self, tx: Transaction) -> i64:
        context, within = self.engine.context, self.within.number(tx)
        if not self.is_moment:
            return context.ticks(within, self.path)
        ticks = context.ticks(abs(within), self.path)  # a backlog may be due before the run
        return (-ticks if within < 0.0 else ticks) - self._start(tx)

    def _start(self, tx: Transaction) -> i64:
        return tx.created if self.started == NO_SLOT else i64(tx.numbers[self.started]) - 1

    def _taken(self, tx: Transaction, now: i64) -> i64:
        start = self._start(tx)
        return now - start if self.timeline is None else self.timeline.active_between(start, now)

    def _record(self, tx: Transaction, arrived: bool, groups: list[Ledger]) -> None:
        now = self.engine.context.now
        taken, clock = self._taken(tx, now), self.clock(now)
        left = self._allowed(tx) - taken
        for ledger in [self.engine.population.ledger, *groups]:
            hit = arrived and left >= 0
            self.judge.count(ledger.verdicts[self.index], hit, clock + left, clock)
            if arrived:
                ledger.target_times[self.index].add(taken)


@final
class ClockSwitch(Expr):
    """An action that starts or stops a target's clock."""

    def __init__(self, target: Target, starts: bool) -> None:
        self.target: Final = target
        self.starts: Final = starts

    def run(self, tx: Transaction) -> None:
        if not tx.real:
            return
        for each in represented(tx):
            if self.starts:
                self.target.start(each, tx.held_back())
            else:
                self.target.stop(each)


@final
class Loss(Expr):
    """An action for one who is turned away from a target's `until`."""

    def __init__(self, target: Target) -> None:
        self.target: Final = target

    def run(self, tx: Transaction) -> None:
        if tx.real:
            for each in represented(tx):
                self.target.note_loss(each)
