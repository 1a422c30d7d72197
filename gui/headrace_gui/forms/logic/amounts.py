"""Durations and other amounts: a number and its unit, a draw, a rate, or one for each class."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from headrace.language import FUNCTIONS
from headrace.language.library.distributions import COUNTS
from headrace.language.syntax import fragments
from headrace.language.syntax.lexer import option_code, scan
from headrace.time_units import UNIT_SYMBOLS
from headrace_gui.forms.logic.numbers import NUMBER, is_number

_LITERAL = re.compile(rf"({NUMBER})\s*({'|'.join(UNIT_SYMBOLS)})", re.IGNORECASE | re.ASCII)


def _has_unit(text: str) -> bool:
    return any(token.kind == "duration" or token.text == "workdays" for token in scan(text))


def with_unit(text: str, unit: str) -> str:
    """What a box and its unit picker say together. A unit typed in the box is the one meant."""
    if not unit or _has_unit(text):
        return text
    return f"{text} {unit}" if is_number(text) else f"{fragments.operand(text)} * 1 {unit}"


def split_unit(text: str) -> tuple[str, str]:
    """The reverse of `with_unit`; the unit is empty for what has none to take off."""
    if literal := _LITERAL.fullmatch(text.strip()):
        return literal[1], UNIT_SYMBOLS[literal[2].lower()]
    product = fragments.binary(text, "*")
    one = product and _LITERAL.fullmatch(product.right)
    if product and one and one[1] == "1" and not _has_unit(product.left):
        return product.left, UNIT_SYMBOLS[one[2].lower()]
    return text.strip(), ""


@dataclass(frozen=True)
class Parameter:
    name: str
    title: str
    timed: bool  # in the unit of the values drawn
    start: float | None  # at first, times the mean if it is timed; None if it is left out
    optional: bool


@dataclass(frozen=True)
class Draw:
    """A distribution as the picker offers it."""

    function: str
    title: str
    advice: str
    parameters: tuple[Parameter, ...]
    whole: bool  # it draws counts, and takes its arguments by position


_TITLES = {"sd": "Std deviation", "mode": "Most likely", "k": "Stages", "lambda": "Mean"}
_TITLES |= {"min": "Least", "max": "Most"}
_LIMIT_TITLES = {"min": "Never below", "max": "Never above"}
_STARTS = {"sd": 0.25, "min": 0.5, "max": 1.5, "k": 2, "shape": 2}


def _draw(function: str, title: str, advice: str, **starts: float) -> Draw:
    """Its parameters are those of the function's first form."""
    whole = FUNCTIONS[function] in COUNTS
    parameters = []
    for each in FUNCTIONS[function].overloads[0].parameters:
        name, is_limit = each.name, each.default is not None
        caption = (_LIMIT_TITLES if is_limit else _TITLES).get(name, name.capitalize())
        start = starts.get(name, None if is_limit else _STARTS.get(name, 1))
        parameters.append(Parameter(name, caption, each.is_scaled or whole, start, is_limit))
    return Draw(function, title, advice, tuple(parameters), whole)


DRAWS = {
    draw.function: draw
    for draw in (
        _draw("exponential", "Exponential", "Gaps between independent arrivals, or failures."),
        _draw("triangular", "Triangular", "For an estimate, when there are no data."),
        _draw("pert", "PERT", "An estimate whose extremes are rare."),
        _draw("uniform", "Uniform", "Every value in a range is as likely."),
        _draw("normal", "Normal", "Steady work that varies evenly about its mean.", min=0),
        _draw("lognormal", "Lognormal", "Work by people: usually quick, now and then long."),
        _draw("gamma", "Gamma", "Skewed, with a shorter tail."),
        _draw("erlang", "Erlang", "Several exponential stages in a row."),
        _draw("weibull", "Weibull", "Time to failure; a shape above 1 means wear."),
        _draw("poisson", "Poisson", "A count of independent events."),
        _draw("uniform_discr", "Any whole number", "Each in the range is as likely.", min=1, max=3),
    )
}


