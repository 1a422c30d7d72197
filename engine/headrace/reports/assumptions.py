"""What a model assumes: in brief for the page to share, or in full for the analyst's record.

In brief, no cell of a table, observation or file name is given: only that the data exists.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from headrace.checks import Model
from headrace.diagram.captions import title_of
from headrace.editing.dispatch import RULE_TITLES, dispatch_of
from headrace.model import walk
from headrace.model.edits import elements
from headrace.model.raw import mapping, sequence, text
from headrace.model.schema.resources import Resource
from headrace.reports.phrases import Phrases
from headrace.wording import counted, duration_text

_GROUPS = {
    "generators": "Arrivals",
    "steps": "Steps",
    "resources": "People and equipment",
    "stocks": "Stock",
    "schedules": "Hours",
    "events": "Events",
    "variables": "Settings",
    "attributes": "Attributes",
    "formulas": "Formulas",
    "targets": "Targets",
}
_GROUPS_IN_FULL = _GROUPS | {
    "actions": "Actions",
    "places": "Places",
    "tables": "Tables",
    "distributions": "Distributions",
    "functions": "Curves",
    "statistics": "Statistics",
    "milestones": "Milestones",
    "measures": "Measures",
}
_OF_THE_WHOLE = ("clock", "paths", "paths_from")
_OF_THE_STUDY = ("length", "warmup", "replications", "seed", "target")  # told as they were run
DATA = ("tables", "distributions", "functions")
_DRAWN = ("type", "to", "inside", "start", "place", "in_results")  # the picture shows the flow
_IN_PLACE_OF_A_COUNT = ("shifts", "counts", "members", "members_from")
RULE, RULE_KEYS = "Who goes first", ("order", "choose")
_MOST_ELEMENTS = 200  # of one group


class Assumption(NamedTuple):
    title: str
    facts: list[tuple[str, str]]
    note: str = ""


def assumptions_of(model: Model) -> dict[str, list[Assumption]]:
    groups = {title: list(_elements(model, section)) for section, title in _GROUPS.items()}
    groups["Data"] = list(_data(model))
    return {title: _first(found) for title, found in groups.items() if found}


def assumptions_in_full(model: Model) -> dict[str, list[Assumption]]:
    """All that decides the figures."""
    tree = model.document.tree
    whole = {key: tree[key] for key in _OF_THE_WHOLE if tree.get(key)}
    whole["run"] = {k: v for k, v in mapping(tree.get("run")).items() if k not in _OF_THE_STUDY}
    facts = Phrases(tree, in_full=True).fields(walk.locate(tree, ())[0], whole)
    groups = {
        title: list(_elements(model, section, in_full=True))
        for section, title in _GROUPS_IN_FULL.items()
    }
    return groups | {"Model": [Assumption("As a whole", facts)] if facts else []}


def _first(found: list[Assumption]) -> list[Assumption]:
    more = [Assumption(f"And {len(found) - _MOST_ELEMENTS:,} more", [])]
    return found[:_MOST_ELEMENTS] + more * (len(found) > _MOST_ELEMENTS)


def _elements(model: Model, section: str, in_full: bool = False) -> Iterator[Assumption]:
    tree = model.document.tree
    phrases = Phrases(tree, in_full)
    for name in elements(tree, section):
        shape, written = walk.locate(tree, (section, name))
        element = mapping(walk.opened(shape, written))
        given = {key: value for key, value in element.items() if in_full or key not in _DRAWN}
        starts_empty = text(given.get("initial")).split()[:1] in ([], ["0"])
        if section == "attributes" and starts_empty and not in_full:
            given = {}  # it is only declared, and whatever sets it says so
        if section == "resources" and given.keys().isdisjoint(_IN_PLACE_OF_A_COUNT):
            given = {"count": "1"} | given
        facts = _timetable(model, name, given) if section == "generators" and not in_full else []
        if section == "steps" and (rule := rule_of(model, name)):
            given = {key: value for key, value in given.items() if in_full or key not in RULE_KEYS}
            facts.append((RULE, rule))
        stoppages = _stoppages(phrases, given) if section == "resources" else []
        facts += phrases.fields(walk.resolved(shape, element), given) + stoppages
        if facts or element.get("note"):
            yield Assumption(title_of(tree, section, name), facts, text(element.get("note")))


def _stoppages(phrases: Phrases, given: dict[str, Any]) -> list[tuple[str, str]]:
    """If some are for certain members, each kind is a fact, taken out of what is `given`."""
    kinds = list(map(mapping, sequence(given.get("failures"))))
    if not any(kind.get("members") for kind in kinds):
        return []
    del given["failures"]
    shape = walk.fields_of(Resource)["failures"].shape
    return [("Stoppage", phrases.value(shape, kind)) for kind in kinds]


def rule_of(model: Model, step: str) -> str:
    """The name of the dispatch rule that a step's `order` or `choose` spells out, if any."""
    found = dispatch_of(model.document.tree, model.scope, step)
    return RULE_TITLES[found.rule].lower() if found else ""


def _timetable(model: Model, name: str, given: dict[str, Any]) -> list[tuple[str, str]]:
    """Counts that are known before the run are summed up, and taken out of what is `given`."""
    path = "generators", name
    known = [model.values.get((*path, "counts", at)) for at in range(len(given.get("counts", ())))]
    counts = [count for count in known if count is not None]
    if not counts or len(counts) < len(known):
        return []
    for key in ("counts", "interval", "anchor"):
        given.pop(key, None)
    seconds = model.values[*path, "interval"] * model.timebase.unit_seconds
    each = f"{min(counts):,.4g} to {max(counts):,.4g} in each {duration_text(seconds)}"
    return [("Timetable", f"{sum(counts):,.6g} in {duration_text(seconds * len(counts))}; {each}")]


def _data(model: Model) -> Iterator[Assumption]:
    spec = model.spec
    for name, table in spec.tables.items():
        size = counted(len(model.tables[name].rows), "row")
        yield Assumption(table.label or name, [("Table", size)], table.note or "")
    for name, drawn in spec.distributions.items():
        size = counted(len(drawn.values), "value")
        yield Assumption(drawn.label or name, [("Drawn from", size)], drawn.note or "")
    for name, curve in spec.functions.items():
        size = counted(len(curve.points), "point")
        yield Assumption(curve.label or name, [("Curve through", size)], curve.note or "")
