"""The measures of a resource, its members and its units, from the times of those units."""

import math
from typing import final

from mypy_extensions import i64

from headrace.assembly.figure_names import PERCENTS
from headrace.assembly.resources import ResourceBuilder
from headrace.kernel.core.resources import LONGEST_IDLE
from headrace.kernel.core.units import (
    ABSENT,
    BLOCKED,
    DOWN,
    HELD,
    OFF_DUTY,
    ON_BREAK,
    OVERTIME,
    SETTING_UP,
    TRAVELLING,
    WORKING,
    Group,
    Member,
    Unit,
)
from headrace.kernel.supply.production import Output
from headrace.kernel.supply.quality import Quality
from headrace.limits import REPORTED_UNITS
from headrace.results.names import down_key
from headrace.results.replication import Figures


def ratio(part: float | i64, whole: float | i64) -> float | None:
    return float(part) / float(whole) if whole else None


@final
class ResourceReader:
    """One resource's figures up to `end`, under their full names."""

    def __init__(self, builder: ResourceBuilder, end: int) -> None:
        self.resource = builder.resource
        self.production = builder.production
        self.quality = builder.quality
        self.travels = builder.resource.name in builder.state.shared.travelling
        self.end = end
        self.unit = self.resource.context.ticks_per_unit
        self.stem = f"resources.{self.resource.name}."
        names = [kind.name for kind in builder.spec.kinds_of_failure().values()]
        self.kinds = [down_key(name or f"stoppage {at + 1}") for at, name in enumerate(names)]
        if names == [None]:
            self.kinds = []

    def whole(self) -> Figures:
        return self._of_group(self.resource.everyone, self.resource.members)

    def by_member(self) -> dict[str, Figures]:
        return {
            member.name: self._of_group(member.group, [member])
            for member in self.resource.members
            if member.group is not None
        }

    def by_unit(self) -> dict[str, Figures]:
        """Only if they are few, and something tells them apart. A member's only unit is left out.

        A label is the unit's number, after its member's name if it has one.
        """
        resource = self.resource
        are_alike = self.production is None and resource.pick == LONGEST_IDLE
        if len(resource.everyone.units) > REPORTED_UNITS or resource.unmade > 0:
            return {}
        if are_alike and resource.members[0].group is None:
            return {}
        return {
            f"{member.name} {unit.number()}" if member.name else str(unit.number()): self._of(unit)
            for member in resource.members
            if len(member.units) > 1
            for unit in member.units
        }

    def _of_group(self, group: Group, members: list[Member]) -> Figures:
        scheduled = overtime = cost = 0.0
        for member in members:
            scheduled += member.scheduled.total(self.end)
            overtime += member.overtime.total(self.end)
            cost += member.cost(self.end)
        figures = self._times(state_ticks(group, self.end), scheduled, overtime)
        self._add_distance(figures, list(group.units))
        self._add_effectiveness(figures, list(group.units))
        _add_occupancy(figures, [] if group.occupancy is None else group.occupancy.until(self.end))
        figures["cost"] = cost
        return self._named(figures)

    def _of(self, unit: Unit) -> Figures:
        ticks = unit.times.until(self.end)
        scheduled = sum(ticks) - ticks[OFF_DUTY] - ticks[OVERTIME]
        figures = self._times(ticks, float(scheduled), float(ticks[OVERTIME]))
        self._add_distance(figures, [unit])
        self._add_effectiveness(figures, [unit])
        return self._named(figures)

    def _named(self, figures: Figures) -> Figures:
        return {self.stem + key: value for key, value in figures.items()}

    def _times(self, ticks: list[int], scheduled: float, overtime: float) -> Figures:
        unit, unlimited = self.unit, self.resource.unlimited
        working = ticks[WORKING] + ticks[SETTING_UP]
        busy = working + ticks[TRAVELLING] + ticks[BLOCKED] + ticks[HELD]
        down = sum(ticks[DOWN:])
        idle = max(0.0, scheduled - (busy + down + ticks[ON_BREAK] + ticks[ABSENT]))
        figures: Figures = {
            "utilization": min(busy / scheduled, 1.0) if scheduled else None,
            "scheduled": None if unlimited else scheduled / unit,
            "busy": busy / unit,
            "working": working / unit,
            "setup": ticks[SETTING_UP] / unit,
            "travel": ticks[TRAVELLING] / unit,
            "blocked": ticks[BLOCKED] / unit,
            "held": ticks[HELD] / unit,
            "idle": None if unlimited else idle / unit,
            "on_break": ticks[ON_BREAK] / unit,
            "absent": ticks[ABSENT] / unit,
            "overtime": overtime / unit,
            "down": down / unit,
        }
        for at, key in enumerate(self.kinds):  # kinds with one name count together
            figures[key] = (figures.get(key) or 0.0) + ticks[DOWN + at] / unit
        return figures

    def _add_distance(self, figures: Figures, units: list[Unit]) -> None:
        if self.travels:
            metres = 0.0
            for unit in units:
                metres += unit.metres_until(self.end)
            figures["distance"] = metres

    def _add_effectiveness(self, figures: Figures, units: list[Unit]) -> None:
        if self.production is None:
            return
        total = Output()
        for unit in units:
            total.add(self.production.until(unit, self.end))
        figures["out_of_hours"] = total.out_of_hours / self.unit
        figures["planned"] = total.planned / self.unit
        figures["availability"] = ratio(total.running, total.planned)
        figures["performance"] = ratio(total.productive, total.running)
        losses = [ratio(total.scrapped, total.finished)] if self.production.scrap else []
        if self.quality is not None:
            losses.append(_share_rejected(self.quality, units))
        kept = [max(0.0, 1.0 - loss) for loss in losses if loss is not None]
        quality = math.prod(kept, start=1.0)
        if losses:
            figures["quality"] = quality if kept else None
        figures["oee"] = ratio(total.productive * quality, total.planned)


def _share_rejected(quality: Quality, units: list[Unit]) -> float | None:
    finished = rejected = 0.0
    for unit in units:
        finished += quality.tallies[unit.index].finished
        rejected += quality.tallies[unit.index].rejected
    return rejected / finished if finished > 1e-6 else None  # shares taken back leave an error


def state_ticks(group: Group, end: int) -> list[int]:
    """The ticks in each of the kernel's unit states, summed over a group's units."""
    totals = [0] * (DOWN + group.resource.kinds_of_failure)
    for unit in group.units:
        for state, ticks in enumerate(unit.times.until(end)):
            totals[state] += ticks
    return totals


def _add_occupancy(figures: Figures, ticks: list[int]) -> None:
    """`ticks` has two entries for each number in use: while not full, and while full."""
    whole = sum(ticks)
    figures["full"] = sum(ticks[1::2]) / whole if whole else None
    level = covered = 0
    for percent in PERCENTS:
        while 100 * (covered + sum(ticks[2 * level : 2 * level + 2])) < percent * whole:
            covered += sum(ticks[2 * level : 2 * level + 2])
            level += 1
        figures[f"in_use.p{percent}"] = float(level) if whole else None
