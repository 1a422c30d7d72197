"""Every error and warning in the model. A click goes to the field."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem, QStackedWidget

from headrace.errors import Problem
from headrace_gui.document.naming import place_in_words
from headrace_gui.forms.messages import problem_text
from headrace_gui.session import Session
from headrace_gui.theme import ICON_SIZE, icon, set_role
from headrace_gui.widgets import EmptyState

_LISTED = 200
_ICONS = {"error": "alert-circle", "warning": "alert"}


class ProblemsPanel(QStackedWidget):
    counted = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._problems: list[Problem] = []
        self.list = set_role(QListWidget(), "plain")
        self.list.setAccessibleName("Problems")
        self.list.setWordWrap(True)
        self.list.setIconSize(QSize(ICON_SIZE, ICON_SIZE))
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemClicked.connect(self._reveal)
        self.list.itemActivated.connect(self._reveal)
        self.addWidget(EmptyState("check-circle-outline", "No problems", "The model can run."))
        self.addWidget(self.list)
        session.document.checked.connect(self._refresh)

    def _refresh(self) -> None:
        document = self._session.document
        problems = sorted(document.problems, key=lambda each: each.severity != "error")
        if problems == self._problems:
            return
        self._problems = problems
        self.list.clear()
        for problem in problems[:_LISTED]:
            place = place_in_words(document.tree, problem.path)
            text = f"{place}: {problem_text(document.tree, problem)}"
            QListWidgetItem(icon(_ICONS[problem.severity], problem.severity), text, self.list)
        self.setCurrentIndex(bool(problems))
        self.counted.emit(len(problems))

    def _reveal(self, item: QListWidgetItem) -> None:
        self._session.selection.reveal(self._problems[self.list.row(item)].path)
