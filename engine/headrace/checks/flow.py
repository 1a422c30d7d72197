"""Steps together: sub-processes nest, links stay on their level, and every step can be reached."""

from collections import defaultdict

from headrace import limits
from headrace.checks.analysis import Analysis
from headrace.errors import Remedy
from headrace.model.schema.fields import Ref
from headrace.model.schema.steps import (
    DecisionStep,
    JoinStep,
    RouteStep,
    SplitStep,
    Step,
    SubprocessStep,
)
from headrace.model.walk import Site

Onward = dict[tuple[object, ...], list[str]]  # the steps to which each element leads


def links_in(analysis: Analysis) -> list[Site]:
    """The fields that lead to a step. Others, such as a target's, only watch the one they name."""
    return [
        site
        for site in analysis.sites()
        if site.shape.marker == Ref("steps")
        and site.path[0] in ("generators", "steps", "stocks")
        and site.path[-1] != "inside"
    ]


def check_flow(analysis: Analysis) -> None:
    links = links_in(analysis)
    _check_nesting(analysis)
    for link in links:
        _check_level(analysis, link)
    # A missing step or link has been reported already, and would explain the rest.
    if analysis.is_whole("steps", "generators") and all(
        link.text in analysis.spec.steps for link in links
    ):
        _check_reach(analysis, links)
        _check_joins(analysis)
        _check_batches(analysis, links)
        _check_targets(analysis, links)
        _check_routes(analysis, links)


def _check_nesting(analysis: Analysis) -> None:
    steps = analysis.spec.steps
    parents = {step.inside for step in steps.values()}
    for name, step in steps.items():
        path = ("steps", name, "inside")
        if isinstance(step, SubprocessStep) and name in parents and step.start is None:
            _ask_for_start(analysis, name)
        if step.inside in steps and not isinstance(steps[step.inside], SubprocessStep):
            analysis.error(path, f"'{step.inside}' is not of type subprocess")
        outer, depth = step.inside, 0
        while outer in steps and outer != name and depth <= limits.REFERENCE_DEPTH:
            outer, depth = steps[outer].inside, depth + 1
        if outer == name:
            analysis.error(path, "a sub-process cannot be inside itself")
        elif depth > limits.REFERENCE_DEPTH:
            analysis.error(path, f"sub-processes may nest {limits.REFERENCE_DEPTH} deep at most")


def _ask_for_start(analysis: Analysis, name: str) -> None:
    path = ("steps", name, "start")
    inside = {each for each, step in analysis.spec.steps.items() if step.inside == name}
    entries = sorted(inside - {site.text for site in analysis.sites() if "to" in site.path[2:]})
    remedy = Remedy(f"Start at {entries[0]}", {path: entries[0]}) if len(entries) == 1 else None
    analysis.error(path, "say which of the steps inside comes first", remedy=remedy)


def _check_level(analysis: Analysis, link: Site) -> None:
    steps = analysis.spec.steps
    section, source = link.path[0], str(link.path[1])
    if link.text not in steps or (section == "steps" and source not in steps):
        return
    target_level = steps[link.text].inside
    if link.path[-1] == "start":
        if target_level != source:
            analysis.error(link.path, f"'{link.text}' is not inside '{source}'")
        return
    level = steps[source].inside if section == "steps" else None
    if target_level == level or any(each and each not in steps for each in (level, target_level)):
        return
    if target_level is None:
        advice = f"is outside '{level}'; end here, and lead from '{level}' to it"
    else:
        advice = f"is inside '{target_level}'; lead to that sub-process instead"
    remedy = None
    if target_level and steps[target_level].inside == level:
        remedy = Remedy(f"Lead to {target_level}", {link.path: target_level})
    message = f"a link must stay on its level, but '{link.text}' {advice}"
    analysis.error(link.path, message, remedy=remedy)


def _onward(links: list[Site]) -> Onward:
    onward: Onward = defaultdict(list)
    for link in links:
        onward[link.path[:2]].append(link.text)
    return onward


def _reached(onward: Onward, first: list[str], goal: str | None = None) -> set[str]:
    """The steps from `first` on. The search ends early at `goal`."""
    waiting, reached = list(first), set()
    while waiting and goal not in reached:
        if (name := waiting.pop()) not in reached:
            reached.add(name)
            waiting += onward["steps", name]
    return reached


