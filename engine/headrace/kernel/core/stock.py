"""Quantities on hand, what is wanted of them, and what waits for room among them."""

from __future__ import annotations

import math
from collections import deque
from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from headrace.kernel.base.context import Context
from headrace.kernel.base.levels import Level
from headrace.kernel.base.signals import Listener
from headrace.kernel.base.sizes import Sizes
from headrace.kernel.core.dispatcher import Change
from headrace.kernel.core.lanes import Subscribers

if TYPE_CHECKING:
    from headrace.kernel.core.engine import Engine

_ROUNDER: Final = 6755399441055744.0  # a sum this large has no room for a fraction


def plus(amount: float, more: float) -> float:
    """A sum without drift: one that misses a whole millionth only by rounding is that millionth."""
    total = amount + more
    is_whole = total + _ROUNDER - _ROUNDER == total
    if is_whole or not abs(total) < 1e9:
        return total
    tidy = (total * 1e6 + _ROUNDER - _ROUNDER) / 1e6
    return tidy if abs(total - tidy) <= 1e-10 + 1e-14 * abs(amount) else total


def covers(have: float, wanted: float) -> bool:
    return have >= wanted or plus(have, -wanted) >= 0.0


@final
class Stock:
    """One item, or many from a table. Its levels are the totals of theirs."""

    def __init__(self, context: Context, name: str) -> None:
        self.name: Final = name
        self.on_hand: Final = Level(context)
        self.on_order: Final = Level(context)
        self.short: Final = Level(context)  # 1 while any of its items is
        self.items_short: i64 = 0
        self.items: Final[list[Item]] = []

    def restart(self) -> None:
        self.on_hand.restart()
        self.short.restart()
        for item in self.items:
            item.restart()


class Consignment:
    """Something that is to be put into stock, and waits while there is no room."""

    def unload(self, item: Item) -> bool:
        """Put in what can go. Returns whether it is done with waiting for `item`."""
        raise NotImplementedError


@final
class Item(Change):
    """A quantity on hand. Whenever it has more room it settles, and lets in what was waiting."""

    def __init__(self, engine: Engine, stock: Stock, name: str) -> None:
        super().__init__()
        self.dispatcher: Final = engine.dispatcher
        self.stock: Final = stock
        self.name: Final = name  # in the table, if it is from one
        self.on_hand: Final = Level(engine.context)
        self.backorders: Final = Level(engine.context)
        self.short: Final = Level(engine.context)  # 1 while one who waits wants more than there is
        self.sizes: Final = Sizes()  # but for those that have been set aside
        self.worth: Final = Level(engine.context)
        self.holding: Final = Level(engine.context)  # the cost of a day
        self.on_order = 0.0
        self.wanted = 0.0  # by those in queues
        self.wanted_outside = 0.0  # by those whom a full queue has shut out
        self.set_aside = 0.0  # on hand and still wanted, by those whose units are on their way
        self.capacity = math.inf
        self.value = 0.0
        self.holding_per_day = 0.0
        self.subscribers: Final = Subscribers()
        self.reorder: Listener | None = None  # hears whenever the position may have changed
        self.dock: deque[Consignment] | None = None  # unless nothing waits for room
        self.least_at_dock = math.inf  # nothing there can go into less room than this
        self.requests: i64 = 0
        self.filled: i64 = 0
        self.orders: i64 = 0
        self.order_costs = 0.0
        self.delivered = 0.0
        stock.items.append(self)

    def title(self) -> str:
        return f"'{self.name}' in '{self.stock.name}'" if self.name else f"'{self.stock.name}'"

    def room(self) -> float:
        return plus(self.capacity, -self.on_hand.value)

    def available(self) -> float:
        on_hand = self.on_hand.value
        return on_hand if self.set_aside == 0.0 else plus(on_hand, -self.set_aside)

    def position(self) -> float:
        wanted = plus(self.wanted, self.wanted_outside)
        return plus(plus(self.on_hand.value, self.on_order), -wanted)

    def set_capacity(self, capacity: float) -> None:
        """What is on hand beyond a lower capacity stays."""
        self.capacity = capacity
        self.note_change()

    def set_value(self, value: float) -> None:
        self.value = value
        self._revalue()

    def set_holding_per_day(self, cost: float) -> None:
        self.holding_per_day = cost
        self._revalue()

    def add(self, amount: float) -> None:
        """A negative amount is taken away."""
        self.on_hand.set(plus(self.on_hand.value, amount))
        self.stock.on_hand.set(plus(self.stock.on_hand.value, amount))
        if amount > 0.0 or self.dispatcher.has_reservations:  # units may be held for a taker
            self.subscribers.wake()
        if self.value != 0.0 or self.holding_per_day != 0.0:
            self._revalue()
        self.note_change()

    def hand_out(self, amount: float) -> None:
        """To one who has been waiting for it."""
        self.wanted = plus(self.wanted, -amount)
        self.add(-amount)

    def receive(self, amount: float) -> None:
        """Of what was on order."""
        self.delivered = plus(self.delivered, amount)
        self._count_on_order(-amount)
        self.add(amount)

    def add_on_order(self, amount: float) -> None:
        self._count_on_order(amount)
        self.note_change()

    def add_wanted(self, amount: float, is_outside: bool) -> None:
        if is_outside:
            self.wanted_outside = plus(self.wanted_outside, amount)
        else:
            self.wanted = plus(self.wanted, amount)
        self.note_change()

    def note_change(self) -> None:
        on_hand = self.on_hand.value
        self.backorders.update(0.0 if covers(on_hand, self.wanted) else self.wanted - on_hand)
        self.note_shortage()
        if self.reorder is not None:
            self.reorder.hear()
        if self.dock is not None:
            self.dispatcher.unsettle(self)

    def note_shortage(self) -> None:
        """Backorders would not do: a long queue for a machine has them, and lacks nothing yet."""
        is_short = self.sizes.count > 0 and not covers(self.available(), self.sizes.largest)
        if is_short != (self.short.value > 0.0):
            self.short.set(1.0 if is_short else 0.0)
            self.stock.items_short += i64(1) if is_short else i64(-1)
            self.stock.short.update(1.0 if self.stock.items_short > 0 else 0.0)

    def wait_for_room(self, consignment: Consignment, least: float) -> None:
        if self.dock is None:
            self.dock = deque()
            self.least_at_dock = math.inf
        self.dock.append(consignment)
        self.least_at_dock = min(self.least_at_dock, least)

    def settle(self) -> None:
        """Those for which there is room go in, in the order in which they came."""
        dock = self.dock
        if dock is None:
            return
        staying: list[Consignment] = []
        while dock and self.room() > 0.0 and covers(self.room(), self.least_at_dock):
            consignment = dock.popleft()
            if not consignment.unload(self):
                staying.append(consignment)
        dock.extendleft(reversed(staying))
        if not dock:
            self.dock = None

    def restart(self) -> None:
        for level in (self.on_hand, self.backorders, self.short, self.worth, self.holding):
            level.restart()
        self.requests = self.filled = self.orders = 0
        self.order_costs = self.delivered = 0.0

    def _count_on_order(self, amount: float) -> None:
        self.on_order = plus(self.on_order, amount)
        self.stock.on_order.set(plus(self.stock.on_order.value, amount))

    def _revalue(self) -> None:
        self.worth.update(self.on_hand.value * self.value)
        self.holding.update(self.on_hand.value * self.holding_per_day)


