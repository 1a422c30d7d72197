"""Waiting lines. The links live in those who wait, so joining allocates nothing."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from headrace.kernel.agenda import Timer


class Ticket(Timer):
    """A place in one line: highest `priority` first, then lowest `tier`, `sort` and `order`."""

    def __init__(self) -> None:
        super().__init__()
        self.priority = 0.0
        self.tier = 0.0
        self.sort = 0.0
        self.order: i64 = 0
        self.position: i64 = -1  # in a line's heap, if there
        self.ahead: Ticket | None = None
        self.behind: Ticket | None = None

    def precedes(self, other: Ticket) -> bool:
        if self.priority != other.priority:
            return self.priority > other.priority
        if self.tier != other.tier:
            return self.tier < other.tier
        if self.sort != other.sort:
            return self.sort < other.sort
        return self.order < other.order


@final
class Chain:
    """A doubly linked list."""

    def __init__(self) -> None:
        self.first: Ticket | None = None
        self.last: Ticket | None = None

    def append(self, ticket: Ticket) -> None:
        last = self.last
        if last is None:
            self.first = ticket
        else:
            last.behind = ticket
            ticket.ahead = last
        self.last = ticket

    def prepend(self, ticket: Ticket, first: Ticket) -> None:
        first.ahead = ticket
        ticket.behind = first
        self.first = ticket

    def remove(self, ticket: Ticket) -> None:
        ahead = ticket.ahead
        behind = ticket.behind
        if ahead is None:
            self.first = behind
        else:
            ahead.behind = behind
            ticket.ahead = None
        if behind is None:
            self.last = ahead
        else:
            behind.ahead = ahead
            ticket.behind = None

    def tickets(self) -> list[Ticket]:
        tickets = []
        ticket = self.first
        while ticket is not None:
            tickets.append(ticket)
            ticket = ticket.behind
        return tickets


@final
class Line:
    """Tickets in order. Those that belong at either end cost O(1); the rest go in a heap."""

    def __init__(self) -> None:
        self.size: i64 = 0
        self.chain: Final = Chain()
        self.heap: Final[list[Ticket]] = []

    def head(self) -> Ticket | None:
        first = self.chain.first
        if self.heap and (first is None or self.heap[0].precedes(first)):
            return self.heap[0]
        return first

    def add(self, ticket: Ticket) -> None:
        self.size += 1
        last = self.chain.last
        if last is None or not ticket.precedes(last):
            self.chain.append(ticket)
            return
        first = self.chain.first
        if first is not None and ticket.precedes(first):
            self.chain.prepend(ticket, first)
        else:
            self.heap.append(ticket)
            self._sift(ticket, len(self.heap) - 1)

    def remove(self, ticket: Ticket) -> None:
        self.size -= 1
        if ticket.position < 0:
            self.chain.remove(ticket)
            return
        last = self.heap.pop()
        if last is not ticket:
            self._sift(last, ticket.position)
        ticket.position = -1

    def tickets(self) -> list[Ticket]:
        """Everyone in the line, in no particular order."""
        return self.chain.tickets() + self.heap

    def _sift(self, ticket: Ticket, at: i64) -> None:
        heap = self.heap
        size: i64 = len(heap)
        while at > 0 and ticket.precedes(heap[(at - 1) >> 1]):
            self._put(heap[(at - 1) >> 1], at)
            at = (at - 1) >> 1
        while 2 * at + 1 < size:
            child = 2 * at + 1
            if child + 1 < size and heap[child + 1].precedes(heap[child]):
                child += 1
            if not heap[child].precedes(ticket):
                break
            self._put(heap[child], at)
            at = child
        self._put(ticket, at)

    def _put(self, ticket: Ticket, at: i64) -> None:
        self.heap[at] = ticket
        ticket.position = at