def _check_reach(analysis: Analysis, links: list[Site]) -> None:
    onward = _onward(links)
    for path, program in analysis.programs.items():
        if program.calls("spawn"):
            onward[path[:2]] += [name for section, name in program.names if section == "steps"]
    first = [name for source, names in onward.items() if source[0] != "steps" for name in names]
    reached = _reached(onward, first)
    for name in analysis.spec.steps:
        if name not in reached:
            analysis.warn(("steps", name), "no transaction can reach this step", code="unreachable")
    for name, generator in analysis.spec.generators.items():
        if generator.to is None and generator.counted and analysis.spec.steps:
            analysis.warn(("generators", name), "has no 'to', so its transactions complete at once")


def _is_split(step: Step) -> bool:
    return isinstance(step, SplitStep) or (isinstance(step, DecisionStep) and step.pick == "all")


def _has_splits(analysis: Analysis) -> bool:
    return any(map(_is_split, analysis.spec.steps.values()))


def _check_joins(analysis: Analysis) -> None:
    if not _has_splits(analysis):
        for name, step in analysis.spec.steps.items():
            if isinstance(step, JoinStep):
                analysis.warn(("steps", name), "has nothing to join, since no step splits")


def _check_batches(analysis: Analysis, links: list[Site]) -> None:
    """Batches and splits have to nest: whichever came last is undone first."""
    steps, onward = analysis.spec.steps, _onward(links)

    def of_type(*types: str) -> set[str]:
        return {name for name in steps if steps[name].type in types}

    def after(names: set[str], ends: set[str]) -> set[str]:
        """The steps beyond `names`, up to and including `ends`."""
        stops: Onward = {("steps", name): [] for name in ends}
        first = [later for name in names for later in onward["steps", name]]
        return _reached(defaultdict(list, onward | stops), first)

    batches, unbatches, joins = of_type("batch"), of_type("unbatch"), of_type("join")
    splits = {
        name
        for name, step in steps.items()
        if _is_split(step) and (len(onward["steps", name]) > 1 or getattr(step, "copies", None))
    }
    split_batches = splits & after(batches, unbatches)
    for name in sorted(unbatches & after(split_batches, batches | unbatches | joins)):
        if any(steps[later].type != "end" for later in onward["steps", name]):
            message = "one branch cannot part a batch; unbatch before the split or after a join"
            analysis.error(("steps", name), message)
    in_branches = after(splits, batches | joins)
    batched = after(batches & in_branches, unbatches | joins | splits)
    for name in sorted(joins & in_branches & batched):
        message = "branches cannot be joined while some are in a batch; unbatch before this step"
        analysis.error(("steps", name), message)


def _check_targets(analysis: Analysis, links: list[Site]) -> None:
    steps = analysis.spec.steps
    spans = {
        name: (target.from_, target.until)
        for name, target in analysis.spec.targets.items()
        if target.from_ in steps and target.until in steps
    }
    if not spans or _has_splits(analysis):  # one branch may stop the clock that another started
        return
    onward = _onward(links)
    for name, step in steps.items():
        onward["steps", name] += [step.inside] if step.inside else []
    for name, (first, last) in spans.items():
        if last not in _reached(onward, [str(first)]):
            message = f"nothing leads from '{first}' to '{last}', so the clock never stops"
            analysis.warn(("targets", name, "until"), message, code="unreachable")


def _check_routes(analysis: Analysis, links: list[Site]) -> None:
    """Work that does not lead back to its route ends there, with the later rows never taken."""
    steps = analysis.spec.steps
    routes = {name: step for name, step in steps.items() if isinstance(step, RouteStep)}
    onward = _onward(links) if routes else {}
    for name, route in routes.items():
        decision = steps.get(route.each)
        is_named = isinstance(decision, DecisionStep) and decision.by
        for first in onward["steps", route.each] if is_named else [route.each]:
            if steps[first].type != "end" and name not in _reached(onward, [first], name):
                message = f"nothing leads from here back to '{name}', so no later row is taken"
                analysis.warn(("steps", first), message, code="no_way_back")
