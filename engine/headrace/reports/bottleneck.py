"""Which step has the least time to spare."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean
from typing import TYPE_CHECKING, Any

from headrace.calendars.spans import Span, shared
from headrace.checks.working_hours import WorkingHours
from headrace.errors import FieldPath
from headrace.model.edits import elements, next_steps
from headrace.model.raw import mapping
from headrace.model.schema.resources import Needs
from headrace.model.schema.steps import (
    BookStep,
    ConveyorStep,
    DecisionStep,
    ServedStep,
    TaskStep,
    all_needs,
)
from headrace.reports.chart import Chart, Series
from headrace.reports.teams import Team, Teams
from headrace.results import Results
from headrace.results.replication import BY_ITEM

if TYPE_CHECKING:
    from headrace.checks import Model

_MOST_BARS = 12
_WORTH_SAYING = 0.05  # of a resource's time
_WELL_BOOKED = 0.5  # of a diary's time; long slots can leave nearly the rest as gaps


@dataclass(frozen=True)
class Strain:
    """The shares of its time in which what a step depends on could take no more work."""

    team: Team | None  # None for the step's own capacity
    busy: float
    blocked: float = 0.0  # part of `busy`, but the fault of a later step or of other resources
    down: float = 0.0
    away: float = 0.0  # on a break or absent
    held: float = 0.0  # what waiting for someone to do a phase or a set-up adds to `load`
    part_time: bool = False  # it is on duty while its work cannot be done, and that is left out
    sharers: int = 1  # the steps that share its work by the shortest queue, whose mean it is

    @property
    def share(self) -> float:
        return self.busy - self.blocked + self.down + self.away

    @property
    def load(self) -> float:
        """A machine and its operator may each have time to spare, while their step has none."""
        return self.share + self.held


class Strains:
    def __init__(self, results: Results, model: "Model") -> None:
        self._results, self._model = results, model
        self._means: dict[str, float] = {}
        steps = model.spec.steps
        self._tasks = {name: step for name, step in steps.items() if isinstance(step, ServedStep)}
        self._teams, self._hours = Teams(model), WorkingHours(model)
        self._kept = {resource for task in self._tasks.values() for resource in task.keep}
        self._users: dict[str, dict[tuple[str, Team], None]] = defaultdict(dict)  # by resource
        for name, task in self._tasks.items():
            for needs in (each for _, alternatives in all_needs(task) for each in alternatives):
                for team in self._teams.of(needs):
                    self._users[team.resource][name, team] = None
        teams = {team for users in self._users.values() for _, team in users}
        self._of_team = {team: self._team_strain(team) for team in teams}
        self.by_step = {name: strain for name in self._tasks if (strain := self._strain(name))}
        for name, step in steps.items():
            if isinstance(step, ConveyorStep) and (strain := self._belt_strain(name)):
                self.by_step[name] = strain
        for step in steps.values():
            if isinstance(step, DecisionStep) and step.pick == "shortest":
                self._pool({branch.to or "" for branch in step.branches if not branch.when})

    def _pool(self, steps: set[str]) -> None:
        """Ties make the first of these the busiest, but it is no tighter than the rest."""
        if len(steps) > 1 and steps <= self.by_step.keys():
            own = [self.by_step[name] for name in steps]
            keys = ("busy", "blocked", "down", "away", "held")
            means: dict[str, Any] = {key: fmean(getattr(each, key) for each in own) for key in keys}
            for name in steps:
                self.by_step[name] = replace(self.by_step[name], sharers=len(steps), **means)

    def figure(self, measure: str) -> float:
        if measure not in self._means:
            estimate = self._results.get(measure)
            self._means[measure] = (estimate.mean if estimate else None) or 0.0
        return self._means[measure]

    def queue(self, step: str) -> float:
        return self.figure(f"steps.{step}.queue.mean")

    @cached_property
    def bottleneck(self) -> str | None:
        """The step under most strain, unless more wait at one that is short of slots or stock."""
        candidates = [*filter(None, [self._most_strained]), *self._shortages]
        found = max(candidates, key=self.queue, default=None)
        return self._stock_out[0] if self._stock_out and found == self._most_strained else found

    @cached_property
    def _stock_out(self) -> tuple[str, str] | None:
        """A step, and the cause, if its lack of stock takes most of the tightest one's spare time.

        Behind a full queue few have asked for the stock, so the fill rate does not show this.
        """
        if (tightest := self._most_strained) is None:
            return None
        strain, found = self.by_step[tightest], []
        for name in self._holding_up(tightest):
            task = self._tasks[name]
            for stock in task.takes if isinstance(task, TaskStep) else ():
                short, title = self._time_short(stock)
                cause = f"work waits for {title} {short:.0%} of the time"
                if name == tightest:
                    found.append((short, name, f"{cause}, and {self._cause(strain)}"))
                else:
                    lost = min(short, self._share_blocked(strain.team))
                    found.append((lost, name, f"{cause}, which blocks {self._title(tightest)}"))
        lost, name, cause = max(found, default=(0.0, "", ""))
        return (name, cause) if lost >= max(_WORTH_SAYING, (1 - strain.load) / 2) else None

    def _holding_up(self, step: str) -> list[str]:
        """A step, and the later ones whose full queues could block it."""
        steps = self._model.spec.steps
        found = self._from(
            step, lambda name: getattr(steps.get(name), "when_full", "block") == "block"
        )
        return [name for name in found if name in self._tasks]

    def _from(self, step: str, passes: Callable[[str], bool] = bool) -> list[str]:
        """A step, and those that it leads to by way of steps that pass."""
        written, found = elements(self._model.document.tree, "steps"), [step]
        for name in found:
            later = dict.fromkeys(next_steps(mapping(written.get(name))))
            found += [each for each in later if each not in found and passes(each)]
        return found

    def _time_short(self, stock: str) -> tuple[float, str]:
        """With what was short. Of many items it is the worst, since work on the others goes on."""
        measure, title = f"stocks.{stock}.short", self._model.spec.stocks[stock].label or stock
        items = [
            (group[measure].mean or 0.0, f"{item} in {title}")
            for item, group in self._results.groups.get(BY_ITEM, {}).items()
            if measure in group
        ]
        return max(items, default=(self.figure(measure), title))

    def _share_blocked(self, team: Team | None) -> float:
        blocked, scheduled = (
            sum(map(self.figure, team.measures(key))) if team else 0.0
            for key in ("blocked", "scheduled")
        )
        return blocked / scheduled if scheduled else 0.0

    @cached_property
    def _shortages(self) -> dict[str, str]:
        """The steps that lack something other than units, each with the cause."""
        found = {}
        for name, step in self._model.spec.steps.items():
            if isinstance(step, BookStep) and self._lacks_slots(name, step):
                found[name] = "the diary has too few slots"
            elif isinstance(step, TaskStep) and step.takes:
                stock = max(step.takes, key=self._share_short)
                strain = self.by_step.get(name)
                if self._share_short(stock) > (strain.load if strain else 0.0):
                    title = self._model.spec.stocks[stock].label or stock
                    found[name] = f"{self._share_short(stock):.0%} find too little of {title}"
        return found

    def _keeps_growing(self, step: str) -> bool:
        warnings = self._results.warnings
        return any(each.code == "unstable" and each.where == f"steps.{step}" for each in warnings)

    def _lacks_slots(self, name: str, step: BookStep) -> bool:
        """A waiting list also forms before an empty session opens, and never without a horizon."""
        booked = self.figure(f"steps.{name}.booked")
        if self._keeps_growing(name) or (booked >= 1 - _WORTH_SAYING and self.queue(name)):
            return True
        # One member's diary may be full, while the others' are not.
        may_be_uneven = any(need.skill or need.same for need in step.needs[0].values())
        is_listed = self.figure(f"steps.{name}.waiting_list.mean") > 0
        return is_listed and (booked >= _WELL_BOOKED or may_be_uneven)

    def _share_short(self, stock: str) -> float:
        filled = self._results[f"stocks.{stock}.fill_rate"].mean
        was_short = self.figure(f"stocks.{stock}.backorders.mean") > 0
        return 1 - filled if was_short and filled is not None else 0.0

    @cached_property
    def _most_strained(self) -> str | None:
        """Of those that share the tightest resource, the one with most waiting."""
        queues = {name: self.queue(name) for name in self._tasks | self.by_step}
        refused = any(self.figure(f"steps.{name}.rejected") for name in self._tasks)
        held_up = any(queues.values()) or refused or self.figure("transactions.blocked.mean")
        if not self.by_step or not held_up:
            return None
        top = max(self.by_step, key=lambda name: (round(self.by_step[name].load, 6), queues[name]))
        # A slower step is a little less busy than the one that feeds it, since it starts later.
        nearly = self.by_step[top].load - _WORTH_SAYING
        close = [name for name, strain in self.by_step.items() if strain.load >= nearly]
        if (growing := list(filter(self._keeps_growing, close))) and top not in growing:
            fed = self._from(top)
            top = max((s for s in growing if s in fed), key=queues.__getitem__, default=top)
        team = self.by_step[top].team
        sharing = (
            [step for step, own in self._users[team.resource] if own.meets(team)] if team else []
        )
        return max(
            [top, *(step for step in sharing if step in self.by_step)], key=queues.__getitem__
        )

    def verdict(self) -> str:
        """Why the bottleneck is one."""
        if self.bottleneck is None:
            return "No bottleneck: no busy resource or full task held anything up."
        causes = self._shortages | dict(filter(None, [self._stock_out]))
        cause = causes.get(self.bottleneck) or self._cause(self.by_step[self.bottleneck])
        return f"Bottleneck: {self._title(self.bottleneck)}, where {cause}."

    def _cause(self, strain: Strain) -> str:
        cause = f"its capacity is {strain.busy:.0%} used"
        if strain.team:
            cause = f"{self._teams.title(strain.team)} is {strain.busy:.0%} busy"
            if not strain.team.members and round(self._empty_places(strain.team.resource), 6):
                cause += ", counting each load by how full it is"  # so less than its utilization
            is_stuck = strain.blocked >= _WORTH_SAYING
            cause += f" (including {strain.blocked:.0%} blocked or held)" if is_stuck else ""
            cause += f" and {strain.down:.0%} down" if strain.down else ""
            cause += f" and {strain.away:.0%} on a break or absent" if strain.away else ""
            cause += " in working hours" if strain.part_time else ""
            if strain.held >= _WORTH_SAYING and not is_stuck:
                cause += f", and waiting for it makes the step {strain.load:.0%} used"
        if strain.sharers > 1:
            cause += f", on average over the {strain.sharers} steps that share its work"
        return cause

    def statements(self) -> list[str]:
        """For a report, which names a bottleneck only where there is a choice."""
        has_choice = len(self.by_step | self._shortages) > 1 or self._stock_out
        return [self.verdict()] if self.bottleneck and has_choice else []

    def charts(self) -> list[Chart]:
        if not self.statements():
            return []
        steps = sorted(self.by_step, key=lambda name: -self.by_step[name].load)[:_MOST_BARS]
        series = Series("Mean", [self.by_step[name].load for name in steps])
        note = "Busy, down or away, but not blocked, in working hours. Loads count by size."
        titles = [self._title(name) for name in steps]
        title, tile = "Capacity used at each step", {"chart": "capacity"}
        return [Chart("bars", title, titles, [series], "share", note, tile=tile)]

    def _title(self, step: str) -> str:
        return self._model.spec.steps[step].label or step

    def _strain(self, name: str) -> Strain | None:
        """A task is as tight as its capacity, its own needs, its phases or its set-up."""
        parts = (needs for path, needs in all_needs(self._tasks[name]) if path[0] != "overflow")
        found = [*map(self._strain_of_needs, parts), self._capacity_strain(name)]
        if not (limits := [each for each in found if each and each.share]):
            return None
        tightest = max(limits, key=_share)
        return replace(tightest, held=max(each.load for each in limits) - tightest.share)

    def _strain_of_needs(self, alternatives: Needs) -> Strain | None:
        """Needs taken together are as tight as the tightest; alternatives, as the slackest."""
        options = [
            max((self._of_team[team] for team in self._teams.of(needs)), key=_share)
            for needs in alternatives
            if needs and all(map(self._is_staffed, needs))
        ]
        return min(options, key=_share, default=None)

    def _is_staffed(self, resource: str) -> bool:
        """A team of none is idle, but has nothing to spare."""
        scheduled = self._results.get(f"resources.{resource}.scheduled")
        return scheduled is None or scheduled.mean != 0

    def _team_strain(self, team: Team) -> Strain:
        scheduled, busy, blocked, held, down, on_break, absent = (
            sum(map(self.figure, team.measures(key)))
            for key in ("scheduled", "busy", "blocked", "held", "down", "on_break", "absent")
        )
        is_kept = held and team.resource in self._kept
        held = 0.0 if is_kept else held  # the rest is waiting for someone to do a phase
        blocked += held
        usable = 1.0 if is_kept else self._usable_share(team)  # a kept unit is in use at any hour
        if not scheduled * usable:
            return Strain(team, 0.0)
        spare = 0.0 if team.members else self._empty_places(team.resource)
        used = min(1.0, (busy - blocked - spare) / (scheduled * usable))
        stuck, down = min(blocked / scheduled, 1 - used), min(down / scheduled, 1 - used)
        away = min((on_break + absent) / scheduled, 1 - used - down)
        in_hours = max(0.0, held - scheduled * (1 - usable)) / (scheduled * usable)  # at least
        held = min(in_hours, 1 - used - down - away)
        return Strain(team, used + stuck, stuck, down, away, held, usable < 1)

    def _usable_share(self, team: Team) -> float:
        """The share of its hours on duty that are working hours."""
        own = self._hours.active(self._teams.schedules(team), *self._period)
        return _length(self._usable_hours(team)) / (_length(own) or 1)

    def _usable_hours(self, team: Team) -> list[Span]:
        own = self._hours.active(self._teams.schedules(team), *self._period)
        return shared(own, self._hours.of(team.resource, *self._period))

    def _empty_places(self, resource: str) -> float:
        """An oven that runs half full is busy, yet has half of that time to spare."""
        needed, steps = 0.0, {step: self._tasks[step] for step, _ in self._users[resource]}
        for step, task in steps.items():
            places = self._constant(("steps", step, "batch", "max"))
            if not places or len(task.needs) != 1 or resource not in task.needs[0]:
                return 0.0
            units = self._constant(("steps", step, "needs", 0, resource, "count")) or 1
            needed += units * self._work(step) / places
        cleaned = any(getattr(task, "after", None) for task in steps.values())
        return 0.0 if cleaned else max(0.0, self.figure(f"resources.{resource}.working") - needed)

    def _capacity_strain(self, name: str) -> Strain | None:
        task = self._tasks[name]
        places = self._constant(("steps", name, "capacity")) or 0
        if isinstance(task, TaskStep) and task.batch:
            places *= self._constant(("steps", name, "batch", "max")) or 0
        is_open = self._hours.active(frozenset([task.schedule]), *self._period)
        offered = places * _length(is_open) / self._model.timebase.unit_ticks
        return Strain(None, min(1.0, self._work(name) / offered)) if offered > 0 else None

    def _belt_strain(self, name: str) -> Strain | None:
        """A conveyor takes at most one item in the time that it needs to move a pitch."""
        pitch, pace = (self._constant(("steps", name, key)) for key in ("pitch", "pace"))
        seconds = min(map(_length, [[self._period], *self._hours_beside(name)])) / 1e6
        if not (pitch and pace and seconds):
            return None
        return Strain(
            None, min(1.0, self.figure(f"steps.{name}.finished") * pitch / pace / seconds)
        )

    def _hours_beside(self, belt: str) -> Iterator[list[Span]]:
        """A belt carries nothing while its only feeder, or a step that holds it back, is closed."""
        steps = self._model.spec.steps
        feeders = [name for name, step in steps.items() if getattr(step, "to", None) == belt]
        is_fed_alone = len(feeders) == 1 and all(
            each.to != belt for each in self._model.spec.generators.values()
        )
        for name, task in self._tasks.items():
            holds_back = name == getattr(steps[belt], "to", None) and task.when_full == "block"
            if holds_back or (is_fed_alone and name in feeders):
                is_open = self._hours.active(frozenset([task.schedule]), *self._period)
                team = self.by_step[name].team if name in self.by_step else None
                yield shared(is_open, self._usable_hours(team)) if team else is_open

    def _work(self, step: str) -> float:
        return self.figure(f"steps.{step}.work.mean") * self.figure(f"steps.{step}.finished")

    def _constant(self, path: FieldPath) -> float | None:
        return self._model.values.get(path)

    @cached_property
    def _period(self) -> Span:
        """The time that the results cover."""
        unit = self._model.timebase.unit_ticks
        start = round((self._constant(("run", "warmup")) or 0) * unit)
        return start, max(start, round(self.figure("run.end_time") * unit))


def _share(strain: Strain) -> float:
    return strain.share


def _length(spans: list[Span]) -> int:
    return sum(end - start for start, end in spans)
