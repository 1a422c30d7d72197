"""What all steps share, and the way out of the model."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from headrace.kernel.base.context import LARGEST_AMOUNT, NEVER, Fault, as_float
from headrace.kernel.base.levels import Level
from headrace.kernel.base.percentiles import Durations
from headrace.kernel.base.signals import Signal
from headrace.kernel.core.batches import unbundle
from headrace.kernel.core.expr import Expr
from headrace.kernel.core.ledgers import StepLedger
from headrace.kernel.core.transaction import (
    COMPLETED,
    DETAINED,
    MOVING,
    OUTCOMES,
    SHUT_OUT,
    Node,
    Transaction,
)
from headrace.kernel.core.verdicts import Judge

if TYPE_CHECKING:
    from headrace.kernel.core.engine import Engine


class Step(Node):
    """A step that transactions pass straight through."""

    def __init__(self, engine: Engine, name: str) -> None:
        super().__init__(name)
        self.engine: Final = engine
        self.context: Final = engine.context
        self.index: Final = engine.next_step_index()
        self.ledger: Final = StepLedger()
        self.present: i64 = 0  # counted transactions here
        self.signal: Signal | None = None  # of `present`
        self.to: Node = engine.population.nowhere
        self.on_enter: Expr | None = None
        self.on_exit: Expr | None = None
        self.after_wait: Expr | None = None  # run when a wait here ends, unless it was given up
        self.after_loss: Expr | None = None  # run when one gives up here, or is rejected
        self.cost: Expr | None = None
        self.waiting: Final = Level(engine.context)
        self.other_levels: Final[dict[str, Level]] = {}  # reported as NAME.mean and NAME.max
        self.target: i64 = NEVER
        self.judge: Final = Judge()  # of that target
        self.path: Final = f"steps.{name}"
        self.scope: Node | None = None  # the sub-process that it is inside

    def enter(self, tx: Transaction) -> Node | None:
        self.arrive(tx)
        self.depart(tx)
        return self.to

    def can_move(self) -> bool:
        """Whether the clock or the calendar could still move anything that waits here."""
        return False

    def restart(self) -> None:
        self.ledger.clear()
        self.waiting.restart()
        for level in self.other_levels.values():
            level.restart()

    def add_present(self, weight: i64) -> None:
        self.present += weight
        if self.signal is not None:
            self.signal.send()

    def arrive(self, tx: Transaction) -> None:
        if self.engine.observer is not None and tx.real:
            self.engine.observer.routed(tx, tx.place.name, self.name)
        tx.place = self
        tx.entered = self.context.now
        self.add_present(tx.weight)
        self.ledger.entered += 1
        if self.engine.observer is not None and tx.real:
            self.engine.observer.entered(tx, self.name)
        if self.on_enter is not None:
            self.on_enter.run(tx)

    def depart(self, tx: Transaction) -> None:
        if self.cost is not None:
            self._charge(tx, self.cost.number(tx))
        if self.on_exit is not None:
            self.on_exit.run(tx)
        self._count_as_finished(tx)

    def _count_as_finished(self, tx: Transaction) -> None:
        self.add_present(-tx.weight)
        tx.end_visit()
        self.ledger.finished += 1
        if self.engine.observer is not None and tx.real:
            self.engine.observer.exited(tx, self.name, "finished")

    def turn_away(self, tx: Transaction, outcome: i64) -> None:
        self.add_present(-tx.weight)
        self._add_loss(self.ledger, tx, outcome)
        if self.engine.breakdown is not None:
            breakdown = self.engine.breakdown
            for grouping in breakdown.with_waits:
                self._add_loss(breakdown.end_wait(grouping, tx, self.index), tx, outcome)
        if self.after_loss is not None:
            self.after_loss.run(tx)
        tx.end_visit()
        if self.engine.observer is not None:
            self.engine.observer.exited(tx, self.name, OUTCOMES[outcome])

    def record_wait(self, tx: Transaction) -> None:
        self._add_wait(self.ledger, tx)
        if self.engine.breakdown is not None and tx.real:
            breakdown = self.engine.breakdown
            for grouping in breakdown.with_waits:
                self._add_wait(breakdown.end_wait(grouping, tx, self.index), tx)
        if self.after_wait is not None:
            self.after_wait.run(tx)

    def _add_wait(self, ledger: StepLedger, tx: Transaction) -> None:
        now = self.context.now
        ledger.wait.add(now - tx.entered)
        if tx.ties is not None:
            ledger.held_back += as_float(tx.ties.held_back)
        if self.target != NEVER:
            due = self.due_to_start(tx)
            self.judge.count(ledger.verdicts, now <= due, due, now)

    def _add_loss(self, ledger: StepLedger, tx: Transaction, outcome: i64) -> None:
        ledger.add_loss(outcome)
        if self.target != NEVER:
            now = self.context.now
            self.judge.count(ledger.verdicts, False, self.due_to_start(tx), now)

    def due_to_start(self, tx: Transaction) -> i64:
        """By the step's target, which also counts the time for which it is shut out."""
        return (tx.since if tx.state == SHUT_OUT else tx.entered) - tx.held_back() + self.target

    def stop(self, tx: Transaction, state: i64) -> None:
        tx.state = state
        tx.since = self.context.now
        if self.engine.observer is not None and tx.real:
            self.engine.observer.changed(tx)

    def detain(self, tx: Transaction) -> None:
        self.waiting.add(1.0)
        self.stop(tx, DETAINED)

    def let_go(self, tx: Transaction) -> None:
        """End a detention, and the visit."""
        now = self.context.last_move = self.context.now
        tx.blocked += now - tx.since
        tx.state = MOVING
        self.waiting.add(-1.0)
        self.record_wait(tx)
        self.depart(tx)

    def absorb(self, tx: Transaction) -> None:
        """End the detention of a branch that another goes on for."""
        self.waiting.add(-1.0)
        self.record_wait(tx)
        self._count_as_finished(tx)

    def _charge(self, tx: Transaction, cost: float) -> None:
        if not abs(cost) <= LARGEST_AMOUNT:
            raise Fault(f"{self.path}.cost", f"the cost {cost:.10g} is not from -1e100 to 1e100")
        tx.whole().cost += cost
        self.ledger.cost += cost


@final
class Exit(Node):
    """The way out of the model. `cycle`, if any, records those who leave this way.

    A transaction that was split counts, as it leaves, at every end that a branch reached.
    """

    def __init__(self, engine: Engine, outcome: i64) -> None:
        super().__init__("")
        self.engine: Final = engine
        self.outcome = outcome
        self.cycle: Durations | None = None

    def enter(self, tx: Transaction) -> Node | None:
        outcome = self.outcome
        if tx.ties is not None:
            ties = tx.ties
            if ties.outcome != COMPLETED:
                outcome = ties.outcome
            if ties.members is not None:
                self.engine.send_all(unbundle(self.engine, tx), self)
                return None
            if ties.siblings is not None:
                if self.cycle is not None:
                    tx.whole().tie().note_end(self, self.engine.context.now)
                ties.siblings.end_branch(tx, outcome, self)
                return None
            if ties.ends is not None:
                self._record_at_other_ends(tx, ties.ends)
        if self.cycle is not None:
            self.cycle.add(self.engine.context.now - tx.created)
        self.engine.population.retire(tx, outcome)
        return None

    def _record_at_other_ends(self, tx: Transaction, ends: dict[Exit, int]) -> None:
        for end, tick in ends.items():
            if end is not self and end.cycle is not None:
                end.cycle.add(tick - tx.created)
