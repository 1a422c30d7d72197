"""A step that holds other steps."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from headrace.kernel.core.batches import unbundle
from headrace.kernel.core.step import Step
from headrace.kernel.core.transaction import COMPLETED, Node, Transaction

if TYPE_CHECKING:
    from headrace.kernel.core.engine import Engine


@final
class Subprocess(Step):
    """Transactions go on to `first`, and come back through its `Return`."""

    def __init__(self, engine: Engine, name: str) -> None:
        super().__init__(engine, name)
        self.first: Node = engine.population.nowhere

    def enter(self, tx: Transaction) -> Node | None:
        self.arrive(tx)
        self.add_present(-tx.weight)  # the steps inside count it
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
        if ties is not None and ties.siblings is not None and ties.siblings.scope is subprocess:
            ties.siblings.end_branch(tx, ties.outcome, self)
            return None
        if ties is not None and ties.members is not None and self._holds_branches(ties.members):
            subprocess.engine.send_all(unbundle(subprocess.engine, tx), self)
            return None
        subprocess.add_present(tx.weight)
        subprocess.depart(tx)
        if ties is not None and ties.outcome != COMPLETED:
            return subprocess.engine.exits[ties.outcome]
        return subprocess.to

    def _holds_branches(self, members: list[Transaction]) -> bool:
        """Whether any in a batch, however deep, is a branch that was split in here."""
        pending = list(members)
        while pending:
            ties = pending.pop().ties
            if ties is None:
                continue
            if ties.siblings is not None and ties.siblings.scope is self.subprocess:
                return True
            if ties.members is not None:
                pending.extend(ties.members)
        return False
