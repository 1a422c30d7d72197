"""The parallel branches of one transaction, and when they join."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from headrace.kernel.transaction import COMPLETED, SPLIT, Node, Transaction

if TYPE_CHECKING:
    from headrace.kernel.engine import Engine
    from headrace.kernel.steps import Step


@final
class Lineage:
    """A set of splits that a branch came from. There is one object for each such set."""

    def __init__(self, splits: list[Node]) -> None:
        self.splits = splits
        self.children: dict[Node, Lineage] = {}
        self.upstream_of: dict[Node, set[Node]] = {}

    def through(self, split: Node) -> Lineage:
        child = self.children.get(split)
        if child is None:
            child = self if split in self.splits else Lineage([*self.splits, split])
            self.children[split] = child
        return child

    def upstream(self, join: Node, predecessors: dict[Node, list[Node]]) -> set[Node]:
        """From where `join` can be reached without passing any of these splits."""
        found = self.upstream_of.get(join)
        if found is None:
            found = self.upstream_of[join] = {join}
            pending = [join]
            while pending:
                for node in predecessors.get(pending.pop(), []):
                    if node not in found and node not in self.splits:
                        found.add(node)
                        pending.append(node)
        return found


@final
class Fork:
    """One passing of a split. `live` counts the branches and later forks that hang from it."""

    def __init__(self, parent: Fork | None, lineage: Lineage, live: i64) -> None:
        self.parent = parent
        self.lineage = lineage
        self.live = live


def _still_open(fork: Fork | None) -> Fork | None:
    while fork is not None and fork.live == 1:
        fork = fork.parent
    return fork


@final
class Meeting:
    """Branches that wait at one join, in the order in which they came."""

    def __init__(self, join: Step) -> None:
        self.join = join
        self.branches: list[Transaction] = []
        self.lineages: list[Lineage] = []


@final
class Family:
    """The branches that move for `owner` within one sub-process, or at the top level."""

    def __init__(self, engine: Engine, owner: Transaction, scope: Node | None) -> None:
        self.engine: Final = engine
        self.owner = owner
        self.scope = scope
        self.moving: list[Transaction] = []
        self.meetings: list[Meeting] = []

    def any_branch(self) -> Transaction:
        return self.moving[0] if self.moving else self.meetings[0].branches[0]

    def wait(self, branch: Transaction, join: Step) -> None:
        self._take_out(branch)
        meeting = self._meeting_at(join)
        meeting.branches.append(branch)
        fork = branch.tie().fork
        lineage = self.engine.unsplit if fork is None else fork.lineage
        if lineage not in meeting.lineages:
            meeting.lineages.append(lineage)

    def review(self) -> None:
        """A branch has moved or ended, so a join may have nobody left to wait for."""
        for meeting in self.meetings:
            if not self._expects_more(meeting):
                self.meetings.remove(meeting)
                self._merge(meeting)
                return

    def end_branch(self, branch: Transaction, outcome: i64, onward: Node) -> None:
        """If it was the last, the owner goes `onward`."""
        owner = self.owner.tie()
        if owner.outcome == COMPLETED:
            owner.outcome = outcome
        self._take_out(branch)
        if self.moving or self.meetings:
            self._drop(branch)
        else:
            self._reunite(branch, onward)

    def put_in(self, branch: Transaction) -> None:
        branch.tie().index = len(self.moving)
        self.moving.append(branch)

    def _take_out(self, branch: Transaction) -> None:
        last = self.moving.pop()
        if last is not branch:
            index = last.tie().index = branch.tie().index
            self.moving[index] = last

    def _meeting_at(self, join: Step) -> Meeting:
        for meeting in self.meetings:
            if meeting.join is join:
                return meeting
        self.meetings.append(Meeting(join))
        return self.meetings[-1]

    def _expects_more(self, meeting: Meeting) -> bool:
        for lineage in meeting.lineages:
            upstream = lineage.upstream(meeting.join, self.engine.predecessors)
            for branch in self.moving:
                mover = branch.mover() if branch.state == SPLIT else branch
                if (mover.place if mover.bound_for is None else mover.bound_for) in upstream:
                    return True
            for other in self.meetings:
                if other is not meeting and other.join in upstream:
                    return True
        return False

    def _merge(self, meeting: Meeting) -> None:
        join = meeting.join
        survivor = meeting.branches.pop()
        for branch in meeting.branches:
            join.absorb(branch)
            if branch.tie().outcome != COMPLETED:
                survivor.tie().outcome = branch.tie().outcome
            self._drop(branch)
        self.put_in(survivor)
        join.let_go(survivor)
        if len(self.moving) > 1 or self.meetings:
            survivor.tie().fork = _still_open(survivor.tie().fork)
            self.engine.send(survivor, join.to)
        else:
            self.end_branch(survivor, survivor.tie().outcome, join.to)

    def _drop(self, branch: Transaction) -> None:
        fork = branch.tie().fork
        while fork is not None:
            fork.live -= 1
            fork = fork.parent if fork.live == 0 else None
        self.engine.population.recycle(branch)

    def _reunite(self, branch: Transaction, onward: Node) -> None:
        owner = self.owner
        owner.tie().branches = None
        owner.follow(branch)
        owner.clear_times()
        owner.add_times(branch)
        self.engine.population.recycle(branch)
        self.engine.send(owner, onward)


def split(step: Step, tx: Transaction, destinations: list[Node]) -> None:
    """Send a branch of `tx` to each destination, in order."""
    engine = step.engine
    ties = tx.tie()
    family = ties.family
    branches: list[Transaction] = []
    parent: Fork | None = None
    if family is not None and family.scope is step.scope:
        branches.append(tx)
        parent = _still_open(ties.fork)
    else:
        family = ties.branches = Family(engine, tx, step.scope)
    while len(branches) < len(destinations):
        branch = engine.population.proxy(tx, step.path)
        branch.add_times(tx)
        branch.tie().whole = tx.whole()
        branch.tie().family = family
        family.put_in(branch)
        branches.append(branch)
    if family.owner is tx:
        tx.state = SPLIT
    lineage = engine.unsplit if parent is None else parent.lineage
    fork = Fork(parent, lineage.through(step), len(branches))
    for at in range(len(branches) - 1, -1, -1):
        branches[at].tie().fork = fork
        engine.send(branches[at], destinations[at])
