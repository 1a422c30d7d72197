"""Resource pools, as shown by who does what."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from headrace.importers.arrivals import Floats
from headrace.importers.logs.events import Visit
from headrace.importers.logs.hours import Hours, find_hours

_RARE = 0.05  # a share of work below which someone is only helping out
_TOGETHER = re.compile(r"(?<=\w) ?\+ ?(?=\w)")  # between the resources that worked on one visit


@dataclass(frozen=True)
class Pool:
    """Interchangeable resources. `count` is the most that were ever at work at once."""

    count: int
    members: int
    hours: Hours
    starts: Floats  # of its work, on the wall clock
    ends: Floats

    def idle_clock(self, walls: Floats) -> Floats:
        """Wall-clock seconds on a clock that runs only while a unit is on duty and free."""
        changes = self.hours.worked(np.concatenate([self.starts, self.ends]))
        order = np.argsort(changes)
        at_work = np.cumsum(np.where(order < len(self.starts), 1, -1))
        full = np.cumsum(np.diff(changes[order]) * (at_work[:-1] >= self.count))
        worked = self.hours.worked(walls)
        idle: Floats = worked - np.interp(worked, changes[order], np.concatenate([[0], full]))
        return idle


@dataclass(frozen=True)
class Staffing:
    """The pools, and for each activity the alternatives that it needs, commonest first."""

    pools: dict[str, Pool]
    needs: dict[str, list[Counter[str]]]

    def main_pool(self, activity: str) -> Pool | None:
        """The pool that does most of an activity."""
        options = self.needs.get(activity)
        return self.pools[next(iter(options[0]))] if options else None


def find_staffing(visits: Sequence[Visit]) -> Staffing:
    """Pools from roles where the log has them, and else from who shares which activities."""
    timed = [v for v in visits if v.start is not None and v.end is not None]
    staffed = [v for v in timed if v.resource or v.role]
    teams = _teams([v for v in staffed if not v.role and not _TOGETHER.search(v.resource)])
    work: dict[str, list[Visit]] = defaultdict(list)
    used: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for visit in staffed:
        names = [visit.role] if visit.role else _TOGETHER.split(visit.resource)
        pools = tuple(name if visit.role else teams.get(name, name) for name in names)
        used[visit.activity][pools] += 1
        for pool in pools:
            work[pool].append(visit)
    needs = {
        activity: [Counter(p) for p, n in uses.most_common(5) if n >= _RARE * uses.total()]
        or [Counter(uses.most_common(1)[0][0])]
        for activity, uses in used.items()
    }
    wanted = {pool for options in needs.values() for option in options for pool in option}
    return Staffing({name: _pool(done) for name, done in work.items() if name in wanted}, needs)


def _teams(visits: Sequence[Visit]) -> dict[str, str]:
    """Each resource's pool: those linked by activities that are a real part of their work."""
    by_resource: dict[str, Counter[str]] = defaultdict(Counter)
    for visit in visits:
        by_resource[visit.resource][visit.activity] += 1
    groups: list[tuple[set[str], list[str]]] = []
    for resource, done in by_resource.items():
        activities = {name for name, count in done.items() if count >= 2 * _RARE * done.total()}
        activities = activities or {done.most_common(1)[0][0]}
        linked = [group for group in groups if group[0] & activities]
        groups = [group for group in groups if not group[0] & activities]
        main = max(linked, key=lambda group: len(group[1]), default=(set[str](), list[str]()))
        main[0].update(activities, *(group[0] for group in linked))
        main[1].extend([*(r for group in linked if group is not main for r in group[1]), resource])
        groups.append(main)
    teams: dict[str, str] = {}
    names: set[str] = set()
    for activities, members in groups:
        name = _team_name(members, min(activities), names)
        names.add(name)
        teams |= dict.fromkeys(members, name)
    return teams


def _team_name(members: list[str], activity: str, taken: set[str]) -> str:
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*members, strict=False))
    stem = "".join(letters[0] for letters in alike)
    stem = stem if len(members) == 1 else re.sub(r"[\W\d_]+$", "", stem)
    is_word = len(members) == 1 or (len(stem) > 2 and not members[0][len(stem) :][:1].isalpha())
    return stem if is_word and stem not in taken else f"{activity} team"


def _pool(visits: Sequence[Visit]) -> Pool:
    starts, ends, offsets = np.array([(v.start, v.end, v.offset) for v in visits], dtype=float).T
    at_work = np.arange(1, len(starts) + 1) - np.searchsorted(
        np.sort(ends), np.sort(starts), "right"
    )
    walls = starts + offsets, ends + offsets
    members = len({visit.resource for visit in visits})
    return Pool(max(1, int(at_work.max())), members, find_hours(*walls), *walls)
