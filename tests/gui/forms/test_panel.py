"""The habits that every form has."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel

from headrace.model import walk
from headrace_gui.forms.group import GroupHeading
from headrace_gui.forms.navigation import tab_stops


@pytest.fixture
def form(form):
    form.select("steps", "work")
    return form


def heading(form, title):
    return form.controls(form.panel.form, GroupHeading, title)[0]


def test_typing_is_one_edit_and_keeps_the_cursor(form):
    history, built = form.session.document.undo_stack, form.panel.form
    box = form.type("capacity", "1234")
    QTest.keyClick(box, Qt.Key.Key_Left)
    QTest.keyClicks(box, " + 0")
    assert (form.get("capacity"), box.textCursor().position()) == ("123 + 04", 7)
    assert box.hasFocus() and form.panel.form is built
    assert history.count() == 1
    history.undo()
    assert box.text() == ""
    history.redo()
    assert box.text() == "123 + 04"


def test_each_pick_is_its_own_edit(form):
    form.pick("duration", "Normal")
    form.pick("duration", "Fixed")
    form.session.document.undo_stack.undo()
    assert form.shown("duration", "way") == ["Normal"]


def test_a_problem_shows_under_its_field_and_on_its_group(form):
    form.type("capacity", "lots")
    assert "lots" in form.problems("capacity")[0]
    assert form.problems("duration") == []
    assert heading(form, "Queue and priority").severity == "error"
    form.type("capacity", "3")
    assert form.problems() == []


def test_a_group_opens_and_says_so_when_it_holds_something(form):
    assert not heading(form, "Cost and value").isChecked()
    form.session.document.set_value(("steps", "work", "cost"), "5")
    form.select("run")
    form.select("steps", "work")
    assert heading(form, "Cost and value").isChecked()
    assert heading(form, "Cost and value").held == 1


def test_only_fields_that_apply_are_shown(form):
    with pytest.raises(KeyError):
        form.field("on_timeout")
    form.type("patience", "5")
    form.pick("on_timeout", "done")
    form.type("patience", "")
    assert form.shown("on_timeout") == ["done"]  # it holds something, so it stays in view


def test_revealing_a_field_focuses_it_and_scrolls_to_it(form):
    form.select("run")
    form.session.selection.reveal(("steps", "work", "label"))
    form.settle()
    assert QApplication.focusWidget() is form.box("label")
    assert not form.box("label").visibleRegion().isEmpty()


def test_the_wheel_never_changes_a_drop_down(form):
    dropdown = form.controls("duration", QComboBox)[0]
    dropdown.setFocus()
    spot, keys = QPointF(5, 5), (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    phase = Qt.ScrollPhase.NoScrollPhase
    wheel = QWheelEvent(spot, spot, QPoint(), QPoint(0, -120), *keys, phase, False)
    QApplication.sendEvent(dropdown, wheel)
    assert dropdown.currentText() == "Triangular"
    assert not form.session.document.modified


def test_tab_visits_the_controls_from_top_to_bottom(form):
    form.pick("duration", "Normal")  # these controls are made after those below them
    stops = list(tab_stops(form.panel.form))
    stops[0].setFocus()
    for stop in stops[1:]:
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        assert stop.hasFocus()
    assert form.box("duration", "sd") in stops


def test_a_drop_down_is_worked_by_keys(form):
    dropdown = form.controls("duration", QComboBox)[0]
    QTest.keyClick(dropdown, "w")
    QTest.keyClick(dropdown.view(), Qt.Key.Key_Return)
    assert form.get("duration").startswith("weibull(")


def test_renaming_follows_through_and_keeps_the_words(form):
    form.rename("Check & pack")
    assert form.session.selection.current == ("steps", "check_pack")
    assert form.session.document.tree["generators"]["arrivals"]["to"] == "check_pack"
    assert form.panel.header.name.text() == form.get("label") == "Check & pack"


def test_a_link_leads_to_the_resource_and_back(form):
    form.click("needs", "Open this resource")
    assert form.session.selection.current == ("resources", "staff")
    form.click(form.panel.header.back)
    assert form.session.selection.current == ("steps", "work")


def test_markup_stays_text(form):
    form.type("capacity", "<b>x</b>")
    form.problems()
    labels = form.controls(form.panel, QLabel)
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}


def test_the_model_is_named_when_nothing_is_selected(form):
    form.select()
    form.type("name", "Walk-in clinic")
    assert form.session.document.tree["name"] == "Walk-in clinic"


def test_a_misspelt_key_is_reported_and_can_be_removed(form, open_text):
    open_text("format: 1\nsteps: {work: {duraton: 5}}")
    form.select("steps", "work")
    assert "duraton" in form.problems()[0]
    form.click(form.panel.form, "Remove what does not belong")
    assert form.session.document.tree["steps"] == {"work": {}}


@pytest.mark.parametrize("odd", ["x", [{"x": []}, ["y"]]])
def test_values_of_the_wrong_shape_are_shown_and_left_alone(form, odd):
    classes = [("steps", walk.STEP_TYPES), ("generators", walk.GENERATOR_TYPES)]
    cases = [(section, cls, {"type": t}) for section, types in classes for t, cls in types.items()]
    cases += [(s, cls, {}) for s, cls in walk.SECTIONS.items() if s in walk.ELEMENTS]
    for section, cls, typed in cases:
        element = dict.fromkeys(walk.fields_of(cls), odd) | typed
        tree = {"format": "1", section: {"a": element, "b": odd}}
        form.session.document.replace(tree)
        form.session.selection.select((section, "a"))
        form.session.selection.select((section, "b"))
        assert form.session.document.tree is tree


def test_problems_name_fields_by_their_titles(form):
    form.session.document.set_value(("run", "length"), None)
    form.select("generators", "arrivals")
    assert form.problems() == [
        "This generator never stops; set the run's length, or give it a “Limit” or “Stops at”."
    ]
    form.pick("every", "Fixed")
    form.type("every", "")
    assert form.problems("every") == ["This is still to be filled in."]


def test_an_edit_that_is_refused_says_why_and_changes_nothing(form):
    form.session.document.set_value(("attributes", "kind"), {"options": ["a", "b"]})
    form.select("attributes", "kind")
    form.type("options", "b")
    assert form.get("options") == ["a", "b"]
    assert form.problems("options")
    form.type("options", "c")
    assert (form.get("options"), form.problems()) == (["c", "b"], [])


def test_opening_a_group_scrolls_to_its_fields(form):
    form.click(heading(form, "Label, note and place"))
    assert not form.controls("inside", QComboBox)[0].visibleRegion().isEmpty()
