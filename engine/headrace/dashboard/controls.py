"""A control with its title, its base value and all the values that it offers."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from headrace.checks import Model
from headrace.checks.dashboard import controlled_path, declared_values
from headrace.dashboard.inputs import choices_at, is_factor, suggested_range, title_at
from headrace.diagram.captions import brief, title_of
from headrace.editing.present_values import TRUTHS, value_at
from headrace.errors import FieldPath, InputError
from headrace.language.tools.multiplying import multiplied
from headrace.model import walk
from headrace.model.document import Document
from headrace.model.edits import BASE
from headrace.model.quantities import Quantity, quantity
from headrace.model.schema import dashboard as schema
from headrace.model.schema.dashboard import SCENARIO, ControlType
from headrace.model.schema.fields import Code, Ref
from headrace.results import unit_of
from headrace.wording import quoted

Setting = Mapping[str, str]  # the value of each control that has been moved, by its key

_WORDS = {"false": "Off", "true": "On", "": "Not set", "infinity": "No limit"}
_ONCE = "1"  # the factor that changes nothing


@dataclass(frozen=True)
class Control:
    """`values` includes `base`, and `texts` has each of them as people read it.

    One with a `problem` has no values, and changes nothing.
    """

    key: str  # a dotted path, or "scenario"
    title: str
    type: ControlType = "list"
    base: str = ""
    values: tuple[str, ...] = ()
    texts: tuple[str, ...] = ()
    path: FieldPath = ()
    multiplies: bool = False
    in_scenarios: Mapping[str, str] = field(default_factory=dict)  # where each puts the control
    problem: str = ""

    def text(self, value: str) -> str:
        return self.texts[self.values.index(value)] if value in self.values else value

    def resting(self, scenario: str) -> str:
        """Its value until it is moved."""
        return self.in_scenarios.get(scenario, self.base)

    def times(self, value: str, model: Model) -> str | list[str]:
        """What a model has at its path, multiplied by a value. Raises InputError."""
        if (factor := quantity(value)) is None or factor.unit:
            raise InputError(f"{self.title}: give a factor, such as 1.2, not {quoted(value)}")

        def product(path: FieldPath) -> str:
            is_whole = walk.locate(model.document.tree, path)[0].whole
            if amount := quantity(value_at(model.document, path)):
                number = amount.number * factor.number
                return str(Quantity(math.floor(number + 0.5) if is_whole else number, amount.unit))
            if path not in model.programs:
                raise InputError(f"{self.title} has no number to multiply")
            text = multiplied(model.programs[path], factor.number)
            return f"round({text})" if is_whole else text

        if isinstance(grid := walk.locate(model.document.tree, self.path)[1], list):
            return [product((*self.path, at)) for at in range(len(grid))]
        return product(self.path)


def resolve_control(
    model: Model, key: str, declared: schema.Control, scenarios: Mapping[str, Document]
) -> Control:
    """`scenarios` are those that can be chosen beside it."""
    try:
        if key == SCENARIO:
            return _choice_of_scenario(model, declared)
        return _input(model, key, declared, scenarios)
    except InputError as error:
        return Control(key, declared.label or key, problem=str(error))


def _choice_of_scenario(model: Model, declared: schema.Control) -> Control:
    tree = model.document.tree
    names = declared_values(tree, SCENARIO, declared, model.timebase.unit_seconds)
    texts = ["Base" if name == BASE else title_of(tree, "scenarios", name) for name in names]
    type_ = _type_for(declared.type or "list", names)
    return Control(SCENARIO, declared.label or "Scenario", type_, BASE, tuple(names), tuple(texts))


def _input(
    model: Model, key: str, declared: schema.Control, scenarios: Mapping[str, Document]
) -> Control:
    document, seconds = model.document, model.timebase.unit_seconds
    tree, path = document.tree, controlled_path(document.tree, key)
    moved = {
        name: value_at(other, path)
        for name, other in scenarios.items()
        if walk.locate(other.tree, path[:2])[1] is not walk.locate(tree, path[:2])[1]
    }
    values = declared_values(tree, key, declared, seconds)
    if not values and not (values := [] if declared.multiply else choices_at(document, path)):
        if not (span := suggested_range(document, path, declared.multiply, moved.values())):
            raise InputError("give the 'values' to choose from")
        looks = {"label": declared.label, "type": declared.type}
        declared = schema.Control.model_validate(span | looks)
        values = declared_values(tree, key, declared, seconds)
    base, moved = (_ONCE, {}) if declared.multiply else (value_at(document, path), moved)
    are_amounts = all(map(quantity, values))
    spelt = _spellings(values, [base, *moved.values()], seconds)
    values = list(dict.fromkeys(spelt.values()))
    if are_amounts:
        values.sort(key=lambda value: _size(value, seconds))
    usual: ControlType = "slider" if are_amounts else "list"
    return Control(
        key,
        declared.label or title_at(tree, path),
        _type_for(declared.type or ("switch" if set(values) == {*TRUTHS} else usual), values),
        spelt[base],
        tuple(values),
        tuple(_text(model, path, value, declared.multiply) for value in values),
        path,
        declared.multiply,
        {name: spelt[value] for name, value in moved.items()},
    )


def _type_for(wanted: ControlType, values: list[str]) -> ControlType:
    """A switch has room for only two values."""
    return "list" if wanted == "switch" and len(values) != 2 else wanted


def _spellings(values: Iterable[str], others: Iterable[str], seconds: float) -> dict[str, str]:
    """Each text as the first one that means the same, so that `1 h` is the slider's `60 min`."""
    first: dict[object, str] = {}
    return {
        text: first.setdefault(f"{_size(text, seconds):.10g}" if quantity(text) else (text,), text)
        for text in (*values, *others)
    }


def _size(text: str, seconds: float) -> float:
    found = quantity(text)
    return found.in_unit("", seconds) if found else math.inf


def _text(model: Model, path: FieldPath, value: str, multiplies: bool) -> str:
    tree, found = model.document.tree, quantity(value)
    shape, _ = walk.locate(tree, path)
    if found is None:
        if isinstance(shape.marker, Ref) and value:
            return title_of(tree, shape.marker.section, value)
        is_word = shape.kind == "choice"
        return _WORDS.get(value) or (value.replace("_", " ") if is_word else brief(value))
    is_share = shape.bounds is not None and shape.bounds.most == 1
    if multiplies or is_share or is_factor(path):
        return f"{found.number * 100:,.6g}%"
    is_time = isinstance(shape.marker, Code) and shape.marker.kind == "duration"
    unit = found.unit or (unit_of("time", model.timebase.unit_seconds) if is_time else "")
    digits = ".0f" if found.number % 1 == 0 else ".6g"
    return f"{found.number:,{digits}} {unit}".strip()
