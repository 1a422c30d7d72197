"""Filming a run, frame by frame."""

import math
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Literal

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from headrace.checks import Model
from headrace.diagram.geometry import Box
from headrace.errors import InputError
from headrace.experiments import Progress
from headrace.experiments.jobs import Stopped
from headrace.files import atomic_write
from headrace.observation.playback import Playback
from headrace.observation.stretch import Moment, Span, Stretch, View, stretch_of, view_of
from headrace.observation.wording import date_at, date_text
from headrace.results.destinations import check_destinations
from headrace.wording import duration_text, unknown
from headrace_gui.film.camera import SIZES, Camera
from headrace_gui.film.formats import Gif, Video, format_of
from headrace_gui.film.subjects import Subject, subject_of
from headrace_gui.theme import theme

Area = Sequence[float] | Sequence[str]  # left, top, right and bottom; or the names of what to show

_SLICE_SECONDS = 0.05
_CHART_BINS = 64  # of a pinned chart, over the stretch

ILLEGIBLE = "The labels are too small to read. Choose a smaller area or a larger picture."


def film(
    model: Model,
    path: str | Path,
    *,
    view: View | None = None,
    area: Area | None = None,
    start: Moment | None = None,
    end: Moment | None = None,
    speed: Span | None = None,
    seconds: float | None = None,
    size: Literal["1080p", "720p", "480p"] = "1080p",
    dark: bool | None = None,
    replication: int = 1,
    progress: Callable[[Progress], None] | None = None,
    cancel: Callable[[], bool] | None = None,
) -> list[str] | None:
    """Write a stretch of one replication as .mp4, .webm or .gif.

    Returns what the user should know about the film, or None if it was cancelled. The file is
    replaced only by a whole film.
    """
    path = Path(path)
    kind = format_of(path)
    kind.check_available()
    check_destinations([path], model.document)
    view = view_of(model, view)
    stretch = stretch_of(model, start, end, speed, seconds, view)
    if round(stretch.seconds) > kind.most_seconds:
        raise InputError(
            f"the film would play for {duration_text(stretch.seconds)}, and the most for"
            f" {kind.title} is {duration_text(kind.most_seconds)}; shorten it, or speed it up"
        )
    _prepare_qt(dark)
    playback = Playback(model, (stretch.end - stretch.start) / _CHART_BINS, number=replication)
    subject = subject_of(playback, view)
    camera = camera_for(subject, area, size, kind)
    shoot = _Shoot(subject, stretch, kind.frame_rate, progress, cancel)
    try:
        with atomic_write(path) as draft:
            kind.write(shoot.frames(camera), camera.size, draft)
    except Stopped:
        return None
    return [ILLEGIBLE] * (not camera.is_legible)


def camera_for(subject: Subject, area: Area | None, size: str, kind: Video | Gif) -> Camera:
    if size not in SIZES:
        raise InputError(unknown("size", size, SIZES))
    box = subject.bounds if area is None else _box_of(area, subject)
    return Camera(subject, box, None if isinstance(kind, Gif) else SIZES[size])


def _prepare_qt(dark: bool | None) -> None:
    if QApplication.instance() is None:
        theme().install(QApplication(["headrace", "-platform", "offscreen"]))
    if dark is not None and dark != theme().dark:
        theme().set_dark(dark)


def _box_of(area: Area, subject: Subject) -> Box:
    numbers = [each for each in area if not isinstance(each, str)]
    if area and not numbers:
        boxes = subject.named_boxes()
        for name in map(str, area):
            if name not in boxes:
                raise InputError(f"the area has an {unknown('name', name, boxes)}")
        return Box.around(boxes[str(name)] for name in area)
    if len(area) != 4 or len(numbers) != 4 or not all(map(math.isfinite, numbers)):
        raise InputError("the area must be names, or four numbers: left, top, right and bottom")
    box = Box(*numbers)
    if min(box.size) <= 0:
        raise InputError("the area's right and bottom must be beyond its left and top")
    if not box.overlaps(subject.bounds):
        whole = ",".join(f"{each:.0f}" for each in subject.bounds)
        raise InputError(f"there is nothing in that area; everything lies within {whole}")
    return box


class _Shoot:
    def __init__(
        self,
        subject: Subject,
        stretch: Stretch,
        frame_rate: int,
        progress: Callable[[Progress], None] | None,
        cancel: Callable[[], bool] | None,
    ) -> None:
        self._subject, self._stretch = subject, stretch
        self._frame_rate, self._progress, self._cancel = frame_rate, progress, cancel
        self._done, self._count = 0, max(2, round(stretch.seconds * frame_rate))

    def frames(self, camera: Camera) -> Iterator[QImage]:
        """They stop early if the run does, once all have come to rest."""
        (start, end, _), playback = self._stretch, self._subject.playback
        timebase, is_moving = playback.model.timebase, True
        while self._done < self._count and (is_moving or not playback.over):
            self._heartbeat()
            time = start + (end - start) * self._done / (self._count - 1)
            while not playback.advance(time, _SLICE_SECONDS):
                self._heartbeat()
            if playback.error:
                raise playback.error
            date = date_text(date_at(timebase, playback.time))
            if playback.time < start - 1 / timebase.unit_ticks:
                raise InputError(f"the start is too late: the run ends on {date}")
            is_moving = self._subject.update(self._done / self._frame_rate)
            yield camera.frame(date)
            self._done += 1

    def _heartbeat(self) -> None:
        if self._progress:
            stage = "Filming" if self._done else "Running up to the start"
            self._progress(Progress(self._done, self._count, self._done / self._count, stage))
        if self._cancel and self._cancel():
            raise Stopped
