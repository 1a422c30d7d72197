"""A resource's members as the rows of a grid, and cells from a spreadsheet as such rows."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from headrace import editing
from headrace.checks.members import hours_in, skills_in
from headrace.diagram.captions import title_of
from headrace.errors import InputError
from headrace.model.document import Tree
from headrace.model.edits import elements
from headrace.model.raw import mapping, sequence, text
from headrace.model.walk import noun_for
from headrace.tables.columns import as_typed
from headrace.tables.grids import split_text
from headrace.tables.headers import is_total
from headrace.tables.numbers import marks_shown, read_number, reads_two_ways
from headrace.tables.table import cell_text, name_key
from headrace.wording import DAY_NAMES, quoted, unknown

Rows = list[list[str]]


class Column(NamedTuple):
    key: str
    heading: str
    also: str  # other headings that people give it, as `name_key` leaves them


# A paste without headings goes by this order, so a new column goes last.
COLUMNS = (
    Column("name", "Name", "names member members person staff employee machine ward team group"),
    Column("count", "Units", "count number quantity qty headcount beds"),
    Column(
        "skills",
        "Skills",
        "skill specialty specialties speciality specialities competencies competences",
    ),
    Column("schedule", "Schedule", "shift shifts roster rota calendar hours sessions availability"),
    Column("speed", "Speed", "efficiency"),
    Column("cost_per_hour", "Rate", "cost costperhour hourlyrate rateperhour pay wage"),
    Column("home", "Home", "homeplace"),
    Column("pace", "Pace", "walkingspeed travelspeed"),
    Column("overtime_per_hour", "Overtime rate", "overtimeperhour overtimepay overtimecost otrate"),
)
NAME, COUNT, SKILLS, SCHEDULE, SPEED, RATE, HOME, PACE, OVERTIME = range(len(COLUMNS))
NAMING = {SCHEDULE: "schedules", HOME: "places"}  # the columns that name an element

_PLACES = {
    word: place
    for place, column in enumerate(COLUMNS)
    for word in (name_key(column.heading), *column.also.split())
}
_MOST_TITLE_LINES = 10
_DAYS_OFF = ("", "-", "–", "0", "off", "dayoff", "rest", "restday")  # as `name_key` leaves them


def row_of(name: str, member: object) -> list[str]:
    fields = mapping(member)
    cells = {key: text(value) for key, value in fields.items()}
    cells |= {"name": name, "skills": ", ".join(map(text, sequence(fields.get("skills"))))}
    return [cells.get(column.key, "") for column in COLUMNS]


def members_of(rows: Rows, before: dict[str, Any]) -> dict[str, Any]:
    """What a row does not show, or has not changed, stays as it is in `before`."""
    names, members = [row[NAME] for row in rows], {}
    gone = before.keys() - set(names)
    renamed = dict(zip(names, before, strict=True)) if len(names) == len(before) else {}
    for name, *cells in rows:
        old = before.get(renamed[name] if renamed.get(name) in gone else name)
        member = dict(mapping(old))
        for column, was, cell in zip(COLUMNS[1:], row_of(name, old)[1:], cells, strict=True):
            if cell != was:
                member[column.key] = skills_in(cell) if column.key == "skills" else cell
        members[name] = {key: value for key, value in member.items() if value}
    return members


def with_schedules(tree: Tree, members: dict[str, Any]) -> tuple[Tree, dict[str, Any]]:
    """Hours in place of a schedule's name become a schedule, unless one has just those hours."""
    named = dict(members)
    for name, member in members.items():
        with suppress(InputError):  # it stays as it is, for the checks to point at
            if hours := hours_in(text(mapping(member).get("schedule"))):
                tree, schedule = _schedule_of(tree, hours, name)
                named[name] = member | {"schedule": schedule}
    return tree, named


