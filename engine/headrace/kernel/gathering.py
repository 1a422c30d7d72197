"""Steps that detain transactions: until a condition is true, or until a batch is ready."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, cast, final

from mypy_extensions import i64

from headrace.kernel.agenda import TIMEOUTS
from headrace.kernel.bundles import bundle
from headrace.kernel.conditions import Watch
from headrace.kernel.context import NEVER
from headrace.kernel.expr import Expr
from headrace.kernel.ledgers import group_key
from headrace.kernel.lines import Chain
from headrace.kernel.resources import UNLIMITED
from headrace.kernel.steps import Step
from headrace.kernel.transaction import Node, Transaction, transactions

if TYPE_CHECKING:
    from headrace.kernel.engine import Engine
    from headrace.kernel.events import CalendarEvent


@final
class Gate(Step):
    def __init__(self, engine: Engine, name: str) -> None:
        super().__init__(engine, name)
        self.until = Expr()
        self.reads_clock = False
        self.is_personal = False  # the answer can differ between those who wait
        self.line: Final = Chain()

    def enter(self, tx: Transaction) -> Node | None:
        self.arrive(tx)
        if self.line.first is None and self.until.number(tx) != 0.0:
            self.record_wait(tx)
            self.depart(tx)
            return self.to
        self.line.append(tx)
        self.detain(tx)
        return None

    def waiters(self) -> list[Transaction]:
        return transactions(self.line.tickets())

    def can_move(self) -> bool:
        return self.line.first is not None and (self.reads_clock or self.engine.calendar_can_act())


@final
class GateWatch(Watch):
    def __init__(self, gate: Gate) -> None:
        self.gate = gate

    def examine(self) -> bool:
        gate = self.gate
        last = gate.line.last  # one that comes round again waits for the next examination
        moved = False
        ticket = gate.line.first
        while ticket is not None:
            tx = cast(Transaction, ticket)
            ticket = None if tx is last else tx.behind
            if gate.until.number(tx) != 0.0:
                gate.line.remove(tx)
                gate.let_go(tx)
                gate.engine.move_and_start(tx, gate.to)
                moved = True
            elif not gate.is_personal:
                break
        return moved

    def waits_for_clock(self) -> bool:
        return self.gate.reads_clock and self.gate.line.first is not None

    def tests(self) -> i64:
        return i64(self.gate.waiting.value) if self.gate.is_personal else 1

    def would_act(self) -> bool:
        gate = self.gate
        ticket = gate.line.first
        while ticket is not None:
            if gate.until.number(cast(Transaction, ticket)) != 0.0:
                return True
            ticket = ticket.behind if gate.is_personal else None
        return False


@final
class Batch(Step):
    """The timer of each group's oldest member is that group's timeout."""

    def __init__(self, engine: Engine, name: str) -> None:
        super().__init__(engine, name)
        self.size: i64 = UNLIMITED
        self.timeout: i64 = NEVER
        self.by: Expr | None = None
        self.event: CalendarEvent | None = None
        self.groups: dict[object, list[Transaction]] = {}

    def enter(self, tx: Transaction) -> Node | None:
        self.arrive(tx)
        key = None if self.by is None else group_key(self.by.value(tx))
        members = self.groups.get(key)
        if members is None:
            members = self.groups[key] = []
            self.engine.tickets += 1
            due = self.context.now + self.timeout
            self.engine.agenda.set(tx, due, TIMEOUTS, self.engine.tickets)
            tx.tie().group = key
        members.append(tx)
        self.detain(tx)
        if len(members) >= self.size:
            self.engine.send(self._close(key), self.to)
        return None

    def wake(self, tx: Transaction) -> None:
        self.engine.move(self._close(tx.tie().group), self.to)

    def flush(self) -> None:
        self.engine.send_all([self._close(key) for key in list(self.groups)], self.to)
        self.engine.move_sent()

    def waiters(self) -> list[Transaction]:
        return [tx for members in self.groups.values() for tx in members]

    def can_move(self) -> bool:
        return bool(self.groups) and self.event is not None and self.event.due != NEVER

    def _close(self, key: object) -> Transaction:
        members = self.groups.pop(key)
        self.engine.agenda.cancel(members[0])
        for member in members:
            self.let_go(member)
        return bundle(self.engine, members, self.path)
