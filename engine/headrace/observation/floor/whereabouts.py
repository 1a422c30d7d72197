"""The area of the floor in which each transaction and unit belongs, by what it is doing."""

import math
from collections.abc import Callable, Hashable
from typing import Any

from headrace.diagram.geometry import Box, Point
from headrace.floor import Floor
from headrace.kernel.core.transaction import DELAYED, DETAINED, QUEUED, SHUT_OUT, WORKING
from headrace.kernel.steps.task import Task
from headrace.kernel.supply.failures import Failures
from headrace.observation.floor.areas import AROUND, Area, line_in, spots_around, spread_in
from headrace.simulation import Simulation, Transaction, Unit
from headrace.simulation.view import in_phases_with, movers

PITCH = 1.12  # in figures
_NEAR = 4  # figures
_RESTING = AROUND[1:]  # the place itself is left for transactions
_WITH_STAFF = 2.3  # the width of a spot that leaves room for someone beside it
# Those whom a unit serves are on its right, and those who help are on the left.
_SERVED = [(1, 0), (1, 0.6), (1, -0.6), (1.5, 0), (1.5, 0.6), (1.5, -0.6), (2, 0), (2, 0.6)]
_HELPING = [(-1, 0), (-0.8, 0.75), (-0.8, -0.75), (0, 1), (0, -1), (0.8, 0.8), (0.8, -0.8)]


def is_inside(tx: Transaction) -> bool:
    """In work, in a delay, or held there when done; otherwise it is in a queue."""
    if tx.state == SHUT_OUT:
        return tx.ties is not None and tx.ties.hold is not None
    if tx.state == DETAINED:  # at a task, it has its place and its units are on their way
        return isinstance(tx.place, Task)
    return tx.state in (WORKING, DELAYED) or (tx.state == QUEUED and not tx.takes_place())


def units_with(tx: Transaction) -> list[Unit]:
    """Those that it is using at its step."""
    if tx.state == SHUT_OUT and tx.ties and tx.ties.hold:
        return tx.ties.hold.units
    return [each.unit for each in tx.job.own] + tx.units() if tx.job else tx.units()


def kept_by(tx: Transaction) -> list[Unit]:
    return [each.unit for each in tx.whole().kept() if not each.released]


def client_of(unit: Unit, floor: Floor) -> Transaction | None:
    """The transaction, branch, wrap-up or repair that has the unit."""
    if not unit.is_in_use():
        return None
    if not (kept := unit.kept):
        return unit.holder
    if user := kept.users[0] if kept.users else in_phases_with(unit):
        return user
    name = unit.resource.name
    return min(
        movers(kept.holder), key=lambda tx: floor.survey.has_parted_from(name, tx.place.name)
    )


