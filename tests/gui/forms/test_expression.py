"""The expression box and the function browser."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from headrace.language import FUNCTIONS
from headrace.model.schema.fields import Code
from headrace_gui.forms import ExpressionEdit, FunctionBrowser
from headrace_gui.theme import theme
from headrace_gui.widgets.layouts import down


@pytest.fixture
def box(qtbot, session):
    holder, made = QWidget(), ExpressionEdit(session, Code("number", transaction=True))
    holder.setLayout(down(made, QLineEdit()))  # somewhere for Tab to go
    qtbot.addWidget(holder)
    with qtbot.waitActive(holder):
        holder.show()
        holder.activateWindow()
    made.setFocus()
    yield made


def coloured(box):
    spans = box.document().firstBlock().layout().formats()
    return {box.text()[s.start : s.start + s.length]: s.format.foreground().color() for s in spans}


def test_parts_are_coloured_in_either_theme(box):
    box.set_text('max(5 min, "a")')
    for dark in (False, True):
        theme().set_dark(dark)
        QApplication.processEvents()
        colours = coloured(box)
        assert colours["max"] == theme().colour("accent")
        assert len({colours[part].name() for part in ("max", "5 min", '"a"')}) == 3


def test_a_function_and_a_step_are_completed(box):
    QTest.keyClicks(box, "que")
    assert box.completions.is_open()
    QTest.keyClick(box.completions.list, Qt.Key.Key_Return)
    assert (box.text(), box.cursor_offset()) == ("queue()", 6)
    QTest.keyClicks(box, "wo")
    QTest.keyClick(box.completions.list, Qt.Key.Key_Tab)
    QTest.keyClicks(box, ") + 1")
    assert box.text() == "queue(work) + 1"


def test_typing_a_whole_call_is_not_disturbed(box):
    QTest.keyClicks(box, "normal(mean=5 min, sd=1 min) + 2 h")
    assert box.text() == "normal(mean=5 min, sd=1 min) + 2 h"
    assert not box.completions.is_open()


def test_control_space_lists_names(box):
    QTest.keyClick(box, Qt.Key.Key_Space, Qt.KeyboardModifier.ControlModifier)
    assert "priority" in [item.label for item in box.completions.found.items]
    assert box.text() == ""


def test_the_signature_marks_the_argument_at_the_cursor(box):
    QTest.keyClicks(box, "limit(1, ")
    second = FUNCTIONS["limit"].overloads[0].labels[1]
    assert box.signature.isVisible() and f"600'>{second}<" in box.signature.text()
    QTest.keyClicks(box, "2, 3)")
    assert not box.signature.isVisible()


@pytest.mark.parametrize("before", ["1", '"😀"'])
def test_a_mistake_is_underlined_until_it_is_put_right(box, qtbot, before):
    box.set_text(f"{before} + exponental(2)")
    qtbot.waitUntil(lambda: bool(box.extraSelections()))
    assert box.extraSelections()[0].cursor.selectedText().startswith("exponental")
    assert "exponential" in box.toolTip()
    box.set_text("2")
    qtbot.waitUntil(lambda: not box.extraSelections())


def test_the_browser_searches_and_inserts(box):
    box.browse()
    browser = box.findChild(FunctionBrowser)
    QTest.keyClicks(browser.search, "bell curve")
    assert browser.current().name == "normal"
    assert "standard deviation" in browser.page.toPlainText()
    QTest.keyClick(browser.search, Qt.Key.Key_Return)
    assert box.text() == FUNCTIONS["normal"].example


def test_every_function_is_found_by_its_name_and_copied(qtbot, session):
    browser = FunctionBrowser(session)
    qtbot.addWidget(browser)
    for name, function in FUNCTIONS.items():
        browser.search.setText(name)
        assert browser.current() is function
    browser.button.click()
    assert QApplication.clipboard().text() == function.example
    browser.search.setText("no such thing at all")
    assert not browser.button.isEnabled()
