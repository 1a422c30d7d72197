"""What is worth trying at an input."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress

from headrace.checks.dashboard import controlled_path, is_grid
from headrace.diagram.captions import place_of, title_of
from headrace.editing.present_values import TRUTHS, options_at, value_at
from headrace.errors import FieldPath, InputError, dotted
from headrace.model import edits, walk
from headrace.model.document import Document, Tree
from headrace.model.quantities import Quantity, quantity, round_up
from headrace.model.raw import mapping
from headrace.model.schema.fields import Code, Ref

_FACTORS = {"from": "0.5", "to": "1.5", "step": "0.05"}
_WITHOUT_A_VALUE = {"from": "1", "to": "20", "step": "1"}
_SHARES = {"from": "0", "to": "1", "step": "0.05"}
_STEPS = 30


def choices_at(document: Document, path: FieldPath) -> list[str]:
    """All that an input can be, if that is a short list and not a number."""
    shape, _ = walk.locate(document.tree, path)
    with suppress(InputError):
        if shape.kind == "flag" or value_at(document, path) in TRUTHS:
            return list(TRUTHS)
    if isinstance(shape.marker, Ref):
        return list(edits.elements(document.tree, shape.marker.section))
    return list(shape.choices) if shape.kind == "choice" else options_at(document, path)


def suggested_range(
    document: Document, path: FieldPath, multiply: bool = False, others: Iterable[str] = ()
) -> dict[str, str]:
    """The keys of a control that spans likely values and `others`; none unless it is an amount."""
    shape, _ = walk.locate(document.tree, path)
    value = value_at(document, path)
    if multiply or is_grid(document.tree, path):
        return _FACTORS | {"multiply": "true"}
    if found := quantity(value):
        if is_factor(path) and found.number == 1:
            return dict(_FACTORS)
        alike = [q.number for q in map(quantity, others) if q and q.unit == found.unit]
        return _around(found, shape, alike)
    kind = shape.marker.kind if isinstance(shape.marker, Code) else None
    if kind not in ("number", "count", "duration", "value") or choices_at(document, path):
        return {}
    if isinstance(shape.marker, Code) and shape.marker.sorts:
        return {}
    if value in ("", "infinity"):
        return dict(_SHARES if shape.bounds and shape.bounds.most == 1 else _WITHOUT_A_VALUE)
    return {} if kind == "count" else _FACTORS | {"multiply": "true"}


def _around(own: Quantity, shape: walk.Shape, others: list[float]) -> dict[str, str]:
    number, bounds = own.number, shape.bounds
    is_whole = shape.whole or (number % 1 == 0 and bounds is None and not own.unit)
    least, most = (bounds.least, bounds.most) if bounds else (-math.inf, math.inf)
    reach = max(abs(number) / 2, 2 * is_whole) or 1
    low, high = min([number - reach, *others]), max([number + reach, *others])
    step = max(round_up((high - low) / _STEPS), is_whole)
    low, high = math.floor(low / step) * step, math.ceil(high / step) * step
    if most == 1:
        return dict(_SHARES)
    if number >= 0:  # none at all is seldom worth trying
        low = max(low, min(number, step))
    low = max(low, least + step * bool(bounds and bounds.exclusive))
    ends = {"from": low, "to": min(high, most), "step": step}
    return {key: str(Quantity(each, own.unit)) for key, each in ends.items()}


def first_control(document: Document, key: str) -> dict[str, str] | None:
    """The keys with which an input is pinned; None if its values must be given first."""
    try:
        path = controlled_path(document.tree, key)
        if choices := choices_at(document, path):
            return {} if len(choices) > 1 and path[-1] != "type" else None
        return suggested_range(document, path) or None
    except InputError:
        return None


def inputs_within(document: Document, path: FieldPath) -> Iterator[str]:
    """The field itself if it can be pinned as it is, and else those that are written in it."""
    if first_control(document, dotted(path)) is not None:
        yield dotted(path)
        return
    inner = walk.opened(*walk.locate(document.tree, path))
    for key in range(len(inner)) if isinstance(inner, list) else mapping(inner):
        yield from inputs_within(document, (*path, key))


def is_factor(path: FieldPath) -> bool:
    """The scale of a generator, or of a table's column."""
    return path[2:3] == ("scale",)


def title_at(tree: Tree, path: FieldPath) -> str:
    """A variable stands for its first value, and a resource or a shift for its units."""
    if path[0] == "variables" and path[2:] == ("initial",):
        path = path[:2]
    if path[0] == "resources" and path[-1] == "count" and "needs" not in path:
        shift = edits.get(tree, (*path[:-1], "schedule")) if path[2] == "shifts" else None
        if shift:
            return f"{place_of(tree, path[:2])} › {title_of(tree, 'schedules', str(shift))}"
        path = path[:-1]
    title = place_of(tree, path).replace(" › Members › ", " › ")
    title = title.replace(" › Reorder › Reorder ", " › Reorder ")
    is_cell = isinstance(path[-1], int) and path[-2] != "shifts"
    return f"{title} {int(path[-1]) + 1}" if is_cell else title
