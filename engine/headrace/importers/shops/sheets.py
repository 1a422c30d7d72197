"""The sheets that describe a shop, and which of their columns is which."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from headrace.calendars.timebase import Timebase
from headrace.checks.cell_reader import CellReader
from headrace.errors import InputError
from headrace.importers.durations import rate_unit
from headrace.importers.linking import file_within
from headrace.importers.logs.headings import Role, headed
from headrace.importers.shops.times import label_of
from headrace.language.base.cells import Column
from headrace.language.base.types import NUMBER, option_key
from headrace.model.document import Tree
from headrace.tables import Cell, Options, Reading, Table, cell_text, inspect_file
from headrace.tables.numbers import is_missing

Columns = dict[str, str]  # a role -> a heading

_ID = "(n[or]|num(ber)?|id|code|name)?"
_PER = "(time)?(in)?(s|secs?|seconds|mins?|minutes|h|hrs?|hours)?((per)?(pcs?|piece|unit|lot))?"
_CODE = "(n[or]|num(ber)?|id|code)?"
_PART = f"(part|item|material|article|sku|product){_ID}"
_JOB = f"((job|equipment|repair)(type)?|model|routing){_ID}"
_STEP = "(op(e?r(ation)?)?|seq(uence)?|step|vorgang)"
_CENTRE = (
    "(work(cent(re|er)|ctr|station)|wc|cent(re|er)|station|arbeitsplatz"
    f"|(machine|resource)(group|grp)?){_ID}"
)
_AREA = f"(bay|cell|line|area|dep(artmen)?t|(work)?shop){_ID}"
_PLANNED = "(std|standard|est(imated)?|planned|avg|average|typical)?"
_QTY = "(qty|quantity)"
_PERCENT = "(rate|pct|percent(age)?)?"
_EFFICIENCY = f"{_PLANNED}(machine)?eff(iciency)?(factor)?{_PERCENT}"
_NUMBERED = re.compile(r"(op\W?)?\d", re.IGNORECASE)
_MONEY = re.compile(r"cost|price|wage|pay|labou?r|burden|overhead|[$£€]|eur|usd|gbp", re.IGNORECASE)

ROUTING = {
    "part": Role(
        "Part",
        "What is made.",
        # An `Item` beside a `Part No` may only number the rows.
        (f"(part|material|article|sku|product){_CODE}|pn", f"item{_CODE}", _PART, _JOB),
    ),
    "operation": Role(
        "Operation",
        "The number that puts a part's rows in order.",
        (f"{_STEP}(seq(uence)?|step)?(n[or]|num(ber)?)|{_STEP}seq(uence)?", _STEP,
         "opact|activity"),
    ),
    "centre": Role("Work centre", "Where the operation is done.", (_CENTRE, _AREA)),
    "run": Role(
        "Run time",
        "The time for one piece; or a rate, if the heading says so, as in Rate (pcs/h).",
        (f"{_PLANNED}((machine)?run|cycle|ct|proc(ess(ing)?)?|machin(e|ing)|op(eration)?|std|standard)"
         f"{_PER}((per)?10+(pcs)?)?",
         f"(mean)?(duration)?{_PER}",
         "runrate|(pcs|pieces|parts|units)(h|hr|hour)"),
    ),
    "setup": Role(
        "Set-up time",
        "The time for each lot, whatever its size.",
        (f"{_PLANNED}(machine)?setup{_PLANNED}{_PER}",
         f"{_PLANNED}(set|su|changeover|co|prep(aration)?|makeready|rustzeit){_PER}"),
    ),
    "lot": Role(
        "Lot size",
        "How many pieces go round together.",
        (f"{_PLANNED}(lot|batch)(size|{_QTY})|losgrosse", f"{_PLANNED}(lot|batch)",
         f"{_PLANNED}(order|run|job){_QTY}|eoq|ebq"),
    ),
    "base": Role(
        "Base quantity",
        "How many pieces the run time is for.",
        (f"base{_QTY}|basismenge",
         "(noof)?cavities|(pcs|pieces|parts)(per)?(cycle|shot|stroke)|per"),
    ),
    "family": Role(
        "Family",
        "What a changeover goes by.",
        (f"(part|product|setup)?(family|group){_ID}", "format"),
    ),
    "scrap": Role(
        "Scrap",
        "The percentage of its pieces that the operation spoils.",
        (f"{_PLANNED}(op(eration)?)?(scrap|rejects?|ausschuss){_PERCENT}",),
    ),
    "yield": Role(
        "Yield",
        "In place of scrap: the percentage of its pieces that are good.",
        (f"{_PLANNED}(op(eration)?)?yield{_PERCENT}",),
    ),
    "efficiency": Role(
        "Efficiency", "A percentage, by which set-up and run times are divided.", (_EFFICIENCY,)
    ),
}  # fmt: skip
NEEDED = ("part", "centre", "run")
OTHER_CENTRE = f"(alt(ernat(e|ive))?|backup){_CENTRE}"

# The other kinds of sheet: the headings of each role. A sheet must have the first two of its kind.
BILL = {
    "product": f"(parent|assembly)(part|item)?{_ID}|(product|part){_ID}",
    "item": f"(component|child)(part|item)?{_ID}|(item|material){_ID}",
    "quantity": f"(comp(onent)?|bom|unit)?{_QTY}"
    "(per(unit|assembly|assy|parent|pc|piece)?|req(d|uired))?|usage",
}
LEVELLED: dict[str, str | tuple[str, ...]] = {  # a bill that may be indented
    **BILL,
    "quantity": (f"{_QTY}per", BILL["quantity"], f"(total|ext(ended)?|cum(ulative)?){_QTY}"),
    "level": "(bom|explosion)?(level|lvl)",
}
ITEMS = {
    "item": f"{_PART}|(component|spare(part)?){_ID}|stock(n[or]|num(ber)?|id|code|item)",
    "initial": "(qty|quantity)?(onhand|instock)|(opening|initial)(stock)?|stock",
    "at": "reorder(point|level)|rop|min(imum)?(stock)?",
    "quantity": "(re)?order(qty|quantity|size)|eoq|lotsize",
    "up_to": "(order)?upto(level)?|max(imum)?(stock)?",
    "lead_time": "(purch(ase|asing)?|supplier)?(lead(time)?|lt)"
    "(in)?(h|hrs|hours|d|days|wks|weeks)?",
    "value": "(unit|standard|std)?(cost|price|value)",
}
CENTRES = {
    "centre": _CENTRE,
    "count": "(noof|numberof)(?!shifts|hours|days|operators|people|staff|workers)[a-z]+"
    f"|machines|units|bays|stations|(machine)?(count|{_QTY})|number",
    "between": "mtbf.*|mttf.*|meantimebetween.*",
    "repair": "mttr.*|(mean)?(timetorepair|repairtime).*",
    "efficiency": _EFFICIENCY,
}
PAIRS = {  # a matrix as a list, with a row for each of its cells
    "from": f"from(family|group|part|product|place|location|(work)?cent(re|er))?{_ID}|origin",
    "to": f"to(family|group|part|product|place|location|(work)?cent(re|er))?{_ID}|destination",
}
ORDERS = {
    "part": _PART,
    "release": "(release|start|order|launch|arrival)(date|time)|released|ordered|placed|release",
    "due": "due(date|time)?|(promised?|required|delivery)(date)?|(finish|need(by)?)date",
    "quantity": f"(order(ed)?|planned|wo|job)?{_QTY}(ordered|planned|required)?|pieces",
}
_PERIOD = "(per)?(da(y|ily)|week(ly)?|month(ly)?|year(ly)?|annual)"
DEMAND = {
    "part": _PART,
    "demand": f"({_PERIOD})?(demand|forecast|volume|sales)({_PERIOD})?"
    f"|(qty|quantity|pieces|units|jobs|orders|arrivals|arisings|repairs|cases|packs){_PERIOD}",
}
STAFF = {
    "name": "(operator|employee|staff|person|worker|member)(name|id)?|name",
    "skills": "skills?|trained(on)?|qualified(for|on)?|(work)?cent(re|er)s",
    "count": "units|count|headcount",
    "schedule": "schedule|shift|rota|roster",
    "cost_per_hour": "(hourly)?(rate|cost|wage|pay)(perhour|h|hr)?",
    "overtime_per_hour": "(overtime|ot)((rate|cost|wage|pay)(perhour|h|hr)?|perhour)",
}


class Period(NamedTuple):
    name: str
    days: float
    words: re.Pattern[str]


PERIODS = (
    Period("day", 1, re.compile("day|daily", re.IGNORECASE)),
    Period("week", 7, re.compile("week|wk", re.IGNORECASE)),
    Period("month", 365.25 / 12, re.compile("month", re.IGNORECASE)),
    Period("year", 365.25, re.compile("year|annual|yr", re.IGNORECASE)),
)


@dataclass(frozen=True)
class Sheet:
    """A table, and how a model that links to it would declare it: its file and sheet."""

    name: str
    table: Table
    link: Tree = field(default_factory=dict)
    fault: str = ""  # why it could not be read

    def states_unit(self, heading: str) -> bool:
        """Whether a column's heading or cells say what unit of time it is in."""
        return Column(self.table, self.table.index(heading), Timebase()).type.time_power == 1

    @property
    def reader(self) -> CellReader:
        return CellReader(self.table, self.name, Timebase())

    def keys(self, heading: str) -> list[str]:
        """A column's names, without their case and outer spaces."""
        return [option_key(cell_text(cell)) for cell in self.table.column(heading)]

    def columns_for(
        self, roles: Mapping[str, str | tuple[str, ...]], **known: Collection[str]
    ) -> Columns:
        """Whatever its heading, a column of text that holds mostly a role's `known` keys is its."""
        found = columns_of(self.table, roles)
        for role in (each for each in known if each not in found):
            for heading in (each for each in self.table.columns if each not in found.values()):
                keys = set(self.keys(heading)) - {""}
                is_text = any(isinstance(cell, str) for cell in self.table.column(heading))
                if is_text and 2 * len(keys.intersection(known[role])) > len(keys):
                    found[role] = heading
                    break
        return found

    def numbers(self, heading: str, rows: Iterable[int] | None = None) -> list[float]:
        """Times are in minutes, if the column states their unit. Raises InputError about a cell."""
        rows = range(len(self.table.rows)) if rows is None else rows
        return self.reader.cells(self.table.index(heading), NUMBER, list(rows))

    def heading_in_model(self, heading: str) -> str:
        """When the rows are copied, a row of units goes into the headings."""
        return heading if self.link else label_of(self.table, heading)

    def in_model(self, columns: Columns) -> Columns:
        return {role: self.heading_in_model(heading) for role, heading in columns.items()}

    def declared(self) -> Tree:
        if self.link:
            return dict(self.link)
        columns = list(map(self.heading_in_model, self.table.columns))
        return {"columns": columns, "rows": [list(map(cell_text, row)) for row in self.table.rows]}


