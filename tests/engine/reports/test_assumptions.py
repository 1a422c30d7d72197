"""The report is the analyst's record, and the shared page is not."""

import pytest

import headrace
from headrace.reports.assumptions import assumptions_of
from headrace.reports.provenance import assumptions_table

MODEL = """
format: 1
run: {length: 60, on_start: seen = 17}
variables: {seen: 0}
actions: {note_it: seen = seen + 23}
tables:
  times: {file: secret_times.csv, key: kind}
  fees: {columns: [kind, fee], rows: [[hip, 4321]]}
distributions: {stays: {values: [11, 987]}}
places: {gate: {at: [0, 0]}, hall: {at: [40, 75]}}
paths: [{between: [gate, hall], length: 123}]
resources: {clerk: {counts: [1, 2, 3, 4, 5, 6, 7, 8, 9], interval: 1 h}}
generators: {g: {type: interarrival, every: 5, place: gate, to: work}}
steps:
  work:
    duration: lognormal(mean=3, sd=1)
    needs: clerk
    place: hall
    on_exit: if (seen > 31) { note_it() }
"""


@pytest.fixture
def model(tmp_path):
    (tmp_path / "secret_times.csv").write_text("kind,time\nhip,5\n", "utf-8")
    (tmp_path / "m.yaml").write_text(MODEL, "utf-8")
    return headrace.load(tmp_path / "m.yaml")


@pytest.mark.parametrize(
    "fact",
    [
        *("seen = 17", "seen = seen + 23", "if (seen > 31) { note_it() }", "lognormal"),
        *("secret_times.csv", "hip, 4321", "11, 987", "1, 2, 3, 4, 5, 6, 7, 8, 9"),
        *("40, 75", "123 m", "Place: hall"),
    ],
)
def test_the_report_says_what_the_shared_page_leaves_out(model, fact):
    assert fact in str(assumptions_table(model).rows)
    assert fact not in str(assumptions_of(model))


def test_it_uses_words_where_there_are_some(model):
    assert "3 min on average (give or take 1 min)" in str(assumptions_table(model).rows)
