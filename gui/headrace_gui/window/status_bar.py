"""Passing messages, whether the model can run, and whether the engine is at full speed."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStatusBar

from headrace import kernel
from headrace.wording import counted
from headrace_gui.session import Session
from headrace_gui.theme import SPACING, TIGHT, icon
from headrace_gui.widgets import plain_label, plain_tooltip, push_button

_MESSAGE_MS = 8000
_INTERPRETED = (
    "The engine was not compiled on this computer. It gives the same results, but long runs "
    "are much slower. The manual's page on installing says how to compile it."
)


class StatusBar(QStatusBar):
    problems_clicked = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._document = session.document
        self.setSizeGripEnabled(False)
        self.setContentsMargins(TIGHT, 0, SPACING, 0)
        self.engine = plain_label("Engine interpreted: same results, slower", "warning")
        self.engine.setToolTip(plain_tooltip(_INTERPRETED))
        self.problems = push_button("", self.problems_clicked.emit, role="quiet")
        self.addPermanentWidget(self.engine)
        self.addPermanentWidget(self.problems)
        self.engine.setVisible(not kernel.COMPILED)
        session.message.connect(self._say)
        session.document.checked.connect(self._count)
        session.document.replaced.connect(self.clearMessage)

    def set_editing(self, editing: bool) -> None:
        self.problems.setVisible(editing)
        if editing and not self.problems.text():
            self._count()

    def _say(self, message: str) -> None:
        self.showMessage(message, _MESSAGE_MS)

    def _count(self) -> None:
        problems = self._document.problems
        errors = sum(each.severity == "error" for each in problems)
        if errors:
            text, look = f"{counted(errors, 'error')} to fix", icon("alert-circle", "error")
        elif problems:
            text, look = counted(len(problems), "warning"), icon("alert", "warning")
        else:
            text, look = "No problems", icon("check-circle", "good")
        self.problems.setText(text)
        self.problems.setIcon(look)