class Whereabouts:
    """Areas are made as they are needed. Steps that are drawn in one box share its area."""

    def __init__(self, floor: Floor, simulation: Simulation) -> None:
        self._floor, self._view = floor, simulation.view
        self._areas: dict[Hashable, Area[Any]] = {}

    def clear(self) -> None:
        self._areas.clear()

    def _area(
        self, key: Hashable, spots: Callable[[], list[Point]], is_line: bool = False
    ) -> Area[Any]:
        if key not in self._areas:
            self._areas[key] = Area(spots(), is_line)
        return self._areas[key]

    def seat_of(self, unit: Unit) -> Point:
        return self._floor.resources[unit.resource.name].seat(unit.number())

    def stays_put(self, unit: Unit) -> bool:
        seating = self._floor.resources.get(unit.resource.name)
        return seating is not None and not seating.walks

    def host_of(self, tx: Transaction) -> Unit | None:
        """The unit at whose seat it is: equipment before people, and one in use before one kept."""
        crews = self._floor.survey.crews
        hosts = list(filter(self.stays_put, units_with(tx))) if is_inside(tx) else []
        if tx.ties:
            hosts += (unit for unit in kept_by(tx) if self._is_where_it_is(tx, unit))
        return min(hosts, key=lambda unit: crews[unit.resource.name].is_mobile, default=None)

    def _is_where_it_is(self, tx: Transaction, unit: Unit) -> bool:
        """Not so for one who has been taken elsewhere, and whose bed is kept for them."""
        survey, name = self._floor.survey, unit.resource.name
        if not self.stays_put(unit) or survey.has_parted_from(name, tx.place.name):
            return False
        here, there = self._view.place_of(tx), self._view.place_of_unit(unit)
        if there is None:
            return survey.is_within_reach(name, here)
        return here in (None, there)

    def _elsewhere(self, tx: Transaction) -> Point | None:
        """Its place, if that is not the one beside which its step is drawn."""
        survey, step, place = self._floor.survey, tx.place.name, self._view.place_of(tx)
        if place is None or place == survey.sites[step]:
            return None
        if survey.type_of(step) == "book" and not survey.roams(step):
            return None  # one who is booked again is on the list, wherever they last were
        is_placed = survey.sites[step] or survey.steps[step].get("place")
        return self._floor.places.get(place) if is_placed else None

    def _pick_up(self, tx: Transaction) -> Point | None:
        """One who is being fetched for a move goes to where the journey will begin."""
        is_fetched = tx.state == DETAINED and self._floor.survey.type_of(tx.place.name) == "move"
        return self._floor.places.get(self._view.place_of(tx) or "") if is_fetched else None

    def way_in(self, tx: Transaction, generator: str) -> Point | None:
        place = self._view.place_of(tx)
        return self._floor.places.get(place or "") or self._floor.generators.get(generator)

    def way_out(self, tx: Transaction, outcome: str) -> Point | None:
        """One who gives up or is turned away goes back as they came."""
        floor, step = self._floor, tx.place.name
        if outcome in ("abandoned", "rejected"):
            return floor.ways_in.get(tx.origin.name) if tx.origin else None
        if step not in floor.steps or floor.survey.type_of(step) != "end":
            return None
        return self._elsewhere(tx) or floor.steps[step].at

    def of_transaction(self, tx: Transaction) -> Area[Transaction] | None:
        """None at a step that only a scenario has."""
        if host := self.host_of(tx):
            return self._by_seat(host, _SERVED)
        name, size = tx.place.name, self._floor.size
        station = self._floor.steps.get(name)
        if station is None:
            return None
        if point := self._pick_up(tx) or self._elsewhere(tx):
            buffer = self._floor.buffers.get(self._view.place_of(tx) or "")
            if buffer and not is_inside(tx):
                return self._line(buffer, point)
            return self._beside(point, AROUND, PITCH * size)
        if not is_inside(tx):
            return self._line(station.waiting, self._served_at(name))
        across = (_WITH_STAFF if self._floor.survey.needs[name] else PITCH) * size
        box = station.working
        if across > PITCH * size:
            box = box.moved(PITCH * size / 2, 0)
        return self._area(("in", station.working), lambda: spread_in(box, across, PITCH * size))

    def _line(self, box: Box, head_near: Point) -> Area[Any]:
        pitch = PITCH * self._floor.size
        return self._area(("line", box), lambda: line_in(box, pitch, head_near), is_line=True)

    def _served_at(self, step: str) -> Point:
        floor, station = self._floor, self._floor.steps[step]
        for name in floor.survey.needs[step]:
            if name in floor.resources and not floor.resources[name].walks:
                return floor.resources[name].seats[0]
        return station.line[0] if station.line else station.working.centre

    def _by_seat(self, unit: Unit, offsets: list[Point]) -> Area[Any]:
        reach = (self._floor.resources[unit.resource.name].size + self._floor.size) * 0.5
        return self._beside(self.seat_of(unit), offsets, reach)

    def _beside(self, point: Point, offsets: list[Point], reach: float) -> Area[Any]:
        return self._area((point, offsets[0]), lambda: spots_around(point, offsets, reach))

    def of_resting(self, unit: Unit) -> Area[Unit] | None:
        """One that travels stays where its last job ended. None if that is by its own seat."""
        floor, place = self._floor, self._view.place_of_unit(unit)
        if unit.member.pace is None or place not in floor.places:
            return None
        is_home = place == floor.survey.crews[unit.resource.name].home
        if is_home or math.dist(floor.places[place], self.seat_of(unit)) < _NEAR * floor.size:
            return None
        return self._beside(floor.places[place], _RESTING, PITCH * floor.size)

    def of_helper(self, client: Transaction, spot: Point | None) -> Area[Unit] | None:
        """For a unit that goes to its work. `spot` is where the client is drawn, if it is."""
        host = self.host_of(client) if client.real else self._under_repair(client)
        if host:
            return self._by_seat(host, _HELPING)
        return self._beside(spot, _HELPING, 1.05 * self._floor.size) if spot else None

    def _under_repair(self, chore: Transaction) -> Unit | None:
        for name, resource in self._view.resources.items():
            for rule in resource.rules if name in self._floor.resources else ():
                for failure in rule.kinds if isinstance(rule, Failures) else ():
                    if wear := failure.repairs.get(chore):
                        return wear.upkeep.unit
        return None
