"""The observers that turn one replication into rows."""

import csv
import sqlite3
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import lru_cache
from types import SimpleNamespace
from typing import Protocol, TextIO

from headrace.language.base.values import to_text
from headrace.simulation import TIME_CLASSES, Observer, Simulation, Transaction, Unit
from headrace.simulation.unit_states import Spell, UnitStates
from headrace.simulation.visits import Visit, Visits
from headrace.spreadsheets import csv_cell

WRITE_ERRORS = (OSError, sqlite3.OperationalError)
_BUFFERED_ROWS = 10_000


class Recorder(Protocol):
    """Made for a simulation that has not begun, it watches that and writes to a file."""

    def __init__(self, simulation: Simulation, file: TextIO, stack: ExitStack) -> None: ...

    def finish(self, heartbeat: Callable[[], None]) -> None:
        """Write what is still open."""


class TransactionRecorder(Observer):
    """Transactions leave in any order, so a temporary database on disk sorts them by id."""

    def __init__(self, simulation: Simulation, file: TextIO, stack: ExitStack) -> None:
        self._simulation, self._number, self._file = simulation, simulation.number, file
        self._timebase, self._view = simulation.model.timebase, simulation.view
        self._sorter = stack.enter_context(closing(sqlite3.connect("")))
        self._sorter.execute("CREATE TABLE rows (id INTEGER PRIMARY KEY, line TEXT)")
        self._buffer: list[tuple[int, str]] = []
        self._line = csv.writer(SimpleNamespace(write=str)).writerow  # returns what it "wrote"
        self._attributes = list(dict.fromkeys([*simulation.model.spec.attributes, "priority"]))
        fixed = ["replication", "id", "generator", "created", "finished", "outcome"]
        fixed += [*TIME_CLASSES, "cost"]
        own = [f"attributes.{name}" if name in fixed else name for name in self._attributes]
        file.write(self._line(fixed + own))
        simulation.observe(self)

    def left(self, tx: Transaction, outcome: str) -> None:
        times = [tx.work, tx.delay, tx.resource_wait, tx.blocked, tx.inactive]
        self._add(tx, self._view.now / self._timebase.unit_ticks, outcome, times)

    def finish(self, heartbeat: Callable[[], None]) -> None:
        end = self._view.end
        for tx in self._simulation.open_transactions():
            self._add(tx, None, "open", tx.times(end))
            if not self._buffer:
                heartbeat()
        self._flush()
        rows = self._sorter.execute("SELECT line FROM rows ORDER BY id")
        while some := rows.fetchmany(_BUFFERED_ROWS):
            self._file.writelines(line for (line,) in some)
            heartbeat()

    def _add(self, tx: Transaction, finished: float | None, outcome: str, times: list[int]) -> None:
        unit, values = self._timebase.unit_ticks, self._simulation.attributes_of(tx)
        row: list[object] = [
            self._number,
            tx.id,
            tx.origin and tx.origin.name,
            tx.created / unit,
            finished,
        ]
        row += [outcome, *[ticks and ticks / unit for ticks in times], tx.cost]
        row += [_cell(values[name]) for name in self._attributes]
        self._buffer.append((tx.id, self._line(row)))
        if len(self._buffer) >= _BUFFERED_ROWS:
            self._flush()

    def _flush(self) -> None:
        self._sorter.executemany("INSERT INTO rows VALUES (?, ?)", self._buffer)
        self._buffer.clear()


