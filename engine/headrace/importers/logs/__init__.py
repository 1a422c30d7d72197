"""From an event log to a first model, and how the two compare."""

from headrace.importers.logs.columns import ROLES, LogColumns, guess_columns
from headrace.importers.logs.comparing import CycleTimes, compare_cycles
from headrace.importers.logs.discovery import discover
from headrace.importers.logs.events import Log, read_log

__all__ = [
    "ROLES",
    "CycleTimes",
    "Log",
    "LogColumns",
    "compare_cycles",
    "discover",
    "guess_columns",
    "read_log",
]