@dataclass(frozen=True)
class Drawn:
    draw: Draw
    boxes: Mapping[str, str]  # by parameter; empty ones are left out
    unit: str
    times: Collection[str] = ()  # the parameters whose boxes give a time without writing its unit

    def __str__(self) -> str:
        arguments = []
        for each in self.draw.parameters:
            text = self.boxes.get(each.name, "")
            if text and each.timed and text != "0" and each.name not in self.times:
                text = with_unit(text, self.unit)
            if text or not each.optional:
                name = "" if self.draw.whole else f"{each.name}="
                arguments.append(name + fragments.argument(text))
        return f"{self.draw.function}({', '.join(arguments)})"


def read_draw(text: str, model_unit: str) -> Drawn | None:
    """`model_unit` is what a bare number is in, or empty if no unit is that long."""
    call = fragments.call(text)
    if not call or call.name not in DRAWS:
        return None
    draw = DRAWS[call.name]
    names = [each.name for each in draw.parameters]
    given = dict(zip(names, call.arguments, strict=False)) if draw.whole else call.named
    required = {each.name for each in draw.parameters if not each.optional}
    if len(given) != len(call.arguments) + len(call.named) or not required <= set(given) <= set(
        names
    ):
        return None
    boxes = {name: value for name, value in given.items() if value != fragments.BLANK}
    timed = {p.name: boxes[p.name] for p in draw.parameters if p.timed and p.name in boxes}
    parts = {name: split_unit(value) for name, value in timed.items() if value != "0"}
    units = [unit for _, unit in parts.values() if unit]
    bare = any(not _has_unit(timed[name]) for name in parts)
    unit = (model_unit if units else "") if bare else next(iter(units), "")
    boxes |= {name: number for name, (number, own) in parts.items() if own == unit}
    return Drawn(draw, boxes, unit)


@dataclass(frozen=True)
class Rate:
    """So many in each unit of time, written as the time between them."""

    count: str
    unit: str
    random: bool

    def __str__(self) -> str:
        count = fragments.operand(self.count)
        if self.random:
            return f"exponential(rate={count} / 1 {self.unit})"
        return f"1 {self.unit} / {count}"


def read_rate(text: str) -> Rate | None:
    call = fragments.call(text)
    random = bool(call and call.name == "exponential" and list(call.named) == ["rate"])
    quotient = fragments.binary(call.named["rate"] if call and random else text, "/")
    if not quotient or (call and call.arguments):
        return None
    count, span = (quotient.left, quotient.right) if random else (quotient.right, quotient.left)
    one, unit = split_unit(span)
    return Rate(fragments.filled(count), unit, random) if one == "1" and unit else None


def read_product(text: str) -> tuple[str, str] | None:
    """An amount, and the count that it is multiplied by. `pieces * 45 s` has the count first."""
    if not (product := fragments.binary(text, "*")):
        return None
    is_reversed = _LITERAL.fullmatch(product.right)
    return (product.right, product.left) if is_reversed else (product.left, product.right)


def write_by_class(attribute: str, values: Mapping[str, str]) -> str:
    """A value for each option. The last needs no test."""
    *tested, (_, last) = values.items()
    tests = [
        f"{attribute} == {option_code(option)} ? {fragments.branch(value)} : "
        for option, value in tested
    ]
    return "".join(tests) + fragments.branch(last)


def read_by_class(
    text: str, classes: Mapping[str, Sequence[str]]
) -> tuple[str, dict[str, str]] | None:
    """An attribute among `classes`, and the value for each of its options."""
    attribute, values = "", dict[str, str]()
    while (choice := fragments.choice(text)) and (test := fragments.binary(choice.test, "==")):
        option = fragments.option(test.right)
        if attribute not in ("", test.left) or option not in classes.get(test.left, ()):
            break
        attribute, text = test.left, choice.otherwise
        values.setdefault(option, choice.then)
    if not attribute:
        return None
    return attribute, {option: values.get(option, text) for option in classes[attribute]}
