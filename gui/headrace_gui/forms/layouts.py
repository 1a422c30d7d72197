"""Which fields of the schema come first in a form, and how the rest are grouped.

A field that is named nowhere here still appears: a step's in the first group, any other in the
last. A key that begins with "@" is a row that is no field of its own (see extras.py).
"""

from collections.abc import Sequence
from functools import cache

from headrace.model import schema
from headrace.model.relevance import Values, unmet_requirement
from headrace.model.schema import (
    calendars,
    data,
    generators,
    places,
    resources,
    steps,
    stocks,
    study,
)
from headrace.model.schema.fields import Part
from headrace.model.walk import fields_of

Groups = dict[str, tuple[str, ...]]

FIRST = ""  # the fields above the groups
LAST = "More"

_ABOUT: Groups = {"Label and note": ("label", "note")}

_GROUPS: dict[type, Groups] = {
    schema.Spec: {
        FIRST: ("name", "note", "@settings"),
        "Paths between places": ("paths", "paths_from"),
        LAST: ("label",),
    },
    places.Place: {FIRST: ("at", "@paths"), **_ABOUT},
    generators.BaseGenerator: {
        FIRST: (
            *("every", "resource", "event", "@trigger", "watch", "when", "table", "at", "since"),
            "blanks",
            *("counts", "interval", "count", "spread", "anchor"),
            *("schedule", "force_into_active", "suppress_unless", "@behaviour", "to"),
        ),
        "New transactions": ("place", "on_create", "counted"),
        "Start and stop": ("active", "start_after", "limit", "stop_after", "stop_when"),
        "Volume": ("scale", "first_count", "repeat"),
        **_ABOUT,
    },
    steps.BaseStep: {
        FIRST: (
            *("duration", "needs", "branches", "pick", "size", "timeout", "event", "by"),
            *("until", "start", "outcome", "to", "copies"),
        ),
        "Work in phases": ("phases",),
        "Stock": ("takes", "gives"),
        "Queue and priority": (
            "@dispatch",
            "order",
            "choose",
            "preempt",
            "rank",
            "target",
            "capacity",
        ),
        "Giving up and queue limit": (
            *("patience", "on_timeout", "queue_limit", "when_full", "on_reject"),
        ),
        "Keep, release and overflow": ("keep", "release", "overflow"),
        "Set-up, wrap-up and loads": ("setup", "after", "batch"),
        "Quality": ("scrap",),
        "Working hours": ("schedule", "interrupted"),
        "Actions": ("on_enter", "on_start", "on_exit"),
        "Cost and value": ("cost", "value"),
        "Label, note and place": ("label", "note", "place", "inside"),
    },
    steps.RouteStep: {
        FIRST: ("table", "by", "sequence", "each", "to"),
        "Actions": ("on_enter", "on_exit"),
        "Cost and value": ("cost", "value"),
        "Label, note and place": ("label", "note", "place", "inside"),
    },
    steps.MoveStep: {
        FIRST: ("place", "needs", "pace", "handling", "to"),
        "Queue and priority": (
            *("@dispatch", "order", "choose", "preempt", "rank", "target", "capacity"),
        ),
        "Giving up and queue limit": (
            *("patience", "on_timeout", "queue_limit", "when_full", "on_reject"),
        ),
        "Keep, release and overflow": ("keep", "release", "overflow"),
        "Working hours": ("schedule",),
        "Actions": ("on_enter", "on_start", "on_exit"),
        "Cost and value": ("cost", "value"),
        "Label, note and place": ("label", "note", "inside"),
    },
    steps.BookStep: {
        FIRST: ("needs", "slot", "schedule", "notice", "horizon", "order", "early", "to"),
        "Target and giving up": ("target", "patience", "on_timeout"),
        "Actions": ("on_enter", "on_exit"),
        "Cost and value": ("cost", "value"),
        "Label, note and place": ("label", "note", "place", "inside"),
    },
    steps.DelayStep: {
        FIRST: ("duration", "schedule", "to"),
        "Ending early": ("until", "on_early"),
        "Release": ("release",),
        "Actions": ("on_enter", "on_exit"),
        "Cost and value": ("cost", "value"),
        "Label, note and place": ("label", "note", "place", "inside"),
    },
    resources.Resource: {
        FIRST: (
            *(
                "@staffing",
                "members",
                "members_from",
                "count",
                "schedule",
                "shifts",
                "counts",
                "interval",
                "anchor",
            ),
            *("at_shift_end", "stays_while", "max_overtime", "handover"),
        ),
        "Costs": ("cost_per_hour", "paid_for", "overtime_per_hour", "cost_per_use"),
        "Breaks and absence": ("breaks", "absence"),
        "Speed and failures": ("speed", "failures"),
        "Quality": ("rejects_at",),
        "Travel": ("home", "pace"),
        "Choice of unit": ("pick",),
        "Roster of the first week": ("@roster",),
        **_ABOUT,
    },
    resources.Failures: {
        FIRST: (
            *("name", "members", "basis", "between", "per_use", "repair"),
            *("planned", "work", "needs", "preempt"),
        )
    },
    stocks.Stock: {
        FIRST: ("initial", "capacity", "reorder"),
        "Value and cost": ("value", "holding_per_day"),
        "Items and bill of materials": ("items", "bill"),
        **_ABOUT,
    },
    stocks.Reorder: {
        FIRST: (
            *("at", "quantity", "up_to", "@policy", "review", "lead_time", "to", "place"),
            *("on_create", "counted", "amount_attribute", "item_attribute", "cost"),
        )
    },
    study.Run: {
        FIRST: ("length", "warmup", "replications", "target"),
        "Seed and order": ("seed", "order"),
        "Actions": ("on_start", "on_end"),
    },
    data.Variable: {FIRST: ("initial", "options", "in_results"), **_ABOUT},
    study.OwnMeasure: {FIRST: ("label", "formula", "per", "kind", "better"), "Note": ("note",)},
    steps.Branch: {FIRST: ("to", "@rule", "chance", "when", "label")},
    data.Distribution: {FIRST: ("type", "@values"), **_ABOUT},
    data.TableFunction: {FIRST: ("@points", "interpolation", "outside"), **_ABOUT},
    data.Attribute: {FIRST: ("options", "initial"), **_ABOUT},
}