def _schedule_of(tree: Tree, hours: list[str], member: str) -> tuple[Tree, str]:
    for name, schedule in elements(tree, "schedules").items():
        fields = mapping(schedule)
        if fields.keys() <= {"label", "active"} and sequence(fields.get("active")) == hours:
            return tree, name
    name = editing.unique_name(tree, "schedules", f"{member.lower()} hours")
    schedule = {"label": f"Hours of {member}", "active": hours}
    return editing.set_value(tree, ("schedules", name), schedule), name


def check_names(names: Sequence[str]) -> None:
    """Raises InputError unless each is there, and differs from the others."""
    seen = set()
    for number, name in enumerate(names, 1):
        if not name:
            raise InputError(f"member {number} has no name")
        if name.casefold() in seen:
            raise InputError(f"two members are called {quoted(name)}")
        seen.add(name.casefold())


class Pasted(NamedTuple):
    rows: list[dict[int, str]]  # each row's cells, by their column in the grid
    left_out: list[str]  # what was not taken, in words


def read_pasted(copied: str, tree: Tree, left: int = 0) -> Pasted:
    """Columns go by their headings or, without any, in order from `left`. Raises InputError."""
    lines = [(number, row) for number, row in enumerate(_split(copied), 1) if any(row)]
    header = _header_in([row for _, row in lines])
    left_out: list[str] = []
    days: dict[int, str] = {}
    if header is None:
        width = max((at + 1 for _, row in lines for at, cell in enumerate(row) if cell), default=0)
        if left + width > len(COLUMNS):
            raise InputError(f"it has {width} columns, and there is room for {len(COLUMNS) - left}")
        places = {at: left + at for at in range(width)}
    else:
        headings, lines = lines[header][1], lines[header + 1 :]
        places = _places_of(headings)
        days = {at: day for at, each in enumerate(headings) if (day := _day_of(each))}
        if days:  # beside a rota, "Hours" are those of the contract
            places = {at: place for at, place in places.items() if place != SCHEDULE}
        unused = (each for at, each in enumerate(headings) if each and at not in {*places, *days})
        left_out = [f"the column {quoted(each)}" for each in unused]
    if len(lines) > 1 and is_total(lines[-1][1][0]):
        left_out.append(f"the row {quoted(lines.pop()[1][0])}")
    if not lines:
        raise InputError("the clipboard has no rows")
    cells = [_placed(row, places) for _, row in lines]
    reader = _CellReader(tree, cells)
    rows = [reader.row(number, row) for (number, _), row in zip(lines, cells, strict=True)]
    if days:
        for (number, line), row in zip(lines, rows, strict=True):
            row[SCHEDULE] = _week_of(number, line, days)
    return Pasted(rows, left_out)


def _day_of(heading: str) -> str | None:
    key = name_key(heading)
    return next((day for day in DAY_NAMES if key[2:] and day.casefold().startswith(key)), None)


def _week_of(number: int, line: list[str], days: dict[int, str]) -> str:
    """The hours in a rota's line, which has a column for each day."""
    worked: dict[str, list[str]] = {}
    for at, cell in enumerate(line):
        if at in days and name_key(cell) not in _DAYS_OFF:
            try:
                if not hours_in(f"{days[at]} {cell}"):
                    raise InputError(f"{quoted(cell)} is neither hours, as in 08:00-16:00, nor OFF")
            except InputError as error:
                raise InputError(f"row {number}, under {days[at]}: {error}") from None
            worked.setdefault(cell, []).append(days[at])
    if not worked:  # with no schedule they would always be on duty
        raise InputError(f"row {number} has no hours on any day")
    return "; ".join(f"{','.join(each)} {hours}" for hours, each in worked.items())


def _placed(row: list[str], places: dict[int, int]) -> dict[int, str]:
    """Skills may be spread over several columns."""
    cells = dict.fromkeys(places.values(), "")
    for at, cell in enumerate(row):
        if cell and at in places:
            cells[places[at]] = ", ".join(filter(None, [cells[places[at]], cell]))
    return cells


