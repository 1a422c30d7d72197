"""Where transactions and units are, and how long they take to get elsewhere."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from headrace.kernel.base.agenda import FINISHES, Spares
from headrace.kernel.base.context import HORIZON, Fault, as_float
from headrace.kernel.core.by_value import ByValue
from headrace.kernel.core.engine import Engine
from headrace.kernel.core.expr import Expr
from headrace.kernel.core.journeys import NOWHERE, Approach, Journey
from headrace.kernel.core.resources import UnitRule
from headrace.kernel.core.transaction import Transaction
from headrace.kernel.core.units import FOR_ABSENCE, FOR_SHIFT, IDLE, Unit

TICKS_PER_SECOND: Final = 1_000_000.0
DISTANCES_REMEMBERED: Final[i64] = 1 << 20


@final
class Distances:
    """In metres, by the numbers of two places. All replications of a model share them."""

    def __init__(
        self, places: i64, measure: Callable[[int, int], float], why_not: Callable[[int, int], str]
    ) -> None:
        self.places: Final = places
        self.measure: Final = measure
        self.why_not: Final = why_not  # in words, where the distance is infinite
        size: i64 = 1
        while size < min(places * places, DISTANCES_REMEMBERED):
            size *= 2
        # The latest distance whose key ends in each run of bits, and that key.
        self.metres: Final = vec[float]([0.0] * size)
        self.keys: Final = vec[i64]([-1] * size)

    def key(self, origin: i64, destination: i64) -> i64:
        return origin * self.places + destination

    def between(self, origin: i64, destination: i64) -> float:
        """One who is nowhere yet can be anywhere at once."""
        if origin == destination or min(origin, destination) == NOWHERE:
            return 0.0
        key = self.key(origin, destination)
        at = key & (len(self.keys) - 1)
        if self.keys[at] != key:
            self.metres[at] = self.measure(origin, destination)
            self.keys[at] = key
        return self.metres[at]


def ticks_to_go(metres: float, pace: float, where: str) -> i64:
    exact = metres / pace * TICKS_PER_SECOND
    if exact > as_float(HORIZON):
        raise Fault(where, f"{metres:.10g} m at a pace of {pace:.10g} take over 1,000 years")
    return i64(exact + 0.5)


def pace_for(pace: Expr, tx: Transaction, where: str) -> float:
    value = pace.number(tx)
    if not value > 0.0:
        raise Fault(where, f"the pace {value:.10g} is not above 0")
    return value


def pace_of(unit: Unit, tx: Transaction) -> float:
    """One that has no pace of its own holds nobody back."""
    member = unit.member
    return math.inf if member.pace is None else pace_for(member.pace, tx, member.pace_path)


@final
class Trips:
    """The journeys from one place to another since the warm-up."""

    def __init__(self, metres: float) -> None:
        self.metres: Final = metres  # of each
        self.count: i64 = 0


@final
class Travel:
    """Plans one replication's journeys, and counts them."""

    def __init__(self, engine: Engine, distances: Distances) -> None:
        self.engine: Final = engine
        self.distances: Final = distances
        self.trips: Final[dict[int, Trips]] = {}  # by `Distances.key`
        self.spares: Final = Spares()

    def journey(self, origin: i64, to: i64, pace: float, start: i64, where: str) -> Journey:
        metres = 0.0
        if origin != to:
            key = self.distances.key(origin, to)
            trips = self.trips.get(key) or self._open_way(origin, to, where)
            trips.count += 1
            metres = trips.metres
        return Journey(origin, to, metres, start, start + ticks_to_go(metres, pace, where))

    def send(self, unit: Unit, tx: Transaction, where: str) -> Approach | None:
        """Have a unit go to where `tx` is. Returns None if it is there at once."""
        if unit.member.pace is None or tx.location == NOWHERE:
            return None
        now = self.engine.context.now
        # Branches share a kept unit, so one may send for it while it is on its way to another.
        due = now if unit.journey is None else max(now, unit.journey.end)
        if unit.location not in (NOWHERE, tx.location):
            journey = self.journey(unit.location, tx.location, pace_of(unit, tx), due, where)
            unit.go(journey)
            due = journey.end
        unit.location = tx.location
        if due == now:
            return None
        approach = cast("Approach | None", self.spares.take()) or self._new_approach(unit)
        approach.unit = unit
        approach.tx = tx
        unit.commitments += 1
        self.engine.agenda.set(approach, due, FINISHES, self.engine.next_start())
        return approach

    def restart(self) -> None:
        self.trips.clear()
        now = self.engine.context.now
        for resource in self.engine.resources:
            for unit in resource.everyone.units:
                unit.metres = 0.0 if unit.journey is None else unit.journey.metres_after(now)

    def _open_way(self, origin: i64, to: i64, where: str) -> Trips:
        metres = self.distances.between(origin, to)
        if metres == math.inf:
            raise Fault(where, self.distances.why_not(origin, to))
        trips = self.trips[self.distances.key(origin, to)] = Trips(metres)
        return trips

    def _new_approach(self, unit: Unit) -> Approach:
        approach = Approach(unit, self.spares)
        self.engine.agenda.register(approach)
        return approach


@final
class Locator:
    """A `place`. That is `fixed`, or else `named` by a value."""

    def __init__(self, fixed: i64, named: ByValue[int] | None) -> None:
        self.fixed: Final = fixed
        self.named: Final = named

    def locate(self, tx: Transaction) -> i64:
        return self.fixed if self.named is None else i64(self.named.get(tx))


@final
class Placing(Expr):
    """An action that puts a transaction at a place."""

    def __init__(self, locator: Locator) -> None:
        self.locator: Final = locator

    def run(self, tx: Transaction) -> None:
        tx.location = self.locator.locate(tx)


@final
class Homing(UnitRule):
    """Sends units home between their spells of duty."""

    def changed(self, unit: Unit) -> None:
        is_off = unit.activity == IDLE and unit.away & (FOR_SHIFT | FOR_ABSENCE) != 0
        if is_off and not _follows_its_work(unit):
            unit.location = unit.member.home

    def started(self, unit: Unit, tx: Transaction) -> None:
        if _follows_its_work(unit) and tx.location != NOWHERE:
            unit.location = tx.location


def _follows_its_work(unit: Unit) -> bool:
    """A machine that has no home is wherever it last worked, and is repaired there."""
    return unit.member.pace is None and unit.member.home == NOWHERE
