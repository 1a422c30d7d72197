"""Random clicks, drags and keys all over the window, during runs too.

For a longer trial on every example, where each number is another seed:
HEADRACE_RANDOM_ACTIONS=3000 pytest tests/gui/window/test_random_use.py
"""

import os
import random
from copy import deepcopy

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QWidget
from shiboken6 import isValid

from headrace.model.document import read_document
from headrace_gui.window.start_page import example_files

ACTIONS = int(os.environ.get("HEADRACE_RANDOM_ACTIONS", "60"))
EXAMPLES = example_files() if "HEADRACE_RANDOM_ACTIONS" in os.environ else example_files()[:3]
LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
KEYS = ["Return", "Tab", "Del", "Down", "Up", "Esc", "Space", "F2", "F5", "F7", "F10", "Ctrl+Z"]
KEYS += ["Ctrl+Y", "Ctrl+A", "Ctrl+C", "Ctrl+V", "Ctrl+D", "Ctrl+G", "Ctrl+1", "Ctrl+1"]
KEYS += ["F6", "F9"]
TEXTS = ["3", "0", "-1", "1e9", "2 h", "Ward B", "<b>", "queue(", "kind == urgent", "'", "%"]


class RandomUser:
    def __init__(self, window, seed):
        self.window, self.chance = window, random.Random(seed)

    def act(self):
        chance, view = self.chance, self.window.workspace.diagram
        widget, position = self._target(self.window.workspace)
        match chance.randrange(10):
            case 0 | 1 if view.isVisible() and view.drawing.shapes:
                shape = chance.choice(list(view.drawing.shapes.values()))
                QTest.mouseClick(view.viewport(), LEFT, PLAIN, view.position_of(shape.box.centre))
            case 2:
                end = position + QPoint(chance.randint(-300, 500), chance.randint(-150, 150))
                QTest.mousePress(widget, LEFT, PLAIN, position)
                if isValid(widget):
                    QTest.mouseMove(widget, end)
                if isValid(widget):
                    QTest.mouseRelease(widget, LEFT, PLAIN, end)
            case 3:
                for letter in chance.choice(TEXTS):
                    QTest.keyClick(self.window.focusWidget() or self.window, letter)
            case 4:
                QTest.keySequence(self.window.focusWidget() or self.window, chance.choice(KEYS))
            case _:
                QTest.mouseClick(widget, LEFT, PLAIN, position)
        self.answer()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def answer(self):
        """Choose at random from an open menu, and dismiss any other pop-up or dialog."""
        if popup := QApplication.activePopupWidget():
            if isinstance(popup, QMenu) and popup.actions():
                action = self.chance.choice(popup.actions())
                QTest.mouseClick(popup, LEFT, PLAIN, popup.actionGeometry(action).center())
            else:
                for key in [Qt.Key.Key_Down] * self.chance.randrange(4) + [Qt.Key.Key_Return]:
                    if isValid(popup):
                        QTest.keyClick(popup.focusWidget() or popup, key)
            if isValid(popup):
                popup.close()
        elif dialog := QApplication.activeModalWidget():
            if self.chance.random() < 0.7:
                QTest.keyClick(dialog, Qt.Key.Key_Return)
            if isValid(dialog):
                dialog.close()

    def _target(self, area):
        """Every control is as likely as any other, however small."""
        shown = [w for w in area.findChildren(QWidget) if w.isVisible() and w.isEnabled()]
        controls = [
            w for w in shown if w.focusPolicy() != Qt.FocusPolicy.NoFocus and not w.size().isEmpty()
        ]
        widget = self.chance.choice(controls)
        position = QPoint(
            self.chance.randrange(widget.width()), self.chance.randrange(widget.height())
        )
        inner = widget.childAt(position) or widget
        return inner, inner.mapFrom(widget, position)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_random_use_raises_nothing_and_can_all_be_undone(window, monkeypatch, example):
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: True)
    document = window.session.document
    document.replace(read_document(example).tree)  # unsaved, so New asks and is cancelled
    original = deepcopy(document.tree)
    user = RandomUser(window, f"{example.stem} {ACTIONS}")
    watch = QTimer(window, interval=30, timeout=user.answer)
    watch.start()
    for number in range(ACTIONS):
        if number % 40 == 0:
            window.show_workspace()
            if number % 120 == 0:
                document.undo_stack.setIndex(0)  # back to a model that runs
            window.workspace.show_tab(user.chance.choice(list(window.workspace.pages)))
            user.chance.choice([window.session.runner.play, window.session.runner.finish])()
        if not window.workspace.isVisible():
            window.show_workspace()
        user.act()
    watch.stop()
    document.undo_stack.setIndex(0)
    assert document.tree == original
