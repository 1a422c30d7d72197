"""The controls for each way of giving a duration or an amount."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from headrace.language.syntax import fragments
from headrace.time_units import UNIT_NAMES, UNIT_PLURALS
from headrace_gui.forms.builders.base import Place
from headrace_gui.forms.builders.density import DensityPlot
from headrace_gui.forms.builders.subject import SubjectEditor
from headrace_gui.forms.editors.base import Editor, as_text
from headrace_gui.forms.editors.cells import CellEditor
from headrace_gui.forms.editors.references import ReferenceEditor
from headrace_gui.forms.logic import amounts
from headrace_gui.forms.logic.amounts import Draw, Drawn, Rate, split_unit, with_unit
from headrace_gui.forms.logic.subjects import AMOUNTS
from headrace_gui.theme import TIGHT
from headrace_gui.widgets import plain_label, push_button
from headrace_gui.widgets.dropdown import Dropdown
from headrace_gui.widgets.layouts import across, down

_UNIT_WIDTH = 86


class UnitPicker(Dropdown):
    """Its unit is empty for a bare number."""

    def __init__(self, place: Place) -> None:
        super().__init__("unit")
        self._place = place
        self.prefer_width(_UNIT_WIDTH)
        if place.timing == "number":
            self.hide()

    def unit(self) -> str:
        return as_text(self.value())

    def set_needed(self, needed: bool) -> None:
        self.setEnabled(needed)
        self.setPlaceholderText("its own")
        if not needed:
            self.setCurrentIndex(-1)
        elif self.currentIndex() < 0:
            self.show_unit("")

    def show_unit(self, unit: str) -> None:
        timed = self._place.timing == "time"
        usual = self._place.model_unit if timed else ""
        bare = [] if usual else [("", "time units" if timed else "no unit")]
        self.set_items(
            [*bare, *((u, "ms" if u == "ms" else name) for u, name in UNIT_PLURALS.items())]
        )
        self.set_value(unit or usual)


class WithUnit(Editor):
    """Any editor of a number, with a unit picker after it."""

    def __init__(self, place: Place, number: Editor) -> None:
        super().__init__()
        self.number, self.unit = number, UnitPicker(place)
        self._place = place
        number.edited.connect(self._typed)
        self.unit.picked.connect(self._picked)
        line = across(number, self.unit)
        line.setStretch(0, 1)
        line.setAlignment(self.unit, Qt.AlignmentFlag.AlignTop)
        self.setLayout(line)

    def display(self, value: Any) -> None:
        number, unit = split_unit(as_text(value))
        self.number.show_value(number or None)
        self.unit.show_unit(unit)

    def _typed(self) -> None:
        """The picker follows a unit typed in the box, so that the two never disagree."""
        if unit := split_unit(as_text(self.number.value))[1]:
            self.unit.show_unit(unit)
        self._collect()

    def _picked(self) -> None:
        number, typed = split_unit(as_text(self.number.value))
        if typed:
            self.number.show_value(number)
        self._collect()

    def _collect(self) -> None:
        number = self.number.value
        unit = "" if self._place.is_time_cell(as_text(number)) else self.unit.unit()
        self.commit(with_unit(number, unit) if number else None)


def in_units(place: Place, number: Editor) -> Editor:
    return number if place.timing == "number" else WithUnit(place, number)


def named_amount(place: Place) -> Editor:
    """A value that is already a model time needs no unit; one that counts hours does."""
    subject = SubjectEditor(place, AMOUNTS)
    return subject if place.timing == "number" else WithUnit(place.of("number"), subject)


class CallWay(Editor):
    """`name()`, for one of the model's own distributions or actions."""

    def __init__(self, place: Place, section: str) -> None:
        super().__init__()
        self.source = ReferenceEditor(place.session, section)
        self.source.edited.connect(lambda name: self.commit(f"{name}()"))
        self.setLayout(across(self.source))

    def display(self, value: Any) -> None:
        call = fragments.call(as_text(value))
        self.source.show_value(call.name if call else None)


class CellWay(Editor):
    """A table's cell. Bare numbers take a unit, and a column of times has its own."""

    def __init__(self, place: Place) -> None:
        super().__init__()
        self._place = place
        self.cell, self.unit = CellEditor(place.session, place.code), UnitPicker(place)
        self.cell.edited.connect(self._collect)
        self.unit.picked.connect(self._collect)
        self.unit.prefer_width(None)
        self.cell.add_row("In", self.unit)
        self.setLayout(down(self.cell))

    def display(self, value: Any) -> None:
        cell, unit = split_unit(as_text(value))
        self.cell.show_value(cell or None)
        self.unit.show_unit(unit)
        self.cell.show_row(self.unit, bool(unit) or self._takes_unit())

    def _takes_unit(self) -> bool:
        place, cell = self._place, self.cell.value
        return bool(cell) and place.timing != "number" and not place.is_time_cell(cell)

    def _collect(self) -> None:
        self.cell.show_row(self.unit, self._takes_unit())
        if self.cell.value:
            self.commit(with_unit(self.cell.value, self.unit.unit() * self._takes_unit()))


class CurveWay(Editor):
    """One of the model's table functions, of an attribute, a variable or a measure."""

    def __init__(self, place: Place) -> None:
        super().__init__()
        self.curve = ReferenceEditor(place.session, "functions")
        self.subject = SubjectEditor(place, AMOUNTS)
        self.curve.edited.connect(self._collect)
        self.subject.edited.connect(self._collect)
        self.setLayout(down(self.curve, across(plain_label("of", "muted"), self.subject)))

    def display(self, value: Any) -> None:
        call = fragments.call(as_text(value))
        self.curve.show_value(call.name if call else None)
        self.subject.show_value(fragments.filled(call.arguments[0]) or None if call else None)

    def _collect(self) -> None:
        if self.curve.value:
            self.commit(f"{self.curve.value}({fragments.argument(as_text(self.subject.value))})")


