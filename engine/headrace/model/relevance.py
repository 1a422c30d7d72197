"""When a key has an effect. The forms hide one that has none, and the checks name it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from headrace.model.raw import mapping, sequence
from headrace.model.schema import data, generators, resources, steps, stocks, study

Values = Mapping[str, Any]  # the keys of one part that are filled in, as they are written


@dataclass(frozen=True)
class Requirement:
    """What a key needs of the keys beside it."""

    is_met: Callable[[Values], bool]
    unmet: str  # follows "has no effect"
    is_error: bool = False  # the model cannot be read in one way only
    hides: bool = True  # forms leave out the key until this is met
    rival: str = ""  # the key that takes its place


def _with(*keys: str, is_error: bool = False) -> Requirement:
    unmet = "without " + " and ".join(f"'{key}'" for key in keys)
    return Requirement(lambda values: all(map(values.get, keys)), unmet, is_error)


def _when(key: str, choice: str) -> Requirement:
    return Requirement(lambda values: values.get(key) == choice, f"without '{key}: {choice}'")


def _replaced_by(key: str) -> Requirement:
    unmet = f"since '{key}' takes the place of it; remove one of the two"
    return Requirement(lambda values: not values.get(key), unmet, is_error=True, rival=key)


def can_wait(task: Values) -> bool:
    return any(task.get(key) for key in ("needs", "takes", "capacity", "schedule", "batch"))


def _parts_need_units(task: Values) -> bool:
    parts = [*sequence(task.get("phases")), task.get("setup")]
    return any(mapping(part).get("needs") for part in parts)


def _or_in_parts(requirement: Requirement) -> Requirement:
    """For a key that also counts where a phase or a set-up queues."""
    is_met = requirement.is_met
    return replace(requirement, is_met=lambda task: is_met(task) or _parts_need_units(task))


def _goes_off_duty(resource: Values) -> bool:
    has_roster = any(
        key in resource
        for key in ("schedule", "shifts", "counts", "members", "members_from", "absence")
    )
    return has_roster or not str(resource.get("count", 1)).isdecimal()


def _has_one_next_step(split: Values) -> bool:
    return not isinstance(split.get("to"), list) or len(split["to"]) == 1


_QUEUE = Requirement(
    can_wait, "since nothing ever waits here; say what it 'needs', or its 'capacity'", hides=False
)
_STARTS_LATE = Requirement(
    lambda task: can_wait(task) or not _parts_need_units(task),
    "on the wait for a phase or a set-up, and nothing waits for the task itself to start",
    hides=False,
)
_UNITS = Requirement(lambda task: bool(task.get("needs")), "without 'needs'", hides=False)
_COMPETING = replace(_UNITS, is_met=lambda task: bool(task.get("needs") or task.get("takes")))
_UNITS_TO_WRAP_UP = Requirement(
    lambda task: bool(task.get("needs") or task.get("release")), "without 'needs'", hides=False
)
_NOT_BLOCKING = Requirement(
    lambda task: task.get("when_full") != "block", "since a full queue blocks"
)
_SEVERAL_AWAITED = Requirement(
    lambda load: load.get("min", "1") != "1", "while 'min' is 1, which starts at once", hides=False
)
_TAKES_TIME = Requirement(
    lambda delay: delay.get("duration", "0") != "0",
    "since the delay takes no time; give it a 'duration', or make it a gate",
    hides=False,
)
_ON_A_ROSTER = Requirement(_goes_off_duty, "since its units never go off duty")
_FINISHING = _when("at_shift_end", "finish")
_HANDING_OVER = Requirement(
    lambda resource: "shifts" in resource and _FINISHING.is_met(resource),
    "since a handover needs 'shifts' and 'at_shift_end: finish'",
    is_error=True,
)
_ONE_WAY = Requirement(
    _has_one_next_step, "since copies go to one step; list only one under 'to'", is_error=True
)
_WHEN_FULL = {
    "when_full": [_with("queue_limit")],
    "on_reject": [_with("queue_limit"), _NOT_BLOCKING],
}

_REQUIREMENTS: dict[type, dict[str, list[Requirement]]] = {
    generators.BaseGenerator: {
        "stop_when": [_with("limit", "stop_after")],
        "force_into_active": [_with("schedule")],
    },
    resources.Resource: {
        "count": [_replaced_by("shifts"), _replaced_by("counts"), _replaced_by("members")],
        "shifts": [_replaced_by("members")],
        "schedule": [_replaced_by("shifts")],
        "counts": [_replaced_by("shifts"), _replaced_by("members")],
        "interval": [_with("counts", is_error=True)],
        "anchor": [_with("counts", is_error=True)],
        "at_shift_end": [_ON_A_ROSTER],
        "stays_while": [_FINISHING],
        "max_overtime": [_FINISHING],
        "overtime_per_hour": [_FINISHING],
        "handover": [_HANDING_OVER],
    },
    resources.Failures: {"per_use": [_when("basis", "uses")], "preempt": [_with("needs")]},
    steps.BaseStep: {"on_timeout": [_with("patience")]},
    steps.TaskStep: {
        "duration": [_replaced_by("phases")],
        **{key: [_STARTS_LATE, _QUEUE] for key in ("choose", "patience", "queue_limit", "target")},
        "preempt": [_or_in_parts(_QUEUE)],
        "order": [_or_in_parts(replace(_QUEUE, unmet=f"beyond breaking ties, {_QUEUE.unmet}"))],
        "rank": [_or_in_parts(_COMPETING)],
        "overflow": [_UNITS],
        "scrap": [_UNITS],
        "after": [_UNITS_TO_WRAP_UP],
        **_WHEN_FULL,
    },
    steps.MoveStep: {
        **{key: [_QUEUE] for key in ("choose", "patience", "queue_limit", "target", "preempt")},
        **{key: [_UNITS] for key in ("rank", "overflow")},
        **_WHEN_FULL,
    },
    steps.ConveyorStep: _WHEN_FULL,
    steps.DelayStep: {"until": [_TAKES_TIME], "on_early": [_with("until")]},
    steps.DecisionStep: {"pick": [_replaced_by("by")]},
    steps.Load: {"timeout": [_SEVERAL_AWAITED]},
    steps.SplitStep: {"copies": [_ONE_WAY]},
    stocks.Stock: {"bill": [replace(_with("items", is_error=True), hides=False)]},
    stocks.Reorder: {
        "lead_time": [_replaced_by("to")],
        **{
            key: [_with("to")]
            for key in ("place", "on_create", "counted", "amount_attribute", "item_attribute")
        },
    },
    stocks.Items: {"time_unit": [_with("lead_time")]},
    study.Target: {
        "within": [_replaced_by("due")],
        "schedule": [replace(_replaced_by("due"), unmet="on 'due', which is a moment in all time")],
    },
    study.Grouping: {"dated": [_replaced_by("step"), _with("period")]},
    data.Statistic: {
        **{key: [_when("type", "histogram")] for key in ("bins", "min", "max")},
        "capacity": [_when("type", "dataset")],
    },
}


def unmet_requirement(cls: type, key: str, values: Values) -> Requirement | None:
    """Why a key of a part has no effect, or would have none; None if it has one."""
    required = (each for base in cls.__mro__ for each in _REQUIREMENTS.get(base, {}).get(key, ()))
    return next((each for each in required if not each.is_met(values)), None)


def keys_replaced_by(cls: type, key: str) -> list[str]:
    """The keys of a part that this one takes the place of."""
    own = (each for base in cls.__mro__ for each in _REQUIREMENTS.get(base, {}).items())
    return [other for other, required in own if any(each.rival == key for each in required)]
