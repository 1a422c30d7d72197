from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from headrace_gui.widgets.files import ask  # the real one: the fixture replaces it in its module


def test_a_short_question_has_room_for_long_answers(window):
    spare = []

    def measure():
        box = QApplication.activeModalWidget()
        spare.extend(each.width() - each.sizeHint().width() for each in box.buttons())
        box.buttons()[1].click()

    QTimer.singleShot(50, measure)
    assert ask(window, "Save?", "", "Save", "Save somewhere else") == "Save somewhere else"
    assert min(spare) >= 0