def _split(copied: str) -> Rows:
    """Without tabs, a comma is part of a name or a list, unless headings or units say otherwise."""

    def split(separator: str | None) -> Rows:
        return [
            [cell.strip() for cell in row] for row in split_text(as_typed(copied), separator).rows
        ]

    if "\t" in copied or not copied.strip():
        return split("\t") if copied.strip() else []
    rows = split(None)
    filled = [row for row in rows if any(row)]
    has_units = all(row[1:] and row[1].isdecimal() and not row[0].isdecimal() for row in filled)
    return rows if has_units or _header_in(filled) is not None else split("")


def _place_of(heading: str) -> int | None:
    return _PLACES.get(name_key(re.sub(r"\(.*\)|(?<=[Ss]kill) ?\d+", "", heading)))


def _header_in(rows: Rows) -> int | None:
    """A member may be called Machine, so one known word makes a heading only if it is ours."""
    own = {column.heading.casefold() for column in COLUMNS}
    found = {}
    for index, row in enumerate(rows[:_MOST_TITLE_LINES]):
        known = {_day_of(cell) or _place_of(cell) for cell in row} - {None}
        has_numbers = any(cell[:1].isdecimal() for cell in row)
        if not has_numbers and (len(known) > 1 or own & set(map(str.casefold, row))):
            found[index] = len(known)
    return max(found, key=found.__getitem__, default=None)


def _places_of(headings: list[str]) -> dict[int, int]:
    """The grid's own heading wins over another word for it. Names are first, if none is headed."""
    places: dict[int, int] = {}
    own = [column.heading.casefold() for column in COLUMNS]
    for at in sorted(range(len(headings)), key=lambda at: headings[at].casefold() not in own):
        place = _place_of(headings[at])
        if place is not None and (place == SKILLS or place not in places.values()):
            places[at] = place
    return places if NAME in places.values() else {0: NAME} | places


def _by_key(tree: Tree, section: str) -> dict[str, str]:
    """Each element's name, by its name or its label."""
    names = elements(tree, section)
    labelled = {name_key(title_of(tree, section, name)): name for name in names}
    return labelled | {name_key(name): name for name in names}


class _CellReader:
    def __init__(self, tree: Tree, rows: list[dict[int, str]]) -> None:
        self._variables = elements(tree, "variables")
        self._known = {place: _by_key(tree, section) for place, section in NAMING.items()}
        numeric = (COUNT, SPEED, RATE, OVERTIME, PACE)
        self._marks = marks_shown(row.get(at, "") for row in rows for at in numeric)

    def row(self, line: int, cells: dict[int, str]) -> dict[int, str]:
        read = {}
        for place, cell in cells.items():
            try:
                read[place] = cell and self._cell(place, cell)
            except InputError as error:
                raise InputError(f"row {line}, under {COLUMNS[place].heading}: {error}") from None
        return read

    def _cell(self, place: int, cell: str) -> str:
        if place == SKILLS:
            return ", ".join(skills_in(cell))
        if (known := self._known.get(place)) is not None:
            if name_key(cell) in known:
                return known[name_key(cell)]
            if place == SCHEDULE and hours_in(cell):
                return cell
            raise InputError(unknown(noun_for(NAMING[place]), cell, known.values()))
        if place == NAME or cell in self._variables:
            return " ".join(cell.split())
        return cell_text(self._number(place, cell))

    def _number(self, place: int, cell: str) -> float:
        if "," in cell and reads_two_ways(cell) and len(self._marks) != 1:
            raise InputError(f"{quoted(cell)} can be read in two ways; write it without a comma")
        number = read_number(cell, "," if self._marks == {","} else ".")
        if number is None:
            raise InputError(f"{quoted(cell)} is not a number")
        if place == COUNT and (number < 0 or number % 1):
            raise InputError(f"{quoted(cell)} is not a whole number from 0")
        if number < 0 or (place in (SPEED, PACE) and not number):
            raise InputError(f"{quoted(cell)} is not above 0")
        return number
