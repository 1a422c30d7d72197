"""The latest results, which outlive edits to the model."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from headrace_gui.document.open_model import OpenModel, same_logic

if TYPE_CHECKING:
    from headrace.checks import Model
    from headrace.results import Results

STUDIES = ("scenarios", "experiments")  # sections that a plain run does not read


class ResultsStore(QObject):
    """Results are `stale` while the open model differs from the one that gave them."""

    changed = Signal()

    def __init__(self, document: OpenModel) -> None:
        super().__init__(document)
        self._document = document
        self.results: Results | None = None
        self.model: Model | None = None
        self.stale = False
        document.replaced.connect(self.clear)
        document.logic_changed.connect(self._review)

    def publish(self, results: "Results", model: "Model") -> None:
        self.results, self.model = results, model
        self.stale = self._outdated()
        self.changed.emit()

    def clear(self) -> None:
        self.results, self.model, self.stale = None, None, False
        self.changed.emit()

    def _outdated(self) -> bool:
        if self.model is None:
            return False
        return not same_logic(self.model.document.tree, self._document.tree, *STUDIES)

    def _review(self) -> None:
        if self.stale != self._outdated():
            self.stale = not self.stale
            self.changed.emit()
