"""The preview under a generator's form. It follows every edit, and never holds up typing."""

from time import perf_counter

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QSizePolicy, QWidget

from headrace import editing
from headrace.diagram.captions import place_in_words, title_of
from headrace.errors import ModelError, Problem, RunError
from headrace.observation.excerpt import excerpt_for
from headrace.observation.preview import Preview
from headrace.observation.wording import day_text
from headrace.wording import duration_text, shortened
from headrace_gui.forms.preview.reasons import Reasons
from headrace_gui.forms.preview.strip import Strip
from headrace_gui.forms.preview.totals import Totals
from headrace_gui.session import Session
from headrace_gui.session.messages import problem_text
from headrace_gui.theme import MARGIN, TIGHT
from headrace_gui.widgets import plain_label, plain_tooltip, push_button, tool_button
from headrace_gui.widgets.layouts import across, down
from headrace_gui.widgets.text import paragraph

_SLICE_SECONDS = 0.015
_STEP_SECONDS = 0.002  # the span that suits it is thought over this often
_LONGEST_NOTE = 170
_ROUND = {"1 min": "minute", "1 h": "hour", "1 d": "day", "7 d": "week"}
_ABOUT = (
    "What this generator does in the first replication, as the engine runs it.\n"
    "Point at anything for the reason. Scroll to zoom, drag to pan, double-click to fit."
)


class GeneratorPreview(QWidget):
    def __init__(self, session: Session, name: str, large: bool = False) -> None:
        super().__init__()
        self._session, self._name = session, name
        self._problem: Problem | None = None
        self._is_stale = True
        self.strip, self.totals = Strip(), Totals()
        self.caption = plain_label("", "caption")
        self.caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.note = paragraph("", "caption")
        self.show_problem = push_button("Show", self._reveal_problem, role="link")
        self.show_problem.setAutoDefault(False)
        self.buttons = {
            "out": tool_button("magnify-minus-outline", "Zoom out", lambda: self.strip.zoom(0.5)),
            "in": tool_button("magnify-plus-outline", "Zoom in", lambda: self.strip.zoom(2)),
            "fit": tool_button("fit-to-screen-outline", "Fit", self.strip.fit),
            "large": tool_button("arrow-expand", "Open a larger preview", self.open_larger),
        }
        self._lay_out(large)
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._work)
        self.strip.view_changed.connect(self._work)
        session.document.renamed.connect(self._follow_rename)
        session.document.logic_changed.connect(self._edited)

    @property
    def is_working(self) -> bool:
        return self._timer.isActive()

    def _lay_out(self, large: bool) -> None:
        title = plain_label("Preview", "heading")
        title.setToolTip(plain_tooltip(_ABOUT))
        heading = across(title, self.caption, across(*self.buttons.values(), spacing=0), spacing=6)
        heading.setStretch(1, 1)
        notice = across(self.note, self.show_problem)
        notice.setStretch(0, 1)
        column = down(heading, self.strip, self.totals, notice, spacing=1)
        column.setStretch(1, 1)
        column.setContentsMargins(MARGIN, 2, MARGIN, TIGHT)
        self.setLayout(column)
        self.buttons["large"].setVisible(not large)

    def open_larger(self) -> None:
        """A window of its own, which follows the form as this does."""
        dialog = QDialog(self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        title = title_of(self._session.document.tree, "generators", self._name)
        dialog.setWindowTitle(f"Preview of {title}")
        dialog.setLayout(down(GeneratorPreview(self._session, self._name, large=True)))
        dialog.resize(960, 240)
        dialog.show()

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()

    def _follow_rename(self, section: str, old: str, new: str) -> None:
        if (section, old) == ("generators", self._name):
            self._name = new

    def _edited(self) -> None:
        self._is_stale = True
        self.strip.stop_telling()
        self._timer.start()

    def _work(self) -> None:
        if not self.isVisible():
            return
        deadline = perf_counter() + _SLICE_SECONDS
        if self._is_stale:
            self._is_stale = False
            self._restart()
        if preview := self.strip.preview:
            is_done = self._advance(preview)
            while not is_done and perf_counter() < deadline:
                is_done = self._advance(preview)
            self._timer.stop() if is_done else self._timer.start()
            self._show(preview)

    def _advance(self, preview: Preview) -> bool:
        strip = self.strip
        preview.advance(
            (strip.span if strip.is_chosen else preview.natural_span())[1], _STEP_SECONDS
        )
        if not strip.is_chosen:
            strip.span = preview.natural_span()
        return preview.is_over or preview.reached >= strip.span[1]

    def _restart(self) -> None:
        document, self.strip.preview = self._session.document, None
        if self._name in editing.elements(document.tree, "generators"):
            try:
                preview = Preview(excerpt_for(document.document, self._name), self._name)
            except ModelError as error:
                self._say("No preview yet.", error.problems[0])
            except RunError as error:
                self._say("No preview: the run cannot start.", _as_problem(error))
            else:
                self.strip.preview = preview if preview.spec.active else None
                self._say("" if preview.spec.active else "It is switched off, and makes nothing.")
        is_shown = self.strip.preview is not None
        for widget in (self.strip, self.totals, self.caption):
            widget.setVisible(is_shown)
        for button in self.buttons.values():
            button.setEnabled(is_shown)
        self.note.setMinimumHeight(0 if is_shown else self.strip.minimumHeight() + 18)

    def _show(self, preview: Preview) -> None:
        start, end = self.strip.span
        length = duration_text((end - start) / 1e6)
        day = day_text(preview.model.timebase.date(start))
        since = Reasons(preview).moment(start)
        self.caption.setText(
            f"{length} from {day}" if start else f"the first {_ROUND.get(length, length)}"
        )
        self.caption.setToolTip(plain_tooltip(f"{length} from {since}"))
        if drawing := self.strip.drawing():
            self.totals.count(drawing)
        self.strip.update()
        excerpt = preview.excerpt
        if preview.error:
            self._say("The run stops here.", _as_problem(preview.error))
        elif excerpt.passed_over:
            what = "“Suppress unless”" if excerpt.unsuppressed else "unfinished generators"
            self._say(f"Shown without {what}.", excerpt.passed_over)
        elif preview.is_cut_short and end >= preview.reached:
            self._say("There is too much to preview beyond this. A run makes it all.")
        else:
            self._say("")

    def _say(self, text: str, problem: Problem | None = None) -> None:
        self._problem, tree = problem, self._session.document.tree
        if problem:
            text += f" {place_in_words(tree, problem.path)}: {problem_text(tree, problem)}"
        self.note.setText(shortened(text, _LONGEST_NOTE))
        self.note.setToolTip(plain_tooltip(text))
        self.note.setVisible(bool(text))
        self.show_problem.setVisible(problem is not None)

    def _reveal_problem(self) -> None:
        if self._problem:
            self._session.selection.reveal(self._problem.path)


def _as_problem(error: RunError) -> Problem:
    return Problem(editing.parse_path(error.where) if error.where else (), error.message)
