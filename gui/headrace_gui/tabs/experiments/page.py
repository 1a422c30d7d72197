"""What the pages for scenarios, sweeps and searches share: set up, run, read and export."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain, count
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QInputDialog, QLayout, QStackedLayout, QWidget

from headrace import editing
from headrace.checks import Model
from headrace.diagram.captions import title_of
from headrace.errors import InputError
from headrace.model.document import Tree
from headrace.results import Outcome
from headrace_gui.forms.navigation import settle_layouts
from headrace_gui.session import Session
from headrace_gui.session.naming import retitle
from headrace_gui.session.removal import without_elements
from headrace_gui.tabs.experiments.outcomes import OutcomeView
from headrace_gui.tabs.results.exporting import export_button, export_outcome
from headrace_gui.tabs.results.sheet import Banner, Sheet
from headrace_gui.tabs.results.studying import StudyBar, runnable_model
from headrace_gui.theme import MARGIN, SPACING, TIGHT
from headrace_gui.widgets import EmptyState, files, push_button, tool_button
from headrace_gui.widgets.layouts import down, line, scrolling


@dataclass(frozen=True)
class Finding:
    outcome: Outcome
    model: Model
    name: str  # of the experiment, when it was run


def page_layout(toolbar: QWidget, stale: Banner, bar: StudyBar, area: QWidget) -> QLayout:
    """Only the area scrolls."""
    top = down(toolbar, stale, spacing=SPACING)
    top.setContentsMargins(MARGIN, SPACING, MARGIN, TIGHT)
    return down(top, bar, area, spacing=0)


class StudyPage(QWidget):
    """The set-up, and under it the latest outcome. Out of view, it follows edits lazily."""

    section: str

    def __init__(self, session: Session, empty: EmptyState, run_text: str) -> None:
        super().__init__()
        self.session = session
        self.empty = empty
        self.findings: dict[str, Finding] = {}
        self._started: tuple[Model, str] | None = None  # the latest study's model and key
        self._is_unseen = False  # its outcome has yet to be scrolled to
        self.bar = StudyBar(session)
        self.run_button = push_button(run_text, self.run, "play", "primary")
        self.export_button = export_button(self.export)
        self.rename_button = tool_button("pencil-outline", "Rename", self._rename)
        self.delete_button = tool_button("trash-can-outline", "Delete", self._delete)
        self.stale = Banner("The model has changed since this was run.", "history")
        self.stale.offer("Run again", self.run)
        self.view = OutcomeView(session)
        self.sheet = Sheet(MARGIN)
        self._area = scrolling(self.sheet)
        self._stack = QStackedLayout(self)
        self.view.presented.connect(self._scroll_to_outcome)
        self.bar.busy_changed.connect(self.run_button.setDisabled)
        self.bar.busy_changed.connect(self._follow)
        session.document.logic_changed.connect(self._follow)
        session.document.checked.connect(self._check)
        session.document.replaced.connect(self._forget)

    def lay_out(self, tools: list[QWidget], *setup: QWidget) -> None:
        ends = (self.rename_button, self.delete_button, None, self.export_button, self.run_button)
        toolbar = line(*tools, *ends)
        self.sheet.add(*setup, self.view)
        filled = QWidget()
        filled.setLayout(page_layout(toolbar, self.stale, self.bar, self._area))
        self._stack.addWidget(self.empty)
        self._stack.addWidget(filled)

    @property
    def current(self) -> str | None:
        """The element that Rename and Delete apply to."""
        raise NotImplementedError

    @property
    def key(self) -> str:
        """That of the finding in view."""
        return ""

    def reload(self) -> bool:
        """Catch up with the model, and say whether there is anything to set up."""
        raise NotImplementedError

    def show_problems(self) -> None:
        raise NotImplementedError

    def is_stale(self, model: Model, name: str) -> bool:
        """Whether a study of this model, under this name, is out of date."""
        raise NotImplementedError

    def work(self) -> tuple[Callable[..., Outcome], *tuple[Any, ...]]:
        """The engine's function, and its arguments after the model."""
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
        self._check()

    def _follow(self) -> None:
        if self.isVisible():
            self.refresh()

    def _check(self) -> None:
        if self.isVisible():
            self.show_problems()
        else:  # controls that are first made while the page is being shown flicker
            self.refresh()

    def _forget(self) -> None:
        self.findings.clear()
        self.view.present(None, None)

    def refresh(self) -> None:
        self._stack.setCurrentIndex(int(self.reload()))
        found = self.findings.get(self.key)
        self.export_button.setEnabled(found is not None)
        studied = [(found.model, found.name)] if found else []
        if self.bar.study and self._started and self._started[1] == self.key:
            studied.append(self._started)
        self.stale.setVisible(any(self.is_stale(*each) for each in studied))
        self.view.present(*((found.outcome, found.model) if found else (None, None)))

    def run(self) -> None:
        if not (model := runnable_model(self.session, self)):
            return
        key, (function, *arguments) = self.key, self.work()

        def take(outcome: Outcome) -> None:
            self.findings[key] = Finding(outcome, model, key)
            self._is_unseen = True
            self.refresh()

        self._started = model, key
        self.bar.start(take, function, model, *arguments)

    def _scroll_to_outcome(self) -> None:
        if self._is_unseen:
            self._is_unseen = False
            settle_layouts()
            self._area.verticalScrollBar().setValue(self.view.y() - SPACING)

    def export(self, extension: str) -> None:
        if found := self.findings.get(self.key):
            noun, measures = self.key or "scenarios", self.view.measures
            export_outcome(
                self, self.session, found.outcome, found.model, noun, extension, measures
            )

    def new_name(self, tree: Tree, title: str) -> tuple[str, str]:
        """A free name, and the label that goes with it."""
        taken = {
            title_of(tree, self.section, name) for name in editing.elements(tree, self.section)
        }
        labels = chain([title], (f"{title} {number}" for number in count(2)))
        label = next(each for each in labels if each not in taken)
        return editing.unique_name(tree, self.section, label.lower()), label

    def _rename(self) -> None:
        if name := self.current:
            document = self.session.document
            old = title_of(document.tree, self.section, name)
            title, agreed = QInputDialog.getText(self, "Rename", "Name", text=old)
            try:
                retitle(document, self.section, name, title if agreed else "")
            except InputError as error:
                files.show_error(self, f"{old} cannot be renamed", error)

    def _delete(self) -> None:
        if name := self.current:
            document = self.session.document
            if tree := without_elements(self, document.tree, [(self.section, name)]):
                document.edit(tree, f"Delete {name}")
