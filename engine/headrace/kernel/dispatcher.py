"""The middle of an instant: pause what has lost its staff, give out free units, then reject."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast, final

from headrace.kernel.agenda import Timer
from headrace.kernel.lines import Line, Ticket

if TYPE_CHECKING:
    from headrace.kernel.task import Task


class Change(Timer):
    """A change of level or schedule. It takes effect on work once all that ends now has ended."""

    def __init__(self) -> None:
        super().__init__()
        self.unsettled = False

    def settle(self) -> None:
        raise NotImplementedError


@final
class Bid(Ticket):
    """A task's place among those that want units, which is that of the head of its queue."""

    def __init__(self, task: Task) -> None:
        super().__init__()
        self.task = task
        self.placed = False


@final
class Dispatcher:
    """Looks only at the tasks that something has touched, so a large model costs no more."""

    def __init__(self) -> None:
        self.pending = False
        self.touched: Task | None = None  # linked through `next_touched`
        self.bids = Line()
        self.unsettled: list[Change] = []
        self.crowded: list[Task] = []
        self.oldest_first = False

    def unsettle(self, change: Change) -> None:
        if not change.unsettled:
            change.unsettled = self.pending = True
            self.unsettled.append(change)

    def run(self) -> None:
        while True:
            task = self.touched
            if self.unsettled:
                change = self.unsettled.pop(0)
                change.unsettled = False
                change.settle()
            elif task is not None:
                self.touched = task.next_touched
                task.touched = False
                if self.touched is None and self.bids.size == 0:
                    task.serve()
                else:
                    self._place_bid(task)
            elif self.bids.size > 0:
                bid = cast(Bid, self.bids.head())
                self.bids.remove(bid)
                bid.placed = False
                bid.task.serve()
            elif self.crowded:
                self.crowded.pop(0).reject_newcomers()
            else:
                self.pending = False
                return

    def _place_bid(self, task: Task) -> None:
        bid = task.bid
        if bid is None:
            bid = task.bid = Bid(task)
        if bid.placed:
            self.bids.remove(bid)
        head = task.head()
        bid.placed = head is not None
        if head is None:
            task.serve()
            return
        bid.priority = head.priority
        bid.tier = -task.rank
        bid.sort = float(head.created) if self.oldest_first else 0.0
        bid.order = head.id if self.oldest_first else head.order
        self.bids.add(bid)
