"""A routing that is laid out to be read, made into one with a full row for each operation."""

import re
from dataclasses import replace

from headrace.importers.draft import Draft
from headrace.importers.durations import rate_unit, require_minutes, unit_in
from headrace.importers.shops.choices import OR, is_choice, pieces_of
from headrace.importers.shops.sheets import OTHER_CENTRE, Columns, Sheet, columns_of, is_ticked
from headrace.importers.shops.times import label_of
from headrace.importers.unit_columns import clash_with, column_of_units, in_own_units
from headrace.language.base.types import option_key
from headrace.tables import Cell, Table, cell_text
from headrace.tables.headings import hinted_unit, stated_unit
from headrace.time_units import UNIT_SECONDS
from headrace.wording import counted, quoted

_TOTAL = re.compile(r"((sub|grand)[ -]?)?totals?\b.*|.*\b(sub)?totals?:?", re.IGNORECASE)
_ALTERNATIVE = "(is)?alt(ernat(e|ive))?(op(eration)?|routing|route|seq)?(flag|n[or]|number)?"
_MARK = re.compile(r"\d\d|0[xy]|yes|true|", re.IGNORECASE)  # padded, so that numbers sort
_OBSOLETE = {"obsolete", "inactive", "deleted", "superseded"}
_TWO_PARTS = re.compile(r"(\d{1,6}):([0-5]\d)")
_WHAT = {"part", "operation", "centre", "family"}  # the roles that have no effect on a time


def _lower(cell: Cell) -> str:
    return cell_text(cell).lower()