def columns_of(table: Table, roles: Mapping[str, str | tuple[str, ...]]) -> Columns:
    """The likeliest column for each role that has one. What follows in brackets does not count."""
    free = {
        heading: re.sub(r"[(\[].*", "", heading) or heading
        for heading in table.columns
        if not rate_unit(heading) or "cost_per_hour" in roles
    }
    found = {}
    for role, patterns in roles.items():
        if fitting := headed([patterns] if isinstance(patterns, str) else patterns, free.values()):
            found[role] = next(heading for heading, bare in free.items() if bare == fitting[0])
            del free[found[role]]
    return found


def is_ticked(cell: Cell) -> bool:
    """Whether a cell says yes, as with an X or a grade above 0."""
    text = cell_text(cell).lower()
    return not is_missing(text) and text not in ("0", "n", "no", "false")


def has_numbers(table: Table, heading: str) -> bool:
    return any(_NUMBERED.match(cell_text(cell)) for cell in table.column(heading))


def guess_routing(table: Table, given: Mapping[str, str] | None = None) -> Columns:
    """Completes a mapping from the headings. A role given as "" is left unmapped."""
    given = given or {}
    chosen = {role: table.columns[table.index(name)] for role, name in given.items() if name}
    # A column called Operation may describe the operations, and not number them.
    steps = headed(ROUTING["operation"].headings, table.columns)
    taken = [*chosen.values(), *(each for each in steps if not has_numbers(table, each))]
    rest = Table([each for each in table.columns if each not in taken], [])
    open_ = {role: each.headings for role, each in ROUTING.items() if role not in given}
    found = columns_of(rest, open_)
    rates = (each for each in rest.columns if rate_unit(each) and not _MONEY.search(each))
    if "run" in open_ and "run" not in found and (rate := next(rates, None)):
        found["run"] = rate
    found |= chosen
    if {"scrap", "yield"} <= found.keys() and not {"scrap", "yield"} <= chosen.keys():
        del found["scrap" if "yield" in chosen else "yield"]
    run = label_of(table, found.get("run", ""))
    if "base" in open_ and (rate_unit(run) or re.search(r"(/|per) ?(pc|piece|\d)", run.lower())):
        found.pop("base", None)  # the heading has said what the time is for
    return {role: found[role] for role in ROUTING if role in found}


def sheets_of(path: Path, reading: Reading, folder: Path | None) -> list[Sheet]:
    """The sheet that was read, and then the workbook's others.

    They are linked if a model in `folder` would read them just so, and otherwise copied.
    """
    sheets = [_sheet(path, reading, folder)]
    for name in reading.sheets:
        if name != reading.used.sheet:
            try:
                sheets.append(_sheet(path, inspect_file(path, Options(sheet=name)), folder))
            except InputError as error:
                sheets.append(Sheet(name, Table([], []), fault=str(error)))
    return sheets


def _sheet(path: Path, reading: Reading, folder: Path | None) -> Sheet:
    table, sheet = reading.settled(), reading.used.sheet if reading.sheets else None
    link: Tree = {}
    file = folder and file_within(path, folder)
    if file and (not reading.is_overridden or _reads_as(path, sheet, table)):
        link = {"file": file} | ({"sheet": sheet} if sheet else {})
    return Sheet(sheet or path.stem, table, link)


def _reads_as(path: Path, sheet: str | None, table: Table) -> bool:
    """A model reads a file with none of the choices that a user can make for one import."""
    try:
        return inspect_file(path, Options(sheet=sheet)).settled() == table
    except InputError:
        return False
