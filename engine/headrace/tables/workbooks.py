"""Rows of text from XLSX, XLS and ODS workbooks."""

import io
import re
import zipfile
import zlib
from datetime import datetime, time, timedelta

from python_calamine import CalamineError, CalamineWorkbook

from headrace import limits
from headrace.errors import InputError
from headrace.tables.grids import Grid, check_size
from headrace.tables.numbers import reads_two_ways
from headrace.tables.table import Progress, cell_text, name_key

_DAMAGED = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    OSError,
    EOFError,
    RuntimeError,
    ValueError,
)


def read_sheet(data: bytes, sheet: str | None, progress: Progress) -> Grid:
    """One sheet; without a name, the first that is visible and holds more than a cover note."""
    try:
        if data.startswith(b"PK"):
            _check_extent(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheet = _choose_sheet(book, sheet)
        cells = book.get_sheet_by_name(sheet, load_merged_cells=False).to_python(
            skip_empty_area=False
        )
    except _DAMAGED as error:
        raise InputError(f"it is not a workbook that can be read ({error})") from None
    rows, lines = [], []
    for line, values in enumerate(cells, 1):
        row = [value if isinstance(value, str) else _text(value) for value in values]
        if "".join(row).strip():
            rows.append(row)
            lines.append(line)
        if not line % 20_000:
            progress(line / len(cells))
    return Grid(rows, lines, sheet=sheet, sheets=book.sheet_names)


def _choose_sheet(book: CalamineWorkbook, wanted: str | None) -> str:
    names = book.sheet_names
    if wanted is not None:
        for name in sorted(names, key=lambda name: name != wanted):
            if name_key(name) == name_key(wanted):
                return name
        raise InputError(f"it has no sheet '{wanted}'; it has {', '.join(names)}")
    from python_calamine import SheetVisibleEnum

    shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible] or names
    if not shown:
        raise InputError("it has no sheets")
    filled = (name for name in shown if len(shown) == 1 or not _is_cover(book, name))
    return next(filled, shown[0])


def _is_cover(book: CalamineWorkbook, name: str) -> bool:
    """Whether a sheet is empty, or holds only a few lines of words."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    is_small = sheet.height <= 12 and sheet.width <= 2
    return is_small and all(isinstance(cell, str) for row in sheet.to_python() for cell in row)


def _check_extent(data: bytes) -> None:
    """A sheet is loaded as a full rectangle, so one far-off cell could use up all memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.WORKBOOK_BYTES:
            raise InputError(
                f"it unpacks to over the limit of {limits.WORKBOOK_BYTES // 10**6:,} MB"
            )
        for name in archive.namelist():
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                xml = archive.read(name)
                far = set(re.findall(rb' r="([A-Z]{2,3})\d+"[^>/]*>', xml))
                letters = max(far, key=lambda each: (len(each), each), default=b"A")
                columns = sum((c - 64) * 26**i for i, c in enumerate(reversed(letters)))
                last = re.findall(rb' r="[A-Z]+(\d{1,12})"[^>/]*>', xml[-200_000:])
                check_size(max(map(int, last), default=0), columns)


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        text = cell_text(value)
        return text + "0" if reads_two_ways(text) else text  # 1.2340 cannot be taken for 1234
    if isinstance(value, datetime):
        return cell_text(value)
    if isinstance(value, time):
        return value.isoformat()
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value)
