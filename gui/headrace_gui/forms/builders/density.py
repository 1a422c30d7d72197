"""A distribution's shape, with its mean and percentiles."""

from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from headrace.calendars.clock import parse_unit
from headrace.language import ExpressionError, compile_code
from headrace_gui.forms.builders.base import Place
from headrace_gui.forms.logic.numbers import rounded
from headrace_gui.theme import SPACING, theme
from headrace_gui.widgets.text import name_it

if TYPE_CHECKING:
    from headrace.language.densities import Density

PERCENTILES = (10, 50, 90)
_HEIGHT, _TEXT_HEIGHT = 94, 15


def _density(place: Place, text: str) -> "Density | None":
    from headrace.language.densities import density_of  # scipy is slow to import

    return density_of(text, place.session.document.scope)


def _scale(place: Place, unit: str) -> float:
    """How many of a unit there are in the model's own."""
    return place.session.document.scope.timebase.unit_ticks / parse_unit(unit) if unit else 1


def mean_of(place: Place, text: str, unit: str) -> float | None:
    """The mean of a constant or a distribution, if that is a usable number."""
    mean = None
    with suppress(ExpressionError):
        mean = compile_code(text, place.code, place.session.document.scope).constant
        if mean is None and (density := _density(place, text)):
            mean = density.mean
    return mean * _scale(place, unit) if isinstance(mean, float) and 1e-9 < mean < 1e12 else None


def _figure(number: float) -> str:
    return f"{number:,.0f}" if not abs(number) < 100 else rounded(float(f"{number:.3g}"))


class DensityPlot(QWidget):
    """Drawn by hand, since it is in most forms and the plotting library is slow to load."""

    def __init__(self, place: Place) -> None:
        super().__init__()
        name_it(self, "density")
        self._place = place
        self._draw = ("", "")
        self.density: Density | None = None
        self._figures: list[tuple[str, str]] = []
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._work_out)
        self.setFixedHeight(_HEIGHT)
        self.setToolTip("Each percentile is the value that this share of draws falls below.")
        place.session.document.checked.connect(self._work_out)

    def show_draw(self, text: str, unit: str) -> None:
        """The first is drawn at once; later ones, when typing pauses."""
        if not self._draw[0]:
            self._soon.start()
        self._draw = (text, unit)

    def _work_out(self) -> None:
        text, unit = self._draw
        self.density = density = _density(self._place, text)
        values = {"Mean": density.mean} if density else {}
        values |= {f"{p}%": density.percentile(p) for p in PERCENTILES} if density else {}
        scale = _scale(self._place, unit)
        in_order = sorted(values.items(), key=lambda item: item[1])  # as their lines are drawn
        self._figures = [(k, f"{_figure(v * scale)} {unit}".strip()) for k, v in in_order]
        self.setAccessibleDescription(", ".join(map(" ".join, self._figures)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colour, frame = theme().colour, QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colour("border"))
            painter.setBrush(colour("surface"))
            painter.drawRoundedRect(frame, 5, 5)
            inner = frame.adjusted(SPACING, SPACING, -SPACING, -3)
            if self.density:
                curve = inner.adjusted(0, 0, 0, -2 * _TEXT_HEIGHT - 3)
                _paint_curve(painter, curve, self.density)
                self._paint_figures(painter, inner)
            elif not self._soon.isActive():
                painter.setPen(colour("faint"))
                painter.drawText(
                    inner, Qt.AlignmentFlag.AlignCenter, "Drawn for fixed, valid numbers"
                )

    def _paint_figures(self, painter: QPainter, area: QRectF) -> None:
        width, top = area.width() / len(self._figures), area.bottom() - 2 * _TEXT_HEIGHT
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 11 / 12)
        painter.setFont(font)
        for index, (title, figure) in enumerate(self._figures):
            cell = QRectF(area.left() + index * width, top, width, _TEXT_HEIGHT)
            painter.setPen(theme().colour("heat" if title == "Mean" else "muted"))
            painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, title)
            painter.setPen(theme().colour("text"))
            painter.drawText(cell.translated(0, _TEXT_HEIGHT), Qt.AlignmentFlag.AlignCenter, figure)


def _paint_curve(painter: QPainter, area: QRectF, density: "Density") -> None:
    colour, xs, ys = theme().colour, density.xs, density.ys
    margin = (xs[-1] - xs[0]) * 0.04 or 1
    low, span, tallest = xs[0] - margin, xs[-1] - xs[0] + 2 * margin, max(ys) or 1

    def at(x: float, y: float) -> QPointF:
        left = area.left() + area.width() * (x - low) / span
        return QPointF(left, area.bottom() - area.height() * y / tallest)

    points = [at(x, y) for x, y in zip(xs, ys, strict=True)]
    if density.is_discrete:
        thickness = min(max(area.width() / len(xs) / 2, 1), 10)
        painter.setPen(QPen(colour("accent"), thickness, c=Qt.PenCapStyle.FlatCap))
        painter.drawLines([QLineF(each, QPointF(each.x(), area.bottom())) for each in points])
    else:
        painter.setPen(QPen(colour("accent"), 1.3))
        painter.setBrush(colour("accent_soft"))
        painter.drawPolygon(QPolygonF([at(xs[0], 0), *points, at(xs[-1], 0)]))
    painter.setPen(QPen(colour("muted"), 1, Qt.PenStyle.DotLine))
    for value in map(density.percentile, PERCENTILES):
        painter.drawLine(at(value, 0), at(value, tallest))
    painter.setPen(QPen(colour("heat"), 1.5))
    painter.drawLine(at(density.mean, 0), at(density.mean, tallest))
