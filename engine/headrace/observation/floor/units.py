"""The units on the floor: people, vehicles, machines and beds."""

from collections.abc import Iterable

from headrace.floor import Floor
from headrace.observation.floor.animator import Animator
from headrace.observation.floor.areas import Area, Areas
from headrace.observation.floor.looks import LookTable, state_of
from headrace.observation.floor.transactions import TransactionFigures
from headrace.observation.floor.travel import Course, Travel
from headrace.observation.floor.whereabouts import Whereabouts, client_of, kept_by
from headrace.simulation import Unit

_SPARE_SEATS = 4  # idle units are drawn up to this many times the number of seats


class UnitFigures:
    def __init__(
        self,
        floor: Floor,
        animator: Animator,
        looks: LookTable,
        where: Whereabouts,
        travel: Travel,
        transactions: TransactionFigures,
    ) -> None:
        self.units: list[Unit] = []  # the figure whose `who` is -1 - n is the nth
        self.areas: Areas[Unit] = Areas()  # a unit that is in none is at its own seat
        self._floor, self._animator, self._looks = floor, animator, looks
        self._where, self._travel, self._transactions = where, travel, transactions
        self._whos: dict[Unit, int] = {}

    def update(self, touched: Iterable[Unit]) -> None:
        units = [unit for unit in touched if unit.resource.name in self._floor.resources]
        courses = {unit: self._course_of(unit) for unit in units}
        for unit, course in courses.items():
            self.areas.put(unit, None if course else self._area_of(unit))
        for unit, course in (dict.fromkeys(self.areas.settle()) | courses).items():
            self._draw(unit, course)

    def _course_of(self, unit: Unit) -> Course | None:
        """On its way to a job, or with a transaction that it moves or that keeps it."""
        if self._where.stays_put(unit):
            return None
        if course := self._travel.course_of_empty(unit):
            return course
        client = client_of(unit, self._floor)
        party = self._transactions.all.get(client) if client else None
        if not (client and party and party.course):
            return None
        company = [
            each for each in client.units() + kept_by(client) if not self._where.stays_put(each)
        ]
        return party.course.behind(1 + (company.index(unit) if unit in company else 0))

    def _area_of(self, unit: Unit) -> Area[Unit] | None:
        if self._where.stays_put(unit) or not self._is_drawn(unit):
            return None
        client = client_of(unit, self._floor)
        if client and client.wrapping and (area := self.areas.of(unit)):
            return area
        post = self._where.of_helper(client, self._transactions.spot_of(client)) if client else None
        return post or self._where.of_resting(unit)

    def _is_drawn(self, unit: Unit) -> bool:
        """People go home, and equipment stays. A tool that has a branch is drawn as that."""
        name = unit.resource.name
        if unit.is_in_use():
            tools = self._floor.survey.tools_at
            client = client_of(unit, self._floor) if tools and unit.kept else None
            return not (client and tools.get(client.place.name) == name)
        if self._floor.survey.crews[name].is_mobile and state_of(unit) in ("off_duty", "absent"):
            return False
        return unit.index < _SPARE_SEATS * len(self._floor.resources[name].seats)

    def _draw(self, unit: Unit, course: Course | None) -> None:
        area = self.areas.of(unit)
        spot = area.spot_of(unit) if area else self._where.seat_of(unit)
        if spot is None or not self._is_drawn(unit):
            self._animator.leave(unit)
            return
        if unit not in self._whos:
            self.units.append(unit)
            self._whos[unit] = -len(self.units)
        who, look = self._whos[unit], self._looks.of_unit(unit)
        if course:
            self._animator.travel(unit, who, look, course.track, course.joins)
        else:
            self._animator.stand(unit, who, look, spot)
