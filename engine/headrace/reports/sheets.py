"""Writing tables to worksheets. Text goes through `write_string`, so none becomes a formula."""

import math
import re
from collections.abc import Callable
from datetime import date, datetime
from typing import Any

from headrace.diagram.colours import LIGHT
from headrace.errors import InputError
from headrace.reports.content import Cell, Figure, Label, Table, cell_text
from headrace.results.formatting import decimals, estimate_parts
from headrace.results.measures import Kind

_MOST_ROWS, _MOST_COLUMNS = 1_048_576, 16_384
_NARROWEST, _WIDEST = 10, 48  # letters
_SHORT_HEADING, _FILTER_BUTTON = 14, 2  # letters
_LINE = 15  # points
_PARAGRAPH_COLUMNS, _PARAGRAPH_LETTERS = 7, 105
_DAY = "ddd yyyy-mm-dd"
_MOMENT = f"{_DAY} hh:mm"
_STYLES: dict[str, dict[str, Any]] = {
    "": {},
    "title": {"bold": True, "font_size": 16},
    "heading": {"bold": True, "font_size": 12, "font_color": LIGHT["accent"]},
    "header": {"bold": True, "text_wrap": True, "valign": "bottom", "bg_color": LIGHT["hover"]},
    "muted": {"font_color": LIGHT["muted"]},
    "good": {"font_color": LIGHT["good"], "bold": True},
    "bad": {"font_color": LIGHT["error"], "bold": True},
    "statement": {"bg_color": LIGHT["accent_soft"], "text_wrap": True, "valign": "vcenter"},
    "warning": {"bg_color": LIGHT["warning_soft"], "text_wrap": True, "valign": "vcenter"},
}


def number_format(kind: Kind, mean: float, half_width: float | None = None) -> str:
    """Cells hold every digit; this shows those that mean something."""
    if kind == "share":
        return "0.0%"
    if kind == "points":
        return '0.0" points"'
    places = decimals(mean, half_width)
    return "#,##0" + ("." + "0" * places if places else "")


class Book:
    def __init__(self, workbook: Any, checkpoint: Callable[[], object]) -> None:
        self.workbook, self.checkpoint = workbook, checkpoint
        self._sheets: dict[str, Sheet] = {}
        self._formats: dict[object, Any] = {}

    def sheet(self, wish: str) -> "Sheet":
        """A new sheet, named as nearly as Excel allows."""
        stem = re.sub(r"[\[\]:*?/\\'\x00-\x1f]", " ", wish).strip()
        name, copies = stem[:31], 1
        while name.lower() in self._sheets:
            copies += 1
            name = f"{stem[:24]} {copies}"
        self._sheets[name.lower()] = Sheet(self, self.workbook.add_worksheet(name))
        return self._sheets[name.lower()]

    def format(self, style: str = "", **extra: Any) -> Any:
        key = (style, *extra.items())
        if key not in self._formats:
            properties = {"valign": "top"} | _STYLES[style] | extra
            self._formats[key] = self.workbook.add_format(properties)
        return self._formats[key]

    def finish(self) -> None:
        for sheet in self._sheets.values():
            for column, letters in sheet.widths.items():
                sheet.cells.set_column(column, column, min(max(letters, _NARROWEST), _WIDEST) + 2)