@final
@mypyc_attr(free_list_len=1)
class Amount:
    def __init__(self, item: Item, size: float) -> None:
        self.item: Final = item
        self.size: Final = size


NO_AMOUNTS: Final[list[Amount]] = []


def added_up(amounts: list[Amount]) -> list[Amount]:
    """With one amount for each item."""
    totals: dict[Item, float] = {}
    for each in amounts:
        totals[each.item] = plus(totals.get(each.item, 0.0), each.size)
    return [Amount(item, size) for item, size in totals.items() if size > 0.0]


@final
@mypyc_attr(free_list_len=1)
class Kit:
    """What one visit to a task has yet to take and to give. Its lists are replaced, not changed."""

    def __init__(self, takes: list[Amount], gives: list[Amount]) -> None:
        self.takes = takes
        self.gives = gives
        self.items: object = None  # the set of those that it takes, once it waits
        self.is_outside = False  # a full queue has shut it out
        self.is_set_aside = False
        self.members: list[Kit] | None = None  # of a load

    def ask(self, is_outside: bool) -> None:
        """It begins to wait."""
        self.is_outside = is_outside
        for amount in self.takes:
            item = amount.item
            if not is_outside:
                item.requests += 1
                item.filled += i64(covers(item.on_hand.value, plus(item.wanted, amount.size)))
            item.sizes.add(amount.size)
            item.add_wanted(amount.size, is_outside)

    def set_aside(self) -> None:
        """Nobody else may have what it takes, although its work has yet to start."""
        self.is_set_aside = True
        for amount in self.takes:
            amount.item.set_aside = plus(amount.item.set_aside, amount.size)
            amount.item.sizes.remove(amount.size)
            amount.item.note_shortage()

    def withdraw(self) -> None:
        for amount in self.takes:
            self._stop_waiting(amount)
            amount.item.add_wanted(-amount.size, self.is_outside)
        self.takes = NO_AMOUNTS

    def lacking_stock(self) -> Amount | None:
        for amount in self.takes:
            if not (self.is_set_aside or covers(amount.item.available(), amount.size)):
                return amount
        return None

    def take(self) -> None:
        if self.members is not None:
            for member in self.members:
                member.take()
        for amount in self.takes:
            self._stop_waiting(amount)
            amount.item.hand_out(amount.size)
        self.takes = NO_AMOUNTS

    def lacking_room(self) -> Amount | None:
        for amount in self.gives:
            if not covers(amount.item.room(), amount.size):
                return amount
        return None

    def give(self) -> bool:
        """Give all or nothing, or have each member do so. Returns whether there was room."""
        if self.members is not None:
            given = [member.give() for member in self.members]
            return all(given)
        if self.lacking_room() is not None:
            return False
        for amount in self.gives:
            amount.item.add(amount.size)
        self.gives = NO_AMOUNTS
        return True

    def _stop_waiting(self, amount: Amount) -> None:
        if self.is_set_aside:
            amount.item.set_aside = plus(amount.item.set_aside, -amount.size)
            amount.item.subscribers.wake()
        else:
            amount.item.sizes.remove(amount.size)
