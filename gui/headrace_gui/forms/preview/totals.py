"""The key to a preview's shapes, with how many of each are in view."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from headrace.wording import duration_text
from headrace_gui.forms.preview import glyphs
from headrace_gui.forms.preview.drawing import Drawing
from headrace_gui.theme import SPACING, theme
from headrace_gui.widgets import plain_tooltip

Glyph = Callable[[QPainter, QPointF], None]

_GLYPH_WIDTH = 13


class Totals(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._entries: list[tuple[Glyph, str]] = []
        self.setFixedHeight(16)
        font = self.font()
        font.setPixelSize(11)
        self.setFont(font)
        theme().changed.connect(self.update)

    def texts(self) -> list[str]:
        return [text for _, text in self._entries]

    def count(self, drawing: Drawing) -> None:
        preview, start, end = drawing.preview, drawing.start, drawing.end
        made, moved, lost = (
            marks.count(start, end) for marks in (preview.made, preview.moved, preview.discards)
        )
        waits = drawing.waits()
        held = [wait for wait in waits if wait.cause != "busy"]
        waited = sum(min(wait.end, end) - max(wait.start, start) for wait in held)
        self._entries = [(glyphs.made, f"{made:,} made")]
        if moved:
            self._entries.append((glyphs.moved, f"{moved:,} of them moved"))
        if lost or not waits:
            self._entries.append((glyphs.discarded, f"{lost:,} discarded"))
        if waited:
            self._entries.append((glyphs.waiting, f"held {duration_text(waited / 1e6)}"))
        if len(held) < len(waits) and len(self._entries) < 3:
            self._entries.append((glyphs.busy, "work in hand"))
        summary = ", ".join(self.texts())
        self.setAccessibleName(summary)
        self.setToolTip(plain_tooltip(f"In view: {summary}.\nInactive time is shaded."))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            x, height = 0, self.height()
            for glyph, text in self._entries:
                glyph(painter, QPointF(x + 5, height / 2))
                width = self.fontMetrics().horizontalAdvance(text)
                painter.setPen(theme().colour("text"))
                box = QRectF(x + _GLYPH_WIDTH, 0, width + 2, height)
                painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, text)
                x += _GLYPH_WIDTH + width + SPACING