class Sheet:
    """Filled from the top down."""

    def __init__(self, book: Book, cells: Any) -> None:
        self._book, self.cells = book, cells
        self.row = 0
        self.widths: dict[int, int] = {}
        cells.hide_gridlines(2)
        cells.set_landscape()
        cells.fit_to_pages(1, 0)

    def skip(self) -> None:
        self.row += 1

    def line(self, text: str, style: str) -> None:
        self._text(0, text, self._book.format(style))
        self.row += 1

    def title(self, text: str) -> None:
        self.cells.set_row(self.row, 1.7 * _LINE)
        self.line(text, "title")

    def paragraph(self, text: str, style: str) -> None:
        """Spreadsheets do not fit a row to merged cells, so its height is reckoned here."""
        self.cells.merge_range(
            self.row, 0, self.row, _PARAGRAPH_COLUMNS - 1, "", self._book.format(style)
        )
        self.cells.set_row(self.row, 6 + _LINE * math.ceil(len(text) / _PARAGRAPH_LETTERS))
        self.line(text, style)

    def table(self, table: Table) -> None:
        """One of several on the sheet."""
        self.line(table.title, "heading")
        self.rows(table)
        if table.note:
            self.line(table.note, "muted")
        self.skip()

    def whole(self, table: Table) -> None:
        """The only table on the sheet: it can be filtered, and its header stays in view."""
        last = self.rows(table)
        self.cells.freeze_panes(1, 1)
        self.cells.autofilter(0, 0, len(table.rows), last)
        self.cells.repeat_rows(0)
        self.cells.fit_to_pages(1 + last // 20, 0)

    def rows(self, table: Table) -> int:
        """A column of estimates becomes two: means and half-widths. Returns the last column."""
        spreads = [table.has_spread(index) for index in range(len(table.columns))]
        if self.row + len(table.rows) >= _MOST_ROWS or len(spreads) + sum(spreads) > _MOST_COLUMNS:
            raise InputError(f"“{table.title}” is too large for a worksheet: export as .sqlite")
        places = [0]
        for spread in spreads:
            places.append(places[-1] + 1 + spread)
        self._header(table, places, spreads)
        for row in table.rows:
            self._book.checkpoint()
            for cell, column in zip(row, places, strict=False):
                if cell is not None:
                    self._write(column, cell)
            self.row += 1
        return places[-1] - 1

    def _header(self, table: Table, places: list[int], spreads: list[bool]) -> None:
        lines = 1
        for index, (title, column) in enumerate(zip(table.columns, places, strict=False)):
            text, side = cell_text(title), "right" if table.is_numeric(index) else "left"
            self._text(column, text, self._book.format("header", align=side))
            one_line = len(text) + _FILTER_BUTTON if len(text) <= _SHORT_HEADING else 0
            letters = max(*map(len, text.split(" ")), min(len(text) // 2 + 1, 16), one_line)
            self._widen(column, letters)
            lines = max(
                lines, math.ceil(len(text) / max(letters - 1, _NARROWEST)) if " " in text else 1
            )
            if spreads[index]:
                self._text(column + 1, "± (95%)", self._book.format("header"))
        self.cells.set_row(self.row, _LINE * min(lines, 4) + 2)
        self.row += 1

    def _write(self, column: int, cell: Cell) -> None:
        if isinstance(cell, float | int) and math.isfinite(cell):
            style = self._book.format(num_format=number_format("number", cell))
            self.cells.write_number(self.row, column, cell, style)
        elif isinstance(cell, Figure):
            self._write_figure(column, cell)
        elif isinstance(cell, date):
            shown = _MOMENT if isinstance(cell, datetime) else _DAY
            style = self._book.format(num_format=shown, align="left")
            self.cells.write_datetime(self.row, column, cell, style)
            self._widen(column, len(shown))
        else:
            text, tone = cell_text(cell), cell.tone if isinstance(cell, Label) else ""
            long = len(text) > _WIDEST or "\n" in text
            self._text(column, text, self._book.format(tone, text_wrap=long))
            self._widen(column, len(text))

    def _write_figure(self, column: int, figure: Figure) -> None:
        estimate = figure.shown
        mean, half_width = estimate.mean, estimate.half_width
        words, spread, resting = estimate_parts(estimate, figure.kind)
        if mean is None:
            if estimate.is_never:
                self._text(column, f"{words} {resting}".strip(), self._book.format(align="right"))
            return
        digits = number_format(figure.kind, mean, half_width)
        shown = f"+{digits};-{digits};{digits}" if figure.signed else digits
        style = self._book.format(figure.tone, num_format=shown)
        self.cells.write_number(self.row, column, mean, style)
        self._widen(column, len(f"{mean:,.0f}") + len(digits) - 5)
        if spread:
            after = f'" {resting}"' if resting else ""
            style = self._book.format("muted", num_format=f'"± "{digits}{after}', align="left")
            self.cells.write_number(self.row, column + 1, half_width, style)
        elif resting:
            self._text(column + 1, resting, self._book.format("muted"))
        if resting:
            self._widen(column + 1, len(resting) + 8)

    def _widen(self, column: int, letters: int) -> None:
        if letters > self.widths.get(column, 0):
            self.widths[column] = letters

    def _text(self, column: int, text: str, style: Any) -> None:
        if text.startswith("<r>") and text.endswith("</r>"):
            text += " "  # or the library would copy it into the file as XML
        self.cells.write_string(self.row, column, text, style)
