"""A replication's own SQLite database, which lives in memory and can reach nothing else."""

import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import TYPE_CHECKING, Any

from headrace import limits
from headrace.calendars import Timebase
from headrace.language.values import Row, check_size, quoted, to_text

if TYPE_CHECKING:
    from headrace.tables import Table

_STEPS_BETWEEN_CHECKS = 1000
_PAGE_BYTES = 4096
_DATE_TYPES = ("TIMESTAMP", "DATETIME", "DATE")
_REFUSED = {
    sqlite3.SQLITE_ATTACH: "ATTACH and VACUUM are not allowed",
    sqlite3.SQLITE_DETACH: "DETACH is not allowed",
    sqlite3.SQLITE_PRAGMA: "PRAGMA is not allowed",
    sqlite3.SQLITE_CREATE_VTABLE: "virtual tables are not allowed",
}
_REFUSED_FUNCTIONS = {
    **dict.fromkeys(
        ("current_date", "current_time", "current_timestamp"),
        "SQLite's clock is not the model's; give date() for a ?",
    ),
    **dict.fromkeys(("load_extension", "fts3_tokenizer"), "extensions are not allowed"),
    **dict.fromkeys(
        ("random", "randomblob"), "SQLite's random numbers ignore the seed; give uniform() for a ?"
    ),
}


class _Stamp(str):
    """Text from a column that is declared to hold dates."""


for _name in _DATE_TYPES:
    sqlite3.register_converter(_name, lambda cell: _Stamp(cell.decode(errors="replace")))


class Database:
    """Each of the model's tables is loaded when a statement first mentions it."""

    def __init__(self, tables: Mapping[str, "Table"], timebase: Timebase) -> None:
        self.last_cost = 0  # of the last statement, in a loop's steps
        self._unloaded = dict(tables)
        self._timebase = timebase
        self._refusal = ""
        self._steps = 0
        self._deadline = 0.0
        self._connection = connection = sqlite3.connect(
            ":memory:",
            detect_types=sqlite3.PARSE_DECLTYPES,
            isolation_level=None,
            check_same_thread=False,
        )
        connection.execute("PRAGMA temp_store = MEMORY")
        connection.execute(f"PRAGMA page_size = {_PAGE_BYTES}")
        for schema in ("main", "temp"):
            connection.execute(
                f"PRAGMA {schema}.max_page_count = {limits.SQL_BYTES // _PAGE_BYTES}"
            )
        # For the whole process: sorting and recursion use memory outside any page count.
        connection.execute(f"PRAGMA hard_heap_limit = {2 * limits.SQL_BYTES}")
        connection.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 4 * limits.TEXT_LENGTH)
        connection.set_authorizer(self._authorize)

    def close(self) -> None:
        self._connection.close()

    def __del__(self) -> None:
        self.close()

    def select(self, sql: str, params: Sequence[object], most: int | None = None) -> list[Row]:
        with self._running(sql, params) as cursor:
            if cursor.description is None:
                raise ValueError(f"{quoted(sql)} is not a query; use executeStatement")
            columns = tuple(column[0] for column in cursor.description)
            rows, size = [], 0
            for cells in cursor:
                rows.append(Row(columns, tuple(map(self._from_sql, cells))))
                if len(rows) == most:
                    break
                size += sum(
                    1 + len(cell) // 256 if isinstance(cell, str | bytes) else 1 for cell in cells
                )
                check_size(size)
            return rows

    def change(self, sql: str, params: Sequence[object]) -> int:
        with self._running(sql, params) as cursor:
            for _ in cursor:
                pass
            return max(0, cursor.rowcount)

    @contextmanager
    def _running(self, sql: str, params: Sequence[object]) -> Iterator[sqlite3.Cursor]:
        cursor = self._connection.cursor()
        try:
            self._load(sql.casefold())
            self._refusal, self._steps, self._deadline = "", 0, 0.0
            self._connection.set_progress_handler(self._is_over_limit, _STEPS_BETWEEN_CHECKS)
            yield cursor.execute(sql, [self._to_sql(value) for value in params])
        except (sqlite3.Error, MemoryError) as error:
            cause = self._refusal or str(error) or "it needs too much memory"
            raise ValueError(f"{cause}, in {quoted(sql)}") from None
        finally:
            self._connection.set_progress_handler(None, 0)
            self.last_cost = 20 + self._steps // 20
            cursor.close()

    def _is_over_limit(self) -> bool:
        self._steps += _STEPS_BETWEEN_CHECKS
        now = time.process_time()
        self._deadline = self._deadline or now + limits.SQL_SECONDS
        if self._steps > limits.SQL_STEPS or now > self._deadline:
            bound = f"{limits.SQL_STEPS:,} steps or {limits.SQL_SECONDS} s"
            self._refusal = f"the statement does too much work (over {bound})"
        return bool(self._refusal)

    def _authorize(self, action: int, first: str | None, second: str | None, *_: object) -> int:
        if action == sqlite3.SQLITE_FUNCTION:
            refusal = _REFUSED_FUNCTIONS.get(second or "")
        else:
            refusal = _REFUSED.get(action)
        self._refusal = refusal or self._refusal
        return sqlite3.SQLITE_DENY if refusal else sqlite3.SQLITE_OK

    def _load(self, sql: str) -> None:
        for name in [name for name in self._unloaded if name.casefold() in sql]:
            table = self._unloaded.pop(name)
            columns = ", ".join(
                f"{sql_identifier(column)} {_column_type([row[index] for row in table.rows])}"
                for index, column in enumerate(table.columns)
            )
            marks = ", ".join("?" * len(table.columns))
            rows = ([self._to_sql(cell) for cell in row] for row in table.rows)
            self._connection.execute("SAVEPOINT loading")  # one commit, not one for each row
            self._connection.execute(f"CREATE TABLE {sql_identifier(name)} ({columns})")
            self._connection.executemany(
                f"INSERT INTO {sql_identifier(name)} VALUES ({marks})", rows
            )
            self._connection.execute("RELEASE loading")

    def _to_sql(self, value: object) -> object:
        """Dates are kept as text on the model's wall clock, which SQLite's date functions read."""
        if isinstance(value, float):
            return int(value) if value.is_integer() and abs(value) < 2**53 else value
        if isinstance(value, datetime):
            local = value.astimezone(self._timebase.zone) if value.tzinfo else value
            # An hour that comes round twice needs its offset the second time.
            return (local if local.fold else local.replace(tzinfo=None)).isoformat(" ")
        return value if isinstance(value, bool | None) else to_text(value)

    def _from_sql(self, cell: Any) -> object:
        if isinstance(cell, _Stamp):
            try:
                return self._timebase.date(self._timebase.ticks(datetime.fromisoformat(cell)))
            except ValueError:
                return str(cell)
        return (
            float(cell)
            if isinstance(cell, int)
            else cell.hex()
            if isinstance(cell, bytes)
            else cell
        )


def sql_identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _column_type(cells: list[object]) -> str:
    """Numbers are REAL, so that `size / 2` divides exactly, as it does in an expression."""
    kinds = {type(cell) for cell in cells if cell is not None}
    return (
        {float: "REAL", datetime: "TIMESTAMP", str: "TEXT"}[kinds.pop()] if len(kinds) == 1 else ""
    )
