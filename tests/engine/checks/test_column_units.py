"""A column whose heading mentions a unit, and which sets an attribute."""

import pytest

from headrace.checks import find_problems
from headrace.model.document import Document, parse_document

MODEL = """format: 1
attributes: {{run_hrs: 0, qty: 0}}
tables: {{jobs: {{columns: [at, Run hrs, Qty], rows: [[0, {cell}, 2]]}}}}
generators: {{jobs: {{type: table, table: jobs, at: at, to: work}}}}
steps: {{work: {{duration: {duration}}}}}
"""


@pytest.mark.parametrize(
    ("cell", "duration", "is_refused"),
    [
        ("1.5", "run_hrs", True),
        ("1.5", "run_hrs * qty", True),
        ("1.5", "run_hrs * 1 h", False),
        ("1.5", "run_hrs * 60", False),
        ("1.5 h", "run_hrs", False),
    ],
)
def test_hours_are_not_taken_for_minutes(cell, duration, is_refused):
    problems = find_problems(parse_document(MODEL.format(cell=cell, duration=duration)))
    errors = [each.message for each in problems if each.severity == "error"]
    assert ["seems to be in hours" in each for each in errors] == [True] * is_refused


@pytest.mark.parametrize(("first", "warnings"), [("46388", 1), ("0", 0)])
def test_arrival_times_that_look_like_a_spreadsheets_dates_are_doubted(first, warnings):
    tree = {
        "format": "1",
        "tables": {"t": {"columns": ["seen"], "rows": [[first], ["46389.5"]]}},
        "generators": {"g": {"type": "table", "table": "t", "at": "seen", "to": "s"}},
        "steps": {"s": {"duration": "1"}},
    }
    found = [each for each in find_problems(Document(tree)) if "dates" in each.message]
    assert len(found) == warnings
