"""The card that says why a token, or a queue, is waiting."""

import math

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QScrollArea, QVBoxLayout, QWidget

from headrace.checks import Model
from headrace.observation.diary import diary_page
from headrace.observation.history import History
from headrace.observation.playback import Playback
from headrace.observation.reasons import Reasons
from headrace.observation.wording import moment_text, title_of, value_text
from headrace.simulation import Transaction
from headrace.wording import duration_text
from headrace_gui.session import Session
from headrace_gui.tabs.animation.diary_view import DiaryView
from headrace_gui.tabs.animation.history_chart import HistoryChart, Row
from headrace_gui.tabs.animation.stage import Pick
from headrace_gui.theme import MARGIN, SPACING, TIGHT, set_role
from headrace_gui.widgets import plain_label, tool_button
from headrace_gui.widgets.text import paragraph

WIDTH, WIDTH_WITH_DIARY = 304, 460
ROOM_BELOW = 44  # for the legend and the zoom buttons
REFRESH_MS = 250
CATCH_UP_SECONDS = 0.01
MOST_ROWS = 12


class Inspector(QFrame):
    """Follows one transaction as the run goes on or back, or whoever is first in one queue."""

    following = Signal(object)  # a transaction's id, or None

    def __init__(self, session: Session, view: QWidget) -> None:
        super().__init__(view)
        set_role(self, "card")
        self._runner = session.runner
        self._view = view
        self._on_left = False
        self.top, self.left = SPACING, 0  # the corner of the part of the view that it may cover
        self._picked: Pick | None = None
        self._history: History | None = None
        self.title = plain_label("", "heading")
        self.place = _selectable("muted")
        self.diary = DiaryView()
        self.reason = _selectable("notice")
        self.details = _selectable()
        self.life = _selectable("heading")
        self.chart = HistoryChart()
        self.attributes = _selectable("muted")
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.refresh)
        self._lay_out()
        self.hide()
        self._runner.advanced.connect(self._refresh_soon)
        self._runner.restarted.connect(self._restart)

    def _lay_out(self) -> None:
        self._body = QWidget()
        body = QVBoxLayout(self._body)
        body.setContentsMargins(0, 0, SPACING, 0)
        body.setSpacing(TIGHT + 2)
        parts = (self.place, self.diary, self.reason, self.details, self.life, self.chart)
        for part in (*parts, self.attributes):
            body.addWidget(part)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFrameShape(QFrame.Shape.NoFrame)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setWidget(self._body)
        scroll.setStyleSheet("QScrollArea, QScrollArea > * > QWidget { background: transparent }")
        self.header = QHBoxLayout()
        self.header.addWidget(self.title, 1)
        self.header.addWidget(tool_button("close", "Close", self.dismiss))
        column = QVBoxLayout(self)
        column.setContentsMargins(MARGIN, TIGHT, TIGHT, SPACING)
        column.setSpacing(0)
        column.addLayout(self.header)
        column.addWidget(scroll)
        self.setCursor(Qt.CursorShape.ArrowCursor)

    def inspect(self, picked: Pick, on_left: bool = False) -> None:
        self._picked, self._on_left = picked, on_left
        self._history = None
        self.show()
        self.raise_()
        self.refresh()

    def dismiss(self) -> None:
        self._picked = self._history = None
        self._timer.stop()
        self.hide()
        self.following.emit(None)

    def _restart(self) -> None:
        self._history = None
        if self._picked and self._runner.playback is None:
            self.dismiss()

    def _refresh_soon(self) -> None:
        if self._picked and not (self._runner.drive and self._timer.isActive()):
            self._timer.start(REFRESH_MS if self._runner.drive else 0)

    def refresh(self) -> None:
        playback, picked = self._runner.playback, self._picked
        if playback is None or picked is None:
            return
        reasons = Reasons(playback.simulation)
        if picked.id is not None:
            self._show_transaction(playback, reasons, picked.id, picked.step)
        elif picked.step is not None:
            self._show_queue(playback, reasons, picked.step)
        for label in (self.place, self.reason, self.details, self.life, self.attributes):
            label.setVisible(bool(label.text()))
        self.fit()

    def _show_queue(self, playback: Playback, reasons: Reasons, step: str) -> None:
        first, summary = reasons.first_at(step), reasons.queue(step)
        page = diary_page(playback.simulation, step)
        title = title_of(playback.model.spec.steps, step)
        self._clear(f"{'Diary' if page else 'Queue'} at {title}", summary)
        if page:
            self.diary.show_page(page)
        self.diary.setVisible(page is not None)
        self.following.emit(first and first.id)
        if first:
            self._show_answer(reasons, first, step)
            if page:  # beneath the waiting list, "it" could be anyone
                self.reason.setText(f"#{first.id} has waited longest. {self.reason.text()}")
            self._show_life(playback, first, f"First: #{first.id}, in the model")

    def _show_transaction(
        self, playback: Playback, reasons: Reasons, number: int, near: str | None
    ) -> None:
        self.following.emit(number)
        self._clear(f"Transaction #{number}")
        self.diary.hide()
        if tx := reasons.find(number):
            step = self._show_answer(reasons, tx, near)
            self.place.setText(f"At {title_of(playback.model.spec.steps, step)}")
            self._show_life(playback, tx, "In the model")
        elif number > playback.simulation.view.last_id:
            self.reason.setText("It has not arrived yet.")
        elif departure := self._caught_up(playback, number, 0).departure:
            timebase = playback.model.timebase
            when = moment_text(timebase.date(departure.time), playback.simulation.clock.date)
            self.reason.setText(f"It left the model as {departure.outcome} at {when}.")
            self._show_past(playback, departure.times, departure.attributes, "It was in the model")
        else:
            self.reason.setText("It has left the model.")

    def _clear(self, title: str, place: str = "") -> None:
        room = WIDTH - 4 * MARGIN
        self.title.setText(self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, room))
        self.place.setText(place)
        for label in (self.reason, self.details, self.life, self.attributes):
            label.clear()
        self.chart.show_life([0] * 5, [])

    def _show_answer(self, reasons: Reasons, tx: Transaction, near: str | None) -> str:
        answer = reasons.why(tx, near, self._picked and self._picked.kind)
        self.reason.setText(answer.reason)
        self.details.setText("\n".join(answer.details))
        return answer.step

    def _show_life(self, playback: Playback, tx: Transaction, words: str) -> None:
        simulation = playback.simulation
        if self._runner.drive and self._picked and self._picked.id is None:
            self._history = None  # the first in a moving queue is soon another
        else:
            self._caught_up(playback, tx.id, tx.created)
        whole = Reasons(simulation).find(tx.id) if tx.proxy else tx
        times = (whole or tx).times(simulation.view.end)
        self._show_past(playback, times, simulation.attributes_of(tx), words)

    def _caught_up(self, playback: Playback, number: int, created: int) -> History:
        if self._history is None or self._history.number != number:
            self._history = History(playback, number, created)
        drive = self._runner.drive
        if not self._history.catch_up(CATCH_UP_SECONDS) and (drive is None or drive.paced):
            self._timer.start(0 if drive is None else 30)
        return self._history

    def _show_past(
        self, playback: Playback, times: list[int], attributes: dict[str, object], words: str
    ) -> None:
        now, steps = playback.simulation.view.end, playback.model.spec.steps
        rows = [
            Row(("Outside " if visit.shut_out else "") + title_of(steps, visit.step), spans)
            for visit in (self._history.visits if self._history and self._history.complete else ())
            if (spans := visit.spans(now))
        ]
        self.life.setText(f"{words} for {duration_text(sum(times) / 1e6)}")
        self.chart.show_life(times, rows[-MOST_ROWS:])
        values = (_attribute_text(playback.model, *each) for each in attributes.items())
        self.attributes.setText("  ·  ".join(values))

    def fit(self) -> None:
        """Take a top corner of the view, and as much height as the words need."""
        self._body.layout().invalidate()  # type: ignore[union-attr]
        width = WIDTH if self.diary.isHidden() else WIDTH_WITH_DIARY
        height = self._body.heightForWidth(width - MARGIN - TIGHT - 2)
        height += self.header.sizeHint().height() + TIGHT + SPACING + 4
        left = self.left + SPACING if self._on_left else self._view.width() - width - SPACING
        room = max(self._view.height() - ROOM_BELOW - self.top, 120)
        self.setGeometry(left, self.top, width, min(height, room))

    # The diagram underneath must not act on what is meant for the card.

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.accept()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        event.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()


def _selectable(role: str | None = None) -> QLabel:
    label = paragraph("", role)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return label


def _attribute_text(model: Model, name: str, value: object) -> str:
    is_time = name in model.scope.attributes and model.scope.attributes[name].time_power == 1
    if is_time and isinstance(value, float) and 0 <= value < math.inf:
        value = duration_text(value * model.timebase.unit_seconds)
    title = title_of(model.spec.attributes, name) if name in model.spec.attributes else name
    return f"{title}: {value_text(value)}"