# Sections with a tab of their own. A form shows little but their label and note.
TABS = {
    "schedules": "schedules",
    "tables": "data",
    "scenarios": "experiments",
    "experiments": "experiments",
}
_EDITED_ELSEWHERE = (calendars.Schedule, data.Table, study.Scenario, study.Experiment)
_EDITED_IN_FORM: dict[type, tuple[str, ...]] = {data.Table: ("scale", "cells")}

_USED_BY_NAME = (
    *(resources.Resource, calendars.Schedule, calendars.Event, data.Table, data.Statistic),
    *(stocks.Stock, places.Place),
    *(data.Variable, data.Attribute, data.TableFunction, data.Distribution),
    *(data.Formula, data.NamedAction),
)

# Fields that appear once a row such as "@staffing" has chosen them.
_ADDED_BY_A_ROW: dict[type, tuple[str, ...]] = {
    generators.AttributeChangeGenerator: ("when",),
    resources.Resource: ("shifts", "counts", "members", "members_from"),
    steps.Branch: ("chance", "when"),
}

# Rows that only a part with some field has.
_BESIDE = {"@trigger": "watch", "@dispatch": "choose"}

# The rows that stand for fields.
COVERS = {"@values": ("values", "weights"), "@points": ("points",)}


@cache
def groups_of(cls: type[Part]) -> Groups:
    """The keys that the form of `cls` shows, under the title of each group."""
    return _fields_by_group(cls) | (
        {"Where it is used": ("@uses",)} if cls in _USED_BY_NAME else {}
    )


def _fields_by_group(cls: type[Part]) -> Groups:
    if cls in _EDITED_ELSEWHERE:
        return {FIRST: ("@tab", *_EDITED_IN_FORM.get(cls, ()), "label", "note")}
    keys = list(fields_of(cls))
    planned = next((_GROUPS[base] for base in cls.__mro__ if base in _GROUPS), None)
    if planned is None:
        about = _ABOUT if "note" in keys else {}
        return {FIRST: tuple(k for k in keys if not about or k not in ("label", "note")), **about}
    rows = (key for group in planned.values() for key in group if key.startswith("@"))
    offered = {*keys, *(row for row in rows if row not in _BESIDE or _BESIDE[row] in keys)}
    groups = {title: tuple(k for k in wanted if k in offered) for title, wanted in planned.items()}
    if cls is not schema.Spec:
        placed = {"type", *(k for group in groups.values() for k in fields_in(group))}
        rest = tuple(key for key in keys if key not in placed)
        if issubclass(cls, steps.BaseStep):  # a new type's own keys say what it does
            first = groups[FIRST]
            at = first.index("to") if "to" in first else len(first)
            groups[FIRST] = (*first[:at], *rest, *first[at:])
        else:
            groups[LAST] = rest
    return {title: members for title, members in groups.items() if members}


def fields_in(keys: Sequence[str]) -> list[str]:
    return [field for key in keys for field in COVERS.get(key, (key,))]


def applies(cls: type, key: str, values: Values) -> bool:
    """Whether to show a field. One that holds something is never hidden: it may be the mistake."""
    if key in values:
        return True
    if key in _ADDED_BY_A_ROW.get(cls, ()) or (key == "watch" and "when" in values):
        return False
    if key == "count" and "members_from" in values:
        return False
    unmet = unmet_requirement(cls, key, values)
    return unmet is None or not unmet.hides
