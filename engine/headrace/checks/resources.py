"""Resources: their numbers of units, their members and their kinds of stoppage."""

import math
from collections import defaultdict

from headrace import limits
from headrace.checks.analysis import Analysis
from headrace.checks.effects import no_effect
from headrace.checks.generators import check_anchor
from headrace.checks.remedies import removing
from headrace.errors import FieldPath, Remedy
from headrace.kernel.core.units import skill_key
from headrace.model.schema.resources import Failures, Resource
from headrace.wording import first_few, quoted, unknown

_RATE = "cost_per_hour"
_INDIVIDUAL = {
    "failures": "fail",
    "breaks": "take a break",
    "absence": "be absent",
    "members": "be named",
    "rejects_at": "have an OEE",
}


def check_resources(analysis: Analysis) -> None:
    for name, resource in analysis.spec.resources.items():
        if levels := _levels(analysis, ("resources", name), resource):
            analysis.levels[name] = levels
    for name, resource in analysis.spec.resources.items():
        path = ("resources", name)
        _check_grid(analysis, path, resource)
        _check_size(analysis, name, resource)
        members: dict[FieldPath, str] = {(*path, "members", own): own for own in resource.members}
        _check_distinct(analysis, members, "members")
        _check_overtime(analysis, path, resource)
        kinds = {(*path, *own): kind for own, kind in resource.kinds_of_failure().items()}
        _check_names_of_kinds(analysis, kinds)
        for own, kind in kinds.items():
            if kind.members:
                _check_members(analysis, (*own, "members"), resource, kind.members)
            if kind.basis == "uses":
                _check_uses(analysis, (*own, "between"))


def _check_overtime(analysis: Analysis, path: FieldPath, resource: Resource) -> None:
    """An overtime rate that was set beside the usual rate may not suit those on another."""
    key, members = "overtime_per_hour", resource.members
    if resource.at_shift_end != "finish":
        for name, member in members.items():
            if member.overtime_per_hour and not resource.members_from:
                no_effect(analysis, (*path, "members", name, key), "without 'at_shift_end: finish'")
    elif analysis.values.get((*path, key)) and (usual := analysis.values.get((*path, _RATE))):
        others = [
            name
            for name, member in members.items()
            if analysis.values.get((*path, "members", name, _RATE), usual) != usual
            and not member.overtime_per_hour
        ]
        if others:
            message = (
                f"is also paid to {first_few(others, 'and')}, whose hourly rate is not the"
                " resource's; a member can have its own overtime rate"
            )
            analysis.warn((*path, key), message)


def _check_grid(analysis: Analysis, path: FieldPath, resource: Resource) -> None:
    if resource.counts and resource.interval is None:
        analysis.error((*path, "interval"), "a staffing grid needs the length of each entry")
    elif resource.counts:
        check_anchor(analysis, path, resource.anchor, len(resource.counts), begins=0)


def _levels(analysis: Analysis, path: FieldPath, resource: Resource) -> tuple[float, float] | None:
    """The least and most units that it is given, whatever its schedules; None if not known."""
    paths: list[FieldPath] = [(*path, "shifts", i, "count") for i in range(len(resource.shifts))]
    paths += [(*path, "members", member, "count") for member in resource.members]
    paths = paths or [(*path, "counts", i) for i in range(len(resource.counts))]
    levels = [analysis.values.get(each, math.nan) for each in paths or [(*path, "count")]]
    if any(map(math.isnan, levels)):
        return None
    return min(levels), max(levels) if resource.counts else sum(levels)


def most_units(analysis: Analysis, name: str) -> float | None:
    return analysis.levels[name][1] if name in analysis.levels else None


def _check_size(analysis: Analysis, name: str, resource: Resource) -> None:
    """These keys make every unit of it when the run starts."""
    keys = [key for key in _INDIVIDUAL if getattr(resource, key)]
    most = most_units(analysis, name) or 0
    if keys and most == math.inf:
        message = f"infinitely many units cannot each {_INDIVIDUAL[keys[0]]}"
        analysis.error(("resources", name, keys[0]), message)
    elif keys and most > limits.INDIVIDUAL_UNITS:
        message = f"this allows at most {limits.INDIVIDUAL_UNITS:,} units, not {most:,.0f}"
        analysis.error(("resources", name, keys[0]), message)


def _check_distinct(analysis: Analysis, names: dict[FieldPath, str], plural: str) -> None:
    seen: dict[str, str] = {}
    for path, name in names.items():
        if (key := skill_key(name)) in seen:
            alike = "" if seen[key] == name else f" and {quoted(name)}, which count as one name"
            analysis.error(path, f"two {plural} are called {quoted(seen[key])}{alike}")
        seen[key] = name


def _check_names_of_kinds(analysis: Analysis, kinds: dict[FieldPath, Failures]) -> None:
    """Kinds that are for different members may share a name, and then count together."""
    spellings: dict[FieldPath, str] = {}
    namesakes: dict[str, list[set[str]]] = defaultdict(list)
    for path, kind in kinds.items():
        if not kind.name:
            continue
        earlier, own = namesakes[kind.name], set(map(skill_key, kind.members))
        if not earlier:
            spellings[*path, "name"] = kind.name
        elif not all(own and other and own.isdisjoint(other) for other in earlier):
            message = (
                f"two kinds of stoppage of the same units are called {quoted(kind.name)};"
                " rename one, or apply them to different members"
            )
            analysis.error((*path, "name"), message)
        earlier.append(own)
    _check_distinct(analysis, spellings, "kinds of stoppage")


def _check_members(
    analysis: Analysis, path: FieldPath, resource: Resource, named: list[str]
) -> None:
    if resource.members:
        known = set(map(skill_key, resource.members))
        for index, name in enumerate(named):
            if skill_key(name) not in known:
                analysis.error((*path, index), unknown("member", name, resource.members))
    elif not resource.members_from:  # what is wrong with a table has been reported
        message = f"{quoted(str(path[1]))} has no members to choose among"
        analysis.error(path, message, remedy=removing(path))


def _check_uses(analysis: Analysis, path: FieldPath) -> None:
    program = analysis.programs.get(path)
    if program and program.type.time_power:
        message = "with 'basis: uses' this is a number of jobs, not a time"
        remedy = Remedy("Count time at work", {(*path[:-1], "basis"): "busy"})
        analysis.error(path, message, remedy=remedy)
    elif analysis.values.get(path) == 0:
        analysis.error(path, "the number of uses must be above 0", code="out_of_range")
