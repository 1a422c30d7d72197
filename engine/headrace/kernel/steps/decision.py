"""A step that chooses a way."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, final

from librt.vecs import append, vec
from mypy_extensions import i64

from headrace.kernel.base.context import Fault
from headrace.kernel.core.branches import split
from headrace.kernel.core.expr import Expr
from headrace.kernel.core.step import Step
from headrace.kernel.core.transaction import Node, Transaction
from headrace.kernel.expressions.sorter import NOWHERE, Sorter
from headrace.kernel.expressions.streams import Stream

if TYPE_CHECKING:
    from headrace.kernel.core.engine import Engine


@final
class Way:
    """A branch of a decision: taken on a condition, or if the draw is below `threshold`."""

    def __init__(self, to: Node, when: Expr | None) -> None:
        self.to = to
        self.when = when
        self.index: i64 = 0  # among the decision's ways
        self.chance = 0.0
        self.threshold = 0.0


class Sharing:
    """How a decision shares transactions among the branches that apply."""

    def choose(self, ways: vec[Way], tx: Transaction) -> Node | None:
        """Where `tx` goes at once, or None if this has placed it. There is at least one way."""
        raise NotImplementedError

    def has_undecided(self) -> bool:
        return False

    def undecided(self) -> list[Transaction]:
        """Those who are blocked, and may yet take another branch."""
        return []


@final
class Decision(Step):
    def __init__(self, engine: Engine, name: str) -> None:
        super().__init__(engine, name)
        self.ways = vec[Way]()
        self.has_conditions = False
        self.otherwise: Node | None = None
        self.stream: Stream | None = None
        self.takes_all = False
        self.sorter: Sorter | None = None  # finds the way that an attribute names
        self.wording: Callable[[object], str] = str  # of that attribute's value
        self.sharing: Sharing | None = None
        self.has_new_chances = False  # they need add up only when a transaction comes
        self.complaint: Callable[[float, bool], str | None] | None = None

    def add_way(self, way: Way) -> None:
        way.index = len(self.ways)
        self.ways = append(self.ways, way)
        self.has_conditions = self.has_conditions or way.when is not None

    def set_chance(self, way: Way, chance: float) -> None:
        way.chance = chance
        self.has_new_chances = True

    def add_up_chances(self) -> None:
        """Raises a Fault if `complaint` has one, given their total and whether a rest is taken."""
        self.has_new_chances = False
        total = 0.0
        last: Way | None = None
        for way in self.ways:
            way.threshold = 0.0
            if way.chance > 0.0:
                total += way.chance
                way.threshold = total
                last = way
        if self.complaint and (cause := self.complaint(total, self.otherwise is not None)):
            raise Fault(f"{self.path}.branches", cause)
        if self.otherwise is None and last is not None:
            last.threshold = 1.0

    def enter(self, tx: Transaction) -> Node | None:
        self.arrive(tx)
        self.depart(tx)
        if self.sorter is not None:
            return self._named(self.sorter, tx)
        if self.takes_all:
            return self._take_all(tx)
        if self.sharing is not None:
            ways = self._open_to(tx) if self.has_conditions else self.ways
            return self.sharing.choose(ways, tx) if len(ways) > 0 else self._the_rest(tx)
        if self.has_new_chances:
            self.add_up_chances()
        draw = 1.0 if self.stream is None else self.stream.uniform()
        for way in self.ways:
            if draw < way.threshold or (way.when is not None and way.when.number(tx) != 0.0):
                return way.to
        return self._the_rest(tx)

    def can_move(self) -> bool:
        return self.sharing is not None and self.sharing.has_undecided()

    def _named(self, sorter: Sorter, tx: Transaction) -> Node:
        position = sorter.position(tx)
        if position != NOWHERE:
            return self.ways[position].to
        if self.otherwise is None:
            value = self.wording(sorter.attribute.value(tx))
            raise Fault(f"{self.path}.by", f"{value}, which is no branch's name or label")
        return self.otherwise

    def _open_to(self, tx: Transaction) -> vec[Way]:
        return vec[Way](
            [way for way in self.ways if way.when is None or way.when.number(tx) != 0.0]
        )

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
