"""Places: where transactions and units are, and the steps that take them elsewhere."""

from functools import partial

from headrace.assembly.fields import Fields
from headrace.assembly.routings import value_in_words
from headrace.assembly.state import State
from headrace.checks.places import items_on, place_called
from headrace.kernel.base.context import Fault
from headrace.kernel.core.by_value import ByValue
from headrace.kernel.core.expr import Expr
from headrace.kernel.core.journeys import NOWHERE
from headrace.kernel.core.resources import UNLIMITED
from headrace.kernel.expressions.control import then
from headrace.kernel.steps.conveyor import Conveyor
from headrace.kernel.supply.travel import Locator, Placing, pace_for, ticks_to_go
from headrace.language.base.values import to_text
from headrace.language.checking.conversions import from_stored


def locator_of(state: State, place: str, fields: Fields) -> Locator:
    if place in state.model.spec.places:
        return Locator(state.model.ways.numbers[place], None)
    find = partial(_number_of, state, place, fields.where("place"))
    return Locator(NOWHERE, ByValue(state.read("attributes", place), place in state.numbers, find))


def then_placed(
    state: State, action: Expr | None, place: str | None, fields: Fields
) -> Expr | None:
    """An action, after which the transaction is at a place. So it may set the place's attribute."""
    return action if place is None else then(action, Placing(locator_of(state, place, fields)))


def _number_of(state: State, attribute: str, where: str, stored: object) -> int:
    model = state.model
    text = to_text(from_stored(model.scope.type_of("attributes", attribute), stored))
    name = place_called(state.shared.place_names, text)
    if name is None:
        raise Fault(where, f"{value_in_words(model, attribute, stored)}, which is no place")
    return model.ways.numbers[name]


def set_belt(belt: Conveyor, fields: Fields) -> None:
    length, pitch = fields.amount("length"), fields.amount("pitch")
    if not 0 < pitch <= length:
        message = f"is {pitch:.10g}, but must be above 0 and at most the length, {length:.10g}"
        raise Fault(fields.where("pitch"), message)
    where = fields.where("pace")
    pace = pace_for(fields.expr("pace"), fields.blank, where)
    belt.metres = length
    room_for = items_on(length, pitch, UNLIMITED)
    belt.set_belt(ticks_to_go(length, pace, where), ticks_to_go(pitch, pace, where), room_for)
