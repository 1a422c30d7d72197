"""Decisions that share work among their branches: each in turn, or to the shortest."""

from __future__ import annotations

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from headrace.kernel.base.context import NEVER
from headrace.kernel.base.lines import Line, Ticket
from headrace.kernel.core.lanes import Lane
from headrace.kernel.core.needs import Need, Request
from headrace.kernel.core.station import Station
from headrace.kernel.core.step import Step
from headrace.kernel.core.transaction import SHUT_OUT, Node, Transaction
from headrace.kernel.steps.decision import Decision, Sharing, Way
from headrace.kernel.steps.serving import Entrance, ServedQueue, leave_hold


@final
class InTurn(Sharing):
    def __init__(self) -> None:
        self.last: i64 = -1

    def choose(self, ways: vec[Way], tx: Transaction) -> Node | None:
        chosen = ways[0]
        for way in ways:
            if way.index > self.last:
                chosen = way
                break
        self.last = chosen.index
        return chosen.to


@final
class Shortest(Sharing):
    """`counted` gives the steps whose transactions count as being at each branch."""

    def __init__(self, decision: Decision, counted: list[list[Step]]) -> None:
        self.decision: Final = decision
        self.counted: Final = vec[vec[Step]]([vec[Step](steps) for steps in counted])
        self.blocked: Final[dict[object, Blocked]] = {}  # by the branches that apply to them

    def choose(self, ways: vec[Way], tx: Transaction) -> Node | None:
        blocked = self.blocked.get(self._key_of(ways)) if self.blocked else None
        ahead = None if blocked is None else blocked.first()
        if ahead is None:
            to = cast(Node, self.fewest(ways, tx) or self.fewest(ways, None))
        else:
            to = cast(Node, ahead.tx.bound_for)  # so that it overtakes none of them
        entrance = _entrance_of(to)
        if entrance is None or entrance.is_open() or len(ways) == 1:
            return to
        if blocked is None:
            blocked = self.blocked[self._key_of(ways)] = Blocked(self, ways)
        entrance.shut_out(tx)
        blocked.add(tx)
        return None

    def has_undecided(self) -> bool:
        return any(blocked.first() is not None for blocked in self.blocked.values())

    def undecided(self) -> list[Transaction]:
        return [tx for blocked in self.blocked.values() for tx in blocked.waiters()]

    def fewest(self, ways: vec[Way], room_for: Transaction | None) -> Node | None:
        """The shortest branch of those that would take `room_for`; with None, of them all."""
        best: Node | None = None
        least = NEVER
        for way in ways:
            if room_for is not None and not _would_take(way.to, room_for):
                continue
            held: i64 = 0
            for step in self.counted[way.index]:
                held += step.present
            if held < least:
                best, least = way.to, held
        return best

    def _key_of(self, ways: vec[Way]) -> object:
        return None if len(ways) == len(self.counted) else tuple([way.to for way in ways])


@final
class Claimant(Ticket):
    """The place of one who is blocked. It lapses when the transaction gets in."""

    def __init__(self, tx: Transaction) -> None:
        super().__init__()
        self.tx: Final = tx
        self.stand_for(tx)

    def holds(self) -> bool:
        return self.tx.state == SHUT_OUT and self.tx.order == self.order


@final
class Blocked(Station):
    """Those who wait outside one full branch, and go to another as soon as that has room."""

    def __init__(self, shortest: Shortest, ways: vec[Way]) -> None:
        super().__init__(shortest.decision.engine, shortest.decision.name)
        self.shortest: Final = shortest
        self.ways: Final = ways
        self.line: Final = Line()
        sources = []
        for way in ways:
            to = way.to
            if isinstance(to, ServedQueue) and to.entrance is not None:
                sources += [to.entrance.watchers, to.room]
                sources += [each.everyone.subscribers for each in to.needs.resources()]
                if to.stocking is not None:
                    sources += [item.subscribers for item in to.stocking.items_taken()]
        self.lane: Final = Lane(self, Request([Need([])]), sources)
        self.lane.stirred = True  # for good, since it is the only one

    def add(self, tx: Transaction) -> None:
        self.line.add(Claimant(tx))
        self.lane.grow(has_other_ways=True)
        self.touch()

    def first(self) -> Claimant | None:
        while self.line.size > 0:
            claimant = cast(Claimant, self.line.head())
            if claimant.holds():
                return claimant
            self.line.remove(claimant)
            self.lane.size -= 1
        return None

    def waiters(self) -> list[Transaction]:
        claimants = cast(list[Claimant], self.line.tickets())
        return [each.tx for each in claimants if each.holds()]

    def head(self) -> Transaction | None:
        claimant = self.first()
        return None if claimant is None or self._way_on(claimant.tx) is None else claimant.tx

    def serve(self) -> None:
        claimant = self.first()
        to = None if claimant is None else self._way_on(claimant.tx)
        if claimant is None or to is None:
            return
        tx = claimant.tx
        full = cast(ServedQueue, tx.bound_for)
        cast(Entrance, full.entrance).withdraw(full.lane_of(tx), tx)
        entrance = _entrance_of(to)
        if entrance is None or entrance.is_open():
            leave_hold(tx)
            self.engine.move(tx, to)
        else:
            if tx.place is full:
                tx.place = to
            entrance.line_up(tx)
        self.touch()

    def _way_on(self, tx: Transaction) -> Node | None:
        """Another branch to take now, unless the one that it waits at is about to let it in."""
        full = cast(ServedQueue, tx.bound_for)
        if cast(Entrance, full.entrance).has_room() or full.could_start(full.lane_of(tx), tx):
            return None
        return self.shortest.fewest(self.ways, tx)


def _entrance_of(node: Node) -> Entrance | None:
    return node.entrance if isinstance(node, ServedQueue) else None


def _would_take(node: Node, tx: Transaction) -> bool:
    entrance = _entrance_of(node)
    return entrance is None or entrance.would_take(tx)
