"""Which column of a log is which."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from headrace.importers.values import dated, moment_cells
from headrace.tables import Reading, Table
from headrace.tables.table import name_key

LogColumns = Mapping[str, str]  # a key of ROLES -> a column's name

ENTERS = frozenset({"schedule", "scheduled", "enabled", "queued", "created"})
STARTS = frozenset({"start", "started", "begin", "began"})
ENDS = frozenset({"complete", "completed", "end", "ended", "finish", "finished", "stop", "done"})
ABORTS = frozenset({"ate_abort", "pi_abort", "abort", "aborted", "withdraw", "cancelled"})
_WHEN = "(time(stamp)?|date(time)?|at|on|ts|zeit(punkt)?|datum)?"


@dataclass(frozen=True)
class Role:
    """What a column can be, and the headings that say so, likeliest first."""

    title: str
    help: str
    headings: tuple[str, ...]


ROLES = {
    "case": Role(
        "Case",
        "Identifies the order, patient or claim.",
        (
            "case(conceptname|id|key|n[or]|number)?|fall(id|nummer|nr)?|traceid",
            "(transaction|trace|(process)?instance|patient|ticket|incident|order|claim|application"
            "|request|job|visit|call)(id|key|n[or]|number)?",
        ),
    ),
    "activity": Role(
        "Activity",
        "What was done.",
        (
            "(activity|aktivität|activité)(name|label)?",
            "(event)?conceptname",
            "(step|task|event|handling|operation|action|stage|status)(name)?|activityid",
        ),
    ),
    "start": Role(
        "Start",
        "When work began.",
        (f"(time|date)?(start(ed)?|beginn?|began|from){_WHEN}", "(?!case).*start.*"),
    ),
    "end": Role(
        "End",
        "When work ended; or each event's time, if starts and ends are on separate rows.",
        (
            f"(time|date)?(end(ed|e)?|complet(e|ed|ion)|finish(ed)?|stop|to){_WHEN}",
            "(event|time)?(time(stamp)?|date(time)?)|zeitstempel",
            "(?!case).*(end|complet).*",
        ),
    ),
    "lifecycle": Role("Start or complete", "Says which of the two a row is.", ()),
    "entered": Role(
        "Queued", "When the case began to wait.", (f"(entered|enabled?|queued|arrived){_WHEN}",)
    ),
    "resource": Role(
        "Resource",
        "Who or what did it.",
        (
            "(org)?res+ources?(id|name)?",
            "(employee|user|performer|agent|originator|operator"
            "|staff|worker|assignee|machine|bearbeiter)(id|name)?",
        ),
    ),
    "role": Role("Role", "The resource's team.", ("(org)?role", "(org)?(group|team|pool)")),
}
_TIMES = ("start", "end", "entered")


def guess_columns(reading: Reading, given: LogColumns | None = None) -> dict[str, str]:
    """Completes a mapping from headings and contents. A role given as "" is left unmapped."""
    table, given = reading.table, given or {}
    found = {role: table.columns[table.index(name)] for role, name in given.items() if name}
    if "lifecycle" not in given:
        stages = [name for name in table.columns if _is_lifecycle(table, name)]
        found |= {"lifecycle": stages[0]} if stages else {}
    for role, described in ROLES.items():
        free = [name for name in table.columns if name not in found.values()]
        named = (n for h in described.headings for n in free if re.fullmatch(h, name_key(n)))
        fitting = (name for name in named if role not in _TIMES or _holds_dates(reading, name))
        if role not in given and role not in found and (name := next(fitting, None)):
            found[role] = name
    if not found.keys() & {"start", "end"}:
        free = [name for name in dated(reading) if name not in found.values()]
        roles = {1: ["end"], 2: ["start", "end"]}.get(len(free), [])
        found |= {role: name for role, name in zip(roles, free, strict=False) if role not in given}
    return found


def _holds_dates(reading: Reading, column: str) -> bool:
    kind = reading.used.kinds.get(column)
    if kind == "number":
        return any(isinstance(cell, datetime) for cell in moment_cells(reading, column)[:50])
    return kind == "date"


def _is_lifecycle(table: Table, column: str) -> bool:
    at = table.index(column)
    words = Counter(str(row[at]).lower() for row in table.rows[:: len(table.rows) // 499 + 1])
    known = sum(words[word] for word in STARTS | ENDS | ENTERS)
    if name_key(column) in ("lifecycletransition", "lifecycle", "transition"):
        return known > 0
    return (
        any(words[w] for w in STARTS)
        and any(words[w] for w in ENDS)
        and known > 0.9 * words.total()
    )