class ForEachWay(Editor):
    """An amount times a number, such as a lot's pieces. `each` edits it, and begins as `start`."""

    def __init__(self, place: Place, each: Editor, start: str) -> None:
        super().__init__()
        self.each, self.count, self._start = each, SubjectEditor(place, AMOUNTS), start
        each.edited.connect(self._collect)
        self.count.edited.connect(self._collect)
        self.setLayout(down(each, across(plain_label("times", "muted"), self.count)))

    def display(self, value: Any) -> None:
        each, count = amounts.read_product(as_text(value)) or (self._start, "")
        self.each.show_value(each or None)
        self.count.show_value(fragments.filled(count) or None)

    def _collect(self) -> None:
        if self.count.value:
            each = as_text(self.each.value) or "0"
            each = each if fragments.binary(each, "*") else fragments.operand(each)
            self.commit(f"{each} * {self.count.value}")


class DrawWay(Editor):
    def __init__(self, place: Place, draw: Draw) -> None:
        super().__init__()
        self._place, self._draw = place, draw
        self.unit = UnitPicker(place.of("number", "number") if draw.whole else place)
        self.boxes = {
            p.name: place.number_box(p.name, "No limit" * p.optional) for p in draw.parameters
        }
        self._titles = {p.name: plain_label(p.title) for p in draw.parameters}
        self._limit = push_button("Limits", self._show_limits, "plus", "link")
        self.density = DensityPlot(place)
        grid = QGridLayout()
        grid.setSpacing(TIGHT)
        grid.setColumnStretch(1, 1)
        for row, (name, box) in enumerate(self.boxes.items()):
            grid.addWidget(self._titles[name], row, 0)
            grid.addWidget(box, row, 1)
            box.edited.connect(self._collect)
        grid.addWidget(self._limit, 0, 2)
        self.unit.picked.connect(self._collect)
        self.setLayout(down(grid, self.density))

    def display(self, value: Any) -> None:
        drawn = amounts.read_draw(as_text(value), self._place.model_unit)
        drawn = drawn or Drawn(self._draw, {}, "")
        for each in self._draw.parameters:
            text = drawn.boxes.get(each.name)
            self.boxes[each.name].show_value(text)
            self._show_parameter(each.name, bool(text) or not each.optional)
        self._limit.setVisible(any(box.isHidden() for box in self.boxes.values()))
        self.unit.show_unit(drawn.unit)
        self._offer_unit()
        self.density.show_draw(as_text(value), self.unit.unit())

    def _offer_unit(self) -> None:
        """Columns of times have their own units, which the picker would seem to overrule."""
        texts = [self.boxes[each.name].text() for each in self._draw.parameters if each.timed]
        given = [text for text in texts if text not in ("", "0")]
        self.unit.set_needed(not given or not all(map(self._place.is_time_cell, given)))

    def _show_parameter(self, name: str, visible: bool) -> None:
        self._titles[name].setVisible(visible)
        self.boxes[name].setVisible(visible)

    def _show_limits(self) -> None:
        hidden = [name for name, box in self.boxes.items() if box.isHidden()]
        for name in hidden:
            self._show_parameter(name, True)
        self.boxes[hidden[0]].focus()
        self._limit.hide()

    def _collect(self) -> None:
        boxes = {name: box.text() for name, box in self.boxes.items()}
        times = [name for name, text in boxes.items() if self._place.is_time_cell(text)]
        self.commit(str(Drawn(self._draw, boxes, self.unit.unit(), times)))
        self._offer_unit()
        self.density.show_draw(self.value, self.unit.unit())


class RateWay(Editor):
    def __init__(self, place: Place, random: bool) -> None:
        super().__init__()
        self._random = random
        self.count = place.number_box("rate")
        self.unit = Dropdown("unit", [(u, f"per {name}") for u, name in UNIT_NAMES.items()])
        self.count.edited.connect(self._collect)
        self.unit.picked.connect(self._collect)
        line = across(self.count, self.unit)
        line.setStretch(0, 1)
        line.setStretch(1, 1)
        self.setLayout(line)

    def display(self, value: Any) -> None:
        rate = amounts.read_rate(as_text(value)) or Rate("", "h", self._random)
        self.count.show_value(rate.count or None)
        self.unit.set_value(rate.unit)

    def _collect(self) -> None:
        self.commit(str(Rate(self.count.text(), str(self.unit.value()), self._random)))


class WorkdaysWay(Editor):
    def __init__(self, place: Place) -> None:
        super().__init__()
        self.days = place.number_box("days", "Days")
        self.days.set_box_width(56)
        self.schedule = ReferenceEditor(place.session, "schedules")
        self.days.edited.connect(self._collect)
        self.schedule.edited.connect(self._collect)
        self.setLayout(across(self.days, plain_label("of", "muted"), self.schedule))

    def display(self, value: Any) -> None:
        call = fragments.call(as_text(value))
        days, schedule = map(fragments.filled, call.arguments) if call else ("", "")
        self.days.show_value(days or None)
        self.schedule.show_value(schedule or None)

    def _collect(self) -> None:
        parts = (self.days.text(), as_text(self.schedule.value))
        self.commit(f"workdays({', '.join(map(fragments.argument, parts))})")
