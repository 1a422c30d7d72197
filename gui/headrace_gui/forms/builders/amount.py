"""A duration or an amount: a drop-down of the ways to give it, and the controls of that way."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt

from headrace.language.syntax import fragments
from headrace.model.edits import elements
from headrace_gui.forms.builders import amount_ways as ways
from headrace_gui.forms.builders.base import TYPED, Place, Slot, class_picker
from headrace_gui.forms.builders.clock_ways import FromNowWay, SessionWay, UntilWay
from headrace_gui.forms.builders.density import mean_of
from headrace_gui.forms.editors.base import Editor, as_text
from headrace_gui.forms.editors.code import TypedEditor
from headrace_gui.forms.logic import amounts, moments
from headrace_gui.forms.logic.amounts import DRAWS, Drawn, Rate, split_unit, with_unit
from headrace_gui.forms.logic.numbers import is_number, rounded
from headrace_gui.forms.logic.subjects import AMOUNTS
from headrace_gui.forms.navigation import discard, focus_first
from headrace_gui.theme import SPACING
from headrace_gui.widgets.dropdown import SEPARATOR, Dropdown
from headrace_gui.widgets.layouts import across, down
from headrace_gui.widgets.text import paragraph

FIXED, NAMED, DATA, BY_CLASS, WORKDAYS = "fixed", "named", "data", "by class", "workdays"
RANDOM_RATE, STEADY_RATE, CURVE, CELL = "random rate", "steady rate", "curve", "cell"
FROM_NOW, UNTIL, SESSION = "from now", "until", "session"

_FIXED_WIDTH, _ARROW_WIDTH = 72, 22
_FOR_EACH = "for each"
_TYPICAL = 5.0  # to start from, when the present value suggests nothing


class AmountEditor(Editor):
    """`draws` offers distributions and classes; `rates`, arrivals per hour; `dates`, a moment.

    Work may be given by its `speed`. What a target `allows` is neither random nor counted from now.
    """

    def __init__(
        self,
        place: Place,
        placeholder: str = "",
        *,
        draws: bool = True,
        rates: bool = False,
        dates: bool = False,
        allows: bool = False,
        speed: bool = False,
    ) -> None:
        super().__init__()
        self._place, self._placeholder = place, placeholder
        self._draws, self._rates, self._dates, self._allows = draws, rates, dates, allows
        self._speed = speed
        self.way = Dropdown("way", self._ways())
        self.way.setToolTip("How it is given")
        self.way.explain({draw.function: draw.advice for draw in DRAWS.values()})
        self.way.picked.connect(self._switch)
        self._beside, self._below = Slot(), Slot()
        self._beside.edited.connect(self.commit)
        self._below.edited.connect(self.commit)
        # Where nothing is drawn, other ways are rare: their list shrinks to an arrow at the end.
        self._top = across(self.way, self._beside) if draws else across(self._beside, self.way)
        self._top.setStretchFactor(self._beside, 1)
        self._top.setAlignment(self.way, Qt.AlignmentFlag.AlignTop)
        self._unit: ways.UnitPicker | None = None
        self._pending = paragraph("Until you choose, it stays as it was.", "warning")
        self.edited.connect(self._pending.hide)
        self.setLayout(down(self._top, self._below, self._pending))

    def _ways(self) -> list[tuple[object, str]]:
        timed, code = self._place.timing == "time", self._place.code
        draws = [(d.function, d.title) for d in DRAWS.values() if not (d.whole and timed)]
        if code.kind == "count":
            draws = [(key, title) for key, title in draws if DRAWS[key].whole]
        rates = [(RANDOM_RATE, "A rate, at random"), (STEADY_RATE, "A rate, evenly spaced")]
        reads_clock = self._draws and not (code.once or code.follows or self._rates)
        reads_clock, is_random = reads_clock and not self._allows, self._draws and not self._allows
        rests = [(UNTIL, "Until a moment"), (SESSION, "What is left of a session")]
        return [
            (FIXED, "Fixed"),
            *(rates if self._rates else [(STEADY_RATE, "A speed: so many per…")] * self._speed),
            *([SEPARATOR, *draws, (DATA, "From data"), SEPARATOR] if is_random else ()),
            *([(BY_CLASS, "By class")] if self._draws and code.transaction else ()),
            *([(_FOR_EACH, "So much for each piece")] if self._draws and code.transaction else ()),
            (CELL, "From a table…"),
            *([(CURVE, "From a table function")] if self._draws else ()),
            *([(WORKDAYS, "Working days")] if self._place.timing != "number" else ()),
            *([(FROM_NOW, "From now")] if reads_clock and self._dates else ()),
            *(rests if reads_clock and timed and code.transaction else ()),
            (NAMED, "From a variable" if code.once or code.follows else "From the model"),
            (TYPED, "Typed expression"),
        ]

    def way_of(self, text: str) -> str:
        number, unit = split_unit(text)
        if not text or is_number(number):
            return FIXED
        way = self._recognise(text, number, unit)
        return way if self.way.offers(way) else TYPED

    def _recognise(self, text: str, number: str, unit: str) -> str:
        place, call = self._place, fragments.call(number)
        if drawn := amounts.read_draw(text, place.model_unit):
            fits = not drawn.unit or (place.timing != "number" and not drawn.draw.whole)
            return drawn.draw.function if fits else TYPED
        if rate := amounts.read_rate(text):
            return RANDOM_RATE if rate.random else STEADY_RATE
        if amounts.read_by_class(text, place.names.classes()):
            return BY_CLASS
        if moments.read_from_now(text) is not None:
            return FROM_NOW
        if moments.read_session(text):
            return SESSION
        if (moment := moments.read_until(text)) is not None:
            return UNTIL if not moment or place.names.sort_of(moment) in AMOUNTS else TYPED
        if unit and place.timing == "number":
            return TYPED
        if (cell := fragments.cell(number)) and cell.table in place.session.document.scope.tables:
            return CELL
        if place.names.sort_of(number) in AMOUNTS:
            return NAMED
        if call and not call.named:
            return _way_of_call(place, call, unit)
        each, count = amounts.read_product(text) or ("", "")
        if each and (self.way_of(each) != TYPED or amounts.read_rate(each)):
            is_counted = count == fragments.BLANK or place.names.sort_of(count) in AMOUNTS
            return _FOR_EACH if is_counted else TYPED
        return TYPED

    def display(self, value: Any) -> None:
        self._show(self.way_of(as_text(value)), value)

    def _show(self, way: str, value: Any) -> None:
        self.way.set_value(way)
        narrow = _FIXED_WIDTH if self._draws else _ARROW_WIDTH
        self.way.prefer_width(narrow if way == FIXED else None)
        self._pending.hide()
        used, idle = (self._beside, self._below) if way == FIXED else (self._below, self._beside)
        idle.use(None, None, None)
        used.use(way, self._maker(way), value)
        unit = used.editor.unit if isinstance(used.editor, ways.DrawWay) else None
        if unit is not self._unit:  # a distribution's unit sits beside its name
            if self._unit:
                discard(self._unit)
            if unit:
                self._top.addWidget(unit)
            self._unit = unit

    def _maker(self, way: str) -> Callable[[], Editor]:
        place = self._place
        if way in DRAWS:
            return partial(ways.DrawWay, place, DRAWS[way])
        makers: dict[str, Callable[[], Editor]] = {
            FIXED: lambda: ways.in_units(
                place, place.number_box("number", self._placeholder, from_table=False)
            ),
            RANDOM_RATE: lambda: ways.RateWay(place, random=True),
            STEADY_RATE: lambda: ways.RateWay(place, random=False),
            DATA: lambda: ways.in_units(place, ways.CallWay(place, "distributions")),
            _FOR_EACH: lambda: ways.ForEachWay(
                place, AmountEditor(place, rates=place.timing == "time"), as_text(self.value)
            ),
            BY_CLASS: lambda: ByClassWay(place, as_text(self.value), self._speed),
            CELL: lambda: ways.CellWay(place),
            CURVE: lambda: ways.in_units(place, ways.CurveWay(place)),
            WORKDAYS: lambda: ways.WorkdaysWay(place),
            FROM_NOW: lambda: FromNowWay(AmountEditor(place.of("duration", "time"))),
            UNTIL: lambda: UntilWay(place),
            SESSION: lambda: SessionWay(place, AmountEditor(place, "0")),
            NAMED: lambda: ways.named_amount(place),
            TYPED: lambda: TypedEditor(place.session, place.code),
        }
        return makers[way]

    def _switch(self, way: str) -> None:
        if way in (self._beside.key, self._below.key):
            return
        text = as_text(self.value)
        start = self.value if way in (TYPED, self.way_of(text)) else self._starting(way, text)
        self._show(way, start)
        if start is None:
            self._pending.setVisible(bool(text))
        else:
            self.commit(start)
        if way == TYPED:  # or what is typed next would choose another way
            focus_first(self._below)

    def _starting(self, way: str, text: str) -> str | None:
        """The new way, with about the same mean. None while there is more to choose."""
        place = self._place
        unit = self._unit.unit() if self._unit else split_unit(text)[1]
        unit = "" if place.timing == "number" else unit
        unit = unit or (place.model_unit if place.timing == "time" else "")
        if way in (RANDOM_RATE, STEADY_RATE):
            hours = mean_of(place, text, "h")
            return str(Rate(rounded(1 / hours) if hours else "10", "h", way == RANDOM_RATE))
        mean = mean_of(place, text, unit) or _TYPICAL
        if way in DRAWS:
            draw = DRAWS[way]
            mean, unit = (max(round(mean), 1), "") if draw.whole else (mean, unit)
            starts = ((p, p.start) for p in draw.parameters if p.start is not None)
            boxes = {p.name: rounded(start * mean if p.timed else start) for p, start in starts}
            return str(Drawn(draw, boxes, unit))
        if way == WORKDAYS:
            schedules = elements(place.session.document.tree, "schedules")
            return f"workdays(1, {next(iter(schedules), fragments.BLANK)})"
        return with_unit(rounded(mean), unit) if way == FIXED else None

    def focus(self) -> None:
        focus_first(self._beside.editor or self)


def _way_of_call(place: Place, call: fragments.Call, unit: str) -> str:
    tree, count = place.session.document.tree, len(call.arguments)
    if call.name == WORKDAYS and count == 2 and not unit:
        return WORKDAYS
    if call.name in elements(tree, "functions") and count == 1:
        known = call.arguments[0] == fragments.BLANK
        return CURVE if known or place.names.sort_of(call.arguments[0]) in AMOUNTS else TYPED
    return DATA if call.name in elements(tree, "distributions") and not count else TYPED


class ByClassWay(Editor):
    """An amount for each option of an attribute. Each starts as `start`."""

    def __init__(self, place: Place, start: str, speed: bool) -> None:
        super().__init__()
        self._speed = speed
        self._place, self._start = place, start or "0"
        self.attribute = class_picker(place)
        self.amounts: dict[str, AmountEditor] = {}
        self._holder = Slot()
        self.attribute.edited.connect(self._change_attribute)
        self.setLayout(down(self.attribute, self._holder))

    def display(self, value: Any) -> None:
        name, values = amounts.read_by_class(as_text(value), self._place.names.classes()) or (
            "",
            {},
        )
        self.attribute.show_value(name or None)
        self._show(values)

    def _show(self, values: dict[str, str]) -> None:
        self._holder.use(tuple(values), partial(self._build, list(values)), None)
        for option, text in values.items():
            self.amounts[option].show_value(text)

    def _build(self, options: list[str]) -> Editor:
        holder, column = _Plain(), down()
        column.setContentsMargins(SPACING, 0, 0, 0)
        self.amounts = {
            option: AmountEditor(self._place, "0", speed=self._speed) for option in options
        }
        for option, amount in self.amounts.items():
            amount.setObjectName(option)
            amount.edited.connect(self._collect)
            column.addWidget(paragraph(f"For {option}", "muted"))
            column.addWidget(amount)
        holder.setLayout(column)
        return holder

    def _change_attribute(self, name: str) -> None:
        start = next((as_text(each.value) for each in self.amounts.values()), self._start)
        self._show(dict.fromkeys(self._place.names.options(name), start))
        self._collect()

    def _collect(self) -> None:
        if self.amounts:
            values = {option: each.value or "0" for option, each in self.amounts.items()}
            self.commit(amounts.write_by_class(self.attribute.value, values))


class _Plain(Editor):
    def display(self, value: Any) -> None:
        """Its owner fills the editors in it."""
