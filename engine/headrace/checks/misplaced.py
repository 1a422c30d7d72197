"""Why a key that exists elsewhere does not apply here."""

from headrace.model.schema.fields import Part
from headrace.model.walk import GENERATOR_TYPES, STEP_TYPES, fields_of
from headrace.wording import listed

_REASONS = {
    ("timetable", "force_into_active"): "its arrivals keep to the table, and those at inactive"
    " time are discarded",
    ("timetable", "count"): "it takes the count of each interval from 'counts'",
    ("timetable", "every"): "the length of each entry is its 'interval'",
    ("event", "schedule"): "it fires whenever its event occurs; give the event an 'except'",
    ("demand", "count"): "it makes one transaction for each idle unit",
    ("table", "count"): "it makes one transaction for each row",
    ("decision", "to"): "each of its 'branches' has a 'to'",
    ("end", "to"): "a transaction leaves the model there",
    ("delay", "needs"): "it uses no resources; make it a task",
}


def misplaced_key(cls: type[Part], key: str) -> str | None:
    """None if no other type of generator or step has the key either."""
    for noun, types in (("generator", GENERATOR_TYPES), ("step", STEP_TYPES)):
        own = next((name for name, each in types.items() if each is cls), None)
        others = [name for name, each in types.items() if key in fields_of(each)]
        if own and others:
            reason = _REASONS.get((own, key), f"it is for type {listed(others)}")
            return f"'{key}' does not apply to a {noun} of type {own}: {reason}"
    return None
