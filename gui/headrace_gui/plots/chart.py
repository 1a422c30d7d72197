"""The themed chart that every plot in the app is drawn on."""

import os
from collections.abc import Callable, Sequence
from functools import cache
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from PySide6.QtCore import QBuffer, QEvent, QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QHelpEvent, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QMenu, QToolTip, QVBoxLayout, QWidget

from headrace.errors import InputError
from headrace.files import atomic_write
from headrace_gui.plots.heading import Colour, Heading, resolve
from headrace_gui.theme import theme
from headrace_gui.widgets import files, plain_tooltip

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from headrace.calendars import Timebase

Side = Literal["left", "bottom"]
EXPORT_SCALE = 2


@cache
def pyqtgraph() -> Any:
    """pyqtgraph, imported at first use: it takes a third of a second."""
    os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
    import pyqtgraph

    return pyqtgraph


def corners(x: "ArrayLike", y: "ArrayLike") -> tuple[Any, Any]:
    """The points of a curve or, given one more x than y, of steps between those edges."""
    import numpy as np

    x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    return (np.repeat(x, 2)[1:-1], np.repeat(y, 2)) if len(x) > len(y) else (x, y)


def _faded(colour: QColor, alpha: int) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), alpha)


class Chart(QWidget):
    """A title, a legend and a plot, all of which follow the theme. Every text is plain text.

    The drawing methods return their pyqtgraph item. A `colour` is an index into the theme's
    series, a theme role, a time class or a QColor; a `name` goes into the legend.
    """

    menu_about_to_show = Signal(QMenu)

    def __init__(
        self, title: str = "", x_label: str = "", y_label: str = "", parent: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self.heading = Heading(self)
        self.hover: Callable[[float, float], str | None] | None = None  # tooltip at (x, y)
        self._labels = {"bottom": x_label, "left": y_label}
        self._view: Any = None
        self._stylers: list[Callable[[], None]] = []
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        self._column.addWidget(self.heading, 0, Qt.AlignmentFlag.AlignTop)
        self.setMinimumSize(120, 90)
        self.set_title(title)
        theme().changed.connect(self._restyle)

    def sizeHint(self) -> QSize:
        return QSize(420, 240)

    @property
    def plot(self) -> Any:
        """The pyqtgraph PlotItem, made at first use."""
        if self._view is None:
            self._make_view()
        return self._view.getPlotItem()

    def _make_view(self) -> None:
        self._view = view = pyqtgraph().PlotWidget(self, enableMenu=False)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        view.setStyleSheet("border: none")
        view.viewport().installEventFilter(self)
        # The wheel scrolls the page that holds the chart.
        view.wheelEvent = lambda event: event.ignore()
        self.plot.setMouseEnabled(False, False)
        self.plot.hideButtons()
        self.plot.showGrid(x=False, y=True, alpha=0.5)
        for side in self._labels:
            axis = self.plot.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setZValue(-1000)
            axis.setStyle(maxTickLevel=0, maxTextLevel=0, tickLength=3, tickFont=self.heading.small)
            axis.setStyle(hideOverlappingLabels=False)
        self.plot.layout.setContentsMargins(2, 6, 12, 0)
        self._column.addWidget(view, 1)
        self._restyle()

    def _restyle(self) -> None:
        self.update()
        if self._view is None:
            return
        self._view.setBackground(resolve("surface"))
        for side, label in self._labels.items():
            axis = self.plot.getAxis(side)
            axis.setPen(resolve("border"))
            axis.setTextPen(resolve("muted"))
            axis.setLabel(escape(label), color=resolve("muted").name())
            axis.showLabel(bool(label))
        for style in self._stylers:
            style()

    def paintEvent(self, event: QPaintEvent) -> None:
        QPainter(self).fillRect(self.rect(), resolve("surface"))

    def set_title(self, title: str) -> None:
        self.heading.set_title(title)
        self.setAccessibleName(title)

    def set_labels(self, x: str = "", y: str = "") -> None:
        self._labels = {"bottom": x, "left": y}
        self._restyle()

    def set_categories(self, side: Side, labels: Sequence[str]) -> None:
        """Name the positions 0, 1, 2... of an axis."""
        self.plot.getAxis(side).setTicks([list(enumerate(labels))])

    def set_dates(self, timebase: "Timebase") -> None:
        """Show x, which is in model units, as dates and times in the model's zone."""
        from headrace_gui.plots.dates import date_ticks

        def tick_values(low: float, high: float, pixels: float) -> list[tuple[float, list[float]]]:
            labels.clear()
            labels.update(date_ticks(timebase, low, high, pixels))
            return [(high - low, list(labels))]

        labels: dict[float, str] = {}
        axis = self.plot.getAxis("bottom")
        axis.tickValues = tick_values
        axis.tickStrings = lambda values, *_: [labels.get(value, "") for value in values]
        axis.picture = None
        axis.update()

    def clear(self) -> None:
        self._stylers.clear()
        self.heading.set_entries([])
        if self._view is not None:
            self.plot.clear()

    def add(self, item: Any, style: Callable[[QColor], object], colour: Colour, name: str) -> Any:
        """Add any pyqtgraph item; `style` is given its colour now and at each change of theme."""

        def restyle() -> None:
            style(resolve(colour))

        restyle()
        self._stylers.append(restyle)
        self.plot.addItem(item)
        if name:
            self.heading.set_entries([*self.heading.entries, (name, colour)])
        return item

    def line(
        self,
        x: "ArrayLike",
        y: "ArrayLike",
        name: str = "",
        colour: Colour = 0,
        *,
        fill: bool = False,
        dashed: bool = False,
        width: float = 1,
    ) -> Any:
        """A curve, with gaps at NaN. With one more x than y, it is steps between those edges."""
        pg = pyqtgraph()
        item = pg.PlotCurveItem(*corners(x, y), connect="finite", antialias=True)
        dashes = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine

        def style(shade: QColor) -> None:
            item.setPen(pg.mkPen(shade, width=width * self.devicePixelRatioF(), style=dashes))
            if fill:
                item.setFillLevel(0)
                item.setBrush(_faded(shade, 50))

        return self.add(item, style, colour, name)

    def bars(
        self,
        positions: "ArrayLike",
        sizes: "ArrayLike",
        name: str = "",
        colour: Colour = 0,
        *,
        width: "ArrayLike" = 0.7,
        base: "ArrayLike" = 0.0,
        horizontal: bool = False,
    ) -> Any:
        """Bars centred on `positions`, rising from `base`."""
        pg = pyqtgraph()
        if horizontal:
            item = pg.BarGraphItem(y=positions, height=width, x0=base, width=sizes)
        else:
            item = pg.BarGraphItem(x=positions, width=width, y0=base, height=sizes)
        return self.add(item, lambda c: item.setOpts(brush=c, pen=pg.mkPen(None)), colour, name)

    def points(
        self, x: "ArrayLike", y: "ArrayLike", name: str = "", colour: Colour = 0, *, size: float = 7
    ) -> Any:
        item = pyqtgraph().ScatterPlotItem(x=x, y=y, size=size, pen=None, antialias=True)
        return self.add(item, item.setBrush, colour, name)

    def band(
        self,
        x: "ArrayLike",
        low: "ArrayLike",
        high: "ArrayLike",
        name: str = "",
        colour: Colour = 0,
    ) -> Any:
        """The area between two curves."""
        import numpy as np

        pg = pyqtgraph()
        curves = [pg.PlotCurveItem(np.asarray(x, float), np.asarray(y, float)) for y in (low, high)]
        item = pg.FillBetweenItem(*curves)
        return self.add(item, lambda shade: item.setBrush(_faded(shade, 60)), colour, name)

    def whiskers(
        self,
        positions: "ArrayLike",
        low: "ArrayLike",
        high: "ArrayLike",
        colour: Colour = "text",
        *,
        horizontal: bool = False,
    ) -> Any:
        """An interval from `low` to `high` at each position."""
        import numpy as np

        pg = pyqtgraph()
        at = np.repeat(np.asarray(positions, float), 2)
        ends = np.column_stack([np.asarray(low, float), np.asarray(high, float)]).ravel()
        item = pg.PlotCurveItem(*((ends, at) if horizontal else (at, ends)), connect="pairs")
        return self.add(
            item,
            lambda shade: item.setPen(pg.mkPen(shade, width=2 * self.devicePixelRatioF())),
            colour,
            "",
        )

    def marker(
        self, value: float, name: str = "", colour: Colour = "muted", *, vertical: bool = True
    ) -> Any:
        """A dashed line across the whole plot."""
        pg = pyqtgraph()
        item = pg.InfiniteLine(value, angle=90 if vertical else 0)
        dashes = Qt.PenStyle.DashLine
        return self.add(item, lambda c: item.setPen(pg.mkPen(c, style=dashes)), colour, name)

    def eventFilter(self, watched: Any, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.hover is not None:
            at = self.plot.vb.mapSceneToView(self._view.mapToScene(event.pos()))
            text = self.hover(at.x(), at.y())
            QToolTip.showText(event.globalPos(), plain_tooltip(text) if text else "", self)
            return True
        return False

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Copy as picture", lambda: QApplication.clipboard().setImage(self.image()))
        menu.addAction("Export as PNG…", lambda: self._ask_and_export("png"))
        menu.addAction("Export as SVG…", lambda: self._ask_and_export("svg"))
        self.menu_about_to_show.emit(menu)
        menu.popup(event.globalPos())

    def _ask_and_export(self, suffix: str) -> None:
        path = files.ask_save(
            self, "Export plot", f"{suffix.upper()} (*.{suffix})", f"plot.{suffix}"
        )
        if path is None:
            return
        try:
            self.export(path)
        except InputError as error:
            files.show_error(self, "The plot could not be exported", error)

    def export(self, path: Path) -> None:
        """Write the chart as SVG if the path ends in `.svg`, and otherwise as PNG."""
        data = self._svg() if path.suffix.lower() == ".svg" else self._png()
        with atomic_write(path) as temporary:
            temporary.write_bytes(data)

    def image(self) -> QImage:
        image = QImage(self.size() * EXPORT_SCALE, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            painter.scale(EXPORT_SCALE, EXPORT_SCALE)
            self._draw(painter)
        return image

    def _png(self) -> bytes:
        buffer = QBuffer()
        self.image().save(buffer, "PNG")  # type: ignore[call-overload]
        return bytes(buffer.data().data())

    def _svg(self) -> bytes:
        from PySide6.QtSvg import QSvgGenerator

        buffer, svg = QBuffer(), QSvgGenerator()
        svg.setOutputDevice(buffer)
        svg.setResolution(self.logicalDpiX())
        svg.setSize(self.size())
        svg.setViewBox(self.rect())
        svg.setTitle(self.heading.title)
        with QPainter(svg) as painter:
            self._draw(painter)
        return bytes(buffer.data().data())

    def _draw(self, painter: QPainter) -> None:
        self._column.activate()
        painter.fillRect(self.rect(), resolve("surface"))
        self.heading.draw(painter)
        if self._view is not None:
            self._view.scene().prepareForPaint()
            target = QRectF(self._view.mapTo(self, QPoint()), self._view.size())
            self._view.render(painter, target, self._view.rect())
