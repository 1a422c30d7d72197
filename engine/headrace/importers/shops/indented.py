"""A bill of materials in which each row's level, and the rows above it, say what it goes into."""

import re
from collections import defaultdict
from typing import NamedTuple

from headrace.errors import InputError
from headrace.importers.shops.sheets import Columns, Sheet
from headrace.language.base.types import option_key
from headrace.wording import quoted

Bills = dict[str, dict[str, float]]  # by product, how many of each item go into one

_OUTLINE = re.compile(r"[1-9]\d*(\.\d+)+")  # 1.2.1
_LEVEL = re.compile(r"[-0.*+_ ]*(\d{1,2})[. ]*")  # 2, ..2 or 0.1, which is .1 as a number
_FOR_PARENT = re.compile(r"per|/|usage|unit", re.IGNORECASE)
FOR_PRODUCT = re.compile(r"total|ext|cum", re.IGNORECASE)


class _Line(NamedTuple):
    row: int
    item: str
    depth: int
    size: float
    below: dict[str, float]


def is_indented(sheet: Sheet, columns: Columns) -> bool:
    """A plain list may have levels too, but only one for each parent."""
    if "level" not in columns or "product" not in columns:
        return "level" in columns
    products, levels, items = (sheet.keys(columns[role]) for role in ("product", "level", "item"))
    pairs = set(zip(products, items, strict=True))
    has_one_level = len(set(zip(products, levels, strict=True))) == len(set(products))
    return not has_one_level or len(pairs) < len(items) or "" in products


def indented_bills(sheet: Sheet, columns: Columns) -> Bills:
    """Raises InputError. An assembly may be listed in several places, but only in one way."""
    table, items = sheet.table, sheet.reader.names(sheet.table.index(columns["item"]))
    products = sheet.keys(columns["product"]) if "product" in columns else [""] * len(items)
    depths, lines, above = _depths(sheet, columns["level"]), list[_Line](), list[_Line]()
    keys = list(map(option_key, items))
    top = min(depths, default=0)
    is_top = [d == top and p in ("", k) for d, p, k in zip(depths, products, keys, strict=True)]
    cells = table.column(columns["quantity"]) if "quantity" in columns else []
    rows = [row for row, cell in enumerate(cells) if cell or not is_top[row]]
    sizes = dict(zip(rows, sheet.numbers(columns["quantity"], rows) if rows else [], strict=True))
    for row, (key, product, depth) in enumerate(zip(keys, products, depths, strict=True)):
        if is_top[row]:
            above = []
        elif depth == top and not (above and above[0].item == product):
            above = [_Line(row, product, depth - 1, 1, defaultdict(float))]  # it has no row
            lines += above
        above = [each for each in above if each.depth < depth]
        size = sizes.get(row, 1)
        if not is_top[row]:
            if not above or depth > above[-1].depth + 1:
                cause = "is more than one level below the row above"
                raise sheet.reader.mistake(row, table.index(columns["level"]), cause)
            if product not in ("", above[0].item, above[-1].item):
                cause = "is not what the levels say that the row goes into"
                raise sheet.reader.mistake(row, table.index(columns["product"]), cause)
            above[-1].below[key] += _for_one(columns.get("quantity", ""), size, above[-1].size)
        above.append(_Line(row, key, depth, size, defaultdict(float)))
        lines.append(above[-1])
    first: dict[str, _Line] = {}
    for line in (each for each in lines if each.below):
        if (other := first.setdefault(line.item, line)).below != line.below:
            raise InputError(
                f"rows {table.line_of(other.row)} and {table.line_of(line.row)} give one assembly"
                " different components or quantities"
            )
    return {item: line.below for item, line in first.items()}


def _depths(sheet: Sheet, heading: str) -> list[int]:
    texts = sheet.keys(heading)
    if any(map(_OUTLINE.fullmatch, texts)):
        texts = [str(t.count(".") + 1) if re.fullmatch(r"[1-9][\d.]*", t) else t for t in texts]
    depths = []
    for row, text in enumerate(texts):
        if not (found := _LEVEL.fullmatch(text)):
            raise sheet.reader.mistake(row, sheet.table.index(heading), "is no level, such as 2")
        depths.append(int(found[1]))
    return depths


def _for_one(heading: str, size: float, parents: float) -> float:
    """Some systems list how many go into one parent, and others into all of the row above."""
    if FOR_PRODUCT.search(heading):
        return float(f"{size / parents:.10g}") if parents else 0
    if parents != 1 and not _FOR_PARENT.search(heading):
        raise InputError(
            f"say in its heading whether {quoted(heading)} is for one of the parent or for the"
            " whole product, as in 'Qty per' or 'Total qty'"
        )
    return size