class Tidying:
    """Each step raises InputError rather than leave a time that could be wrong."""

    def __init__(self, sheet: Sheet, columns: Columns, draft: Draft) -> None:
        self.sheet, self.columns, self.draft = sheet, columns, draft
        self.at = {role: sheet.table.index(heading) for role, heading in columns.items()}
        self.rows = {row: list(cells) for row, cells in enumerate(sheet.table.rows)}
        self.used: list[str] = []  # the other columns that have had an effect
        self.choices: dict[str, list[str]] = {}  # the centres in each cell that offers several

    def tidied(self) -> Sheet:
        """One that had to be changed is no longer linked to its file."""
        self._drop_totals()
        self._fill_down()
        self._drop_obsolete()
        self._drop_alternatives()
        timed: list[str] = [each for each in ("setup", "run") if each in self.at]
        for role in timed:
            self._read_clocks(role)
        self._take_units(timed)
        self._read_choices()
        self._join_repeats()
        table = self._table()
        return self.sheet if table.rows == self.sheet.table.rows else Sheet(self.sheet.name, table)

    def _table(self) -> Table:
        """As it now stands."""
        lines = list(map(self.sheet.table.line_of, self.rows))
        return replace(self.sheet.table, rows=list(map(tuple, self.rows.values())), lines=lines)

    def _text(self, row: int, role: str) -> str:
        return option_key(cell_text(self.rows[row][self.at[role]])) if role in self.at else ""

    def _drop(self, rows: list[int], noun: str, why: str = "") -> None:
        for row in rows:
            del self.rows[row]
        if rows:
            first = self.sheet.table.line_of(rows[0])
            text = f"{counted(len(rows), 'row')} of {noun}, from row {first}{why}."
            self.draft.remark("Not carried over", text, self.sheet.name)

    def _drop_totals(self) -> None:
        def is_total(row: int) -> bool:
            centre = self._text(row, "centre")
            if centre:
                return centre.rstrip(":s") in ("total", "subtotal")
            return any(_TOTAL.fullmatch(cell_text(cell)) for cell in self.rows[row])

        self._drop(list(filter(is_total, self.rows)), "totals")

    def _fill_down(self) -> None:
        """Only if no part is named twice: otherwise a blank is a slip."""
        parts = [self._text(row, "part") for row in self.rows]
        named = list(filter(None, parts))
        is_outline = len(set(named)) == len(named) < len(parts)
        above: list[Cell] = []
        for row, cells in list(self.rows.items()):
            part = self._text(row, "part")
            if above and (part == option_key(cell_text(above[self.at["part"]])) or not part):
                for role in ("part", "family", "lot") if part or is_outline else ():
                    if role in self.at and cells[self.at[role]] is None:
                        cells[self.at[role]] = above[self.at[role]]
                        text = "a blank cell has the value above it."
                        self.draft.remark("Assumed", text, self.columns[role])
            elif is_outline and not any(self._text(row, r) for r in ("centre", "run", "setup")):
                del self.rows[row]  # it only heads the part's operations
            above = cells

    def _drop_alternatives(self) -> None:
        """A column may number a part's routings, or tick the rows that stand in for others."""
        heading = columns_of(self.sheet.table, {"alternative": _ALTERNATIVE}).get("alternative")
        if heading is None or heading in self.columns.values():
            return
        cells, first = self.sheet.table.column(heading), dict[str, str]()
        marks = {
            row: cell_text(cells[row]).zfill(2) if is_ticked(cells[row]) else ""
            for row in self.rows
        }
        if not all(map(_MARK.fullmatch, marks.values())):
            return  # it names other centres
        for row, mark in marks.items():
            part = self._text(row, "part")
            first[part] = min(mark, first.get(part, mark))
        others = {row for row, mark in marks.items() if mark != first[self._text(row, "part")]}
        kept = {self._operation(row) for row in self.rows if row not in others}
        for row in sorted(others):
            part, operation = self._operation(row)
            if not first[part] and not (operation and (part, operation) in kept):
                cause = (
                    "is ticked, but no other row has its operation; delete the row if it is an"
                    " alternative, and otherwise clear the cell"
                )
                raise self.sheet.reader.mistake(row, self.sheet.table.index(heading), cause)
        self._drop(sorted(others), "alternatives", f", as {quoted(heading)} marks them")
        self.used.append(heading)

    def _operation(self, row: int) -> tuple[str, str]:
        return self._text(row, "part"), self._text(row, "operation")

    def _drop_obsolete(self) -> None:
        rows = [row for row, cells in self.rows.items() if _OBSOLETE & {*map(_lower, cells)}]
        self._drop(rows, "operations that are out of use")

    def _join_repeats(self) -> None:
        """Rows for one operation that differ only in their centre offer a choice of centres."""
        seen: dict[tuple[str, str], int] = {}
        for row in list(self.rows):
            key = self._operation(row)
            if (
                all(key)
                and self._text(row, "centre")
                and (first := seen.setdefault(key, row)) != row
            ):
                if not self._stands_in(row, first):
                    cause = (
                        f"repeats the operation in row {self.sheet.table.line_of(first)}; keep one"
                        " or, if either centre will do, give both rows the same times"
                    )
                    raise self.sheet.reader.mistake(row, self.at["operation"], cause)
                self._offer(first, self.rows.pop(row)[self.at["centre"]])

    def _stands_in(self, row: int, other: int) -> bool:
        """Whether a row is the same work as another, at another centre."""
        own, others = self.rows[row], self.rows[other]
        is_alike = all(
            own[self.at[role]] == others[self.at[role]] for role in self.at.keys() - _WHAT
        )
        return is_alike and self._text(row, "centre") != self._text(other, "centre")

    def _offer(self, row: int, centre: Cell) -> None:
        cells, at = self.rows[row], self.at["centre"]
        if cells[at] is not None and is_ticked(centre):
            names = self._centres_in(cell_text(cells[at])) + self._centres_in(cell_text(centre))
            cells[at] = OR.join(names)
            self.choices[option_key(OR.join(names))] = names

    def _centres_in(self, cell: str) -> list[str]:
        return self.choices.get(option_key(cell), [cell])

    def _read_choices(self) -> None:
        """From cells that list centres, and from a column of other centres."""
        heading = columns_of(self.sheet.table, {"other": OTHER_CENTRE}).get("other")
        heading = None if heading in self.columns.values() else heading
        others = self.sheet.table.column(heading) if heading else []
        places = [(row, self.at["centre"]) for row in self.rows]
        places += [(row, self.sheet.table.index(str(heading))) for row in self.rows if others]
        first = {self.rows[row][at]: (row, at) for row, at in reversed(places)}
        keys = {option_key(cell_text(cell)) for cell in first}
        spellings: dict[str, tuple[str, int]] = {}
        for row, at in sorted(first.values()):
            cell = cell_text(self.rows[row][at])
            if (is_list := is_choice(option_key(cell), keys)) is None:
                cause = (
                    f"holds {quoted(cell)}, which may be a choice of centres; if so, put 'or'"
                    " between them, and otherwise rename it"
                )
                raise self.sheet.reader.mistake(row, at, cause)
            if is_list:
                self.choices[option_key(cell)] = pieces_of(cell)
            for key in map(option_key, self._centres_in(cell)):
                bare = re.sub(r"(?<!\d)[ _-]+|[ _-]+(?!\d)", "", key)
                if bare and (other := spellings.setdefault(bare, (key, row)))[0] != key:
                    cause = f"holds {quoted(cell)}, which row {self.sheet.table.line_of(other[1])}"
                    raise self.sheet.reader.mistake(row, at, f"{cause} spells another way")
        for row in self.rows if others else ():
            self._offer(row, others[row])
        self.used += [heading] if heading else []

    def _read_clocks(self, role: str) -> None:
        """`1:30` is hours and minutes, or minutes and seconds, as the heading says."""
        at, label = self.at[role], label_of(self.sheet.table, self.columns[role])
        unit, texts = unit_in(label), {row: self._text(row, role) for row in self.rows}
        require_minutes(label, texts.values())
        for row, text in texts.items():
            if parts := _TWO_PARTS.fullmatch(text):
                if unit not in ("h", "min"):
                    cause = f"holds {quoted(text)}; say in its heading if that is h:mm or mm:ss"
                    raise self.sheet.reader.mistake(row, at, cause)
                length = (int(parts[1]) * 60 + int(parts[2])) * UNIT_SECONDS[unit] / 60
                self.rows[row][at] = f"{cell_text(length)} s"

    def _take_units(self, roles: list[str]) -> None:
        """Each row may have a unit of its own, in another column."""
        table, clashes = self._table(), {}
        for role in roles:
            heading, at = self.columns[role], self.at[role]
            column = column_of_units(table, heading, is_time=True, taken=self.columns.values())
            if column is None:
                continue
            rate = rate_unit(label_of(table, heading))
            headed = rate, None if rate else stated_unit(table, at) or hinted_unit(table, at)
            clashes[role] = column, clash_with(table, heading, column, headed)
            if any(headed):
                continue
            cells = in_own_units(table, heading, column)
            for own, cell in zip(self.rows.values(), cells, strict=True):
                own[at] = cell
            self.used.append(table.columns[column])
            text = f"each time is in the unit under {quoted(table.columns[column])}."
            self.draft.remark("Assumed", text, heading)
        # A column of units that suits one of the times need not be meant for the other.
        for column, clash in clashes.values():
            if clash and (column, None) not in clashes.values():
                raise clash
