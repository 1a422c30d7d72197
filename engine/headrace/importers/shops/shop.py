"""A shop in the making: its routings as numbers, and the model so far."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection
from copy import copy, deepcopy
from statistics import fmean
from typing import NamedTuple

from headrace.checks.routings import ranks_in
from headrace.errors import InputError
from headrace.importers.draft import Draft
from headrace.importers.shops.losses import with_losses
from headrace.importers.shops.sheets import Columns, Sheet
from headrace.importers.shops.tidying import Tidying
from headrace.importers.shops.times import basis_of, label_of, unit_in_titles
from headrace.language.base.types import NUMBER, TEXT, option_key
from headrace.model.document import Tree
from headrace.tables.headers import GIVES_UNITS
from headrace.tables.headings import hinted_unit
from headrace.tables.table import name_key
from headrace.time_units import UNIT_PLURALS, UNIT_SECONDS
from headrace.wording import listed, quoted

_ATTRIBUTES = {
    "part": "part",
    "operation": "operation",
    "centre": "centre",
    "run": "run_time",
    "setup": "setup_time",
    "lot": "lot_size",
    "base": "base_quantity",
    "family": "family",
    "started": "pieces_per_good",
    "scrapped": "share_scrapped",
    "efficiency": "efficiency",
}
_LOSS = re.compile("scrap|yield|efficien", re.IGNORECASE)


class Operation(NamedTuple):
    """One row. Names are without their case and outer spaces."""

    part: str
    centre: str
    family: str
    lot: float
    minutes: float  # for the whole lot
    started: float  # pieces, for each good one at the end of the routing


class Shop:
    def __init__(self, routing: Sheet, columns: Columns, unit: str | None) -> None:
        """`unit` is that of times which do not state one. Raises InputError about a cell."""
        self.draft = Draft()
        run, setup = (label_of(routing.table, columns.get(role, "")) for role in ("run", "setup"))
        self.basis = basis_of(run, setup, "lot" in columns)
        self.is_linked = bool(routing.link)  # the user wants a model that follows the file
        tidying = Tidying(routing, columns, self.draft)
        routing, columns = with_losses(tidying.tidied(), columns, self.draft)
        self.routing = routing
        self.columns, self.unit, self.used = columns, unit, [*columns.values(), *tidying.used]
        self.reader = routing.reader
        spare = {name_key(each) for each in routing.table.columns if each not in columns.values()}
        self.is_rate = bool(self.basis.rate)  # the run column is pieces in a unit of time
        self.attributes = {
            role: f"{name}_2" if name_key(name) in spare else name
            for role, name in (_ATTRIBUTES | ({"run": "rate"} if self.is_rate else {})).items()
            if role in columns
        }
        self.efficiency = self.attributes.get("efficiency")  # what times are divided by
        timed: list[str] = [role for role in ("setup", "run") if role in columns]
        self.units = {role: self._unit_of(role) for role in timed}
        self.operations = self._operations()
        self.centres: dict[str, str] = {}  # each as it is first spelt
        self.choices: dict[str, list[str]] = {}  # the centres that each cell offers; mostly itself
        for key, cell in self.names("centre").items():
            offered = {option_key(name): name for name in tidying.choices.get(key, [cell])}
            self.choices[key] = list(offered)
            self.centres |= {each: offered[each] for each in offered if each not in self.centres}
        self.tasks: dict[str, str] = {}  # the step for each of those cells
        self.machines: dict[str, str] = {}  # each centre's resource
        self.changeovers: dict[tuple[str, str], float] = {}  # minutes, from and to
        self.changes_by = "family" if "family" in columns else "part"
        self.has_demand = False
        self.items: set[str] = set()  # the keys of those in stock
        self.made: dict[str, dict[str, float]] = {}  # the numbers of those that have a routing
        self.sold = list(self.names("part"))  # the parts that go into no other
        self.lots = dict.fromkeys(self.sold, 1.0)  # for one lot of each part that is sold
        self.quantity: str | None = None  # the attribute with an order's size, if orders have one
        self.staff: list[tuple[float, set[str]]] = []  # each member's units, and its centres

    def copy(self) -> "Shop":
        """One whose model can be changed, and thrown away."""
        other = copy(self)
        rows = [each["rows"] for each in self.draft.tree["tables"].values() if "rows" in each]
        other.draft = deepcopy(self.draft, {id(each): each for each in rows})  # rows never change
        return other

    def names(self, role: str) -> dict[str, str]:
        """The different values in a column, each as it is first spelt."""
        spellings: dict[str, str] = {}
        for text in self._texts(role):
            spellings.setdefault(option_key(text), text.strip())
        return spellings

    def duration(self) -> str:
        """The expression for an operation's time, apart from any `setup`."""
        run, size = self._time("run"), self.quantity or self.attributes.get("lot")
        run += f" * {size}" if size and not self.basis.is_per_lot else ""
        if "started" in self.columns and not self.basis.is_per_lot:
            run += f" * {self.attributes['started']}"
        run += f" / {self.attributes['base']}" if "base" in self.columns else ""
        run += f" / {self.basis.pieces}" if self.basis.pieces != 1 else ""
        return run

    def add_attribute(self, wish: str, initial: str) -> str:
        """Not under the name of a column of the routings, which would set it at each operation."""
        is_taken = self.routing.table.find(wish) is not None
        return self.draft.add("attributes", f"order_{wish}_2" if is_taken else wish, initial)

    def go_by_quantity(self) -> str:
        """Each lot is to have a size of its own, in place of the routing's. Returns its name."""
        self.quantity = self.add_attribute("quantity", "0")
        self._write_times()
        return self.quantity

    def go_by_efficiency(self, shares: dict[str, float]) -> None:
        """Of some centres, by their keys. A choice of centres has their mean."""
        shares = {key: fmean(shares.get(c, 1) for c in own) for key, own in self.choices.items()}
        rows = [[name, f"{shares[key]:.10g}"] for key, name in self.names("centre").items()]
        declared = {"key": "centre", "columns": ["centre", "share"], "rows": rows}
        table = self.draft.add("tables", "efficiencies", declared)
        self.efficiency = f"{table}[{self.attributes['centre']}].share"
        self.operations = [
            each._replace(minutes=each.minutes / shares[each.centre]) for each in self.operations
        ]
        self._write_times()

    def _write_times(self) -> None:
        for step in self.tasks.values():
            task = self.draft.tree["steps"][step]
            task["duration"] = self.duration()
            if setup := self.setup():
                task["setup"] = task.get("setup", setup) | {"per_job": setup["per_job"]}

    def setup(self) -> Tree:
        """The set-up that every lot takes, if the routings have one. It has no changeovers yet."""
        if "setup" not in self.columns:
            return {}
        by = self.attributes[self.changes_by]
        return {"by": by, "duration": "0", "per_job": self._time("setup")}

    def lot_sizes(self) -> dict[str, float]:
        """Of each part, at its first row."""
        return {each.part: each.lot for each in reversed(self.operations)}

    def needs(self, cell: str, beside: Callable[[str], Tree] = lambda _: {}) -> object:
        """A machine at any centre that a cell offers, with whom that centre needs `beside` it."""
        ways = [{self.machines[key]: "1"} | beside(key) for key in self.choices[cell]]
        written = [way if len(way) > 1 else next(iter(way)) for way in ways]
        return written if len(written) > 1 else written[0]

    def add_table(self, sheet: Sheet, wish: str, used: Collection[str]) -> str:
        """Adds a sheet to the model, and returns the table's name."""
        self.remark_on_unused(sheet, used)
        if not sheet.link and sheet is not self.routing:
            self.remark_on_copy(sheet)
        return self.draft.add("tables", wish, sheet.declared())

    def remark_on_copy(self, sheet: Sheet) -> None:
        """Of a sheet that is not followed, in a model that is meant to follow its file."""
        if self.is_linked:
            text = "its figures are copied. If they change in the file, build the shop again."
            self.draft.remark("Assumed", text, sheet.name)

    def remark_on_unused(self, sheet: Sheet, used: Collection[str]) -> None:
        if unused := [quoted(each) for each in sheet.table.columns if each not in used]:
            text = f"nothing uses {listed(unused, 'and')}."
            if losses := list(filter(_LOSS.search, unused)):
                text += f" Loads are understated by any further loss in {listed(losses, 'or')}."
            self.draft.remark("Not carried over", text, sheet.name)
        for line in (each for each in sheet.table.left_out if GIVES_UNITS not in each.reason):
            self.draft.remark("Not carried over", f"{line}.", sheet.name)

    def work_by_centre(self) -> dict[str, float]:
        """The minutes that `lots` bring, with changeovers in order of arrival."""
        work: defaultdict[str, float] = defaultdict(float)
        visits: defaultdict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for each in self.operations:
            work[each.centre] += each.minutes * self.lots[each.part]
            visits[each.centre][getattr(each, self.changes_by)] += self.lots[each.part]
        for centre, counts in visits.items():
            total = sum(counts.values()) or 1
            for (before, after), minutes in self.changeovers.items():
                work[centre] += counts[before] * counts[after] / total * minutes
        return work

    def _unit_of(self, role: str) -> str | None:
        """None if the heading or the cells state it, so that the column comes in model units."""
        table, heading = self.routing.table, self.columns[role]
        if role == "run" and self.is_rate:
            return self.basis.rate
        if self.routing.states_unit(heading):
            return None
        unit = hinted_unit(table, table.index(heading))
        if not (unit := unit or self.unit or unit_in_titles(table, of_all=True)):
            raise InputError(
                f"nothing says what {quoted(heading)} is in; choose the unit of bare times, or put"
                " it in the heading, as in 'Run (minutes)'"
            )
        self.draft.remark("Assumed", f"its times are in {UNIT_PLURALS[unit]}.", heading)
        return unit

    def _time(self, role: str) -> str:
        name, unit = self.attributes[role], self.units[role]
        if role == "run" and self.is_rate:
            time = f"1 {unit} / {name}"
        else:
            time = f"{name} * 1 {unit}" if unit else name
        return f"{time} / {self.efficiency}" if self.efficiency else time

    def _texts(self, role: str) -> list[str]:
        rows = range(len(self.routing.table.rows))
        if role not in self.columns:
            return ["" for _ in rows]
        position = self.routing.table.index(self.columns[role])
        texts: list[str] = self.reader.cells(position, TEXT, rows)
        if "" in texts:
            raise self.reader.mistake(texts.index(""), position, "is blank")
        return texts

    def _numbers(self, role: str, otherwise: float) -> list[float]:
        """Times are in minutes, and may be 0. Quantities are above 0."""
        rows = range(len(self.routing.table.rows))
        if role not in self.columns:
            return [float(otherwise) for _ in rows]
        position = self.routing.table.index(self.columns[role])
        numbers: list[float] = self.reader.cells(position, NUMBER, rows)
        least, is_rate = min(numbers), role == "run" and self.is_rate
        is_time = role in self.units and not is_rate
        if least < 0 or (least == 0 and not is_time):
            cause = f"is {least:g}, and must be {'from' if is_time else 'above'} 0"
            raise self.reader.mistake(numbers.index(least), position, cause)
        scale = UNIT_SECONDS[self.units.get(role) or "min"] / 60
        return [scale / number if is_rate else number * scale for number in numbers]

    def _operations(self) -> list[Operation]:
        if not self.routing.table.rows:
            raise InputError(f"{quoted(self.routing.name)} has no rows")
        if heading := self.columns.get("operation"):  # for a mistake to name the file's own row
            rows = range(len(self.routing.table.rows))
            ranks_in(self.reader, self.routing.table.index(heading), rows)
        parts, centres, families = (
            map(option_key, self._texts(role)) for role in ("part", "centre", "family")
        )
        names = zip(parts, centres, families, strict=True)
        numbers = zip(
            self._numbers("setup", 0),
            self._numbers("run", 0),
            self._numbers("lot", 1),
            self._numbers("base", 1),
            self._numbers("started", 1),
            self._numbers("efficiency", 1),
            strict=True,
        )
        operations = []
        for named, row in zip(names, numbers, strict=True):
            setup, run, lot, base, started, efficiency = row
            size = (1 if self.basis.is_per_lot else lot * started) / base / self.basis.pieces
            minutes = (setup + run * size) / efficiency
            operations.append(Operation(*named, lot, minutes, started))
        return operations
