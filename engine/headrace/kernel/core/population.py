"""Making transactions, and recording them as they leave."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from headrace.kernel.base.context import Context, Fault
from headrace.kernel.base.levels import Level
from headrace.kernel.core.expr import Expr
from headrace.kernel.core.kept import release_all
from headrace.kernel.core.ledgers import Ledger
from headrace.kernel.core.transaction import (
    MOVING,
    OUTCOMES,
    SPARE,
    Node,
    Transaction,
)

if TYPE_CHECKING:
    from headrace.kernel.core.engine import Engine
    from headrace.kernel.core.targets import Target


@final
class Population:
    """Objects are pooled: allocating one costs more than its whole visit to a step."""

    def __init__(self, engine: Engine, context: Context, numbers: i64, objects: i64) -> None:
        self.engine: Final = engine
        self.context: Final = context
        self.nowhere = Node("")
        # Stands in where there is no transaction, and holds the attributes' constant first values.
        self.blank: Final = Transaction(self.nowhere, vec[float]([0.0] * numbers), [None] * objects)
        self.initializers = vec[Expr]()
        self.not_inherited = vec[i64]()  # places in `numbers` that a copy starts afresh
        self.spare: Transaction | None = None
        self.spare_proxy: Transaction | None = None
        self.everyone: Final[list[Transaction]] = []
        self.last_id: i64 = 0
        self.open: i64 = 0  # uncounted ones too
        self.counted: i64 = 0  # made since time 0
        self.counted_in_warm_up: i64 = 0
        self.last_id_in_warm_up: i64 = 0
        self.wip: Final = Level(context)
        self.ledger = Ledger(0)
        self.targets: list[Target] = []

    def create(self, counted: bool, model: Transaction, where: str) -> Transaction:
        """A new transaction with the attributes of `model`."""
        tx = self.spare
        if tx is None:
            tx = self._allocate(vec[float](model.numbers), self._own(model.objects), where)
        else:
            self.spare = tx.unstack()
            at: i64 = 0
            while at < len(model.numbers):
                tx.numbers[at] = model.numbers[at]
                at += 1
            if model.objects:
                tx.objects = self._own(model.objects)
        now = self.context.last_move = self.context.now
        self.last_id += 1
        self.open += 1
        tx.id = self.last_id
        tx.state = MOVING
        tx.created = tx.moved_at = now
        tx.moves = 0
        tx.cost = 0.0
        tx.location = model.location
        tx.clear_times()
        tx.weight = i64(counted)
        if counted:
            self.counted += 1
            self.wip.add(1.0)
        if self.engine.breakdown is not None:
            tx.cohort = self.engine.breakdown.cohort(now)
        if model is not self.blank:
            for slot in self.not_inherited:
                tx.numbers[slot] = 0.0
        else:
            for initializer in self.initializers:
                initializer.run(tx)
        return tx

    def proxy(self, of: Transaction, where: str) -> Transaction:
        """Something that moves for `of`, and shares its attributes."""
        tx = self.spare_proxy
        if tx is None:
            tx = self._allocate(of.numbers, of.objects, where)
            tx.proxy = True
        else:
            self.spare_proxy = tx.unstack()
            tx.numbers = of.numbers
            tx.objects = of.objects
        tx.follow(of)
        tx.id = of.id
        tx.created = of.created
        tx.cohort = of.cohort
        tx.weight = of.weight
        tx.origin = of.origin
        tx.lane = 0
        tx.real = True
        tx.wrapping = tx.preempts = False
        tx.cost = 0.0
        tx.clear_times()
        return tx

    def chore(self) -> Transaction:
        """Work that is for no transaction: a wrap-up or a repair."""
        job = self.proxy(self.blank, "run")
        job.real = False
        job.created = self.context.now
        return job

    def retire(self, tx: Transaction, outcome: i64) -> None:
        now = self.context.now
        engine = self.engine
        if tx.ties is not None:
            release_all(tx.ties.kept)
        self.open -= 1
        if tx.weight > 0:
            self.wip.add(-1.0)
            self.ledger.add(tx, outcome, now)
            if self.targets or engine.breakdown is not None:
                self._record_in_detail(tx, outcome)
        if tx.tracked and tx.origin is not None:
            tx.origin.lose(tx, outcome)
        if engine.observer is not None:
            engine.observer.left(tx, OUTCOMES[outcome])
        self.recycle(tx)

    def recycle(self, tx: Transaction) -> None:
        tx.state = SPARE
        tx.drop_ties()
        if tx.job is not None:
            tx.job = None
        if tx.proxy:
            tx.behind = self.spare_proxy
            self.spare_proxy = tx
        else:
            tx.behind = self.spare
            self.spare = tx

    def present(self) -> list[Transaction]:
        """Every transaction in the model, and every branch and batch."""
        return [tx for tx in self.everyone if tx.state != SPARE and tx.real]

    def open_ledger(self) -> None:
        self.ledger = Ledger(len(self.targets))

    def restart(self) -> None:
        self.counted_in_warm_up = self.counted
        self.last_id_in_warm_up = self.last_id
        self.open_ledger()
        self.wip.restart()

    def _own(self, objects: list[object]) -> list[object]:
        if not objects:
            return objects
        return [list(value) if isinstance(value, list) else value for value in objects]

    def _allocate(self, numbers: vec[float], objects: list[object], where: str) -> Transaction:
        most = self.engine.limits.open
        if len(self.everyone) >= most:
            raise Fault(where, f"more than {most:,} transactions are in the model at once")
        tx = Transaction(self.nowhere, numbers, objects)
        self.everyone.append(tx)
        self.engine.agenda.register(tx)
        return tx

    def _record_in_detail(self, tx: Transaction, outcome: i64) -> None:
        now = self.context.now
        breakdown = self.engine.breakdown
        groups = [] if breakdown is None else breakdown.ledgers(tx)
        for ledger in groups:
            ledger.add(tx, outcome, now)
            ledger.created += i64(tx.id > self.last_id_in_warm_up)
        for target in self.targets:
            target.see_off(tx, outcome, groups)
