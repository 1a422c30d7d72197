"""Choosing what to film: the area, the stretch, the speed and the kind of file."""

import math
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QProgressDialog,
    QSpinBox,
    QWidget,
)

from headrace.diagram.geometry import Box
from headrace.errors import HeadraceError, InputError
from headrace.experiments import Progress
from headrace.observation.playback import Playback
from headrace.observation.speeds import FLAT_OUT, SPEEDS
from headrace.observation.stretch import View, stretch_of
from headrace.observation.wording import date_at, time_of
from headrace.wording import duration_text
from headrace_gui.film.camera import SIZES
from headrace_gui.film.filming import ILLEGIBLE, camera_for, film
from headrace_gui.film.formats import FORMATS, Gif
from headrace_gui.film.subjects import Subject, subject_of
from headrace_gui.session.running.controller import RunController
from headrace_gui.tabs.running.moment_edit import MomentEdit
from headrace_gui.theme import set_role
from headrace_gui.widgets import files, plain_label
from headrace_gui.widgets.dropdown import Dropdown

TITLE = "Export film"
USUAL_SECONDS = 20


class FilmDialog(QDialog):
    """`diagram` and `floor` are the areas that the window shows."""

    def __init__(
        self,
        parent: QWidget,
        runner: RunController,
        playback: Playback,
        diagram: Box,
        floor: Box,
        is_on_floor: bool,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(TITLE)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(380)
        model = playback.model.drawn_as(runner.document.tree)  # it may have been redrawn since
        self._runner, self._model, self._replication = runner, model, playback.number
        self._in_view: dict[View, Box] = {"diagram": diagram, "floor": floor}
        self._subjects: dict[View, Subject] = {}
        self.view = Dropdown("Show", [(view, f"The {view}") for view in self._in_view])
        self.view.set_value("floor" if is_on_floor else "diagram")
        timebase, now = playback.model.timebase, None if playback.over else playback.time or None
        self._length = playback.simulation.length or math.inf
        try:
            start, end, _ = stretch_of(model, now, view=self._view(), usual_seconds=USUAL_SECONDS)
        except InputError:  # nothing arrives before the run ends
            start, end = 0.0, self._length
        self.area = Dropdown("Area", [(False, "Everything"), (True, "What is in view")])
        self.start, self.end = (MomentEdit(date_at(timebase, time)) for time in (start, end))
        self.speed = Dropdown("Speed", SPEEDS[:FLAT_OUT])
        self.seconds = QSpinBox(minimum=1, value=USUAL_SECONDS, suffix=" s")
        self.kind = Dropdown("Format", [(key, each.title) for key, each in FORMATS.items()])
        self.picture = Dropdown("Size", [(k, f"{k} ({w} × {h})") for k, (w, h) in SIZES.items()])
        self.advice = plain_label("", "muted")
        self.advice.setWordWrap(True)
        self.advice.setMinimumHeight(2 * self.advice.fontMetrics().lineSpacing())
        self._lay_out()
        self.speed.picked.connect(self._play_at)
        for edit in (self.start, self.end):
            edit.dateTimeChanged.connect(self._review)
        for dropdown in (self.view, self.area, self.kind, self.picture):
            dropdown.currentIndexChanged.connect(self._review)
        self.seconds.valueChanged.connect(self._review)
        self._review()

    def _lay_out(self) -> None:
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.export = buttons.addButton("Export…", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self._ask_and_export)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        form.addRow("Show", self.view)
        form.addRow("Area", self.area)
        form.addRow("From", self.start)
        form.addRow("To", self.end)
        form.addRow("Speed", self.speed)
        form.addRow("Plays for", self.seconds)
        form.addRow("Format", self.kind)
        form.addRow("Size", self.picture)
        form.addRow(self.advice)
        form.addRow(buttons)

    def _stretch(self) -> tuple[float, float]:
        start, end = (time_of(self._model.timebase, e.moment()) for e in (self.start, self.end))
        return max(start, 0.0), min(end, self._length)

    def _model_seconds(self) -> float:
        start, end = self._stretch()
        return (end - start) * self._model.timebase.unit_seconds

    def _play_at(self, speed: float) -> None:
        self.seconds.setValue(round(min(self._model_seconds() / speed, self.seconds.maximum())))
        self._review()

    def _view(self) -> View:
        return list(self._in_view)[self.view.currentIndex()]

    def _framing(self) -> dict[str, Any]:
        area = self._in_view[self._view()] if self.area.value() else None
        return {"area": area, "size": self.picture.value()}

    def _subject(self) -> Subject:
        if (view := self._view()) not in self._subjects:
            self._subjects[view] = subject_of(Playback(self._model), view)
        return self._subjects[view]

    def _review(self) -> None:
        kind = FORMATS[str(self.kind.value())]
        self.seconds.setMaximum(kind.most_seconds)
        self.picture.setEnabled(not isinstance(kind, Gif))
        pace = max(self._model_seconds(), 0) / self.seconds.value()
        self.speed.setCurrentIndex(-1)
        self.speed.setPlaceholderText(f"{duration_text(pace)} in each second")
        try:
            if pace == 0:
                raise InputError("No part of the run lies between these times.")
            kind.check_available()
            camera = camera_for(self._subject(), kind=kind, **self._framing())
        except InputError as error:
            self._advise(str(error), "error")
        else:
            self._advise("" if camera.is_legible else ILLEGIBLE, "warning")

    def _advise(self, text: str, role: str) -> None:
        set_role(self.advice, role).setText(text[:1].upper() + text[1:])
        self.export.setEnabled(role != "error")

    def _ask_and_export(self) -> None:
        suffix = str(self.kind.value())
        filters = f"{FORMATS[suffix].title} (*{suffix})"
        if path := files.ask_save(self, TITLE, filters, f"film{suffix}"):
            self._export(path)

    def _export(self, path: Path) -> None:
        bar = QProgressDialog("Filming…", "Cancel", 0, 101, self, minimumDuration=0)
        bar.setWindowTitle(TITLE)
        bar.setWindowModality(Qt.WindowModality.ApplicationModal)

        def show(progress: Progress) -> None:
            bar.setLabelText(f"{progress.stage}…")
            bar.setValue(round(progress.fraction * 100))
            QApplication.processEvents()

        start, end = self._stretch()
        try:
            remarks = film(
                self._model,
                path,
                start=start,
                end=end,
                seconds=self.seconds.value(),
                replication=self._replication,
                progress=show,
                cancel=bar.wasCanceled,
                view=self._view(),
                **self._framing(),
            )
        except HeadraceError as error:
            bar.close()
            files.show_error(self, "The film could not be exported", error)
            return
        finally:
            bar.close()
            bar.deleteLater()
        if remarks is not None:
            self._runner.message.emit(f"Exported {path.name}")
            self.accept()
