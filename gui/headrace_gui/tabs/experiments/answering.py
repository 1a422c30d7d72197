"""What the pages for advice and calibration share: run, read, adopt and export."""

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from headrace.checks import Model
from headrace.editing import adopting, changes
from headrace.errors import InputError
from headrace.results import Outcome
from headrace_gui.forms.navigation import settle_layouts
from headrace_gui.session import Session
from headrace_gui.tabs.experiments.page import page_layout
from headrace_gui.tabs.results.exporting import export_button, export_outcome
from headrace_gui.tabs.results.sheet import Banner, Sheet
from headrace_gui.tabs.results.studying import StudyBar, runnable_model
from headrace_gui.theme import MARGIN
from headrace_gui.widgets import files, push_button
from headrace_gui.widgets.layouts import line, scrolling


class AnswerPage(QWidget):
    """A toolbar, any set-up, and under that the latest answer."""

    noun: str  # goes into the name of an exported file

    def __init__(self, session: Session, run_text: str) -> None:
        super().__init__()
        self.session = session
        self.outcome: Outcome | None = None
        self.model: Model | None = None  # that gave it
        self.bar = StudyBar(session)
        self.run_button = push_button(run_text, self.run, "play", "primary")
        self.export_button = export_button(self._export)
        self.stale = Banner("This is out of date: something has changed since.", "history")
        self.stale.offer("Run again", self.run)
        self.answer = Sheet()
        self._sheet = Sheet(MARGIN)
        self._area = scrolling(self._sheet)
        self.bar.busy_changed.connect(self.run_button.setDisabled)
        session.document.logic_changed.connect(self._follow)
        session.document.replaced.connect(self.forget)

    def lay_out(self, tools: list[QWidget | str], *setup: QWidget) -> None:
        toolbar = line(*tools, None, self.export_button, self.run_button)
        self._sheet.add(*setup, self.answer)
        self.setLayout(page_layout(toolbar, self.stale, self.bar, self._area))

    def work(self) -> tuple[Callable[..., Outcome], dict[str, Any]]:
        """The engine's function, and its keywords."""
        raise NotImplementedError

    def present(self, outcome: Outcome, model: Model) -> None:
        """Fill `answer`."""
        raise NotImplementedError

    def is_stale(self, model: Model) -> bool:
        raise NotImplementedError

    def refresh(self) -> None:
        self.export_button.setEnabled(self.outcome is not None)
        self.stale.setVisible(self.model is not None and self.is_stale(self.model))

    def forget(self) -> None:
        self.outcome = self.model = None
        self.answer.clear()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def run(self) -> None:
        if not (model := runnable_model(self.session, self)):
            return

        def take(outcome: Outcome) -> None:
            self.outcome, self.model = outcome, model
            self.answer.clear()
            self.present(outcome, model)
            self.refresh()
            settle_layouts()
            self._area.verticalScrollBar().setValue(self.answer.y() - MARGIN)

        function, keywords = self.work()
        self.bar.start(take, function, model, **keywords)

    def adopt(self, values: changes.Changes, label: str, *, as_scenario: bool) -> None:
        """Put values that were found into the model, or keep them as a scenario of it."""
        assert self.model
        document = self.session.document
        try:
            adopting.require_unchanged(values, self.model.document.tree, document.tree)
        except InputError as error:
            files.show_error(self, "The model has changed since this was run", error)
            return
        if as_scenario:
            document.edit(adopting.as_scenario(document.tree, label, values), "Keep as a scenario")
            self.session.message.emit(f"“{label}” is now under Scenarios.")
        else:
            document.edit(changes.applied(document.tree, values), f"Apply {label}")
            self.session.message.emit(f"The model now has “{label}”. Undo puts it back.")

    def _follow(self) -> None:
        if self.isVisible():
            self.refresh()

    def _export(self, extension: str) -> None:
        if self.outcome is not None and self.model is not None:
            export_outcome(self, self.session, self.outcome, self.model, self.noun, extension)
