"""The shape that stands for each type of generator and step."""

from dataclasses import dataclass
from typing import Literal

Outline = Literal["pill", "box", "delay", "diamond", "funnel", "fan", "gate", "stack", "circle"]

CARD = (128, 56)


@dataclass(frozen=True)
class Kind:
    section: str
    type: str
    title: str
    outline: Outline
    size: tuple[int, int]
    colour: str  # a role of colours.py
    icon: str  # the name of a Material Design icon

    @property
    def holds_text(self) -> bool:
        """Small shapes have their name outside them."""
        return self.size[0] > 100


def _generator(type_: str, title: str, icon: str) -> Kind:
    return Kind("generators", type_, title, "pill", (128, 48), "good", icon)


_ALL = (
    _generator("interarrival", "Interarrival", "timer-outline"),
    _generator("timetable", "Timetable", "chart-bar"),
    _generator("completion", "Completion", "autorenew"),
    _generator("demand", "Demand", "account-arrow-left-outline"),
    _generator("event", "Event", "calendar-star"),
    _generator("attribute_change", "Attribute change", "delta"),
    _generator("table", "Table rows", "table-arrow-right"),
    Kind("steps", "task", "Task", "box", CARD, "accent", "cog-outline"),
    Kind("steps", "delay", "Delay", "delay", CARD, "accent", "timer-sand"),
    Kind("steps", "decision", "Decision", "diamond", (48, 48), "warning", "help"),
    Kind("steps", "split", "Split", "diamond", (48, 48), "logic", "set-split"),
    Kind("steps", "join", "Join", "diamond", (48, 48), "logic", "set-merge"),
    Kind("steps", "batch", "Batch", "funnel", CARD, "logic", "package-variant-closed"),
    Kind("steps", "unbatch", "Unbatch", "fan", CARD, "logic", "package-variant"),
    Kind("steps", "gate", "Gate", "gate", CARD, "warning", "boom-gate-outline"),
    Kind("steps", "subprocess", "Sub-process", "stack", CARD, "accent", "sitemap-outline"),
    Kind("steps", "end", "End", "circle", (36, 36), "muted", "flag-checkered"),
)

KINDS = {
    section: {kind.type: kind for kind in _ALL if kind.section == section}
    for section in ("generators", "steps")
}


def kind_of(section: str, element: object) -> Kind:
    """How an element is drawn. One of an unknown type looks like its section's first kind."""
    kinds = KINDS[section]
    named = element.get("type") if isinstance(element, dict) else None
    return kinds.get(str(named)) or next(iter(kinds.values()))


def size_of(section: str, element: object) -> tuple[int, int]:
    """Width and height, in pixels."""
    return kind_of(section, element).size