class VisitRecorder(Visits):
    """Rows come in the order in which visits end. Only a task has a wait before its start."""

    def __init__(self, simulation: Simulation, file: TextIO, stack: ExitStack) -> None:
        super().__init__(simulation.view)
        self._number, self._date = simulation.number, _dates_of(simulation)
        self._types = {name: step.type for name, step in simulation.model.spec.steps.items()}
        self._write = csv.writer(file).writerow
        header = "transaction step resource entered started ended outcome type replication case_id"
        self._write([*header.split(), "unit"])
        simulation.observe(self)

    def changed(self, tx: Transaction) -> None:
        """Further units may come for a phase or a set-up, or to take over paused work."""
        if tx.job is not None and tx.time_class() == "work":
            units = [unit for unit in tx.units() if unit.resource.name]
            for _, visit in self.visits_of(tx, tx.place.name):
                visit.units = list(dict.fromkeys([*visit.units, *units]))

    def end(self, visit: Visit) -> None:
        kind, number, date = self._types[visit.step], self._number, self._date
        started = visit.started if kind in ("task", "move", "conveyor") else visit.entered
        resources = "+".join(dict.fromkeys(unit.resource.name for unit in visit.units))
        row = [visit.id, visit.step, resources, date(visit.entered), date(started)]
        row += [date(visit.ended), visit.outcome, kind, number, f"r{number}-{visit.id}"]
        self._write([*row, "+".join(map(_unit_name, visit.units))])

    def finish(self, heartbeat: Callable[[], None]) -> None:
        for count, visit in enumerate(self.open_visits()):
            self.end(visit)
            if not count % _BUFFERED_ROWS:
                heartbeat()


class StateRecorder(UnitStates):
    """A row for each spell of each unit, in the order in which they end."""

    def __init__(self, simulation: Simulation, file: TextIO, stack: ExitStack) -> None:
        super().__init__(simulation)
        self._number, self._date = simulation.number, _dates_of(simulation)
        self._starts: dict[Unit, int] = {}
        self._ended: deque[tuple[Unit, Spell, int, int]] = deque()  # perhaps after the run's end
        self._write = csv.writer(file).writerow
        header = "replication resource member unit state start end step transaction detail"
        self._write(header.split())
        simulation.observe(self)

    def begin(self, unit: Unit, start: int, spell: Spell, tx: Transaction | None) -> None:
        if unit in self._starts:
            self._ended.append((unit, self.spells[unit], self._starts[unit], start))
        self._starts[unit] = start
        while self._ended and self._ended[0][3] <= self.view.earliest_end:
            self._add(*self._ended.popleft())

    def finish(self, heartbeat: Callable[[], None]) -> None:
        last = self.view.end
        going_on = [(unit, self.spells[unit], start, last) for unit, start in self._starts.items()]
        for count, (unit, spell, start, end) in enumerate([*self._ended, *going_on]):
            if start < last:
                self._add(unit, spell, start, min(end, last))
            if not count % _BUFFERED_ROWS:
                heartbeat()

    def _add(self, unit: Unit, spell: Spell, start: int, end: int) -> None:
        who = [unit.resource.name, csv_cell(unit.member.name), unit.number()]
        job = [spell.step, "+".join(map(str, spell.ids)), csv_cell(spell.detail)]
        self._write([self._number, *who, spell.state, self._date(start), self._date(end), *job])


def _dates_of(simulation: Simulation) -> Callable[[int | None], str]:
    """Gives a tick in ISO 8601. Most dates are written twice, as an end and as a start."""
    timebase = simulation.model.timebase

    @lru_cache(maxsize=4096)
    def date(tick: int | None) -> str:
        return "" if tick is None else timebase.date(tick).isoformat("T", "microseconds")

    return date


def _unit_name(unit: Unit) -> str:
    """`nurse 2`, or `doctor 1 (senior)`: its resource, its number and any member."""
    name = f"{unit.resource.name} {unit.number()}"
    return f"{name} ({unit.member.name})" if unit.member.name else name


def _cell(value: object) -> object:
    plain = value is None or isinstance(value, float | str | bool) or hasattr(value, "isoformat")
    return csv_cell(value if plain else to_text(value))


RECORDERS: dict[str, type[Recorder]] = {
    "transactions": TransactionRecorder,
    "log": VisitRecorder,
    "states": StateRecorder,
}
