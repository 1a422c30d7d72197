"""The times from which a machine's availability, performance, scrap and OEE are worked out."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from headrace.kernel.base.context import Context, Fault
from headrace.kernel.base.timeline import Timeline
from headrace.kernel.core.expr import Expr
from headrace.kernel.core.resources import UnitRule
from headrace.kernel.core.transaction import Node, Transaction
from headrace.kernel.core.units import (
    ABSENT,
    IDLE,
    OFF_DUTY,
    ON_BREAK,
    OVERTIME,
    SETTING_UP,
    WORKING,
    Unit,
)


@final
class Output:
    """Ticks. Running time is a part of planned time, and productive time a part of that."""

    def __init__(self) -> None:
        self.out_of_hours = 0.0  # it was idle outside its working hours
        self.planned = 0.0  # production was planned
        self.running = 0.0  # it was not down, absent or being set up
        self.productive = 0.0  # what its work would have taken at full speed
        self.finished = 0.0  # of that, for jobs that are done
        self.scrapped = 0.0  # and of that, for pieces that were scrapped

    def add(self, other: Output) -> None:
        self.out_of_hours += other.out_of_hours
        self.planned += other.planned
        self.running += other.running
        self.productive += other.productive
        self.finished += other.finished
        self.scrapped += other.scrapped


@final
class Account:
    """One unit's output up to `since`, and what it has been doing from then on."""

    def __init__(self) -> None:
        self.output: Final = Output()
        self.at_last_move = Output()  # where a run without a length may turn out to have ended
        self.since: i64 = 0
        self.state: i64 = OFF_DUTY
        self.speed = 1.0


@final
class Production(UnitRule):
    """Keeps an account for each unit. Outside working `hours` only work and set-ups count."""

    def __init__(
        self, context: Context, warm_up: i64, hours: Timeline | None, scrap: dict[Node, Expr]
    ) -> None:
        super().__init__()
        self.context: Final = context
        self.warm_up: Final = warm_up
        self.hours: Final = hours
        self.scrap: Final = scrap  # the share, at each task that has one
        self.accounts: Final[list[Account]] = []

    def added(self, unit: Unit) -> None:
        self.accounts.append(Account())

    def changed(self, unit: Unit) -> None:
        state = unit.state_for(unit.activity)
        if state == OVERTIME:
            state = unit.activity
        elif state == IDLE and unit.member.stays_late:
            state = OVERTIME  # which is no part of its idle time
        self._settle(unit).state = state

    def started(self, unit: Unit, tx: Transaction) -> None:
        self._settle(unit).speed = _speed_up_to_full(tx)

    def finished(self, unit: Unit, tx: Transaction) -> None:
        account = self._settle(unit)
        account.speed = 1.0  # a wrap-up takes its time at any speed
        if self.scrap:
            output = account.output
            output.scrapped += self._share_scrapped(tx) * (output.productive - output.finished)
            output.finished = output.productive

    def wasted(self, unit: Unit, since: i64) -> None:
        account = self._settle(unit)
        ticks = self.context.now - max(since, self.warm_up)
        if ticks > 0:
            output = account.output
            output.productive = max(0.0, output.productive - float(ticks) * account.speed)

    def until(self, unit: Unit, end: i64) -> Output:
        """`end` is the present or the last move."""
        account = self.accounts[unit.index]
        if end < account.since:
            return account.at_last_move
        output = Output()
        output.add(account.output)
        self._add_spell(output, account, end)
        return output

    def _share_scrapped(self, tx: Transaction) -> float:
        scrap = self.scrap.get(tx.place)
        share = 0.0 if scrap is None else scrap.number(tx)
        if not 0.0 <= share <= 1.0:
            raise Fault(
                f"steps.{tx.place.name}.scrap", f"the share {share:.10g} is not from 0 to 1"
            )
        return share

    def _settle(self, unit: Unit) -> Account:
        account, context = self.accounts[unit.index], self.context
        if context.now > account.since:
            if context.ends_at_last_move and account.since <= context.last_move < context.now:
                account.at_last_move = self.until(unit, context.last_move)
            self._add_spell(account.output, account, context.now)
            account.since = context.now
        return account

    def _add_spell(self, output: Output, account: Account, end: i64) -> None:
        start, state = max(account.since, self.warm_up), account.state
        if end <= start or state in (OFF_DUTY, ON_BREAK):
            return
        ticks = float(end - start)
        if state == WORKING:
            output.productive += ticks * account.speed
        elif state != SETTING_UP and self.hours is not None:
            ticks = float(self.hours.active_between(start, end))
            if state == IDLE:
                output.out_of_hours += float(end - start) - ticks
        output.planned += ticks
        if state != SETTING_UP and state < ABSENT:
            output.running += ticks


def _speed_up_to_full(tx: Transaction) -> float:
    """That of the slowest unit at work on it. One faster than 1 is merely at its own full speed."""
    speed = 1.0
    unit = tx.unit
    while unit is not None:
        speed = min(speed, unit.member.speed)
        unit = unit.next
    if tx.job is not None:
        for kept in tx.job.borrowed:
            speed = min(speed, kept.unit.member.speed)
        speed *= tx.job.fill  # a half-empty oven makes half of what it could
    return speed
