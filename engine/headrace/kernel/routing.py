"""Steps that choose, split and join ways."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from librt.vecs import append, vec
from mypy_extensions import i64

from headrace.kernel.context import Fault, whole_number
from headrace.kernel.expr import Expr
from headrace.kernel.expressions.streams import Stream
from headrace.kernel.families import split
from headrace.kernel.steps import Step
from headrace.kernel.transaction import COMPLETED, Node, Transaction

if TYPE_CHECKING:
    from headrace.kernel.engine import Engine


@final
class Way:
    """A branch of a decision: taken on a condition, or if the draw is below `threshold`."""

    def __init__(self, to: Node, when: Expr | None, threshold: float) -> None:
        self.to = to
        self.when = when
        self.threshold = threshold


@final
class Decision(Step):
    def __init__(self, engine: Engine, name: str) -> None:
        super().__init__(engine, name)
        self.ways = vec[Way]()
        self.otherwise: Node | None = None
        self.stream: Stream | None = None
        self.takes_all = False

    def add_way(self, way: Way) -> None:
        self.ways = append(self.ways, way)

    def enter(self, tx: Transaction) -> Node | None:
        self.arrive(tx)
        self.depart(tx)
        if self.takes_all:
            return self._take_all(tx)
        draw = 1.0 if self.stream is None else self.stream.uniform()
        for way in self.ways:
            if draw < way.threshold or (way.when is not None and way.when.number(tx) != 0.0):
                return way.to
        return self._the_rest(tx)

    def _take_all(self, tx: Transaction) -> Node | None:
        chosen = [
            way.to for way in self.ways if way.when is not None and way.when.number(tx) != 0.0
        ]
        if len(chosen) > 1:
            split(self, tx, chosen)
            return None
        return chosen[0] if chosen else self._the_rest(tx)

    def _the_rest(self, tx: Transaction) -> Node:
        if self.otherwise is None:
            raise Fault(f"{self.path}.branches", f"no branch applies to transaction {tx.id}")
        return self.otherwise


@final
class Split(Step):
    def __init__(self, engine: Engine, name: str) -> None:
        super().__init__(engine, name)
        self.copies: Expr | None = None

    def enter(self, tx: Transaction) -> Node | None:
        self.arrive(tx)
        destinations = self.successors
        if self.copies is not None:
            most = self.engine.limits.generation
            copies: i64 = whole_number(self.copies.number(tx), 1, most, self.path, "copies")
            destinations = destinations * copies
        self.depart(tx)
        if len(destinations) == 1:
            return destinations[0]
        split(self, tx, destinations)
        return None


@final
class Join(Step):
    def enter(self, tx: Transaction) -> Node | None:
        self.arrive(tx)
        family = None if tx.ties is None else tx.ties.family
        if family is None or family.scope is not self.scope:
            self.record_wait(tx)
            self.depart(tx)
            return self.to
        self.detain(tx)
        family.wait(tx, self)
        return None


@final
class Subprocess(Step):
    """Transactions go on to `first`, and come back through its `Return`."""

    def __init__(self, engine: Engine, name: str) -> None:
        super().__init__(engine, name)
        self.first: Node = engine.population.nowhere

    def enter(self, tx: Transaction) -> Node | None:
        self.arrive(tx)
        self.present -= tx.weight  # the steps inside count it
        return self.first


@final
class Return(Node):
    """Where the ways inside a sub-process end."""

    def __init__(self, subprocess: Subprocess) -> None:
        super().__init__(subprocess.name)
        self.subprocess = subprocess

    def enter(self, tx: Transaction) -> Node | None:
        subprocess = self.subprocess
        ties = tx.ties
        if ties is not None and ties.family is not None and ties.family.scope is subprocess:
            ties.family.end_branch(tx, ties.outcome, self)
            return None
        subprocess.present += tx.weight
        subprocess.depart(tx)
        if ties is not None and ties.outcome != COMPLETED:
            return subprocess.engine.exits[ties.outcome]
        return subprocess.to
