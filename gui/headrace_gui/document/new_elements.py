"""What a new element starts as: valid as it stands, so that the model still runs."""

from copy import deepcopy
from typing import Any

from headrace import editing
from headrace.diagram.shapes import KINDS
from headrace.model.document import Tree

_BY_TYPE: dict[str, dict[str, Any]] = {
    "interarrival": {"every": "exponential(mean=10 min)"},
    "timetable": {"counts": ["4", "8", "6", "2"], "interval": "1 h", "spread": "poisson"},
    "completion": {"limit": "100"},
    "demand": {"limit": "100"},
    "task": {"duration": "5 min"},
    "delay": {"duration": "10 min"},
    "decision": {"branches": [{}]},
    "split": {"to": []},
    "batch": {"size": "5"},
    "gate": {"until": "true"},
}

# The types of generator that are driven by another element: its key, and its section.
_DRIVEN_BY = {
    "demand": ("resource", "resources"),
    "event": ("event", "events"),
    "attribute_change": ("watch", "variables"),
    "table": ("table", "tables"),
}

_BY_SECTION: dict[str, tuple[str, Any]] = {
    "resources": ("resource", {"count": "1"}),
    "schedules": ("schedule", {"active": ["Mon-Fri 09:00-17:00"]}),
    "events": ("event", {"at": ["daily 06:00"]}),
    "attributes": ("attribute", "0"),
    "variables": ("variable", "0"),
    "statistics": ("statistic", {"type": "tally"}),
    "functions": ("curve", {"points": [["0", "0"], ["10", "1"]], "outside": "nearest"}),
    "distributions": ("distribution", {"type": "empirical", "values": ["3", "4", "6", "9"]}),
    "tables": ("table", {"columns": ["priority"], "rows": [["0"]]}),
    "targets": ("target", {"within": "1 h"}),
    "milestones": ("milestone", {"when": "wip() >= 10"}),
}

SECTIONS = ("generators", "steps", *_BY_SECTION)


def add_element(
    tree: Tree, section: str, type_: str | None = None, wish: str | None = None
) -> tuple[Tree, str]:
    """The tree with one more element, and that element's name. `wish` is any text."""
    if section in KINDS:
        type_ = type_ or next(iter(KINDS[section]))
        name, element = type_, {"type": type_, **_BY_TYPE.get(type_, {})}
        if type_ == "task":
            del element["type"]
        if section == "generators" and type_ in _DRIVEN_BY:
            key, driver = _DRIVEN_BY[type_]
            if not tree.get(driver):
                tree, _ = add_element(tree, driver)
            element[key] = next(iter(tree[driver]))
    else:
        name, element = _BY_SECTION[section]
    name = editing.unique_name(tree, section, wish or name)
    return editing.set_value(tree, (section, name), deepcopy(element)), name
