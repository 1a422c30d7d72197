"""Changing a model's time unit without changing what happens in it."""

from headrace import language
from headrace.calendars.clock import parse_unit
from headrace.checks import scope_of
from headrace.errors import InputError
from headrace.model.document import Document, Tree
from headrace.model.edits import set_value
from headrace.model.rewriting import Place, rewritten
from headrace.model.schema.fields import Code


def change_unit(tree: Tree, unit: str) -> Tree:
    scope = scope_of(Document(tree))
    try:
        factor = scope.timebase.unit_ticks / parse_unit(unit)
    except ValueError as error:
        raise InputError(str(error)) from None

    def scaled(place: Place, text: str) -> str:
        code = place.shape.marker
        is_duration = isinstance(code, Code) and code.kind == "duration"
        return language.scale_bare_numbers(text, factor, scope) if is_duration else text

    return set_value(rewritten(tree, scaled), ("clock", "unit"), unit)
